"""Where Word's paragraphs are not the page model's: an address is one, and rows are several."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from lembar.office.word.planning.drop_capitals import without_drop_capital
from lembar.office.word.planning.labels import marker_before
from lembar.office.word.planning.measure import obstacles_of
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.spans import tabs_in
from lembar.pdf.reading.stacks import runs_on
from lembar.pdf.reading.tabs import gap_between
from lembar.pdf.reading.words import Line

_FEWEST_ADDRESS_LINES, _MOST_WORDS_IN_ADDRESS_LINE = 3, 6
_LEAST_NEW_INDENT, _NEXT_LINE = 1.5, 1.8
"""In ems."""
_WIDEST_STRETCH = 4
"""In ems. No space in a justified line is as wide."""


def regrouped(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    wholes = _with_parts_joined(paragraphs)
    return [row for it in _with_addresses_joined(wholes) for row in _rows_of(it)]


def cut_round(paragraph: Paragraph, pictures: Sequence[Extent]) -> list[Paragraph]:
    """The text of a cell takes no notice of pictures, so what stands beside one needs an indent."""
    obstacles = obstacles_of(paragraph, pictures)

    def beside(line: Line) -> list[Extent]:
        return [it for it in obstacles if it.shared_height(line) > line.size / 2]

    return _cut(paragraph, beside) if obstacles else [paragraph]


def cut_at_indents(paragraph: Paragraph) -> list[Paragraph]:
    """In Word, all lines but a paragraph's first start at one place."""
    first, *later = paragraph.lines
    if paragraph.alignment in ("center", "right") or paragraph.role == "code" or not later[1:]:
        return [paragraph]
    if paragraph.is_right_to_left or without_drop_capital(paragraph)[1]:
        return [paragraph]
    starts = {first: later[0].left}
    for above, line in pairwise(paragraph.lines):
        is_moved = abs(line.left - starts[above]) > _LEAST_NEW_INDENT * line.size
        starts[line] = line.left if is_moved else starts[above]
    return _cut(paragraph, starts.__getitem__) if len(set(starts.values())) > 1 else [paragraph]


def _cut(paragraph: Paragraph, kind_of: Callable[[Line], object]) -> list[Paragraph]:
    parts: list[Paragraph] = []
    for _kind, group in groupby(paragraph.lines, kind_of):
        part = replace(paragraph, lines=list(group), next_part=None)
        part.left, part.top, part.right, part.bottom = around(part.lines).edges
        if parts:
            part.role, part.marker, part.is_continuation = "body", None, True
        parts.append(part)
    parts[-1].next_part = paragraph.next_part
    return parts


def is_address(paragraph: Paragraph) -> bool:
    """A few short lines that each begin anew. In a narrow box, they may all have looked full."""
    lines = paragraph.lines
    return (
        paragraph.role == "body"
        and _FEWEST_ADDRESS_LINES <= len(lines) <= LAYOUT.most_address_lines
        and all(len(it.words) <= _MOST_WORDS_IN_ADDRESS_LINE for it in lines)
        and all(it.text[0].isupper() or it.text[0].isdigit() for it in lines)
        and not any(runs_on(*pair) for pair in pairwise(lines))
    )


def _with_parts_joined(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """What stands beside a picture is a part of its own, and the rest comes right under it."""
    wholes: list[Paragraph] = []
    for part in paragraphs:
        last = wholes[-1] if wholes and wholes[-1].next_part is part else None
        if last and 0 < part.lines[0].baseline - last.lines[-1].baseline < _NEXT_LINE * part.size:
            lines, notes = [*last.lines, *part.lines], last.notes | part.notes
            whole = wholes[-1] = replace(last, lines=lines, notes=notes, next_part=part.next_part)
            whole.left, whole.top, whole.right, whole.bottom = around(lines).edges
        else:
            wholes.append(part)
    return wholes


def _rows_of(paragraph: Paragraph) -> list[Paragraph]:
    """Entries of a contents page end flush, and so may have looked like justified lines."""
    if paragraph.role not in ("body", "item") or not all(map(_is_row, paragraph.lines)):
        return [paragraph]
    first, *later = paragraph.lines
    rows = [replace(paragraph, lines=[first], alignment="left", next_part=None)]
    rows += (Paragraph(*it.edges, [it], paragraph.room, notes=paragraph.notes) for it in later)
    rows[0].left, rows[0].top, rows[0].right, rows[0].bottom = first.edges
    return rows if later else [paragraph]


def _is_row(line: Line) -> bool:
    gaps = (gap_between(*pair) for pair in pairwise(line.words))
    return bool(tabs_in(line)) and max(gaps) > _WIDEST_STRETCH * line.size


def _with_addresses_joined(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """Short lines that only line breaks part are one paragraph, and keep their breaks."""
    groups: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if groups and paragraph.follows_line_break:
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    for group in groups:
        lines = [line for it in group for line in it.lines]
        if len(group) > 1 and _are_an_address(group, lines):
            box, alignment = around(group), group[0].alignment
            if all(abs(it.left - box.left) < 1 for it in lines):
                alignment = "left"
            elif all(abs(it.centre_x - box.centre_x) < 1 for it in lines):
                alignment = "center"
            joined = replace(
                group[0], lines=lines, alignment=alignment, forced_lines=frozenset(lines[1:])
            )
            joined.left, joined.top, joined.right, joined.bottom = box.edges
            yield joined
        else:
            yield from group


def _are_an_address(group: list[Paragraph], lines: list[Line]) -> bool:
    steps = [lower.baseline - upper.baseline for upper, lower in pairwise(lines)]
    return (
        max(steps) - min(steps) < 1
        and all(len(it.text) <= LAYOUT.longest_address_line and not tabs_in(it) for it in lines)
        and all(it.role == "body" and not (it.notes or it.next_part) for it in group)
        and not any(marker_before(it) or it.is_continuation for it in group)
    )
