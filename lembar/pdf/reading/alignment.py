"""How a paragraph's lines are aligned in their column."""

from lembar.pdf.reading.blocks import Alignment
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, is_right_to_left


def are_centred(one: Line, other: Line) -> bool:
    return abs(one.centre_x - other.centre_x) < LAYOUT.same_margin * one.size


def alignment_of(lines: list[Line], box: Extent, room: Extent) -> Alignment:
    size = lines[0].size
    edge = LAYOUT.same_margin * size
    before, after = box.left - room.left, room.right - box.right
    if len(lines) == 1:
        if abs(before - after) < max(size, LAYOUT.centring_slack * room.width) and min(
            before, after
        ) > min(LAYOUT.least_centring_margin * size, LAYOUT.least_centring_share * room.width):
            return "center"
        return (
            "right"
            if after < min(size, before / 2)
            and before
            > min(LAYOUT.flush_right_indent * size, LAYOUT.flush_right_share * room.width)
            else "left"
        )
    is_reversed = is_right_to_left(lines[0].text)
    lefts = [line.left - box.left < edge for line in lines]
    rights = [box.right - line.right < edge for line in lines]
    starts, ends = (rights, lefts) if is_reversed else (lefts, rights)
    if (
        all(ends[:-1])
        and (all(starts[1:]) or (starts[0] and len({round(it.left) for it in lines[1:]}) == 1))
        and (len(lines) > 2 or abs(before if is_reversed else after) < LAYOUT.flush_margin)
    ):
        return "justify"
    if not all(lefts) and all(are_centred(lines[0], line) for line in lines):
        return "center"
    return (
        "right"
        if all(rights)
        and not all(lefts)
        and (is_reversed or len(lines) > 2 or before > LAYOUT.flush_right_indent * size)
        else "left"
    )
