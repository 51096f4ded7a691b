import os
import shlex
import sys

from lsp_client import PULL, span
from preview_harness import ENDLESS, PROGRESS, PreviewTest, eventually, lines, texts

CANCELLED, INVALID, FAILED = -32800, -32602, -32803
SUM = "a = 2\nunrelated = open('unrelated', 'w')\nb = a * 21\n"
MODEL = """\
import torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = torch.nn.Linear(4, 2)
    def forward(self, x):
        y = self.fc(x)
        return y.relu()
class Greeter:
    def __call__(self):
        return "hello"
def noise():
    return torch.randn(3)
"""


class Evaluate(PreviewTest):
    def test_runs_what_the_unsaved_selection_depends_on(self):
        self.write("net.py", "a = 'saved'\n")
        uri = self.start().open("net.py", SUM)
        preview = self.command("evaluate", {"uri": uri, "range": span(2, 1, 2, 1)})
        self.assertEqual(preview["status"], "ok")
        self.assertRegex(preview["summary"], r"^b: .*42$")
        self.assertEqual((preview["uri"], preview["version"], preview["range"]), (uri, 1, span(2, 0, 2, 10)))
        self.assertEqual([ran["range"]["start"]["line"] for ran in preview["locations"]["ran"]], [0, 2])
        self.assertEqual(preview["locations"]["values"], [{"uri": uri, "range": span(2, 0, 2, 10)}])
        self.assertFalse((self.root / "unrelated").exists())

    def test_an_expression_after_wide_characters_in_an_untitled_buffer(self):
        uri = self.start().open("untitled:Untitled-1", "a = 6\r\nb = ['🔥🔥', a * 7]\r\n")
        preview = self.command("evaluate", {"uri": uri, "range": span(1, 13, 1, 18)})
        self.assertEqual(preview["range"], span(1, 13, 1, 18))
        self.assertRegex(preview["summary"], r"^a \* 7: .*42$")

    def test_imports_see_other_unsaved_files(self):
        self.write("sizes.py", "width = 1\n")
        client = self.start()
        client.open("sizes.py", "width = 77\n")
        uri = client.open("net.py", "from sizes import width\nw = width\n")
        self.assertIn("77", texts(self.command("evaluate", lines(uri, 1)))["w"])

    def test_inputs_of_an_uncalled_function(self):
        uri = self.start().open("net.py", "def double(n):\n    twice = n * 2\n")
        preview = self.command("evaluate", lines(uri, 1, inputs={"n": "40 + 4"}, sizes=[]))
        self.assertIn("88", texts(preview)["twice"])

    def test_notebook_cells_share_a_scope_and_locations_name_them(self):
        client = self.start()
        sources = ["%time\na = 0", "# Title", "b = 5\nc = b / a"]
        uris = [f"vscode-notebook-cell:/study.ipynb#{number}" for number in range(3)]
        client.notify(
            "notebookDocument/didOpen",
            notebookDocument={
                "uri": (self.root / "study.ipynb").as_uri(),
                "cells": [{"kind": kind, "document": uri} for kind, uri in zip((2, 1, 2), uris, strict=True)],
            },
            cellTextDocuments=[
                {"uri": uri, "languageId": "python", "version": 4, "text": text}
                for uri, text in zip(uris, sources, strict=True)
            ],
        )
        preview = self.command("evaluate", lines(uris[2], 1))
        error = preview["error"]
        self.assertEqual((error["type"], error["cell"], error["line"]), ("ZeroDivisionError", 3, 2))
        self.assertEqual(preview["locations"]["error"], {"uri": uris[2], "range": span(1, 0, 1, 9)})
        self.assertEqual((preview["uri"], preview["range"]), (uris[2], span(1, 0, 1, 9)))
        self.assertEqual({ran["uri"] for ran in preview["locations"]["ran"]}, {uris[0], uris[2]})
        self.assertEqual(self.failure("evaluate", lines(uris[1], 0))["code"], INVALID)

    def test_an_editor_with_no_interface_is_told_the_result_as_one_line(self):
        uri = self.start().open("net.py", "raise ValueError('two\\nlines \\x1b[2J' + 'é' * 999)\n")
        preview = self.command("evaluate", lines(uri, 0))
        shown = self.client.message("window/showMessage")
        self.assertEqual(shown, {"type": 2, "message": "tensorls: " + preview["summary"]})
        self.assertRegex(preview["summary"], r"^[^\n\x1b]*ValueError[^\n\x1b]{,240}$")
        self.assertEqual(self.client.message("window/logMessage")["message"], preview["report"])

    def test_an_editor_that_shows_previews_is_not_told_twice(self):
        uri = self.start(showsPreviews=True).open("net.py", SUM)
        self.command("evaluate", lines(uri, 2))
        self.assertEqual(self.left_over("window/showMessage"), [])

    def test_bad_requests_fail_and_say_why(self):
        uri = self.start().open("net.py", "# nothing\n\nx = 1\n")
        for arguments in [
            [],
            [7],
            [{"uri": uri}],
            [lines("file:///closed.py", 0)],
            [lines(uri, 2, sizes={"B": 1.5})],
            [lines(uri, 2, inputs=["x"])],
            [lines(uri, 2, slices={"x": 0})],
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.failure("evaluate", *arguments)["code"], INVALID)
        self.assertEqual(self.failure("explode")["code"], INVALID)
        self.assertEqual(self.failure("evaluate", lines(uri, 0))["code"], FAILED)
        self.assertIn("tpu", self.failure("evaluate", lines(uri, 2, device="tpu"))["message"])
        self.assertEqual(self.command("evaluate", lines(uri, 2))["status"], "ok")


