"""Edits a copy of an Office file so that either layout prints what Office itself would show."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lembar.base.errors import Notice
from lembar.base.messages import Message, _
from lembar.office.to_pdf.formulas.staleness import may_await_calculation
from lembar.office.to_pdf.markup import XmlPart, remove_elements
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.print_setup import is_shown_sheet
from lembar.office.to_pdf.relationships import HyperlinkRelationships
from lembar.office.to_pdf.slide_links import slides_for_layout
from lembar.office.to_pdf.slides import shown_slides
from lembar.office.to_pdf.word.content_controls import data_stores, unwrap_controls
from lembar.office.to_pdf.word.fields import write_out_fields, write_out_links
from lembar.office.to_pdf.word.hidden_text import blank_hidden_text, hiding_styles
from lembar.office.to_pdf.word.tracked_changes import accept_changes

_STORIES = ("/header", "/footer", "/footnotes", "/endnotes")
# A part is parsed only if it has a sign of something to edit.
_TRACKED = re.compile(rb":(ins|del|moveFrom|moveTo|cellDel|\w+PrChange)[\s/>]")
_CONTROL_OR_FIELD = re.compile(rb":(sdt|customXml|ffData)[\s>]|(MACRO|GOTO)BUTTON|SYMBOL ")
_HIDDEN_CELLS = re.compile(rb'<(?:\w+:)?(?:row|col) [^>]*hidden="(?:1|true)"')
_HIDDEN_PAGES = _("Hidden slides or sheets were left out.")


class PreprocessedPackage(NamedTuple):
    package: PackageReader
    left_out: list[Message]
    notices: list[Notice]


async def preprocess(package: PackageReader, *, has_suite: bool) -> PreprocessedPackage:
    if package.format == "docx":
        return _document(package, has_suite=has_suite)
    if package.format == "xlsx":
        return await _workbook(package, has_suite=has_suite)
    has_hidden = len(shown_slides(package)) < len(package.listed("sldId"))
    left_out = [_HIDDEN_PAGES] if has_hidden else []
    return PreprocessedPackage(package.with_parts(slides_for_layout(package)), left_out, [])


def _document(package: PackageReader, *, has_suite: bool) -> PreprocessedPackage:
    styles = next(iter(package.related(package.main, "/styles").values()), "")
    hiding = hiding_styles(package.tree(styles)) if b"vanish" in package.read(styles) else set()
    signs_of_hiding = [b":vanish", *(f'"{it}"'.encode() for it in hiding)]
    stories = (it for kind in _STORIES for it in package.related(package.main, kind).values())
    edited: dict[str, bytes] = {}
    has_changes = has_hidden_text = False
    for part in (package.main, *stories):
        content = package.read(part)
        is_tracked, is_form = (bool(it.search(content)) for it in (_TRACKED, _CONTROL_OR_FIELD))
        may_hide = any(sign in content for sign in signs_of_hiding)
        has_links = not has_suite and b"HYPERLINK" in content
        needs_edits = is_tracked or is_form or may_hide or has_links
        if not needs_edits:
            continue
        story = XmlPart(content)
        if len(story.root) == 0:
            continue
        if is_tracked:
            accept_changes(story.root)
        if is_form:
            unwrap_controls(story.root, data_stores(package))
            write_out_fields(story.root)
        if has_links:
            hyperlinks = HyperlinkRelationships(package, part, story)
            write_out_links(story.root, hyperlinks)
            edited |= hyperlinks.edited_parts()
        has_hidden_text |= may_hide and blank_hidden_text(story.root, hiding)
        has_changes |= is_tracked
        edited[part] = story.written()
    left_out: list[Message] = []
    if has_changes:
        left_out.append(_("Tracked changes are printed as if they were accepted."))
    if has_hidden_text:
        left_out.append(_("Hidden text was left out."))
    return PreprocessedPackage(package.with_parts(edited), left_out, [])


async def _workbook(package: PackageReader, *, has_suite: bool) -> PreprocessedPackage:
    sheets = package.listed("sheet")
    shown = [part for entry, part in sheets if is_shown_sheet(entry)]
    left_out = [_HIDDEN_PAGES] if len(shown) < len(sheets) else []
    if any(_HIDDEN_CELLS.search(package.read(part)) for part in shown):
        left_out.append(_("Hidden rows and columns were left out."))
    package = package.with_parts(_printed_drawings(package))
    if not may_await_calculation(package):
        return PreprocessedPackage(package, left_out, [])
    from lembar.office.to_pdf.formulas.results import with_results

    package, notices = await with_results(package, has_suite=has_suite)
    return PreprocessedPackage(package, left_out, notices)


def _printed_drawings(package: PackageReader) -> dict[str, bytes]:
    """Without the shapes and pictures whose "Print object" is turned off."""
    edited = {}
    for part in package.names(r"/drawings/[^/]*\.xml$"):
        if b"fPrintsWithSheet" in package.read(part):
            drawing = XmlPart(package.read(part))
            remove_elements(drawing.root, _is_for_the_screen)
            edited[part] = drawing.written()
    return edited


def _is_for_the_screen(anchor: Element) -> bool:
    settings = anchor.iterfind("{*}clientData")
    return any(it.get("fPrintsWithSheet") in ("0", "false") for it in settings)
