from described import PADDLE, check_descriptions, check_kinds
from evaluating import ENVIRONMENTS, EvaluationTest, values

COMPILED = """\
import paddle
@paddle.jit.to_static(full_graph=True)
def double(x):
    y = x * 2
    return y
z = double(paddle.ones([3]))"""


class Paddle(EvaluationTest):
    python = ENVIRONMENTS / "paddle"

    def test_in_one_worker(self):
        check_kinds(self, check_descriptions(self, PADDLE))
        warm = self.evaluate(COMPILED, 4, 4)
        self.assertEqual((warm["warm"], values(warm)["y"]["max"]), (True, 2))
