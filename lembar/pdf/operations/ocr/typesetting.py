"""Chooses the type of recognised words: a family, a weight, a slant, and a few sizes and colours.

One word shows little, so each choice leans on its phrase, on the like phrases, and on its page.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import mul
from statistics import median
from typing import NamedTuple

from lembar.pdf.fonts.standard_fonts import standard_widths
from lembar.pdf.fonts.typefaces import Genre
from lembar.pdf.operations.ocr.lettering import Lettering
from lembar.pdf.operations.ocr.palette import SAME_COLOUR, Colour, Palette, chroma

_WIDTHS: dict[Genre, tuple[str, str, str, str]] = {
    "serif": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "sans": ("Helvetica", "Helvetica-Bold") * 2,
    "mono": ("Courier",) * 4,
}
_BEARINGS: dict[Genre, float] = {"serif": 0.03, "sans": 0.08, "mono": 0.12}
"""In ems. By so much a word's ink is narrower than its letters' widths."""
_PLAIN_FOOT_SHARE = 0.58
"""A serif type has fewer feet that look plain, and a sans-serif one more."""
_LEAN_ON_LIKE, _LEAN_ON_PAGE = 3.0, 0.7
"""The most that like phrases and the page add to a phrase's own evidence, which counts in feet."""
_FEET_TO_AN_EM, _LEAST_MONO_EVIDENCE = 4, 1
"""What an em of misfit counts for, and how much a typewriter needs."""
_LIKE_HEIGHT = 0.1
_REGULAR_STEMS = (0.062, 0.092)
"""In ems. A page's regular weight is taken to be within these, even if all of it is bold."""
_USUAL_STEM = 0.08
_REGULAR_RANK = 0.35
_BOLDER = 1.33
_BLUR = 1.7
"""In pixels. No stroke measures less, however thin it is."""
_SAME_WEIGHT = 0.16
"""A word that is no farther from its phrase's weight has that weight."""
_SERIF_CAPITALS, _SANS_CAPITALS = 0.2, 0.06
"""Their stems are so much wider than those of small letters."""
_SLANTED = 0.04
_SURE_LETTERS = 4
"""A shorter word's weight and slant lean on its neighbours'."""
_SIZE_BY_WIDTH = {"serif": (0.6, 1.1), "sans": (0.6, 1.08), "mono": (0.85, 1.25)}
"""Over that by height. Within this, the size is that at which the family fills the same width."""
_SAME_SIZE, _SAME_SIZE_IF_SHORT, _SHORT_PHRASE = 0.06, 0.14, 8


class Look(NamedTuple):
    genre: Genre
    is_bold: bool
    is_italic: bool
    size: float
    """In points."""
    colour: Colour


@dataclass(eq=False)
class InkedWord:
    text: str
    lettering: Lettering
    colour: Colour
    is_bold: bool = False
    is_italic: bool = False

    @property
    def weight(self) -> int:
        """How far its measures can be trusted."""
        return sum(map(str.isalnum, self.text)) if self.lettering.stem else 0


@dataclass(eq=False)
class Phrase:
    """Words of one line, with no wide gap between them. They share a family and a size."""

    words: list[InkedWord]
    row_size: float
    """In pixels, as is the next."""
    em: float = field(init=False)
    genre: Genre = "serif"
    size: float = 0

    def __post_init__(self) -> None:
        sizes = [it.lettering.size for it in self.words if it.lettering.size for _letter in it.text]
        self.em = max(median(sizes) if sizes else self.row_size, 1)

    @property
    def length(self) -> int:
        return sum(len(it.text) for it in self.words)

    def looks(self) -> Iterator[Look]:
        return (
            Look(self.genre, it.is_bold, it.is_italic, self.size, it.colour) for it in self.words
        )


def choose_type(pages: Sequence[tuple[list[Phrase], float]]) -> None:
    """Each page comes with its points to a pixel."""
    for phrases, scale in pages:
        _choose_slants(phrases)
        _choose_weights(phrases)
        _choose_genres(phrases)
        for phrase in phrases:
            phrase.size = _fitting_size(phrase) * scale
    everything = [phrase for phrases, _scale in pages for phrase in phrases]
    _share_sizes(everything)
    _share_colours(everything)


