"""Markdown with its figures and formulas as picture files."""

from collections.abc import Callable

from lembar.office.pictures import render_part
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.blocks import Block
from lembar.pdf.reading.illustrations import as_figure
from lembar.pdf.reading.markdown import markdown_of
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.text_formats import TextPiece


async def illustrated_markdown(
    model: DocumentModel, pdf: PdfiumDocument, save: Callable[[str, bytes, str], str]
) -> TextPiece:
    """`save` takes a label such as `3-1` (page 3's first), a picture and its extension, and gives
    the file's name.
    """
    texts = []
    for page in model.continuous_pages():
        layout, names = page.layout, dict[Block, str]()
        for entry in page.entries:
            if figure := as_figure(entry.block, layout):
                turn = layout.frame.degrees
                picture = await render_part(pdf, layout, figure, with_text=True, turn=turn)
                names[entry.block] = save(f"{layout.index + 1}-{len(names) + 1}", *picture)
        texts.append(markdown_of(page, model.warnings, names))
    return TextPiece("".join(texts), model.warnings)
