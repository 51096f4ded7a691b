"""Programs that would run away. Each ends, and costs no more than its own values."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "server"))
from harness import FAULTY, ProjectTest  # noqa: E402


class Limits(ProjectTest):
    def assert_contained(self, program):
        """The fault that follows the program is still found."""
        self.write("main.py", program + "\n" + FAULTY)
        result = self.json("check", "main.py")
        self.assertEqual(result["internal_errors"], [])
        found = [(d["line"], d["code"]) for d in result["diagnostics"]]
        self.assertEqual(found, [(program.count("\n") + 4, "shape-mismatch")])

    def test_constants(self):
        for expression in [
            "10 ** 10 ** 10",
            "1 << 10 ** 18",
            "(-2 ** 62 * 2) // -1",
            "'x' * 10 ** 18",
            "[0] * 10 ** 18",
            "list(range(10 ** 18))",
            "f'{1:999999999999}'",
            "torch.ones(2 ** 62, 2 ** 62).flatten()",
        ]:
            with self.subTest(expression):
                self.assert_contained(f"import torch\ny = {expression}")

    def test_recursion(self):
        chain = "".join(f"def f{i}(): return f{i + 1}()\n" for i in range(1000))
        for program in ["def f(n): return f(n + 1)\nf(0)", chain + "def f1000(): pass\nf0()"]:
            self.assert_contained(program)

    def test_long_loops(self):
        self.assert_contained("for i in range(10 ** 9):\n    for j in range(10 ** 9):\n        y = i * j")

    def test_a_long_chain_of_imports(self):
        for i in range(500):
            self.write(f"m{i}.py", f"from m{i + 1} import y\n")
        self.assert_contained("from m0 import y\ny + 1")

    def test_modules_that_import_all_of_each_other(self):
        for i in range(20):
            self.write(f"m{i}.py", "".join(f"from m{j} import *\n" for j in range(20) if j != i))
        self.assert_contained("from m0 import *\ny = len([1])")

    def test_running_out_of_steps_costs_one_function(self):
        self.assert_contained("def f(n=0):\n    return " + " + ".join(["f(n + 1)"] * 6))

    def test_a_huge_file_costs_only_itself(self):
        self.write("huge.py", "x = 1\n" * 2_000_000)
        self.write("main.py", "import huge\ny = huge.x\n" + FAULTY)
        self.assertEqual(self.faults(), [("huge.py", 1, "limit-exceeded"), ("main.py", 5, "shape-mismatch")])
