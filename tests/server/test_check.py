import json
import os
import pty
import subprocess
from pathlib import Path

from harness import BINARY, CALLER, CLEAN, FAULTY, PROJECTION, ProjectTest


class Results(ProjectTest):
    def test_clean_code_exits_with_0_and_counts_its_shapes(self):
        self.write("net.py", CLEAN + "y = x[x > 0].squeeze()\n")
        done = self.tensorls("check")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(done.stdout, "Checked 1 file: no faults. Shapes are known for 1 of 2 tensors.\n")

    def test_json_counts_lines_and_characters_from_1(self):
        file = self.write("net.py", CLEAN + "'🔥é'; x @ x\n")
        self.assertEqual(self.tensorls("check").returncode, 1)
        report = self.json("check", "net.py")
        self.assertEqual(report["files"], 1)
        [found] = report["diagnostics"]
        expected = {"file": str(file), "line": 3, "column": 7, "end_line": 3, "end_column": 12}
        self.assertEqual(found, found | expected | {"severity": "error", "code": "shape-mismatch"})

    def test_carets_lie_under_the_fault_after_tabs_and_wide_characters(self):
        self.write("net.py", CLEAN + "if True:\n\t投影 = x @ x\n")
        lines = self.tensorls("check").stdout.splitlines()
        self.assertTrue(lines[0].startswith("error[shape-mismatch]: "), lines)
        self.assertEqual(lines[1:4], [" --> net.py:4:7", "4 |     投影 = x @ x", "  |            ^^^^^"])

    def test_notes_show_the_call(self):
        self.write("layers.py", PROJECTION)
        self.write("main.py", CALLER)
        self.assertRegex(self.tensorls("check").stdout, r"note: .*\n --> main.py:3:1\n3 \| project\(")

    def test_a_very_long_line_is_cropped(self):
        self.write("net.py", CLEAN + f"'{'a' * 50_000}'; x @ x; '{'b' * 50_000}'\n")
        output = self.tensorls("check").stdout
        self.assertIn("x @ x", output)
        self.assertLess(len(output), 3000)

    def test_source_cannot_steer_the_terminal(self):
        self.write("a\x1b[31m.py", CLEAN + "x @ x  # \x1b[2J\x9b\n")
        for command in (["check"], ["check", "--output-format", "concise"], ["shapes", "a\x1b[31m.py"]):
            output = self.tensorls(*command).stdout
            self.assertIn("␛[", output)
            self.assertNotRegex(output, "[\x1b\x9b]")

    def test_a_fault_that_two_files_reach_is_reported_once(self):
        self.write("layers.py", PROJECTION)
        self.write("a.py", CALLER)
        self.write("b.py", CALLER)
        self.assertEqual(self.faults(), [("layers.py", 3, "shape-mismatch")])

    def test_output_is_the_same_with_any_number_of_threads(self):
        self.write("layers.py", PROJECTION)
        for number in range(24):
            self.write(f"use_{number}.py", CALLER + FAULTY)
        outputs = {self.tensorls("check", "--threads", count).stdout for count in ("1", "2", "7")}
        self.assertEqual(len(outputs), 1)
        self.assertIn("25 errors", outputs.pop())

    def test_output_does_not_depend_on_which_file_comes_first(self):
        fixtures = sorted((Path(__file__).parent.parent / "fixtures" / "torch").glob("*.py"))[::3]
        outputs = []
        for threads, order in (("1", fixtures), ("1", fixtures[::-1]), ("4", fixtures)):
            # Larger files are checked first, and each imports its neighbour.
            for rank, fixture in enumerate(order):
                neighbour = fixtures[fixtures.index(fixture) - 1].stem
                text = fixture.read_text(encoding="utf-8") + f"from case_{neighbour} import *\nx\n#"
                self.write(f"case_{fixture.name}", text.ljust(50_000 + 1000 * rank, "-"))
            outputs.append(self.json("check", "--threads", threads))
        self.assertGreater(len(outputs[0]["diagnostics"]), 20)
        self.assertEqual(outputs[1:], [outputs[0]] * 2)


