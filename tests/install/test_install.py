"""Installs a copy of the working tree as a user would, and uses the result away from it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TENSORLS"]).parents[1]
NUMPY, PRE_COMMIT = "numpy==2.2.6", "pre-commit==4.3.0"
CLEAN = "import numpy as np\nx = np.arange(6.0).reshape(2, 3)\ny = x @ x.T\n"
FAULTY = CLEAN + "x @ x\n"
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def build_settings():
    """The compilers and flags of the build under test, with which ccache already holds every object."""
    pattern = r"^(CMAKE_BUILD_TYPE|CMAKE_(?:C|CXX|EXE_LINKER)_(?:COMPILER|COMPILER_LAUNCHER|FLAGS)):\w+=(.+)$"
    settings = dict(re.findall(pattern, (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
    return {
        "SKBUILD_CMAKE_BUILD_TYPE": settings.pop("CMAKE_BUILD_TYPE"),
        "SKBUILD_CMAKE_ARGS": ";".join(f"-D{name}={value}" for name, value in settings.items()),
    }


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name).resolve()
        inherited = {k: v for k, v in os.environ.items() if not re.match("GIT_|PYTHON|VIRTUAL_ENV|CONDA_", k)}
        # pip clones into TMPDIR, and ccache hashes paths under its base as relative ones.
        folders = dict.fromkeys(["TMPDIR", "CCACHE_BASEDIR"], str(cls.scratch))
        cls.variables = (
            inherited | folders | build_settings() | {"PRE_COMMIT_HOME": str(cls.scratch / "hooks")}
        )
        cls.source = cls.scratch / "source"
        listed = cls.run_in(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        for name in listed.split("\0"):
            if (ROOT / name).is_file():
                (cls.source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, cls.source / name)
        cls.start_repository(cls.source)

    @classmethod
    def run_in(cls, folder, *command, status=0, **variables):
        done = subprocess.run(
            command, cwd=folder, env=cls.variables | variables, capture_output=True, text=True
        )
        assert done.returncode == status, f"{command}: status {done.returncode}\n{done.stdout}{done.stderr}"
        return done.stdout

    @classmethod
    def start_repository(cls, folder):
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Start"]):
            cls.run_in(folder, *GIT, *step)

    def setUp(self):
        self.project = Path(tempfile.mkdtemp(dir=self.scratch))
        self.venv = Path(tempfile.mkdtemp(dir=self.scratch))
        self.run_in(self.project, sys.executable, "-m", "venv", self.venv)

    def use(self, *command, **options):
        path = f"{self.venv}/bin:{os.environ['PATH']}"
        return self.run_in(self.project, *command, PATH=path, **options)

    def assert_checks_and_evaluates(self):
        (self.project / "net.py").write_text(FAULTY)
        self.assertIn("error[shape-mismatch]", self.use("tensorls", "check", status=1))
        version = self.use("python", "-c", "import importlib.metadata as m; print(m.version('tensorls'))")
        self.assertEqual(self.use("tensorls", "--version"), "tensorls " + version)
        libraries = re.findall(r"NEEDED.*\[(.*?)\.so", self.use("readelf", "-d", self.venv / "bin/tensorls"))
        self.assertIn("libc", libraries)
        self.assertEqual([name for name in libraries if not re.fullmatch("libc|libm|ld-linux.*", name)], [])
        answer = json.loads(self.use("tensorls", "eval", "net.py", "--lines", "3", "--output-format", "json"))
        self.assertEqual([(v["name"], v["shape"], v["max"]) for v in answer["values"]], [("y", [2, 2], 50)])

    def assert_hook_stops_a_fault(self):
        revision = self.run_in(self.source, "git", "rev-parse", "HEAD").strip()
        hooks = {"repo": str(self.source), "rev": revision, "hooks": [{"id": "tensorls-system"}]}
        (self.project / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [hooks]}))
        (self.project / "net.py").write_text(CLEAN)
        self.start_repository(self.project)
        self.assertIn("Passed", self.use("pre-commit", "run", "--all-files"))
        (self.project / "net.py").write_text(FAULTY)
        self.use("git", "add", "net.py")
        self.assertIn("net.py:4:1", self.use("pre-commit", "run", status=1))

    def test_from_a_wheel_and_as_a_hook(self):
        self.use("pip", "wheel", "--wheel-dir", self.scratch / "wheels", self.source)
        [wheel] = (self.scratch / "wheels").iterdir()
        self.assertRegex(wheel.name, r"-py3-none-linux_\w+\.whl$")
        self.use("pip", "install", "--no-compile", wheel, NUMPY, PRE_COMMIT)
        self.assert_hook_stops_a_fault()
        self.assert_checks_and_evaluates()

    def test_from_git(self):
        self.use("pip", "install", "--no-compile", "git+" + self.source.as_uri(), NUMPY)
        self.assert_checks_and_evaluates()
