"""The glyphs of a frame as columns of letters, from which a `Letter` is made on demand."""

import math
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

import numpy as np

from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.glyph_columns import Flags, Numbers
from lembar.pdf.reading.letters import ASCENT, DESCENT, Letter
from lembar.pdf.reading.params import LAYOUT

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


class LetterTable(dict[int, Letter]):
    """The glyphs of some runs in one frame, as columns, in the order drawn and without spaces."""

    def __init__(
        self, display_list: DisplayList, text_runs: list[TextRun], frame: ReadingFrame
    ) -> None:
        glyphs = display_list.glyphs
        self.text_runs = display_list.text_runs
        self.texts = [_PLAIN[it.text] for it in glyphs.characters]
        with np.errstate(all="ignore"):
            left, right, baseline, size = _placed(display_list, text_runs, frame.from_viewport)
        is_space = np.array([it == " " for it in self.texts])[glyphs.character]
        for text_run in text_runs:
            if text_run.covered:
                is_covered = [it in text_run.covered for it in text_run.run.glyphs]
                is_space[glyphs.rows_of(text_run.order)] |= is_covered
        is_placed = (size > LAYOUT.glyph_min_size) & (size < math.inf)
        has_text = np.array([bool(it) for it in self.texts])[glyphs.character]
        kept = (is_placed & has_text & ~is_space).nonzero()[0]
        spaces_before = (is_space & is_placed).cumsum()[kept]
        self.follows_space = spaces_before > np.concatenate(([0], spaces_before[:-1]))
        self.left, self.right, self.baseline = left[kept], right[kept], baseline[kept]
        self.size, self.run, self._glyph_index = size[kept], glyphs.run[kept], glyphs.index[kept]
        self.text = glyphs.character[kept]
        """Each an index into `texts`."""
        self.is_invisible = np.array([it.is_invisible for it in self.text_runs])[self.run]
        is_read = np.ones(len(kept), bool)
        self._apply_replacements(text_runs, is_read)
        is_read &= (self.right > 0) & (self.left < frame.page.width)
        is_read &= (self.baseline > 0) & (self.baseline - self.size / 2 < frame.page.height)
        self.rows = is_read.nonzero()[0]
        """Those that are read: inside the crop box, and not replaced."""

    def __missing__(self, row: int) -> Letter:
        letter = self[row] = Letter(
            self.texts[self.text.item(row)],
            self.left.item(row),
            self.right.item(row),
            self.baseline.item(row),
            self.size.item(row),
            self.text_runs[self.run.item(row)],
            self._glyph_index.item(row),
            row,
        )
        return letter

    def letters(self, rows: Iterable[int]) -> list[Letter]:
        return list(map(self.__getitem__, rows))

    def store(self, letter: Letter) -> None:
        """Writes a changed letter back to the columns."""
        row = letter.row
        self.left[row], self.right[row] = letter.left, letter.right
        self.baseline[row] = letter.baseline
        if self.texts[self.text[row]] != letter.text:
            self.text[row] = len(self.texts)
            self.texts.append(letter.text)

    def _apply_replacements(self, text_runs: list[TextRun], is_read: Flags) -> None:
        for replacement, group in groupby(text_runs, attrgetter("marking.replacement")):
            if not replacement or replacement.spells_unseen:
                continue
            span = list(group)
            start, stop = self.run.searchsorted((span[0].order, span[-1].order + 1)).tolist()
            kept = _replaced(self.letters(range(start, stop)), _PLAIN[replacement.text].strip())
            is_read[start + len(kept) : stop] = False
            if kept:
                self.store(kept[0])


def _placed(
    display_list: DisplayList, text_runs: list[TextRun], to_frame: Matrix
) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """The left, right, baseline and size of each glyph. Those of other runs have no size."""
    glyphs = display_list.glyphs
    matrices = glyphs.transformed(display_list.run_matrices, to_frame)
    chosen = np.array([it.order for it in text_runs])
    by_run = np.zeros((7, glyphs.run_count))
    by_run[:6, chosen] = matrices[:, chosen]
    by_run[6, chosen] = [it.cell_width for it in text_runs]
    a, b, c, d, x, y, cell_width = by_run
    along, aside = np.where(glyphs.is_vertical, c, a), np.where(glyphs.is_vertical, d, b)
    size = abs(glyphs.em * (a * d - b * c)) / np.hypot(along, aside)
    y = y + glyphs.is_vertical * size * (ASCENT - DESCENT) / 2
    tracking = glyphs.spacing * along
    tracking[~(abs(tracking) < LAYOUT.tracking_max * size)] = 0
    run = glyphs.run
    left, baseline = x[run] + glyphs.start * along[run], y[run] + glyphs.start * aside[run]
    right = left + glyphs.advance * (glyphs.size * along)[run] + tracking[run]
    pen, size, is_stacked = left, size[run], abs(aside) > abs(along)
    left, right = np.minimum(pen, right), np.maximum(pen, right)
    if cell_width.any():
        half, middle = cell_width[run] / 2, (left + right) / 2
        left, right = np.where(half, middle - half, left), np.where(half, middle + half, right)
    if is_stacked.any():
        rows = is_stacked[run]
        left[rows], right[rows] = (pen - ASCENT * size)[rows], (pen + DESCENT * size)[rows]
        baseline[rows] -= DESCENT * size[rows]
    return left, right, baseline, size


def _replaced(letters: list[Letter], text: str) -> list[Letter]:
    """A long stretch of glyphs that can be read says more, by its places, than its replacement."""
    if not letters or (
        len(letters) > LAYOUT.replaced_max_glyphs and all(it.text != UNKNOWN for it in letters)
    ):
        return letters
    first, *rest = letters
    if not text:
        # InDesign hides its hyphens, bullets and tabs so.
        return letters if first.text != UNKNOWN else []
    reach = first.size * LAYOUT.mark_max_rise
    level = [first, *(it for it in rest if abs(it.baseline - first.baseline) < reach)]
    first.left, first.right = min(it.left for it in level), max(it.right for it in level)
    first.text, first.also = text, tuple(rest)
    return [first]


def _is_presentation_form(character: str) -> bool:
    return "\ufb00" <= character <= "\ufdff" or "\ufe70" <= character <= "\ufefc"
