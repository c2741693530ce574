"""A scan as sharp ink over coarse paper: mixed raster content (MRC), as in ITU-T T.44."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.xobjects import has_mask, plain_channels
from lembar.pdf.graphics.pixels.arrays import (
    LEVELS,
    Mask,
    Pixels,
    bitmap_of,
    mapped,
    pixels_of,
    size_of,
)
from lembar.pdf.graphics.pixels.colour import in_grey, inpainted
from lembar.pdf.graphics.pixels.morphology import dilated
from lembar.pdf.graphics.pixels.paper import PaperBackground, ink_mask
from lembar.pdf.graphics.pixels.resampling import (
    fitted_size,
    resized,
    resized_by_alpha,
    scaled_size,
    weighted_resize,
)
from lembar.pdf.operations.compression.images import CompressibleImage
from lembar.pdf.operations.compression.samples import ImageSamples
from lembar.pdf.operations.compression.settings import CompressionSettings
from lembar.pdf.syntax.objects import Name, Stream, put
from lembar.pdf.syntax.streams import encoded_data, set_encoded_data

_LEAST_DPI = 110
_SMOOTH_DPI = 200
"""A coarser scan is enlarged to this first, so that its greys become curves and not steps."""
_WORTH_RESAMPLING = 0.1
"""The least change of resolution, as a share, that is worth the blur."""
_FINE_DPI = 250
"""Above it, the pale rim of a letter is two pixels wide and not one."""
_LEAST_PAPER_SHARE = 0.3
_FOREGROUND_DPI_SHARE = 0.5
_COLOUR_CELLS = 100
_LEAST_INK_IN_CELL = 12
"""Of 255, in a cell. With less, its colour is mostly that of the letters' rims."""
_INK_COLOUR_TOLERANCE = 70
"""Samples of the ink's colour that lie within this of each other are one colour."""
_INK_HUE_TOLERANCE = _INK_COLOUR_TOLERANCE / 3
"""How unevenly their channels may differ: a change of hue shows sooner than one of lightness."""
_INK_DEPTH = 0.8
"""Ink is measured with its pale edges, and is really so much darker."""
_DEEPENED = LEVELS * (_INK_DEPTH + (1 - _INK_DEPTH) * LEVELS / 255)
_WEIGHT_AS_INK = np.maximum(255 * (1 - LEVELS / 255) ** 5, 8)
"""The darkest ink counts for most, or the rim of a highlight would pale the letters on it."""
_OBJECT_OVERHEAD = 170
_OF_ANY_XOBJECT = {"/Type", "/OC", "/StructParent", "/Metadata"}
_SEPARATED = Notice(
    "scan_simplified",
    _(
        "To fit, the scan’s text was kept sharp, and its paper and pictures were made coarse. "
        "Check any photo, stamp or faint writing."
    ),
)


class MrcLayers(NamedTuple):
    background: Stream
    mask: Stream
    foreground: Stream | bytes
    """A coarse picture of the ink, or its one colour in RGB."""

    @property
    def byte_count(self) -> int:
        streams = [layer for layer in self if isinstance(layer, Stream)]
        return sum(len(encoded_data(stream)) + _OBJECT_OVERHEAD for stream in streams)

    def replace(self, image: Stream, document: Document) -> None:
        """The image becomes a form, which fills the same unit square wherever it is drawn."""
        if isinstance(ink := self.foreground, Stream):
            put(ink, {"/Mask": document.add(self.mask)})
            top, paint = ink, b""
        else:
            top, paint = self.mask, b"%.3f %.3f %.3f rg " % tuple(level / 255 for level in ink)
        drawn = {"/Paper": document.add(self.background), "/Ink": document.add(top)}
        form = {"/Subtype": Name.Form, "/BBox": [0, 0, 1, 1], "/Resources": {"/XObject": drawn}}
        entries = dict.fromkeys(image.keys() - _OF_ANY_XOBJECT) | form
        set_encoded_data(image, b"/Paper Do %b/Ink Do" % paint, entries)
        document.kept_claims.discard("PDF/A")
        document.notify(_SEPARATED)


