"""Link annotations (ISO 32000, 12.5.6.5) for a document that is converted to PDF."""

import re
from urllib.parse import quote

from lembar.pdf.document.annotations.entries import AnnotationFlag
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_text, ensure_array, put

_FOLLOWED_SCHEMES = re.compile(r"(https?|ftp|mailto|tel):", re.IGNORECASE)


def has_safe_scheme(address: str) -> bool:
    """Any other would run or open something on the reader's machine."""
    return bool(_FOLLOWED_SCHEMES.match(address))


def uri_of(link: Dictionary) -> str:
    return as_text(as_dict(link.get("/A")).get("/URI"))


def add_link(document: Document, page: Page, box: Box, address: str | None = None) -> Dictionary:
    """Without an address, the caller gives it its destination."""
    reference = document.add(
        {
            "/Type": Name.Annot,
            "/Subtype": Name.Link,
            "/Rect": [round(edge, 2) for edge in PageView(page).user_rectangle(box)],
            "/Border": [0, 0, 0],
            "/F": AnnotationFlag.PRINT.value,
        }
    )
    ensure_array(page, "/Annots").append(reference)
    link = as_dict(reference)
    if address:
        escaped = quote(address, safe="%/:?#[]@!$&'()*+,;=").encode()
        put(link, {"/A": {"/S": Name.URI, "/URI": escaped}})
    return link


def destination(page: Page, top: float = 0) -> list[object]:
    return [page, Name.XYZ, 0, round(PageView(page).height - top, 2), None]
