"""What makes a file smaller and changes nothing that it shows."""

from collections.abc import Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.assembly.resources import drop_unused_resources
from lembar.pdf.document.document import Document
from lembar.pdf.operations.compression.deflating import deflate_afresh
from lembar.pdf.operations.compression.duplicates import Duplicates
from lembar.pdf.syntax.objects import Stream, as_dict, as_stream, put

_EDITING_DATA_REMOVED = Notice(
    "editing_data_removed",
    _(
        "The private copy that a design program keeps in the file was removed. "
        "Keep the original if you will edit it there again."
    ),
)
_DESIGN_PROGRAMS = ("/Illustrator", "/AdobePhotoshop")


def tidy(document: Document) -> Duplicates:
    for page in document.pages:
        put(page, {"/Thumb": None})
    drop_unused_resources(document)
    duplicates = Duplicates(document)
    for stream in _streams(document):
        if duplicates.kept(stream) is stream:
            deflate_afresh(stream)
    return duplicates


def drop_editing_data(document: Document) -> None:
    """Illustrator and Photoshop keep a second, private copy of the artwork."""
    for number in document.store.numbers_mentioning(b"/PieceInfo"):
        pieces = as_dict(as_dict(document.store.get_object(number)).get("/PieceInfo"))
        if any(program in pieces for program in _DESIGN_PROGRAMS):
            put(pieces, dict.fromkeys(_DESIGN_PROGRAMS))
            document.notify(_EDITING_DATA_REMOVED)


def _streams(document: Document) -> Iterator[Stream]:
    """Found without parsing the rest, which in a tagged file is most of it."""
    for number in document.store.numbers_mentioning(b"/Length"):
        stream = as_stream(document.store.get_object(number))
        if stream is not None and stream.get("/Type") not in ("/ObjStm", "/XRef"):
            yield stream
