"""Link and text markup annotations stay on their words: ISO 32000, 12.5.6.5 and 12.5.6.10."""

import math
from collections.abc import Iterator, Sequence

from lembar.pdf.document.annotations.entries import TEXT_MARKUP, subtype_of
from lembar.pdf.document.geometry import Point, bounds, corners, pairs, read_numbers, read_rectangle
from lembar.pdf.operations.editing.block_edit import BlockEdit
from lembar.pdf.reading.extent import Extent
from lembar.pdf.syntax.objects import Dictionary, dicts_in

Quadrilateral = list[Point]
"""Top left, top right, bottom left and bottom right: the order of `/QuadPoints` in practice."""

_WIDEST_JOINED_GAP = 0.7
"""Of a quadrilateral's height: more than a space, and less than the step to the next line."""


def moved_annotations(
    page: Dictionary, revisions: Sequence[BlockEdit]
) -> Iterator[tuple[Dictionary, list[Quadrilateral]]]:
    """Each with its new areas, in user space. It has none if its words are gone."""
    for annotation in dicts_in(page.get("/Annots")) if revisions else ():
        if subtype_of(annotation) in ("/Link", *TEXT_MARKUP):
            old = _areas(annotation)
            new = [moved for area in old for moved in _followed(area, revisions)]
            if new != old:
                yield annotation, _joined(new)


def entries_for(annotation: Dictionary, areas: list[Quadrilateral]) -> dict[str, object]:
    points = [point for area in areas for point in area]
    is_plain_link = subtype_of(annotation) == "/Link" and len(areas) == 1
    numbers = None if is_plain_link else [round(it, 3) for point in points for it in point]
    return {"/Rect": bounds(points), "/QuadPoints": numbers}


def _areas(annotation: Dictionary) -> list[Quadrilateral]:
    points = pairs(read_numbers(annotation.get("/QuadPoints")))
    if len(points) < 4 and (rectangle := read_rectangle(annotation.get("/Rect"))):
        bottom_left, bottom_right, top_right, top_left = corners(rectangle)
        points = [top_left, top_right, bottom_left, bottom_right]
    return [points[at : at + 4] for at in range(0, len(points) - 3, 4)]


def _joined(areas: list[Quadrilateral]) -> list[Quadrilateral]:
    """What were the end of one line and the start of the next may now lie side by side."""
    joined = areas[:1]
    for top_left, top_right, bottom_left, bottom_right in areas[1:]:
        last_top_left, last_top_right, last_bottom_left, _last_bottom_right = joined[-1]
        height = math.dist(top_left, bottom_left)
        if math.dist(last_top_right, top_left) < _WIDEST_JOINED_GAP * height:
            joined[-1] = [last_top_left, top_right, last_bottom_left, bottom_right]
        else:
            joined.append([top_left, top_right, bottom_left, bottom_right])
    return joined


def _followed(area: Quadrilateral, revisions: Sequence[BlockEdit]) -> list[Quadrilateral]:
    for revision in revisions:
        to_frame = revision.page.view.to_viewport @ revision.passage.frame.from_viewport
        places = revision.follow(Extent(*to_frame.rectangle(bounds(area))))
        if places is not None:
            back = to_frame.inverse()
            return [[back.point(*corner) for corner in _quadrilateral(place)] for place in places]
    return [area]


def _quadrilateral(extent: Extent) -> Quadrilateral:
    top_left, top_right, bottom_right, bottom_left = corners(extent.edges)
    return [top_left, top_right, bottom_left, bottom_right]
