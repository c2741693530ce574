"""What an annotation's dictionary says about how it looks."""

import re
from dataclasses import dataclass
from enum import IntFlag

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.drawing import Canvas
from tools.core.geometry import read_numbers, read_rectangle
from tools.core.objects import as_array, as_dict, as_int, as_name, as_number, as_stream
from tools.core.text import Align

ALIGNMENTS: dict[int, Align] = {1: "center", 2: "right"}
"""By the value of `/Q`."""
_NUMBER = r"[-+]?(?:\d{1,9}\.?\d{0,20}|\.\d{1,20})"
_FONT = re.compile(rf"(/[^\s/]+)\s+({_NUMBER})\s+Tf")
_COLOUR = re.compile(
    rf"(?<![\w.])((?:{_NUMBER}\s+){{4}}k|(?:{_NUMBER}\s+){{3}}rg|{_NUMBER}\s+g)(?![a-z])"
)
_FILL_OPERATORS = {1: "g", 3: "rg", 4: "k"}


class Flag(IntFlag):
    HIDDEN = 2
    PRINT = 4
    NO_ROTATE = 16
    NO_VIEW = 32


def has_flag(annotation: DictionaryObject, flags: Flag) -> bool:
    return bool(as_int(annotation.get("/F")) & flags.value)


def is_shown(annotation: DictionaryObject) -> bool:
    is_hidden = has_flag(annotation, Flag.HIDDEN | Flag.NO_VIEW)
    return not is_hidden and read_rectangle(annotation.get("/Rect")) is not None


def subtype_of(annotation: DictionaryObject) -> str:
    return as_name(annotation.get("/Subtype"))


def normal_appearance(annotation: DictionaryObject) -> StreamObject | None:
    """What a viewer draws for it, in its present state."""
    normal = as_dict(as_dict(annotation.get("/AP")).get("/N"))
    if isinstance(normal, StreamObject):
        return normal
    return as_stream(normal.get(as_name(annotation.get("/AS"))))


@dataclass(frozen=True)
class TextStyle:
    font: str
    """Its name among the form's resources."""
    size: float
    """0 means as large as fits."""
    colour: list[float]

    @classmethod
    def read(cls, default_appearance: str) -> "TextStyle":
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
    def read(cls, annotation: DictionaryObject) -> "Border":
        if border := as_dict(annotation.get("/BS")):
            style = as_name(border.get("/S"))
            dashes = (read_numbers(border.get("/D")) or [3]) if style == "/D" else []
            return cls(abs(as_number(border.get("/W"), 1)), style, dashes)
        width, dashes_entry = [*as_array(annotation.get("/Border"))[2:], None, None][:2]
        return cls(abs(as_number(width, 1)), "/S", read_numbers(dashes_entry))

    def apply(self, canvas: Canvas) -> None:
        canvas.write("w", self.width)
        if any(self.dashes):
            canvas.write("d", "[", *map(abs, self.dashes), "]", 0)


def set_colour(canvas: Canvas, components: list[float], *, stroking: bool = False) -> bool:
    """Grey, RGB or CMYK. Any other number of components means no colour, and gives False."""
    operator = _FILL_OPERATORS.get(len(components))
    if operator:
        canvas.write(operator.upper() if stroking else operator, *components)
    return operator is not None
