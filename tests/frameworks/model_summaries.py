"""Compares `tensorls summary` of the models in summaries/FRAMEWORK_models.py with the real ones.

The file keeps each model in a variable whose name ends with `_model`, and defines `real_count(model)`.
A count may be a lower bound only for the names in `UNCOUNTED`. `real_layers(model)`, if it is there, gives
the count and first output shape of layers by their dotted names.
"""

import json
import runpy
import subprocess
import sys
from pathlib import Path


def layers_of(layer, path=""):
    for inner in layer["layers"]:
        yield path + inner["name"], inner
        yield from layers_of(inner, path + inner["name"] + ".")


def count_faults(name, summary, real):
    exact, least = summary["parameters"], summary["parameters_at_least"]
    if exact not in (None, real) or isinstance(least, int) and least > real:
        yield f"{name}: {exact} parameters, at least {least}, but really {real}"


def faults_of(name, summary, program):
    yield from count_faults(name, summary, program["real_count"](program[name]))
    if (summary["parameters"] is None) != (name in program["UNCOUNTED"]):
        yield f"{name}: the count is {summary['parameters']}, which UNCOUNTED does not expect"
    real = program["real_layers"](program[name]) if "real_layers" in program else {}
    for path, layer in layers_of(summary) if real else ():
        if path not in real:
            yield f"{name}: there is no layer {path}"
            continue
        count, shape = real[path]
        yield from count_faults(f"{name}.{path}", layer, count)
        if shape is not None and layer["outputs"] and layer["outputs"][0]["shape"] != list(shape):
            yield f"{name}.{path}: gives {layer['outputs'][0]['shape']}, but really {shape}"


def main(framework, binary):
    path = Path(__file__).parent / "summaries" / f"{framework}_models.py"
    command = [binary, "summary", path, "--python", sys.executable, "--output-format", "json"]
    models = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["models"]
    program = runpy.run_path(str(path))
    listed = {model["name"]: model for model in models}
    names = [name for name in program if name.endswith("_model")]
    faults = [f"{name} is not listed" for name in names if name not in listed]
    faults += [fault for name in names if name in listed for fault in faults_of(name, listed[name], program)]
    print(*faults, f"{len(names)} models, {len(program['UNCOUNTED'])} with a lower bound", sep="\n")
    return 1 if faults or not names else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
