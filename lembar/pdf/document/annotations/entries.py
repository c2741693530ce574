"""Annotation dictionaries (ISO 32000, 12.5.2 to 12.5.5): flags, borders and appearances."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag
from typing import Literal

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import (
    Box,
    Matrix,
    PageView,
    corners,
    read_numbers,
    read_rectangle,
)
from lembar.pdf.syntax.objects import (
    Dictionary,
    Stream,
    as_array,
    as_dict,
    as_int,
    as_name,
    as_number,
    as_stream,
    dicts_in,
    resolve,
)

ALIGNMENTS: dict[int, Literal["center", "right"]] = {1: "center", 2: "right"}
"""By the value of `/Q`."""
TEXT_MARKUP = ("/Highlight", "/Underline", "/StrikeOut", "/Squiggly")
_DEFAULT_DASH = 3
_NUMBER = r"[-+]?(?:\d{1,9}\.?\d{0,20}|\.\d{1,20})"
_FONT = re.compile(rf"(/[^\s/]+)\s+({_NUMBER})\s+Tf")
_COLOUR = re.compile(
    rf"(?<![\w.])((?:{_NUMBER}\s+){{4}}k|(?:{_NUMBER}\s+){{3}}rg|{_NUMBER}\s+g)(?![a-z])"
)


class AnnotationFlag(IntFlag):
    HIDDEN = 2
    PRINT = 4
    NO_ROTATE = 16
    NO_VIEW = 32


def has_flag(annotation: Dictionary, flags: AnnotationFlag) -> bool:
    return bool(as_int(annotation.get("/F")) & flags.value)


def is_shown(annotation: Dictionary) -> bool:
    is_hidden = has_flag(annotation, AnnotationFlag.HIDDEN | AnnotationFlag.NO_VIEW)
    return not is_hidden and read_rectangle(annotation.get("/Rect")) is not None


def subtype_of(annotation: Dictionary) -> str:
    return as_name(annotation.get("/Subtype"))


def normal_appearance(annotation: Dictionary) -> Stream | None:
    """What a viewer draws for it, in its present state."""
    normal = as_dict(as_dict(annotation.get("/AP")).get("/N"))
    if isinstance(normal, Stream):
        return normal
    return as_stream(normal.get(as_name(annotation.get("/AS"))))


@dataclass(frozen=True)
class DefaultAppearance:
    font: str
    """Its name among the form's resources."""
    size: float
    """0 means as large as fits."""
    colour: list[float]

    @classmethod
    def read(cls, default_appearance: str) -> "DefaultAppearance":
        """From a `/DA` string, in which the last font and the last colour count."""
        font, size = (_FONT.findall(default_appearance) or [("/Helv", "0")])[-1]
        colour = (_COLOUR.findall(default_appearance) or ["0 g"])[-1]
        return cls(font, abs(float(size)), [float(part) for part in colour.split()[:-1]])


@dataclass(frozen=True)
class Border:
    width: float
    style: str
    dashes: list[float]

    @classmethod
    def read(cls, annotation: Dictionary) -> "Border":
        if border := as_dict(annotation.get("/BS")):
            style = as_name(border.get("/S"))
            dashes = (read_numbers(border.get("/D")) or [_DEFAULT_DASH]) if style == "/D" else []
            return cls(abs(as_number(border.get("/W"), 1)), style, dashes)
        # Two corner radii come first, and the dashes are optional.
        width, dashes_entry = [*as_array(annotation.get("/Border"))[2:], None, None][:2]
        return cls(abs(as_number(width, 1)), "/S", read_numbers(dashes_entry))


def annotations_of(document: Document) -> list[Dictionary]:
    return [found for page in document.pages for found in dicts_in(page.get("/Annots"))]


def appearances(annotation: Dictionary) -> Iterator[Stream]:
    """For every state, and a button's icons."""
    icons = as_dict(annotation.get("/MK"))
    entries = [*as_dict(annotation.get("/AP")).values(), *map(icons.get, ("/I", "/RI", "/IX"))]
    for entry in map(as_dict, entries):
        states = [entry] if isinstance(entry, Stream) else map(resolve, entry.values())
        yield from (state for state in states if isinstance(state, Stream))


def appearance_matrix(annotation: Dictionary, form: Stream, view: PageView) -> Matrix | None:
    """ISO 32000, 12.5.5: the appearance's transformed box is stretched over the rectangle."""
    rectangle, own_box = read_rectangle(annotation.get("/Rect")), read_rectangle(form.get("/BBox"))
    own_matrix = Matrix.read(form.get("/Matrix"))
    if rectangle is None or own_box is None or not own_matrix.determinant:
        return None
    source = Box.around(corners(own_matrix.rectangle(own_box)))
    matrix = Matrix.between(source, Box.around(corners(rectangle)))
    if not has_flag(annotation, AnnotationFlag.NO_ROTATE):
        return matrix
    left, _bottom, _right, top = rectangle
    upright = Matrix.rotation(view.rotation) @ Matrix.translation(left, top)
    return matrix @ Matrix.translation(-left, -top) @ upright
