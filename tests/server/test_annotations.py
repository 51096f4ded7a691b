from editing import MODEL, EditingTest

ATTENTION = """\
import torch
from torch import Tensor
def ‸attend(q: Tensor, k, mask=None) -> Tensor:
    B, T, C = q.shape
    return q @ k.transpose(1, 2)
"""


class Annotations(EditingTest):
    def heading(self, text):
        """Of the marked function, once annotated. The result must draw no diagnostic."""
        name = text.partition("‸")[2].partition("(")[0]
        written = self.annotated(text)
        self.assertEqual(self.client.pull(self.client.open("net.py", written)), [], written)
        [line] = [line for line in written.splitlines() if f"def {name}(" in line]
        return line.strip().replace("torch.Tensor", "Tensor")

    def test_writes_parameters_result_and_import(self):
        calls = "attend(torch.ones(2, 5, 8), torch.ones(2, 7, 8))\n"
        self.assertEqual(
            self.annotated(ATTENTION + calls).splitlines()[1:4],
            [
                "from torch import Tensor",
                "from jaxtyping import Float",
                'def attend(q: Float[Tensor, "B T C"], k: Float[Tensor, "B T2 C"], mask=None)'
                ' -> Float[Tensor, "B T T2"]:',
            ],
        )

    def test_only_numbers_that_the_code_states(self):
        text = (
            MODEL.replace("def forward", "def ‸forward").replace(" * scale", "") + "Net()(torch.ones(4, 8))\n"
        )
        self.assertEqual(
            self.heading(text),
            'def forward(self, x: Float[Tensor, "B width"], scale=1.0) -> Float[Tensor, "B 10"]:',
        )

    def test_a_guessed_rank_stays_open_where_the_code_allows(self):
        text = MODEL.replace("def forward", "def ‸forward").replace(" * scale", "")
        self.assertIn('"*batch width"], scale=1.0) -> Float[Tensor, "*batch 10"]', self.heading(text))

    def test_callers_that_differ(self):
        text = "import torch\ndef ‸f(x):\n    return x > 0\nf(torch.ones(2))\nf(torch.arange(6).view(2, 3))\n"
        self.assertEqual(
            self.heading(text), 'def f(x: Shaped[Tensor, "*batch C"]) -> Bool[Tensor, "*batch C"]:'
        )

    def test_axes_that_a_caller_broadcasts_stay_apart(self):
        text = "import torch\ndef ‸f(x, y):\n    return x + y\nf(torch.ones(2, 3), torch.ones(1, 3))\n"
        self.assertEqual(
            self.heading(text),
            'def f(x: Float[Tensor, "B C"], y: Float[Tensor, "B2 C"]) -> Float[Tensor, "_ C"]:',
        )

    def test_expressions_tuples_and_optional_parameters(self):
        text = (
            "import torch\ndef ‸f(x, y=None):\n    return x.flatten(), x.argmax(1)\n"
            "f(torch.ones(2, 3), torch.ones(4).bool())\n"
        )
        self.assertEqual(
            self.heading(text),
            'def f(x: Float[Tensor, "B C"], y: Bool[Tensor, "B2"] | None = None)'
            ' -> tuple[Float[Tensor, "B*C"], Int[Tensor, "B"]]:',
        )

    def test_a_default_does_not_decide_the_result(self):
        text = "import torch\ndef ‸f(x, flat=True):\n    return x.flatten() if flat else x\nf(torch.ones(2, 3))\n"
        self.assertRegex(self.heading(text), r'-> Float\[Tensor, "[^"]*\.\.\.[^"]*"\]')

    def test_imports_follow_the_file(self):
        body = "def ‸f(x):\n    return x\nf(jnp.ones(2))\n"
        for start, expected in [
            (
                "import jax.numpy as jnp\r\n",
                "import jax.numpy as jnp\r\nimport jax\r\nfrom jaxtyping import Float\r\n",
            ),
            (
                "from jax import numpy as jnp, Array\nfrom jaxtyping import Int\n",
                "import Int, Float\ndef f(x: Float[Array,",
            ),
            ("import jax, jax.numpy as jnp\nFloat = 1\n", "def f(x: jaxtyping.Float[jax.Array,"),
        ]:
            with self.subTest(start):
                self.assertIn(expected, self.annotated(start + body))

    def test_in_a_notebook(self):
        action = self.annotate_action(["import torch", "def ‸f(x):\n    return x\nf(torch.ones(2))"])
        changes = self.client.request("codeAction/resolve", **action)["edit"]["changes"]
        self.assertEqual([edit["newText"] for edit in changes["cell:0"]], ["\nfrom jaxtyping import Float"])
        self.assertEqual(changes["cell:1"][0]["range"]["start"], {"line": 0, "character": 7})

    def test_is_not_offered_where_it_cannot_help(self):
        call = "\n    return x\nf(torch.ones(2))\n"
        for text in [
            "def ‸f(x):\n    return x\nf(1)\n",
            "def f(x):\n    return ‸x\nf(torch.ones(2))\n",
            "@torch.jit.script\ndef ‸f(x):" + call,
            'from jaxtyping import Float\ndef ‸f(x: Float[torch.Tensor, "n"]):' + call,
        ]:
            with self.subTest(text):
                self.assertIsNone(self.annotate_action("import torch\n" + text))

    def test_is_refused_after_an_edit_or_against_another_caller(self):
        text = "import torch\ndef ‸f(x):\n    return x\nf(torch.ones(2))\n"
        action = self.annotate_action(text)
        self.client.change(action["data"]["uri"], "\n" + text.replace("‸", ""))
        self.assertEqual(self.client.error_code("codeAction/resolve", **action), -32801)
        action = self.annotate_action(text + "def other():\n    f(torch.ones(2, 2))\n")
        self.assertEqual(self.client.error_code("codeAction/resolve", **action), -32803)
