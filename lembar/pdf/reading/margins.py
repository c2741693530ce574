"""Running headers and footers: lines at a page's edge that its neighbours repeat, or that number
it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.words import Line, usual_size

_MARGIN = 0.14
_DEEPEST_NUMBER = 0.3
_MOST_ROWS = 4
_SET_APART = 0.95
"""In ems of white space."""
_PAGE_NUMBER = re.compile(
    r"[-–—\[(\s]*((page|p\.|seite|halaman|hal\.|página|pagina|стр\.|第)\s*)?(\d{1,4}|[ivxl]{1,6})"
    r"(\s*(of|/|von|dari|de|sur|из)\s*\d{1,4})?[-–—\])页\s]*",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")


@dataclass
class Edge:
    """The outermost rows at the top or the bottom, in groups that stand apart, outermost first."""

    groups: list[list[Row]]
    close: list[Row]
    """The next rows, which do not stand apart from the text."""
    prints: set[tuple[str, int]]
    """The words of each phrase without its numbers, and roughly where it is."""

    @classmethod
    def of(cls, lines: list[Line], page: Extent, at_top: bool) -> "Edge":
        def depth(line: Line) -> float:
            return (line.centre_y if at_top else page.height - line.centre_y) / page.height

        rows = rows_of(it for it in lines if depth(it) < 0.5)[:: 1 if at_top else -1]
        groups: list[list[Row]] = []
        group: list[Row] = []
        largest = 1.25 * usual_size(lines)
        for row, inner in zip(rows[:_MOST_ROWS], [*rows[1:], None], strict=False):
            is_number = len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text)
            if depth(row[0]) > (_DEEPEST_NUMBER if is_number and not at_top else _MARGIN):
                break
            if (
                not is_number
                and not _is_artifact(row)
                and max(it.size for it in row) > max(largest, 13)
            ):
                break
            group.append(row)
            gap = -row[0].shared_height(inner[0]) if inner else page.height
            if _is_artifact(row) or (
                gap > (0.4 if is_number else _SET_APART) * row[0].size
                and not _heads_columns(row, inner)
            ):
                groups.append(group)
                group = []
        outer = [line for group in groups for row in group for line in row]
        close = list(takewhile(lambda row: len(row) < 3, group))
        prints = {_print(line, step) for line in outer for step in (-1, 0, 1)}
        return cls(groups, close, prints | {(it.text, 0) for row in close for it in row})

    def running(self, neighbours: Iterable["Edge"]) -> list[Line]:
        known = set().union(*(edge.prints for edge in neighbours))
        found: list[Line] = []
        for group in self.groups:
            lines = [line for row in group for line in row]
            repeated = [it for it in lines if _print(it) in known]
            is_numbered = (
                any(_PAGE_NUMBER.fullmatch(group[0][end].text) for end in (0, -1)) and not found
            )
            is_alone = len(group) == 1 and len(group[0]) <= 3
            is_repeated = 2 * sum(len(it.text) for it in repeated) >= sum(
                len(it.text) for it in lines
            )
            if not (
                _is_artifact(lines)
                or is_repeated
                or (is_alone and (is_numbered or (repeated and not found)))
            ):
                return found
            found += lines
        for row in self.close:
            is_same = [(it.text, 0) in known and len(it.text) > 12 for it in row]
            if not any(is_same) or not all(
                same or is_page_number(it.text) for it, same in zip(row, is_same, strict=True)
            ):
                break
            found += row
        return found


def is_page_number(text: str) -> bool:
    return _PAGE_NUMBER.fullmatch(text) is not None


def without_numbers(text: str) -> str:
    return _DIGITS.sub("#", text)


def page_number_of(running: Iterable[Paragraph], previous: int | None) -> int | None:
    """Of the numbers in a page's header and footer, the one that most likely counts it."""
    lines = [line for paragraph in running for line in paragraph.lines]
    numbers = [int(it) for line in lines for it in _DIGITS.findall(line.text) if len(it) < 5]
    if (previous or 0) + 1 in numbers:
        return (previous or 0) + 1
    alone = (found[3] for line in lines if (found := _PAGE_NUMBER.fullmatch(line.text)))
    ends = (
        line.words[end].text for line in lines for end in (0, -1) if len(line.words[end].text) < 4
    )
    return next((int(it) for it in (*alone, *ends) if it.isdecimal()), None)


def _print(line: Line, step: int = 0) -> tuple[str, int]:
    return without_numbers(line.text), round(line.baseline / 3) + step


def _is_artifact(lines: list[Line]) -> bool:
    return len(lines) <= 4 and all(
        it.words[0].letters[0].setting.marking.is_artifact for it in lines
    )


def _heads_columns(row: Row, inner: Row | None) -> bool:
    """A table's header or its last row may stand at the same place on every page, too."""
    if not inner or min(len(row), len(inner)) < 3:
        return False
    return sum(any(it.shared_width(other) > 0 for other in inner) for it in row) >= 3
