"""A line's words as runs of one style, measured in the font that the reader gets."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from lembar.office.font_metrics import FAMILIES, has_glyphs, text_width
from lembar.office.fonts import OfficeFonts
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.spans import TextStyle, style_of, tabs_in
from lembar.pdf.reading.words import Line, Word

EM_SPACE = "\u2003"
_SHIFTED_SIZE = 2 / 3
"""Of raised and lowered letters, as PowerPoint sets them."""
_NARROWEST_BY_SPACING, _WIDEST_BY_SPACING = 92, 104
"""In percent. PowerPoint cannot scale a font's width, so beyond these its size makes up for it."""
_WITH_TWINS = ("Cambria", "Arial Narrow")
"""Other programs than Microsoft's have fonts with the widths of these."""


class RunStyle(NamedTuple):
    look: TextStyle
    """With the size at which it is set."""
    font: str
    opacity: float


class Run(NamedTuple):
    text: str
    style: RunStyle
    width: float
    """In points, without letter spacing."""
    is_measured: bool = True
    """If not, the reader's font is unknown here, and it has the width that it has in the PDF."""
    spacing: float = 0
    """After each letter, in points."""

    def shrunk(self, factor: float) -> "Run":
        look = self.style.look._replace(size=max(round(self.style.look.size * factor, 1), 1))
        width = self.width * look.size / self.style.look.size
        return self._replace(style=self.style._replace(look=look), width=width)

    def spaced_width(self, spacing: float) -> float:
        return self.width + (self.spacing + spacing * self.is_measured) * len(self.text)


class Token(NamedTuple):
    """A word, with what parts it from the one before."""

    word: Word
    runs: list[Run]
    joint: str
    """A space, a tab or nothing."""


class RunMaker:
    def __init__(self, fonts: OfficeFonts, *, has_room: bool, shows_invisible: bool) -> None:
        """Only a document that `has_room`, as a deck does, keeps the fonts that come with Office
        alone. A scan's words are invisible in the PDF, and are to be seen on the slide.
        """
        self._fonts, self._has_room, self._shows_invisible = fonts, has_room, shows_invisible
        self._styles: dict[object, RunStyle] = {}
        self._joints: dict[object, Run] = {}

    def tokens(self, line: Line, words: Sequence[Word]) -> list[Token]:
        """Of all the line's words, or of those after its marker."""
        tabbed = tabs_in(line)
        joints = ["\t" if it in tabbed else " " * it.follows_space for it in words]
        return [
            Token(word, self._runs(word, line), joint)
            for word, joint in zip(words, ["", *joints[1:]], strict=False)
        ]

    def joint(self, text: str, before: Run, after: Run) -> Run:
        """A space is underlined, linked or raised only between two words that are."""
        style = before.style
        if style is not after.style and style != after.style:
            style = style._replace(look=style.look._replace(shift=0, is_underlined=False, link=""))
        key = text, style, before.is_measured
        if (known := self._joints.get(key)) is None:
            face = style.look.typeface
            space = text_width(" ", style.font, face.is_bold, face.is_italic)
            ems = text.count(EM_SPACE) + text.count(" ") * space
            known = self._joints[key] = Run(text, style, ems * style.look.size, before.is_measured)
        return known

    def _runs(self, word: Word, line: Line) -> list[Run]:
        if word.is_in_one_style:
            return [self._run(word.text, word, word, line)]
        groups = groupby(word.letters, lambda it: (it.text_run.typeface, it.text_run.colour))
        stretches = (list(letters) for _style, letters in groups)
        return [
            self._run("".join([it.text for it in own]), own[0], word, line) for own in stretches
        ]

    def _run(self, text: str, glyphs: Word | Letter, word: Word, line: Line) -> Run:
        text, size = text.replace("\xad", "-"), line.size if word.shift else glyphs.size
        key = glyphs.text_run, size, word.shift, word.is_underlined, word.link
        if (style := self._styles.get(key)) is None:
            look = style_of(glyphs, word, line)._replace(size=size, ground=None)
            style = self._styles[key] = self._style(look, glyphs.text_run)
        face, own_width = style.look.typeface, word.width * len(text) / max(len(word.text), 1)
        is_measured = style.font in FAMILIES
        ems = text_width(text, style.font, face.is_bold, face.is_italic)
        if not has_glyphs(text, style.font):
            is_measured &= _is_of_full_width(text, style.font)
            style = style._replace(font=self._fonts[face].name)
        if not is_measured:
            return Run(text, style, own_width, is_measured=False)
        width = ems * style.look.size * (_SHIFTED_SIZE if word.shift else 1)
        return Run(
            text, style, width, True, (own_width - width) / len(text) if word.is_leader else 0
        )

    def _style(self, look: TextStyle, text_run: TextRun) -> RunStyle:
        font, size, state = self._fonts[look.typeface], look.size, text_run.state
        name = font.name if self._has_room or font.name in _WITH_TWINS else font.stand_in
        if name != font.name:
            self._fonts.substituted.add(look.typeface.family)
        if name == font.stand_in:
            width = font.stand_in_width
            size *= width / min(max(width, _NARROWEST_BY_SPACING), _WIDEST_BY_SPACING)
        if text_run.is_invisible:
            opacity = float(self._shows_invisible)
        else:
            opacity = min(state.fill_alpha, state.group_alpha or 1)
        return RunStyle(look._replace(size=max(round(size, 1), 1)), name, opacity)


def _is_of_full_width(text: str, font: str) -> bool:
    """Ideographs, kana and hangul are an em wide in any font."""
    return all(east_asian_width(it) in "WF" or has_glyphs(it, font) for it in text)
