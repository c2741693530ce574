"""Phrases gathered into rows."""

from collections.abc import Iterable
from operator import attrgetter

from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

Row = list[Line]

_BASELINE, _LEFT = attrgetter("baseline"), attrgetter("left")


def rows_of(lines: Iterable[Line]) -> list[Row]:
    """From the top, each from the left."""
    rows: list[Row] = []
    lead: Line | None = None
    for line in sorted(lines, key=_BASELINE):
        if lead is None or not (line.baseline == lead.baseline or _are_level(lead, line)):
            rows.append([line])
            lead = line
            continue
        if line.size > lead.size and len(line.text) * line.size > len(lead.text) * lead.size:
            lead = line
        rows[-1].append(line)
    for row in rows:
        if len(row) > 1:
            row.sort(key=_LEFT)
    return rows


def _are_level(line: Line, lower: Line) -> bool:
    step = lower.baseline - line.baseline
    small, large = (line.size, lower.size) if line.size < lower.size else (lower.size, line.size)
    if step > LAYOUT.row_max_step * large:
        return False
    if step > LAYOUT.baseline_tolerance * small and line.shared_width(lower) > small:
        return False
    return step <= LAYOUT.row_max_step * LAYOUT.row_max_size_ratio * small
