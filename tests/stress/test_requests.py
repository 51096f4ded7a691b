"""Every request that the server offers, with each kind of wrong parameter."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "server"))
from harness import FAULTY, ProjectTest  # noqa: E402
from lsp_client import PULL, at, span  # noqa: E402

NOT_ABOUT_DOCUMENTS = {"executeCommand"}
HALF_TYPED = "class Né(torch.nn.Module):\n    def forward(self, x):\n        return f('😀', x.view(x."


def place(uri, line, character):
    return at(uri, line, character) | {"range": span(line, character, line, character), "context": {}}


class Requests(ProjectTest):
    def setUp(self):
        super().setUp()
        self.client = self.serve(PULL)
        self.uri = self.client.open("net.py", FAULTY + HALF_TYPED)
        offered = {
            key.removesuffix("Provider") for key in self.client.capabilities if key.endswith("Provider")
        }
        self.methods = [f"textDocument/{name}" for name in sorted(offered - NOT_ABOUT_DOCUMENTS)]
        self.assertIn("textDocument/hover", self.methods)

    def tearDown(self):
        status, messages = self.client.shut_down()
        self.assertEqual((status, [m for m in messages if "method" not in m]), (0, []))

    def test_wrong_types_are_invalid_parameters(self):
        for method in self.methods:
            for params in ({}, place(3, 0, 0), place(self.uri, 0, 0) | {"textDocument": []}):
                with self.subTest(method, params=params):
                    self.assertEqual(self.client.error_code(method, **params), -32602)

    def test_an_unopened_file_has_empty_results(self):
        for method in self.methods:
            with self.subTest(method):
                result = self.client.request(method, **place(self.uri + "x", 0, 0))
                self.assertFalse(result["items"] if isinstance(result, dict) else result)

    def test_every_place_has_a_result(self):
        """Past the ends too, and between the halves of a character."""
        places = [(line, character) for line in range(8) for character in range(36)] + [(2**40, 2**40)]
        for method in self.methods:
            for line, character in places:
                self.assertIn("result", self.client.exchange(method, **place(self.uri, line, character)))

    def test_a_range_may_be_backwards(self):
        for method in self.methods:
            params = place(self.uri, 0, 0) | {"range": span(99, 0, 1, 1)}
            self.assertIn("result", self.client.exchange(method, **params))
