"""A picked file is opened to count its pages. Its first job takes that document over."""

from functools import lru_cache

from lembar.base.files import InputFile
from lembar.pdf.document.document import Document
from lembar.pdf.document.opener import open_document

_MOST_DOCUMENTS = 16
_MOST_OBJECTS = 200_000
"""Of all that wait together. Their index takes about 30 MB, and the heap never shrinks."""


def keep_for_first_job(file: InputFile, document: Document) -> None:
    """It must be as it was opened."""
    waiting = _waiting()
    objects = sum(len(it.store.locations) for it in (*waiting.values(), document))
    if len(waiting) < _MOST_DOCUMENTS and objects <= _MOST_OBJECTS:
        waiting[file.id, file.password] = document


def is_waiting(file: InputFile) -> bool:
    return (file.id, file.password) in _waiting()


def open_for_job(file: InputFile) -> Document:
    """A job changes its document, so none is handed out twice."""
    document = _waiting().pop((file.id, file.password), None) or open_document(file)
    document.file = file
    return document


@lru_cache(maxsize=1)
def _waiting() -> dict[tuple[str, str | None], Document]:
    """In a bounded cache, which `forget_documents` empties."""
    return {}
