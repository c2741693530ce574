"""Where the shapes that can be clicked lie on a slide, its layout's and its master's too."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import local_name
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.print_setup import is_on
from lembar.pdf.document.geometry import Box, Matrix

_EMU_PER_POINT = 12_700
_UNITS_PER_DEGREE = 60_000
_SHAPES = "{*}cSld/{*}spTree"


class ShapeLink(NamedTuple):
    box: Box
    link: Element
    part: str
    """The one whose relationships the link names."""


def shape_links(package: PackageReader, slide: str) -> Iterator[ShapeLink]:
    """From the back to the front."""
    parts = [slide]
    for kind in ("/slideLayout", "/slideMaster"):
        parts += list(package.related(parts[-1], kind).values())[:1]
    trees = [package.tree(part) for part in parts]
    covers = (at for at, it in enumerate(trees) if it.get("showMasterSp") in ("0", "false"))
    for at in range(next(covers, len(trees) - 1), -1, -1):
        pending = [(it, Matrix.scaling(1 / _EMU_PER_POINT)) for it in trees[at].iterfind(_SHAPES)]
        for shape, link, matrix in _linked_shapes(pending):
            # A layout's placeholders are only patterns.
            if at and shape.find("*/*/{*}ph") is not None:
                continue
            frame = next(_frames_of(shape, trees[at + 1 :]), None)
            if frame is not None and (box := _box_of(frame, "off", "ext")):
                yield ShapeLink((_turn_of(frame, box) @ matrix).box(box), link, parts[at])


def is_hidden(shape: Element) -> bool:
    return any(is_on(it, "hidden") for it in shape.iterfind("*/{*}cNvPr"))


def _linked_shapes(
    pending: list[tuple[Element, Matrix]],
) -> Iterator[tuple[Element, Element, Matrix]]:
    while pending:
        shape, matrix = pending.pop()
        if is_hidden(shape):
            continue
        if (link := shape.find("*/{*}cNvPr/{*}hlinkClick")) is not None:
            yield shape, link, matrix
        if local_name(shape) == "AlternateContent":
            pending += [(child, matrix) for fallback in shape[-1:] for child in reversed(fallback)]
        elif local_name(shape) in ("spTree", "grpSp"):
            inner = _inside(shape) @ matrix if local_name(shape) == "grpSp" else matrix
            pending += [(it, inner) for it in reversed(shape)]


def _frames_of(shape: Element, patterns: list[Element]) -> Iterator[Element]:
    """Its own, and then those that it inherits as a placeholder."""
    yield from shape.iterfind("{*}xfrm")
    yield from shape.iterfind("*/{*}xfrm")
    for holder in shape.iterfind("*/*/{*}ph"):
        # A layout's is found by its number, and a master's by its type.
        for tree, key, usual in zip(patterns, ("idx", "type"), ("0", "body"), strict=False):
            for other in tree.iterfind(f"{_SHAPES}/*"):
                held = other.find("*/*/{*}ph")
                if held is not None and held.get(key, usual) == holder.get(key, usual):
                    yield from other.iterfind("*/{*}xfrm")


def _inside(group: Element) -> Matrix:
    frame = next(group.iterfind("{*}grpSpPr/{*}xfrm"), Element("none"))
    outer, inner = _box_of(frame, "off", "ext"), _box_of(frame, "chOff", "chExt")
    return Matrix.between(inner, outer) @ _turn_of(frame, outer) if outer and inner else Matrix()


def _box_of(frame: Element, corner: str, size: str) -> Box | None:
    stated = {
        key: value for it in frame if local_name(it) in (corner, size) for key, value in it.items()
    }
    box = Box(*(_whole_number(stated.get(key, "")) for key in ("x", "y", "cx", "cy")))
    return box if box.width > 0 and box.height > 0 else None


def _turn_of(frame: Element, box: Box) -> Matrix:
    x, y = box.centre
    flip = Matrix.scaling(*(-1 if is_on(frame, it) else 1 for it in ("flipH", "flipV")))
    turn = Matrix.rotation(_whole_number(frame.get("rot", "")) / _UNITS_PER_DEGREE)
    return Matrix.translation(-x, -y) @ flip @ turn @ Matrix.translation(x, y)


def _whole_number(text: str) -> int:
    return int(text) if text.removeprefix("-").isdecimal() else 0
