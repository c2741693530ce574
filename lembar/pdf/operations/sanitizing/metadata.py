"""Removes metadata (ISO 32000, 14.3): the information dictionary, XMP, Exif, authors and dates."""

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.conformance import settle_claims
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.graphics.images.photo_metadata import remove_photo_data
from lembar.pdf.operations.sanitizing.comments import is_comment
from lembar.pdf.syntax.objects import Dictionary, Stream, dicts_in, put

_RECORDS = (
    *("/Metadata", "/PieceInfo", "/Thumb", "/SpiderInfo"),
    *("/PTEX.InfoDict", "/PTEX.FileName", "/CreatorInfo"),
)
_DATES = ("/LastModified", "/CreationDate", "/ModDate")


def remove_metadata(document: Document) -> list[str]:
    """A name for each record, such as `Author`, `XMP` or `Exif`. Some have none."""
    document.kept_claims.clear()
    settle_claims(document)  # The save would find no claim left to tell of.
    # In a damaged file the list of properties may turn out to be a page, or the catalog.
    is_misplaced = document.info.get("/Type") in ("/Catalog", "/Pages", "/Page")
    properties = Dictionary() if is_misplaced else document.info
    found = [name[1:] for name in properties]
    properties.clear()
    document.info, document.identifier = properties, None
    for entries in dictionaries(document):
        records = [key for key in _RECORDS if entries.pop(key, None) is not None]
        found += ["XMP" if key == "/Metadata" else "" for key in records]
        put(entries, dict.fromkeys(_DATES))
        if isinstance(entries, Stream) and remove_photo_data(entries):
            found.append("Exif")
    for comment in filter(is_comment, annotations_of(document)):
        put(comment, {"/M": None})
        if comment.pop("/T", None) is not None:
            found.append("")
    for article in dicts_in(document.catalog.get("/Threads")):
        if article.pop("/I", None) is not None:
            found.append("")
    return found
