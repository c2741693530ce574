"""What makes a file smaller and changes nothing that it shows."""

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.assembly.resources import drop_unused_resources
from lembar.pdf.document.document import Document
from lembar.pdf.operations.compression.duplicates import Duplicates
from lembar.pdf.syntax.objects import Stream, as_dict, as_name, put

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
    return Duplicates(document)


def drop_editing_data(document: Document) -> None:
    """Illustrator and Photoshop keep a second, private copy of the artwork."""
    for number in document.store.numbers_mentioning(b"/PieceInfo"):
        pieces = as_dict(as_dict(document.store.get_object(number)).get("/PieceInfo"))
        if any(program in pieces for program in _DESIGN_PROGRAMS):
            put(pieces, dict.fromkeys(_DESIGN_PROGRAMS))
            document.notify(_EDITING_DATA_REMOVED)


def distinct_streams(document: Document, duplicates: Duplicates) -> list[Stream]:
    """With the images that were inline. What is no stream, most of a tagged file, is not parsed."""
    store = document.store
    images = [number for number, value in list(store.parsed.items()) if _is_image(value)]
    numbers = dict.fromkeys([*store.numbers_mentioning(b"/Length"), *images])
    streams = {id(it): it for it in map(store.get_object, numbers) if isinstance(it, Stream)}
    return [
        stream
        for stream in streams.values()
        if stream.get("/Type") not in ("/ObjStm", "/XRef") and duplicates.kept(stream) is stream
    ]


def _is_image(value: object) -> bool:
    return isinstance(value, Stream) and as_name(value.get("/Subtype")) == "/Image"
