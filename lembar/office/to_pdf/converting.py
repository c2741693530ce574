"""One Office file as a PDF document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from lembar.base.errors import DamagedFile, LembarError, Refusal, TooLarge
from lembar.base.files import InputFile
from lembar.base.host import ServiceError, Track
from lembar.base.messages import Message, _
from lembar.base.services import call_service
from lembar.office.opening import damaged_package, open_package
from lembar.office.page_writer import (
    MAX_PRINTED_PAGES,
    PageWriter,
    check_printed_pages,
)
from lembar.office.to_pdf import omissions
from lembar.office.to_pdf.font_substitution import font_plan
from lembar.office.to_pdf.layout_workarounds import copies_to_try
from lembar.office.to_pdf.missing_text import words_not_drawn
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.painter import RecordingPainter
from lembar.office.to_pdf.preprocessing import preprocess
from lembar.office.to_pdf.print_setup import read_print_setups
from lembar.office.to_pdf.recording import LayoutSettings, OfficeLayout
from lembar.office.to_pdf.service import LayoutService, OfficeService, SuiteService
from lembar.office.to_pdf.sheet_choices import SheetPrintOptions
from lembar.office.to_pdf.sheet_pages import print_sheets
from lembar.office.to_pdf.slide_links import link_slides
from lembar.office.to_pdf.slides import shown_slides, slide_headings
from lembar.office.to_pdf.suite import copy_for_suite, remove_local_links
from lembar.office.to_pdf.text_painter import TextPainter
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.document.metadata.properties import write_properties
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import CharacterStyle, Typesetter
from lembar.pdf.graphics.text.fonts import han_font_for

_TEXT_PARTS = r"/(document\d*|sharedStrings|slides/slide\d+)\.xml$"
_KANA_OR_HANGUL = re.compile(rb"\xe3[\x81-\x83].|[\xea-\xed][\x80-\xbf].")
"""In UTF-8."""
_LONGEST_CAUSE = 300
_OVER_THE_LIBRARYS_LIMIT = "OoxmlResourceLimitError"


async def office_document(file: InputFile, choices: SheetPrintOptions, track: Track) -> Document:
    """Its notices tell what the PDF leaves out."""
    try:
        with open_package(file) as archive:
            return await _printed(file, PackageReader(archive), choices, track)
    except ServiceError as error:
        problem = (
            _too_many_cells() if _OVER_THE_LIBRARYS_LIMIT in str(error) else _not_laid_out(error)
        )
        problem.file_id = file.id
        raise problem from error
    except LembarError as problem:
        problem.file_id = file.id
        raise


class _ConvertedDocument(NamedTuple):
    document: Document
    slides: list[int]
    """Of a presentation, the slide on each page."""
    left_out: list[Message]


async def _printed(
    file: InputFile, original: PackageReader, choices: SheetPrintOptions, track: Track
) -> Document:
    has_suite = await call_service(OfficeService.has_suite)
    package, left_out, notices = await preprocess(original, has_suite=has_suite)
    printed = await (
        _printed_by_suite(package, choices) if has_suite else _drawn(file, package, choices, track)
    )
    document = printed.document
    document.file = file
    if package.format == "pptx":
        link_slides(document, original, printed.slides)
    left_out += [*printed.left_out, *omissions.omissions(original)]
    document.notices += [*omissions.parts_not_drawn(left_out), *notices]
    return document


async def _printed_by_suite(
    package: PackageReader, choices: SheetPrintOptions
) -> _ConvertedDocument:
    copy = copy_for_suite(package, choices)
    made = await call_service(
        SuiteService.convert_with_suite, file=copy, extension=package.format, wanted="pdf"
    )
    document = open_bytes(made)
    check_printed_pages(len(document.pages))
    remove_local_links(document)
    return _ConvertedDocument(document, shown_slides(package), [])


async def _drawn(
    file: InputFile, package: PackageReader, choices: SheetPrintOptions, track: Track
) -> _ConvertedDocument:
    writer, base = PageWriter(), _base_style(package)
    setups = read_print_setups(package) if package.format == "xlsx" else []
    gridded = [index for index, setup in enumerate(setups) if setup.has_gridlines]
    settings = LayoutSettings(package.format, font_plan(base), MAX_PRINTED_PAGES, gridded)
    try:
        layout = await _laid_out(file, package, settings)
        with Typesetter(writer.document) as typesetter:
            painter = RecordingPainter(writer, TextPainter(typesetter, base))
            if package.format == "xlsx":
                sheets = [(grid, setups[grid.index]) for grid in layout.sheets]
                await print_sheets(painter, sheets, choices, file.name, track)
            else:
                await _print_pages(painter, layout.pages, track)
    finally:
        await call_service(LayoutService.close)
    if not writer.pages:
        raise damaged_package() if layout.unreadable else _nothing_to_print()
    if package.format == "pptx":
        writer.headings += slide_headings(package, layout.pages)
    drawn = painter.text_painter.drawn
    lost = [] if package.format == "xlsx" else words_not_drawn(package, layout.pages, drawn)
    document = writer.finish()
    write_properties(document, package.properties())
    document.notices += [
        *omissions.fonts_substituted(painter.substituted_fonts),
        *omissions.text_not_drawn(lost),
        *painter.text_painter.missing_glyphs.notices(),
    ]
    return _ConvertedDocument(document, layout.pages, list(_left_out(layout, painter)))


async def _laid_out(
    file: InputFile, package: PackageReader, settings: LayoutSettings
) -> OfficeLayout:
    for copy in copies_to_try(package, file.read()):
        try:
            layout = await call_service(LayoutService.open, file=copy, settings=settings)
            return msgspec.convert(layout, OfficeLayout)
        except ServiceError as error:
            failure = error
    raise failure


async def _print_pages(painter: RecordingPainter, pages: list[int], track: Track) -> None:
    check_printed_pages(len(pages))
    for number in track(pages):
        recording, canvas = await painter.record(number), Canvas()
        page = painter.writer.add_page(recording.width, recording.height)
        painter.replay(canvas, recording, Box(0, 0, recording.width, recording.height))
        painter.writer.paint(page, canvas)


def _base_style(package: PackageReader) -> CharacterStyle:
    """Words come one at a time, so the whole document says whose Han forms are meant."""
    found = (_KANA_OR_HANGUL.search(package.read(name)) for name in package.names(_TEXT_PARTS))
    sample = b"".join(it[0] for it in found if it).decode(errors="ignore")
    return CharacterStyle(has_symbols=True, han=han_font_for(sample))


def _left_out(layout: OfficeLayout, painter: RecordingPainter) -> Iterator[Message]:
    if layout.unreadable:
        yield omissions.UNREADABLE
    if painter.pictures_not_drawn:
        yield omissions.PICTURES


def _not_laid_out(error: ServiceError) -> DamagedFile:
    message = _(
        "This Office file is damaged, or has a layout that cannot be drawn here. Open it in "
        "Office, and save it as a PDF there."
    )
    return DamagedFile(message, _("The cause: {cause}", cause=str(error)[:_LONGEST_CAUSE]))


def _nothing_to_print() -> Refusal:
    return Refusal(
        "no_pages_left", _("This file has nothing to print. Check that it is the right one.")
    )


def _too_many_cells() -> TooLarge:
    return TooLarge(
        _(
            "A sheet may have at most 100,000 rows and 250,000 cells. Save it as several smaller "
            "files."
        )
    )
