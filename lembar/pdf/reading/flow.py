"""Links the parts of a paragraph or a table that runs on into the next column or page."""

import re
from collections.abc import Iterator

from lembar.pdf.reading.blocks import Block, Column, Figure, PageLayout, Paragraph, Table
from lembar.pdf.reading.list_markers import text_start
from lembar.pdf.reading.margins import is_in_margin
from lembar.pdf.reading.page_numbers import around_numerals, without_numbers
from lembar.pdf.reading.paragraphs import had_room
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.stacks import runs_on
from lembar.pdf.reading.tables.entries import has_leader
from lembar.pdf.reading.tables.row_joining import join_split_row

_FLOWING = ("body", "item")
_AMOUNT = re.compile(r"\D{0,4}\d+[.,]\d[\d.,]*\D{0,4}|(?!(?:19|20)\d\d$)\d+")


class ContinuationLinker:
    """It is shown the pages in their order. It remembers only the last two, so that a run of pages
    is linked as it is in the whole.
    """

    def __init__(self) -> None:
        self.open_paragraph: Paragraph | None = None
        """The latest, which the next column may yet continue."""
        self._last_block: Block | None = None
        self._header: list[list[str]] = []
        self._before: PageLayout | None = None
        self._skipped = 0
        self._offset: int | None = None
        """By how much a counter that has proved to be the page's number exceeds its index."""
        self._offset_proved_on = 0

    def link(self, page: PageLayout) -> None:
        before = self._before if self._before and self._before.index + 1 == page.index else None
        self._before, is_first = page, True
        numbered_before = before if before and is_numbered_on(before, page) else None
        page.starts_afresh = before is not None and _starts_afresh(before, page)
        if not before or page.starts_afresh:
            self.open_paragraph, self._offset = None, None
            self._last_block = self._last_block if numbered_before else None
        if before and self._last_block not in before.blocks:
            self._last_block = None
        open_paragraph = self.open_paragraph
        for column in (column for zone in page.zones for column in zone):
            for block, is_at_break in _with_breaks(column):
                is_outer = _is_outer_line(block, page)
                if isinstance(block, Table):
                    self._link_table(block, page, before if is_first else None)
                elif isinstance(block, Paragraph) and block.role != "caption":
                    self._link_paragraph(block, is_at_break, is_outer)
                if not self._is_interlude(block, page, numbered_before, is_first):
                    self._last_block, is_first = block, False
        self._settle_number(page, before if open_paragraph and open_paragraph.next_part else None)
        is_bare = len(page.lines()) < 3 and page.text_area.bottom < page.frame.page.centre_y
        if is_bare and self.open_paragraph in page.blocks:
            self.open_paragraph = None

    def _is_interlude(
        self, block: Block, page: PageLayout, numbered_before: PageLayout | None, is_first: bool
    ) -> bool:
        """What may stand between a table's parts: "Carried forward", or its title once more."""
        if not isinstance(block, Paragraph):
            return isinstance(block, Figure)
        if is_first and _says_continued(block):
            return True
        if not (isinstance(self._last_block, Table) and page.numbers):
            return False
        if not is_first:
            return _is_outer_line(block, page)
        return numbered_before is not None and (
            _is_outer_line(block, page)
            or any(
                isinstance(it, Paragraph) and it.text == block.text for it in numbered_before.blocks
            )
        )

    def _settle_number(self, page: PageLayout, runs_on_from: PageLayout | None) -> None:
        """No invoice's text runs on into the next one's, so a number that rises between two such
        pages only counts them.
        """
        plain = [it for it in page.counters if not it.is_serial]
        if runs_on_from and len(plain) == 1:
            self._offset, self._offset_proved_on = plain[0].value - page.index, page.index
        elif page.index > self._offset_proved_on + 1:
            self._offset = None
        for each in filter(None, (runs_on_from, page)):
            own = [it for it in each.counters if it.value - each.index == self._offset]
            if not each.numbers:
                each.numbers = [it for it in own if not it.is_serial]
                each.counters = [it for it in each.counters if it not in each.numbers]

    def _link_paragraph(self, paragraph: Paragraph, is_at_break: bool, is_outer: bool) -> None:
        last = self.open_paragraph
        is_next = last is self._last_block
        if (
            last
            and (is_at_break or not is_next)
            and _continues(last, paragraph, is_sure=not is_next)
        ):
            last.next_part, paragraph.is_continuation = paragraph, True
            paragraph.role, paragraph.marker = "body", None
        elif (
            last
            and _is_unfinished(last)
            and self._skipped < LAYOUT.most_interposed
            and (
                paragraph.size < LAYOUT.interposed_size * last.size
                or (is_outer and paragraph.role == "body")
                or (is_at_break and paragraph.role == "code")
            )
        ):
            self._skipped += 1
            return  # Small print, such as a figure's note, may come between the parts.
        self.open_paragraph, self._skipped = paragraph, 0

    def _link_table(self, table: Table, page: PageLayout, before: PageLayout | None) -> None:
        """The page `before` is given only for the table that opens this one."""
        last, header = self._last_block, self._header
        self._header = _texts(table, max(table.header_rows, 1))
        if before and isinstance(last, Table) and len(last.xs) == len(table.xs):
            rows, repeated = _texts(table), 0
            while (
                repeated < min(len(header), len(rows) - 1)
                and rows[repeated] == header[repeated]
                and (
                    _is_styled_header(table) or not _is_record(rows[repeated], [rows, _texts(last)])
                )
            ):
                repeated += 1
            widths = zip(last.xs[1:-1], table.xs[1:-1], strict=True)
            is_aligned = all(
                abs((a - last.left) - (b - table.left)) < LAYOUT.same_table_column * last.width
                for a, b in widths
            )
            if repeated or (is_aligned and not (table.header_rows and _is_styled_header(table))):
                table.is_continuation, table.repeated_rows, table.header_rows = (
                    True,
                    repeated,
                    repeated,
                )
                join_split_row(last, table, (before.artwork, page.artwork))


