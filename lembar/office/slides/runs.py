"""A line's words as runs of one style, measured in the font that the reader gets."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from lembar.office.font_metrics import has_glyphs, text_width
from lembar.office.fonts import OfficeFonts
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

    def tokens(self, line: Line, words: Sequence[Word]) -> list[Token]:
        """Of all the line's words, or of those after its marker."""
        tabbed = tabs_in(line)
        joints = ["\t" if it in tabbed else " " * it.follows_space for it in words]
        return [
            Token(word, list(self._runs(word, line)), joint)
            for word, joint in zip(words, ["", *joints[1:]], strict=False)
        ]

    def joint(self, text: str, before: Run, after: Run) -> Run:
        """A space is underlined, linked or raised only between two words that are."""
        style = before.style
        if style != after.style:
            style = style._replace(look=style.look._replace(shift=0, is_underlined=False, link=""))
        face = style.look.typeface
        width = text.count(EM_SPACE) + text.count(" ") * text_width(
            " ", style.font, face.is_bold, face.is_italic
        )
        return Run(text, style, width * style.look.size, before.is_measured)

    def _runs(self, word: Word, line: Line) -> Iterator[Run]:
        parts: list[tuple[Word | Letter, str]] = [(word, word.text)]
        if not word.is_in_one_style:
            groups = groupby(word.letters, lambda it: (it.text_run.typeface, it.text_run.colour))
            stretches = (list(letters) for _style, letters in groups)
            parts = [(it[0], "".join([letter.text for letter in it])) for it in stretches]
        for glyphs, text in parts:
            run = self._run(text.replace("\xad", "-"), glyphs, style_of(glyphs, word, line))
            own_width = word.width * len(text) / max(len(word.text), 1)
            if not run.is_measured:
                run = run._replace(width=own_width)
            elif word.is_leader:
                run = run._replace(spacing=(own_width - run.width) / len(run.text))
            yield run

    def _run(self, text: str, glyphs: Word | Letter, look: TextStyle) -> Run:
        face, text_run = look.typeface, glyphs.text_run
        font = self._fonts[face]
        is_known = has_glyphs(text, font.stand_in)
        name = font.name if self._has_room or font.name in _WITH_TWINS else font.stand_in
        if name != font.name and is_known:
            self._fonts.substituted.add(face.family)
        size = look.size if look.shift else glyphs.size
        if name == font.stand_in:
            width = font.stand_in_width
            size *= width / min(max(width, _NARROWEST_BY_SPACING), _WIDEST_BY_SPACING)
        size = max(round(size, 1), 1)
        state = text_run.state
        if text_run.is_invisible:
            opacity = float(self._shows_invisible)
        else:
            opacity = min(state.fill_alpha, state.group_alpha or 1)
        natural = text_width(text, name, face.is_bold, face.is_italic) * size
        return Run(
            text,
            RunStyle(
                look._replace(size=size, ground=None), name if is_known else font.name, opacity
            ),
            natural * (_SHIFTED_SIZE if look.shift else 1),
            name == font.stand_in and (is_known or _is_of_full_width(text, name)),
        )


def _is_of_full_width(text: str, font: str) -> bool:
    """Ideographs, kana and hangul are an em wide in any font."""
    return all(east_asian_width(it) in "WF" or has_glyphs(it, font) for it in text)
