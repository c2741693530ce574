"""Words and lines."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lembar.pdf.content.colours import Rgb
from lembar.pdf.document.geometry import union
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.letters import ASCENT, DESCENT, Letter
from lembar.pdf.reading.scripts import RIGHT_TO_LEFT
from lembar.pdf.syntax.objects import Rectangle

if TYPE_CHECKING:
    from lembar.pdf.reading.glyph_columns import Indices
    from lembar.pdf.reading.letter_table import LetterTable

TAB = 1.6
"""In ems."""

_PLAIN_SIGNS = "0123456789+-−()"
_SUPERSCRIPTS = str.maketrans(_PLAIN_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
_SUBSCRIPTS = str.maketrans(_PLAIN_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎")


@dataclass(slots=True, eq=False)
class Word(Extent):
    """A superscript or a subscript is a word by itself."""

    text: str
    follows_space: bool
    text_run: TextRun
    size: float
    baseline: float
    """These three are those of its first glyph."""
    last_text_run: TextRun
    last_size: float
    last_baseline: float
    glyph_count: int
    _table: "LetterTable" = field(repr=False)
    _rows: "Indices" = field(repr=False)
    """Those of all the frame's words, of which its own begin at `_start`."""
    _start: int
    shift: int = 0
    """1 if it is raised, and -1 if it is lowered."""
    link: str = ""
    is_underlined: bool = False
    ground: Rgb | None = None
    """The colour behind it, where a writer must keep that for it to be read."""
    is_leader: bool = False
    """A row of dots that leads the eye across a gap."""
    _letters: list[Letter] | None = None

    @property
    def letters(self) -> list[Letter]:
        """In the order in which they are read. Making them takes far longer than all else here."""
        if self._letters is None:
            self._letters = self._table.letters(self._own_rows().tolist())
        return self._letters

    @letters.setter
    def letters(self, letters: list[Letter]) -> None:
        self._letters, first, last = letters, letters[0], letters[-1]
        self.text_run, self.size, self.baseline = first.text_run, first.size, first.baseline
        self.last_text_run = last.text_run
        self.last_size, self.last_baseline = last.size, last.baseline

    @property
    def is_in_one_style(self) -> bool:
        """Whether all its glyphs have the same typeface and colour."""
        if self.text_run is self.last_text_run:
            return True
        runs = map(self._table.text_runs.__getitem__, self._table.run[self._own_rows()].tolist())
        return len({(it.typeface, it.colour) for it in set(runs)}) == 1

    def _own_rows(self) -> "Indices":
        return self._rows[self._start : self._start + self.glyph_count]

    @property
    def plain(self) -> str:
        return without_style(self.text, self.shift) if self.shift else self.text

    @property
    def rectangle(self) -> Rectangle:
        """In user space."""
        return union((self.letters[0].rectangle, self.letters[-1].rectangle))


@dataclass(slots=True, eq=False)
class Line(Extent):
    words: list[Word]
    """In the order in which they are read."""
    baseline: float
    size: float
    text: str

    @classmethod
    def of(cls, words: list[Word]) -> "Line":
        sizes: dict[float, int] = {}
        size, left, right, texts = words[0].last_size, words[0].left, words[0].right, []
        for word in words:
            sizes[word.last_size] = sizes.get(word.last_size, 0) + word.glyph_count
            if word.left < left:
                left = word.left
            if word.right > right:
                right = word.right
            if word.follows_space:
                texts.append(" ")
            texts.append(word.plain if word.shift else word.text)
        usual = words
        if len(sizes) > 1:
            size = max(sizes, key=sizes.__getitem__)
            usual = [it for it in words if it.last_size == size]
        baseline, text = usual[len(usual) // 2].last_baseline, "".join(texts).lstrip()
        top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
        return cls(left, top, right, bottom, words, baseline, size, text)

    @classmethod
    def joining(cls, parts: list["Line"]) -> "Line":
        """Of the parts of a row, given from left to right."""
        if len(parts) == 1:
            return parts[0]
        is_reversed = is_right_to_left("".join(part.text for part in parts))
        for part in parts:
            part.words[0].follows_space = True
        return cls.of([word for part in parts[:: -1 if is_reversed else 1] for word in part.words])

    @property
    def order(self) -> int:
        """When it is drawn."""
        return self.words[len(self.words) // 2].text_run.order

    @property
    def is_bold(self) -> bool:
        has_bold = False
        for word in self.words:
            if word.text_run.typeface.is_bold:
                has_bold = True
            elif word.text.isalpha():
                return False
        return has_bold

    def letters(self) -> Iterable[Letter]:
        return (letter for word in self.words for letter in word.letters)


def without_style(text: str, shift: int) -> str:
    """Raised or lowered digits, where there are no styles: `250¹`, not `2501`."""
    if not shift or text.strip(_PLAIN_SIGNS + ", "):
        return text
    return text.translate(_SUPERSCRIPTS if shift > 0 else _SUBSCRIPTS)


def is_right_to_left(text: str) -> bool:
    count = 0 if text.isascii() else len(RIGHT_TO_LEFT.findall(text))
    return count > 0 and 2 * count > sum(map(str.isalpha, text))


def usual_size(lines: Iterable[Line]) -> float:
    exact: dict[float, int] = defaultdict(int)
    for line in lines:
        exact[line.size] += len(line.text)
    sizes: dict[float, int] = defaultdict(int)
    for size, length in exact.items():
        sizes[round(size, 1)] += length
    return max(sizes, key=sizes.__getitem__, default=10)