class Stopping(PreviewTest):
    def spin(self, capabilities=None, **params):
        self.uri = self.start(capabilities).open("net.py", ENDLESS + "after = 6 * 7\n")
        self.request = self.send("evaluate", lines(self.uri, 7), **params)
        self.spinner = self.spinning_process()

    def assert_stopped(self):
        self.assertEqual(self.client.response(self.request)["error"]["code"], CANCELLED)
        self.assert_ends(self.spinner)
        self.assertIn("42", texts(self.command("evaluate", lines(self.uri, 8)))["after"])
        self.left_over("")

    def test_the_server_answers_during_an_endless_loop_until_it_is_cancelled(self):
        self.spin(workDoneToken="mine")
        self.assertTrue(self.progress("mine", "begin")["cancellable"])
        self.assertIn("42", self.client.hover(self.uri, 8, 0))
        self.client.notify("$/cancelRequest", id=self.request)
        self.progress("mine", "end")
        self.assert_stopped()

    def test_cancelling_the_progress(self):
        self.spin(PROGRESS)
        while self.progress(token := self.accept_progress(), "begin")["title"] != "Evaluating":
            pass
        self.client.notify("window/workDoneProgress/cancel", token=token)
        self.progress(token, "end")
        self.assert_stopped()

    def test_the_cancel_command_stops_those_that_wait_too(self):
        self.spin()
        waiting = self.send("evaluate", lines(self.uri, 7))
        self.command("cancel")
        self.assertEqual(self.client.response(waiting)["error"]["code"], CANCELLED)
        self.assert_stopped()

    def test_a_request_that_waits_runs_the_text_that_it_was_made_for(self):
        self.spin()
        waiting = self.send("evaluate", lines(self.uri, 8))
        self.client.notify("textDocument/didClose", textDocument={"uri": self.uri})
        self.client.notify("$/cancelRequest", id=self.request)
        self.assertIn("42", texts(self.client.response(waiting)["result"])["after"])

    def test_restarting_the_worker(self):
        self.spin()
        self.command("restartWorker")
        self.assert_stopped()

    def test_exit_answers_the_request_and_ends_the_run(self):
        self.spin()
        status, messages = self.client.shut_down()
        self.assertEqual((status, [m["id"] for m in messages if "error" in m]), (0, [self.request]))
        self.assert_ends(self.spinner)

    def test_a_killed_server_leaves_nothing_running(self):
        self.spin()
        self.client.process.kill()
        self.assert_ends(self.spinner)


class Settings(PreviewTest):
    def launcher(self):
        return shlex.join([sys.executable, str(self.write("my launcher.py", self.LAUNCHER))])

    LAUNCHER = "import os, sys\nopen(__file__ + '.ran', 'w').close()\nos.execv(sys.argv[1], sys.argv[1:])\n"

    def test_limits(self):
        uri = self.start(previews={"outputLimit": 1}).open(
            "net.py", "print('x' * 9000)\nwhile True: pass\nblock = b'x' * (600 << 20)\n"
        )
        self.assertLess(len(self.command("evaluate", lines(uri, 0))["stdout"]), 1200)
        self.configure(memoryLimit=100)
        self.assertEqual(self.command("evaluate", lines(uri, 2))["status"], "out-of-memory")
        self.configure(timeout=0.2)
        self.assertEqual(self.command("evaluate", lines(uri, 1))["status"], "timeout")

    def test_an_unusable_limit_is_named(self):
        self.start()
        self.configure(timeout=-1)
        self.assertIn("previews.timeout", self.client.message("window/showMessage")["message"])

    def test_the_editor_sets_the_launcher(self):
        uri = self.start(previews={"launcher": self.launcher()}).open("net.py", SUM)
        self.assertEqual(self.command("evaluate", lines(uri, 2))["status"], "ok")
        self.assertTrue((self.root / "my launcher.py.ran").exists())

    def test_a_project_cannot(self):
        self.write(
            "tensorls.toml", f'launcher = "{self.launcher()}"\n[previews]\nlauncher = "{self.launcher()}"\n'
        )
        uri = self.start().open("net.py", SUM)
        self.assertEqual(self.command("evaluate", lines(uri, 2))["status"], "ok")
        self.assertFalse((self.root / "my launcher.py.ran").exists())


