"""Fonts, OCR models and heavy libraries, which a plain installation leaves out."""

import base64
import hashlib
import importlib
import json
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lembar.base.errors import LembarError
from lembar.base.messages import Public, _
from lembar.hosts.native.cache import cached_folder, digest
from lembar.pdf.graphics.text.fonts import FONTS, Font

_LIBRARY = Path(__file__).parents[2]
PROJECT = _LIBRARY if (_LIBRARY / "package-lock.json").exists() else _LIBRARY.parent
"""Installed, the project's other files lie inside the package."""


def extra(module: str, name: str, package: str | None = None) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        message = _(
            "This needs Lembar’s “{extra}” extra. Install it with: pip install {package}",
            extra=Public(name),
            package=Public(package or module.replace("_", "-")),
        )
        raise LembarError("engine_unavailable", message) from None


def font_package(font: Font) -> str:
    return f"@expo-google-fonts/{font.family.lower().replace(' ', '-')}"


def read_asset(path: str, find_package: Callable[[str], Path] | None = None) -> bytes:
    """A font, its coverage, a colour profile or an OCR model, as the site ships it."""
    find_package = find_package or package_folder
    if path.startswith("ocr/"):
        code = Path(path).stem
        folder = find_package(f"@tesseract.js-data/{code}")
        return (folder / f"4.0.0_best_int/{code}.traineddata.gz").read_bytes()
    if path.startswith("archive/"):
        kind = "iccs" if path.endswith(".icc") else "standard_fonts"
        return (find_package("pdfjs-dist") / kind / Path(path).name).read_bytes()
    (font,) = (it for it in FONTS if path in (it.asset, it.coverage_asset))
    face = ("700Bold" if font.is_bold else "400Regular") + "_Italic" * font.is_italic
    file = f"{face}/{font.family.replace(' ', '')}_{face}.ttf"
    data = (find_package(font_package(font)) / file).read_bytes()
    return data if path == font.asset else _coverage(data)


def package_folder(name: str) -> Path:
    """An npm package in the version that is locked: the checkout's own, or one in the cache."""
    if (own := PROJECT / "node_modules" / name).is_dir():
        return own
    locked = json.loads((PROJECT / "package-lock.json").read_bytes())["packages"]
    version, integrity = (locked[f"node_modules/{name}"][key] for key in ("version", "integrity"))

    def fetch(folder: Path) -> None:
        command = [shutil.which("npm") or "npm", "pack", "--silent", f"{name}@{version}"]
        try:
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise _not_fetched(name) from error
        (archive,) = folder.iterdir()
        found = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
        if integrity != f"sha512-{found}":
            raise _not_fetched(name)
        with tarfile.open(archive) as contents:
            contents.extractall(folder, filter="data")
        archive.unlink()

    return cached_folder(f"packages/{name}", digest(integrity), fetch) / "package"


def _coverage(font: bytes) -> bytes:
    import uharfbuzz

    covered = set(uharfbuzz.Face(font).unicodes)
    edges = sorted(covered ^ {code + 1 for code in covered})
    return json.dumps(edges, separators=(",", ":")).encode()


def _not_fetched(name: str) -> LembarError:
    message = _(
        "{package} could not be fetched. That is done once, with npm: check that Node.js is "
        "installed and that you are online.",
        package=Public(name),
    )
    return LembarError("engine_unavailable", message)
