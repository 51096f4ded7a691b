from harness import ProjectTest
from lsp_client import PULL, span

MODEL = """from torch import nn
class Head(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.out = nn.Linear(width, 10)
    def forward(self, x):
        return self.out(x)
"""


def script(rows):
    return f"import torch\nfrom model import Head\nHead(6)(torch.ones({rows}, 6))\n"


class Callers(ProjectTest):
    def test_invented_inputs_say_so(self):
        client = self.serve()
        hover = client.hover(client.open("model.py", MODEL), 6, 24)
        self.assertIn("Tensor[B, width]", hover)
        self.assertIn("invented", hover)

    def test_sizes_follow_the_importing_script(self):
        self.write("model.py", MODEL)
        self.write("train.py", "import torch\n")
        client = self.serve()
        model = client.open("model.py", MODEL)
        self.assertIn("invented", client.hover(model, 6, 24))
        train = client.open("train.py", script(3))
        self.assertRegex(client.hover(model, 6, 24), r"(?s)Tensor\[3, 6\].*As called from train\.py")
        client.change(train, (span(0, 0, 3, 0), script(7)))
        self.assertIn("Tensor[7, 6]", client.hover(model, 6, 24))


class ShapeComments(ProjectTest):
    def test_fix_keeps_the_words_that_are_right(self):
        client = self.serve(PULL)
        uri = client.open("net.py", "import torch\nx = torch.ones(3, 4)  # (rows, 5)\n")
        [hint] = client.pull(uri)
        actions = client.request(
            "textDocument/codeAction",
            textDocument={"uri": uri},
            range=hint["range"],
            context={"diagnostics": [hint]},
        )
        [edit] = actions[0]["edit"]["changes"][uri]
        self.assertEqual(edit["newText"], "(rows, 4)")
        client.change(uri, (edit["range"], edit["newText"]))
        self.assertEqual(client.pull(uri), [])
