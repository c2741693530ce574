"""Annotations and form widgets follow their content: ISO 32000, 12.5."""

import re
from typing import Any

from lembar.pdf.document.annotations.entries import AnnotationFlag, normal_appearance
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Box, Matrix, intersection, pairs, read_numbers
from lembar.pdf.document.page_moves import PageMove
from lembar.pdf.operations.imposition.overhang import clip_appearance, overhangs, stamp_like
from lembar.pdf.syntax.objects import (
    Dictionary,
    Rectangle,
    as_array,
    as_bytes,
    as_dict,
    as_int,
    as_name,
    as_number,
    as_rectangle,
    as_stream,
    dicts_in,
    ensure_array,
    inherited,
    put,
    reference_to,
    resolve,
    shallow_copy,
)

_POINT_LISTS = ("/QuadPoints", "/Vertices", "/L", "/CL")
_STROKE_LISTS = ("/InkList", "/Path")
_LENGTHS = ("/LL", "/LLE", "/LLO")
_FONT_SIZE = re.compile(rb"(?<=\s)(\d+\.?\d*|\.\d+)(?=\s+Tf)")
_OF_ONE_COPY_ONLY = dict.fromkeys(("/Popup", "/StructParent", "/NM"))


def unshare_annotations(document: Document) -> None:
    """An annotation that several pages list cannot go several ways, so each page gets its own."""
    seen: set[int] = set()
    for page in document.pages:
        if listed := dicts_in(page.get("/Annots")):
            once = {id(annotation): annotation for annotation in listed}
            own = [_copy(document, each) if key in seen else each for key, each in once.items()]
            put(page, {"/Annots": own})
            seen.update(once)


def move_annotations(document: Document, moves: list[PageMove]) -> None:
    """Takes one page's annotations to where the parts of that page went."""
    annotations = dicts_in(moves[0].source.get("/Annots"))
    put(moves[0].source, {"/Annots": None})
    for annotation in annotations:
        home, *others = _moves_under(annotation, moves)
        for move in others:
            is_widget = as_name(annotation.get("/Subtype")) == "/Widget"
            _move(document, (stamp_like if is_widget else _copy)(document, annotation), move)
        _move(document, annotation, home)


def _moves_under(annotation: Dictionary, moves: list[PageMove]) -> list[PageMove]:
    """The part that holds its centre, then any other that it reaches into."""
    is_popup = as_name(annotation.get("/Subtype")) == "/Popup"
    owner = (is_popup and as_dict(annotation.get("/Parent"))) or annotation
    rectangle = as_rectangle(owner.get("/Rect"))
    if rectangle is None or len(moves) == 1:
        return moves[:1]
    centre = Box.from_edges(rectangle).centre
    home, *others = sorted(moves, key=lambda move: move.distance_to(*centre))
    is_widget = as_name(annotation.get("/Subtype")) == "/Widget"
    shows_elsewhere = overhangs(annotation, home.region) and normal_appearance(annotation)
    if is_popup or (is_widget and not shows_elsewhere):
        return [home]
    return [home, *(move for move in others if intersection(rectangle, move.region))]


def _copy(document: Document, annotation: Dictionary) -> Dictionary:
    copy = shallow_copy(annotation)
    put(copy, _OF_ONE_COPY_ONLY)
    document.add(copy)
    return copy


def _move(document: Document, annotation: Dictionary, move: PageMove) -> None:
    _list_on(move.target, annotation)
    rectangle = as_rectangle(annotation.get("/Rect"))
    if rectangle is None or move.matrix == Matrix():
        return
    flags = as_int(annotation.get("/F"))
    if _was_cropped_away(rectangle, move) and as_name(annotation.get("/Subtype")) != "/Popup":
        # Or it would show in a margin, or on a neighbour.
        put(annotation, {"/F": flags | AnnotationFlag.HIDDEN.value})
    elif overhangs(annotation, move.region):
        clip_appearance(document, annotation, move.view)
    if flags & AnnotationFlag.NO_ROTATE.value:
        put(annotation, {"/Rect": _pinned(rectangle, move.matrix)})
    else:
        put(annotation, {"/Rect": _rounded(move.matrix.rectangle(rectangle))})
        if move.rotation:
            _turn(document, annotation, move.rotation)
    _move_points(annotation, move.matrix)
    _scale_lengths(annotation, move.matrix.scale)
    _scale_font(document, annotation, move.matrix.scale)


def _list_on(page: Page, annotation: Dictionary) -> None:
    reference = reference_to(annotation)
    ensure_array(page, "/Annots").append(annotation if reference is None else reference)
    if "/P" in annotation:
        put(annotation, {"/P": page})


