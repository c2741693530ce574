"""The colour that a page paints with: ISO 32000, 8.6 and 8.7."""

from typing import Any, NamedTuple

from lembar.pdf.content.device_colours import MID_GREY, Rgb, device_rgb
from lembar.pdf.syntax.objects import Dictionary, Name, as_int, as_list, as_name

__all__ = ["ColourCache", "Paint", "PaintKey", "Rgb", "key_of"]

PaintKey = tuple[int, int, tuple[float, ...]]

_DEVICE_SPACES = ("/DeviceGray", "/DeviceRGB", "/DeviceCMYK")
_UNCOLOURED = 2
"""A tiling pattern's `/PaintType`."""


class Paint(NamedTuple):
    space: Any = Name.DeviceGray
    """A name, or the array that defines it."""
    components: tuple[float, ...] = (0,)
    """Empty for the space's initial colour."""
    pattern: Dictionary | None = None

    @property
    def rgb(self) -> Rgb:
        """In sRGB. A shading has its mean colour, and a tiling in its own colours is mid-grey."""
        if self.pattern is None and self.space in _DEVICE_SPACES:
            return device_rgb(self.components)
        # In a browser this is a download, which tools that only move content are spared.
        from lembar.pdf.content.colour_spaces import colour_space, shading_rgb

        if self.pattern is None or as_int(self.pattern.get("/PaintType")) == _UNCOLOURED:
            return colour_space(self.space).rgb(self.components)
        return shading_rgb(self.pattern["/Shading"]) if "/Shading" in self.pattern else MID_GREY

    @property
    def is_plain(self) -> bool:
        """Whether every viewer shows `rgb` all over. Text is judged to be hidden by such alone."""
        if self.pattern is not None or self.space in _DEVICE_SPACES:
            return self.pattern is None
        from lembar.pdf.content.colour_spaces import colour_space

        space = colour_space(self.space)
        return space.is_plain and len(self.components) == len(space.ranges)

    @property
    def spares_other_inks(self) -> bool:
        """When it overprints: ISO 32000, 8.6.7."""
        return self._family in ("/DeviceCMYK", "/Separation", "/DeviceN")

    @property
    def is_no_ink(self) -> bool:
        return self._family == "/Separation" and "/None" in map(as_name, as_list(self.space))

    @property
    def _family(self) -> str:
        return as_name(next(iter(as_list(self.space)), None))


def key_of(paint: Paint) -> PaintKey:
    """Thousands of runs and objects share a few colours, which are then worked on once."""
    return id(paint.space), id(paint.pattern), paint.components


class ColourCache(dict[PaintKey, tuple[Paint, Rgb]]):
    def of(self, paint: Paint) -> Rgb:
        if (key := key_of(paint)) not in self:
            self[key] = paint, paint.rgb
        return self[key][1]
