from harness import CALLER, CLEAN, FAULTY, PROJECTION, ProjectTest, sized
from lsp_client import MARKDOWN, PULL, at, lines_and_codes, span

EVERYTHING = span(0, 0, 1000, 0)


class Hover(ProjectTest):
    def test_markdown_and_plain_text(self):
        for capabilities, kind, text in [
            (MARKDOWN, "markdown", "```python\n{}\n```"),
            ({}, "plaintext", "{}"),
        ]:
            client = self.serve(capabilities)
            hover = client.request("textDocument/hover", **at(client.open("net.py", CLEAN), 1, 0))
            self.assertEqual(hover["range"], span(1, 0, 1, 1))
            self.assertEqual(hover["contents"]["kind"], kind)
            self.assertTrue(
                hover["contents"]["value"].startswith(text.format("Tensor[3, 4] float32 cpu")), hover
            )

    def test_lists_each_call(self):
        client = self.serve()
        uri = client.open("net.py", "import torch\ndef make(n):\n    x = torch.ones(n)\nmake(2)\nmake(3)\n")
        self.assertRegex(client.hover(uri, 2, 4), r"In each call:\nTensor\[(n=)?2\].*\nTensor\[(n=)?3\]")

    def test_user_text_cannot_leave_its_code_block(self):
        client = self.serve(MARKDOWN)
        hover = client.hover(client.open("net.py", "text = '````<b>'\n"), 0, 0)
        self.assertRegex(hover, r"\A`````python\n.*````<b>.*\n`````")

    def test_can_be_limited_to_tensors(self):
        client = self.serve(initializationOptions={"hover": "tensors"})
        uri = client.open("net.py", CLEAN + "name = 'a'\n")
        self.assertIn("[3, 4]", client.hover(uri, 1, 0))
        self.assertIsNone(client.hover(uri, 2, 0))
        client.notify("workspace/didChangeConfiguration", settings={"tensorls": {"hover": "all"}})
        self.assertIsNotNone(client.hover(uri, 2, 0))


class Text(ProjectTest):
    def test_position_encodings(self):
        for offered, chosen, column in [
            ([], "utf-16", 7),
            (["utf-8", "utf-16"], "utf-8", 10),
            (["x", "utf-32"], "utf-32", 6),
        ]:
            with self.subTest(chosen):
                client = self.serve(PULL | {"general": {"positionEncodings": offered}})
                self.assertEqual(client.capabilities["positionEncoding"], chosen)
                uri = client.open("net.py", CLEAN + "'🔥é'; x @ x\n")
                self.assertEqual(client.pull(uri)[0]["range"], span(2, column, 2, column + 5))
                client.change(uri, (span(2, column, 2, column + 5), "y = x.T"))
                self.assertIn("[4, 3]", client.hover(uri, 2, column))

    def test_changes_apply_in_order_with_any_line_ending(self):
        client = self.serve()
        for number, ending in enumerate(["\n", "\r\n", "\r"]):
            uri = client.open(f"net{number}.py", CLEAN.replace("\n", ending))
            client.change(
                uri, (span(0, 0, 0, 0), ending), (span(2, 15, 2, 16), "70"), (span(2, 16, 2, 17), "1")
            )
            self.assertIn("[71, 4]", client.hover(uri, 2, 0))

    def test_unusual_names(self):
        self.write("helper.py", sized(5))
        self.write("données d'été/100% neighbour/helper.py", sized(6))
        client = self.serve()
        for name, shape in [("untitled:Untitled-1", "[5]"), ("données d'été/100% neighbour/a b.py", "[6]")]:
            self.assertIn(shape, client.hover(client.open(name, "from helper import x\nx\n"), 1, 0))


