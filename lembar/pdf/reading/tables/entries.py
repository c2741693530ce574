"""Phrases as the entries of a table: a sign stays with its amount, and leaders go."""

import re
from collections.abc import Callable
from itertools import pairwise

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import marker_in
from lembar.pdf.reading.words import Line, Word

_FIGURE = re.compile(
    r"[-+−–(<>≤≥~±*\s]*(?:[$€£¥₹]|Rp\.?|[A-Z]{3} )?[-−–(\s]*[.,]?\d[\d\s.,:/'’\-–−]*"
    r"[%‰€$)*†‡\s⁰¹²³⁴-⁹]*[a-z]?\)?|[-–—−†‡#]+|\.\.\.?|n[./]?a\.?|N/?A|\([A-Z]{1,2}\)"
)

_CURRENCY = re.compile(r"[$€£¥₹]|Rp\.?")
_AFTER_AN_AMOUNT = re.compile(r"[%)*†‡!]+")
CAPTION = re.compile(
    r"(?i:table|tab\.|tabel|tabelle|tableau|tabla|tabela|exhibit|figure|fig\.|figura|gambar|abbildung"
    r"|chart|таблица|рис\.|рисунок|表|图|図) ?[A-Z]{0,3}[-. ]?[\dIVX]"
)


def is_figure(line: Line) -> bool:
    """A number, a date, or a sign that stands for none."""
    return _FIGURE.fullmatch(line.text) is not None


def has_leader(row: Row) -> bool:
    return any(word.is_leader for line in row for word in line.words)


def entries_of(row: Row) -> Row:
    entries: Row = []
    for line in (piece for phrase in row for piece in _without_leaders(phrase)):
        if entries and _belong_together(entries[-1], line):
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


def _without_leaders(line: Line) -> list[Line]:
    if not has_leader([line]):
        return [line]
    pieces = split(line, lambda left, right: left.is_leader or right.is_leader)
    return [piece for piece in pieces if not piece.words[0].is_leader]


def _belong_together(left: Line, right: Line) -> bool:
    gap = (right.left - left.right) / right.size
    if _CURRENCY.fullmatch(left.text):
        return gap < 8 and is_figure(right)
    if _AFTER_AN_AMOUNT.fullmatch(right.text):
        return gap < 1.2 and is_figure(left)
    marker = marker_in(left.text, left)
    is_dash = left.text in "-–—−"
    if left.words[-1].letters[0].size < 0.8 * right.size and len(left.text) < 3:
        return gap < 2 and left.baseline < right.baseline - 1
    return bool(marker) and gap < (2 if is_dash else 3.5) and not is_figure(right)
