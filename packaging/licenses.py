"""Reads `cargo metadata`, and copies the licence files of all that is linked in, fonts too, to a folder."""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice|^[ou]fl\.|^hack-regular\.txt", re.IGNORECASE)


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


def main(folder: Path) -> None:
    index: list[str] = []
    for package in linked_packages(json.load(sys.stdin.buffer)):
        name = f"{package['name']}-{package['version']}"
        index.append(f"{name}: {package['license']}  {package['repository'] or ''}\n")
        source = Path(package["manifest_path"]).parent
        for file in [*source.glob("*"), *source.glob("fonts/*")]:
            if file.is_file() and LICENSE_FILE.search(file.name):
                (folder / name).mkdir(exist_ok=True)
                shutil.copy(file, folder / name)
    (folder / "INDEX.txt").write_text("".join(index), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
