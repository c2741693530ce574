"""The shape that a path is, if it is simple enough to be one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from lembar.office.artwork.drawings import Fill, Outline, Shape
from lembar.pdf.content.paths import Path, Segment, Subpath
from lembar.pdf.content.state import NORMAL, GraphicsState
from lembar.pdf.document.geometry import Matrix, Point, bounds, contains, corners, grown
from lembar.pdf.reading.extent import Extent, edges_around
from lembar.pdf.reading.graphics_objects import FilledPath, GraphicsObject, PathObject
from lembar.pdf.syntax.objects import Rectangle

HAIRLINE = 0.25
"""In points: the thinnest line that Office prints."""
_MOST_CURVES, _MOST_STEPS = 16, 400
"""Nobody edits a longer path by hand. A lattice of rules may be one path of many straight steps."""
_SAME_PLACE = 0.1
_THICKEST_RULE = 1.5
"""A thinner rectangle is meant as a line, and is easier to take hold of as one."""
_CLIP_SLACK = 0.75
"""In points. Programs clip a frame to its own edges, which cuts off half its pen."""
_HANDLE, _HANDLE_SLACK = 0.5523, 0.04
"""How far along the way to the corner the control points of a quarter circle lie."""
_MOST_PEN_SKEW = 1.3
_CLOSING_PAINTERS = (b"s", b"b", b"b*")


def shape_of(objects: Sequence[PathObject], to_frame: Matrix, paper: Extent) -> Shape | None:
    """Of a fill, a stroke, or both of one path."""
    first = objects[0]
    state, matrix = first.state, first.state.ctm @ to_frame
    curves = sum(operator in (b"c", b"v", b"y") for _source, operator in first.built)
    if curves > _MOST_CURVES or len(first.built) > _MOST_STEPS or not all(map(_is_flat, objects)):
        return None
    subpaths = [it for it in Path(first.built, matrix).subpaths if it.segments]
    if not subpaths:
        return None
    fill, outline = None, None
    for it in objects:
        if isinstance(it, FilledPath):
            fill = Fill(it.paint.rgb, state.fill_alpha * _group_opacity(state, state.fill_alpha))
        elif _is_even(matrix) or (len(subpaths) == 1 and len(subpaths[0].segments) == 1):
            outline = _outline(it, matrix, subpaths[0].segments[0])
        else:
            return None
    subpaths[-1].closed |= first.painter in _CLOSING_PAINTERS
    for subpath in subpaths:
        subpath.closed |= outline is None or _are_at_one_place(subpath.start, subpath.end)
    shape = _shaped(subpaths, is_even_odd=first.painter.endswith(b"*"))
    shape.fill, shape.outline = fill, outline
    return _clipped(shape, state, to_frame, paper)


def filled_box(box: Extent, fill: Fill) -> Shape:
    """A rectangle, or a line if it is thin."""
    thickness = min(box.width, box.height)
    if thickness > _THICKEST_RULE or max(box.width, box.height) <= 2 * _THICKEST_RULE:
        return Shape(*box.edges, "rect", fill)
    outline = Outline(fill.colour, max(thickness, HAIRLINE), fill.opacity)
    if box.width > box.height:
        return Shape(box.left, box.centre_y, box.right, box.centre_y, "line", outline=outline)
    return Shape(box.centre_x, box.top, box.centre_x, box.bottom, "line", outline=outline)


def joined(shapes: Sequence[Shape]) -> Shape:
    """Of shapes with the same fill and outline."""
    if len(shapes) == 1:
        return shapes[0]
    paths = tuple(path for it in shapes for path in it.paths or [[_subpath_of(it)]])
    return Shape(*edges_around(shapes), "custom", shapes[0].fill, shapes[0].outline, paths=paths)


def is_blended(painted: GraphicsObject) -> bool:
    """Whether its look depends on what lies under it in a way that Office lacks."""
    state = painted.state
    return not (state.blend_mode == state.group_blend_mode == NORMAL or painted.is_opaque)


def is_masked(state: GraphicsState) -> bool:
    return any(it.soft_mask for it in (state, *state.groups))


def _is_flat(painted: PathObject) -> bool:
    return painted.paint.pattern is None and not is_masked(painted.state)


def _group_opacity(state: GraphicsState, own: float) -> float:
    """A form that sets no opacity has that with which it is drawn, which must count only once."""
    is_inherited = bool(state.groups) and state.groups[-1].fill_alpha == own
    return state.group_alpha / own if is_inherited else state.group_alpha


def _is_even(matrix: Matrix) -> bool:
    narrow, wide = sorted((math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)))
    return wide <= _MOST_PEN_SKEW * narrow


def _outline(stroked: PathObject, matrix: Matrix, segment: Segment) -> Outline:
    state, scale = stroked.state, matrix.scale
    across = scale
    if not _is_even(matrix) and (length := math.dist(segment[0], segment[-1])):
        back = matrix.inverse()
        scale = length / (math.dist(back.point(*segment[0]), back.point(*segment[-1])) or 1)
        across = abs(matrix.determinant) / scale
    has_gaps = any(state.dashes[1::2] or state.dashes)
    return Outline(
        stroked.paint.rgb,
        max(round(abs(state.line_width) * across, 2), HAIRLINE),
        state.stroke_alpha * _group_opacity(state, state.stroke_alpha),
        tuple(round(abs(it) * scale, 2) for it in state.dashes) if has_gaps else (),
        int(state.line_cap),
        int(state.line_join),
    )


def _shaped(subpaths: list[Subpath], is_even_odd: bool) -> Shape:
    edges = bounds([point for it in subpaths for point in it.points])
    if len(subpaths) == 1 and (preset := _preset(subpaths[0], edges)):
        return preset
    # By the non-zero rule, only a ring that runs the other way is a hole.
    has_holes = is_even_odd or len({_signed_area(it.points) > 0 for it in subpaths}) > 1
    return Shape(
        *edges, "custom", paths=(subpaths,) if has_holes else tuple([it] for it in subpaths)
    )


def _preset(subpath: Subpath, edges: Rectangle) -> Shape | None:
    segments = [it for it in subpath.segments if len(it) > 2 or not _are_at_one_place(*it)]
    lines, curves = ([it for it in segments if len(it) == count] for count in (2, 4))
    if len(segments) == len(lines) == 1:
        (x0, y0), (x1, y1) = lines[0]
        return Shape(*edges, "line", is_rising=(x1 - x0) * (y1 - y0) < 0)
    closing = subpath.end, subpath.start
    sides = lines if _are_at_one_place(*closing) else [*lines, closing]
    if not (subpath.closed and all(_is_along_an_edge(it, edges) for it in sides)):
        return None
    if not curves:
        return Shape(*edges, "rect") if len(sides) == 4 else None
    radii = [_corner_radii(it, edges) for it in curves]
    if len(curves) != 4 or not all(
        it and radii[0] and math.dist(it, radii[0]) < 0.5 for it in radii
    ):
        return None
    shape, (across, down) = Shape(*edges, "ellipse", paths=([subpath],)), radii[0] or (0, 0)
    if not sides:
        return shape
    is_round = abs(across - down) < 5 * _SAME_PLACE and min(shape.width, shape.height) > 0
    return replace(shape, geometry="roundRect", corner_radius=across) if is_round else None


def _is_along_an_edge(line: Segment, edges: Rectangle) -> bool:
    return any(
        all(abs(point[at % 2] - edge) < _SAME_PLACE for point in line)
        for at, edge in enumerate(edges)
    )


def _corner_radii(curve: Segment, edges: Rectangle) -> Point | None:
    """If it is a quarter of an ellipse in one of the corners."""
    start, first, second, end = curve
    radii = abs(end[0] - start[0]), abs(end[1] - start[1])
    slack = _HANDLE_SLACK * max(radii) + _SAME_PLACE
    for x, y in ((start[0], end[1]), (end[0], start[1])):
        is_arc = all(
            math.dist(handle, (a + (x - a) * _HANDLE, b + (y - b) * _HANDLE)) < slack
            for (a, b), handle in ((start, first), (end, second))
        )
        if is_arc and any(math.dist((x, y), it) < slack for it in corners(edges)):
            return radii
    return None


def _clipped(shape: Shape, state: GraphicsState, to_frame: Matrix, paper: Extent) -> Shape | None:
    """None if the clip makes another shape of it."""
    left, top, right, bottom = to_frame.rectangle(state.clip) if state.clip else paper.edges
    seen = (
        max(shape.left, left, 0),
        max(shape.top, top, 0),
        min(shape.right, right, paper.right),
        min(shape.bottom, bottom, paper.bottom),
    )
    if seen[0] > seen[2] or seen[1] > seen[3]:
        return None
    if not is_clear_of_odd_clips(state, to_frame.inverse().rectangle(seen)):
        return None
    if shape.geometry == "rect" and shape.fill and not shape.outline:
        return filled_box(Extent(*seen), shape.fill)
    if shape.geometry == "line" and not shape.outline:
        shape.outline, shape.fill = shape.fill and Outline(shape.fill.colour, HAIRLINE), None
    if contains(grown(seen, _CLIP_SLACK, _CLIP_SLACK), shape.edges):
        return shape
    if shape.geometry == "line" and min(shape.width, shape.height) < _SAME_PLACE:
        shape.left, shape.top, shape.right, shape.bottom = seen
        return shape
    return None


def is_clear_of_odd_clips(state: GraphicsState, box: Rectangle) -> bool:
    """Whether the clipping paths that are no rectangles leave all of a box in user space."""
    if not state.clipping:
        return True
    slack = (min(_CLIP_SLACK, (box[at + 2] - box[at]) / 2) for at in (0, 1))
    inner = grown(box, *(-it for it in slack))
    for region in state.clipping.irregular:
        points = (point for it in region.path.subpaths for point in it.points)
        if any(contains(inner, (*it, *it)) for it in points):
            return False
        middle = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
        if not all(region.holds(*it) for it in (*corners(inner), middle)):
            return False
    return True


def _subpath_of(shape: Shape) -> Subpath:
    if shape.geometry == "rect":
        return Path.around(shape.edges, Matrix()).subpaths[0]
    top_left, top_right, bottom_right, bottom_left = corners(shape.edges)
    ends = (bottom_left, top_right) if shape.is_rising else (top_left, bottom_right)
    return Subpath(ends[0], [ends])


def _are_at_one_place(*points: Point) -> bool:
    return math.dist(points[0], points[-1]) < _SAME_PLACE / 10


def _signed_area(points: list[Point]) -> float:
    sides = zip(points, [*points[1:], points[0]], strict=True)
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides)
