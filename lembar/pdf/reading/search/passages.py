"""Text whose every character is tied to the glyphs that draw it."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from lembar.pdf.reading.blocks import Block, Table
from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.search.word_edges import SHIFT
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line

NO_GLYPH = -1


@dataclass(slots=True)
class MappedText:
    text: str = ""
    glyphs: "array[int]" = field(default_factory=lambda: array("i"))
    """For each character, its glyph's number in the page's table."""
    others: dict[int, Sequence[int]] = field(default_factory=dict)
    """By a character's glyph, those that are read with it: accents, copies, a replaced span."""

    @classmethod
    def joining(cls, parts: Iterable["MappedText"], between: str = "\n") -> "MappedText":
        """With one character between each two."""
        whole, texts = cls(), list[str]()
        for part in parts:
            if texts:
                whole.glyphs.append(NO_GLYPH)
            texts.append(part.text)
            whole.glyphs += part.glyphs
            whole.others |= part.others
        whole.text = between.join(texts)
        return whole

    def __getitem__(self, stretch: slice) -> "MappedText":
        return MappedText(self.text[stretch], self.glyphs[stretch], self.others)

    def all_glyphs(self) -> list[int]:
        spelt = zip(self.text, self.glyphs, strict=True)
        own = [it for letter, it in spelt if not letter.isspace() or it in self.others]
        return [
            glyph
            for first in dict.fromkeys(own)
            if first != NO_GLYPH
            for glyph in (first, *self.others.get(first, ()))
        ]


STOP = MappedText("¶", array("i", [NO_GLYPH]))
"""No match runs over it."""


class Speller:
    def __init__(self, text_page: TextPage) -> None:
        self._firsts = [
            0,
            *accumulate(it.run.glyph_count for it in text_page.display_list.text_runs),
        ]
        self._spelt: dict[Line, MappedText] = {}

    def passages(self, block: Block) -> list[MappedText]:
        """One for each cell of a table."""
        if not isinstance(block, Table):
            return [self.passage(block.lines)] if block.lines else []
        cells = ([line for it in cell.paragraphs for line in it.lines] for cell in block.cells)
        return [self.passage(lines) for lines in cells if lines]

    def passage(self, lines: Iterable[Line]) -> MappedText:
        return MappedText.joining(map(self._line, lines))

    def _line(self, line: Line) -> MappedText:
        if line not in self._spelt:
            (text, letters), number = _spelling_of(line), self._number
            self._spelt[line] = MappedText(
                text,
                array("i", [number(it) if it else NO_GLYPH for it in letters]),
                {
                    number(it): [number(part) for part in it.parts() if part not in letters]
                    for it in letters
                    if it and it.also
                },
            )
        return self._spelt[line]

    def _number(self, letter: Letter) -> int:
        return self._firsts[letter.text_run.order] + letter.glyph_index


def _spelling_of(line: Line) -> tuple[str, list[Letter | None]]:
    """Its text, and each character's letter. A raised or lowered word is set apart by a space."""
    owners: list[Letter | None] = []
    texts, shift = [], 0
    for word in line.words:
        if owners and (word.follows_space or word.shift != shift):
            texts.append(" " if word.follows_space else SHIFT)
            owners.append(None)
        shift = word.shift
        texts += [letter.text for letter in word.letters]
        for letter in word.letters:
            owners += _owners(letter) if letter.also else [letter] * len(letter.text)
    return "".join(texts), owners


def _owners(letter: Letter) -> list[Letter | None]:
    """A replacement text that only repeats its glyphs leaves each character to its own glyph."""
    own = [(it, part) for part in letter.parts() for it in part.glyph.character.text]
    if [character for character, _part in own] != list(letter.text.replace(" ", "")):
        return [letter] * len(letter.text)
    parts = (part for _character, part in own)
    return [None if character == " " else next(parts) for character in letter.text]
