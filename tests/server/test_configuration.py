from harness import CALLER, CLEAN, FAULTY, PROJECTION, ProjectTest, sized


class Configuration(ProjectTest):
    def test_severities_decide_the_exit_status(self):
        self.write("net.py", FAULTY)
        self.write("pyproject.toml", "[tool.tensorls.rules]\nshape-mismatch = 'warning'\n")
        self.assertEqual(self.tensorls("check").returncode, 0)
        self.assertEqual([d["severity"] for d in self.json("check")["diagnostics"]], ["warning"])
        self.write("tensorls.toml", "rules.shape-mismatch = 'ignore'\n")
        self.assertEqual(self.faults(), [])

    def test_saved_on_windows(self):
        self.write("net.py", FAULTY)
        self.write("tensorls.toml", "[rules]\r\nshape-mismatch = 'ignore'\r\n".encode("utf-8-sig"))
        self.assertEqual(self.faults(), [])

    def test_utf_16_is_named(self):
        self.write("net.py", FAULTY)
        for name in ("pyproject.toml", "tensorls.toml"):
            self.write(name, "[tool.tensorls]\r\n".encode("utf-16"))
            self.assert_refused(self.tensorls("check"), name, "UTF-16")

    def test_excludes_spare_what_is_named(self):
        self.write("tensorls.toml", "exclude = ['legacy/', 'draft_*.py']")
        for name in ("net.py", "legacy/old.py", "models/draft_1.py"):
            self.write(name, FAULTY)
        self.assertEqual([name for name, _, _ in self.faults()], ["net.py"])
        self.assertEqual(len(self.faults("legacy/old.py")), 1)

    def test_paths_start_at_the_file_that_gives_them(self):
        self.write(self.make_venv("environments/gpu") / "a.py", sized(1))
        self.write("third_party/b.py", sized(2))
        self.write("kernels/c.py", sized(3))
        self.write(
            "tensorls.toml",
            "python = 'environments/gpu'\nsearch-paths = ['third_party']\ncatalogs = ['kernels']\n",
        )
        main = self.write("scripts/main.py", "import a, b, c\nu, v, w = a.x, b.x, c.x\n")
        bindings = self.json("shapes", main, cwd=self.outside)["bindings"]
        self.assertEqual([b["values"][0]["shape"] for b in bindings], [[1], [2], [3]])

    def test_an_inner_project_has_its_own_settings_or_inherits(self):
        self.write("tensorls.toml", "rules.shape-mismatch = 'hint'")
        self.write("a/pyproject.toml", "[tool.tensorls]\n")
        self.write("b/pyproject.toml", "[project]\nname = 'b'\n")
        self.write("a/net.py", FAULTY)
        self.write("b/net.py", FAULTY)
        self.assertEqual([d["severity"] for d in self.json("check")["diagnostics"]], ["error", "hint"])

    def test_mistakes_are_reported_with_their_line(self):
        for text, words in [
            ("exlude = []", "unknown key `exlude`; did you mean `exclude`?"),
            ("rules.shape-missmatch = 'hint'", "did you mean `shape-mismatch`?"),
            ("rules.shape-mismatch = 'warn'", "unknown severity `warn`"),
            ("exclude = 'legacy'", "expected a list of strings"),
            ("search-paths = ['missing']", "no folder `missing`"),
            ("respect-gitignore = 'no'", "expected true or false"),
            ("python = ", "value"),
        ]:
            with self.subTest(text):
                self.write("pyproject.toml", f"[tool.tensorls]\n\n{text}\n")
                self.assert_refused(self.tensorls("check"), "pyproject.toml:3: ", words)

    def test_a_broken_pyproject_of_other_tools_is_left_to_them(self):
        self.write("pyproject.toml", "[project\n")
        self.assertEqual(self.tensorls("check").returncode, 0)


class Suppression(ProjectTest):
    def test_comments(self):
        for line, suppressed in [
            ("x @ x  # tensorls: ignore", True),
            ("x @ x  # tensorls: ignore[shape-mismatch]", True),
            ("x @ x  # noqa: B018  # tensorls:ignore[syntax-error, shape-mismatch] on purpose", True),
            ("(x @\n x)  # tensorls: ignore", True),
            ("x @ x  # tensorls: ignore[syntax-error]", False),
            ("x @ x  # tensorls: ignored", False),
            ("x @ x, '# tensorls: ignore '", False),
            ("x @ x\n# tensorls: ignore", False),
        ]:
            with self.subTest(line):
                self.write("net.py", f"{CLEAN}{line}\n")
                self.assertEqual(self.faults(), [] if suppressed else [("net.py", 3, "shape-mismatch")])

    def test_holds_for_callers_in_other_files(self):
        self.write("main.py", CALLER)
        self.write("layers.py", PROJECTION)
        self.assertEqual(len(self.faults("main.py")), 1)
        self.write("layers.py", PROJECTION.rstrip() + "  # tensorls: ignore\n")
        self.assertEqual(self.faults("main.py"), [])
