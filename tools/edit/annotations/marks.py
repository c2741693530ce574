"""What a person places on a page, in seen space. `app/ui/marking/marks.ts` has the same types."""

from typing import Annotated, Literal

import msgspec

from tools.core.geometry import Box, Point
from tools.core.measures import BLACK, Colour
from tools.core.messages import _
from tools.core.options import Option, ToolOptions
from tools.core.text import Align, Style, TextBlock, lay_out
from tools.edit.annotations.outlines import Outline, outline_of

LONGEST_TEXT = 10_000
_SAMPLE_SIZE = 100

Words = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]
Thickness = Annotated[float, msgspec.Meta(gt=0, le=100)]


class _Mark(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind"):
    page: int
    """Counted from 0."""
    box: Box
    colour: Colour = BLACK


class TextMark(_Mark, frozen=True, tag="text"):
    """Wrapped at the box's width. It is as tall as its lines."""

    text: Words
    size: Annotated[float, msgspec.Meta(ge=1, le=500)] = 12

    def laid_out(self) -> tuple[TextBlock, Box, Align]:
        block = lay_out(self.text, self.size, max_width=max(self.box.width, 1))
        return block, msgspec.structs.replace(self.box, height=block.height), "start"


class LabelMark(_Mark, frozen=True, tag="label"):
    """As large as fits in the box: a typed signature, or a date."""

    text: Words
    style: Style = "sans"

    def laid_out(self) -> tuple[TextBlock, Box, Align]:
        sample = lay_out(self.text, _SAMPLE_SIZE, style=self.style)
        box = self.box.fit(max(sample.width, 1), sample.height)
        size = _SAMPLE_SIZE * box.height / sample.height
        return lay_out(self.text, size, style=self.style), box, "center"


class ImageMark(_Mark, frozen=True, tag="image"):
    picture: str
    """A key of the option `pictures`, so that a repeated picture is sent and stored once."""


class HighlightMark(_Mark, frozen=True, tag="highlight"):
    pass


class BoxMark(_Mark, frozen=True, tag="box"):
    thickness: Thickness = 2


class StrokeMark(_Mark, frozen=True, tag="strokes"):
    strokes: list[list[Point]]
    """In shares of the box's width and height, so that they follow it."""
    tool: Literal["pen", "line"] = "pen"
    thickness: Thickness = 2


Mark = TextMark | LabelMark | ImageMark | HighlightMark | BoxMark | StrokeMark


class MarkOptions(ToolOptions):
    marks: Annotated[
        dict[str, list[Mark]],
        Option(_("Placed items"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id."""
    pictures: Annotated[
        dict[str, bytes], Option(_("Pictures"), access="person", widget="panel")
    ] = msgspec.field(default_factory=dict)


class LettersOptions(ToolOptions):
    text: Annotated[str, Option(_("Text"), maximum=LONGEST_TEXT)] = ""
    size: Annotated[float, Option(_("Size"), minimum=1, maximum=500)] = _SAMPLE_SIZE
    width: Annotated[float | None, Option(_("Width"), minimum=1)] = None
    style: Annotated[str, Option(_("Style"))] = "sans"


def outline_letters(options: LettersOptions) -> Outline:
    style: Style = "handwriting" if options.style == "handwriting" else "sans"
    block = lay_out(options.text, options.size, max_width=options.width, style=style)
    box = Box(0, 0, options.width or block.width, block.height)
    return outline_of([(block, box, "start")], box)
