"""Decides whether a real value fits the text of a hover."""

import ast
import enum
import re

from real_tensors import device_of, dtype_of, is_tensor, same_device, shape_of

DEVICE = re.compile(r"(cpu|cuda|meta|mps|xpu|gpu)(:\d+)?")
HEAD = re.compile(r"([\w.]+)(?:\[(.*)\])?((?: [\w:|<>]+)*)")


def split(text, separator):
    """Splits outside brackets and quotes."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(r"'(?:\\.|[^'])*'|[][()]|" + re.escape(separator), text):
        depth += (token[0] in "[(") - (token[0] in "])")
        if token[0] == separator and depth == 0:
            parts.append(text[start : token.start()])
            start = token.end()
    return [*parts, text[start:]] if text else []


def describe(value):
    if is_tensor(value):
        words = [
            dtype_of(value),
            device_of(value),
            getattr(value, "requires_grad", False) and "requires_grad",
        ]
        return f"{type(value).__name__}{shape_of(value)} {' '.join(filter(None, words))}"
    if isinstance(value, (tuple, list)):
        return f"{type(value).__name__}({', '.join(map(describe, value))})"
    return f"{type(value).__name__} = {value!r:.100}"


def class_names(value):
    names = {cls.__name__ for cls in type(value).__mro__}
    if is_tensor(value) and "TensorBase" not in names:
        # Scalars, tracers and variables go by the name of their framework's array.
        names |= {"Array", "ndarray", "Tensor"}
    if "FakeTensor" in names and getattr(value, "_is_param", False):
        names.add("Parameter")
    return names


class Matcher:
    """`sizes` holds the symbolic sizes bound so far; `variables` are those of the running frame."""

    def __init__(self, sizes, variables):
        self.sizes = sizes
        self.variables = {name: value for name, value in variables.items() if type(value) is int}

    def fits(self, text, value):
        kind, *literals = split(text, " = ")
        if not self.fits_any(self.fits_type, kind, value):
            return False
        return not literals or self.fits_any(self.fits_literal, literals[0], value)

    def fits_any(self, fits, alternatives, value):
        for alternative in split(alternatives, " | "):
            before = dict(self.sizes)
            if fits(alternative, value):
                return True
            self.sizes.clear()
            self.sizes.update(before)
        return False

    def fits_literal(self, text, value):
        if text[0] in "([" and isinstance(value, (tuple, list)):
            items = split(text[1:-1].removesuffix(","), ", ")
            return len(items) == len(value) and all(
                self.fits_any(self.fits_literal, item, real) for item, real in zip(items, value, strict=True)
            )
        if isinstance(value, float):
            return float(text) == value or text == repr(value)
        if type(value) is int:
            return self.fits_size(text, value)
        return ast.literal_eval(text) == value

    def fits_size(self, text, size):
        text = text.rpartition("=")[2]
        if text == "?" or size is None:
            return True
        if text.isidentifier():
            return self.sizes.setdefault(text, size) == size
        try:
            return eval(text, {}, self.variables | self.sizes) == size
        except NameError:
            # Not all of its symbols are bound, so it is a size of its own.
            return self.sizes.setdefault(text, size) == size

    def fits_shape(self, text, shape):
        sizes = split(text, ", ")
        if "..." in sizes:
            at = sizes.index("...")
            sizes[at : at + 1] = ["?"] * (len(shape) - len(sizes) + 1)
        if len(sizes) != len(shape):
            return False
        names_first = sorted(zip(sizes, shape, strict=True), key=lambda pair: not pair[0].isidentifier())
        return all(self.fits_size(size, real) for size, real in names_first)

    def fits_tensor(self, shape, words, tensor):
        for word in words:
            options = word.split("|")
            if word == "requires_grad":
                fits = tensor.requires_grad if hasattr(tensor, word) else not tensor.stop_gradient
            elif DEVICE.fullmatch(options[0]):
                fits = any(same_device(option, device_of(tensor)) for option in options)
            else:
                fits = dtype_of(tensor) in options
            if not fits:
                return False
        return shape is None or self.fits_shape(shape, shape_of(tensor))

    def fits_type(self, text, value):
        if text in ("Unknown", "..."):
            return True
        if text in ("None", "NotImplemented"):
            return repr(value) == text
        if text.startswith(("def ", "lambda(")) or text in ("function", "method"):
            return callable(value)
        if text.startswith("module"):
            return "module" in class_names(value)
        if text == "generator":
            return hasattr(value, "__next__")
        name, inner, words = HEAD.fullmatch(text).groups()
        if name == "type" and inner:
            return isinstance(value, type) and value.__name__ == inner
        if type(value).__module__ == "torch.return_types":
            return self.fits_items(name, inner, value)  # One class of the catalog stands for several.
        if name not in class_names(value) or (name == "int" and isinstance(value, (bool, enum.Enum))):
            return False
        if is_tensor(value):
            return self.fits_tensor(inner, words.split(), value)
        return not words and (inner is None or self.fits_items(name, inner, value))

    def fits_items(self, name, inner, value):
        # The shape of a NumPy array is a plain tuple that is shown by its sizes.
        is_sizes = name == "tuple" and not re.search(r"\b(int|bool|Unknown)\b|\(\)", inner)
        is_shape = name in ("Size", "TensorShape") and not isinstance(value, list)
        if is_shape or (is_sizes and all(type(item) is int for item in value)):
            return self.fits_shape(inner, list(value))
        types = [] if inner == "()" else split(inner, ", ")
        if isinstance(value, dict):
            return all(self.fits(types[0], key) and self.fits(types[1], item) for key, item in value.items())
        if isinstance(value, tuple) and types[-1:] != ["..."]:
            return len(types) == len(value) and all(
                self.fits(*pair) for pair in zip(types, value, strict=True)
            )
        return all(self.fits(types[0], item) for item in value)
