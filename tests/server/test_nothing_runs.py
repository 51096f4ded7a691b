import json
import os
from pathlib import Path

from harness import FAULTY, ProjectTest
from lsp_client import PULL, at, span

MODEL = "class Net(torch.nn.Linear):\n    pass\nnet = Net(4, 2)\nnet(x)\n"


class NothingRuns(ProjectTest):
    def setUp(self):
        super().setUp()
        self.mark = self.outside / "mark"
        marker = f"import os; open({str(self.mark)!r}, 'w')\n"
        site = self.make_venv(".venv")
        installed = ["a.pth", "sitecustomize.py", "usercustomize.py", "library.py", "torch/__init__.py"]
        for name in [site / name for name in installed] + ["setup.py", "conftest.py", "kernels/fast.py"]:
            self.write(name, marker)
        for name in (".venv/bin/python3.12", ".venv/bin/activate", "launch"):
            self.write(name, f"#!/bin/sh\n: > '{self.mark}'\n").chmod(0o755)
        self.write("tensorls.toml", "python = '.venv/bin/python3'\ncatalogs = ['kernels']")
        self.program = FAULTY + MODEL + "import library, setup, fast\n" + marker
        self.write("main.py", self.program)
        self.write(
            "study.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": "!./launch\n" + marker}]})
        )
        self.variables["PATH"] = str(self.root / ".venv/bin")

    def test_the_commands_leave_no_mark(self):
        self.assertEqual(self.faults(), [("main.py", 3, "shape-mismatch")])
        self.json("check", "--fix", "--dialect", "torchscript")
        self.json("shapes", "main.py", "--trace")
        self.json("summary", "main.py")
        self.assertFalse(self.mark.exists())

    def test_an_evaluation_would_leave_one(self):
        self.tensorls("eval", "main.py", "--lines", "2")
        self.assertTrue(self.mark.exists())

    def test_the_server_leaves_no_mark_and_opens_no_socket(self):
        client = self.serve(PULL)
        uri = client.open("main.py", self.program)
        document = {"textDocument": {"uri": uri}}
        self.assertIn("[3, 4]", client.hover(uri, 1, 0))
        client.change(uri, self.program + "x.\n")
        client.notify("textDocument/didSave", **document)
        client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": uri, "type": 2}])
        whole = span(0, 0, 9, 0)
        client.request("textDocument/inlayHint", range=whole, **document)
        client.request("textDocument/codeAction", range=whole, context={"diagnostics": []}, **document)
        client.request("textDocument/codeLens", **document)
        for method in ("hover", "completion", "signatureHelp", "definition"):
            client.request("textDocument/" + method, **at(uri, 9, 2))
        self.assertTrue(client.pull(uri))
        descriptors = Path(f"/proc/{client.process.pid}/fd").iterdir()
        opened = [os.path.realpath(descriptor) for descriptor in descriptors]
        self.assertTrue([name for name in opened if "pipe:" in name])
        self.assertEqual([name for name in opened if "socket:" in name], [])
        client.shut_down()
        self.assertFalse(self.mark.exists())

    def test_a_project_cannot_set_a_launcher(self):
        for settings in ("launcher = './launch'", "previews.launcher = './launch'"):
            self.write("tensorls.toml", settings)
            self.assert_refused(
                self.tensorls("eval", "main.py", "--lines", "2"), "tensorls.toml:1", "launcher"
            )
            client = self.serve()
            self.assertIn("[3, 4]", client.hover(client.open("main.py", self.program), 1, 0))
            self.assertIn("launcher", client.message("window/showMessage")["message"])
        self.assertFalse(self.mark.exists())
