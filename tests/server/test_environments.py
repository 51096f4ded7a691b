from harness import ProjectTest, sized


class Discovery(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("main.py", "from library import x\ny = x\n")

    def imported(self, *arguments, file="main.py", **variables):
        bindings = self.json("shapes", file, *arguments, **variables)["bindings"]
        return next((b["values"][0]["shape"][0] for b in bindings if b["name"] == "y"), None)

    def install(self, folder, size):
        self.write(self.root / folder / "library/__init__.py", sized(size))

    def test_order_of_choice(self):
        chosen, active, conda, system = (self.outside / name for name in ("chosen", "active", "conda", "usr"))
        self.install(self.make_venv(chosen), 1)
        self.install(self.make_venv(active), 2)
        self.install(self.make_installation(conda), 3)
        self.install(self.make_installation(system), 5)
        self.assertIsNone(self.imported())
        self.variables["PATH"] = f"{self.outside}/missing:{system}/bin"
        self.assertEqual(self.imported(), 5)
        self.install(self.make_venv(".venv"), 4)
        self.assertEqual(self.imported(), 4)
        self.assertEqual(self.imported(CONDA_PREFIX=conda), 3)
        self.assertEqual(self.imported(CONDA_PREFIX=conda, VIRTUAL_ENV=active), 2)
        self.assertEqual(self.imported("--python", chosen, VIRTUAL_ENV=active), 1)
        self.assertEqual(self.imported("--python", chosen / "bin/python3"), 1)
        self.assertEqual(self.imported("--python", "python3.12"), 5)

    def test_a_venv_sees_the_system_only_when_it_says_so(self):
        system, venv = self.outside / "usr", self.outside / "venv"
        self.install(self.make_installation(system), 7)
        self.make_venv(venv, f"home = {system}/bin\ninclude-system-site-packages = false\n")
        (venv / "bin/python").symlink_to(system / "bin/python3")
        self.assertIsNone(self.imported("--python", venv / "bin/python"))
        self.write(venv / "pyvenv.cfg", f"home = {system}/bin\r\ninclude-system-site-packages = true\r\n")
        self.assertEqual(self.imported("--python", venv / "bin/python"), 7)

    def test_the_interpreter_decides_between_versions_in_one_prefix(self):
        system = self.outside / "usr"
        self.install(self.make_installation(system, "3.9"), 9)
        self.install(system / "lib/python3.12/site-packages", 12)
        self.assertEqual(self.imported("--python", system / "bin/python3"), 9)

    def test_debian_and_user_folders(self):
        system = self.outside / "usr"
        self.make_installation(system, packages="lib-dynload")
        folders = ["usr/lib/python3/dist-packages", "usr/local/lib/python3.12/dist-packages"]
        for size, folder in enumerate([*folders, "home/.local/lib/python3.12/site-packages"], 1):
            self.install(self.outside / folder, size)
            self.assertEqual(self.imported(PATH=system / "bin"), size)

    def test_pyenv(self):
        pyenv = self.outside / "pyenv"
        for size, version in enumerate(["3.10.4", "3.11.9", "3.11.10"], 1):
            self.install(self.make_installation(pyenv / "versions" / version, version[:4]), size)
        self.install(self.make_installation(self.outside / "usr"), 9)
        self.variables["PATH"] = f"{self.write(pyenv / 'shims/python3').parent}:{self.outside}/usr/bin"
        self.assertEqual(self.imported(), 9)
        self.write(pyenv / "version", "3.10.4\n")
        self.assertEqual(self.imported(), 1)
        self.write(".python-version", "3.11\n")
        self.assertEqual(self.imported(), 3)
        self.assertEqual(self.imported(PYENV_VERSION="3.11.9"), 2)

    def test_editable_install_by_path(self):
        self.install(self.outside / "my checkout/src", 6)
        self.write(
            self.make_venv(".venv") / "library.pth", f"# comment\nimport os\n{self.outside}/my checkout/src\n"
        )
        self.assertEqual(self.imported(), 6)

    def test_editable_install_by_finder(self):
        self.install(self.outside / "checkout", 8)
        site, finder = self.make_venv(".venv"), "__editable___library_1_0_finder"
        self.write(site / "__editable__.library-1.0.pth", f"import {finder}; {finder}.install()")
        for declaration in ("MAPPING", "MAPPING: dict[str, str]"):
            self.write(
                site / f"{finder}.py", f"{declaration} = {{'library': '{self.outside}/checkout/library'}}\n"
            )
            self.assertEqual(self.imported(), 8)

    def test_src_layout_from_any_folder(self):
        self.write("pyproject.toml")
        self.install("src", 4)
        script = self.write("scripts/train.py", "from library import x\ny = x\n")
        self.assertEqual(self.imported(file=script, cwd=self.outside), 4)

    def test_pythonpath(self):
        self.install(self.outside / "extra", 3)
        self.assertEqual(self.imported(PYTHONPATH=self.outside / "extra"), 3)

    def test_an_active_environment_that_is_gone_is_named(self):
        self.assert_refused(self.tensorls("check", VIRTUAL_ENV=self.outside / "gone"), "VIRTUAL_ENV", "gone")
