"""Letters as words, and words as lines."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from lembar.pdf.content.colours import Rgb
from lembar.pdf.document.geometry import union
from lembar.pdf.reading.bidi import in_logical_order
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.letters import ASCENT, DESCENT, Letter
from lembar.pdf.reading.scripts import RIGHT_TO_LEFT, is_unspaced
from lembar.pdf.syntax.objects import Rectangle

# In ems.
_WORD_GAP = 0.14
_LEAST_SPACE = 0.03
_GAP_IN_UNSPACED = 0.55
_RAISED, _LOWERED = 0.17, 0.09
TAB = 1.6
_LEADER = re.compile(r"[.·]{4,}|…{2,}")

_PLAIN_SIGNS = "0123456789+-−()"
_SUPERSCRIPTS = str.maketrans(_PLAIN_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
_SUBSCRIPTS = str.maketrans(_PLAIN_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎")


@dataclass(slots=True, eq=False)
class Word(Extent):
    """A superscript or a subscript is a word by itself."""

    letters: list[Letter]
    text: str
    shift: int
    """1 if it is raised, and -1 if it is lowered."""
    follows_space: bool
    link: str = ""
    is_underlined: bool = False
    ground: Rgb | None = None
    """The colour of a label or a highlight under it, which its paragraph or cell lacks."""
    is_leader: bool = False
    """A row of dots that leads the eye across a gap."""

    @property
    def text_run(self) -> TextRun:
        """That of its first glyph."""
        return self.letters[0].text_run

    @property
    def last_text_run(self) -> TextRun:
        return self.letters[-1].text_run

    @property
    def size(self) -> float:
        """That of its first glyph."""
        return self.letters[0].size

    @property
    def baseline(self) -> float:
        """That of its first glyph."""
        return self.letters[0].baseline

    @property
    def glyph_count(self) -> int:
        return len(self.letters)

    @property
    def is_in_one_style(self) -> bool:
        """Whether all its glyphs have the same typeface and colour."""
        return len({(it.text_run.typeface, it.text_run.colour) for it in self.letters}) == 1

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
        for word in words:
            size = word.letters[-1].size
            sizes[size] = sizes.get(size, 0) + len(word.letters)
        size = max(sizes, key=sizes.__getitem__)
        usual = [it for it in words if it.letters[-1].size == size]
        baseline = usual[len(usual) // 2].letters[-1].baseline
        text = "".join([f" {it.plain}" if it.follows_space else it.plain for it in words]).lstrip()
        left, right = min([it.left for it in words]), max([it.right for it in words])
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
        return self.words[len(self.words) // 2].letters[0].text_run.order

    @property
    def is_bold(self) -> bool:
        return all(
            word.letters[0].text_run.typeface.is_bold for word in self.words if word.text.isalpha()
        ) and any(word.letters[0].text_run.typeface.is_bold for word in self.words)

    def letters(self) -> Iterable[Letter]:
        return (letter for word in self.words for letter in word.letters)


def line_of(letters: list[Letter]) -> Line:
    """From letters that run from left to right."""
    words: list[Word] = []
    start, follows_space, last = 0, True, letters[0]
    is_level = True
    for at, letter in enumerate(letters[1:], 1):
        gap, size = letter.left - last.right, letter.size
        is_apart = (gap > _WORD_GAP * size or letter.follows_space) and _are_apart(last, letter)
        is_shifted = size != last.size and abs(letter.baseline - last.baseline) > _LOWERED * size
        if is_apart or is_shifted:
            words.append(_word(letters[start:at], follows_space))
            start, follows_space = at, is_apart
        is_level = is_level and not is_shifted
        last = letter
    words.append(_word(letters[start:], follows_space))
    if not is_level:
        _mark_shifted(words)
    if RIGHT_TO_LEFT.search(text := "".join([word.text for word in words])):
        words = in_logical_order(words, is_right_to_left(text))
    elif _LEADER.search(text):
        words = _with_leaders(words)
    return Line.of(words)


def without_style(text: str, shift: int) -> str:
    """Raised or lowered digits, where there are no styles: `250¹`, not `2501`."""
    if not shift or text.strip(_PLAIN_SIGNS + ", "):
        return text
    return text.translate(_SUPERSCRIPTS if shift > 0 else _SUBSCRIPTS)


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0] if sizes else 10


def _are_apart(last: Letter, letter: Letter) -> bool:
    gap = (letter.left - last.right) / max(letter.size, last.size)
    if letter.follows_space:
        # Some programs kern with a space that they squeeze to nothing.
        is_ahead = letter.text_run.order >= last.text_run.order
        return gap > _LEAST_SPACE or (letter.text_run.is_invisible and is_ahead)
    if letter.text.isascii() or not (is_unspaced(letter.text) and is_unspaced(last.text)):
        return gap > _WORD_GAP
    return gap > _GAP_IN_UNSPACED


def _word(letters: list[Letter], follows_space: bool) -> Word:
    first, last = letters[0], letters[-1]
    top, bottom = last.baseline - ASCENT * last.size, last.baseline + DESCENT * last.size
    text = "".join([it.text for it in letters])
    return Word(
        first.left, top, max(last.right, first.right), bottom, letters, text, 0, follows_space
    )


def _with_leaders(words: list[Word]) -> list[Word]:
    """Each becomes one word, however its dots are spaced."""
    letters = [letter for word in words for letter in word.letters]
    owners = {letter: word for word in words for letter in word.letters}
    spelt = "".join(letter.text[0] for letter in letters)
    dots = {it for found in _LEADER.finditer(spelt) for it in letters[found.start() : found.end()]}
    parted = []
    for owner, group in groupby(letters, lambda it: None if it in dots else owners[it]):
        parted.append(word := _word(some := list(group), True))
        word.is_leader, word.shift = owner is None, owner.shift if owner else 0
        word.follows_space = not owner or some[0] is not owner.letters[0] or owner.follows_space
    return parted


def _mark_shifted(words: list[Word]) -> None:
    """Each is held against its nearest neighbour of full size, as the line may be tilted."""
    size = (
        max(words, key=lambda word: word.letters[0].size * len(word.letters) ** 0.1).letters[0].size
    )
    full = [word for word in words if word.letters[0].size > 0.88 * size]
    for word in words:
        if word.letters[0].size <= 0.88 * size:
            beside = min(full, key=lambda it: -it.shared_width(word))
            rise = (beside.letters[0].baseline - word.letters[0].baseline) / size
            word.shift = 1 if rise > _RAISED else -1 if rise < -_LOWERED else 0