class Offers(PreviewTest):
    def actions(self, uri, line, **context):
        return self.client.request(
            "textDocument/codeAction",
            textDocument={"uri": uri},
            range=span(line, 0, line, 0),
            context=context,
        )

    def lenses(self, uri):
        return self.client.request("textDocument/codeLens", textDocument={"uri": uri})

    def run_offer(self, offer):
        return self.client.request("workspace/executeCommand", **offer["command"])

    def test_code_actions_evaluate_pin_and_unpin(self):
        uri = self.start().open("net.py", SUM + "# the end\n")
        self.assertEqual(self.actions(uri, 3), [])
        self.assertEqual(self.actions(uri, 2, only=["quickfix"]), [])
        evaluate, pin = self.actions(uri, 2)
        self.assertIn("42", self.run_offer(evaluate)["summary"])
        pinned = self.run_offer(pin)["pin"]
        [lens] = eventually(lambda: [x for x in self.lenses(uri) if "42" in x["command"]["title"]])
        self.assertEqual(lens["command"]["arguments"], [{"pin": pinned}])
        self.assertEqual(self.run_offer(self.actions(uri, 2)[1]), {"pins": [pinned]})
        self.assertEqual(self.lenses(uri), [])

    def test_lenses_stand_over_models_unless_the_setting_differs(self):
        uri = self.start().open("net.py", MODEL)
        [lens] = self.lenses(uri)
        self.assertEqual(lens["range"]["start"]["line"], 5)
        self.assertEqual(lens["command"]["arguments"], [{"uri": uri, "range": span(6, 8, 7, 23)}])
        self.configure(codeLens="functions")
        self.assertEqual([lens["range"]["start"]["line"] for lens in self.lenses(uri)], [5, 11])
        self.configure(codeLens="off")
        self.assertEqual(self.lenses(uri), [])

    def test_nothing_starts_the_interpreter_unasked(self):
        self.make_venv(".venv")
        python = self.write(".venv/bin/python3.12", f"#!/bin/sh\n: > {self.root}/started\n")
        python.chmod(0o755)
        client = self.start(PULL, python=str(python))
        uri = client.open("net.py", MODEL)
        client.change(uri, MODEL + "x = noise()\n")
        client.notify("textDocument/didSave", textDocument={"uri": uri})
        self.assertTrue(client.hover(uri, 13, 0) and self.lenses(uri) and self.actions(uri, 13))
        self.assertFalse((self.root / "started").exists())
        self.command("evaluate", lines(uri, 13))
        self.assertTrue((self.root / "started").exists())

    def test_an_untrusted_workspace_is_analysed_and_never_run(self):
        client = self.start(allowEvaluation=False)
        uri = client.open("net.py", MODEL + SUM)
        client.notify("workspace/didChangeConfiguration", settings={"tensorls": {"allowEvaluation": True}})
        for name in ("evaluate", "pin"):
            self.assertEqual(self.failure(name, lines(uri, 14))["code"], FAILED)
        self.assertEqual((self.actions(uri, 14), self.lenses(uri)), ([], []))
        self.assertIn("Tensor[3]", client.hover(uri, 12, 24))
        self.assertEqual(self.left_over("tensorls/pin"), [])
        self.assertFalse((self.root / "unrelated").exists())


class AnalysisProgress(PreviewTest):
    def test_analysis_that_lasts_is_reported_until_it_ends(self):
        client = self.start(PROGRESS)
        uri = client.open("net.py", "x = 1\n")
        # Typing without a pause keeps analysis from finishing, however fast the machine is.
        text = "".join(f"x{n} = [i * i for i in range(50)]\n" for n in range(2000))

        def type_until_reported():
            for _ in range(20):
                client.change(uri, text + f"y = {os.urandom(2)[0]}\n")
            while not client.arrivals.empty():
                client.unclaimed.append(client.arrivals.get())
            return any(m.get("method") == "window/workDoneProgress/create" for m in client.unclaimed)

        eventually(type_until_reported)
        token = self.accept_progress()
        begin = self.progress(token, "begin")
        self.assertEqual((begin["title"], begin["message"]), ("Analysing", "net.py"))
        self.progress(token, "end")
