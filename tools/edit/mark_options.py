"""Options that the editors share."""

from typing import Annotated

import msgspec

from lembar.base.messages import _
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.text import lay_out
from lembar.pdf.graphics.text.glyph_outlines import TextOutline, outline_of
from lembar.pdf.operations.annotating.marks import (
    FAMILIES,
    LONGEST_TEXT,
    SAMPLE_SIZE,
    LabelMark,
    Mark,
    NoteMark,
    TextMark,
    Typeface,
)

Pictures = Annotated[dict[str, bytes], Option(_("Pictures"), access="person", widget="panel")]
Marks = Annotated[
    dict[str, list[Mark]],
    Option(_("Placed items"), access="person", widget="panel", about_file=True),
]
"""By file id."""


class PictureOptions(ToolOptions):
    pictures: Pictures = msgspec.field(default_factory=dict)


class EditorPageOptions(PictureOptions):
    page: Annotated[int, Option(_("Page"), minimum=0)] = 0


class PatchOptions(EditorPageOptions):
    scale: Annotated[float, Option(_("Size"), minimum=0.01, maximum=50)] = 1
    """In pixels to a point."""


class TextOutlineOptions(ToolOptions):
    text: Annotated[str, Option(_("Text"), maximum=LONGEST_TEXT)] = ""
    size: Annotated[float, Option(_("Size"), minimum=1, maximum=500)] = SAMPLE_SIZE
    width: Annotated[float | None, Option(_("Width"), minimum=1)] = None
    style: Annotated[Typeface, Option(_("Style"))] = "sans"


def text_outline(options: TextOutlineOptions) -> TextOutline:
    family = FAMILIES[options.style]
    block = lay_out(options.text, options.size, max_width=options.width, family=family)
    box = Box(0, 0, options.width or block.width, block.height)
    return outline_of([(block, box, "start")], box)


def marks_for(document: Document, placed: Marks) -> list[Mark]:
    """The marks of this file, without text that was left empty."""
    assert document.file
    marks = placed.get(document.file.id, [])
    return [
        m for m in marks if not isinstance(m, TextMark | LabelMark | NoteMark) or m.text.strip()
    ]
