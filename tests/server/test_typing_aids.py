from editing import MODEL, EditingTest

START = "import torch\nx = torch.ones(3, 4)\n"


class Completion(EditingTest):
    def members(self, text):
        return {item["label"]: item for item in self.ask("completion", text)}

    def test_in_half_typed_statements(self):
        for line in [
            "x.‸",
            "y = x.vi‸",
            "x.is‸\nz = 1",
            "y = x.T.contiguous().‸",
            "print(1, [x.‸",
            "print(x.‸, 2)",
            "if x.‸",
            "for row in (x + 1).‸\n    pass",
            "print(f'{x.‸}')",
            "'🔥'; x.‸",
        ]:
            with self.subTest(line):
                members = self.members(START + line + "\n")
                self.assertEqual((members["view"]["kind"], members["shape"]["kind"]), (2, 10))
                self.assertFalse([name for name in members if name.startswith("_")])

    def test_only_for_tensors(self):
        for line in [
            "torch.‸",
            "'a'.‸",
            "# x.‸",
            "'x.‸'",
            "1.‸",
            "x‸",
            "unknown.‸",
            "def f(config):\n  config.‸",
        ]:
            with self.subTest(line):
                self.assertEqual(self.members(START + line + "\n"), {})

    def test_in_uncalled_code_and_notebooks(self):
        self.assertIn("view", self.members(MODEL.replace("return self.fc(x) * scale", "x.vi‸")))
        self.assertIn("view", self.members([START, "%time y = 1\nx.‸"]))

    def test_each_framework_has_its_own(self):
        members = self.members("import jax.numpy as jnp\njnp.ones(3).‸\n")
        self.assertEqual(("at" in members, "unsqueeze" in members), (True, False))

    def test_a_traced_array_has_no_data(self):
        text = "import jax\n{}\ndef f(x):\n    x.‸\nf(jax.numpy.ones(1))\n"
        self.assertIn("item", self.members(text.format("")))
        members = self.members(text.format("@jax.jit"))
        self.assertEqual(("sum" in members, "item" in members, "tolist" in members), (True, False, False))

    def test_torchscript_has_operators_and_no_python_methods(self):
        self.install()
        text = "import torch\n{}\ndef f(x: torch.Tensor):\n    return x.‸\n"
        eager, script = self.members(text.format("")), self.members(text.format("@torch.jit.script"))
        self.assertEqual(("numpy" in eager, "celu" in eager), (True, False))
        self.assertEqual(("numpy" in script, "celu" in script), (False, True))
        self.assertEqual(script["view"]["detail"], "In TorchScript this is the operator aten::view.")

    def test_the_installed_release_adds_members_and_documentation(self):
        self.install()
        members = self.members(START + "x.‸\n")
        self.assertIn("brand_new", members)
        resolved = self.client.request("completionItem/resolve", **members["sum"])
        self.assertTrue(resolved["detail"].startswith("sum("))
        self.assertTrue(resolved["documentation"].startswith("Adds up `self`."))


class SignatureHelp(EditingTest):
    def active(self, text):
        """The active signature, with the active parameter in angle brackets."""
        help = self.ask("signatureHelp", text)
        if help is None:
            return None
        signature = help["signatures"][help["activeSignature"]]
        label, parameters = signature["label"], signature["parameters"]
        if help["activeParameter"] == len(parameters):
            return label
        begin, end = parameters[help["activeParameter"]]["label"]
        return f"{label[:begin]}<{label[begin:end]}>{label[end:]}"

    def test_own_callables(self):
        definitions = MODEL + (
            "import dataclasses\ndef f(a, b=(1,\n 2), *, c): ...\nnet = Net()\ng = lambda p, q: p\n"
            "@dataclasses.dataclass\nclass Config:\n    depth: int\n    rate: float = 0.1\n"
        )
        for line, expected in [
            ("f(‸", "f(<a>, b=(1, 2), *, c)"),
            ("y = f([1, 2], ‸)", "f(a, <b=(1, 2)>, *, c)"),
            ("f(1, c=‸)", "f(a, b=(1, 2), *, <c>)"),
            ("if f(1,\n     'a, b‸'", "f(a, <b=(1, 2)>, *, c)"),
            ("f(g(1, ‸", "g(p, <q>)"),
            ("Net(‸", "Net(<width=8>)"),
            ("net(1, ‸", "forward(x, <scale=1.0>)"),
            ("net.forward(‸", "forward(<x>, scale=1.0)"),
            ("Net.forward(‸", "forward(<self>, x, scale=1.0)"),
            ("Config(depth=1, ‸", "Config(depth: int, <rate: float = 0.1>)"),
            ("f(1)‸", None),
            ("def h(‸", None),
        ]:
            with self.subTest(line):
                self.assertEqual(self.active(definitions + line + "\n"), expected)

    def test_without_an_installed_framework(self):
        self.assertEqual(self.active(MODEL.replace("fc(x)", "fc(‸)")), "forward(<input>)")
        self.assertRegex(self.active([START, "x.transpose(0, ‸"]), r"transpose\(dim0, <dim1")

    def test_from_the_installed_framework(self):
        self.install()
        self.assertEqual(
            self.active(START + "x.sum(1, ‸"), "sum(dim: int, <keepdim: bool = False>) -> Tensor"
        )
        self.assertEqual(
            self.active(START + "x.sum(dtype=‸"), "sum(*, <dtype: dtype | None = None>) -> Tensor"
        )
        self.assertEqual(self.active(START + "torch.ones(1, 2, ‸"), "ones(<*size: int>) -> Tensor")
        self.assertEqual(self.active(MODEL.replace("fc(x)", "fc(‸)")), "forward(<input: Tensor>) -> Tensor")
        signature = self.ask("signatureHelp", START + "x.sum(‸")["signatures"][1]
        self.assertEqual(signature["documentation"], "Adds up `self`.")
        self.assertEqual(signature["parameters"][0]["documentation"], "dim (int): the axis to add along")
