"""The rows of a column of text whose gaps lie under one another, as a table's do."""

from collections.abc import Iterator

from lembar.pdf.reading.extent import around
from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.entries import CAPTION, Gap, gaps_in, is_numeric
from lembar.pdf.reading.tables.rules import Rulings, between


def aligned_runs(rows: list[Row]) -> Iterator[range]:
    """From a row with gaps to the last one that has gaps in the same places."""
    at = 0
    while at < len(rows):
        last = at
        if len(rows[at]) > 1 and gaps_in(rows[at]) and not CAPTION.match(rows[at][0].text):
            last = _last_aligned(rows, at)
        if last > at:
            yield range(at, last + 1)
        at = last + 1


def extended(run: range, rows: list[Row], done: int, rules: Rulings) -> range:
    """By the lone lines of its header, from row `done` at most, and those of its last row."""
    own = rows[run.start : run.stop]
    box = around(line for row in own for line in row)
    second = min(row[1].left for row in own if len(row) > 1)

    def has_edge(top: float, bottom: float) -> bool:
        return any(
            top < it.place < bottom and it.covers(box.left, box.right, LAYOUT.table_edge_min_cover)
            for it in between(rules.level, top, bottom)
        )

    def heads(at: int) -> bool:
        line, below = rows[at][0], rows[at + 1][0]
        is_near = below.baseline - line.baseline < LAYOUT.table_top_max_pitch * line.size
        is_title = line.size >= LAYOUT.table_top_max_size * below.size or CAPTION.match(line.text)
        if is_title or not is_near:
            return False
        y = line.baseline
        is_under_rule = has_edge(y - LAYOUT.table_top_rule_reach * line.size, y)
        is_parted = has_edge(y, below.baseline)
        start = second - LAYOUT.table_top_overhang * line.size
        if line.left > start and line.right < box.right + line.size:
            return is_under_rule or not is_parted
        is_short = line.width < LAYOUT.table_top_max_share * box.width
        return is_under_rule and is_short and not is_parted

    def trails(at: int) -> bool:
        line, above = rows[at][0], rows[at - 1][0]
        is_tight = line.baseline - above.baseline < LAYOUT.table_tail_max_pitch * line.size
        is_alike = abs(line.size - above.size) < LAYOUT.table_tail_size_slack
        is_in_a_column = line.left > second - LAYOUT.entry_graze or (
            line.right < second and line.text[0].islower()
        )
        is_parted = has_edge(above.baseline, line.baseline)
        return is_tight and is_alike and is_in_a_column and not is_parted

    start, stop = max(run.start, done), run.stop
    highest = max(done, run.start - LAYOUT.table_max_top_lines)
    while start > highest and len(rows[start - 1]) == 1 and heads(start - 1):
        start -= 1
    lowest = min(len(rows), run.stop + LAYOUT.table_max_tail_lines)
    while stop < lowest and len(rows[stop]) == 1 and trails(stop):
        stop += 1
    return range(start, stop)


def _last_aligned(rows: list[Row], first: int) -> int:
    last, gaps, most_entries = first, gaps_in(rows[first]), len(rows[first])
    for at in range(first + 1, len(rows)):
        if not (row := rows[at]):
            continue
        if _is_far(rows[at - 1], row) or CAPTION.match(row[0].text):
            break
        open_gaps = _left_open(gaps, row)
        if own := gaps_in(row):
            is_wider = len(row) >= most_entries + LAYOUT.table_new_header_columns
            if last - first > 1 and (not open_gaps or (is_wider and _is_new_header(rows, at))):
                break
            last, gaps = at, own if len(own) >= len(open_gaps) else open_gaps
            most_entries = max(most_entries, len(row))
        elif at - last > LAYOUT.table_max_lone_lines or (
            2 * len(open_gaps) <= len(gaps)
            and not _is_subheading(row, rows[last], rows[at + 1 : at + 2])
        ):
            break
    return last


def _is_new_header(rows: list[Row], at: int) -> bool:
    """Words, set off under rows with values: a statement's entries follow its summary so."""
    earlier, above, row = rows[at - 2 : at + 1]
    if not (earlier and above) or any(map(is_numeric, row)):
        return False
    pitch = above[0].baseline - earlier[0].baseline
    is_set_off = row[0].baseline - above[0].baseline > LAYOUT.table_new_header_pitch * pitch
    return is_set_off and (is_numeric(above[-1]) or (row[0].is_bold and not above[-1].is_bold))


def _left_open(gaps: list[Gap], row: Row) -> list[Gap]:
    graze = LAYOUT.table_gap_graze
    spans = [(line.left - graze, line.right + graze) for line in row]
    return [it for it in gaps if not any(a <= it[0] and b >= it[1] for a, b in spans)]


def _is_far(upper: Row, lower: Row) -> bool:
    farthest = LAYOUT.table_max_pitch * lower[0].size
    return bool(upper) and lower[0].baseline - upper[0].baseline > farthest


def _is_subheading(row: Row, last: Row, following: list[Row]) -> bool:
    """One line across the columns, between rows that share several gaps."""
    longest = LAYOUT.table_subheading_max_share * (last[-1].right - last[0].left)
    return row[-1].right - row[0].left < longest and any(
        len(gaps_in(it)) > 1 and len(_left_open(gaps_in(last), it)) > 1 for it in following
    )
