"""Options that several stamps have."""

from typing import Annotated, Literal

from lembar.base.errors import InvalidInput
from lembar.base.measures import Colour, FontSize, Length
from lembar.base.messages import _
from lembar.framework.options import Option

Position = Literal[
    "bottom_center", "bottom_right", "bottom_left", "top_center", "top_right", "top_left"
]
POSITION_LABELS = {
    "bottom_center": _("Bottom centre"),
    "bottom_right": _("Bottom right"),
    "bottom_left": _("Bottom left"),
    "top_center": _("Top centre"),
    "top_right": _("Top right"),
    "top_left": _("Top left"),
}
LAYER_OPTION = Option(
    _("Layer"),
    "Over or under the page's content.",
    choices={"over": _("Over the page"), "under": _("Under the page")},
)
TextSize = Annotated[
    FontSize, Option(_("Text size"), "From 4 to 144. A bare number is in points.", advanced=True)
]
TextColour = Annotated[Colour, Option(_("Colour"), 'A name or hex: "#cc0000".', advanced=True)]
EdgeMargin = Annotated[
    Length,
    Option(_("Distance from the edge"), "From the edge. A bare number is in mm.", advanced=True),
]
DEFAULT_TEXT_SIZE = FontSize("10pt")
DEFAULT_MARGIN = Length("10mm")
LONGEST_TEXT = 300

_SMALLEST_TEXT, _LARGEST_TEXT = 4, 144


def check_text_size(size: FontSize) -> None:
    if not _SMALLEST_TEXT <= size.points <= _LARGEST_TEXT:
        message = _(
            "The text size must be from {low} to {high} points.",
            low=_SMALLEST_TEXT,
            high=_LARGEST_TEXT,
        )
        raise InvalidInput(message, option="size")
