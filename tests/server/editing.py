"""Asks the server about the place that a text marks, in a project with a small installed framework."""

from harness import ProjectTest
from lsp_client import position

MARK = "‸"
CAPABILITIES = {
    "textDocument": {
        "diagnostic": {},
        "codeAction": {"resolveSupport": {"properties": ["edit"]}},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
    }
}
# Laid out as the real package is, with words of its own.
INSTALLED = {
    "torch/__init__.py": (
        "from typing import TYPE_CHECKING\nfrom torch import nn as nn\nfrom ._tensor import Tensor\n"
        "if TYPE_CHECKING:\n    from torch._C._VariableFunctions import *\n"
    ),
    "torch/_tensor.py": (
        "import torch\nclass Tensor(torch._C.TensorBase):\n"
        '    def split(self, split_size, dim=0):\n        """See :func:`torch.split`"""\n'
    ),
    "torch/_C/__init__.pyi": (
        "class TensorBase:\n    T: Tensor\n    def brand_new(self) -> Tensor: ...\n"
        "    @overload\n    def sum(self, *, dtype: _dtype | None = None) -> Tensor: ...\n"
        "    @overload\n    def sum(self, dim: _int, keepdim: _bool = False) -> Tensor: ...\n"
    ),
    "torch/_C/_VariableFunctions.pyi": (
        "def ones(*size: _int) -> Tensor: ...\ndef celu(input: Tensor) -> Tensor: ...\n"
        'def split(tensor, size):\n    """Cuts it into pieces."""\n'
    ),
    "torch/_tensor_docs.py": (
        'add_docstr_all("T", r"""\nThe axes, reversed.\n""")\n'
        'add_docstr_all("sum", r"""\nsum(dim=None) -> Tensor\n\nAdds up :attr:`self`.\n\n'
        'Args:\n    dim (int): the axis\n        to add along\n    {keepdim}\n""".format(**shared))\n'
    ),
    "torch/_torch_docs.py": (
        'add_docstr(torch.ones, r"""\nones(*size) -> Tensor\n\n'
        "All ones. <img src=x> [link](command:run)\n\nExample::\n\n    >>> ones(2)  # ```\n"
        '""")\n'
    ),
    "torch/nn/__init__.py": "from .modules.linear import Linear\nfrom .modules.module import Module\n",
    "torch/nn/functional.py": 'linear = _add_docstr(torch._C._nn.linear, r"""\nMultiplies, then adds.\n""")\n',
    "torch/nn/functional.pyi": "def linear(input, weight, bias=None): ...\n",
    "torch/nn/modules/module.py": "class Module:\n    def eval(self): ...\n",
    "torch/nn/modules/linear.py": (
        'from .module import Module\nclass Linear(Module):\n    """An affine map.\n\n    More.\n    """\n'
        "    def __init__(self, in_features: int, out_features: int):\n        self.weight = None\n"
        "    def forward(self, input: Tensor) -> Tensor: ...\n"
    ),
}
MODEL = """\
import torch
from torch import nn

class Net(nn.Module):
    def __init__(self, width=8):
        super().__init__()
        self.fc = nn.Linear(width, 10)

    def forward(self, x, scale=1.0):
        return self.fc(x) * scale

"""


def marked(text):
    """The text without its mark, and the position of the mark."""
    before = text[: text.index(MARK)].splitlines(True) or [""]
    if before[-1].endswith(("\n", "\r")):
        before.append("")
    return text.replace(MARK, ""), position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)


def edited(text, edits):
    lines = text.splitlines(True) + [""]

    def offset(place):
        return sum(map(len, lines[: place["line"]])) + place["character"]

    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        text = text[: offset(edit["range"]["start"])] + edit["newText"] + text[offset(edit["range"]["end"]) :]
    return text


class EditingTest(ProjectTest):
    client = None

    def install(self):
        self.site = self.make_venv(".venv")
        for name, text in INSTALLED.items():
            self.write(self.site / name, text)

    def place(self, text):
        """`text` is a file, or the cells of a notebook."""
        self.client = self.client or self.serve(CAPABILITIES)
        if isinstance(text, str):
            text, where = marked(text)
            return {"textDocument": {"uri": self.client.open("net.py", text)}, "position": where}
        cells = [
            {"uri": f"cell:{number}", "languageId": "python", "version": 1, "text": cell.replace(MARK, "")}
            for number, cell in enumerate(text)
        ]
        notebook = {"uri": (self.root / "study.ipynb").as_uri(), "version": 1, "notebookType": "jupyter"}
        notebook["cells"] = [{"kind": 2, "document": cell["uri"]} for cell in cells]
        self.client.notify("notebookDocument/didOpen", notebookDocument=notebook, cellTextDocuments=cells)
        [number] = [number for number, cell in enumerate(text) if MARK in cell]
        return {"textDocument": {"uri": f"cell:{number}"}, "position": marked(text[number])[1]}

    def ask(self, method, text):
        place = self.place(text)
        return self.client.request("textDocument/" + method, **place)

    def hover(self, text):
        hover = self.ask("hover", text)
        return hover and hover["contents"]["value"]

    def annotate_action(self, text):
        place = self.place(text)
        actions = self.client.request(
            "textDocument/codeAction",
            textDocument=place["textDocument"],
            range={"start": place["position"], "end": place["position"]},
            context={"diagnostics": [], "only": ["refactor"]},
        )
        return actions[0] if actions else None

    def annotated(self, text):
        changes = self.annotate_action(text)
        [edits] = self.client.request("codeAction/resolve", **changes)["edit"]["changes"].values()
        return edited(text.replace(MARK, ""), edits)
