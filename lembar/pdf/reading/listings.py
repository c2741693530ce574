"""Program code and console output: rows in a fixed-pitch font that do not read as prose."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line

_SYNTAX = (
    r"[{}]|\w\(.*\)|\w\[|[\w\])] ?[-+*/:=!<>]?= ?[^\s=]|</?\w[\w:]*(?:[ >]|$)|[^\W_]_[^\W_]"
    r"|\);|->|\\\w"
)
_PROGRAM = re.compile(_SYNTAX)
_PROGRAM_OR_COMMAND = re.compile(
    rf"{_SYNTAX}|^(?:[$#%>]+ |//|/\*)|(?:^| )(?:--?|\.{{0,2}}/)[a-z]|;$|[-=]{{8}}|\":"
)


def is_fixed_pitch(line: Line) -> bool:
    """The font of a scan's invisible text says nothing of the print."""
    return all(
        (run := word.text_run).typeface.generic_family == "mono" and not run.is_invisible
        for word in line.words
    )


def listings_among(rows: list[Row], tags: PageTags, is_typewritten: bool) -> Iterator[range]:
    """In a document that `is_typewritten`, the font is no hint, and the signs must be plain."""
    for is_fixed, group in groupby(range(len(rows)), lambda at: _is_fixed_row(rows[at])):
        if not is_fixed:
            continue
        places = list(group)
        breaks = [b for a, b in pairwise(places) if _are_apart(rows[a][-1], rows[b][-1])]
        for start, stop in pairwise([places[0], *breaks, places[-1] + 1]):
            tag = tags.of_line(rows[start][-1])
            is_code = (tag and tag.is_code) or _reads_as_code(rows[start:stop], is_typewritten)
            if is_code and not _is_in_a_sentence(rows, start, stop):
                yield range(start, stop)


def _is_fixed_row(row: Row) -> bool:
    """A listing's own line numbers are often in the text's font."""
    return all(map(is_fixed_pitch, row[len(row) > 1 and row[0].text.isdecimal() :]))


def _are_apart(upper: Line, lower: Line) -> bool:
    return lower.baseline - upper.baseline > LAYOUT.widest_gap_in_code * upper.size


def _reads_as_code(rows: list[Row], is_typewritten: bool) -> bool:
    if 2 * sum(any(map(is_numeric, row[1:])) for row in rows) > len(rows):
        return False
    signs = _PROGRAM if is_typewritten else _PROGRAM_OR_COMMAND
    count = sum(any(signs.search(it.text) for it in row) for row in rows)
    if is_typewritten:
        return count > 1 and count >= LAYOUT.least_code_in_typescript * len(rows)
    return count >= LAYOUT.least_code * len(rows)


def _is_in_a_sentence(rows: list[Row], start: int, stop: int) -> bool:
    """A long name or address may fill a line of a paragraph."""
    if stop - start > 1 or not start:
        return False
    above, line = rows[start - 1][0], rows[start][0]
    is_next = line.baseline - above.baseline < LAYOUT.usual_leading * above.size
    return is_next and line.left < above.left + line.size and not above.text.endswith(":")
