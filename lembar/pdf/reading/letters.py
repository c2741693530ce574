"""Glyphs as letters, each placed in a frame and still tied to the run that draws it."""

from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.content.glyphs import Glyph
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.syntax.objects import Rectangle

ASCENT, DESCENT = 0.8, 0.2
"""In ems: the part of a line that is taken to lie above its baseline, and below."""


@dataclass(slots=True, eq=False)
class Letter:
    """One row of a `LetterTable`, made when it is first asked for."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    text_run: TextRun
    glyph_index: int
    """In its run."""
    row: int
    also: tuple["Letter", ...] = ()
    """What is read as part of it: an accent, an overprinted copy, the rest of a replacement."""

    def parts(self) -> Iterator["Letter"]:
        yield self
        for other in self.also:
            yield from other.parts()

    @property
    def glyph(self) -> Glyph:
        return self.text_run.run.glyphs[self.glyph_index]

    @property
    def rectangle(self) -> Rectangle:
        """In user space."""
        return self.text_run.run.box_of(self.glyph)
