"""What a content stream says of a painted item besides its look: its tag, layer and place."""

from typing import Literal, NamedTuple

from lembar.pdf.syntax.objects import Dictionary

Visibility = Literal["visible", "hidden_layer", "clipped", "covered", "invisible"]
"""Covered text is painted over, or has the colour of its ground. A scan's text is invisible."""
StreamPlace = tuple[Dictionary, int]
"""The page or form whose content paints an item, and how many items that content paints before."""


class ActualText:
    """An ActualText (ISO 32000, 14.9.4), which stands for all the glyphs of its span."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spells_unseen = False
        """Whether any of those glyphs does not show, once `mark_covered` has found them."""


class MarkedContentState(NamedTuple):
    """What the open marked content says of all that is drawn in it."""

    mcid: int | None = None
    is_artifact: bool = False
    is_hidden: bool = False
    """It is on a layer that is off."""
    replacement: ActualText | None = None
    layer: Dictionary | None = None
    """The innermost optional content group or membership dictionary: 8.11.2."""
