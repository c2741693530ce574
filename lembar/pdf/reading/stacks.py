"""Rows as lines, and lines as stacks: runs of one size, with no extra space between any two."""

from dataclasses import replace
from itertools import pairwise

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.words import Line


def runs_on(line: Line, following: Line) -> bool:
    """Whether the words alone say that the sentence goes on."""
    text = line.text
    is_broken = text[-1] in "-\xad" and text[-2:-1].isalpha()
    return is_broken or (following.text[0].islower() and not ends_a_sentence(text))


def stacks_of(rows: list[Row]) -> list[list[Line]]:
    lines = [Line.joining(row) for row in _with_satellites(_with_drop_capitals(rows))]
    stacks = [lines[:1]] if lines else []
    steps = [lower.baseline - upper.baseline for upper, lower in pairwise(lines)]
    for at, lower in enumerate(lines[1:]):
        if not _is_next_line(lines, steps, at, is_first=len(stacks[-1]) == 1):
            stacks.append([])
        stacks[-1].append(lower)
    return stacks


def _is_next_line(lines: list[Line], steps: list[float], at: int, is_first: bool) -> bool:
    upper, lower, step = lines[at], lines[at + 1], steps[at]
    size, is_running = max(upper.size, lower.size), runs_on(upper, lower)
    if upper.size != lower.size and not _ends_in_size_of(upper, lower):
        is_uncertain = is_running or lower.words[0].text_run.is_invisible
        tolerance = LAYOUT.same_uncertain_size if is_uncertain else LAYOUT.same_type_size
        if abs(upper.size - lower.size) > tolerance * size:
            return False
    if not LAYOUT.least_leading * size < step <= LAYOUT.widest_leading * size:
        return False
    if upper.shared_width(lower) < -LAYOUT.widest_stagger * size:
        return False
    if not is_first and step <= min(steps[at - 1 : at + 2]) + LAYOUT.leading_rounding:
        return True
    reach = LAYOUT.leading_reach
    near = {
        other: steps[other]
        for other in range(max(at - reach, 0), min(at + reach + 1, len(steps)))
        if other != at
        and steps[other] > LAYOUT.tightest_leading * size
        and abs(lines[other].size - size) + abs(lines[other + 1].size - size)
        < LAYOUT.same_type_size * size
    }
    beside = [near[it] for it in (at - 1, at + 1) if it in near]
    usual = min(beside or near.values(), default=LAYOUT.usual_leading * size)
    if is_first and near:
        usual = min(usual, max(min(near.values()), is_running * step / LAYOUT.first_leading_slack))
    slack = LAYOUT.run_on_leading_slack if is_running else LAYOUT.leading_slack
    return step <= usual * slack + LAYOUT.leading_rounding


def _ends_in_size_of(upper: Line, lower: Line) -> bool:
    """A phrase in other type may begin in one line and fill the next. A note's mark is none."""
    ending = upper.words[-LAYOUT.fewest_words_in_full_line :]
    return all(abs(it.size - lower.size) < LAYOUT.same_type_size * lower.size for it in ending)


def _with_satellites(rows: list[Row]) -> list[Row]:
    """The limits and fractions of inline mathematics go to the line that they reach into."""
    kept: list[Row] = []
    waiting: Row = []
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        shares = _share_inside(row, kept[-1] if kept else None), _share_inside(row, below)
        if max(shares) < LAYOUT.satellite_overlap:
            kept.append(_merged(row, waiting) if waiting else row)
            waiting = []
        elif shares[0] >= shares[1]:
            kept[-1] = _merged(kept[-1], row)
        else:
            waiting += row
    if waiting:
        kept[-1] = _merged(kept[-1], waiting)
    return kept


def _share_inside(row: Row, host: Row | None) -> float:
    if not host or row[0].top >= host[0].bottom or host[0].top >= row[0].bottom:
        return 0
    is_within = host[0].left <= row[0].left and row[-1].right <= host[-1].right + host[-1].size
    is_slight = sum(it.width for it in row) < LAYOUT.satellite_width * sum(it.width for it in host)
    if not (is_within and is_slight) or any(len(it.text) > 1 and it.text.isalpha() for it in row):
        return 0
    return row[0].shared_height(host[0]) / (row[0].height or 1)


def _merged(host: Row, satellites: Row) -> Row:
    line = Line.joining(host)
    words = list(line.words)
    for satellite in satellites:
        at = sum(word.left <= satellite.left for word in words)
        words[at:at] = satellite.words
    whole = Line.of(words)
    return [replace(whole, top=line.top, bottom=line.bottom, baseline=line.baseline)]


def _with_drop_capitals(rows: list[Row]) -> list[Row]:
    """A drop capital goes to the top line beside it."""
    for at, own in enumerate(rows):
        if not own or len((capital := own[0]).text) > 1 or not capital.text.isupper():
            continue
        beside = [
            row
            for row in rows[max(at - 2 * LAYOUT.measure_reach, 0) : at + 2]
            if row
            and (line := row[row[0] is capital :][:1])
            and capital.size > LAYOUT.drop_capital_size * line[0].size
            and capital.top < line[0].centre_y < capital.baseline
            and abs(line[0].left - capital.right) < line[0].size
        ]
        if len(beside) > 1:
            own.remove(capital)
            first = beside[0][0]
            first.words[0].follows_space = False
            beside[0][0] = Line.of([*capital.words, *first.words])
            for row in beside[1:]:
                row[0] = replace(row[0], left=capital.left)
    return [row for row in rows if row]
