"""The two ways in which text gets into an appearance."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from pypdf.generic import DictionaryObject, IndirectObject

from tools.core.conformance import pdfa_part
from tools.core.document import Document
from tools.core.drawing import Canvas
from tools.core.geometry import Box
from tools.core.objects import as_dict, as_name
from tools.core.text import Align, Typesetter, lay_out

_ASCENT = 0.9
_LINE_HEIGHT = 1.15
_SHARE_OF_SLACK = {"start": 0, "left": 0, "center": 0.5, "right": 1}
_FAMILIES = {
    r"helv|hebo|heob|arial|liberationsans": ("Helvetica", "", "Oblique"),
    r"times|tiro|tibo|tiit|liberationserif": ("Times", "Roman", "Italic"),
    r"cour|cobo|liberationmono": ("Courier", "", "Oblique"),
}


class Block(Protocol):
    """Text that has been broken into lines."""

    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...


class LayOut(Protocol):
    def __call__(self, text: str, size: float, *, max_width: float | None = None) -> Block: ...


class Lettering(Protocol):
    @property
    def lay_out(self) -> LayOut: ...
    def draw(self, canvas: Canvas, block: Any, box: Box, align: Align) -> None: ...


class Letterings:
    """A document's choice of them."""

    def __init__(self, document: Document, typesetter: Typesetter) -> None:
        self.embedded: Lettering = _EmbeddedLettering(typesetter)
        self._document = document
        self._standard: dict[str, _StandardLettering] = {}
        self._must_embed = pdfa_part(document) is not None

    def as_viewers_show(self, text: str, font_name: str) -> Lettering:
        """For text that the file holds without an appearance: its own font, if that will do."""
        resources = as_dict(as_dict(self._document.catalog.get("/AcroForm")).get("/DR"))
        font = as_dict(as_dict(resources.get("/Font")).get(font_name))
        name = _standard_name(font, font_name)
        if name is None or self._must_embed or not _is_western(text):
            return self.embedded
        if name not in self._standard:
            entries = {"/Type": "/Font", "/Subtype": "/Type1", "/Encoding": "/WinAnsiEncoding"}
            reference = self._document.add({**entries, "/BaseFont": f"/{name}"})
            self._standard[name] = _StandardLettering(name, reference)
        return self._standard[name]


class _EmbeddedLettering:
    def __init__(self, typesetter: Typesetter) -> None:
        self.lay_out = lay_out
        self.draw = typesetter.draw


@dataclass(frozen=True)
class _StandardBlock:
    lines: list[str]
    size: float
    width: float
    height: float


@dataclass(frozen=True)
class _StandardLettering:
    """One of the fonts that every viewer has."""

    name: str
    font: IndirectObject

    def lay_out(self, text: str, size: float, *, max_width: float | None = None) -> _StandardBlock:
        lines = []
        for paragraph in text.splitlines() or [""]:
            first, *words = paragraph.split(" ")
            lines.append(first)
            for word in words:
                if max_width and self._width(f"{lines[-1]} {word}") * size > max_width:
                    lines.append(word)
                else:
                    lines[-1] += f" {word}"
        width = max(map(self._width, lines)) * size
        return _StandardBlock(lines, size, width, len(lines) * size * _LINE_HEIGHT)

    def draw(self, canvas: Canvas, block: _StandardBlock, box: Box, align: Align) -> None:
        canvas.write("BT")
        canvas.write("Tf", canvas.name_of("/Font", self.font), block.size)
        for row, line in enumerate(block.lines):
            left = box.left + (box.width - self._width(line) * block.size) * _SHARE_OF_SLACK[align]
            baseline = box.top + (_ASCENT + row * _LINE_HEIGHT) * block.size
            canvas.write("Tm", 1, 0, 0, -1, left, baseline)
            canvas.write("Tj", f"<{line.encode('cp1252').hex()}>")
        canvas.write("ET")

    def _width(self, text: str) -> float:
        widths = _character_widths(self.name)
        return sum(widths.get(character, widths["n"]) for character in text) / 1000


@cache
def _character_widths(name: str) -> dict[str, float]:
    from pypdf._codecs.core_font_metrics import CORE_FONT_METRICS

    return dict(CORE_FONT_METRICS[name].character_widths)


def _standard_name(font: DictionaryObject, resource_name: str) -> str | None:
    name = (as_name(font.get("/BaseFont")) or resource_name).lower()
    for pattern, (family, plain, sloped) in _FAMILIES.items():
        if re.search(pattern, name):
            style = "Bold" * bool(re.search(r"bold|bo$", name))
            style += sloped * bool(re.search(r"italic|oblique|(ob|it)$", name))
            return "-".join(filter(None, (family, style or plain)))
    return None


def _is_western(text: str) -> bool:
    with suppress(UnicodeEncodeError):
        text.encode("cp1252")
        return True
    return False
