import re

from lsp_client import span
from preview_harness import ENDLESS, PreviewTest, eventually, lines, texts

PROGRAM = "a = 2\nother = 1\nb = a * 21\nlast = 0\n"


def insertion(line, character, text):
    return span(line, character, line, character), text


class PinTest(PreviewTest):
    def pin(self, text, line, last=None):
        self.uri = self.client.open("net.py", text)
        return self.command("pin", lines(self.uri, line, last))["pin"]

    def change(self, state):
        """The next notification, which must be of this state."""
        change = self.client.message("tensorls/pin")
        self.assertEqual(change["state"], state, change)
        return change

    def result(self):
        self.change("running")
        return self.change("done")["preview"]


class Pins(PinTest):
    def setUp(self):
        super().setUp()
        self.start(showsPreviews=True)

    def assert_nothing_ran(self):
        """A new pin is checked after the old ones, so its result comes after any of theirs."""
        uri = self.client.open("marker.py", "marker = 1\n")
        self.command("pin", lines(uri, 0))
        self.assertEqual(self.result()["uri"], uri)
        self.client.notify("textDocument/didClose", textDocument={"uri": uri})
        self.change("removed")

    def test_is_evaluated_again_only_when_what_it_depends_on_changes(self):
        self.pin(PROGRAM, 2)
        self.assertIn("42", texts(self.result())["b"])
        self.client.change(
            self.uri, insertion(1, 9, "00"), insertion(0, 5, "  # two"), insertion(4, 0, "a = 9\n")
        )
        self.assert_nothing_ran()
        self.client.change(self.uri, insertion(0, 5, "0"))
        self.assertIn("420", texts(self.result())["b"])
        self.client.change(self.uri, insertion(2, 0, "a += 1\n"))
        self.assertEqual(self.change("moved")["range"], span(3, 0, 3, 10))
        self.assertIn("441", texts(self.result())["b"])
        self.client.change(self.uri, insertion(0, 0, "# a title\n"))
        self.change("moved")
        self.assert_nothing_ran()

    def test_follows_edits_however_they_are_reported(self):
        self.pin(PROGRAM, 2)
        self.result()
        for text, expected in [
            ("a = 2\nother = 1\nbb = 0\nb = a * 21\nlast = 0\n", span(3, 0, 3, 10)),
            ("# all new\n\n\na = 2\nb = a * 21\nfinal = 1\n", span(4, 0, 4, 10)),
            ("a = 2\nb = a*21\nfinal = 1\n", span(1, 0, 1, 8)),
            ("a = 2\nfinal = 1\nb = a*21\n", span(2, 0, 2, 8)),
            ("a = 2\r\nfinal = 1\r\nb = (\r\n    a * 21\r\n)\r\n", span(2, 0, 4, 1)),
        ]:
            with self.subTest(text):
                self.client.change(self.uri, text)
                moved = self.client.take(lambda message: message.get("params", {}).get("state") == "moved")
                self.assertEqual(moved["params"]["range"], expected)

    def test_takes_in_what_is_typed_at_its_end_and_waits_for_text_that_parses(self):
        self.pin(PROGRAM, 2)
        self.result()
        self.client.change(self.uri, insertion(2, 10, " + (1 +"))
        self.change("moved")
        self.assert_nothing_ran()
        self.client.change(self.uri, insertion(2, 17, " 2)"))
        self.change("moved")
        self.assertIn("45", texts(self.result())["b"])

    def test_watches_the_project_files_that_it_imports(self):
        self.write("sizes.py", "from base import unit\nwidth = unit * 2\n")
        base, other = self.write("base.py", "unit = 4\n"), self.write("other.py", "x = 1\n")
        self.pin("from sizes import width\nw = width\n", 1)
        self.assertIn("8", texts(self.result())["w"])

        def save(file, text):
            file.write_text(text)
            self.client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": file.as_uri(), "type": 2}])

        save(other, "x = 2\n")
        save(base, "unit = 4\n")
        self.assert_nothing_ran()
        save(base, "unit = 7\n")
        self.assertIn("14", texts(self.result())["w"])
        unsaved = self.client.open("base.py", "unit = 50\n")
        self.assertIn("100", texts(self.result())["w"])
        self.client.notify("textDocument/didClose", textDocument={"uri": unsaved})
        self.assertIn("14", texts(self.result())["w"])

    def test_settings_cause_a_run_and_project_configuration_does_not(self):
        self.pin(PROGRAM, 2)
        self.result()
        file = self.write("tensorls.toml", 'exclude = ["build"]\n')
        self.client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": file.as_uri(), "type": 1}])
        self.assert_nothing_ran()
        self.configure(device="cpu")
        self.assertEqual(self.result()["status"], "ok")

    def test_an_edit_replaces_a_run_that_never_ends(self):
        self.pin(ENDLESS, 7)
        self.change("running")
        spinner = self.spinning_process()
        self.client.change(self.uri, ENDLESS.replace("pass", "return 42"))
        self.assertIn("42", texts(self.result())["result"])
        self.assert_ends(spinner)

    def test_a_cancelled_pin_stays_and_waits_for_an_edit(self):
        pin = self.pin(ENDLESS, 7)
        self.change("running")
        self.command("cancel")
        self.assertEqual(self.change("failed")["message"], "cancelled")
        self.assert_nothing_ran()
        self.assertEqual(self.command("unpin"), {"pins": [pin]})

    def test_unpinning_stops_its_run(self):
        pin = self.pin(ENDLESS, 7)
        self.change("running")
        spinner = self.spinning_process()
        self.assertEqual(self.command("unpin", {"pin": pin}), {"pins": [pin]})
        self.change("removed")
        self.assert_ends(spinner)
        self.client.change(self.uri, ENDLESS.replace("pass", "return 42"))
        self.assert_nothing_ran()

    def test_ends_when_replaced_or_deleted(self):
        first = self.pin(PROGRAM, 2)
        self.result()
        second = self.command("pin", lines(self.uri, 1, 2))["pin"]
        self.assertEqual(self.change("removed")["pin"], first)
        self.assertEqual(list(texts(self.result())), ["other", "b"])
        self.client.change(self.uri, (span(1, 0, 3, 0), ""))
        self.assertEqual(self.change("removed")["pin"], second)
        self.assertEqual(self.command("unpin"), {"pins": []})

    def test_a_selection_with_no_code_says_so_once(self):
        self.pin("# nothing\nx = 1\n", 0)
        self.assertTrue(self.change("failed")["message"])
        self.assert_nothing_ran()

    def test_in_a_notebook_follows_the_cells_that_it_reads(self):
        notebook = {"uri": (self.root / "study.ipynb").as_uri()}
        cells = {"cell:/study.ipynb#0": "a = 2", "cell:/study.ipynb#1": "b = eval('a * 21', {'a': a})"}
        first, second = cells
        self.client.notify(
            "notebookDocument/didOpen",
            notebookDocument=notebook | {"cells": [{"kind": 2, "document": uri} for uri in cells]},
            cellTextDocuments=[
                {"uri": uri, "languageId": "python", "version": 1, "text": text}
                for uri, text in cells.items()
            ],
        )
        self.command("pin", lines(second, 0))
        self.assertIn("42", texts(self.result())["b"])
        edit = {"document": {"uri": first, "version": 2}, "changes": [{"text": "a = 3"}]}
        self.client.notify(
            "notebookDocument/didChange", notebookDocument=notebook, change={"cells": {"textContent": [edit]}}
        )
        self.assertIn("63", texts(self.result())["b"])
        eventually(lambda: re.search("Observed.*63", self.client.hover(second, 0, 0) or ""))


