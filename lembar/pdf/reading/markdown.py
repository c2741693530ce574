"""Pages as GitHub's Markdown: headings, lists, tables, emphasis, links and footnotes."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from lembar.pdf.reading.blocks import Block, Cell, PageLayout, Paragraph, Table
from lembar.pdf.reading.flow import is_numbered_on
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.page_numbers import around_numerals, is_page_number
from lembar.pdf.reading.spans import Span, spans_of
from lembar.pdf.reading.words import without_style

_MARKUP = re.compile(r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$")
_STARTS_A_BLOCK = re.compile(r"^[#>+=-]|#$")
_LIKE_A_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?= |$)")
_EDGES = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)


def as_markdown(pages: Iterable[PageLayout], vocabulary: Vocabulary) -> str:
    writer = _Writer(vocabulary)
    return "".join(piece for page in pages for piece in writer.page(page)).lstrip() + "\n"


class _Writer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._before: PageLayout | None = None
        self._running: list[set[tuple[str, ...]]] = []
        """That of the last two pages, the later first."""
        self._notes: list[Paragraph] = []
        self._note_count = 0
        self._depth = 0
        """Of the list item just written."""
        self._held: list[str] = []
        """What has to wait until a table has ended."""
        self._is_in_table = False

    def page(self, page: PageLayout) -> Iterator[str]:
        before, after = self._new_running_text(page)
        for block in [*before, *page.blocks, *after]:
            yield from self._block(block)
        while self._notes:
            number = self._note_count - len(self._notes) + 1
            yield f"\n\n[^{number}]: {self._inline(self._notes.pop(0))}"
            self._depth, self._is_in_table = 0, False

    def _new_running_text(self, page: PageLayout) -> tuple[list[Paragraph], list[Paragraph]]:
        """Running text stands where it begins or changes, and page numbers not at all."""
        asides = [it for aside in page.asides for it in aside.paragraphs]
        wordings = {
            it: around_numerals(it.lines, page.numbers)
            for it in (*page.header, *page.footer, *asides)
        }
        may_face = self._before is not None and is_numbered_on(self._before, page)
        known = set().union(*self._running[: 0 if page.starts_afresh else 1 + may_face])
        self._before, self._running = page, [set(wordings.values()), *self._running[:1]]
        new = [
            it
            for it, wording in wordings.items()
            if wording not in known and not (len(wording) > 1 and is_page_number(it.text))
        ]
        return [it for it in new if it in page.header], [it for it in new if it not in page.header]

    def _block(self, block: Block) -> Iterator[str]:
        if isinstance(block, Paragraph) and block.is_continuation:
            return
        depth, self._depth = self._depth, 0
        if isinstance(block, Table):
            yield from self._table(block)
        elif not isinstance(block, Paragraph):
            yield from (f"\n\n{_as_block(_escaped(line.text))}" for line in block.lines)
        elif block.role == "heading":
            yield (
                f"\n\n{'#' * block.level} {_STARTS_A_BLOCK.sub(_backslashed, self._inline(block))}"
            )
        elif marker := block.marker:
            self._depth = min(block.level, depth + 1)
            own = "" if marker.counting == "bullet" else f" {_escaped(marker.text)}"
            bullet = f"{marker.number}." if marker.counting == "digits" else f"-{own}"
            opening = "\n" if depth else "\n\n"
            yield f"{opening}{'    ' * (self._depth - 1)}{bullet} {_as_block(self._inline(block))}"
        else:
            yield f"\n\n{_as_block(self._inline(block))}"
        self._is_in_table = isinstance(block, Table)

    def _table(self, table: Table) -> Iterator[str]:
        goes_on = table.is_continuation and self._is_in_table
        yield "" if goes_on else "\n"
        for at, row in enumerate(table.rows()[table.repeated_rows * goes_on :]):
            texts = [""] * (len(table.xs) - 1)
            for cell in row:
                texts[cell.columns.start] = self._cell(cell)
            yield f"\n| {' | '.join(texts)} |"
            if not (at or goes_on):
                yield f"\n|{' --- |' * len(texts)}"

    def _cell(self, cell: Cell) -> str:
        return "<br>".join(
            f"{_escaped(it.marker.text)} {self._inline(it)}" if it.marker else self._inline(it)
            for it in cell.paragraphs
        )

    def _inline(self, paragraph: Paragraph) -> str:
        is_heading, pieces = paragraph.role == "heading", []
        for link, linked in groupby(spans_of(paragraph, self._vocabulary), lambda it: it.look.link):
            groups = groupby(linked, lambda span: "" if is_heading else _emphasis(span))
            text = "".join(_emphasised("".join(map(self._text, it)), stars) for stars, it in groups)
            lead = " " * text.startswith(" ")
            pieces.append(
                f"{lead}[{text.lstrip()}]({quote(link, safe=':/?#@&=+,;%~')})" if link else text
            )
        return "".join(pieces).strip()

    def _text(self, span: Span) -> str:
        if span.note:
            self._notes.append(span.note)
            self._note_count += 1
            return f"[^{self._note_count}]"
        return _escaped(without_style(span.text, span.look.shift).replace("\t", " "))


def _emphasis(span: Span) -> str:
    face = span.look.typeface
    return "" if span.note or span.look.shift else "*" * (2 * face.is_bold + face.is_italic)


def _emphasised(text: str, stars: str) -> str:
    """Stars count only next to a letter, so spaces and punctuation stay outside them."""
    lead, core, tail = _EDGES.fullmatch(text).groups() if stars else ("", "", "")  # type: ignore[union-attr]
    return f"{lead}{stars}{core}{stars}{tail}" if core and not lead.endswith("\\") else text


def _escaped(text: str) -> str:
    return _MARKUP.sub(_backslashed, text)


def _as_block(text: str) -> str:
    return _LIKE_A_NUMBERED_ITEM.sub(r"\1\\\2", _STARTS_A_BLOCK.sub(_backslashed, text))


def _backslashed(found: re.Match[str]) -> str:
    return f"\\{found[0]}"
