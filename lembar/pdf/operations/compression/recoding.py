"""One image in fewer bytes: photographs as JPEG, line art and black and white losslessly.

Importing this module downloads numpy in the browser.
"""

import math
import struct
from dataclasses import replace

import numpy as np

from lembar.base.host import ServiceError
from lembar.pdf.graphics.bitmap import Bitmap, Size
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.frames import BrokenImage
from lembar.pdf.graphics.images.jpeg import without_metadata
from lembar.pdf.graphics.images.reading import decode_file
from lembar.pdf.graphics.images.xobjects import (
    decode_opacity,
)
from lembar.pdf.graphics.pixels.arrays import pixels_of
from lembar.pdf.graphics.pixels.jbig2 import encode_jbig2
from lembar.pdf.graphics.pixels.similarity import structural_similarity
from lembar.pdf.operations.compression.cmyk import joined_jpeg, plates_of
from lembar.pdf.operations.compression.images import CompressibleImage
from lembar.pdf.operations.compression.mrc import MrcEncoder
from lembar.pdf.operations.compression.replacing import Recoding
from lembar.pdf.operations.compression.samples import ImageSamples
from lembar.pdf.operations.compression.settings import CompressionSettings
from lembar.pdf.syntax.objects import Name, put
from lembar.pdf.syntax.streams import encoded_data, filters_of

_LOSSY_FILTERS = {"/DCTDecode", "/JPXDecode"}
_LINE_ART_RATIO = 0.15
"""An image that deflates to less than this share of its samples has large flat areas."""
_WORTH_A_LOSS = 0.9
"""A lossy encoding is taken only if it is smaller than this share of the best exact one."""
_LINE_ART_JPEG_GAIN = 2
"""Line art becomes a JPEG only if that is this many times smaller."""
_MIDDLE_GREY = 128
_FACTOR_SLACK = 0.05
"""So that a resolution just short of a whole multiple counts as that multiple."""
_SCREEN_DPI = 70
_BILEVEL_SHARPNESS = 2
"""Black and white needs this many times the dpi of grey to be as easy to read."""
_INK_BIAS = 32
"""Off the middle grey. A resampled pixel that is half ink stays ink, so thin strokes survive."""
_MOST_PIXELS_REPACKED = 40_000_000


