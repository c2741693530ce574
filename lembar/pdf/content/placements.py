"""Where a page paints its image XObjects and inline images: ISO 32000, 8.9.4."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from lembar.pdf.content.inline_images import inline_image
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.syntax.objects import Dictionary, Stream, as_name


class ImagePlacement(NamedTuple):
    image: Stream
    matrix: Matrix
    """From the image's unit square to the page's user space."""
    is_inline: bool = False
    """Then `image` is a copy that belongs to no document."""

    @property
    def size(self) -> tuple[float, float]:
        """How long the image's rows and columns are on the page, in user space."""
        return math.hypot(*self.matrix[:2]), math.hypot(*self.matrix[2:4])


def image_placements(owner: Dictionary) -> Iterator[ImagePlacement]:
    """Each image that a page or a form draws, through nested forms, in the order drawn."""
    start = ContentScope.of(owner)
    if b"Do" not in start.content and b"BI" not in start.content:
        return
    for scope, instruction, state in start.walk():
        if instruction.operator == b"BI":
            yield ImagePlacement(
                inline_image(instruction.source, scope.resources), state.ctm, is_inline=True
            )
        elif (drawn := scope.drawn_by(instruction)) and as_name(drawn.get("/Subtype")) == "/Image":
            yield ImagePlacement(drawn, state.ctm)
