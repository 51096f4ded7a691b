"""Hides parts of a call from the analysis, as real programs do. What it then says must still be true."""

import ast
import re

IMPORT = "from not_installed import hidden"


def sizes_in(source):
    """The symbols of a blurred call, each named after the size that it hides."""
    return {name: int(name[1:]) for name in re.findall(r"\bn\d+\b", source)}


def bindings(source):
    return "".join(f"{name} = len(hidden()); " for name in sizes_in(source))


class Blur(ast.NodeTransformer):
    def __init__(self, table, random):
        self.random = random
        self.makers = {each.partition("(")[0] for group in table["tensors"].values() for each in group}

    def hidden(self):
        return ast.parse("hidden()", mode="eval").body

    def visit_Call(self, node):
        if ast.unparse(node.func) not in self.makers or not node.args:
            return self.generic_visit(node)
        luck = self.random.random()
        if luck < 0.15:
            return self.hidden()
        if luck < 0.3 and isinstance(node.args[0], ast.Tuple):
            node.args[0] = self.hidden()
        elif luck < 0.45 and isinstance(node.args[0], ast.Tuple):
            node.args[0].elts[:-1] = [ast.Starred(self.hidden())]
        else:
            node.args[0] = self.symbolic(node.args[0])
        return node

    def symbolic(self, node):
        for field, value in ast.iter_fields(node):
            if field == "elts":
                node.elts = [self.named(each) if self.random.random() < 0.6 else each for each in value]
            elif isinstance(value, ast.Tuple):
                self.symbolic(value)
        return node

    def named(self, node):
        is_size = isinstance(node, ast.Constant) and type(node.value) is int
        return ast.Name(f"n{node.value}") if is_size else node

    def visit_UnaryOp(self, node):
        return node  # -1 is a word of its own, as in a reshape.

    def visit_Constant(self, node):
        luck = self.random.random()
        return self.hidden() if luck < 0.1 else self.named(node) if luck < 0.25 else node


def blurred(source, table, random):
    return ast.unparse(Blur(table, random).visit(ast.parse(source, mode="eval")))
