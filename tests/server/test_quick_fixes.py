from harness import ProjectTest
from lsp_client import PULL

TORCH = "import torch\nx = torch.ones(3, 4)\n"


class QuickFixes(ProjectTest):
    def fixes(self, source):
        """The texts that the fixes of the one diagnostic insert. Applying them must leave the file clean."""
        client = self.serve(PULL)
        uri = client.open("net.py", source)
        [fault] = client.pull(uri)
        actions = client.request(
            "textDocument/codeAction",
            textDocument={"uri": uri},
            range=fault["range"],
            context={"diagnostics": [fault], "only": ["quickfix"]},
        )
        edits = [edit for action in actions for edit in action["edit"]["changes"][uri]]
        edits = [edit for edit in edits if "ignore" not in edit["newText"]]
        for edit in edits:
            client.change(uri, (edit["range"], edit["newText"]))
            self.assertEqual(client.pull(uri), [])
        return [edit["newText"] for edit in edits]

    def test_discarded_result(self):
        self.assertEqual(self.fixes(TORCH + "x.to(torch.float16)\n"), ["x = "])

    def test_discarded_update_of_a_parameter(self):
        source = "import jax\ndef f(a):\n    a.at[0].set(1)\n    return a\nf(jax.numpy.ones(3))\n"
        self.assertEqual(self.fixes(source), ["a = "])

    def test_a_global_is_not_hidden(self):
        self.assertEqual(self.fixes(TORCH + "def f():\n    x.to(torch.float16)\nf()\n"), [])

    def test_a_module_is_not_assigned(self):
        self.assertEqual(self.fixes(TORCH + "torch.unsqueeze(x, 0)\n"), [])

    def test_misspelt_member(self):
        source = "import jax\nx = jax.numpy.ones(4)\ny = x.reshap(2, 2)\n"
        self.assertEqual(self.fixes(source), ["reshape"])

    def test_view_that_needs_a_copy(self):
        self.assertEqual(self.fixes(TORCH + "y = x.t().view(12)\n"), ["reshape"])
