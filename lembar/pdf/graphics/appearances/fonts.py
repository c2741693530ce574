"""Text in an appearance stream: in an embedded font, or in one of the standard 14."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from lembar.pdf.document.conformance import pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import Align, Typesetter, lay_out
from lembar.pdf.graphics.text.line_breaking import break_lines
from lembar.pdf.syntax.objects import Dictionary, Name, Reference, as_dict, as_name

_ASCENT = 0.9
_LINE_HEIGHT = 1.15
_SHARE_OF_SLACK = {"start": 0, "left": 0, "center": 0.5, "right": 1}
_FAMILIES = {
    r"helv|hebo|heob|arial|liberationsans": ("Helvetica", "", "Oblique"),
    r"times|tiro|tibo|tiit|liberationserif": ("Times", "Roman", "Italic"),
    r"cour|cobo|liberationmono": ("Courier", "", "Oblique"),
}


class MeasuredText(Protocol):
    """Text that has been broken into lines."""

    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...


class LayOut(Protocol):
    def __call__(
        self, text: str, size: float, *, max_width: float | None = None
    ) -> MeasuredText: ...


class AppearanceFont(Protocol):
    @property
    def lay_out(self) -> LayOut: ...
    def draw(self, canvas: Canvas, block: Any, box: Box, align: Align) -> None: ...


class AppearanceFonts:
    """Chooses between a document's embedded fonts and the standard 14."""

    def __init__(self, document: Document, typesetter: Typesetter) -> None:
        self.embedded: AppearanceFont = _EmbeddedAppearanceFont(typesetter)
        self._document = document
        self._standard: dict[str, _StandardAppearanceFont] = {}
        self._must_embed = pdfa_part(document) is not None

    def for_stored_text(self, text: str, font_name: str) -> AppearanceFont:
        """For text that the file holds without an appearance: its own font, if that will do."""
        resources = as_dict(form_of(self._document).get("/DR"))
        font = as_dict(as_dict(resources.get("/Font")).get(font_name))
        name = _standard_name(font, font_name)
        if name is None or self._must_embed or not _fits_win_ansi(text):
            return self.embedded
        if name not in self._standard:
            entries = {
                "/Type": Name.Font,
                "/Subtype": Name.Type1,
                "/Encoding": Name.WinAnsiEncoding,
            }
            reference = self._document.add({**entries, "/BaseFont": Name(f"/{name}")})
            self._standard[name] = _StandardAppearanceFont(name, reference)
        return self._standard[name]


class _EmbeddedAppearanceFont:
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
class _StandardAppearanceFont:
    """One of the fonts that every viewer has."""

    name: str
    font: Reference

    def lay_out(self, text: str, size: float, *, max_width: float | None = None) -> _StandardBlock:
        lines = []
        for paragraph in text.splitlines() or [""]:

            def width_of(start: int, end: int, words: str = paragraph) -> float:
                return self._width(words[start:end]) * size

            spans = break_lines(paragraph, width_of, lambda _line: max_width or math.inf)
            lines += [paragraph[start:end] for start, end in spans]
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
        from lembar.pdf.fonts.standard_fonts import standard_widths

        widths = standard_widths(self.name)
        return sum(widths.get(character, widths["n"]) for character in text) / 1000


def _standard_name(font: Dictionary, resource_name: str) -> str | None:
    name = (as_name(font.get("/BaseFont")) or resource_name).lower()
    for pattern, (family, plain, sloped) in _FAMILIES.items():
        if re.search(pattern, name):
            # Acrobat's short names end in the style: HeBo, HeOb, TiIt.
            style = "Bold" if re.search(r"bold|bo$", name) else ""
            if re.search(r"italic|oblique|(ob|it)$", name):
                style += sloped
            return "-".join(filter(None, (family, style or plain)))
    return None


def _fits_win_ansi(text: str) -> bool:
    with suppress(UnicodeEncodeError):
        text.encode("cp1252")
        return True
    return False
