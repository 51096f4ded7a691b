import _inert
import tensorls as tl
from tensorls.tracing import note_effect, with_effect
from tensorls.draws import int_between, is_bounded


class Random:
    __init__ = seed = setstate = _inert.nothing
    random = uniform = gauss = normalvariate = betavariate = expovariate = triangular = _inert.some_float
    getrandbits = _inert.some_size

    def randint(self, a, b):
        if is_bounded(a, b + 1):
            return int_between(a, b + 1)
        return a + tl.some_size()

    def randrange(self, start, stop=None, step=1):
        bounds = (0, start) if stop is None else (start, stop)
        if tl.certainly(step == 1) and is_bounded(*bounds):
            return int_between(*bounds)
        return tl.some_size() if stop is None else start + step * tl.some_size()

    def choice(self, seq):
        return seq[tl.some_size()]

    def choices(self, population, weights=None, *, cum_weights=None, k=1):
        return [self.choice(population) for _ in range(k)]

    def sample(self, population, k, *, counts=None):
        return self.choices(population, k=k)

    def shuffle(self, x):
        if isinstance(x, list):
            x[:] = tl.shuffled_items(x)


SystemRandom = Random
_shared = Random()
seed, setstate, getrandbits = with_effect("seed"), _shared.setstate, _shared.getrandbits
random = gauss = with_effect("random", tl.some_float)
uniform = normalvariate = betavariate = expovariate = triangular = _inert.some_float
randint, randrange = _shared.randint, _shared.randrange


def _noted(draw):
    @tl.forwards
    def function(*args, **options):
        note_effect("random")
        return draw(*args, **options)

    return function


choice, choices = _noted(_shared.choice), _noted(_shared.choices)
sample, shuffle = _noted(_shared.sample), _noted(_shared.shuffle)
