"""Opening a PDF as viewers do: with the empty password first, and repaired where need be."""

import io
import re
from collections import deque
from pathlib import Path

from lembar.base import limits
from lembar.base.errors import DamagedFile
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.page_tree import StoredPages, read_pages, stray_pages
from lembar.pdf.syntax.byte_source import BLOCK, ByteSource
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_name, build, reference_to
from lembar.pdf.syntax.store import ObjectStore
from lembar.pdf.syntax.xref import BrokenXrefError

_HEADER = re.compile(rb"%PDF-(\d\.\d)?")
_VERSION = re.compile(r"/[12]\.\d")
_TAIL_BYTES = 2048


def open_document(file: InputFile, *, salvage: bool = False) -> Document:
    """With `salvage`, a file that has lost its end gives whatever pages are left."""
    limits.check_job_size([file])
    document = _open(ByteSource(Path(file.path)), file.password, salvage)
    document.file = file
    return document


def open_bytes(data: bytes, password: str | None = None) -> Document:
    return _open(ByteSource(data), password, salvage=False)


def _open(source: ByteSource, password: str | None, salvage: bool) -> Document:
    if source.size == 0:
        raise DamagedFile(_("This file is empty. Download or save it again."))
    header = _HEADER.search(source.read(0, BLOCK))
    if header is None:
        raise DamagedFile(_("This file is not a PDF. Choose a PDF, or save this file as one."))
    body = source.from_offset(header.start())
    document = _by_its_xref(body, password) or _recovered(body, password, salvage)
    if header.start():
        document.store.repairs.add("header")
    declared = as_name(document.catalog.get("/Version"))
    versions = [
        (header[1] or b"1.4").decode(),
        declared[1:] if _VERSION.fullmatch(declared) else "",
    ]
    document.version = max(versions)
    return document


def _by_its_xref(source: ByteSource, password: str | None) -> Document | None:
    store = ObjectStore(source)
    try:
        store.read_xref(password)
    except (BrokenXrefError, DamagedFile):
        return None
    catalog = as_dict(store.trailer.get("/Root"))
    pages = read_pages(store, catalog.get("/Pages"))
    is_whole = pages and "pages" not in store.repairs
    return _document(store, catalog, pages) if is_whole else None


def _recovered(source: ByteSource, password: str | None, salvage: bool) -> Document:
    is_cut_off = b"%%EOF" not in source.read(max(0, source.size - _TAIL_BYTES), _TAIL_BYTES)
    document = _by_rebuilt_xref(source, password)
    if document is None and not is_cut_off:
        document = _by_pdfium(source, password)
    if document and (salvage or not is_cut_off or _has_whole_pages(document)):
        return document
    if document:
        raise DamagedFile(
            _(
                "This PDF is cut off: the end of the file is missing. Download or copy it again, "
                "or use Repair a PDF to keep what is left."
            )
        )
    if is_cut_off:
        raise DamagedFile(
            _("This PDF is cut off: the end of the file is missing. Download or copy it again.")
        )
    raise DamagedFile(_("This PDF is damaged, and no page of it can be read. Get another copy."))


def _by_rebuilt_xref(source: ByteSource, password: str | None) -> Document | None:
    store = ObjectStore(source)
    store.rebuild_xref(password)
    if "/Root" not in store.trailer and _looks_encrypted(store):
        return None  # It is encrypted, and the trailer that the key depends on is lost.
    catalog = as_dict(store.trailer.get("/Root"))
    if "/Pages" not in catalog:
        candidates = map(as_dict, map(store.get_object, store.numbers_mentioning(b"/Catalog")))
        catalogs = [found for found in candidates if found.get("/Type") == "/Catalog"]
        catalog = catalogs[-1] if catalogs else build({"/Type": Name.Catalog})
    pages = read_pages(store, catalog.get("/Pages"))
    if not pages:
        pages = stray_pages(store)
        store.repairs.add("pages")
    return _document(store, catalog, pages) if pages else None


def _looks_encrypted(store: ObjectStore) -> bool:
    candidates = map(as_dict, map(store.get_object, store.numbers_mentioning(b"/Standard")))
    return any(found.get("/Filter") == "/Standard" for found in candidates)


def _by_pdfium(source: ByteSource, password: str | None) -> Document | None:
    import pypdfium2

    rewritten = io.BytesIO()
    try:
        with pypdfium2.PdfDocument(source.read(0, source.size), password) as pdf:
            pdf.save(rewritten)
    except pypdfium2.PdfiumError:
        return None
    document = _by_its_xref(ByteSource(rewritten.getvalue()), password)
    if document:
        document.store.repairs.add("index")
    return document


def _has_whole_pages(document: Document) -> bool:
    """Whether a file that has lost its end still has all that its pages need."""
    repairs = document.store.repairs
    earlier = repairs & {"lost"}
    repairs -= earlier
    deque(document.objects(pages_only=True), maxlen=0)
    is_whole = not repairs & {"pages", "lost"}
    repairs |= earlier
    return is_whole


def _document(store: ObjectStore, catalog: Dictionary, pages: StoredPages) -> Document:
    if reference_to(catalog) is None:
        store.add(catalog)
    return Document(store, catalog, pages)
