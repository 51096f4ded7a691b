"""Really runs the fixtures of one topic, and checks that their comments are true. See tests/README.md."""

import __future__

import argparse
import ast
import builtins
import contextlib
import importlib.machinery
import io
import re
import sys
import traceback
import types
import warnings
from pathlib import Path
from unittest import mock

from shown_types import Matcher, describe

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
MARKER = re.compile(r"# (shows|error|warning|information|hint|run|devices|not run): ")


def read_comments(path):
    """Yields (line, kind, text)."""
    for number, line in enumerate(path.read_text().splitlines(), 1):
        _, *parts = MARKER.split(line)
        for kind, text in zip(parts[::2], parts[1::2], strict=True):
            yield number, kind, text.strip()


def own_lines(statement):
    """The lines of a statement, without those of its blocks."""
    blocks = getattr(statement, "body", None) or [case.pattern for case in getattr(statement, "cases", [])]
    last = max(blocks[0].lineno - 1, statement.lineno) if blocks else statement.end_lineno
    decorators = getattr(statement, "decorator_list", [])
    return range(min(node.lineno for node in [statement, *decorators]), last + 1)


def first_target(target):
    if isinstance(target, (ast.Tuple, ast.List)):
        return first_target(target.elts[0])
    return first_target(target.value) if isinstance(target, ast.Starred) else target


class Instrumenter(ast.NodeTransformer):
    """Hands each shown value to the run, and wraps each statement that should raise."""

    def __init__(self, run, path):
        self.run = run
        self.path = path

    def expected(self, table, statement):
        return next((line for line in own_lines(statement) if (self.path, line) in table), None)

    def hook(self, method, line, statement, *arguments):
        call = ast.parse(f"__fixture_run__.{method}({self.path!r}, {line})", mode="eval").body
        for node in ast.walk(call):
            ast.copy_location(node, statement)
        call.args += arguments
        return call

    def show_target(self, target, line, statement):
        value = ast.parse(ast.unparse(first_target(target)), mode="eval").body
        return ast.copy_location(ast.Expr(self.hook("show", line, statement, value)), statement)

    def with_show(self, statement, line):
        if isinstance(statement, (ast.Expr, ast.Return)):
            statement.value = self.hook("show", line, statement, statement.value)
        elif isinstance(statement, (ast.Assign, ast.AugAssign, ast.AnnAssign)):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            return [statement, self.show_target(target, line, statement)]
        elif isinstance(statement, (ast.For, ast.AsyncFor)):
            statement.body.insert(0, self.show_target(statement.target, line, statement))
        elif isinstance(statement, (ast.With, ast.AsyncWith)):
            statement.body.insert(0, self.show_target(statement.items[0].optional_vars, line, statement))
        return [statement]

    def visit(self, node):
        if not isinstance(node, ast.stmt):
            return self.generic_visit(node)
        shown, raising = self.expected(self.run.shows, node), self.expected(self.run.errors, node)
        lines = own_lines(node)
        self.generic_visit(node)
        statements = self.with_show(node, shown) if shown else [node]
        if not raising:
            return statements
        self.run.shown.add((self.path, shown))
        self.run.errors[self.path, raising] = lines
        if self.run.is_captured(self.path, raising):  # The compiler would have to follow the guard too.
            return statements
        guard = ast.withitem(self.hook("raising", raising, node))
        return ast.copy_location(ast.With([guard], statements), node)


