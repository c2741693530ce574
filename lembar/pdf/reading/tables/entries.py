"""Phrases as the entries of a table: a sign stays with its amount, and leaders go."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import marker_in
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, Word

_NUMERIC = re.compile(
    r"[-+−–(<>≤≥~±*\s]*(?:[$€£¥₹]|Rp\.?|[A-Z]{3} )?[-−–(\s]*[.,]?\d[\d\s.,:/'’\-–−]*"
    r"[%‰€$)*†‡\s⁰¹²³⁴-⁹]*[a-z]?\)?|[-–—−†‡#]+|\.\.\.?|n[./]?a\.?|N/?A|\([A-Z]{1,2}\)"
)

_YEAR = re.compile(r"(19|20)\d\d([-–/]\d{2,4})?\W*")
_CURRENCY = re.compile(r"[$€£¥₹]|Rp\.?")
_AFTER_AN_AMOUNT = re.compile(r"[%)*†‡!]+")
CAPTION = re.compile(
    r"(?i:table|tab\.|tabel|tabelle|tableau|tabla|tabela|exhibit|figure|fig\.|figura|gambar|abbildung"
    r"|chart|таблица|рис\.|рисунок|表|图|図) ?[A-Z]{0,3}[-. ]?[\dIVX]"
)


_LEADER_DOTS = re.compile(r"[.·…]{2}")
_REMEMBERED_TEXTS = 4096

Gap = tuple[float, float]


def is_numeric(entry: Line | Word) -> bool:
    """A number, a date, or a sign that stands for none."""
    return _is_numeric(entry.text)


def is_year(entry: Line) -> bool:
    """Or a span of years. It may head a column, as other numbers do not."""
    return _YEAR.fullmatch(entry.text) is not None


def has_leader(row: Row) -> bool:
    for line in row:
        text = line.text
        has_dots = ".." in text or (not text.isascii() and _LEADER_DOTS.search(text))
        if has_dots and any(word.is_leader for word in line.words):
            return True
    return False


def gaps_in(row: Row) -> list[Gap]:
    least = LAYOUT.table_min_gap
    return [(a.right, b.left) for a, b in pairwise(row) if b.left - a.right >= least * b.size]


def entries_of(row: Row, are_parted: Callable[[Line, Line], bool] = lambda _a, _b: False) -> Row:
    entries: Row = []
    for line in _without_leaders(row) if has_leader(row) else row:
        if entries and _belong_together(entries[-1], line) and not are_parted(entries[-1], line):
            entries[-1] = Line.joining([entries[-1], line])
        else:
            entries.append(line)
    return entries


def split(line: Line, parts_at: Callable[[Word, Word], bool]) -> list[Line]:
    """Between the neighbours, left and right, of which that is true."""
    if len(line.words) == 1:
        return [line]
    pieces = {}
    count = 0
    for left, right in pairwise(sorted(line.words, key=lambda word: word.left)):
        count += not right.shift and parts_at(left, right)
        pieces[right] = count
    if not count:
        return [line]
    return [Line.of([it for it in line.words if pieces.get(it, 0) == n]) for n in range(count + 1)]


@lru_cache(_REMEMBERED_TEXTS)
def _is_numeric(text: str) -> bool:
    return _NUMERIC.fullmatch(text) is not None


def _without_leaders(row: Row) -> Row:
    """Word begins or ends a leader with a dot or two that stand a little apart."""
    pieces = [it for line in row for it in split(line, lambda a, b: a.is_leader or b.is_leader)]
    leaders = [it for it in pieces if it.words[0].is_leader]
    return [
        piece
        for piece in pieces
        if piece not in leaders
        and (piece.text.strip(".") or not any(it.is_near(piece, piece.size) for it in leaders))
    ]


def _belong_together(left: Line, right: Line) -> bool:
    gap = (right.left - left.right) / right.size
    if _CURRENCY.fullmatch(left.text):
        return gap < LAYOUT.currency_max_gap and is_numeric(right)
    if _AFTER_AN_AMOUNT.fullmatch(right.text):
        return gap < LAYOUT.amount_suffix_max_gap and is_numeric(left)
    if (
        len(left.text) <= LAYOUT.note_mark_max_length
        and left.words[-1].size < LAYOUT.note_mark_max_size * right.size
    ):
        is_raised = right.baseline - left.baseline > LAYOUT.note_mark_min_rise
        return gap < LAYOUT.note_mark_max_gap and is_raised
    widest = LAYOUT.cell_dash_max_gap if left.text in "-–—−" else LAYOUT.cell_marker_max_gap
    return gap < widest and not is_numeric(right) and bool(marker_in(left.text, left))