class Recoder:
    def __init__(self, picture: CompressibleImage, *, greyscale: bool) -> None:
        self.picture = picture
        self.samples = ImageSamples(picture.image, as_grey=greyscale or picture.is_mask)
        self._size = encoding.image_size(picture.image)
        self._filters = filters_of(picture.image)
        self._is_lossy = bool(_LOSSY_FILTERS.intersection(self._filters))
        self._may_convert = greyscale
        self._exact: Recoding | None = None
        self._has_tried_exact = False
        self._mrc = MrcEncoder(picture, self.samples)
        self._bilevel_by_size: dict[Size, Recoding] = {}
        """The search for a target size asks for the same one again and again."""

    async def smallest(self, settings: CompressionSettings | None) -> Recoding | None:
        """None if it would not shrink. With no settings, nothing is lost."""
        if not self._has_tried_exact and (not settings or self._is_lossy or self._is_line_art):
            self._has_tried_exact = True
            self._exact = await self._recode(None, self.picture.byte_count)
        to_beat = _WORTH_A_LOSS * (self._exact or self.picture).byte_count
        return (settings and await self._recode(settings, to_beat)) or self._exact

    @property
    def _is_line_art(self) -> bool:
        sample_count = (
            math.prod(self._size) * ImageSamples(self.picture.image, as_grey=False).channels
        )
        is_flat = self.picture.byte_count < _LINE_ART_RATIO * sample_count
        return not self._is_lossy and (is_flat or self.samples.is_bilevel or self.picture.is_mask)

    async def _recode(
        self, settings: CompressionSettings | None, to_beat: float
    ) -> Recoding | None:
        try:
            recoding = await (self._with_loss(settings) if settings else self._without_loss())
        except (ServiceError, BrokenImage, struct.error):
            return None
        if not recoding or recoding.byte_count >= to_beat:
            return None
        converts_colours = "/ColorSpace" in recoding.entries and not self.samples.are_raw
        return replace(recoding, converts_colours=converts_colours)

    async def _without_loss(self) -> Recoding | None:
        image, samples = self.picture.image, self.samples
        if self._filters == ["/DCTDecode"]:
            entries = {key: image.get(key) for key in ("/Filter", "/DecodeParms")}
            return Recoding(without_metadata(encoded_data(image)), entries)
        is_huge = not samples.is_bilevel and math.prod(self._size) > _MOST_PIXELS_REPACKED
        is_exact = samples.bits <= 8 and (samples.are_raw or self._may_convert) and not samples.key
        if self._is_lossy or is_huge or not is_exact or self._filters == ["/JBIG2Decode"]:
            return None
        bitmap = samples.read(self._size)
        return await self._lossless(bitmap) if bitmap else None

    async def _with_loss(self, settings: CompressionSettings) -> Recoding | None:
        if self.samples.has_inks:
            return await self._in_plates(settings)
        if self.samples.key:
            return await self._with_stencil(settings)
        whole = await self._resampled(settings)
        layers = await self._mrc.layers(settings)
        if layers and not (whole and whole.byte_count < layers.byte_count):
            return Recoding(b"", {}, layers)
        return whole

    async def _in_plates(self, settings: CompressionSettings) -> Recoding | None:
        """Other inks than the usual four stay as they are, and so does line art."""
        is_flat = self._is_line_art and settings.spares_line_art
        if not self.samples.is_cmyk or self.samples.key or is_flat or "/JPXDecode" in self._filters:
            return None
        size, jpegs = self._target_size(settings), []
        for plate in plates_of(self.picture.image, size):
            if not (jpeg := await self._jpeg_data(plate, settings)):
                return None
            jpegs.append(jpeg)
        shape = {"/Width": size[0], "/Height": size[1], "/BitsPerComponent": 8, "/Decode": None}
        coding = {"/Filter": Name.DCTDecode, "/DecodeParms": None}
        entries = {**shape, **coding, "/ColorSpace": self.samples.ink_space}
        return Recoding(joined_jpeg(jpegs, size), entries) if jpegs else None

    async def _with_stencil(self, settings: CompressionSettings) -> Recoding | None:
        """A colour key depends on the exact samples, so a mask of the full size takes its place."""
        recoding = None if self.samples.is_bilevel else await self._resampled(settings)
        if not recoding:
            return None
        is_clear = pixels_of(decode_opacity(self.picture.image)) < _MIDDLE_GREY
        stencil = encoding.as_stencil(encoding.bilevel_image(is_clear))
        put(stencil, {"/Decode": [1, 0]})
        return Recoding(recoding.data, {**recoding.entries, "/Mask": stencil})

    async def _resampled(self, settings: CompressionSettings) -> Recoding | None:
        size, is_line_art = self._target_size(settings), self._is_line_art
        stays_lossless = self.samples.is_bilevel or (is_line_art and settings.spares_line_art)
        if stays_lossless and size == self._size:
            return None
        if self.samples.is_bilevel and size in self._bilevel_by_size:
            return self._bilevel_by_size[size]
        if not (bitmap := self.samples.read(size)):
            return None
        jpeg = None if stays_lossless else await self._jpeg(bitmap, settings)
        if jpeg and not is_line_art:
            return jpeg
        lossless = await self._lossless(bitmap)
        return (
            jpeg
            if jpeg and _LINE_ART_JPEG_GAIN * jpeg.byte_count < lossless.byte_count
            else lossless
        )

    def _target_size(self, settings: CompressionSettings) -> tuple[int, int]:
        """Black and white shrinks by a whole factor or not at all: any other frays its edges."""
        size, (width, height) = self.picture.size_at(settings), self._size
        if not self.samples.is_bilevel:
            return size
        factor = max(
            1, int(min(width / size[0], height / size[1]) / _BILEVEL_SHARPNESS + _FACTOR_SLACK)
        )
        return width // factor, height // factor

    async def _lossless(self, bitmap: Bitmap) -> Recoding:
        if self.samples.is_bilevel:
            self._bilevel_by_size[bitmap.size] = recoding = self._bilevel(bitmap)
            return recoding
        rows = await encoding.pack(bitmap)
        if rows.bits == 1 and not rows.palette:
            return self._bilevel(bitmap.channel(0))
        entries = dict(encoding.lossless_image(rows).items())
        colours = self.samples.colour_entries(rows.channels, rows.bits, rows.palette)
        return Recoding(rows.data, entries | colours)

    def _bilevel(self, grey: Bitmap) -> Recoding:
        levels = pixels_of(grey)
        black_count = levels.size - np.count_nonzero(levels)
        ink_is_black = np.count_nonzero(levels == 255) > black_count
        coded = encode_jbig2(levels < _MIDDLE_GREY + (_INK_BIAS if ink_is_black else -_INK_BIAS))
        shape = {"/Width": grey.width, "/Height": grey.height, "/BitsPerComponent": 1}
        coding = {"/Filter": Name.JBIG2Decode, "/DecodeParms": None}
        colours = self.samples.colour_entries(1, 1, None)
        return Recoding(coded, shape | coding | colours)

    async def _jpeg(self, bitmap: Bitmap, settings: CompressionSettings) -> Recoding | None:
        if not (jpeg := await self._jpeg_data(bitmap, settings)):
            return None
        colours = self.samples.colour_entries(self.samples.channels, 8, None)
        return Recoding(jpeg, dict(encoding.jpeg_image(jpeg, bitmap).items()) | colours)

    async def _jpeg_data(self, bitmap: Bitmap, settings: CompressionSettings) -> bytes | None:
        """None if no quality looks like it."""
        dpi = bitmap.width / max(self.picture.inches(settings)[0], 0.01)
        shrink = max(1, int(min(dpi, settings.dpi) / _SCREEN_DPI))
        for quality in settings.qualities:
            # The search for a target size, which asks no similarity, encodes everything many times.
            jpeg = await encoding.encode_jpeg(bitmap, quality, unhurried=bool(settings.similarity))
            # One that is no smaller will be dropped, however it looks.
            needs_check = settings.similarity and len(jpeg) < self.picture.byte_count
            if not needs_check or await _similarity(bitmap, jpeg, shrink) >= settings.similarity:
                return jpeg
        return None


async def _similarity(bitmap: Bitmap, jpeg: bytes, shrink: int) -> float:
    decoded = await decode_file(jpeg, "jpeg")
    return structural_similarity(pixels_of(bitmap), pixels_of(decoded), shrink)