def _choose_slants(phrases: list[Phrase]) -> None:
    for phrase in phrases:
        scores = [it.lettering.slant - _SLANTED for it in phrase.words]
        for word, score in zip(phrase.words, _smoothed(phrase, scores), strict=True):
            word.is_italic = score > 0 and _is_alphabetic(word.text)


def _choose_weights(phrases: list[Phrase]) -> None:
    serifs = {it for it in phrases if _evidence_of_sans(it) < 0}

    def stem_of(word: InkedWord, phrase: Phrase) -> float:
        capitals = sum(map(str.isupper, word.text)) / len(word.text)
        stem = math.sqrt(max(word.lettering.stem**2 - _BLUR**2, 0))
        return (
            stem
            / phrase.em
            / (1 + (_SERIF_CAPITALS if phrase in serifs else _SANS_CAPITALS) * capitals)
        )

    stems = sorted(
        stem_of(it, own) for own in phrases for it in own.words for _n in range(it.weight)
    )
    if not stems:
        return
    usual = stems[int(_REGULAR_RANK * len(stems))]
    # Toner spreads, and a whole page of prose is not bold.
    is_prose = len(stems) > 40 * _SHORT_PHRASE
    regular = max(usual if is_prose else min(usual, _REGULAR_STEMS[1]), _REGULAR_STEMS[0])
    # The spread is as wide on a headline as on the body, so there it counts for less.
    spread = max(regular - _USUAL_STEM, 0)
    body = median(it.em for it in phrases for _word in it.words)
    for phrase in phrases:
        own = regular - spread * (1 - min(body / phrase.em, 1))
        scores = [stem_of(it, phrase) / own - _BOLDER for it in phrase.words]
        weights = [it.weight for it in phrase.words]
        mean = sum(map(mul, scores, weights)) / sum(weights) if any(weights) else -1
        for word, score in zip(phrase.words, _smoothed(phrase, scores), strict=True):
            word.is_bold = (mean if abs(score - mean) <= _SAME_WEIGHT else score) > 0


def _smoothed(phrase: Phrase, scores: list[float]) -> Iterator[float]:
    """Each word's, with its neighbours' counted in: the more, the shorter the word is."""
    weights = [it.weight for it in phrase.words]
    for at, (score, weight) in enumerate(zip(scores, weights, strict=True)):
        near = [it for it in (at - 1, at + 1) if 0 <= it < len(scores) and weights[it]]
        around = sum(scores[it] for it in near) / len(near) if near else 0
        total = weight * score + max(_SURE_LETTERS + 1 - weight, 1) * around
        yield total if weight or near else -1


def _choose_genres(phrases: list[Phrase]) -> None:
    sans = _leaning(phrases, [_evidence_of_sans(it) for it in phrases])
    mono = _leaning(phrases, [_evidence_of_mono(it) for it in phrases])
    for phrase, is_sans, is_mono in zip(phrases, sans, mono, strict=True):
        phrase.genre = (
            "mono" if is_mono > _LEAST_MONO_EVIDENCE else "sans" if is_sans >= 0 else "serif"
        )


def _leaning(phrases: list[Phrase], evidence: list[float]) -> Iterator[float]:
    def kind_of(phrase: Phrase, step: int = 0) -> tuple[int, bool]:
        height = round(math.log(phrase.em) / _LIKE_HEIGHT)
        return height + step, all(it.is_bold for it in phrase.words)

    by_kind: dict[tuple[int, bool], float] = {}
    for phrase, own in zip(phrases, evidence, strict=True):
        by_kind[kind_of(phrase)] = by_kind.get(kind_of(phrase), 0) + own
    page = _within(sum(evidence), _LEAN_ON_PAGE)
    for phrase, own in zip(phrases, evidence, strict=True):
        like = sum(by_kind.get(kind_of(phrase, it), 0) for it in (-1, 0, 1))
        yield own + _within(like, _LEAN_ON_LIKE) + page


