"""Usage: fetch_packages.py GROUP FOLDER. Installs what a wheel's build needs from conda-forge."""

import asyncio
import sys

import rattler

GROUPS = {
    "libraries": [
        "cli11==2.3.2",
        "fmt==9.1.0",
        "libboost-devel==1.82.0",
        "nlohmann_json==3.11.2",
        "spdlog==1.11.0",
        "tomlplusplus==3.3.0",
        "yaml==0.2.5",
    ],
    "node": ["nodejs==22.22.3"],
}


async def fetch(packages: list[str], folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
    await rattler.install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(GROUPS[sys.argv[1]], sys.argv[2]))
