"""Reads `cargo metadata`, and copies the licence files of all that is linked in, fonts too, to a folder."""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice|^[ou]fl\.|^hack-regular\.txt", re.IGNORECASE)

# Some crates are published without their license file. Each license here has words that only its text has.
TEXTS = {
    "Apache-2.0": "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
    "MIT": "this permission notice shall be included in all",
    "MIT-0": "MIT No Attribution",
    "BSL-1.0": "Boost Software License - Version 1.0",
    "CC0-1.0": "CC0 1.0 Universal",
}


def linked_packages(metadata: dict[str, Any]) -> list[dict[str, Any]]:
    dependencies = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    linked: set[str] = set()
    waiting = [metadata["resolve"]["root"]]
    while waiting:
        for dependency in dependencies[waiting.pop()]:
            is_normal = any(kind["kind"] is None for kind in dependency["dep_kinds"])
            if is_normal and dependency["pkg"] not in linked:
                linked.add(dependency["pkg"])
                waiting.append(dependency["pkg"])
    return [package for package in metadata["packages"] if package["id"] in linked]


def license_files(package: dict[str, Any]) -> list[Path]:
    source = Path(package["manifest_path"]).parent
    files = [*source.glob("*"), *source.glob("fonts/*"), *source.glob("LICENSES/*")]
    return [file for file in files if file.is_file() and LICENSE_FILE.search(str(file.relative_to(source)))]


def standard_text(package: dict[str, Any], others: list[Path]) -> str:
    """One of the package's licenses, from the shortest copy among `others`, under the package's own authors."""
    offered = re.split(r" OR |/", package["license"])
    copies = sorted((file.read_text(encoding="utf-8", errors="replace") for file in others), key=len)
    for name, words in TEXTS.items():
        for copy in copies if name in offered else []:
            if words in " ".join(copy.split()):
                terms = re.sub(r"(?m)^Copyright (\(c\)|©|\d).*\n", "", copy)
                authors = ", ".join(package["authors"]) or f"the authors of {package['name']}"
                return f"Copyright {authors}\nUsed under {name}.\n\n{terms}"
    sys.exit(f"There is no text for the license of {package['name']}: {package['license']}")


def main(folder: Path) -> None:
    metadata = json.load(sys.stdin.buffer)
    all_files = [file for package in metadata["packages"] for file in license_files(package)]
    index: list[str] = []
    for package in linked_packages(metadata):
        name = f"{package['name']}-{package['version']}"
        index.append(f"{name}: {package['license']}  {package['repository'] or ''}\n")
        (folder / name).mkdir(exist_ok=True)
        files = license_files(package)
        for file in files:
            shutil.copy(file, folder / name)
        if not files:
            (folder / name / "LICENSE").write_text(standard_text(package, all_files), encoding="utf-8")
    (folder / "INDEX.txt").write_text("".join(index), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