def is_numbered_on(before: PageLayout, page: PageLayout) -> bool:
    return before.number is not None and page.number == before.number + 1


def _starts_afresh(before: PageLayout, page: PageLayout) -> bool:
    """Its number starts again, it opens as the page before did, or its header names another."""
    if page.number is not None and page.number <= (before.number or 1):
        return True
    first, other = (next(iter(it.blocks), None) for it in (page, before))
    if (
        isinstance(first, Paragraph)
        and isinstance(other, Paragraph)
        and not _says_continued(first)
        and _label_of(first.lines[0].text) == _label_of(other.lines[0].text)
    ):
        return True
    own, earlier = _running_text(page), _running_text(before)
    changed = set(map(_label_of, own - earlier)) & set(map(_label_of, earlier - own))
    return bool(changed) and not is_numbered_on(before, page)


def _label_of(text: str) -> str:
    return without_numbers(text.partition(":")[0])


def _running_text(page: PageLayout) -> set[str]:
    rising = [*page.numbers, *page.counters]
    return {"".join(around_numerals(it.lines, rising)) for it in (*page.header, *page.footer)}


def _is_outer_line(block: Block, page: PageLayout) -> bool:
    """Like a header or a footer, though it is not repeated."""
    return (
        isinstance(block, Paragraph)
        and len(block.lines) == 1
        and block in (page.blocks[0], page.blocks[-1])
        and is_in_margin(block, page.frame.page)
    )


def _with_breaks(column: Column) -> Iterator[tuple[Block, bool]]:
    """Each block, and whether it is the first of its region."""
    room = None
    for block in column.blocks:
        yield block, isinstance(block, Paragraph) and block.room is not room
        if isinstance(block, Paragraph) and block.role != "caption":
            room = block.room


def _is_unfinished(paragraph: Paragraph) -> bool:
    return (
        paragraph.role in _FLOWING
        and (len(paragraph.lines) > 1 or paragraph.width > LAYOUT.full_line * paragraph.room.width)
        and not ends_a_sentence(paragraph.text)
    )


def _says_continued(block: Block) -> bool:
    return isinstance(block, Paragraph) and "continu" in block.text[-30:].lower()


def _texts(table: Table, count: int | None = None) -> list[list[str]]:
    rows = table.rows()[:count]
    return [[" ".join([it.text for it in cell.lines]) for cell in row] for row in rows]


def _is_record(row: list[str], parts: list[list[list[str]]]) -> bool:
    """The same charge may open two pages. A header has no amount, and stands once in each part."""
    return any(map(_AMOUNT.fullmatch, row)) or any(rows.count(row) > 1 for rows in parts)


def _is_styled_header(table: Table) -> bool:
    first, *_rest, last = (
        [cell for cell in row if cell.lines] for row in (*table.rows(), *table.rows()[-1:])
    )
    return bool(first and last) and first[-1].lines[0].is_bold and not last[-1].lines[0].is_bold


def _continues(last: Paragraph, paragraph: Paragraph, is_sure: bool) -> bool:
    """With `is_sure`, only if the words say so."""
    one, other = last.tag, paragraph.tag
    if last.role not in _FLOWING or paragraph.role not in _FLOWING:
        return False
    if one and other and one.role in ("/P", "/LI") and one.block == other.block:
        return True
    upper, lower = last.lines[-1], paragraph.lines[0]
    if paragraph.marker or abs(upper.size - lower.size) > LAYOUT.same_type_size * upper.size:
        return False
    room = upper.right - last.room.left if last.is_right_to_left else last.room.right - upper.left
    measure = max(line.right for line in last.lines) - upper.left if len(last.lines) > 2 else room
    if runs_on(upper, lower):
        is_long = upper.width > LAYOUT.full_run_on_line * min(room, measure)
        return is_long and len(upper.text) >= LAYOUT.shortest_run_on_line
    if is_sure or (one and other) or upper.is_bold != lower.is_bold:
        return False
    if len(upper.text) < LAYOUT.shortest_broken_line or has_leader([upper]):
        return False
    if not _is_set_as_continuation(last, paragraph):
        return False
    if not ends_a_sentence(upper.text):
        is_prose = len(last.lines) > 1 and upper.width > LAYOUT.full_line * measure
        return is_prose or not had_room(upper, lower, measure)
    if had_room(upper, lower, measure):
        return False
    # A sentence may end with the page by chance, but a paragraph's last line is seldom full.
    indent = LAYOUT.least_first_indent * lower.size
    is_indented = len(last.lines) > 1 and last.lines[0].left > last.lines[1].left + indent
    is_flush = last.alignment == "justify" and last.right - upper.right < LAYOUT.flush_margin
    return is_indented or is_flush or last.role == "item"


def _is_set_as_continuation(last: Paragraph, paragraph: Paragraph) -> bool:
    """It has no first-line indent, keeps the margin, and is more than a title."""
    upper, lower = last.lines[-1], paragraph.lines[0]
    if len(paragraph.lines) > 1:
        if abs(lower.left - paragraph.lines[1].left) > LAYOUT.least_first_indent * lower.size:
            return False
    elif not ends_a_sentence(lower.text) and lower.width < LAYOUT.full_line * upper.width:
        return False
    if len(last.lines) == 1 and not last.marker:
        return True
    start = upper.left if len(last.lines) > 1 else text_start(upper)
    shift = (start - last.room.left) - (lower.left - paragraph.room.left)
    # A page that holds only indented text has a narrower room.
    return min(abs(shift), abs(start - lower.left)) <= lower.size
