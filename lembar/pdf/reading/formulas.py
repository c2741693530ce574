"""Displayed formulas: a row with a relation, and the fractions, limits and number around it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import marker_in
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Word

_RELATION = re.compile("[=<>≤≥⩽⩾≈≠≡≅∼≃∝∈⊂⊆→↦⇒⇔←∑∏∫]")
# Some publishers' mathematical fonts give their brackets the codes of ð and Þ.
_NUMBER = re.compile(r"[(ð](?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})*[a-z]?[)Þ]")
_MATH_LETTER = re.compile("[α-ωΓΔΘΛΞΠΣΦΨΩℂ-ℿ∀-⋿\U0001d400-\U0001d7ff]")
_WORD = re.compile(r"[^\W\d_ðÞ\U0001d400-\U0001d7ff]{3,}")
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan|cot)h?|log|exp|lim|(?:arg)?m(?:ax|in)|sup|inf|det|mod"
)


def formulas_among(rows: list[Row], room: Extent, tags: PageTags) -> Iterator[range]:
    done = 0
    for at, row in enumerate(rows):
        if at < done:
            continue
        is_tagged = bool(tags) and _is_tagged(row, tags)
        is_candidate = (_has_relation(row) or _is_numbered(row)) and _is_displayed(row, room)
        if not (is_tagged or is_candidate):
            continue
        start, stop = at, at + 1
        while start > done and _belongs(rows[start - 1], rows[start : at + 1], room):
            start -= 1
        while stop < len(rows) and _belongs(rows[stop], rows[max(start, stop - 3) : stop], room):
            stop += 1
        if _reaches_into_a_line(rows, start, stop):
            continue
        if is_tagged or (
            _is_mathematics(rows[start:stop]) and not _is_in_a_table(rows, start, stop)
        ):
            done = stop
            yield range(start, stop)


def _reaches_into_a_line(rows: list[Row], start: int, stop: int) -> bool:
    """As the limits of a sum in the midst of a sentence do."""
    pairs = (rows[at - 1 : at + 1] for at in (start, stop) if 0 < at < len(rows))
    return stop == start + 1 and any(a[0].shared_height(b[0]) > 1 for a, b in pairs)


def _is_tagged(row: Row, tags: PageTags) -> bool:
    if not ((first := tags.of_word(row[0].words[0])) and first.is_formula):
        return False
    words = (word for line in (row[:-1] if _is_numbered(row) else row) for word in line.words)
    return all((tag := tags.of_word(word)) and tag.is_formula for word in words)


def _has_relation(row: Row) -> bool:
    text = row[0].text if len(row) == 1 else " ".join([it.text for it in row])
    return _RELATION.search(text) is not None


def _is_displayed(row: Row, room: Extent) -> bool:
    is_numbered = _is_numbered(row)
    is_indented = row[0].left - room.left > LAYOUT.least_formula_indent * row[0].size
    if not (is_numbered or is_indented) or (not is_numbered and _is_an_item(row)):
        return False
    most = LAYOUT.most_words_in_numbered_formula if is_numbered else LAYOUT.most_words_in_formula
    return _share_of_words(row) <= most


def _is_an_item(row: Row) -> bool:
    marker = marker_in(row[0].words[0].text, row[0]) if row[1:] or row[0].words[1:] else None
    return marker is not None and marker.text != "−"


def _is_numbered(row: Row) -> bool:
    return len(row) > 1 and bool(_NUMBER.fullmatch(row[-1].text))


def _share_of_words(row: Row) -> float:
    """Of its letters and signs. Variables side by side are slanted, and so make no word."""
    words = [word for line in row for word in line.words]
    spelt = sum(
        len(it)
        for word in words
        if not (word.shift or (word.text_run.typeface.is_italic and len(word.text) <= 3))
        for it in _WORD.findall(word.text)
        if not _FUNCTION.fullmatch(it)
    )
    return spelt / sum(len(word.text) for word in words)


def _belongs(row: Row, formula: list[Row], room: Extent) -> bool:
    """A numerator, a limit, the formula's number, or its next line."""
    if len(row) == 1 and _NUMBER.fullmatch(row[0].text) and row[0].left > room.centre_x:
        return True
    lines = [line for it in formula for line in it]
    box, own, size = around(lines), around(row), max(it.size for it in lines)
    gap = -box.shared_height(own) / size
    if gap > LAYOUT.widest_gap_in_formula or own.left < min(box.left, room.left + size) - 1:
        return False
    if own.left < room.left + size / 2 or _is_an_item(row):
        return False
    is_stacked = gap < 0 and own.width < box.width
    return is_stacked or _share_of_words(row) <= LAYOUT.most_words_in_formula


def _is_mathematics(rows: list[Row]) -> bool:
    """A font may hide what its signs are, so a number beside few words tells too."""
    if any(
        _has_relation(row) or _share_of_words(row) <= LAYOUT.most_words_in_formula
        for row in rows
        if _is_numbered(row) and not all(map(is_numeric, row[:-1]))
    ):
        return True
    return any(_is_variable(word) for row in rows for line in row for word in line.words)


def _is_variable(word: Word) -> bool:
    is_slanted = word.text_run.typeface.is_italic and not _WORD.match(word.text)
    return (is_slanted and word.text[0].isalpha()) or bool(_MATH_LETTER.search(word.text))


def _is_in_a_table(rows: list[Row], start: int, stop: int) -> bool:
    """Cells such as `p < 0.05`, or a loss of `(12)`, stand in line with those of the next rows."""
    if any(_is_numbered(row) and _has_relation(row) for row in rows[start:stop]):
        return False
    own = [it for row in rows[start:stop] for it in _later_cells(row)]
    beside = [*rows[max(start - 1, 0) : start], *rows[stop : stop + 1]]
    theirs = [it for row in beside for it in _later_cells(row)]
    amounts = [it for it in own if is_numeric(it) and it.text[2:] and not _NUMBER.match(it.text)]
    return len(amounts) > 1 or any(a.shared_width(b) > 0 for a in own for b in theirs)


def _later_cells(row: Row) -> Row:
    far = LAYOUT.narrowest_cell_gap * row[0].size
    return [b for a, b in pairwise(row) if b.left - a.right > far]
