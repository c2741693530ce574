"""Links and markup stay on their words."""

import math
from collections.abc import Iterator, Sequence

from lembar.pdf.document.annotations.entries import TEXT_MARKUP, subtype_of
from lembar.pdf.document.geometry import Point, bounds, corners, pairs, read_numbers, read_rectangle
from lembar.pdf.operations.editing.revision import Revision
from lembar.pdf.reading.extent import Extent
from lembar.pdf.syntax.objects import Dictionary, dicts_in

Quadrilateral = list[Point]


def moved_annotations(
    page: Dictionary, revisions: Sequence[Revision]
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
        points = [corners(rectangle)[at] for at in (3, 2, 0, 1)]
    return [points[at : at + 4] for at in range(0, len(points) - 3, 4)]


def _joined(areas: list[Quadrilateral]) -> list[Quadrilateral]:
    """What were the end of one line and the start of the next may now lie side by side."""
    joined = areas[:1]
    for top_left, top_right, bottom_left, bottom_right in areas[1:]:
        last = joined[-1]
        if math.dist(last[1], top_left) < 0.7 * math.dist(top_left, bottom_left):
            joined[-1] = [last[0], top_right, last[2], bottom_right]
        else:
            joined.append([top_left, top_right, bottom_left, bottom_right])
    return joined


def _followed(area: Quadrilateral, revisions: Sequence[Revision]) -> list[Quadrilateral]:
    for revision in revisions:
        to_frame = revision.page.view.to_viewport @ revision.passage.frame.from_viewport
        places = revision.follow(Extent(*to_frame.rectangle(bounds(area))))
        if places is not None:
            back = to_frame.inverse()
            return [[back.point(*corners(it.edges)[at]) for at in (0, 1, 3, 2)] for it in places]
    return [area]
