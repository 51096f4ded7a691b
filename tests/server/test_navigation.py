from editing import MODEL, EditingTest


class Navigation(EditingTest):
    def places(self, text, method="definition"):
        """Each as the end of its URI, and its line from 1."""
        found = self.ask(method, text)
        return [(each["uri"].rpartition("/")[2], each["range"]["start"]["line"] + 1) for each in found]

    def test_variables_lead_to_the_bindings_that_reach_them(self):
        for text, lines in [
            ("x = 1\nx = 2\nx = ‸x\nx = 3\n", [2]),
            ("x = 1\nif c:\n    x = 2\nx‸\n", [1, 3]),
            ("x = 1\ndef f(x):\n    return ‸x\n", [2]),
            ("def f():\n    return ‸g()\ndef g(): ...\n", [3]),
            ("x = 1\nclass A:\n    x = 2\n    def f(self):\n        ‸x\n", [1]),
            ("x = 1\n[‸x\n for x in y]\n", [3]),
            ("x = 1\ndef f():\n    global x\n    ‸x\n    x = 2\n", [1]),
            ("def f(a,\n      b): ...\nf(‸b=1)\n", [2]),
            ("import missing\n‸missing\n", [1]),
            ("‸nowhere\n", []),
        ]:
            with self.subTest(text):
                self.assertEqual(self.places(text), [("net.py", line) for line in lines])

    def test_attributes(self):
        self.assertEqual(self.places(MODEL.replace("self.fc(", "self.‸fc(")), [("net.py", 7)])
        self.assertEqual(self.places(MODEL + "nets = [Net()]\nnets[0].‸fc\n"), [("net.py", 7)])
        self.assertEqual(self.places(MODEL + "Net().‸forward\n"), [("net.py", 9)])

    def test_imports_of_the_project(self):
        self.write("parts/__init__.py", "from .blocks import *\n")
        self.write("parts/blocks.py", "from parts import *\nclass Block: ...\n")
        self.assertEqual(self.places("from parts import ‸Block\n"), [("blocks.py", 2)])
        self.assertEqual(self.places("import parts as p\np.‸Block\n"), [("blocks.py", 2)])
        self.assertEqual(self.places("from parts.‸blocks import Block\n"), [("blocks.py", 1)])
        self.assertEqual(self.places("import parts\nparts.‸absent\n"), [])

    def test_never_into_the_catalog(self):
        self.assertEqual(self.places("import torch\ntorch.ones(2).‸sum()\n"), [])

    def test_into_the_installed_framework(self):
        self.install()
        for text, place in [
            (MODEL.replace("nn.Linear", "nn.‸Linear"), ("linear.py", 2)),
            (MODEL + "Net().‸eval()\n", ("module.py", 2)),
            (MODEL + "Net().fc.‸weight\n", ("linear.py", 8)),
            (MODEL + "torch.ones(2).‸sum()\n", ("__init__.pyi", 5)),
            (MODEL + "torch.‸ones(2)\n", ("_VariableFunctions.pyi", 1)),
            ("from torch.nn.functional import linear\n‸linear\n", ("functional.py", 1)),
        ]:
            with self.subTest(text):
                self.assertEqual(self.places(text), [place])

    def test_type_definition_is_where_sizes_came_from(self):
        self.write("settings.py", "\n\nWIDTH = 64\n")
        text = "import torch\nfrom settings import WIDTH\nrows = 5\nx = torch.ones(rows, WIDTH).T\n"
        self.assertEqual(self.places(text + "‸x\n", "typeDefinition"), [("settings.py", 3), ("net.py", 3)])
        self.assertEqual(self.places(text + "‸n = x.size(1)\n", "typeDefinition"), [("net.py", 3)])

    def test_an_invented_size_comes_from_its_parameter(self):
        text = MODEL.replace("width=8", "width").replace("width, 10", "10, width")
        text = text.replace("return self.fc(x) * scale", "‸y = self.fc(x)")
        self.assertEqual(self.places(text, "typeDefinition"), [("net.py", 5)])

    def test_across_cells(self):
        cells = ["import torch", "\nrows = 5", "x = torch.ones(rows)"]
        self.assertEqual(self.places([*cells, "‸x"]), [("cell:2", 1)])
        self.assertEqual(self.places([*cells, "‸x"], "typeDefinition"), [("cell:1", 2)])
