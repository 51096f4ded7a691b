"""How a run arrives at the selection and stops there, in plain Python."""

import json

from previewing import PreviewTest


class RealCallers(PreviewTest):
    def test_only_what_is_needed_runs(self):
        answer = self.preview("""
            items = [1]
            alias = items
            print("unrelated")
            alias.append(2)
            total = sum(items)  # here
            print("later")
        """)
        self.assert_shows(answer, "total", "3")
        self.assertEqual(answer["stdout"], "")
        self.assertEqual(answer["ran"], [{"line": 1, "end_line": 2}, {"line": 4, "end_line": 5}])

    def test_no_handler_runs_after_the_first_pass(self):
        answer = self.preview("""
            import argparse
            def step(n, seen):
                try:
                    if n:
                        seen.append(n)
                        twice = n * 2  # here
                except BaseException:
                    seen.append(print("handler"))
                finally:
                    seen.append(print("finally"))
                return seen
            if __name__ == "__main__":
                parser = argparse.ArgumentParser()
                parser.add_argument("--first", type=int, default=7)
                seen = []
                for n in (0, parser.parse_args().first, 9):
                    step(n, seen)
        """)
        self.assert_shows(answer, "twice", "14")
        self.assertEqual(answer["stdout"], "finally\n")
        self.assertEqual(answer["notes"], ["Called from line 17."])

    def test_a_handler_does_not_hide_an_error_in_the_selection(self):
        answer = self.preview("""
            try:
                a = 1  # here
                b = a / 0  # here
            except ZeroDivisionError:
                pass
        """)
        self.assertEqual((answer["error"]["type"], answer["error"]["line"]), ("ZeroDivisionError", 3))
        self.assertEqual([value["name"] for value in answer["values"]], ["a"])

    def test_recursion_shows_the_outermost_pass(self):
        answer = self.preview("""
            def factorial(n):
                if n == 0:
                    return 1
                return n * factorial(n - 1)  # here
            factorial(4)
        """)
        self.assert_shows(answer, "return", "24")

    def test_an_expression(self):
        path = self.write("program.py", "é = 2\nb = [é * n + 1 for n in (5, 6)]\n")
        self.assert_shows(self.evaluate(path, "--lines", "2", "--columns", "6-10"), "é * n", "10")

    def test_a_selection_that_is_never_reached(self):
        answer = self.preview("""
            flag = False
            if flag:
                x = 1  # here
        """)
        self.assertEqual(answer["status"], "error")
        self.assertIn("never reached: the condition on line 2", answer["message"])

    def test_a_notebook_with_magics(self):
        sources = ["%matplotlib inline\n!ls\n%time a = 20", "%%bash\nexit 1", "b = a + 1"]
        cells = [{"cell_type": "code", "source": source} for source in sources]
        path = self.write("book.ipynb", json.dumps({"cells": cells, "nbformat": 4}))
        self.assert_shows(self.evaluate(path, "--cell", "3", "--lines", "1"), "b", "21")


SCALING = """
    from .base import FACTOR
    def scale(size: int):
        scaled = size * FACTOR  # here
        return scaled
"""


class OtherFiles(PreviewTest):
    def setUp(self):
        super().setUp()
        self.write("tools/__init__.py", "from .scaling import scale")
        self.write("tools/base.py", "FACTOR = 3")

    def test_an_importing_script_is_the_caller(self):
        self.write("train.py", "from tools.scaling import scale\nprint('training')\nscale(5)")
        answer = self.preview(SCALING, name="tools/scaling.py")
        self.assert_shows(answer, "scaled", "15")
        self.assertEqual((answer["stdout"], answer["notes"]), ("", ["Called from line 3 of train.py."]))

    def test_a_caller_that_cannot_start_gives_way_to_invented_inputs(self):
        self.write("train.py", "from tools.scaling import scale\nscale(len(open('absent').read()))")
        answer = self.preview(SCALING, name="tools/scaling.py")
        self.assert_shows(answer, "scaled", "96")
        self.assertIn("line 2 of train.py with FileNotFoundError", answer["notes"][0])

    def test_the_person_sets_inputs(self):
        self.assert_shows(self.preview(SCALING, "--size", "size=4", name="tools/scaling.py"), "scaled", "12")
        answer = self.preview(SCALING, "--input", "size=FACTOR + 1", "--size", "B=1", name="tools/scaling.py")
        self.assert_shows(answer, "scaled", "12")
        self.assertIn("named B", answer["notes"][0])


class InventedCalls(PreviewTest):
    def test_a_closure_that_is_only_returned(self):
        answer = self.preview("""
            def make(size: int = 3):
                def inner(count: int = 2):
                    product = size * count  # here
                return inner
        """)
        self.assert_shows(answer, "product", "6")

    def test_what_only_an_outer_caller_needs_does_not_run(self):
        answer = self.preview("""
            data = open("absent").read()
            def half(size: int = 8):
                part = size // 2  # here
            def train():
                half(len(data))
        """)
        self.assert_shows(answer, "part", "4")

    def test_a_flag_is_set_to_reach_an_arm(self):
        answer = self.preview("""
            import not_installed
            class Counter:
                def __init__(self, loud=False):
                    self.loud = loud
                def other(self):
                    return not_installed.value
                def items(self, twice=False):
                    if self.loud and twice:
                        yield 8  # here
        """)
        self.assert_shows(answer, "yield", "8")
