from editing import MODEL, EditingTest
from lsp_client import MARKDOWN

SIZED = "import torch\nwidth = 768\nx = torch.ones(2, width)\n"


class Sizes(EditingTest):
    def test_say_where_they_came_from(self):
        self.assertEqual(
            self.hover(SIZED + "B, C = x.shape\n‸C\n"),
            "int = 768\n\n`width=768` comes from net.py:2: `width = 768`",
        )

    def test_in_a_notebook_they_name_the_cell(self):
        self.assertIn("comes from cell 1, line 2", self.hover([SIZED, "‸n = x.size(1)"]))

    def test_count_as_tensors_when_hovers_are_limited(self):
        self.client = self.serve(initializationOptions={"hover": "tensors"})
        self.assertIn("768", self.hover(SIZED + "‸width\n"))
        self.assertIsNone(self.hover(SIZED + "‸epochs = 5\n"))


class Layers(EditingTest):
    def test_show_their_flow_and_parameters(self):
        expected = "Linear\nTensor[4, width=8] → Tensor[4, 10]\n\nParameters: 90"
        text = MODEL + "Net()(torch.ones(4, 8))\n"
        for shown in (text.replace("self.fc(", "self.‸fc("), text.replace("self.fc =", "self.‸fc =")):
            self.assertEqual(self.hover(shown).replace("width=", ""), expected.replace("width=", ""))

    def test_each_instance_has_its_own_count(self):
        text = MODEL.replace("self.fc =", "self.‸fc =") + "Net(8)\nNet(1000)\n"
        self.assertIn("Parameters: 90 or 10,010", self.hover(text))

    def test_an_uncalled_class_counts_in_symbols(self):
        text = MODEL.replace("width=8", "width").replace("self.fc(", "self.‸fc(")
        self.assertIn("Parameters: 10*width + 10", self.hover(text))

    def test_weights_that_the_first_call_makes(self):
        text = "import keras\n‸dense = keras.layers.Dense(4)\ndense(keras.Input((3,)))\n"
        self.assertIn("Parameters: 16", self.hover(text))

    def test_an_unfinished_layer_has_no_count(self):
        self.assertNotIn("Parameters", self.hover(MODEL.replace("self.fc =", "‸self.fc =") + "Net()\n"))


class Documentation(EditingTest):
    def setUp(self):
        super().setUp()
        self.install()

    def test_of_a_member_from_the_file_that_attaches_it(self):
        self.assertEqual(
            self.hover(SIZED + "x.‸sum(1)\n"),
            "sum(*, dtype: dtype | None = None) -> Tensor\nsum(dim: int, keepdim: bool = False) -> Tensor\n\n"
            "method Tensor.sum\n\nAdds up `self`.\n\nArgs:\n\n- dim (int): the axis to add along",
        )
        self.assertRegex(
            self.hover(SIZED + "x.‸T\n"), r"(?s)\ATensor\[width=768, 2\].*The axes, reversed\.\Z"
        )

    def test_follows_a_referral(self):
        self.assertIn("See `torch.split`\n\nCuts it into pieces.", self.hover(SIZED + "x.‸split(1)\n"))

    def test_of_functions_classes_and_layers(self):
        self.assertEqual(
            self.hover("import torch.nn.functional as F\nF.‸linear\n"),
            "linear(input, weight, bias=None)\n\nMultiplies, then adds.",
        )
        self.assertEqual(
            self.hover(MODEL.replace("nn.Linear", "nn.‸Linear")),
            "Linear(in_features: int, out_features: int)\n\nAn affine map.\n\nMore.",
        )
        self.assertTrue(self.hover(MODEL.replace("self.fc(", "self.‸fc(")).endswith("An affine map."))

    def test_stays_text(self):
        self.client = self.serve(MARKDOWN)
        hover = self.hover("import torch\ntorch.‸ones(2)\n")
        self.assertIn(r"All ones. \<img src=x\> \[link\](command:run)", hover)
        self.assertTrue(hover.endswith("````python\n>>> ones(2)  # ```\n````"), hover)

    def test_is_left_to_another_server_when_hovers_are_limited(self):
        self.client = self.serve(initializationOptions={"hover": "tensors"})
        self.assertNotIn("Adds up", self.hover(SIZED + "x.‸sum(1)\n"))