class _Segmentation(NamedTuple):
    """What stays the same while the search for a size makes the other layers coarser."""

    paper_grey: int
    mask: Stream
    only_colour: bytes | None


class MrcEncoder:
    def __init__(self, picture: CompressibleImage, samples: ImageSamples) -> None:
        self._picture, self._samples = picture, samples
        self._segmentations: dict[float, _Segmentation] = {}
        """By dpi."""
        self._is_paper = True

    async def layers(self, settings: CompressionSettings) -> MrcLayers | None:
        """None if it is not mostly paper, or too coarse to gain by it."""
        picture, samples = self._picture, self._samples
        size = encoding.image_size(picture.image)
        own_dpi = size[0] / max(picture.inches(replace(settings, paper_weight=1))[0], 0.01)
        is_plain = plain_channels(picture.image) and not (
            samples.is_bilevel or has_mask(picture.image)
        )
        is_page = picture.is_scan and not picture.is_mask and self._is_paper
        if not (settings.mrc and is_page and is_plain and own_dpi >= _LEAST_DPI):
            return None
        dpi = min(max(own_dpi, _SMOOTH_DPI), settings.mrc.mask_dpi)
        if abs(dpi / own_dpi - 1) < _WORTH_RESAMPLING:
            dpi = own_dpi
        if not (read := samples.read(scaled_size(size, min(dpi / own_dpi, 1)))):
            return None
        scan = resized(pixels_of(read), scaled_size(size, dpi / own_dpi))
        coarseness = settings.mrc.background_dpi / dpi
        return await self._separated(scan, dpi, coarseness, settings.qualities[0])

    async def _separated(
        self, scan: Pixels, dpi: float, coarseness: float, quality: int
    ) -> MrcLayers | None:
        grey = in_grey(scan)
        if known := self._segmentations.get(dpi):
            is_ink = ink_mask(grey, known.paper_grey, dpi)
        elif (paper := PaperBackground(scan)).share >= _LEAST_PAPER_SHARE:
            is_ink = ink_mask(grey, paper.grey, dpi)
            mask = encoding.as_stencil(encoding.bilevel_image(is_ink))
            known = _Segmentation(paper.grey, mask, _only_colour(scan, is_ink))
            self._segmentations[dpi] = known
        else:
            self._is_paper = False
            return None
        is_clear = ~dilated(is_ink, 2 if dpi > _FINE_DPI else 1)
        ground = _coarse_layer(scan, is_clear * np.uint8(255), coarseness)
        background = await self._encoded(ground, quality)
        if known.only_colour:
            return MrcLayers(background, known.mask, known.only_colour)
        weights = mapped(grey, _WEIGHT_AS_INK) * is_ink
        ink = mapped(_coarse_layer(scan, weights, coarseness * _FOREGROUND_DPI_SHARE), _DEEPENED)
        return MrcLayers(background, known.mask, await self._encoded(ink, quality))

    async def _encoded(self, layer: Pixels, quality: int) -> Stream:
        channels = self._samples.channels
        bitmap = bitmap_of(layer[..., 0] if channels == 1 else layer)
        image = await encoding.encode_image(bitmap, quality=quality)
        put(image, self._samples.colour_entries(channels, 8, None))
        return image


def _coarse_layer(scan: Pixels, weights: Pixels, scale: float) -> Pixels:
    """What has no weight is hidden by another layer, and is filled in with what codes best."""
    return inpainted(weighted_resize(scan, weights, scaled_size(size_of(scan), scale)))


def _only_colour(scan: Pixels, is_ink: Mask) -> bytes | None:
    """Not if there is a signature or a stamp in another colour, however small, or a picture."""
    cells = weighted_resize(scan, is_ink * np.uint8(255), fitted_size(scan, _COLOUR_CELLS))
    usual = resized_by_alpha(cells, (1, 1))[0, 0, :3]
    changes = cells[cells[..., 3] > _LEAST_INK_IN_CELL, :3].astype(np.int16) - usual
    if (np.abs(changes) > _INK_COLOUR_TOLERANCE).any() or (
        np.ptp(changes, axis=1) > _INK_HUE_TOLERANCE
    ).any():
        return None
    return mapped(usual, _DEEPENED).tobytes()
