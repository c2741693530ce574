"""The images that a page shows, wherever it keeps them, and how large."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.content.placements import image_placements
from tools.core.content.walker import Scope
from tools.core.geometry import Matrix, PageView, read_rectangle
from tools.core.objects import as_dict, as_name, as_stream, dicts_in
from tools.core.outcomes import DamagedFile

_SCAN_COVERAGE = 0.4
_BACKDROP_COVERAGE = 0.6
_FIRST_INSTRUCTIONS = 200


class Showing(NamedTuple):
    image: StreamObject
    width: float
    height: float
    """In points, along the image's own sides. Infinite if it cannot be told."""
    matrix: Matrix
    """From the image's unit square to the space of what draws it."""


def images_shown(page: DictionaryObject) -> Iterator[Showing]:
    """In its content, its annotations, its patterns and its soft masks."""
    unit = PageView(page).unit
    yield from _drawn_by(page, unit)
    for annotation in dicts_in(page.get("/Annots")):
        for appearance in _appearances(annotation):
            yield from _drawn_by(appearance, unit * _appearance_scale(appearance, annotation))
    for paint in _paints(page):
        yield from _drawn_by(paint, math.inf)


def is_scan(page: DictionaryObject, coverage: float = _SCAN_COVERAGE) -> bool:
    """Whether images cover much of it."""
    view = PageView(page)
    covered = sum(shown.width * shown.height for shown in _drawn_by(page, view.unit))
    return covered >= coverage * view.width * view.height


def hides_what_is_under(page: DictionaryObject) -> bool:
    """Whether it begins by painting most of itself over, as a scan or a slide does."""
    left, bottom, right, top = PageView(page).visible
    least, area = _BACKDROP_COVERAGE * (right - left) * (top - bottom), 0.0
    with suppress(DamagedFile):
        for _scope, instruction, state in islice(Scope.of(page).walk(), _FIRST_INSTRUCTIONS):
            if instruction.operator == b"re":
                area = abs(math.prod(instruction.numbers(2) or [0]) * state.matrix.determinant)
            elif instruction.operator in (b"n", b"S"):
                area = 0
            elif instruction.operator in (b"f", b"f*", b"B", b"B*") and area >= least:
                return True
    return is_scan(page, _BACKDROP_COVERAGE)


def _drawn_by(owner: DictionaryObject, scale: float) -> Iterator[Showing]:
    with suppress(DamagedFile):  # What cannot be decoded is not drawn either.
        for placement in image_placements(owner):
            width, height = placement.size
            if width and height:
                yield Showing(placement.image, width * scale, height * scale, placement.matrix)


def _appearances(annotation: DictionaryObject) -> Iterator[StreamObject]:
    for entry in map(as_dict, as_dict(annotation.get("/AP")).values()):
        states = [entry] if isinstance(entry, StreamObject) else map(as_stream, entry.values())
        yield from (state for state in states if state is not None)


def _appearance_scale(appearance: StreamObject, annotation: DictionaryObject) -> float:
    box, target = read_rectangle(appearance.get("/BBox")), read_rectangle(annotation.get("/Rect"))
    matrix = Matrix.read(appearance.get("/Matrix"))
    if not box or not target or not matrix.scale:
        return math.inf
    box = matrix.rectangle(box)
    stretch = max((target[n + 2] - target[n]) / (box[n + 2] - box[n]) for n in (0, 1))
    return stretch * matrix.scale


def _paints(page: DictionaryObject) -> Iterator[StreamObject]:
    """The tiling patterns and soft masks that its resources lead to."""
    pending, seen = [page], set()
    while pending:
        resources = as_dict(pending.pop().get("/Resources"))
        patterns, states, xobjects = (
            list(map(as_dict, as_dict(resources.get(kind)).values()))
            for kind in ("/Pattern", "/ExtGState", "/XObject")
        )
        masks = [as_dict(as_dict(state.get("/SMask")).get("/G")) for state in states]
        forms = [xobject for xobject in xobjects if as_name(xobject.get("/Subtype")) == "/Form"]
        for is_paint, streams in ((True, patterns + masks), (False, forms)):
            for stream in streams:
                if isinstance(stream, StreamObject) and id(stream) not in seen:
                    seen.add(id(stream))
                    pending.append(stream)
                    if is_paint:
                        yield stream
