"""Runs clang-tidy on each file that has not passed before in its present form.

Usage, from the repository's root: cached_clang_tidy.py BUILD_FOLDER CACHE_FOLDER FILE...
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = "clang-tidy-19"
INCLUDE = re.compile(rb'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


def with_project_headers(source: Path) -> list[Path]:
    found = {source}
    unread = [source]
    while unread:
        for name in INCLUDE.findall(unread.pop().read_bytes()):
            header = Path(os.fsdecode(name))
            if header.is_file() and header not in found:
                found.add(header)
                unread.append(header)
    return sorted(found)


def language_flags(build_folder: Path) -> dict[Path, str]:
    """Each file's flags that can change what it means, free of the clone's location."""
    root = Path.cwd()
    flags = {}
    for entry in json.loads((build_folder / "compile_commands.json").read_text()):
        words = entry["command"].replace(str(root), "").split()
        flags[Path(entry["file"]).resolve()] = " ".join(
            w for w in words if w.startswith(("-D", "-std", "-W"))
        )
    return flags


def fingerprint(source: Path, setting: str) -> str:
    digest = hashlib.sha256(setting.encode())
    configurations = [folder / ".clang-tidy" for folder in source.parents]
    for path in [*filter(Path.is_file, configurations), *with_project_headers(source)]:
        digest.update(bytes(path) + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()


def main(build_folder: Path, cache: Path, *sources: Path) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TOOL, "--version"], text=True).split("Host CPU")[0]
    flags = language_flags(build_folder)

    def passes(source: Path) -> bool:
        mark = cache / fingerprint(source, version + flags.get(source.resolve(), ""))
        if mark.exists():
            return True
        done = subprocess.run([TOOL, "--quiet", "-p", build_folder, source], capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout or done.stderr, flush=True)
            return False
        mark.touch()
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, sources))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
