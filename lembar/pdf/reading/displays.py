"""Takes code and formulas out of a column's rows, before tables and paragraphs are sought there."""

from collections.abc import Iterator

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent, edges_around
from lembar.pdf.reading.formulas import formulas_among
from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.listings import listings_among
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line


def with_displays(
    rows: list[Row], room: Extent, tags: PageTags, is_typewritten: bool
) -> Iterator[Paragraph | list[Row]]:
    """The displays, and the rows between them."""
    done = 0
    for taken in listings_among(rows, tags, is_typewritten):
        yield from _with_formulas(rows[done : taken.start], room, tags)
        lines = [Line.joining(row) for row in rows[taken.start : taken.stop]]
        yield Paragraph(*edges_around(lines), lines, room, role="code", tag=tags.of_line(lines[0]))
        done = taken.stop
    yield from _with_formulas(rows[done:], room, tags)


def _with_formulas(
    rows: list[Row], room: Extent, tags: PageTags
) -> Iterator[Paragraph | list[Row]]:
    """A formula's lines are its phrases as they were drawn: a numerator before its denominator."""
    done = 0
    for taken in formulas_among(rows, room, tags):
        yield rows[done : taken.start]
        lines = [line for row in rows[taken.start : taken.stop] for line in row]
        lines.sort(key=lambda it: it.words[0].text_run.order)
        tag = tags.of_line(lines[0])
        yield Paragraph(*edges_around(lines), lines, room, "center", "formula", tag=tag)
        done = taken.stop
    yield rows[done:]
