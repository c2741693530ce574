"""Notes, highlights, drawings and stamps, with their replies."""

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.objects import as_name
from tools.secure.removal.annotations import annotations_of, remove_annotations

_NO_COMMENTS = (
    *("/Link", "/Widget", "/Screen", "/Movie", "/RichMedia", "/3D"),
    *("/PrinterMark", "/TrapNet", "/Watermark"),
)


def is_comment(annotation: DictionaryObject) -> bool:
    return as_name(annotation.get("/Subtype")) not in _NO_COMMENTS


def remove_comments(document: Document) -> int:
    comments = list(filter(is_comment, annotations_of(document)))
    remove_annotations(document, comments)
    return sum(comment.get("/Subtype") != "/Popup" for comment in comments)
