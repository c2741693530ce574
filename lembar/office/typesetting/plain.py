"""Plain text and CSV as blocks."""

import re

from lembar.office.rows import DataTable
from lembar.office.typesetting.blocks import (
    InlineText,
    PageBreak,
    ParagraphBlock,
    PreformattedBlock,
    SourceBlock,
    TableBlock,
)
from lembar.pdf.graphics.text import Align

_LINED_UP = re.compile(r"\S(?: {3,}|\t+)\S|[─-╿]|\+--")
_NUMBER = re.compile(r"[-+(]?(?:Rp|[$€£¥])? ?\d[\d., ]*%?\)?")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def text_blocks(text: str) -> list[SourceBlock]:
    """Text that is lined up with spaces or tabs is set in letters of one width."""
    is_monospaced = bool(_LINED_UP.search(text))
    pages = _TERMINAL_COLOUR.sub("", text).rstrip().split("\f")
    blocks: list[SourceBlock] = [
        it
        for page in pages
        for it in (PageBreak(), PreformattedBlock(page.strip("\n"), is_monospaced))
    ]
    return blocks[1:]


def table_blocks(table: DataTable) -> list[SourceBlock]:
    titles = [
        ParagraphBlock([InlineText("  ".join(filter(None, row)))], level=2) for row in table.titles
    ]
    texts = [table.header, *([cell.text for cell in row] for row in table.records.values())]
    columns = zip(*texts, strict=True)
    aligns: list[Align] = ["right" if _are_numbers(it[1:]) else "start" for it in columns]
    rows = [[[InlineText(cell)] for cell in row] for row in texts]
    return [*titles, TableBlock(rows, aligns)]


def _are_numbers(cells: tuple[str, ...]) -> bool:
    return any(cells) and all(_NUMBER.fullmatch(cell) for cell in cells if cell)