class Diagnostics(ProjectTest):
    def test_pushed(self):
        client = self.serve()
        self.assertNotIn("diagnosticProvider", client.capabilities)
        uri = client.open("net.py", FAULTY)
        self.assertEqual(lines_and_codes(client.pushed(uri)["diagnostics"]), [(2, "shape-mismatch")])
        client.change(uri, CLEAN)
        self.assertEqual(client.pushed(uri), {"uri": uri, "version": 2, "diagnostics": []})
        client.change(uri, CLEAN + "x = (\n")
        self.assertEqual(lines_and_codes(client.pushed(uri)["diagnostics"]), [(2, "syntax-error")])
        client.notify("textDocument/didClose", textDocument={"uri": uri})
        self.assertEqual(client.pushed(uri)["diagnostics"], [])

    def test_pulled_and_then_never_pushed(self):
        client = self.serve(PULL)
        document = {"uri": client.open("net.py", FAULTY)}
        first = client.request("textDocument/diagnostic", textDocument=document)
        self.assertEqual((first["kind"], first["items"][0]["severity"]), ("full", 1))
        again = {"textDocument": document, "previousResultId": first["resultId"]}
        self.assertEqual(client.request("textDocument/diagnostic", **again)["kind"], "unchanged")
        client.change(document["uri"], CLEAN)
        self.assertEqual(client.request("textDocument/diagnostic", **again)["items"], [])
        self.assertEqual(client.shut_down(), (0, []))

    def test_a_fault_in_a_closed_file_shows_at_the_call(self):
        layers = self.write("layers.py", PROJECTION)
        client = self.serve(PULL)
        [found] = client.pull(client.open("main.py", CALLER))
        self.assertEqual(found["range"]["start"]["line"], 2)
        self.assertIn("layers.py:3", found["message"])
        self.assertEqual(
            found["relatedInformation"][0]["location"], {"uri": layers.as_uri(), "range": span(2, 11, 2, 31)}
        )

    def test_an_open_caller_puts_its_fault_in_the_open_callee(self):
        client = self.serve(PULL)
        layers = client.open("layers.py", PROJECTION)
        self.assertEqual(client.pull(layers), [])
        main = client.open("main.py", CALLER)
        client.message("workspace/diagnostic/refresh")
        self.assertEqual(client.pull(main), [])
        self.assertEqual(lines_and_codes(client.pull(layers)), [(2, "shape-mismatch")])
        client.notify("textDocument/didClose", textDocument={"uri": main})
        self.assertEqual(client.pull(layers), [])

    def test_excluded_files_keep_their_hovers(self):
        self.write("tensorls.toml", "exclude = ['legacy']")
        client = self.serve(PULL)
        uri = client.open("legacy/net.py", FAULTY)
        self.assertEqual(client.pull(uri), [])
        self.assertIn("[3, 4]", client.hover(uri, 1, 0))


