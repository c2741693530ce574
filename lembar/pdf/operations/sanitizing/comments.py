"""Removes markup annotations (ISO 32000, 12.5.6.2), such as notes and stamps, with replies."""

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Dictionary, as_name

_NOT_MARKUP = (
    *("/Link", "/Widget", "/Screen", "/Movie", "/RichMedia", "/3D"),
    *("/PrinterMark", "/TrapNet", "/Watermark"),
)


def is_comment(annotation: Dictionary) -> bool:
    return as_name(annotation.get("/Subtype")) not in _NOT_MARKUP


def remove_comments(document: Document) -> int:
    comments = list(filter(is_comment, annotations_of(document)))
    remove_annotations(document, comments)
    return sum(comment.get("/Subtype") != "/Popup" for comment in comments)
