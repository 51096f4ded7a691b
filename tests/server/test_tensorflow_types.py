"""The join and the subtype test of TensorFlow's specs obey the laws of a semilattice with a top, None."""

import random

from harness import ProjectTest

TRIPLES = 40
PRELUDE = """import tensorflow as tf
def join(a, b):
    return None if a is None or b is None else a.most_specific_common_supertype([b])
def below(a, b):
    return b is None or (a is not None and a.is_subtype_of(b))
def same(a, b):
    return a is b if a is None or b is None else a == b
"""
LAWS = (
    "same(join(a, a), a)",
    "same(join(a, b), join(b, a))",
    "same(join(join(a, b), c), join(a, join(b, c)))",
    "same(a.most_specific_common_supertype([b, c]), join(join(a, b), c))",
    "below(a, a)",
    "below(a, join(a, b)) and below(b, join(a, b))",
    "(below(a, c) and below(b, c)) == below(join(a, b), c)",
    "below(a, b) == same(join(a, b), b)",
    "(below(a, b) and below(b, a)) == same(a, b)",
    "not (below(a, b) and below(b, c)) or below(a, c)",
)


def draw_sizes(generator):
    rank = generator.choice((None, 0, 1, 2, 2, 2, 2, 2))
    return None if rank is None else [generator.choice((2, 2, 3, None)) for _ in range(rank)]


def draw_fields(generator):
    return {
        "sizes": draw_sizes(generator),
        "dtype": "int32" if generator.random() < 0.15 else "float32",
        "dynamic": generator.random() < 0.15,
        "infer": generator.random() < 0.7,
    }


def joined_fields(a, b):
    same_rank = None not in (a["sizes"], b["sizes"]) and len(a["sizes"]) == len(b["sizes"])
    pairs = zip(a["sizes"], b["sizes"], strict=True) if same_rank else None
    sizes = pairs and [left if left == right else None for left, right in pairs]
    return a | {"sizes": sizes, "infer": a["infer"] and b["infer"]}


class LatticeTest(ProjectTest):
    def check_laws(self, template, must_agree):
        generator = random.Random(template)
        lines, claims = PRELUDE.splitlines(), {}
        for _ in range(TRIPLES):
            a, b, c = (draw_fields(generator) for _ in range(3))
            joins = all(a[field] == b[field] for field in must_agree)
            expected = template.format(**joined_fields(a, b)) if joins else "None"
            binding = "a, b, c = " + ", ".join(template.format(**fields) for fields in (a, b, c))
            lines.append(binding)
            for law in (*LAWS, f"same(join(a, b), {expected})"):
                lines.append(f"reveal_type({law})")
                claims[len(lines)] = f"{law} for {binding}"
        self.write("laws.py", "\n".join(lines) + "\n")
        shown = {each["line"]: each["message"] for each in self.json("check", "laws.py")["diagnostics"]}
        self.assertEqual([claim for line, claim in claims.items() if shown.get(line) != "bool = True"], [])

    def test_shapes(self):
        self.check_laws("tf.TensorShape({sizes})", ())

    def test_tensor_specs(self):
        self.check_laws("tf.TensorSpec({sizes}, tf.{dtype})", ("dtype",))

    def test_tensor_array_specs(self):
        self.check_laws("tf.TensorArraySpec({sizes}, tf.{dtype}, {dynamic}, {infer})", ("dtype", "dynamic"))
