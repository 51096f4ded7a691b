import json
import os
import stat

from harness import CLEAN, ProjectTest

VIEW = CLEAN + "y = x.t().view(12)\n"


def mended(text):
    return text.replace(".view(", ".reshape(")


class Fix(ProjectTest):
    def fixed(self, content, *options, name="net.py"):
        path = self.write(name, content)
        self.done = self.tensorls("check", "--fix", *options, name)
        self.assertIn(self.done.returncode, (0, 1), self.done.stderr)
        return path.read_bytes() if isinstance(content, bytes) else path.read_bytes().decode()

    def test_reports_what_remains(self):
        source = VIEW + "z = y.reshape(3, 4).t().view(-1)\nz @ x\n"
        self.assertEqual(self.fixed(source, "--output-format", "json"), mended(source))
        self.assertEqual(self.done.stderr, "tensorls: fixed 2 faults in 1 file\n")
        [remaining] = json.loads(self.done.stdout)["diagnostics"]
        self.assertEqual((self.done.returncode, remaining["line"]), (1, 5))

    def test_guesses_and_changes_of_behaviour_must_be_asked_for(self):
        source = CLEAN + "x.to(torch.float16)\nimport jax\njax.numpy.ones(4).reshap(2, 2)\n"
        self.assertEqual(self.fixed(source), source)
        self.assertIn("--unsafe-fixes would try 2 more", self.done.stderr)
        self.assertEqual(
            self.fixed(source, "--unsafe-fixes"),
            source.replace("x.to", "x = x.to").replace("reshap", "reshape"),
        )
        self.assertEqual(self.done.returncode, 0)

    def test_a_view_that_is_written_to_is_not_made_a_copy(self):
        for use in [
            "x.t().view(12).zero_()",
            "x.t().view(12)[0] = 1",
            "flat = x.t().view(12)\nflat[::2] += 1",
            "flat, n = x.t().view(12), 2\npart = flat[:n]\ntorch.nn.init.zeros_(part)",
            "flat = x.t().view(12)\ntorch.zeros(12, out=flat)",
        ]:
            with self.subTest(use):
                self.assertEqual(self.fixed(CLEAN + use), CLEAN + use)
                self.assertIn("would try 1 more", self.done.stderr)
        source = VIEW + "z = y * 2\nz += 1\n"
        self.assertEqual(self.fixed(source), mended(source))

    def test_every_other_byte_is_kept(self):
        text = (
            "# coding: {}\n"
            + CLEAN
            + "名 = '名'; y = x.t().view(12); z = x.t().view(12)  # 名\t \n\f\nend = 1"
        )
        for encoding, declared, ending in [
            ("utf-8", "utf-8", "\n"),
            ("utf-8-sig", "utf-8", "\r\n"),
            ("utf-8", "utf-8", "\r"),
            ("shift_jis", "shift_jis", "\r\n"),
            ("latin-1", "latin-1", "\n"),
        ]:
            with self.subTest(encoding=encoding, ending=ending):
                source = text.format(declared).replace("\n", ending)
                source = source.replace("名", "é") if encoding == "latin-1" else source
                self.assertEqual(self.fixed(source.encode(encoding)), mended(source).encode(encoding))

    def test_the_first_line_after_a_byte_order_mark(self):
        source = "\ufeff" + VIEW.replace("\n", "; ")
        self.assertEqual(self.fixed(source), mended(source))

    def test_a_fix_that_the_encoding_would_garble_is_refused(self):
        source = ("# coding: latin-1\nimport torch\né = torch.ones(2)\né.half()\n").encode("latin-1")
        self.assertEqual(self.fixed(source, "--unsafe-fixes"), source)
        self.assertIn("cannot fix net.py", self.done.stderr)

    def test_the_file_is_replaced_whole_and_keeps_its_links_and_permissions(self):
        path = self.write("code/net.py", VIEW)
        path.chmod(0o751)
        link = self.root / "link.py"
        link.symlink_to(path)
        with path.open() as reader:
            done = self.tensorls("check", "--fix")
            self.assertEqual(reader.read(), VIEW)
        self.assertEqual((done.returncode, done.stderr), (0, "tensorls: fixed 1 fault in 1 file\n"))
        self.assertEqual((link.is_symlink(), link.read_text()), (True, mended(VIEW)))
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o751)
        self.assertEqual(os.listdir(path.parent), ["net.py"])

    def test_a_read_only_file_is_named_and_the_rest_is_fixed(self):
        self.write("locked.py", VIEW).chmod(0o444)
        other = self.write("other.py", VIEW)
        done = self.tensorls("check", "--fix")
        self.assertEqual(done.stderr.count("cannot fix locked.py: it is read-only"), 1)
        self.assertEqual((done.returncode, other.read_text()), (1, mended(VIEW)))

    def test_only_checked_files_and_reported_faults_are_fixed(self):
        layers = "def flat(x):\n    return x.t().view(-1)\n"
        path = self.write("layers.py", layers)
        source = CLEAN + "import layers\nlayers.flat(x)\nx.t().view(12)  # tensorls: ignore\n"
        self.assertEqual(self.fixed(source), source)
        self.assertEqual((self.done.returncode, path.read_text()), (1, layers))
        self.assertEqual(self.tensorls("check", "--fix").returncode, 0)
        self.assertEqual(path.read_text(), mended(layers))

    def test_a_notebook_keeps_its_layout_and_outputs(self):
        line = 'é = "\\""; y = x.t().view(12); z = x.t().view(12)\n'
        output = {"output_type": "stream", "text": [line], "source": "x.view("}

        def notebook(code):
            sources = [CLEAN.splitlines(True), ["%time 1\n", code, "w = 1"], CLEAN + code]
            cells = [{"cell_type": "code", "outputs": [output], "source": source} for source in sources]
            cells.insert(1, {"cell_type": "markdown", "source": [line]})
            return {"metadata": {"rate": 1e-05}, "cells": cells, "nbformat": 4}

        for save in [
            lambda content: json.dumps(content),
            lambda content: json.dumps(content, indent=1, ensure_ascii=False) + "\n",
            lambda content: "\ufeff" + json.dumps(content, indent=2).replace("\n", "\r\n"),
        ]:
            self.assertEqual(self.fixed(save(notebook(line)), name="a.ipynb"), save(notebook(mended(line))))
