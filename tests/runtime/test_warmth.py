"""A warm worker gives what a new one would."""

import os
import subprocess
import sys

from evaluating import EvaluationTest, texts

LIBRARY = """\
import os
importer = os.getpid()
backend = os.environ.get("KERAS_BACKEND")
registry = []
"""


class Warmth(EvaluationTest):
    def setUp(self):
        super().setUp()
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", self.outside / "env"], check=True)
        self.python = self.outside / "env"
        self.site = next(self.python.glob("lib/*/site-packages"))
        (self.site / "library.py").write_text(LIBRARY)

    def x_of(self, source):
        answer = self.evaluate(source)
        return texts(answer)["x"], answer["warm"]

    def test_a_library_is_imported_ahead(self):
        source = "import library, os\nx = library.importer == os.getpid()"
        self.assertEqual([self.x_of(source), self.x_of(source)], [("True", False), ("False", True)])

    def test_no_state_passes_on(self):
        source = """\
import builtins, library, os, random
x = len(library.registry), hasattr(builtins, "mark"), "MARK" in os.environ, os.getcwd(), random.random()
library.registry.append(1)
builtins.mark = os.environ["MARK"] = "1"
os.chdir("/")"""
        self.assertEqual(len({self.x_of(source)[0] for _ in range(3)}), 1)

    def test_a_saved_edit_is_seen_though_size_and_time_are_the_same(self):
        for number in "123":
            os.utime(self.write("helper.py", f"import library\nn = {number}\n"), (1e9, 1e9))
            self.assertEqual(self.x_of("import helper\nx = helper.n")[0], number)
        self.assertEqual(os.listdir(self.root), ["helper.py"])

    def test_unsaved_modules_are_imported(self):
        self.write("package/__init__.py")
        self.write("package/saved.py", "n = 1\n")
        self.start()
        self.client.open("package/saved.py", "n = 2\n")
        self.client.open("package/new.py", "n = 3\n")
        answer = self.evaluate("from package import new, saved\nx = saved.n, new.n")
        self.assertEqual(texts(answer)["x"], "(2, 3)")
        self.assertIn(str(self.root / "package/new.py"), answer["imported"])

    def test_an_upgraded_library_is_imported_again(self):
        source = "import library\nx = library.registry"
        self.assertEqual([self.x_of(source), self.x_of(source)], [("[]", False), ("[]", True)])
        (self.site / "library.py").write_text("registry = [2]\n")
        self.assertEqual(self.x_of(source), ("[2]", False))

    def test_a_variable_set_before_the_import_takes_effect(self):
        for backend, warm in [(None, False), ("jax", False), ("jax", True), ("torch", False), (None, False)]:
            setting = f"os.environ.setdefault('KERAS_BACKEND', {backend!r})" if backend else "pass"
            source = f"import os\n{setting}\nimport library\nx = library.backend"
            self.assertEqual(self.x_of(source), (repr(backend), warm))

    def test_a_library_with_threads_is_never_forked(self):
        threaded = "import threading, time\nt = threading.Thread(target=time.sleep, args=[600])\nt.start()\n"
        (self.site / "library.py").write_text(threaded)
        source = "import library\nx = library.t.is_alive()"
        self.assertEqual(
            [self.x_of(source) for _ in range(3)], [("True", False), ("True", True), ("True", True)]
        )

    def test_a_library_that_crashes_when_imported_ahead(self):
        (self.site / "library.py").write_text("import os, sys\nif sys.argv == ['-c']: os.abort()\n")
        self.assertEqual([self.x_of("import library\nx = 1") for _ in range(3)], [("1", False)] * 3)

    def test_a_project_module_may_be_named_like_one_of_pythons(self):
        self.write("json.py", "mine = True\n")
        self.assertEqual(self.x_of("import json\nx = json.mine")[0], "True")