class Run:
    def __init__(self, fixture):
        self.main = fixture / "main.py" if fixture.is_dir() else fixture
        self.paths = [str(path) for path in sorted(fixture.rglob("*.py"))] or [str(fixture)]
        self.comments = [(path, *comment) for path in self.paths for comment in read_comments(Path(path))]
        self.shows = self.of_kind("shows")
        self.errors = {
            at: text for at, text in self.of_kind("error").items() if "[contract-violation]" not in text
        }
        self.shown, self.raised = set(), set()
        self.sizes = {}  # For each frame.
        self.faulted = False  # Within the current top-level statement.
        self.problems = {}

    def of_kind(self, wanted):
        return {(path, line): text for path, line, kind, text in self.comments if kind == wanted}

    def is_captured(self, path, line):
        return "[graph-capture]" in self.of_kind("error")[path, line]

    def show(self, path, line, value):
        frame = sys._getframe(1)
        text = self.shows[path, line]
        self.shown.add((path, line))
        try:
            fits = Matcher(self.sizes.setdefault(frame, {}), frame.f_globals | dict(frame.f_locals)).fits(
                text, value
            )
        except (AttributeError, SyntaxError, TypeError, ValueError):
            fits = False
        if not fits:
            self.problems[path, line] = f"shows {text}, but the run gives {describe(value)}"
        return value

    def place_of(self, error):
        """The innermost line of the user's code."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames if self.is_project(frame.filename)]
        return places[-1] if places else (str(self.main), 1)

    def is_project(self, path):
        return path in self.paths and "site-packages" not in Path(path).relative_to(self.main.parent).parts

    @contextlib.contextmanager
    def raising(self, path, line):
        try:
            yield
        except Exception as error:
            raised_in, raised_on = self.place_of(error)
            if raised_in != path or raised_on not in self.errors[path, line] or isinstance(error, NameError):
                raise
            self.raised.add((path, line))
            self.faulted = True

    def settle_staged(self, error):
        """AutoGraph runs its own copy of a function, and names the original lines only in the message."""
        named = re.findall(r'File "(.*)", line (\d+), in', str(error))
        if any("script-" in text for text in self.of_kind("error").values()):
            # So does TorchScript, with the innermost line first.
            named = re.findall(r'File "(.*)", line (\d+)', str(error))[:1]
        places = [(path, int(line)) for path, line in named if path in self.paths]
        for (path, line), lines in self.errors.items():
            # Dynamo names them in the same way, but an export that is not strict raises in place.
            at = places[-1:] or ([self.place_of(error)] if self.is_captured(path, line) else [])
            if at and at[0][0] == path and at[0][1] in lines:
                self.raised.add((path, line))
                self.faulted = True

    def instrument(self, source, path):
        return ast.fix_missing_locations(Instrumenter(self, path).visit(ast.parse(source, path)))

    def execute(self, statements, namespace, flags=0):
        self.faulted = False
        try:
            exec(compile(ast.Module(statements, []), str(self.main), "exec", flags), namespace)
        except Exception as error:
            self.settle_staged(error)
            # What follows a fault may miss the value that it should have given.
            if not self.faulted and not (self.raised and isinstance(error, NameError)):
                self.problems[self.place_of(error)] = f"raises {type(error).__name__}: {error}"

    def execute_main(self):
        module = types.ModuleType("__main__")
        module.__file__ = str(self.main)
        sys.modules["__main__"] = module
        tree = self.instrument(self.main.read_text(), str(self.main))
        future = compile(tree, str(self.main), "exec").co_flags & __future__.annotations.compiler_flag
        for statement in tree.body:
            self.execute([statement], vars(module), future)
        for (_, line), source in self.of_kind("run").items():
            self.execute(ast.increment_lineno(ast.parse(source), line - 1).body, vars(module))

    @contextlib.contextmanager
    def as_script(self):
        """Gives the fixture a script's view of `sys`, and instruments the files that it imports."""
        loader = importlib.machinery.SourceFileLoader
        get_code = loader.get_code

        def get_instrumented_code(instance, name):
            if instance.path not in self.paths:
                return get_code(instance, name)
            return compile(
                self.instrument(Path(instance.path).read_text(), instance.path), instance.path, "exec"
            )

        folders = (
            [str(self.main.parent), str(self.main.parent / "site-packages")] if len(self.paths) > 1 else []
        )
        runner = sys.modules["__main__"]
        with (
            mock.patch.object(loader, "get_code", get_instrumented_code),
            mock.patch.object(builtins, "__fixture_run__", self, create=True),
            mock.patch.object(builtins, "reveal_type", lambda value: value, create=True),
            mock.patch.multiple(sys, path=folders + sys.path, argv=[str(self.main)]),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            yield
        sys.modules["__main__"] = runner
        for name, module in list(sys.modules.items()):
            if name != "__main__" and getattr(module, "__dict__", {}).get("__file__") in self.paths:
                del sys.modules[name]

    def check(self):
        devices = (
            importlib.import_module("fake_cuda").fake_cuda
            if self.of_kind("devices")
            else contextlib.nullcontext
        )
        with self.as_script(), devices():
            self.execute_main()
        reset_modes()
        for at in self.shows.keys() - self.shown:
            self.problems.setdefault(at, "is never reached; a `# run:` comment can call it")
        for at in self.errors.keys() - self.raised:
            self.problems.setdefault(at, "does not raise")
        return [f"{path}:{line}: {problem}" for (path, line), problem in sorted(self.problems.items())]


def reset_modes():
    if torch := sys.modules.get("torch"):
        torch.set_default_dtype(torch.float32)
        torch.set_default_device(None)
        torch.set_grad_enabled(True)
        torch.manual_seed(0)
    if jax := sys.modules.get("jax"):
        jax.config.update("jax_enable_x64", False)
    if keras := sys.modules.get("keras"):
        keras.backend.clear_session()
    if paddle := sys.modules.get("paddle"):
        paddle.set_default_dtype("float32")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic")
    parser.add_argument("names", nargs="*", help="fixtures to run (default: all)")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    fixtures = [
        path
        for path in sorted((FIXTURES / arguments.topic).iterdir())
        if (path.suffix == ".py" or (path / "main.py").exists())
        and path.stem in (arguments.names or [path.stem])
    ]
    problems, checked = [], 0
    for fixture in fixtures:
        run = Run(fixture)
        if reasons := run.of_kind("not run"):
            print(f"{fixture.name} is not run: {' '.join(reasons.values())}")
            continue
        problems += run.check()
        checked += len(run.shows) + len(run.errors)
    print(*problems, f"{len(fixtures)} fixtures, {checked} expectations, {len(problems)} problems", sep="\n")
    return 1 if problems or not fixtures else 0


if __name__ == "__main__":
    sys.exit(main())
