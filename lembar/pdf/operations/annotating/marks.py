"""What a person places on a page, in viewport space."""

from typing import Annotated, Literal

import msgspec

from lembar.base.measures import BLACK, Colour
from lembar.pdf.document.geometry import Box, Point
from lembar.pdf.graphics.text import Align, ShapedText, lay_out
from lembar.pdf.graphics.text.fonts import HANDWRITING, SANS

LONGEST_TEXT = 10_000
SAMPLE_SIZE = 100
Typeface = Literal["sans", "handwriting"]
FAMILIES: dict[Typeface, str] = {"sans": SANS, "handwriting": HANDWRITING}

Words = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]
Thickness = Annotated[float, msgspec.Meta(gt=0, le=100)]
Markup = Literal["highlight", "underline", "strike_out"]
Quadrilateral = tuple[Point, Point, Point, Point]
"""Top left, top right, bottom left and bottom right, as the words are read."""


class _Mark(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind"):
    page: int
    """Counted from 0."""
    box: Box
    colour: Colour = BLACK


class TextMark(_Mark, frozen=True, tag="text"):
    """Wrapped at the box's width. It is as tall as its lines."""

    text: Words
    size: Annotated[float, msgspec.Meta(ge=1, le=500)] = 12

    def laid_out(self) -> tuple[ShapedText, Box, Align]:
        block = lay_out(self.text, self.size, max_width=max(self.box.width, 1))
        return block, msgspec.structs.replace(self.box, height=block.height), "start"


class LabelMark(_Mark, frozen=True, tag="label"):
    """As large as fits in the box: a typed signature, or a date."""

    text: Words
    style: Typeface = "sans"

    def laid_out(self) -> tuple[ShapedText, Box, Align]:
        sample = lay_out(self.text, SAMPLE_SIZE, family=FAMILIES[self.style])
        box = self.box.fit(max(sample.width, 1), sample.height)
        size = SAMPLE_SIZE * box.height / sample.height
        return lay_out(self.text, size, family=FAMILIES[self.style]), box, "center"


class ImageMark(_Mark, frozen=True, tag="image"):
    picture: str
    """A key of the option `pictures`, so that a repeated picture is sent and stored once."""


class HighlightMark(_Mark, frozen=True, tag="highlight"):
    markup: Markup = "highlight"
    areas: list[Quadrilateral] = msgspec.field(default_factory=list)
    """One for each line of words, in shares of the box. Without any, the whole box is marked."""


class NoteMark(_Mark, frozen=True, tag="note"):
    """An icon that opens to show its text."""

    text: Words


class BoxMark(_Mark, frozen=True, tag="box"):
    thickness: Thickness = 2
    is_round: bool = False


class StrokeMark(_Mark, frozen=True, tag="strokes"):
    strokes: list[list[Point]]
    """In shares of the box's width and height, so that they follow it."""
    tool: Literal["pen", "line", "arrow"] = "pen"
    thickness: Thickness = 2


class StoredMark(_Mark, frozen=True, tag="stored"):
    """A change to an annotation that the file has already."""

    index: int
    """Among the page's annotations."""
    text: Words | None = None
    is_recoloured: bool = False
    is_deleted: bool = False


NewMark = TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark
Mark = NewMark | StoredMark
