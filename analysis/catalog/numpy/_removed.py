"""Names that NumPy has dropped or never had."""

import tensorls as tl
from tensorls.missing_names import checker

from ._core import is_at_least

# For each release, what it removed and what to write now.
_REMOVED = {
    (1, 24): {"float": "float", "int": "int", "complex": "complex", "object": "object", "str": "str"},
    (2, 0): {
        "NaN": "np.nan", "NAN": "np.nan", "Inf": "np.inf", "Infinity": "np.inf", "infty": "np.inf", "PINF": "np.inf",
        "NINF": "-np.inf", "float_": "np.float64", "complex_": "np.complex128", "string_": "np.bytes_",
        "unicode_": "np.str_", "product": "np.prod", "cumproduct": "np.cumprod", "alltrue": "np.all",
        "sometrue": "np.any", "round_": "np.round", "asfarray": "np.asarray", "mat": "np.asmatrix", "asscalar": "x.item()",
    },
}
_check_spelling = checker(
    "numpy", ("numpy/__init__.py", "numpy/__init__.pyi"),
    cat="concatenate", unsqueeze="expand_dims", randn="random.randn", rand="random.rand", norm="linalg.norm",
    clamp="clip", tensor="array", inv="linalg.inv",
)


def check_missing(name):
    if tl.version("numpy") is None:
        return
    for release, names in _REMOVED.items():
        if name in names and is_at_least(*release) and not tl.caller_invented():
            tl.fail("unknown-member", "NumPy {} no longer has np.{}; use {}", tl.version("numpy"), name, names[name])
    _check_spelling(name)