def _was_cropped_away(rectangle: Rectangle, move: PageMove) -> bool:
    x0, y0, x1, y1 = rectangle
    left, bottom, right, top = move.region
    return x0 < x1 and y0 < y1 and (x1 <= left or x0 >= right or y1 <= bottom or y0 >= top)


def _pinned(rectangle: Rectangle, matrix: Matrix) -> list[float]:
    """An annotation that never rotates hangs from its upper left corner."""
    x0, y0, x1, y1 = rectangle
    x, y = matrix.point(x0, y1)
    return _rounded((x, y - (y1 - y0) * matrix.scale, x + (x1 - x0) * matrix.scale, y))


def _move_points(annotation: Dictionary, matrix: Matrix) -> None:
    def moved(numbers: object) -> list[float]:
        return _rounded([n for point in pairs(read_numbers(numbers)) for n in matrix.point(*point)])

    for key in annotation.keys() & _POINT_LISTS:
        put(annotation, {key: moved(annotation.get(key))})
    for key in annotation.keys() & _STROKE_LISTS:
        put(annotation, {key: [moved(stroke) for stroke in as_array(annotation.get(key))]})


def turn_appearances(document: Document, annotation: Dictionary, turn: float) -> None:
    """A viewer fits an appearance to its rectangle, but does not turn it."""
    rotation = Matrix.rotation(-turn)

    def turned(appearance: object, depth: int) -> object:
        if (stream := as_stream(appearance)) is None:
            states = as_dict(appearance) if depth else {}
            return {state: turned(each, depth - 1) for state, each in states.items()}
        copy = shallow_copy(stream)
        put(copy, {"/Matrix": list(Matrix.read(stream.get("/Matrix")) @ rotation)})
        return document.add(copy)

    if as_dict(annotation.get("/AP")):
        put(annotation, {"/AP": turned(annotation.get("/AP"), depth=2)})


def _turn(document: Document, annotation: Dictionary, turn: int) -> None:
    turn_appearances(document, annotation, turn)
    if len(insets := read_numbers(annotation.get("/RD"))) == 4:
        quarters = turn // 90
        put(annotation, {"/RD": insets[quarters:] + insets[:quarters]})
    if as_name(annotation.get("/Subtype")) == "/Widget":
        characteristics = as_dict(annotation.get("/MK"))
        rotation = (as_int(characteristics.get("/R")) - turn) % 360
        put(annotation, {"/MK": {**characteristics, "/R": rotation}})
    elif as_name(annotation.get("/Subtype")) == "/FreeText":
        put(annotation, {"/Rotate": (as_int(annotation.get("/Rotate")) - turn) % 360})


def _scale_lengths(annotation: Dictionary, scale: float) -> None:
    for key in annotation.keys() & {*_LENGTHS, "/RD", "/Border"}:
        put(annotation, {key: _scaled(annotation.get(key), scale)})
    if border := as_dict(annotation.get("/BS")):
        width = round(as_number(border.get("/W"), 1) * scale, 3)
        put(annotation, {"/BS": {**border, "/W": width}})
    if (measure := as_dict(annotation.get("/Measure"))) and "/X" in measure:
        put(annotation, {"/Measure": _rescaled_measure(measure, scale)})


def _rescaled_measure(measure: Dictionary, scale: float) -> dict[str, Any]:
    """A drawing's dimensions keep their values at the new size."""
    rescaled: dict[str, Any] = dict(measure)
    for axis in measure.keys() & {"/X", "/Y"}:
        if units := dicts_in(measure.get(axis)):
            factor = as_number(units[0].get("/C"), 1) / scale
            rescaled[axis] = [{**units[0], "/C": factor}, *units[1:]]
    return rescaled


def _scale_font(document: Document, annotation: Dictionary, scale: float) -> None:
    """So that text which is typed in later fits as it did."""
    style = as_bytes(inherited(annotation, "/DA"))
    kind = as_name(annotation.get("/Subtype"))
    if kind == "/Widget":
        style = style or as_bytes(form_of(document).get("/DA"))
    if style and kind in ("/Widget", "/FreeText"):
        scaled = _FONT_SIZE.sub(lambda size: b"%.2f" % (float(size[0]) * scale), style)
        put(annotation, {"/DA": scaled})


def _scaled(value: object, scale: float, depth: int = 2) -> object:
    if isinstance(resolve(value), list) and depth:
        return [_scaled(item, scale, depth - 1) for item in as_array(value)]
    return round(as_number(value) * scale, 3) or 0


def _rounded(numbers: Rectangle | list[float]) -> list[float]:
    return [round(number, 2) for number in numbers]
