"""Draws calls as source text. A search in the real framework finds valid ones, and invalid ones near them."""

import collections
import inspect
import re
from dataclasses import dataclass, replace

from catalog_entries import Kind, Parameter, real_object, real_signatures

SIZES = (1, 2, 3, 4, 5, 6, 8)  # Not 0: frameworks skip many of their checks on empty tensors.
OPERATORS = ("+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "<<", "<", ">=", "==", "!=")
KEYS = (
    ":",
    "{slice}",
    "{slice}:{small}",
    "{offset}",
    "{size}",
    "None",
    "...",
    "{index}",
    "{mask}",
    "[0, 0]",
    "{bool}",
)
RECEIVER = Parameter("input", Kind.POSITIONAL_ONLY)


class Theme:
    """What the arguments of one call tend to share. Indexing it fills a hole of a template."""

    def __init__(self, table, random):
        self.table = table
        self.random = random
        self.sizes = random.sample(SIZES, random.choice((1, 1, 2, 2, 3, 4)))
        self.shape = self.some_shape(random.choice((0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5)))
        self.letters = collections.defaultdict(self.size)
        self.dtype = "float32" if random.random() < 0.55 else random.choice(table["dtypes"])

    def size(self):
        return self.random.choice(SIZES if self.random.random() < 0.05 else self.sizes)

    def some_shape(self, rank):
        return tuple(self.size() for _ in range(rank))

    def similar_shape(self):
        shape, random = self.shape, self.random
        if random.random() < 0.55:
            return shape
        stretched = tuple(1 if random.random() < 0.4 else size for size in shape)
        cut = random.randint(0, len(shape))
        return random.choice(
            (
                shape[cut:],
                stretched,
                self.some_shape(len(shape)),
                self.some_shape(random.randint(0, 3)),
                shape[:-2] + shape[:-3:-1],
            )
        )

    def tensor(self, shape, dtype=None):
        dtype = dtype or (
            self.dtype if self.random.random() < 0.88 else self.random.choice(self.table["dtypes"])
        )
        kind = "float" if re.search("float|complex", dtype) else "int"
        templates = self.table["tensors"][kind]
        if len(shape) == 2 and kind == "float":
            templates = templates + self.table["tensors"]["matrix"]
        return self.random.choice(templates).format(
            shape=shape, reversed=shape[::-1], dtype=self.dtype_text(dtype)
        )

    def dtype_text(self, dtype):
        return self.table["dtype"].format(dtype)

    def axis(self):
        rank = max(len(self.shape), 1)
        return (
            self.random.randint(-rank - 1, rank)
            if self.random.random() < 0.15
            else self.random.randrange(-rank, rank)
        )

    def several(self, hole, counts):
        return [self[hole] for _ in range(self.random.choice(counts))]

    def lettered(self, kind, *axes):
        """`{tensor a b 2}`, `{index a}` and `{size a}`: a letter is nearly always the same size."""
        shape = tuple(
            int(axis)
            if axis.isdigit()
            else self.letters[axis]
            if self.random.random() < 0.95
            else self.size()
            for axis in axes
        )
        return (
            shape[0]
            if kind == "size"
            else self.tensor(shape, self.table["index"] if kind == "index" else None)
        )

    def __getitem__(self, hole):
        if " " in hole:
            return self.lettered(*hole.split())
        random, shape = self.random, self.shape
        rank = len(shape)
        holes = {
            "input": lambda: self.tensor(shape if random.random() < 0.9 else self.similar_shape()),
            "tensor": lambda: self.tensor(self.similar_shape()),
            "tensors": lambda: f"[{', '.join(self.several('tensor', (1, 2, 2, 3)))}]",
            "vector": lambda: self.tensor(self.some_shape(1)),
            "matrix": lambda: self.tensor(self.some_shape(2)),
            "channels": lambda: self.tensor(shape[1:2]),
            "kernel": lambda: self.tensor(
                (self.size(), *shape[1:2], *(random.randint(1, 2) for _ in shape[2:]))
            ),
            "mask": lambda: self.tensor(self.similar_shape(), "bool"),
            "index": lambda: self.tensor(
                random.choice((self.similar_shape(), self.some_shape(1))), self.table["index"]
            ),
            "labels": lambda: self.tensor(shape[:1] + shape[2:], self.table["index"]),
            "dtype": lambda: self.dtype_text(random.choice(self.table["dtypes"])),
            "axis": self.axis,
            "axes": lambda: tuple(self.several("axis", (1, 2, 2, 3))),
            "order": lambda: tuple(random.sample(range(rank), rank)),
            "size": self.size,
            "width": lambda: random.choice(shape[1:2] + shape[-1:] or self.sizes),
            "shape": lambda: random.choice(
                (self.similar_shape(), shape[::-1], (*shape[:1], -1), (self.size(), *shape))
            ),
            "last": lambda: shape[random.randint(0, rank) :],
            "small": lambda: random.choice((1, 1, 2, 2, 3)),
            "offset": lambda: random.choice((0, 0, 1, 1, 2, -1)),
            "window": lambda: tuple(self.several("small", (max(rank - 2, 1), max(rank - 2, 1), 1, 2, 3))),
            "pads": lambda: tuple(self.several("offset", (2, 2, 4, 4, 6))),
            "number": lambda: random.choice((1, 2, 0.5, 2.0, 0, -1, True)),
            "operator": lambda: random.choice(OPERATORS),
            "slice": lambda: ":".join(
                str(random.choice(("", "", self["offset"], self.size()))) for _ in "ab"
            ),
            "key": lambda: random.choice(KEYS).format_map(self),
            "keys": lambda: ", ".join(self.several("key", (1, 1, 2, 2, 3, 4))),
            "bool": lambda: random.choice((True, False)),
        }
        return holes[hole]()

    def matching(self, section, text):
        return next((each for pattern, each in self.table[section] if re.fullmatch(pattern, text)), None)

    def argument(self, parameter):
        by_name = parameter.templates or self.matching("parameters", parameter.name)
        by_type = self.matching("annotations", parameter.annotation) or self.matching(
            "defaults", parameter.default or ""
        )
        prefers_type = by_name is None or (by_name and by_type and self.random.random() < 0.25)
        templates = by_type if prefers_type else by_name
        if templates is None and parameter.default is None:
            templates = self.table["anything"]
        if not templates:
            return None
        text = self.random.choice(templates).format_map(self)
        return f"*{text}" if parameter.kind is Kind.VAR_POSITIONAL and text[0] in "([" else text


@dataclass(frozen=True)
class Form:
    """One way to use an entry. Each `{}` of the template takes the arguments for one signature."""

    template: str
    signatures: tuple


@dataclass(frozen=True)
class Call:
    form: Form
    theme: Theme
    arguments: tuple  # For each signature, the text for each parameter, or None.

    def source(self):
        return self.form.template.format(*map(argument_list, self.form.signatures, self.arguments))

    def mutated(self, random):
        places = [(group, at) for group, texts in enumerate(self.arguments) for at in range(len(texts))]
        if not places:
            return self
        group, at = random.choice(places)
        arguments = [list(texts) for texts in self.arguments]
        arguments[group][at] = self.theme.argument(self.form.signatures[group][at])
        return replace(self, arguments=arguments)


def argument_list(signature, texts):
    parts, in_order = [], True
    for parameter, text in zip(signature, texts, strict=True):
        nameless = parameter.kind in (Kind.POSITIONAL_ONLY, Kind.VAR_POSITIONAL)
        # Optional arguments go by position now and then, as a fixed function of their text.
        by_position = nameless or parameter.default is None or len(text or "") % 3 == 0
        if text is not None and in_order and by_position and parameter.kind is not Kind.KEYWORD_ONLY:
            parts.append(text)
            continue
        in_order = False
        if text is not None and not nameless:
            parts.append(f"{parameter.name}={text}")
    return ", ".join(parts)


def class_forms(name, cls, table):
    inherited = (real_signatures(base.__init__, "") for base in cls.__mro__)
    constructors = real_signatures(cls, "__init__") or next(filter(None, inherited), [[]])
    forms = []
    for base, uses in table.get("classes", {}).items():
        if not issubclass(cls, real_object(base)):
            continue
        for method, suffix in uses.items():
            calls = real_signatures(getattr(cls, method), method) if "{}" in suffix else [[]]
            forms += [
                Form(name + "({})" + suffix, (first, second)) for first in constructors for second in calls
            ]
    return forms


def forms_of(name, table):
    for pattern, templates in table["calls"].items():
        if re.fullmatch(pattern, name):
            whole = tuple(template.replace("NAME", name) for template in templates)
            return [Form("{}", ([Parameter("", Kind.POSITIONAL_ONLY, templates=whole)],))]
    owner, _, member = name.rpartition(".")
    found = real_object(name)
    stub = table.get("stubs", {}).get(owner)
    if owner == table.get("tensor_class"):
        if not callable(found):
            return [Form("{}." + member, ([RECEIVER],))]
        is_function = inspect.isfunction(found)
        return [
            Form("{}." + member + "({})", ([RECEIVER], [each for each in signature if each.name != "self"]))
            for signature in real_signatures(found, member, None if is_function else stub)
        ]
    if inspect.isclass(found):
        return class_forms(name, found, table)
    return [Form(name + "({})", (signature,)) for signature in real_signatures(found, member, stub)]


def fresh_call(forms, table, random):
    form, theme = random.choice(forms), Theme(table, random)
    eagerness = random.choice((0, 0.15, 0.5))
    arguments = [
        [
            theme.argument(each) if each.default is None or random.random() < eagerness else None
            for each in signature
        ]
        for signature in form.signatures
    ]
    return Call(form, theme, arguments)


def is_avoided(source, table):
    return any(re.search(pattern, source) for pattern in table["avoided"])


def draw(forms, table, random, count, evaluate):
    """Gives up to `count` valid calls with their values, and half as many invalid ones with their errors."""
    valid, invalid, parents = {}, {}, []
    for _ in range(count * table["attempts"]):
        is_mutant = parents and random.random() < 0.5
        call = random.choice(parents).mutated(random) if is_mutant else fresh_call(forms, table, random)
        source = call.source()
        if source in valid or is_avoided(source, table):
            continue
        try:
            valid[source] = evaluate(source)
            parents.append(call)
        except Exception as error:
            if len(invalid) < count // 2 and (is_mutant or not invalid):
                invalid[source] = f"{type(error).__name__}: {error}".splitlines()[0][:150]
        if len(valid) == count:
            break
    return valid, invalid
