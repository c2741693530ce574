"""Makes one paragraph or table of two parts, where Word will break it about as the PDF does.

Elsewhere the parts stay two, as they would otherwise leave their places.
"""

from lembar.office.word.plan import SOFT_HYPHEN, Item, ParagraphPlan, TablePlan
from lembar.office.word.planning.runs import end_with
from lembar.office.word.stacking import Placement
from lembar.pdf.reading.extent import Extent

_MOST_PULLED_LINES, _MOST_LINES_FROM_TOP = 2, 1.5
"""How many lines may move back to the column before, and how low the rest may have begun."""
_SAME_EDGE, _MOST_PULLED_HEIGHT, _TABLE_FROM_TOP = 4.0, 60.0, 24.0
"""In points."""


def joined(
    tail: Placement, item: Item, room: Extent, top: float, spare: float, *, may_shift: bool = False
) -> Placement | None:
    """`spare` is the height left under the tail. Unless `may_shift`, a table's rows must stay."""
    if isinstance(tail.item, ParagraphPlan) and isinstance(item, ParagraphPlan):
        pulled = _join_paragraph(tail, tail.item, item, room, top, spare)
    elif isinstance(tail.item, TablePlan) and isinstance(item, TablePlan):
        pulled = _join_table(tail, tail.item, item, room, top, spare, may_shift)
    else:
        pulled = None
    if pulled is None:
        return None
    tail.rest = Placement(item, room, top - pulled, begun_in=tail.first_part)
    return tail.rest


def _join_paragraph(
    tail: Placement,
    last: ParagraphPlan,
    rest: ParagraphPlan,
    room: Extent,
    top: float,
    spare: float,
) -> float | None:
    """Gives the height of the lines that Word will move back."""
    first, head = tail.first_part, tail.first_part.item
    if last.joint is None or not rest.is_continuation or not isinstance(head, ParagraphPlan):
        return None
    is_lone_line = head is last and head.line_count == 1
    leading = rest.leading if is_lone_line and rest.line_count > 1 else head.leading
    pulled, keeps_two = (
        int(min(max(spare / leading, 0), _MOST_PULLED_LINES + 1)),
        min(last.line_count, rest.line_count) > 1,
    )
    if pulled > min(_MOST_PULLED_LINES, rest.line_count - 1):
        return None
    if (
        rest.top - top > _MOST_LINES_FROM_TOP * leading
        or head.is_right_to_left != rest.is_right_to_left
    ):
        return None
    if not _share_measure(head, first.room, rest, room, is_lone_line):
        return None
    end_with(last.runs, last.joint if last.joint != SOFT_HYPHEN or last.runs[-1].text else "")
    head.is_exact, head.leading = head.is_exact or rest.is_exact, leading
    head.justification = "both" if rest.justification == "both" else head.justification
    first.keeps_two_lines, rest.bottom = keeps_two, rest.top + rest.line_count * leading
    return leading * (pulled - (keeps_two and pulled + 1 == rest.line_count))


def _share_measure(
    head: ParagraphPlan, own: Extent, rest: ParagraphPlan, room: Extent, is_lone_line: bool
) -> bool:
    """Gives the head indents that suit both, if there are any."""
    if head.is_right_to_left:
        shift = (room.right - rest.right) - (own.right - head.right)
    else:
        shift = (rest.left - room.left) - (head.left - own.left)
    needed = rest.width - (room.width - own.width)
    if not is_lone_line and (abs(shift) > _SAME_EDGE or needed > head.widest + _SAME_EDGE):
        return False
    shift *= is_lone_line
    width = max(head.width - shift, needed)
    head.first_indent -= shift
    head.tabs = [it._replace(offset=it.offset - shift) for it in head.tabs]
    if head.is_right_to_left:
        head.left, head.right = head.right - shift - width, head.right - shift
    else:
        head.left, head.right = head.left + shift, head.left + shift + width
    head.widest = max(min(head.widest, rest.widest), width)
    return True


def _join_table(
    tail: Placement,
    last: TablePlan,
    rest: TablePlan,
    room: Extent,
    top: float,
    spare: float,
    may_shift: bool,
) -> float | None:
    """Gives the height of the rows that Word will move back."""
    head = tail.first_part.item
    if not (rest.is_continuation and isinstance(head, TablePlan) and len(rest.xs) == len(last.xs)):
        return None
    xs = [x - tail.room.left + room.left for x in last.xs]
    first, ys = rest.repeated_rows, rest.ys
    fitting = [y - ys[first] for y in ys[first:] if y - ys[first] <= max(spare, 0)]
    is_in_place = rest.top - top < _TABLE_FROM_TOP and spare < _MOST_PULLED_HEIGHT
    if not is_in_place or len(fitting) == len(ys) - first or (fitting[-1] and not may_shift):
        return None
    has_other_header = head is not last and head.header_rows != rest.repeated_rows
    if has_other_header or rest.repeated_rows >= len(head.ys) - 1 or not _fits(rest, xs):
        return None
    rest.xs, rest.padding, head.header_rows = xs, head.padding, rest.repeated_rows
    if rest.has_split_row and _mend_row(last, rest):
        rest.repeated_rows += 1
    return fitting[-1]


def _fits(table: TablePlan, xs: list[float]) -> bool:
    return all(
        xs[cell.columns.start] - 1 <= it.left and it.right <= xs[cell.columns.stop] + 1
        for cell in table.cells
        for it in cell.items
    )


def _mend_row(last: TablePlan, rest: TablePlan) -> bool:
    """Moves the text of the rest's first row to the cells that it goes on from."""
    ends = {
        it.columns: it.items[-1]
        for it in last.cells
        if it.items and it.rows.stop == len(last.ys) - 1
    }
    carried = [it for it in rest.cells if it.rows.start == rest.repeated_rows and it.items]
    if not all(isinstance(ends.get(it.columns), ParagraphPlan) for it in carried):
        return False
    for cell in carried:
        whole = ends[cell.columns]
        for part in cell.items:
            if isinstance(whole, ParagraphPlan) and isinstance(part, ParagraphPlan):
                end_with(whole.runs, " " if whole.joint is None else whole.joint)
                whole.runs += part.runs
                whole.joint, whole.right = part.joint, whole.left + max(whole.width, part.width)
                whole.widest = max(min(whole.widest, part.widest), whole.width)
        cell.items = []
    last.ends_in_split_row = True
    return True
