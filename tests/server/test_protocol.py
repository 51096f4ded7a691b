import collections
import random
import socket
import subprocess
import sys

from harness import BINARY, CLEAN, ProjectTest, sized
from lsp_client import PATIENCE, PULL, at, frame, span

INITIALIZE = frame({"id": 0, "method": "initialize", "params": {"capabilities": {}}})


def hover_request(request_id, uri):
    return frame({"id": request_id, "method": "textDocument/hover", "params": at(uri, 1, 0)})


def cancellation(request_id):
    return frame({"method": "$/cancelRequest", "params": {"id": request_id}})


class Lifecycle(ProjectTest):
    def test_before_initialize(self):
        client = self.launch()
        uri = client.open("net.py", CLEAN)
        self.assertEqual(client.error_code("textDocument/hover", **at(uri, 1, 0)), -32002)
        self.assertEqual(client.error_code("initialize"), -32602)
        client.initialize()
        self.assertIsNone(client.hover(uri, 1, 0))
        self.assertEqual(client.error_code("initialize", capabilities={}), -32600)

    def test_after_shutdown(self):
        client = self.serve()
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.error_code("shutdown"), -32600)
        client.notify("exit")
        self.assertEqual(client.finish(), (0, []))

    def test_exit_without_shutdown(self):
        for client in (self.launch(), self.serve()):
            client.notify("exit")
            self.assertEqual(client.finish(), (1, []))

    def test_unknown_methods(self):
        client = self.serve()
        client.notify("$/unknown")
        client.notify("unknown")
        client.write(frame({"id": "text", "method": "$/unknown"}))
        self.assertEqual(client.response("text")["error"]["code"], -32601)
        self.assertEqual(client.error_code("unknown"), -32601)
        self.assertEqual(client.shut_down(), (0, []))

    def test_ends_with_the_editors_process(self):
        with subprocess.Popen(
            [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
        ) as editor:
            by_flag = self.launch(f"--clientProcessId={editor.pid}")
            by_flag.initialize()
            by_parameter = self.serve(processId=editor.pid)
        self.assertEqual((by_flag.finish()[0], by_parameter.finish()[0]), (1, 1))

    def test_logs_to_a_file(self):
        client = self.launch("--stdio", "--log-file", "server.log", "--log-level", "debug")
        client.initialize()
        client.hover(client.open("net.py", CLEAN), 1, 0)
        client.shut_down()
        self.assertIn(f"analysed {self.root}/net.py", (self.root / "server.log").read_text())


class Transports(ProjectTest):
    def converse(self, flag, listener):
        client = self.launch(flag, listener=listener)
        client.initialize()
        self.assertIn("[3, 4]", client.hover(client.open("net.py", CLEAN), 1, 0))
        self.assertEqual(client.shut_down()[0], 0)

    def test_the_server_connects_to_a_port(self):
        for flag in ("--socket", "--port"):
            with socket.create_server(("127.0.0.1", 0)) as listener:
                self.converse(f"{flag}={listener.getsockname()[1]}", listener)

    def test_the_server_connects_to_a_pipe(self):
        with socket.create_server(str(self.outside / "pipe"), family=socket.AF_UNIX) as listener:
            self.converse(f"--pipe={self.outside}/pipe", listener)

    def test_messages_may_arrive_in_pieces_and_with_other_headers(self):
        client = self.launch()
        message = b"Content-Type: application/vscode-jsonrpc\r\n" + INITIALIZE.replace(
            b"Content-Length", b"content-length"
        )
        for byte in message:
            client.write(bytes([byte]))
        self.assertIn("result", client.response(0))

    def test_input_and_output_may_be_files(self):
        requests = self.write(
            "in", INITIALIZE + frame({"id": 1, "method": "shutdown"}) + frame({"method": "exit"})
        )
        with requests.open() as source, self.write("out").open("w") as sink:
            done = subprocess.run(
                [BINARY, "server"], stdin=source, stdout=sink, stderr=subprocess.DEVNULL, timeout=PATIENCE
            )
        self.assertEqual(done.returncode, 0)
        self.assertEqual((self.root / "out").read_text().count("Content-Length"), 2)


class Faults(ProjectTest):
    def test_a_broken_header_ends_the_session(self):
        lengths = [b"Content-Length: %s\r\n\r\n" % length for length in (b"-1", b"1x", b"9" * 12, b"9" * 40)]
        for header in [*lengths, b"Other: 1\r\n\r\n", b"x" * 10_000]:
            with self.subTest(header[:40]):
                client = self.serve()
                client.write(header)
                self.assertEqual(client.response(None)["error"]["code"], -32700)
                self.assertEqual(client.finish(), (1, []))

    def test_a_broken_body_costs_only_itself(self):
        client = self.serve()
        deep = b"[" * 200_000 + b"]" * 200_000
        for body, request_id, code in [
            (b"", None, -32700),
            (b'{"id": 1', None, -32700),
            (b'{"id": 1, "method": "\xff"}', None, -32700),
            (b"42", None, -32600),
            (deep, None, -32600),
            (b'{"id": %s, "method": "shutdown"}' % deep, None, -32600),
            (b'{"id": 7, "method": 3}', 7, -32600),
            (b'{"id": 8, "method": "textDocument/hover", "params": %s}' % deep, 8, -32602),
        ]:
            with self.subTest(body[:40]):
                client.write(frame(body))
                self.assertEqual(client.response(request_id)["error"]["code"], code)
        self.assertEqual(client.shut_down(), (0, []))

    def test_wrong_parameters(self):
        client = self.serve()
        uri = client.open("net.py", CLEAN)
        for params in ({}, at(3, 0, 0), at(uri, "1", 0), at(uri, -1, 0), at(uri, 1.5, 0)):
            self.assertEqual(client.error_code("textDocument/hover", **params), -32602)
        client.notify("textDocument/didOpen", textDocument=[])
        client.change(uri, "half of a faulty change", (span(0, 0, 0, 0), None))
        client.notify("textDocument/didChange", textDocument={"uri": uri + "x"}, contentChanges=[])
        self.assertIn("[3, 4]", client.hover(uri, 1, 0))

    def test_places_that_do_not_exist(self):
        client = self.serve(PULL)
        uri = client.open("net.py", CLEAN)
        self.assertIsNone(client.hover(uri, 2**40, 2**40))
        self.assertIsNone(client.hover(uri + "x", 0, 0))
        self.assertEqual(client.pull(uri + "x"), [])
        client.change(
            uri, (span(1, 999, 1, 999), ".T"), (span(50, 0, 60, 0), "y = x"), (span(1, 5, 0, 0), "")
        )
        self.assertIn("[4, 3]", client.hover(uri, 2, 0))

    def test_a_client_that_vanishes(self):
        client = self.serve()
        client.write(b"Content-Length: 100\r\n\r\n{")
        client.input.close()
        self.assertEqual(client.finish(), (1, []))

    def test_a_client_that_stops_reading(self):
        flood = INITIALIZE + frame({"id": 1, "method": "m" * 1000}) * 1000 + frame({"method": "exit"})
        for closes_its_end in (False, True):
            pipe = subprocess.PIPE
            with subprocess.Popen(
                [BINARY, "server"], bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            ) as server:
                if closes_its_end:
                    server.stdout.close()
                server.stdin.write(INITIALIZE if closes_its_end else flood)
                self.assertEqual(server.wait(PATIENCE), 1)


class Cancellation(ProjectTest):
    """Messages written together are handled before any analysis can finish."""

    def setUp(self):
        super().setUp()
        self.client = self.serve(PULL)
        self.uri = self.client.open("net.py", CLEAN)
        self.client.pull(self.uri)

    def edit(self, text):
        return self.client.change_message(self.uri, text)

    def test_by_the_client(self):
        self.client.write(self.edit(sized(1)) + hover_request("a", self.uri) + cancellation("a") * 2)
        self.assertEqual(self.client.response("a")["error"]["code"], -32800)
        self.assertIn("[1]", self.client.hover(self.uri, 1, 0))
        self.assertEqual(self.client.shut_down(), (0, []))

    def test_an_edit_outdates_a_position_but_not_a_pull(self):
        pull = frame(
            {"id": "b", "method": "textDocument/diagnostic", "params": {"textDocument": {"uri": self.uri}}}
        )
        self.client.write(
            self.edit(sized(1)) + hover_request("a", self.uri) + pull + self.edit(CLEAN + "x @ x")
        )
        self.assertEqual(self.client.response("a")["error"]["code"], -32801)
        self.assertEqual(len(self.client.response("b")["result"]["items"]), 1)

    def test_in_a_flood_each_request_gets_one_response_and_none_is_stale(self):
        choices = random.Random(1)
        sizes = range(1000, 1600)
        for size in sizes:
            cancelled = cancellation(size) if choices.random() < 0.3 else b""
            self.client.write(self.edit(sized(size)) + hover_request(size, self.uri) + cancelled)
            if choices.random() < 0.1:
                self.assertIn(f"[{size}]", self.client.hover(self.uri, 1, 0))
        _, responses = self.client.shut_down()
        self.assertEqual(collections.Counter(r["id"] for r in responses), collections.Counter(sizes))
        for response in responses:
            if "result" in response:
                self.assertIn(f"[{response['id']}]", response["result"]["contents"]["value"])