def _within(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))


def _evidence_of_sans(phrase: Phrase) -> float:
    upright = (it for it in phrase.words if not it.is_italic and _is_alphabetic(it.text))
    return sum(it.lettering.plain_feet - _PLAIN_FOOT_SHARE * it.lettering.feet for it in upright)


def _evidence_of_mono(phrase: Phrase) -> float:
    """How much nearer its words' widths are to a typewriter's than to any other's."""
    words = [it for it in phrase.words if any(map(str.isalpha, it.text)) and it.lettering.width]
    if sum(it.weight for it in words) < _SHORT_PHRASE:
        return 0
    misfits = {genre: _misfit(words, genre, phrase.em) for genre in _WIDTHS}
    return _FEET_TO_AN_EM * (min(misfits["serif"], misfits["sans"]) - misfits["mono"])


def _misfit(words: list[InkedWord], genre: Genre, em: float) -> float:
    pairs = [(it.lettering.width / em, due) for it in words if (due := _ems(it, genre))]
    if not pairs:
        return 0
    least, most = _SIZE_BY_WIDTH[genre]
    # Any family may be set wide. Only a typewriter's cannot be narrow.
    scale = median(own / due for own, due in pairs)
    scale = min(max(scale, least), most) if genre == "mono" else scale
    return sum(min(abs(own - scale * due), 1) for own, due in pairs)


def _ems(word: InkedWord, genre: Genre) -> float:
    """The width of its ink in that family, or 0 if that is not known."""
    widths = standard_widths(_WIDTHS[genre][word.is_bold + 2 * word.is_italic])
    bases = [unicodedata.normalize("NFD", it)[0] for it in word.text]
    if not all(it in widths for it in bases):
        return 0
    return sum(map(widths.__getitem__, bases)) / 1000 - _BEARINGS[genre]


def _fitting_size(phrase: Phrase) -> float:
    sizes = [
        it.lettering.width / due
        for it in phrase.words
        if it.weight > 1 and (due := _ems(it, phrase.genre))
        for _letter in it.text
    ]
    if 2 * len(sizes) < phrase.length:
        return phrase.em
    least, most = _SIZE_BY_WIDTH[phrase.genre]
    return min(max(median(sizes), least * phrase.em), most * phrase.em)


def _share_sizes(phrases: list[Phrase]) -> None:
    """The commonest size takes all that are near it, then the commonest of the rest."""
    while phrases:
        counts: Counter[int] = Counter()
        for phrase in phrases:
            counts[round(100 * math.log(phrase.size))] += phrase.length
        peak = max(counts, key=lambda at: sum(counts[at + it] for it in range(-2, 3)))
        near = [(at, counts[at]) for at in range(peak - 2, peak + 3)]
        size = math.exp(sum(at * n for at, n in near) / sum(n for _at, n in near) / 100)
        others = []
        for phrase in phrases:
            reach = _SAME_SIZE_IF_SHORT if phrase.length < _SHORT_PHRASE else _SAME_SIZE
            if abs(math.log(phrase.size / size)) <= reach:
                phrase.size = max(round(2 * size), 1) / 2
            else:
                others.append(phrase)
        phrases = others


def _share_colours(phrases: list[Phrase]) -> None:
    """A word has its phrase's, unless it stands out, as a link does."""
    palette = Palette(it.colour for phrase in phrases for it in phrase.words)
    for phrase in sorted(phrases, key=lambda it: -it.length):
        red, green, blue = (
            int(median(it.colour[at] for it in phrase.words for _letter in it.text))
            for at in range(3)
        )
        for word in phrase.words:
            difference = abs(chroma(word.colour) - chroma((red, green, blue)))
            stands_out = word.weight >= _SURE_LETTERS - 1 and difference > SAME_COLOUR
            word.colour = palette.ink_for(word.colour if stands_out else (red, green, blue))


def _is_alphabetic(text: str) -> bool:
    """In a script that has serifs and italics: one with capitals."""
    return text.lower() != text.upper()
