"""The links of slides, which neither the layout library nor the suite leads to the right page.

Only they know where words fall, so a link on text goes through them as a placeholder URL.
"""

from urllib.parse import parse_qs, urlsplit
from xml.etree.ElementTree import Element

from lembar.office.links import add_link, destination, has_safe_scheme, uri_of
from lembar.office.to_pdf.markup import XmlPart, local_name, remove_elements
from lembar.office.to_pdf.package import PackageReader, relationship_id
from lembar.office.to_pdf.relationships import HyperlinkRelationships
from lembar.office.to_pdf.slide_shapes import is_hidden, shape_links
from lembar.office.to_pdf.slides import slide_parts
from lembar.pdf.document.document import Document, Page
from lembar.pdf.syntax.objects import Dictionary, dicts_in, put

_PLACEHOLDER_URL = "https://slide.invalid/"
_WITH_SHAPES = r"/slide(s|Layouts|Masters)/[^/]*\.xml$"


def slides_for_layout(package: PackageReader) -> dict[str, bytes]:
    """With placeholder URLs on text, no links on shapes, and no hidden shapes."""
    edited: dict[str, bytes] = {}
    for part in package.names(_WITH_SHAPES):
        content = package.read(part)
        if not any(sign in content for sign in (b"hlinkClick", b'hidden="1"', b'hidden="true"')):
            continue
        slide = XmlPart(content)
        if len(slide.root) == 0:
            continue
        remove_elements(slide.root, is_hidden)
        for properties in slide.root.iterfind(".//{*}cNvPr"):
            remove_elements(properties, lambda it: local_name(it) == "hlinkClick")
        hyperlinks = HyperlinkRelationships(package, part, slide)
        for link in slide.root.iterfind(".//{*}hlinkClick"):
            if (address := _address_of(link, package, part)).startswith(_PLACEHOLDER_URL):
                hyperlinks.lead(link, address)
        edited |= {part: slide.written(), **hyperlinks.edited_parts()}
    return edited


def link_slides(document: Document, package: PackageReader, printed: list[int]) -> None:
    """Adds the links of shapes, and gives each placeholder its page. A hidden slide has none."""
    pages = dict(zip(printed, document.pages, strict=False))
    named = {f"{slide}": page for slide, page in pages.items()}
    in_order = dict(enumerate(pages.values()))
    for at, part in enumerate(slide_parts(package, list(pages))):
        page = document.pages[at]
        on_text = dicts_in(page.get("/Annots"))
        on_shapes = [
            add_link(document, page, click.box, address)
            for click in shape_links(package, part)
            if has_safe_scheme(address := _address_of(click.link, package, click.part))
        ]
        steps = {"firstslide": 0, "previousslide": at - 1, "nextslide": at + 1}
        steps["lastslide"] = len(pages) - 1
        places = named | {it: in_order[to] for it, to in steps.items() if to in in_order}
        if links := on_shapes + on_text:
            put(page, {"/Annots": [it for it in links if _resolve_placeholder(it, places)]})


def _address_of(link: Element, package: PackageReader, part: str) -> str:
    action, key = urlsplit(link.get("action", "")), relationship_id(link)
    if action.netloc == "hlinkshowjump":
        return _PLACEHOLDER_URL + parse_qs(action.query).get("jump", [""])[0]
    if target := package.related(part, "/slide").get(key):
        slides = [it for _entry, it in package.listed("sldId")]
        return _PLACEHOLDER_URL + (str(slides.index(target)) if target in slides else "")
    return package.addresses(part).get(key, "")


def _resolve_placeholder(link: Dictionary, places: dict[str, Page]) -> bool:
    """False for a placeholder URL that leads to no page."""
    if not (address := uri_of(link)).startswith(_PLACEHOLDER_URL):
        return True
    if (page := places.get(address.removeprefix(_PLACEHOLDER_URL))) is not None:
        del link["/A"]
        put(link, {"/Dest": destination(page)})
    return page is not None
