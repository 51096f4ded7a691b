from described import JAX, check_descriptions, check_kinds
from evaluating import ENVIRONMENTS, EvaluationTest, figures, texts, values

COMPILED = """\
import jax, jax.numpy as jnp
@jax.jit
def loss(w):
    y = w * 3
    return y.sum()
g = jax.vmap(jax.grad(loss))(jnp.ones((4, 2)))"""
SHARDED = """\
import jax, numpy as np
jax.config.update("jax_num_cpu_devices", 2)
rows = jax.NamedSharding(jax.sharding.Mesh(np.array(jax.devices()), "rows"), jax.P("rows"))
x = jax.device_put(np.float32([1, 2, 6, np.inf]), rows)"""


class Jax(EvaluationTest):
    python = ENVIRONMENTS / "jax"

    def test_in_one_worker(self):
        self.assertEqual(figures(values(self.evaluate(COMPILED, 4, 4))["y"], "shape max"), [[2], 3])
        layer = "\nimport equinox\nlayer = equinox.nn.Linear(2, 3, key=jax.random.key(0))"
        check_kinds(self, check_descriptions(self, JAX + layer))
        warm = self.evaluate(
            "import jax, os\nx = jax.numpy.ones(2)\nn = os.environ['XLA_PYTHON_CLIENT_PREALLOCATE']"
        )
        self.assertEqual((warm["warm"], warm["stderr"], texts(warm)["n"]), (True, "", "'false'"))
        # This needs a JAX that has not started. An array on two devices is measured by JAX, as on a GPU.
        self.assertEqual(figures(values(self.evaluate(SHARDED))["x"]), [1, 6, 3, 2.1602, 0, 1])
