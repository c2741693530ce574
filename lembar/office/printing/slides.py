"""What the layout does not tell of slides: their titles, and the links on whole shapes."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lembar.office.page_writer import Heading, PageWriter, Place
from lembar.office.printing.package import Package, relationship_id
from lembar.pdf.document.geometry import Box

_TITLE_PLACEHOLDERS = ("title", "ctrTitle")
_EMU_PER_POINT = 12_700


def add_slide_navigation(writer: PageWriter, package: Package, printed: list[int]) -> None:
    listed = dict(enumerate(part for _entry, part in package.listed("sldId")))
    parts = [listed.get(slide, "") for slide in printed]
    places = {part: Place(page) for page, part in enumerate(parts)}
    for page, part in zip(writer.pages, parts, strict=True):
        slide, addresses, others = (
            package.tree(part),
            package.addresses(part),
            package.related(part),
        )
        writer.headings.append(Heading(next(_titles_in(slide), ""), 0, places[part]))
        for box, key in _clickable_shapes(slide):
            if target := addresses.get(key) or places.get(others.get(key, "-")):
                writer.add_link(page, box, target)


def _titles_in(slide: Element) -> Iterator[str]:
    for shape in slide.iterfind(".//{*}sp"):
        if any(it.get("type") in _TITLE_PLACEHOLDERS for it in shape.iterfind(".//{*}ph")):
            pieces = (it for paragraph in shape.iterfind(".//{*}p") for it in paragraph.iter())
            yield "".join(
                (it.text or "") if it.tag.endswith("}t") else " " * it.tag.endswith(("}br", "}p"))
                for it in pieces
            )


def _clickable_shapes(slide: Element) -> Iterator[tuple[Box, str]]:
    for shape in slide.iterfind("{*}cSld/{*}spTree/*"):
        click, frame = shape.find("*/{*}cNvPr/{*}hlinkClick"), shape.find("*/{*}xfrm")
        if click is None or frame is None:
            continue
        stated = {name: value for child in frame for name, value in child.items()}
        lengths = [stated.get(name, "") for name in ("x", "y", "cx", "cy")]
        if all(it.removeprefix("-").isdecimal() for it in lengths):
            yield Box(*(int(it) / _EMU_PER_POINT for it in lengths)), relationship_id(click)
