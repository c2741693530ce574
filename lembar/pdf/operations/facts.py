"""A document's properties as they are shown: metadata, page sizes, fonts and encryption."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from lembar.base.measures import PAPER_LABELS, PAPERS
from lembar.pdf.document.conformance import claims_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.metadata import xmp
from lembar.pdf.document.metadata.properties import Property, read_properties
from lembar.pdf.fonts.dictionaries import file_of, is_type_3, name_of
from lembar.pdf.syntax.objects import Dictionary, as_dict, as_int, as_name, as_text, dicts_in

_PERMISSION_BITS = {"print": 3, "change": 4, "copy": 5, "annotate": 6, "fill": 9, "assemble": 11}
"""Of `/P`, counted from 1: ISO 32000, table 22."""
_PAPER_TOLERANCE = 3
"""In points, about a millimetre: programs round paper sizes differently."""


class PageSize(msgspec.Struct):
    width: float
    height: float
    paper: str | None
    count: int


class FontSummary(msgspec.Struct, frozen=True, order=True):
    name: str
    embedded: bool


class Protection(msgspec.Struct):
    cipher: str
    forbidden: list[str]


class Facts(msgspec.Struct):
    properties: dict[Property, list[str]]
    creator: str
    producer: str
    created: str
    modified: str
    """ISO 8601, or empty."""
    standards: list[str]
    tagged: bool
    sizes: list[PageSize]
    fonts: list[FontSummary]
    protection: Protection | None


def read_facts(document: Document) -> Facts:
    def either(key: str, xmp_name: str) -> str:
        return as_text(document.info.get(key)) or "".join(xmp.read(document, xmp_name)[:1])

    claims = [
        f"{name}-{part.removeprefix(f'{name}-')}" for name, part in claims_of(document).items()
    ]
    return Facts(
        properties=read_properties(document),
        creator=either("/Creator", "xmp:CreatorTool"),
        producer=either("/Producer", "pdf:Producer"),
        created=_iso_date(either("/CreationDate", "xmp:CreateDate")),
        modified=_iso_date(either("/ModDate", "xmp:ModifyDate")),
        standards=[f"PDF {document.version}", *claims],
        tagged=bool(as_dict(document.catalog.get("/StructTreeRoot"))),
        sizes=_page_sizes(document),
        fonts=sorted(set(map(_describe_font, _fonts(document)))),
        protection=_protection(document),
    )


def _iso_date(written: str) -> str:
    """The day, from a PDF date or an XMP one."""
    found = re.match(r"(?:D:)?(\d{4})-?(\d\d)-?(\d\d)", written)
    return "-".join(found.groups()) if found else ""


def _page_sizes(document: Document) -> list[PageSize]:
    sizes = Counter(
        (round(view.width, 1), round(view.height, 1)) for view in map(PageView, document.pages)
    )
    return [PageSize(*size, _paper(*sorted(size)), count) for size, count in sizes.most_common()]


def _paper(short: float, long: float) -> str | None:
    for name, (width, height) in PAPERS.items():
        if max(abs(short - width), abs(long - height)) < _PAPER_TOLERANCE:
            return PAPER_LABELS[name].template
    return None


def _fonts(document: Document) -> Iterator[Dictionary]:
    """Those of the pages, and of the forms that they draw."""
    pending, seen = list(document.pages), set()
    while pending:
        resources = as_dict(pending.pop().get("/Resources"))
        if resources and id(resources) not in seen:
            seen.add(id(resources))
            yield from dicts_in(list(as_dict(resources.get("/Font")).values()))
            pending += dicts_in(list(as_dict(resources.get("/XObject")).values()))


def _describe_font(font: Dictionary) -> FontSummary:
    return FontSummary(name_of(font) or "Type 3", file_of(font) is not None or is_type_3(font))


def _protection(document: Document) -> Protection | None:
    if document.store.decryption is None:
        return None
    entries = document.store.decryption.entries
    method = as_dict(as_dict(entries.get("/CF")).get(as_name(entries.get("/StmF")))).get("/CFM")
    cipher = {"/AESV2": "AES-128", "/AESV3": "AES-256"}.get(as_name(method), "RC4")
    allowed = as_int(entries.get("/P"), -1)
    forbidden = [name for name, bit in _PERMISSION_BITS.items() if not allowed & 1 << (bit - 1)]
    return Protection(cipher, forbidden)
