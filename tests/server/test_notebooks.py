import json

from harness import ProjectTest
from lsp_client import PULL, lines_and_codes, span

CELLS = [
    ("markdown", "# Title (with an open bracket"),
    ("code", "%matplotlib inline\n!pip list\nimport torch"),
    ("code", "%%bash\nfor name in *; do echo $name; done"),
    ("code", "%%time\nx = torch.ones(3, 4)"),
    ("code", "y = x.T\nx @ x"),
]


class CommandLine(ProjectTest):
    def save(self, **metadata):
        outputs = [{"output_type": "display_data", "data": {"image/png": "A" * 1_000_000}}]
        cells = [
            {"cell_type": kind, "source": text.splitlines(True), "outputs": outputs} for kind, text in CELLS
        ]
        cells[-1]["source"] = CELLS[-1][1]
        self.write("study.ipynb", json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}))

    def test_positions_name_the_cell(self):
        self.save()
        [found] = self.json("check")["diagnostics"]
        self.assertEqual((found["cell"], found["line"], found["code"]), (5, 2, "shape-mismatch"))
        self.assertIn("--> study.ipynb:cell 5:2:1\n2 | x @ x\n", self.tensorls("check").stdout)
        self.assertRegex(
            self.tensorls("shapes", "study.ipynb").stdout, r"# %% cell 5\ny = x.T +# y: Tensor\[4, 3\]"
        )

    def test_other_languages_are_left_alone(self):
        self.save(kernelspec={"language": "julia"})
        self.assertEqual(self.faults(), [])
        self.save(language_info={"name": "R"})
        self.assertEqual(self.faults(), [])

    def test_python_however_the_kernel_spells_it(self):
        for language in ("Python", "python3", "", None):
            self.save(kernelspec={"language": language})
            self.assertEqual(self.faults(), [("study.ipynb", 2, "shape-mismatch")])

    def test_a_merge_conflict_is_placed(self):
        self.write("study.ipynb", '{\r\n "cells": [\r\n<<<<<<< HEAD\r\n')
        self.assertIn("study.ipynb: line 3 is not valid JSON", self.tensorls("check").stdout)


def cell_uri(number):
    return f"vscode-notebook-cell://host:80/study.ipynb#cell{number}"


def cell_text(number, kind, text):
    return {
        "uri": cell_uri(number),
        "languageId": "python" if kind == "code" else kind,
        "version": 1,
        "text": text,
    }


class Editor(ProjectTest):
    def open_notebook(self, capabilities):
        self.client = self.serve(capabilities)
        self.notebook = {"uri": (self.root / "study.ipynb").as_uri(), "version": 1}
        cells = [
            {"kind": 2 if kind == "code" else 1, "document": cell_uri(n)} for n, (kind, _) in enumerate(CELLS)
        ]
        self.client.notify(
            "notebookDocument/didOpen",
            notebookDocument=self.notebook | {"notebookType": "jupyter-notebook", "cells": cells},
            cellTextDocuments=[cell_text(n, *cell) for n, cell in enumerate(CELLS)],
        )
        return self.client

    def change(self, **cells):
        self.client.notify(
            "notebookDocument/didChange", notebookDocument=self.notebook, change={"cells": cells}
        )

    def test_cells_share_one_scope(self):
        client = self.open_notebook(PULL)
        self.assertIn("[4, 3]", client.hover(cell_uri(4), 0, 0))
        self.assertIsNone(client.hover(cell_uri(0), 0, 3))
        found = [lines_and_codes(client.pull(cell_uri(n))) for n in range(5)]
        self.assertEqual(found, [[], [], [], [], [(1, "shape-mismatch")]])
        edit = {"range": span(1, 18, 1, 19), "text": "3"}
        self.change(textContent=[{"document": {"uri": cell_uri(3), "version": 2}, "changes": [edit]}])
        self.assertEqual(client.pull(cell_uri(4)), [])

    def test_cells_can_be_added_moved_and_removed(self):
        client = self.open_notebook(PULL)
        added = [{"kind": 2, "document": cell_uri(9)}]
        opened = [cell_text(9, "code", "x = torch.ones(7, 7)")]
        self.change(structure={"array": {"start": 4, "deleteCount": 0, "cells": added}, "didOpen": opened})
        self.assertIn("[7, 7]", client.hover(cell_uri(4), 0, 0))
        swapped = [*added, {"kind": 2, "document": cell_uri(3)}]
        self.change(structure={"array": {"start": 3, "deleteCount": 2, "cells": swapped}})
        self.assertIn("[4, 3]", client.hover(cell_uri(4), 0, 0))
        self.change(structure={"array": {"start": 4, "deleteCount": 1}, "didClose": [{"uri": cell_uri(3)}]})
        self.assertIn("[7, 7]", client.hover(cell_uri(4), 0, 0))

    def test_pushed_diagnostics_go_with_the_notebook(self):
        client = self.open_notebook({})
        self.assertEqual(lines_and_codes(client.pushed(cell_uri(4))["diagnostics"]), [(1, "shape-mismatch")])
        client.notify("notebookDocument/didClose", notebookDocument=self.notebook, cellTextDocuments=[])
        self.assertEqual(client.pushed(cell_uri(4))["diagnostics"], [])
