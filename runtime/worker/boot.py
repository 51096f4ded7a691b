"""Makes the worker importable from texts in memory, so that nothing is installed. The supervisor runs it."""

# It must parse in any Python 3, to say that one is too old.
import importlib
import importlib.machinery
import sys

PACKAGE = "tensorls_worker"


class MemoryImporter:
    def __init__(self, sources: "dict[str, str]") -> None:
        self.sources = sources

    def find_spec(self, name: str, *_: object) -> "importlib.machinery.ModuleSpec | None":
        if name.partition(".")[0] != PACKAGE or (name.partition(".")[2] or "__init__") not in self.sources:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == PACKAGE)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: type) -> None:
        name = module.__name__.partition(".")[2] or "__init__"
        exec(compile(self.sources[name], "<tensorls>/" + name + ".py", "exec"), vars(module))  # type: ignore[arg-type]


def boot(sources: "dict[str, str]", device: str) -> None:
    if tuple(sys.version_info) < (3, 9):
        sys.exit("Previews need Python 3.9 or newer, and this is " + sys.version.split()[0])
    sys.meta_path.insert(0, MemoryImporter(sources))
    importlib.import_module(PACKAGE + ".warden").serve(device)
