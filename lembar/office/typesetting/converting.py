"""One Markdown, text or CSV file as a PDF document."""

import re
from collections.abc import Callable
from pathlib import PurePath

from lembar.base.errors import InvalidInput, LembarError, Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.measures import oriented
from lembar.base.messages import Message, _
from lembar.office.page_writer import PageWriter, check_printed_pages
from lembar.office.rows import csv_table
from lembar.office.text_files import read_text
from lembar.office.to_pdf import omissions
from lembar.office.typesetting.blocks import (
    ParagraphBlock,
    PreformattedBlock,
    SourceBlock,
    TableBlock,
)
from lembar.office.typesetting.composer import Composer
from lembar.office.typesetting.flow import FlowColumn, PageFlow
from lembar.office.typesetting.plain import table_blocks, text_blocks
from lembar.office.typesetting.tables import column_width_ranges
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.document.metadata.properties import write_properties
from lembar.pdf.graphics.text import CharacterStyle, Typesetter
from lembar.pdf.graphics.text.fonts import han_font_for
from lembar.pdf.syntax.objects import put

_NARROWEST_ROOM = 8
_LINE_HEIGHT, _LETTER_WIDTH = 1.15, 0.4
"""In ems. The last two are less than in any real text."""
_LINE_END = re.compile("\r\n?|[\v\x85\u2028\u2029]")


async def text_document(
    file: InputFile,
    paper: tuple[float, float],
    margin: float,
    size: float,
    progress: Callable[[int, int], None],
) -> Document:
    if min(paper) - 2 * margin < _NARROWEST_ROOM * size:
        message = _("The margin leaves too little room for the text. Choose a smaller one.")
        raise InvalidInput(message, option="margin")
    try:
        return await _composed(file, paper, margin, size, progress)
    except LembarError as problem:
        problem.file_id = file.id
        raise


async def _composed(
    file: InputFile,
    paper: tuple[float, float],
    margin: float,
    size: float,
    progress: Callable[[int, int], None],
) -> Document:
    notices: list[Notice] = []
    text = _LINE_END.sub("\n", read_text(file, notices.append))
    contents, left_out = _read(file, text)
    if file.format.name == "csv" and isinstance(grid := contents[-1], TableBlock):
        width = size * sum(column.most for column in column_width_ranges(grid))
        paper = oriented(paper, landscape=width > paper[0] - 2 * margin)
    sheet, writer = Box(0, 0, *paper), PageWriter()
    expected = _fewest_pages(contents, sheet.inset(margin), size)
    check_printed_pages(expected)

    def report() -> None:
        progress(len(writer.pages), max(expected, len(writer.pages)) + 1)

    with Typesetter(writer.document) as typesetter:
        flow = PageFlow(writer, typesetter, sheet, margin, report)
        composer = Composer(flow, CharacterStyle(size, has_symbols=True, han=han_font_for(text)))
        await composer.compose(contents, FlowColumn(margin, flow.room.width), flow.structure.top)
        flow.finish()
    document = writer.finish()
    document.file = file
    title = writer.headings[0].title if writer.headings else PurePath(file.name).stem
    write_properties(document, {"title": title})
    put(document.catalog, {"/ViewerPreferences": {"/DisplayDocTitle": True}})
    if composer.has_broken_pictures:
        left_out.append(omissions.PICTURES)
    causes = dict.fromkeys(left_out)
    document.notices += [
        *notices,
        *omissions.parts_not_drawn(causes),
        *flow.missing_glyphs.notices(),
    ]
    return document


def _read(file: InputFile, text: str) -> tuple[list[SourceBlock], list[Message]]:
    """With what the PDF will leave out."""
    if file.format.name == "csv":
        if (table := csv_table(text)).header:
            return table_blocks(table), []
    elif file.format.name == "markdown":
        from lembar.office.typesetting.markdown import MarkdownReader

        reader = MarkdownReader()
        if contents := reader.read(text):
            return contents, reader.left_out
    elif text.strip():
        return text_blocks(text), []
    raise Refusal("no_text", _("This file has nothing to print. Check that it is the right one."))


def _fewest_pages(contents: list[SourceBlock], room: Box, size: float) -> int:
    """Known before any line is set, so that a file that is far too long is refused at once."""
    letters_in_a_line = room.width / (size * _LETTER_WIDTH)
    lines = 0.0
    for block in contents:
        if isinstance(block, PreformattedBlock):
            lines += sum(max(len(it) / letters_in_a_line, 1) for it in block.text.split("\n"))
        elif isinstance(block, ParagraphBlock):
            lines += 1 + sum(len(span.text) for span in block.spans) / letters_in_a_line
        elif isinstance(block, TableBlock):
            lines += len(block.rows)
    return int(lines * size * _LINE_HEIGHT / room.height)