class Colour(ProjectTest):
    def on_terminal(self, **variables):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run([BINARY, "check"], cwd=self.root, env=self.variables | variables, stdout=theirs)
        return os.read(ours, 65536)

    def test_only_a_willing_terminal_gets_colour(self):
        self.write("net.py", FAULTY)
        self.assertTrue(self.on_terminal().startswith(b"\x1b["))
        self.assertTrue(self.on_terminal(NO_COLOR="1").startswith(b"error["))
        self.assertNotIn("\x1b[", self.tensorls("check").stdout)
        self.assertIn("\x1b[", self.tensorls("check", "--color", "always").stdout)

    def progress(self, **variables):
        """What a terminal gets as standard error."""
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        command, variables = [BINARY, "check", "--threads", "1"], self.variables | variables
        subprocess.run(command, cwd=self.root, env=variables, stdout=subprocess.DEVNULL, stderr=theirs)
        os.write(theirs, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(ours, 65536)
        return shown[:-1].decode()

    def test_only_a_terminal_gets_a_progress_bar_and_it_is_erased(self):
        for name in "abc":
            self.write(name + ".py", CLEAN)
        self.assertRegex(self.progress(), r"\A\r\[#{8} {16}\] 1/3 files\r\[#{16} {8}\] 2/3 files\r\x1b\[K\Z")
        self.assertEqual(self.progress(TERM="dumb"), "")
        self.assertEqual(self.tensorls("check").stderr, "")


class Formats(ProjectTest):
    def render(self, output_format):
        self.write("a, 50%.py", FAULTY)
        done = self.tensorls("check", "--output-format", output_format)
        self.assertEqual(done.returncode, 1)
        return done.stdout

    def test_concise(self):
        self.assertRegex(
            self.render("concise"), r"\Aa, 50%.py:3:1: error\[shape-mismatch\]: .*\nChecked 1 file: 1 error\."
        )

    def test_github(self):
        annotation, _summary = self.render("github").splitlines()
        place = "file=a%2C 50%25.py,line=3,endLine=3,col=1,endColumn=21"
        self.assertTrue(
            annotation.startswith(f"::error title=tensorls (shape-mismatch),{place}::"), annotation
        )

    def test_sarif(self):
        [run] = json.loads(self.render("sarif"))["runs"]
        [result] = run["results"]
        self.assertIn(result["ruleId"], [rule["id"] for rule in run["tool"]["driver"]["rules"]])
        self.assertEqual(result["level"], "error")
        region = {"startLine": 3, "startColumn": 1, "endLine": 3, "endColumn": 21}
        place = {"artifactLocation": {"uri": "a%2C%2050%25.py"}, "region": region}
        self.assertEqual(result["locations"], [{"physicalLocation": place}])


class Files(ProjectTest):
    def checked(self, *arguments):
        return [name for name, _, _ in self.faults(*arguments)]

    def test_environments_and_hidden_folders_are_left_out_unless_named(self):
        for name in ("kept.py", ".hidden/a.py", "env/a.py", "conda/a.py", "node_modules/a.py", "notes.txt"):
            self.write(name, FAULTY)
        self.write("env/pyvenv.cfg")
        self.write("conda/conda-meta/history")
        self.assertEqual(self.checked(), ["kept.py"])
        self.assertEqual(self.checked(".hidden", "notes.txt"), [".hidden/a.py", "notes.txt"])

    def test_a_file_reached_in_several_ways_is_checked_once(self):
        self.write("package/net.py", FAULTY)
        (self.root / "package/loop").symlink_to(self.root)
        self.assertEqual(self.json("check", ".", "package/", "package/loop/package/net.py")["files"], 1)

    def test_each_unreadable_file_gets_one_message_and_the_rest_is_checked(self):
        self.write("binary.py", bytes(range(256)))
        self.write("broken.ipynb", '{"cells": [')
        (self.root / "loop.py").symlink_to("loop.py")
        os.mkfifo(self.root / "pipe.py")
        self.write("working.py", FAULTY)
        names = ["binary.py", "broken.ipynb", "loop.py", "pipe.py"]
        self.assertEqual(
            self.faults(),
            [(name, 1, "unreadable-file") for name in names] + [("working.py", 3, "shape-mismatch")],
        )
        for name, found in zip(names, self.json("check")["diagnostics"], strict=False):
            self.assertIn(name, found["message"])

    def test_a_file_gives_the_same_result_however_it_was_saved(self):
        text = "# coding: {}\n" + CLEAN + "größe = x @ x\n"
        self.write("bom.py", text.format("utf-8").encode("utf-8-sig"))
        self.write("cr.py", text.format("utf-8").replace("\n", "\r"))
        self.write("crlf.py", text.format("utf-8").replace("\n", "\r\n"))
        self.write("latin.py", text.format("latin-1").encode("latin-1"))
        self.write(os.fsdecode(b"name-\xe9.py"), text.format("utf-8"))
        places = [(d["line"], d["column"], d["end_column"]) for d in self.json("check")["diagnostics"]]
        self.assertEqual(places, [(4, 9, 14)] * 5)

    def test_gitignore(self):
        (self.root / ".git").mkdir()
        self.write(".gitignore", "# outputs\r\n/build/\r\n*_generated.py\r\nruns/**/old\r\n")
        self.write("code/.gitignore", "!kept_generated.py\n")
        kept = ["code/build/a.py", "code/kept_generated.py", "runs/1/new/a.py"]
        for name in [*kept, "build/a.py", "code/a_generated.py", "runs/old/a.py", "runs/1/2/old/a.py"]:
            self.write(name, FAULTY)
        self.assertEqual(self.checked(), kept)
        self.assertEqual(self.checked("code"), kept[:2])
        self.assertEqual(self.checked("build"), ["build/a.py"])
        self.write("tensorls.toml", "respect-gitignore = false")
        self.assertEqual(len(self.checked()), 7)


class Refusals(ProjectTest):
    def test_each_gets_one_line_and_status_2(self):
        self.write("net.py", CLEAN)
        self.write("binary.py", bytes(range(256)))
        for arguments, word in [
            ([], "command"),
            (["chek"], "chek"),
            (["check", "--fast"], "--fast"),
            (["check", "--output-format", "xml"], "xml"),
            (["check", "--threads", "0"], "--threads"),
            (["check", "--unsafe-fixes"], "--fix"),
            (["eval", "net.py"], "--lines"),
            (["eval", "net.py", "--lines", "0"], "counted from 1"),
            (["eval", "net.py", "--lines", "2-1"], "ends before"),
            (["eval", "net.py", "--lines", "2", "--cell", "1"], "notebooks"),
            (["eval", "net.ipynb", "--lines", "2"], "--cell"),
            (["eval", "net.py", "--lines", "2", "--timeout", "nan"], "seconds"),
            (["eval", "net.py", "--lines", "2", "--size", "B=1.5"], "whole number"),
            (["eval", "net.py", "--lines", "2", "--input", "x"], "a name"),
            (["eval", "net.py", "--lines", "2", "--slice", "x=a"], "commas"),
            (["check", "missing.py"], "missing.py"),
            (["check", "--catalog", "missing"], "missing"),
            (["check", "--python", "missing/python"], "missing/python"),
            (["check", "--python", "net.py"], "net.py"),
            (["check", "--python", str(self.root)], str(self.root)),
            (["shapes"], "file"),
            (["shapes", "."], "folder"),
            (["shapes", "binary.py"], "binary.py"),
            (["rule", "shape-mismach"], "did you mean `shape-mismatch`"),
            (["server", "--pipe", "missing"], "cannot connect"),
            (["server", "--log-file", "net.py/log"], "net.py"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(self.tensorls(*arguments), word)
