"""Clears what is not page content: annotations, appearances and photos' data."""

from collections.abc import Mapping

from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.resource_usage import drawn_content, readable_scope
from lembar.pdf.content.rewriter import set_content
from lembar.pdf.document.annotations.entries import annotations_of, appearances
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import touches
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.graphics.images.photo_metadata import remove_photo_data
from lembar.pdf.operations.redaction.editor import RedactionTarget, Redactor
from lembar.pdf.operations.redaction.marks import RedactionMarks, UnsafeToEdit
from lembar.pdf.operations.redaction.strings import lossy_decodings
from lembar.pdf.reading.search.matcher import PLACEHOLDER, Matcher
from lembar.pdf.reading.search.search import search_content
from lembar.pdf.syntax.objects import (
    Dictionary,
    Stream,
    as_dict,
    as_name,
    as_rectangle,
    as_text,
    dicts_in,
    put,
)
from lembar.pdf.syntax.streams import encoded_data, filters_of

_LEAST_OVERLAP = 1.0
"""In points. An annotation that a mark overlaps by less only lies beside it."""
_JPEG_HEADER_BYTES = 1 << 16
"""How much of a JPEG is searched: the most that one Exif or XMP segment holds."""
_START_OF_SCAN = b"\xff\xda\0"


def remove_covered_annotations(
    document: Document, areas: Mapping[int, RedactionMarks], matches: Mapping[int, RedactionMarks]
) -> int:
    """An annotation is drawn over the page, so one in a drawn area would show through the mark.

    Over a match only links go, as their address often says what their words said.
    """
    covered = []
    for index, page in enumerate(document.pages):
        for annotation in dicts_in(page.get("/Annots")):
            place, kind = as_rectangle(annotation.get("/Rect")), annotation.get("/Subtype")
            leads_outside = kind == "/Link" and "/URI" in as_dict(annotation.get("/A"))
            marks = [*areas.get(index, ()), *(matches.get(index, ()) if leads_outside else ())]
            if place and kind != "/Popup" and any(touches(m, place, _LEAST_OVERLAP) for m in marks):
                covered.append(annotation)
    remove_annotations(document, covered)
    return len(covered)


def off_page_content(document: Document) -> list[ContentScope]:
    """Appearances, patterns, soft masks, Type 3 glyphs, and forms that nothing draws."""
    scopes, seen = [], set()
    for drawn in drawn_content(document):
        seen.add(id(drawn.scope.owner))
        if not drawn.is_on_page:
            scopes.append(drawn.scope)
    strays = (
        owner for owner in dictionaries(document) if id(owner) not in seen and _has_content(owner)
    )
    return scopes + [readable_scope(stray) for stray in strays]


def marks_in(scope: ContentScope, redactor: Redactor) -> RedactionMarks | None:
    """None if it holds no match. A match that is not drawn has no mark."""
    matches, asides = search_content(scope, redactor.fonts, redactor.matcher)
    if matches or any(map(redactor.matcher.find, asides)):
        return RedactionMarks(mark for match in matches for mark in match.marks)
    return None


async def clear_off_page_content(redactor: Redactor) -> set[int]:
    """The `id` of each stream that held a match."""
    cleared: set[int] = set()
    for scope in off_page_content(redactor.document):
        if id(scope.owner) in cleared or (marks := marks_in(scope, redactor)) is None:
            continue
        cleared.add(id(scope.owner))
        try:
            await redactor.clear(scope, RedactionTarget(marks), paint=is_form(scope.owner))
        except UnsafeToEdit:
            set_content(redactor.document, scope.owner, b"")
    return cleared


def drop_stale_appearances(document: Document, changed: set[int], cleared: set[int]) -> None:
    """Where a value lost a match that could not be found in its appearance, viewers draw anew."""
    for annotation in annotations_of(document):
        field = annotation if "/V" in annotation else as_dict(annotation.get("/Parent"))
        is_free_text = annotation.get("/Subtype") == "/FreeText"
        value = as_text(annotation.get("/Contents") if is_free_text else field.get("/V"))
        is_changed = id(annotation if is_free_text else field) in changed and PLACEHOLDER in value
        if is_changed and not cleared & set(map(id, appearances(annotation))):
            put(annotation, {"/AP": None})
            if not is_free_text:
                put(form_of(document), {"/NeedAppearances": True})


def remove_photo_data_with_matches(document: Document, matcher: Matcher) -> None:
    for entries in dictionaries(document):
        if isinstance(entries, Stream) and "/DCTDecode" in filters_of(entries):
            header = encoded_data(entries)[:_JPEG_HEADER_BYTES].partition(_START_OF_SCAN)[0]
            readings = lossy_decodings(header.replace(b"\0", b""))
            if len(filters_of(entries)) > 1 or any(map(matcher.find, readings)):
                remove_photo_data(entries)


def _has_content(entries: Dictionary) -> bool:
    if isinstance(entries, Stream):
        return is_form(entries) or "/PatternType" in entries
    return as_name(entries.get("/Type")) in ("/Page", "/Template") and "/Contents" in entries
