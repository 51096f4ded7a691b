from described import TENSORFLOW, check_descriptions, check_kinds
from evaluating import ENVIRONMENTS, EvaluationTest, figures, values

COMPILED = """\
import tensorflow as tf
@tf.function
def double(x):
    y = x * 2
    return y
z = double(tf.ones(3))"""


class TensorFlow(EvaluationTest):
    python = ENVIRONMENTS / "tensorflow"

    def test_in_one_worker(self):
        shown = check_descriptions(self, TENSORFLOW)
        check_kinds(self, shown)
        self.assertEqual(figures(shown["ragged"], "shape mean"), [[2, None], 3])
        warm = self.evaluate(COMPILED, 4, 4)
        self.assertEqual((warm["warm"], values(warm)["y"]["max"]), (True, 2))
