"""Plain text, Markdown and JSON, written in pieces that join to the same file however it is cut."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.json_pages import JSON_VERSION, json_of
from lembar.pdf.reading.markdown import markdown_of
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.plain_text import plain_text_of

TextFormat = Literal["txt", "markdown", "json"]
EXTENSIONS: dict[TextFormat, str] = {"txt": "txt", "markdown": "md", "json": "json"}
_PAGE_BREAK = "\n\n\f"


class TextPiece(NamedTuple):
    """Of a run of pages. It is plain data, so it can go to another process."""

    text: str
    warnings: ExtractionWarnings


def piece_of(model: DocumentModel, text_format: TextFormat) -> TextPiece:
    """Each page begins with what parts it from the one before."""
    warnings = model.warnings
    if text_format == "markdown":
        texts = [markdown_of(page, warnings) for page in model.continuous_pages()]
    elif text_format == "json":
        texts = [f",\n{json_of(page, warnings)}" for page in model.separate_pages()]
    else:
        texts = [_PAGE_BREAK + plain_text_of(page, warnings) for page in model.separate_pages()]
    return TextPiece("".join(texts), warnings)


def joined(pieces: Iterable[TextPiece], text_format: TextFormat) -> TextPiece:
    """The whole file, of the pieces in their order."""
    texts, warnings = [], ExtractionWarnings()
    for piece in pieces:
        texts.append(piece.text)
        warnings.extend(piece.warnings)
    text = "".join(texts)
    if text_format == "markdown":
        text = text.lstrip()
    elif text_format == "json":
        text = f'{{"version":{JSON_VERSION},"pages":[{text.removeprefix(",")}\n]}}'
    else:
        text = text.removeprefix(_PAGE_BREAK)
    return TextPiece(f"{text}\n", warnings)
