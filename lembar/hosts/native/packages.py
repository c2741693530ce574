"""Where a process finds fonts, OCR models and optional libraries."""

import importlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lembar.base.errors import LembarError
from lembar.base.messages import Public, _
from lembar.base.ocr_languages import INCLUDED_LANGUAGES

if TYPE_CHECKING:
    from lembar.pdf.graphics.text.fonts import ShippedFont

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


def font_package(font: "ShippedFont") -> str:
    return f"@expo-google-fonts/{font.family.lower().replace(' ', '-')}"


def read_asset(path: str, find_package: Callable[[str], Path] | None = None) -> bytes:
    """A font, its coverage, a CMap, a colour profile or an OCR model, as the site ships it."""
    from lembar.pdf.graphics.text.fonts import FONTS

    find_package = find_package or package_folder
    if path.startswith("ocr/"):
        code = Path(path).stem
        if code in INCLUDED_LANGUAGES:
            return (Path(__file__).with_name("ocr_models") / f"{code}.traineddata.gz").read_bytes()
        folder = find_package(f"@tesseract.js-data/{code}")
        return (folder / f"4.0.0_best_int/{code}.traineddata.gz").read_bytes()
    if path.endswith(".bcmap"):
        return (find_package("pdfjs-dist") / "cmaps" / Path(path).name).read_bytes()
    if path.startswith("archive/"):
        kind = "iccs" if path.endswith(".icc") else "standard_fonts"
        return (find_package("pdfjs-dist") / kind / Path(path).name).read_bytes()
    (font,) = (it for it in FONTS if path in (it.asset, it.coverage_asset))
    if path == font.coverage_asset and (stored := stored_coverage(font)).exists():
        return stored.read_bytes()
    face = ("700Bold" if font.is_bold else "400Regular") + "_Italic" * font.is_italic
    file = f"{face}/{font.family.replace(' ', '')}_{face}.ttf"
    data = (find_package(font_package(font)) / file).read_bytes()
    return data if path == font.asset else coverage(data)


def stored_coverage(font: "ShippedFont") -> Path:
    """Kept for the rare fonts, so that none is fetched only to learn that it lacks a character."""
    return Path(__file__).with_name("coverage") / f"{font.name}.txt"


def coverage(font: bytes) -> bytes:
    import uharfbuzz

    covered = set(uharfbuzz.Face(font).unicodes)
    edges = sorted(covered ^ {code + 1 for code in covered})
    return json.dumps(edges, separators=(",", ":")).encode()


def package_folder(name: str) -> Path:
    """An npm package in the version that is locked, which is fetched if it is not here yet."""
    if own := own_folder(name):
        return own
    from lembar.hosts.native import fetching, registry  # Importing TLS would slow every job.

    return fetching.cached_package(registry.locked_packages(PROJECT)[name])


def own_folder(name: str) -> Path | None:
    """A checkout's copy of the package, or the wheel's."""
    folders = (PROJECT / parent / name for parent in ("node_modules", "bundled"))
    return next((it for it in folders if it.is_dir()), None)
