"""Which slides are shown, and their titles."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lembar.office.page_writer import OutlineHeading, PagePosition
from lembar.office.to_pdf.package import PackageReader

_TITLE_PLACEHOLDERS = ("title", "ctrTitle")


def slide_parts(package: PackageReader, slides: list[int]) -> list[str]:
    listed = dict(enumerate(part for _entry, part in package.listed("sldId")))
    return [listed.get(slide, "") for slide in slides]


def shown_slides(package: PackageReader) -> list[int]:
    slides = (package.tree(part) for _entry, part in package.listed("sldId"))
    return [at for at, slide in enumerate(slides) if slide.get("show") not in ("0", "false")]


def slide_headings(package: PackageReader, printed: list[int]) -> list[OutlineHeading]:
    return [
        OutlineHeading(next(_titles_in(package.tree(part)), ""), 0, PagePosition(page))
        for page, part in enumerate(slide_parts(package, printed))
    ]


def _titles_in(slide: Element) -> Iterator[str]:
    for shape in slide.iterfind(".//{*}sp"):
        if any(it.get("type") in _TITLE_PLACEHOLDERS for it in shape.iterfind(".//{*}ph")):
            pieces = (it for paragraph in shape.iterfind(".//{*}p") for it in paragraph.iter())
            yield "".join(map(_text_of, pieces))


def _text_of(element: Element) -> str:
    if element.tag.endswith("}t"):
        return element.text or ""
    return " " if element.tag.endswith(("}br", "}p")) else ""
