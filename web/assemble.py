"""Makes a site of the folder in which `build` has left the program and the Japanese font."""

import hashlib
import html
import json
import re
import shutil
import sys
from pathlib import Path


def page_texts(language: str) -> dict[str, str]:
    """The messages that the page shows when the program cannot. Each is one line of a catalog."""
    catalog = Path(f"assets/locales/{language}.ftl").read_text(encoding="utf-8")
    return dict(re.findall(r"^page-([\w-]+) = (.+)$", catalog, re.MULTILINE))


def main(site: Path) -> None:
    app = site / "app"
    sizes: dict[str, int] = {}
    for name in ["program", "japanese"]:
        (app / name).unlink()
        # With the ending .gz, some servers would have the browser unpack it before the page does.
        packed = (app / f"{name}.gz").rename(app / f"{name}.bin")
        sizes[packed.name] = packed.stat().st_size

    for source in [*Path("web").glob("*.js"), Path("packaging/oneframe.svg")]:
        shutil.copy(source, app)
    texts = {language: page_texts(language) for language in ["en", "ja"]}
    constants = f"export const SIZES = {json.dumps(sizes)};\nexport const TEXTS = {json.dumps(texts)};\n"
    (app / "built.js").write_text(constants, encoding="utf-8")

    # Each version has a folder of its own, so that no cache can mix the files of two.
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(app.iterdir())))
    app = app.rename(site / f"app-{digest.hexdigest()[:10]}")
    no_script = html.escape(" ".join(each["no-script"] for each in texts.values()))
    index = Path("web/index.html").read_text(encoding="utf-8")
    (site / "index.html").write_text(index.replace("@APP@", app.name).replace("@NO_SCRIPT@", no_script), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