class Workspace(ProjectTest):
    USER = "from helper import x\nx\n"

    def announce(self, client, path, kind):
        client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": path.as_uri(), "type": kind}])

    def test_imports_see_unsaved_text_until_it_is_closed(self):
        self.write("helper.py", sized(1))
        client = self.serve()
        main = client.open("main.py", self.USER)
        self.assertIn("[1]", client.hover(main, 1, 0))
        helper = client.open("helper.py", sized(2))
        self.assertIn("[2]", client.hover(main, 1, 0))
        client.change(helper, sized(3))
        self.assertIn("[3]", client.hover(main, 1, 0))
        client.notify("textDocument/didClose", textDocument={"uri": helper})
        self.assertIn("[1]", client.hover(main, 1, 0))

    def test_a_project_opened_through_a_link(self):
        link = self.outside / "link"
        link.symlink_to(self.root)
        client = self.serve(rootUri=link.as_uri())
        layers = client.open((link / "layers.py").as_uri(), PROJECTION)
        self.assertEqual(client.pushed(layers)["diagnostics"], [])
        client.open((link / "main.py").as_uri(), CALLER)
        self.assertEqual(lines_and_codes(client.pushed(layers)["diagnostics"]), [(2, "shape-mismatch")])

    def test_watched_files(self):
        client = self.serve({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        [registration] = client.message("client/registerCapability")["registrations"]
        self.assertEqual(registration["method"], "workspace/didChangeWatchedFiles")
        main = client.open("main.py", self.USER)
        self.assertNotIn("Tensor", client.hover(main, 1, 0) or "")
        for kind in (1, 2):
            self.announce(client, self.write("helper.py", sized(kind)), kind)
            self.assertIn(f"[{kind}]", client.hover(main, 1, 0))
        (self.root / "helper.py").unlink()
        self.announce(client, self.root / "helper.py", 3)
        self.assertNotIn("Tensor", client.hover(main, 1, 0) or "")

    def test_a_broken_configuration_is_shown_and_a_mended_one_applied(self):
        self.write("tensorls.toml", "rulez = {}")
        client = self.serve(PULL)
        uri = client.open("net.py", FAULTY)
        self.assertIn("tensorls.toml:1: unknown key", client.message("window/showMessage")["message"])
        self.assertEqual(client.pull(uri)[0]["severity"], 1)
        self.announce(client, self.write("tensorls.toml", "rules.shape-mismatch = 'warning'"), 2)
        self.assertEqual(client.pull(uri)[0]["severity"], 2)

    def test_each_folder_has_its_own_environment(self):
        folders = [{"uri": (self.root / name).as_uri(), "name": name} for name in "abc"]
        for size, name in enumerate("abc", 1):
            self.write(self.make_venv(f"{name}/.venv") / "helper.py", sized(size))
            self.write(f"{name}/code/main.py", self.USER)
        self.write("c/helper.py", sized(9))
        client = self.serve(workspaceFolders=folders[:2])
        uris = [client.open(f"{name}/code/main.py", self.USER) for name in "abc"]
        for size, uri in enumerate(uris, 1):
            self.assertIn(f"[{size}]", client.hover(uri, 1, 0))
        client.notify("workspace/didChangeWorkspaceFolders", event={"added": folders[2:], "removed": []})
        self.assertIn("[9]", client.hover(uris[2], 1, 0))

    def test_the_editor_chooses_the_environment(self):
        self.write(self.make_venv("gpu") / "helper.py", sized(4))
        client = self.serve(initializationOptions={"python": "missing/python"})
        uri = client.open("main.py", self.USER)
        self.assertIn("missing/python", client.message("window/showMessage")["message"])
        client.notify("workspace/didChangeConfiguration", settings={"tensorls": {"python": "gpu"}})
        self.assertIn("[4]", client.hover(uri, 1, 0))


class InlayHints(ProjectTest):
    def hints(self, choice, shown=EVERYTHING):
        client = self.serve(initializationOptions={"inlayHints": choice})
        uri = client.open("net.py", CLEAN + "x = x + 1\nx = x.T\ndef other():\n    x = torch.ones(4, 3)\n")
        hints = client.request("textDocument/inlayHint", textDocument={"uri": uri}, range=shown)
        return [(h["label"], h["position"]["line"], h["position"]["character"]) for h in hints]

    def test_only_new_shapes_by_default(self):
        self.assertEqual(self.hints(None), [(": [3, 4]", 1, 1), (": [4, 3]", 3, 1), (": [4, 3]", 5, 5)])
        self.assertEqual(self.hints(None, span(2, 0, 4, 0)), [(": [4, 3]", 3, 1)])

    def test_all_or_none(self):
        self.assertEqual(len(self.hints("all")), 4)
        self.assertEqual(self.hints("off"), [])


class QuickFixes(ProjectTest):
    def actions(self, client, uri, **context):
        params = {
            "textDocument": {"uri": uri},
            "range": span(2, 2, 2, 2),
            "context": {"diagnostics": [], **context},
        }
        return client.request("textDocument/codeAction", **params)

    def test_each_fix_removes_its_diagnostic(self):
        client = self.serve(PULL)
        for number, line in enumerate(["x @ x", "x @ x  # tensorls: ignore[syntax-error]", "x @ \\\n  x"]):
            with self.subTest(line):
                uri = client.open(f"net{number}.py", f"{CLEAN}{line}\n")
                self.assertEqual(self.actions(client, uri, only=["refactor"]), [])
                [edit] = self.actions(client, uri)[0]["edit"]["changes"][uri]
                client.change(uri, (edit["range"], edit["newText"]))
                self.assertEqual(client.pull(uri), [])