class Observations(PinTest):
    PROGRAM = "n = 3\nx = eval('[0] * n', {'n': n})\nprint(x)\nx = eval('x + x')\nprint(x)\nknown = 5\n"

    def observed(self, line, character):
        hover = self.client.hover(self.uri, line, character) or ""
        return next((note for note in hover.splitlines() if note.startswith("Observed")), None)

    def setUp(self):
        super().setUp()
        self.uri = self.start().open("net.py", self.PROGRAM)

    def test_fill_in_unknown_hovers_for_as_long_as_the_name_keeps_the_value(self):
        self.assertIsNone(self.observed(1, 0))
        note = f"Observed: `{texts(self.command('evaluate', lines(self.uri, 1)))['x']}`"
        self.command("evaluate", lines(self.uri, 5))
        places = [(1, 0), (2, 6), (3, 0), (4, 6), (5, 0)]
        self.assertEqual([self.observed(*place) for place in places], [note, note, None, None, None])

    def test_survive_other_edits_and_go_with_one_that_matters(self):
        self.command("evaluate", lines(self.uri, 1))
        self.client.change(self.uri, insertion(0, 0, "# a title\n"))
        eventually(lambda: self.observed(2, 0))
        self.client.change(self.uri, insertion(1, 5, "0"))
        self.assertIsNone(self.observed(2, 0))
        self.command("pin", lines(self.uri, 6))  # Its result means that the edit has been looked at.
        self.result()
        self.assertIsNone(self.observed(2, 0))

    def test_say_that_inputs_were_invented(self):
        self.client.change(self.uri, "def f(text):\n    x = eval(text)\n")
        self.command("evaluate", lines(self.uri, 1, inputs={"text": "'6 * 7'"}))
        self.assertRegex(self.observed(1, 4), "^Observed with invented inputs: .*42")
