"""Markdown with its figures and formulas as picture files."""

from collections.abc import Callable
from typing import NamedTuple

from lembar.office.pictures import Picture, render_part
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.blocks import Block
from lembar.pdf.reading.illustrations import as_figure
from lembar.pdf.reading.markdown import markdown_of
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.text_formats import TextPiece


class PictureFile(NamedTuple):
    label: str
    """Its page's number and its own on that page, as `3-1`."""
    picture: Picture


async def illustrated_markdown(
    model: DocumentModel, pdf: PdfiumDocument, name_of: Callable[[PictureFile], str]
) -> tuple[TextPiece, list[PictureFile]]:
    texts, files = [], []
    for page in model.continuous_pages():
        layout, names = page.layout, dict[Block, str]()
        for entry in page.entries:
            if figure := as_figure(entry.block, layout):
                turn = layout.frame.degrees
                picture = await render_part(pdf, layout, figure, with_text=True, turn=turn)
                files.append(PictureFile(f"{layout.index + 1}-{len(names) + 1}", picture))
                names[entry.block] = name_of(files[-1])
        texts.append(markdown_of(page, model.warnings, names))
    return TextPiece("".join(texts), model.warnings), files
