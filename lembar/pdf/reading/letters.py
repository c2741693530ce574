"""Glyphs as letters, each placed in a frame and still tied to the run that draws it."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from lembar.pdf.content.glyphs import Glyph
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.syntax.objects import Rectangle

ASCENT, DESCENT = 0.8, 0.2
"""In ems: the part of a line that is taken to lie above its baseline, and below."""
_WIDEST_TRACKING = 0.35
_LONGEST_REPLACED = 24
_SYMBOL_BULLETS = {"\uf0b7": "•", "\uf0a7": "▪", "\uf0d8": "➢", "\uf0fc": "✓", "\uf076": "❖"}


class _Plain(dict[str, str]):
    """Ligatures and Arabic's joined forms become their letters. Blanks become one space."""

    def __missing__(self, text: str) -> str:
        plain = "".join(
            unicodedata.normalize("NFKC", it).strip() if _is_presentation_form(it) else it
            for it in _SYMBOL_BULLETS.get(text, text)
            if it.isspace() or (unicodedata.category(it) not in ("Cc", "Cs") and it not in _NOTHING)
        )
        self[text] = " " if plain.isspace() else " ".join(plain.split())
        return self[text]


_NOTHING = "\u200b\ufeff\ufffe\uffff"
_PLAIN = _Plain()


class Letter:
    __slots__ = (
        "also",
        "baseline",
        "follows_space",
        "glyph",
        "left",
        "right",
        "size",
        "text",
        "text_run",
    )

    def __init__(
        self,
        text: str,
        left: float,
        right: float,
        baseline: float,
        size: float,
        follows_space: bool,
        text_run: TextRun,
        glyph: Glyph,
    ) -> None:
        self.text, self.left, self.right, self.baseline = text, left, right, baseline
        self.size, self.follows_space = size, follows_space
        self.text_run, self.glyph = text_run, glyph
        self.also: tuple[Letter, ...] = ()
        """What is read as part of it: an accent, an overprinted copy, the rest of a replacement."""

    def parts(self) -> Iterator["Letter"]:
        yield self
        for other in self.also:
            yield from other.parts()

    @property
    def rectangle(self) -> Rectangle:
        """In user space."""
        return self.text_run.run.box_of(self.glyph)


def letters_of(settings: Iterable[TextRun], to_frame: Matrix) -> list[Letter]:
    """In the order drawn, without the spaces. `to_frame` starts from viewport space."""
    letters: list[Letter] = []
    is_upright, follows_space = to_frame == Matrix(), False
    for replacement, span in groupby(settings, lambda text_run: text_run.marking.replacement):
        first = len(letters)
        for text_run in span:
            matrix = text_run.matrix if is_upright else text_run.matrix @ to_frame
            follows_space = _place(text_run, matrix, follows_space, letters)
        if replacement and not replacement.spells_unseen:
            letters[first:] = _replaced(letters[first:], _PLAIN[replacement.text].strip())
    return letters


def _place(text_run: TextRun, matrix: Matrix, follows_space: bool, letters: list[Letter]) -> bool:
    """Gives whether it ends in a space."""
    run, (a, b, c, d, x, y) = text_run.run, matrix
    along, aside = (c, d) if run.font.is_vertical else (a, b)
    size = abs(run.em * (a * d - b * c)) / (math.hypot(along, aside) or math.inf)
    if not 0.1 < size < math.inf:
        return follows_space
    is_stacked = abs(aside) > abs(along)
    if run.font.is_vertical:
        y += size * (ASCENT - DESCENT) / 2
    unit, covered = run.size * along, text_run.covered
    tracking = run.spacing * along if abs(run.spacing * along) < _WIDEST_TRACKING * size else 0
    for glyph in run.glyphs:
        character, start, _end = glyph
        text = _PLAIN[character.text]
        if text == " " or (covered and glyph in covered):
            follows_space = True
        elif text:
            left, baseline = x + start * along, y + start * aside
            right = left + character.advance * unit + tracking
            if is_stacked:
                left, right = left - ASCENT * size, left + DESCENT * size
                baseline -= DESCENT * size
            elif text_run.cell_width:
                left, right = (
                    (left + right - text_run.cell_width) / 2,
                    (left + right + text_run.cell_width) / 2,
                )
            elif right < left:
                left, right = right, left
            letters.append(
                Letter(text, left, right, baseline, size, follows_space, text_run, glyph)
            )
            follows_space = False
    return follows_space


def _replaced(letters: list[Letter], text: str) -> list[Letter]:
    """A long stretch of glyphs that can be read says more, by its places, than its replacement."""
    if not letters or (
        len(letters) > _LONGEST_REPLACED and all(it.text != UNKNOWN for it in letters)
    ):
        return letters
    first, *rest = letters
    if not text:
        # InDesign hides its hyphens, bullets and tabs so.
        return letters if first.text != UNKNOWN else []
    level = [it for it in letters if abs(it.baseline - first.baseline) < first.size * 0.7]
    first.left, first.right = min(it.left for it in level), max(it.right for it in level)
    first.text, first.also = text, tuple(rest)
    return [first]


def _is_presentation_form(character: str) -> bool:
    return "\ufb00" <= character <= "\ufdff" or "\ufe70" <= character <= "\ufefc"
