import json

from evaluating import EvaluationTest, texts


class Answers(EvaluationTest):
    def test_plain_values(self):
        source = "class Odd:\n    def __repr__(self): return 1 / 0\na = [1] * 99\nb = {'é': None}\nc = Odd()\nd = '\\ud800'"
        shown = texts(self.run_once(source, lines="3-6"))
        self.assertEqual(shown.pop("c")[:13], "<Odd instance")
        self.assertEqual(shown, {"a": "[" + "1, " * 10 + "...]", "b": "{'é': None}", "d": "'\\ud800'"})

    def test_one_expression_counted_in_characters(self):
        answer = self.run_once("s = '🔥'; x = (6 * 7) + 1\n", "--columns", "15-19")
        self.assertEqual(texts(answer), {"6 * 7": "42"})

    def test_an_exception_is_on_the_innermost_line_of_the_file(self):
        arguments = self.eval_arguments(
            "import json\ndef read():\n    return json.loads('')\nx = read()", lines="4"
        )
        done = self.tensorls(*arguments, "--output-format", "json")
        error = json.loads(done.stdout)["error"]
        self.assertEqual((done.returncode, error["type"], error["line"]), (1, "JSONDecodeError", 3))
        self.assertNotIn("<tensorls>", error["traceback"])

    def test_first_nan(self):
        start = "big = float('inf')\ndef f(a):\n"
        for rest, line, name in [
            ("    b = a - a\n    return b + 1\nx = f(big)", 3, "b"),
            ("    return a - a\nx = f(big)", 3, None),
            ("    return a + 1\nx = f(big - big)", 4, None),
            ("    return a\nx = f(big) * 0", 4, "x"),
        ]:
            with self.subTest(rest):
                answer = self.run_once(start + rest, lines=str(3 + rest.count("\n")))
                self.assertEqual(answer["first_nan"]["line"], line)
                self.assertEqual(answer["first_nan"]["name"], name)

    def test_no_line_is_blamed_for_a_nan_after_the_search_has_ended(self):
        answer = self.run_once("for i in range(10**5):\n    pass\nx = float('nan')\ny = x\n")
        self.assertIsNone(answer["first_nan"])

    def test_notebook_lines_count_in_cells(self):
        sources = [
            ("code", "%matplotlib inline\nn = 2"),
            ("markdown", "# x"),
            ("code", "x = n * 3\ny = x / 0"),
        ]
        cells = [{"cell_type": kind, "source": source} for kind, source in sources]
        self.write("book.ipynb", json.dumps({"cells": cells, "nbformat": 4}))
        arguments = ["eval", "book.ipynb", "--python", self.python, "--cell"]
        answer = self.json(*arguments, "3", "--lines", "1-2")
        self.assertEqual([(v["text"], v["cell"], v["line"]) for v in answer["values"]], [("6", 3, 1)])
        self.assertIn('book.ipynb", cell 3, line 2,', answer["error"]["traceback"])
        self.assertEqual((answer["error"]["cell"], answer["error"]["line"]), (3, 2))
        self.assertEqual([(r["cell"], r["end_line"]) for r in answer["ran"]], [(1, 2), (3, 2)])
        self.assert_refused(self.tensorls(*arguments, "2", "--lines", "1"), "no code in cell 2")
        self.assert_refused(self.tensorls(*arguments, "1", "--lines", "3"), "cell 1 has only 2 lines")

    def test_files_as_they_are_saved(self):
        for content in (b"\xef\xbb\xbfa = 1\r\nx = '\xc3\xa9'\r\n", b"# coding: latin-1\nx = '\xe9'"):
            self.write("my prögram.py", content)
            answer = self.json("eval", "my prögram.py", "--lines", "2", "--python", self.python)
            self.assertEqual(texts(answer), {"x": "'é'"})

    def test_text_output_cannot_steer_the_terminal(self):
        done = self.tensorls(
            *self.eval_arguments("x = 2\nprint('\\x1b[2Ja\\n\\nb')\nraise ValueError('\\x1b')")
        )
        self.assertIn("x  2\n\nOutput\n  ␛[2Ja\n  \n  b\n\nmain.py:3: error: ValueError: ␛\n", done.stdout)
        self.assertIn("\nRan lines 1-3. The selection took ", done.stdout)
        self.assertNotIn("\x1b", done.stdout)


class Refusals(EvaluationTest):
    def refused(self, flags, *words):
        self.assert_refused(self.tensorls(*self.eval_arguments("x = 1\n", *flags)), *words)

    def test_bad_requests(self):
        self.refused(["--device", "tpu"], "unknown device `tpu`")
        self.refused(["--launcher", "ssh 'host"], "quote")
        self.assert_refused(self.tensorls(*self.eval_arguments("x = 1\n", lines="2")), "has only 1 line")

    def test_an_absent_device(self):
        self.refused(["--device", "cuda:99"], "cuda:99 is not available")

    def test_an_absent_device_gives_no_values_from_another(self):
        self.start(device="cuda:99")
        answer = self.evaluate("x = 1\n")
        self.assertEqual((answer["status"], answer["values"]), ("unavailable", []))

    def test_no_interpreter(self):
        self.write("main.py", "x = 1\n")
        self.assert_refused(self.tensorls("eval", "main.py", "--lines", "1"), "No Python interpreter")

    def test_an_interpreter_that_cannot_run(self):
        self.make_venv("env")
        self.python = "env"
        self.refused([], "env/bin/python3", "cannot be run")

    def test_a_missing_framework(self):
        answer = self.run_once("raise ModuleNotFoundError('No paddle', name='paddle')")
        self.assertIn("-m pip install paddlepaddle", answer["message"])

    def test_launchers_that_fail(self):
        self.refused(["--launcher", "no-such-launcher"], "`no-such-launcher` is not on PATH")
        self.refused(["--launcher", "/bin/sh -c 'echo queue is full >&2; exit 7'"], "status 7: queue is full")


class Launchers(EvaluationTest):
    def test_with_and_without_a_shell_between(self):
        for launcher in (
            "/usr/bin/env WHERE=there",
            f"/usr/bin/env WHERE=there {self.python}",
            """/bin/sh -c 'printf "Welcome"; WHERE=there /bin/sh -c "$*"' sh""",
        ):
            with self.subTest(launcher):
                answer = self.run_once("import os\nx = os.environ['WHERE']", "--launcher", launcher)
                self.assertEqual(texts(answer), {"x": "'there'"})

    def test_a_project_cannot_set_one(self):
        self.write("tensorls.toml", f"launcher = '/usr/bin/touch {self.root}/ran'\n")
        self.assert_refused(self.tensorls(*self.eval_arguments("x = 1\n")), "launcher")
        self.assertFalse((self.root / "ran").exists())
