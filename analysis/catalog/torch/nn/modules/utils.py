import tensorls as tl


def _ntuple(n, name="parse"):
    def parse(x):
        if tl.is_unknown(x):
            return (x,) * n
        if isinstance(x, (int, float, str)) or x is None or not hasattr(x, "__iter__"):
            return (x,) * n
        return tuple(x)

    return parse


_single = _ntuple(1)
_pair = _ntuple(2)
_triple = _ntuple(3)
_quadruple = _ntuple(4)


def _reverse_repeat_tuple(t, n):
    return tuple(item for item in t[::-1] for _ in range(n))


def consume_prefix_in_state_dict_if_present(state_dict, prefix):
    tl.spoil(state_dict)
