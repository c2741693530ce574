import re
from typing import Annotated, Literal, NamedTuple

import msgspec

from tools.core.bitmap import Bitmap
from tools.core.declaration import query, tool
from tools.core.document import EVERY_STANDARD, Document, Page
from tools.core.files import InputFile
from tools.core.images.placements import is_scan
from tools.core.job import Job, Output
from tools.core.messages import _, ngettext
from tools.core.objects import as_name, dicts_in
from tools.core.options import Option, ToolOptions
from tools.core.outcomes import Notice, Refusal
from tools.core.page_ranges import describe_pages
from tools.core.rendering import open_pdfium, page_shape, render_to_size
from tools.core.structure import assemble


class _Tolerance(NamedTuple):
    contrast: int
    """Of 255. Fainter marks on a scan are grain, or the back of the sheet showing through."""
    ink: int
    """Pixels of marks that a blank page may have."""


_TOLERANCES = {"low": _Tolerance(25, 0), "medium": _Tolerance(40, 12), "high": _Tolerance(70, 500)}
_LONG_SIDE = 850
"""In pixels: about 75 dpi, at which dust fades and small print does not."""
_SIDE_MARGIN, _END_MARGIN = 0.08, 0.04
"""Shares of a scan in which its shadows, staples and punched holes lie."""
_FAINTEST_PRINT = 3
_DARKEST_PAPER = 110
_STROKES = re.compile(rb"\x01(?:\0{0,4}\x01){3,}")
"""Ink that runs on along a row, as writing does and a speck or a streak does not."""


class Options(ToolOptions):
    sensitivity: Annotated[
        Literal["low", "medium", "high"],
        Option(
            _("Sensitivity"),
            "low keeps a page with the faintest mark. high also drops pages with only a page "
            "number or a few words.",
            hint=_("High also removes pages that hold only a page number or a few words."),
            choices={"low": _("Low"), "medium": _("Medium"), "high": _("High")},
        ),
    ] = "medium"
    keep: Annotated[
        dict[str, list[int]],
        Option(_("Pages to keep"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)


@tool(
    title=_("Remove blank pages"),
    summary=_("Find the empty pages of a scan or a document, and take them out."),
    action=_("Remove blank pages"),
    how_to=(
        _("Add a PDF."),
        _("Check the pages that look blank, and untick any that you want to keep."),
        _("Press Remove blank pages and download the result."),
    ),
    keywords=_("empty, white, duplex, scanner, clean up, delete blank"),
    icon="file-minus",
    suffix=_("no-blanks"),
    keeps=EVERY_STANDARD,
    rank=80,
    panel="blank_pages",
)
def remove_blank_pages(file: InputFile, options: Options, job: Job) -> Document | Output:
    """Find blank pages by their look, scanner noise allowed for, and remove them. The notice
    pages_removed says which. To remove pages by number, use delete_pages.
    """
    document = job.open(file)
    blank = set(_blank_pages(file, document, options, job)) - set(options.keep.get(file.id, ()))
    if len(blank) == len(document.pages):
        message = _("Every page looks blank, so none would be left. Try a lower sensitivity.")
        raise Refusal("no_pages_left", message)
    if not blank:
        job.notify(Notice("no_blank_pages", _("No blank page was found, so none was removed.")))
        return document if document.was_encrypted else Output(file.read())
    removed = ngettext(
        "Removed {count} blank page: {pages}.",
        "Removed {count} blank pages: {pages}.",
        len(blank),
        pages=describe_pages(blank),
    )
    job.notify(Notice("pages_removed", removed))
    return assemble([page for index, page in enumerate(document.pages) if index not in blank])


@query
def blank_pages(file: InputFile, options: Options, job: Job) -> list[int]:
    return _blank_pages(file, job.open(file), options, job)


def _blank_pages(file: InputFile, document: Document, options: Options, job: Job) -> list[int]:
    blank = []
    with open_pdfium(file) as pdf:
        for index in job.track(range(len(document.pages))):
            width, height = page_shape(pdf, index)
            scale = _LONG_SIDE / max(width, height)
            size = max(round(width * scale), 1), max(round(height * scale), 1)
            picture = render_to_size(pdf, index, size, grey=True)
            if _is_blank(document.pages[index], picture, options.sensitivity):
                blank.append(index)
    return blank


def _is_blank(page: Page, picture: Bitmap, sensitivity: str) -> bool:
    kinds = {as_name(annotation.get("/Subtype")) for annotation in dicts_in(page.get("/Annots"))}
    samples = sorted(picture.pixels[::101])
    paper, tolerance = samples[len(samples) // 2], _TOLERANCES[sensitivity]
    if kinds - {"/Link"} or paper < _DARKEST_PAPER:
        return False
    if 1 not in _ink(picture, paper, _FAINTEST_PRINT):
        return True
    if _ink_in_strokes(picture, _ink(picture, paper, tolerance.contrast)) > tolerance.ink:
        return False
    # On a page that no scanner has been near, even a faint mark was meant.
    return is_scan(page) or (sensitivity == "high" and _is_nearly_empty(picture, paper))


def _is_nearly_empty(picture: Bitmap, paper: int) -> bool:
    return _ink(picture, paper, _FAINTEST_PRINT).count(1) <= 2 * _TOLERANCES["high"].ink


def _ink(picture: Bitmap, paper: int, contrast: int) -> bytearray:
    return picture.pixels.translate(bytes(abs(grey - paper) > contrast for grey in range(256)))


def _ink_in_strokes(picture: Bitmap, ink: bytearray) -> int:
    side, end = round(picture.width * _SIDE_MARGIN), round(picture.height * _END_MARGIN)
    starts = range(end * picture.width, (picture.height - end) * picture.width, picture.width)
    rows = (ink[start + side : start + picture.width - side] for start in starts)
    return b"".join(_STROKES.findall(bytes(5).join(row for row in rows if 1 in row))).count(1)
