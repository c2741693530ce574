"""An image's samples, taken out and put back so that its colours stay the same.

Samples of one or three channels are read raw, and keep their colour space. Any others, such as
indices, are read as the colours that they show, and go back as RGB. For inks, see `cmyk`.
"""

from typing import Any

from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import DEVICE_SPACES
from lembar.pdf.graphics.images.xobjects import (
    colour_family,
    decode_image,
    is_stencil,
    plain_channels,
)
from lembar.pdf.syntax.objects import Name, Stream, as_array, as_dict, as_int, as_list, as_name


class ImageSamples:
    def __init__(self, image: Stream, *, as_grey: bool) -> None:
        self._image = image
        self._family = colour_family(image)
        self.bits = as_int(image.get("/BitsPerComponent"), 8)
        channels = 1 if self._family == "/Separation" else plain_channels(image)
        has_one_channel = channels == 1 or self._family == "/Indexed"
        self.is_bilevel = is_stencil(image) or (self.bits == 1 and has_one_channel)
        self.channels = 1 if self.is_bilevel or as_grey else channels or 3
        self.are_raw = self.is_bilevel or channels == self.channels
        space = as_list(image.get("/ColorSpace"))
        base = as_list(space[1]) if self._family == "/Indexed" and space[1:] else space
        self.is_cmyk = _is_cmyk(base) and not as_grey
        self.ink_space = space[1] if base is not space else image.get("/ColorSpace")
        """Under the palette, if there is one."""
        self.has_inks = not (self.are_raw or as_grey) and (
            _is_cmyk(base) or as_name(next(iter(base), None)) in ("/DeviceN", "/Separation")
        )
        self.key = as_array(image.get("/Mask"))
        """The ranges of samples that are transparent. They are read as white."""

    def read(self, size: tuple[int, int]) -> Bitmap | None:
        """None if PDFium draws nothing, as for an image that only another viewer can read."""
        overrides: dict[str, object] = {"/Mask": self.key or None}
        if self.are_raw:
            overrides["/ColorSpace"] = DEVICE_SPACES[self.channels]
        if self.is_bilevel:
            overrides |= {"/ImageMask": None, "/Decode": None, "/BitsPerComponent": 1}
        bitmap = decode_image(self._image, size, grey=self.channels == 1, overrides=overrides)
        return None if bitmap.pixels.count(255) == len(bitmap.pixels) else bitmap

    def colour_entries(self, channels: int, bits: int, palette: bytes | None) -> dict[str, Any]:
        """For what `read` gave, once it is encoded in this way."""
        if self.is_bilevel:
            return {}
        space: object = DEVICE_SPACES[3 if palette else channels]
        if self.are_raw and self._family not in DEVICE_SPACES.values():
            space = self._image.get("/ColorSpace")
            if channels < self.channels:
                palette = palette or _greys(bits)
        if palette:
            space = [Name.Indexed, space, len(palette) // 3 - 1, palette]
        return {"/ColorSpace": space, "/Decode": None}


def _is_cmyk(space: list[Any]) -> bool:
    family = as_name(next(iter(space), None))
    is_profiled = family == "/ICCBased" and as_int(as_dict(space[-1]).get("/N")) == 4
    return is_profiled or family == "/DeviceCMYK"


def _greys(bits: int) -> bytes:
    return bytes(grey for grey in range(0, 256, 255 // (2**bits - 1)) for _channel in "RGB")
