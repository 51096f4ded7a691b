import os
import re
import subprocess
from pathlib import Path

from harness import BINARY, CLEAN, FAULTY, ProjectTest

REPOSITORY = Path(__file__).resolve().parents[2]


class Shapes(ProjectTest):
    def test_annotates_the_source(self):
        self.write("net.py", CLEAN + "count = 3\na, b = x.T, x.long()\n")
        self.assertEqual(
            self.tensorls("shapes", "net.py").stdout,
            "import torch\n"
            "x = torch.ones(3, 4)  # x: Tensor[3, 4] float32 cpu\n"
            "count = 3\n"
            "a, b = x.T, x.long()  # a: Tensor[4, 3] float32 cpu; b: Tensor[3, 4] int64 cpu\n",
        )

    def test_names_with_the_same_value_share_it(self):
        self.write("net.py", CLEAN + "a, b, c = x\n")
        self.assertIn("# a, b, c: Tensor[4] float32 cpu\n", self.tensorls("shapes", "net.py").stdout)

    def test_marks_a_fault(self):
        self.write("net.py", FAULTY)
        done = self.tensorls("shapes", "net.py")
        self.assertEqual(done.returncode, 1)
        self.assertIn("x @ torch.ones(5, 2)  # error: ", done.stdout)

    def test_json_has_a_value_for_each_call(self):
        file = self.write("net.py", "import torch\ndef make(n):\n    x = torch.ones(n)\nmake(2)\nmake(3)\n")
        [binding] = self.json("shapes", "net.py")["bindings"]
        self.assertEqual(binding, binding | {"file": str(file), "line": 3, "column": 5, "name": "x"})
        self.assertCountEqual(
            binding["values"], [{"shape": [n], "dtype": "float32", "device": "cpu"} for n in (2, 3)]
        )

    def test_trace_follows_calls_into_libraries(self):
        site = self.make_venv(".venv")
        library = self.write(
            site / "maker.py", "import torch\ndef make():\n    inner = torch.ones(2)\n    return inner\n"
        )
        main = self.write("main.py", "from maker import make\nouter = make()\n")

        def bound(*flags):
            return {(b["file"], b["name"]) for b in self.json("shapes", "main.py", *flags)["bindings"]}

        self.assertEqual(bound(), {(str(main), "outer")})
        self.assertEqual(bound("--trace"), {(str(main), "outer"), (str(library), "inner")})
        self.assertRegex(
            self.tensorls("shapes", "main.py", "--trace").stdout, r"maker.py\n +3 \| .*# inner: Tensor\[2\]"
        )

    def test_catalog_folders_describe_modules(self):
        self.write("first/alpha.py", "import torch\ndef kernel():\n    return torch.ones(2)\n")
        self.write("second/beta.py", "import torch\ndef kernel():\n    return torch.ones(3)\n")
        self.write("main.py", "import alpha, beta\na = alpha.kernel()\nb = beta.kernel()\n")
        report = self.json("shapes", "--catalog", "first", "--catalog", "second", "main.py")
        self.assertEqual([b["values"][0]["shape"] for b in report["bindings"]], [[2], [3]])

    def test_a_catalog_file_inside_a_framework_leaves_the_rest_of_it(self):
        self.write("own/torch/nn/fused.py", "import torch\ndef kernel():\n    return torch.ones(2)\n")
        self.write("main.py", "from torch.nn import Linear, fused\ny = Linear(2, 3)(fused.kernel())\n")
        report = self.json("shapes", "--catalog", "own", "main.py")
        self.assertEqual([b["values"][0]["shape"] for b in report["bindings"]], [[3]])


class Rules(ProjectTest):
    def test_every_listed_rule_is_explained_and_in_the_reference(self):
        codes = [line.split()[0] for line in self.tensorls("rule").stdout.splitlines()]
        self.assertLessEqual({"shape-mismatch", "syntax-error", "unreadable-file"}, set(codes))
        reference = self.tensorls("rule", "--output-format", "markdown").stdout
        self.assertEqual(re.findall(r"^## (.*)", reference, re.MULTILINE), codes)
        for code in codes:
            self.assertRegex(self.tensorls("rule", code).stdout, rf"\A{code}\n\n.+\n\nDefault severity: ")

    def test_the_reference_in_the_docs_is_current(self):
        self.assertEqual(
            (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8"),
            self.tensorls("rule", "--output-format", "markdown").stdout,
            "run: tensorls rule --output-format markdown > docs/rules.md",
        )


class Program(ProjectTest):
    def test_help_and_version(self):
        self.assertRegex(self.tensorls("--version").stdout, r"\Atensorls \d+\.\d+\.\d+\n\Z")
        done = self.tensorls("check", "--help")
        self.assertEqual(done.returncode, 0)
        self.assertIn("--python", done.stdout)

    def test_needs_only_libc_and_libm(self):
        listed = subprocess.check_output(["ldd", BINARY], text=True)
        allowed = {"libc", "libm"}
        if os.environ.get("TENSORLS_SANITIZERS"):
            allowed |= {"libasan", "libubsan", "libtsan", "libstdc++", "libgcc_s", "libresolv"}
        self.assertLessEqual(set(re.findall(r"(lib[^ ./]+)\.so\S* =>", listed)), allowed)

    def test_the_examples_show_shapes_and_a_fault(self):
        bindings = self.json("shapes", REPOSITORY / "examples/attention.py")["bindings"]
        shapes = {b["name"]: b["values"][0]["shape"] for b in bindings}
        self.assertEqual((shapes["scores"], shapes["labels"]), ([8, 6, 196, 196], [8]))
        [(file, line, code)] = self.faults(REPOSITORY / "examples")
        self.assertEqual((Path(file).name, line, code), ("faulty_classifier.py", 15, "shape-mismatch"))
