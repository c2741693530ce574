"""The copy of an Office file that an installed office suite is given, and its PDF."""

import re

from lembar.office.links import has_safe_scheme, uri_of
from lembar.office.to_pdf.omissions import without_links
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.print_setup import PAPER_CODES
from lembar.office.to_pdf.sheet_choices import SheetPrintOptions
from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import dicts_in, put

_ROOT = re.compile(rb"<worksheet\b[^>]*>")
_FIT_FLAG = re.compile(rb"<pageSetUpPr\b[^>]*/>")
_SHEET_PROPERTIES = re.compile(rb"<sheetPr\b([^>]*?)(?:/>|>(.*?)</sheetPr>)", re.DOTALL)
_PAGE_SETUP = re.compile(rb"<pageSetup\b([^>]*?)(?:/>|></pageSetup>)")


def copy_for_suite(package: PackageReader, choices: SheetPrintOptions) -> bytes:
    def edit(name: str, content: bytes) -> bytes:
        if name.lower().endswith(".rels"):
            return without_links(content)
        is_sheet = "/worksheets/" in name and choices != SheetPrintOptions()
        return _with_page_setup(content, choices) if is_sheet else content

    return package.rewritten(edit)


def remove_local_links(document: Document) -> None:
    """The suite links to files too, by paths that tell of this machine."""
    for page in document.pages:
        links = dicts_in(page.get("/Annots"))
        kept = [it for it in links if "/A" not in it or has_safe_scheme(uri_of(it))]
        if len(kept) < len(links):
            put(page, {"/Annots": kept})


def _with_page_setup(sheet: bytes, choices: SheetPrintOptions) -> bytes:
    """Edited as text, because an XML writer would rename the prefixes that attributes quote."""
    stated = _PAGE_SETUP.search(sheet)
    settings = dict(re.findall(rb'([\w:]+)="([^"]*)"', stated[1] if stated else b""))
    if choices.paper in PAPER_CODES:
        settings[b"paperSize"] = b"%d" % PAPER_CODES[choices.paper]
    if choices.fit != "auto":
        down = b"%d" % (choices.fit == "page")
        settings |= {b"scale": b"100", b"fitToWidth": b"1", b"fitToHeight": down}
        sheet = _with_fit_flag(sheet, is_fitted=choices.fit != "actual")
    setup = b"<pageSetup %s/>" % b" ".join(b'%s="%s"' % it for it in settings.items())
    return _PAGE_SETUP.sub(b"", sheet).replace(b"</worksheet>", setup + b"</worksheet>")


def _with_fit_flag(sheet: bytes, *, is_fitted: bool) -> bytes:
    flag = b'<pageSetUpPr fitToPage="%d"/>' % is_fitted
    sheet = _FIT_FLAG.sub(b"", sheet)
    if not _SHEET_PROPERTIES.search(sheet):
        return _ROOT.sub(lambda root: root[0] + b"<sheetPr>%s</sheetPr>" % flag, sheet, 1)
    return _SHEET_PROPERTIES.sub(
        lambda it: b"<sheetPr%s>%s%s</sheetPr>" % (it[1], it[2] or b"", flag), sheet, 1
    )
