"""The numbers that count the lines of a manuscript, a bill or a pleading in its margin."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from lembar.pdf.reading.extent import around
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.words import Line

_STEPS = (1, 5, 10)
_MOST_DIGITS = 5


def line_numbers_among(phrases: list[Line]) -> list[Line]:
    numbers = [it for it in phrases if it.text.isdecimal() and len(it.text) <= _MOST_DIGITS]
    if len(numbers) < LAYOUT.fewest_line_numbers:
        return []
    numbers.sort(key=lambda it: it.centre_x)
    outermost = [[it for it in numbers if it.shared_width(numbers[end]) > 0] for end in (0, -1)]
    found: list[Line] = []
    for column, is_left in zip(outermost, (True, False), strict=True):
        for run in _counts(sorted(column, key=lambda it: it.baseline)):
            if run[0] not in found and _count_lines(run, phrases, is_left):
                found += run
    return found


def _counts(column: list[Line]) -> Iterator[list[Line]]:
    """The stretches in which the numbers rise by one step."""
    for step in _STEPS:
        runs = [column[:1]]
        for upper, lower in pairwise(column):
            if int(lower.text) - int(upper.text) != step:
                runs.append([])
            runs[-1].append(lower)
        yield from (it for it in runs if len(it) >= LAYOUT.fewest_line_numbers)


def _count_lines(numbers: list[Line], phrases: list[Line], is_left: bool) -> bool:
    """A table's rows and a list's items each begin anew. Numbered lines run on past a number."""
    box, own = around(numbers), set(numbers)
    level = [it for it in phrases if it not in own and it.shared_height(box) > 0]
    inner = [it for it in level if (it.left > box.right if is_left else it.right < box.left)]
    if not inner or len(inner) < len(level):
        return False
    rows = rows_of(inner)
    # The other margin may be numbered too, so only a figure that is no bare number tells.
    amounts = sum(is_numeric(it) and not it.text.isdecimal() for it in inner)
    if 2 * amounts > len(rows):
        return False
    lines = [row[0 if is_left else -1] for row in rows]
    full = max(
        LAYOUT.full_line * sorted(it.width for it in lines)[len(lines) * 9 // 10],
        LAYOUT.narrowest_numbered_text * lines[0].size,
    )
    continued = [
        lower
        for upper, lower in pairwise(lines)
        if upper.width > full and not ends_a_sentence(upper.text) and not lower.text[0].isupper()
    ]
    if len(continued) < 2:
        return False
    if int(numbers[1].text) - int(numbers[0].text) > 1:
        return len(lines) > 2 * len(numbers)
    baselines = [it.baseline for it in numbers]
    steps = [lower - upper for upper, lower in pairwise(baselines)]
    if len(numbers) >= LAYOUT.fewest_ruler_numbers and max(steps) - min(steps) < numbers[0].size:
        return True
    return 2 * sum(_is_beside(it, baselines) for it in continued) > len(continued)


def _is_beside(line: Line, baselines: list[float]) -> bool:
    reach = line.size / 3
    return bisect_left(baselines, line.baseline - reach) < bisect_left(
        baselines, line.baseline + reach
    )
