import tensorls as tl

from .._core import promote, result
from .distribution import Described


def kl_divergence(p, q):
    if tl.is_unknown(p) or tl.is_unknown(q) or not isinstance(p, Described) or not isinstance(q, Described):
        return tl.unknown()
    tl.broadcast(p._event_shape, q._event_shape)
    ours, theirs = p.entropy(), q.entropy()
    return result(tl.broadcast(ours, theirs), promote(ours, theirs), ours, theirs)
