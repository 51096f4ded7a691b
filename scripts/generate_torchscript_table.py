"""Writes what TorchScript knows of tensors, by asking the torch that this interpreter has.

python scripts/generate_torchscript_table.py > analysis/dialects/torchscript/operators.inc

Each line of the table is one of these:

    operator;NAME;RESULT;PARAMETER...   an overload; a parameter is [*][=]name:type (keyword-only, optional)
    function;NAME                       `torch.NAME` is the operator of that name
    lacking;NAME                        `torch.NAME` is a function that only eager code has
    cast;NAME                           a Tensor method that the compiler supplies itself
    property;NAME;TYPE                  a Tensor property
    absent;NAME                         a Tensor member that only eager code has
"""

import json
import sys
from collections.abc import Iterator

import torch
from torch.jit._builtins import _find_builtin


def spell(script_type: object) -> str:
    return str(script_type).replace(" ", "")


def spell_parameter(argument: torch.Argument) -> str:
    # A list of fixed length also takes a single number.
    text = spell(argument.type).replace("List[", "Sized[" if argument.N else "List[")
    return f"{'*' * argument.kwarg_only}{'=' * argument.has_default_value()}{argument.name}:{text}"


def operator_lines(functions: set[str]) -> Iterator[str]:
    for schema in torch._C._jit_get_all_schemas():
        namespace, name = schema.name.split("::")
        is_method = hasattr(torch.Tensor, name) and any(each.name == "self" for each in schema.arguments)
        if namespace != "aten" or not (is_method or name in functions):
            continue
        results = [spell(result.type) for result in schema.returns] or ["NoneType"]
        result = results[0] if len(results) == 1 else f"Tuple[{','.join(results)}]"
        yield ";".join(["operator", name, result, *map(spell_parameter, schema.arguments)])


def compile_expression(expression: str) -> str:
    """Its type when `x` is a tensor, or else the compiler's complaint."""
    try:
        unit = torch.jit.CompilationUnit(f"def probe(x):\n    return {expression}\n")
    except RuntimeError as error:
        return str(error)
    return spell(unit.probe.schema.returns[0].type)


def member_lines(operators: set[str]) -> Iterator[str]:
    for name in dir(torch.Tensor):
        outcome = compile_expression(f"x.{name}")
        if "has no attribute" in outcome:
            yield f"absent;{name}"
        elif " " not in outcome:
            yield f"property;{name};{outcome}"
        elif name not in operators and compile_expression(f"x.{name}()") == "Tensor":
            yield f"cast;{name}"


def main() -> None:
    functions = {
        name
        for name, value in vars(torch).items()
        if not name.startswith("_") and _find_builtin(value) == f"aten::{name}"
    }
    lines = set(operator_lines(functions))
    operators = {line.split(";")[1] for line in lines}
    lines |= {f"function;{name}" for name in functions & operators} | set(member_lines(operators))
    lines |= {
        f"lacking;{name}"
        for name in functions - operators
        if name.islower() and "Unknown builtin op" in compile_expression(f"torch.{name}()")
    }
    version = torch.__version__.split("+")[0]
    sys.stdout.write(f"// Written by scripts/generate_torchscript_table.py from torch {version}.\n")
    sys.stdout.writelines(f"{json.dumps(line)},\n" for line in sorted(lines))


if __name__ == "__main__":
    main()
