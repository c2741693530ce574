"""The type that a whole line or paragraph is set in."""

from collections.abc import Iterable
from typing import NamedTuple

from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, Word


class LineStyle(NamedTuple):
    family: str
    is_bold: bool
    is_italic: bool
    colour: Rgb
    is_underlined: bool

    def has_colour_of(self, other: "LineStyle") -> bool:
        pairs = zip(self.colour, other.colour, strict=True)
        return all(abs(own - theirs) < LAYOUT.colour_contrast for own, theirs in pairs)


def style_of_word(word: Word) -> LineStyle:
    run = word.text_run
    face = run.typeface
    return LineStyle(face.family, face.is_bold, face.is_italic, run.colour, word.is_underlined)


def sole_style(lines: Iterable[Line]) -> LineStyle | None:
    """None if their words differ. Numbers, signs and a list's letter may be set as they like."""
    found = None
    for line in lines:
        for word in line.words:
            if word.text[:2].isalpha() and not word.shift:
                style = style_of_word(word)
                if found is not None and style != found:
                    return None
                found = style
    return found
