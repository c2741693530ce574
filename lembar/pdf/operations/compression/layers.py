"""A scan as sharp ink over coarse paper: a mixed raster, as in ITU-T T.44."""

from dataclasses import replace
from typing import NamedTuple

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.bitmap import Bitmap, Size
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.xobjects import has_mask, plain_channels
from lembar.pdf.graphics.pixels import filters
from lembar.pdf.graphics.pixels.paper import Paper, ink_mask
from lembar.pdf.graphics.pixels.resampling import resized, scaled_size
from lembar.pdf.operations.compression.pictures import Picture
from lembar.pdf.operations.compression.samples import Samples
from lembar.pdf.operations.compression.settings import Settings
from lembar.pdf.syntax.objects import Name, Stream, put
from lembar.pdf.syntax.streams import encoded_data, set_encoded_data

_LEAST_DPI = 110
_SMOOTH_DPI = 200
"""A coarser scan is enlarged to this first, so that its greys become curves and not steps."""
_SOME_PAPER = 0.3
_INK_DPI_SHARE = 0.5
_ONE_INK = 70
"""Samples of the ink's colour that lie within this of each other are one colour."""
_INK_DEPTH = 0.8
"""Ink is measured with its pale edges, and is really so much darker."""
_OBJECT_OVERHEAD = 170
_OF_ANY_XOBJECT = {"/Type", "/OC", "/StructParent", "/Metadata"}
_SEPARATED = Notice(
    "scan_simplified",
    _(
        "To fit, the scan’s text was kept sharp, and its paper and pictures were made coarse. "
        "Check any photo, stamp or faint writing."
    ),
)


class Layers(NamedTuple):
    paper: Stream
    mask: Stream
    ink: Stream | bytes
    """A coarse picture, or one colour in RGB."""

    @property
    def byte_count(self) -> int:
        streams = [layer for layer in self if isinstance(layer, Stream)]
        return sum(len(encoded_data(stream)) + _OBJECT_OVERHEAD for stream in streams)

    def replace(self, image: Stream, document: Document) -> None:
        """The image becomes a form, which fills the same unit square wherever it is drawn."""
        if isinstance(self.ink, Stream):
            put(self.ink, {"/Mask": document.add(self.mask)})
            top, paint = self.ink, b""
        else:
            top, paint = self.mask, b"%.3f %.3f %.3f rg " % tuple(it / 255 for it in self.ink)
        drawn = {"/Paper": document.add(self.paper), "/Ink": document.add(top)}
        form = {"/Subtype": Name.Form, "/BBox": [0, 0, 1, 1], "/Resources": {"/XObject": drawn}}
        entries = dict.fromkeys(image.keys() - _OF_ANY_XOBJECT) | form
        set_encoded_data(image, b"/Paper Do %b/Ink Do" % paint, entries)
        document.kept_claims.discard("PDF/A")
        document.notify(_SEPARATED)


async def separated(picture: Picture, samples: Samples, settings: Settings) -> Layers | None:
    """None if it is not mostly paper, or too coarse to gain by it."""
    size = encoding.image_size(picture.image)
    own_dpi = size[0] / max(picture.inches(replace(settings, paper_weight=1))[0], 0.01)
    is_plain = plain_channels(picture.image) and not (samples.is_bilevel or has_mask(picture.image))
    is_page = picture.is_scan and not picture.is_mask
    if not (settings.layers and is_page and is_plain and own_dpi >= _LEAST_DPI):
        return None
    dpi = min(max(own_dpi, _SMOOTH_DPI), settings.layers.mask_dpi)
    if abs(dpi / own_dpi - 1) < 0.1:
        dpi = own_dpi
    if not (scan := samples.read(scaled_size(size, min(dpi / own_dpi, 1)))):
        return None
    scan = filters.in_colour(resized(scan, scaled_size(size, dpi / own_dpi)))
    paper = Paper(scan)
    if paper.share < _SOME_PAPER:
        return None
    grey = filters.in_grey(scan)
    mask = ink_mask(grey, sum(paper.colour[:3]) // 3, dpi)
    coarse = settings.layers.paper_dpi / dpi

    async def encoded(layer: Bitmap) -> Stream:
        layer = filters.in_grey(layer) if samples.channels == 1 else layer
        image = await encoding.encode_image(layer, quality=settings.qualities[0])
        put(image, samples.colour_entries(samples.channels, 8, None))
        return image

    clear_of_ink = filters.darkest_within(mask, 1 + (dpi > 250))
    ground = filters.holes_filled(_seen_through(scan, clear_of_ink, scaled_size(scan.size, coarse)))
    inked = filters.mapped(mask, lambda sample: 255 - sample)
    ink_size = scaled_size(scan.size, coarse * _INK_DPI_SHARE)
    # The darkest ink counts for most, or the rim of a highlight would pale the letters on it.
    weights = filters.combined(mask, grey, _weight_as_ink)
    colour = _only_colour(_seen_through(scan, inked, ink_size)) or await encoded(
        _deepened(filters.holes_filled(_seen_through(scan, weights, ink_size)))
    )
    return Layers(await encoded(ground), encoding.as_stencil(encoding.bilevel_image(mask)), colour)


def _weight_as_ink(mask: int, grey: int) -> float:
    return 0 if mask else max(255 * (1 - grey / 255) ** 5, 8)


def _seen_through(scan: Bitmap, window: Bitmap, size: Size) -> Bitmap:
    return resized(filters.with_alpha(scan, window), size, by_alpha=True)


def _deepened(ink: Bitmap) -> Bitmap:
    return filters.mapped(
        ink, lambda sample: sample * (_INK_DEPTH + (1 - _INK_DEPTH) * sample / 255)
    )


def _only_colour(ink: Bitmap) -> bytes | None:
    """Not if there is a signature or a stamp in another colour, however small, or a picture."""
    cells = resized(ink, scaled_size(ink.size, min(1, 100 / max(ink.size))), by_alpha=True)
    pixels = (cells.pixels[at : at + 4] for at in range(0, len(cells.pixels), 4))
    inked = [pixel for pixel in pixels if pixel[3] > 12]
    usual = resized(cells, (1, 1), by_alpha=True)
    red, green, blue, _alpha = usual.pixels
    for r, g, b, _alpha in inked:
        changes = r - red, g - green, b - blue
        if max(map(abs, changes)) > _ONE_INK or max(changes) - min(changes) > _ONE_INK / 3:
            return None
    return bytes(_deepened(usual).pixels[:3])
