"""The images that a page shows, wherever it keeps them, and how large."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lembar.base.errors import DamagedFile
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.placements import image_placements
from lembar.pdf.document.annotations.entries import appearances
from lembar.pdf.document.geometry import Matrix, PageView, read_rectangle
from lembar.pdf.syntax.objects import Dictionary, Stream, as_dict, as_name, dicts_in

_SCAN_COVERAGE = 0.4
_BACKDROP_COVERAGE = 0.6
_FIRST_INSTRUCTIONS = 200


class DisplayedImage(NamedTuple):
    image: Stream
    width: float
    height: float
    """In points, along the image's own sides. Infinite if it cannot be told."""
    matrix: Matrix
    """From the image's unit square to the space of what draws it."""


def images_shown(page: Dictionary) -> Iterator[DisplayedImage]:
    """In its content, its annotations, its patterns and its soft masks."""
    unit = PageView(page).unit
    yield from _drawn_by(page, unit)
    for annotation in dicts_in(page.get("/Annots")):
        for appearance in appearances(annotation):
            yield from _drawn_by(appearance, unit * _appearance_scale(appearance, annotation))
    for paint, scale in _patterns_and_soft_masks(page):
        yield from _drawn_by(paint, unit * scale)


def is_scan(page: Dictionary, coverage: float = _SCAN_COVERAGE) -> bool:
    """Whether images cover much of it."""
    view = PageView(page)
    covered = sum(shown.width * shown.height for shown in _drawn_by(page, view.unit))
    return covered >= coverage * view.width * view.height


def hides_what_is_under(page: Dictionary) -> bool:
    """Whether it begins by painting most of itself over, as a scan or a slide does."""
    left, bottom, right, top = PageView(page).visible
    least, area = _BACKDROP_COVERAGE * (right - left) * (top - bottom), 0.0
    with suppress(DamagedFile):
        for _scope, instruction, state in islice(ContentScope.of(page).walk(), _FIRST_INSTRUCTIONS):
            if instruction.operator == b"re":
                area = abs(math.prod(instruction.numbers(2) or [0]) * state.ctm.determinant)
            elif instruction.operator in (b"n", b"S"):
                area = 0
            elif instruction.operator in (b"f", b"f*", b"B", b"B*") and area >= least:
                return True
    return is_scan(page, _BACKDROP_COVERAGE)


def _drawn_by(owner: Dictionary, scale: float) -> Iterator[DisplayedImage]:
    with suppress(DamagedFile):  # What cannot be decoded is not drawn either.
        for placement in image_placements(owner):
            width, height = placement.size
            if width and height:
                yield DisplayedImage(
                    placement.image, width * scale, height * scale, placement.matrix
                )


def _appearance_scale(appearance: Stream, annotation: Dictionary) -> float:
    box, target = read_rectangle(appearance.get("/BBox")), read_rectangle(annotation.get("/Rect"))
    matrix = Matrix.read(appearance.get("/Matrix"))
    if not box or not target or not matrix.scale:
        return math.inf
    box = matrix.rectangle(box)
    stretch = max((target[n + 2] - target[n]) / (box[n + 2] - box[n]) for n in (0, 1))
    return stretch * matrix.scale


def _patterns_and_soft_masks(page: Dictionary) -> Iterator[tuple[Stream, float]]:
    """The tiling patterns and soft masks that its resources lead to, and how far each is enlarged.

    That is known of the page's own patterns, which are fixed to the page whatever they fill.
    """
    pending, seen = [page], set()
    while pending:
        holder = pending.pop()
        resources = as_dict(holder.get("/Resources"))
        patterns, states, xobjects = (
            list(map(as_dict, as_dict(resources.get(kind)).values()))
            for kind in ("/Pattern", "/ExtGState", "/XObject")
        )
        masks = [as_dict(as_dict(state.get("/SMask")).get("/G")) for state in states]
        forms = [xobject for xobject in xobjects if as_name(xobject.get("/Subtype")) == "/Form"]
        for streams in (patterns, masks, forms):
            is_fixed = streams is patterns and holder is page
            for stream in streams:
                if isinstance(stream, Stream) and (id(stream), is_fixed) not in seen:
                    seen.add((id(stream), is_fixed))
                    pending.append(stream)
                    a, b, c, d, _x, _y = Matrix.read(stream.get("/Matrix"))
                    stretch = max(math.hypot(a, b), math.hypot(c, d)) if is_fixed else math.inf
                    if streams is not forms:
                        yield stream, stretch
