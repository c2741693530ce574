"""The images of a document, each with the largest size at which it is shown."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from lembar.base.host import Track
from lembar.base.limits import MAX_PIXELS
from lembar.base.measures import PAPERS
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView, read_numbers
from lembar.pdf.graphics.images.encoding import image_size
from lembar.pdf.graphics.images.placements import DisplayedImage, images_shown
from lembar.pdf.graphics.images.xobjects import plain_channels
from lembar.pdf.operations.compression.duplicates import Duplicates
from lembar.pdf.operations.compression.settings import CompressionSettings
from lembar.pdf.syntax.objects import Stream, as_dict, as_int, as_stream, reference_to
from lembar.pdf.syntax.streams import encoded_data

_FEWEST_BYTES = 600
_WORTH_RESAMPLING = 1.2
"""A side is downsampled only if it has more than this many times the pixels that it needs."""
_LEAST_PAGE_LENGTH = 720
"""In points. Viewers enlarge a smaller page to fill the window, and its images with it."""
_LEAST_SCAN_DPI = 100
"""Below it, small print runs together."""
_SCAN_COVERAGE = 0.7
_FEWEST_PIXELS = 32
"""A side is not resampled below this: thin strips and small icons would only be spoilt."""


@dataclass
class CompressibleImage:
    image: Stream
    byte_count: int
    is_mask: bool = False
    is_scan: bool = False
    """It fills its page, so it may be all that there is to read."""
    places: set[tuple[float, float, float]] = field(default_factory=set)
    """Its width and height in inches, and how many times wider than Letter that page is."""

    def inches(self, settings: CompressionSettings) -> tuple[float, float]:
        shown = [
            (width / oversize**settings.paper_weight, height / oversize**settings.paper_weight)
            for width, height, oversize in self.places
        ]
        return max(width for width, _ in shown), max(height for _, height in shown)

    def size_at(self, settings: CompressionSettings) -> tuple[int, int]:
        dpi = max(settings.dpi, _LEAST_SCAN_DPI) if self.is_scan else settings.dpi
        width, height = (
            _resampled(pixels, inches * dpi)
            for pixels, inches in zip(image_size(self.image), self.inches(settings), strict=True)
        )
        return width, height


def compressible_images(
    document: Document, duplicates: Duplicates, among: Iterable[Stream], track: Track
) -> list[CompressibleImage]:
    """Those that are shown, and can be encoded afresh."""
    wanted = set(map(id, among))
    pictures: dict[int, CompressibleImage] = {}
    for page in track(document.pages):
        view = PageView(page)
        oversize = max(1, min(view.width, view.height) / PAPERS["letter"][0])
        per_point = max(1, _LEAST_PAGE_LENGTH / max(view.width, view.height)) / 72
        for showing in images_shown(page):
            place = showing.width * per_point, showing.height * per_point, oversize
            is_scan = showing.width * showing.height >= _SCAN_COVERAGE * view.width * view.height
            for part, is_mask in _parts(showing):
                image = duplicates.kept(part)
                if id(image) not in wanted:
                    continue
                if id(image) not in pictures:
                    pictures[id(image)] = CompressibleImage(image, len(encoded_data(image)))
                pictures[id(image)].is_mask |= is_mask
                pictures[id(image)].is_scan |= is_scan
                pictures[id(image)].places.add(place)
    return [picture for picture in pictures.values() if _may_change(picture)]


def matte_of(image: Stream) -> list[float]:
    """The colour that its samples were blended with, by their soft mask."""
    return read_numbers(as_dict(image.get("/SMask")).get("/Matte"))


def _parts(showing: DisplayedImage) -> list[tuple[Stream, bool]]:
    if reference_to(showing.image) is None:
        return []  # It is written inline, in the page's content.
    masks = (as_stream(showing.image.get(key)) for key in ("/SMask", "/Mask"))
    return [(showing.image, False), *((mask, True) for mask in masks if mask)]


def _may_change(picture: CompressibleImage) -> bool:
    """JPEG 2000 may hold its own mask.

    A mask with a matte follows its picture. Only a grey matte means the same in any recoding.
    """
    image, matte = picture.image, matte_of(picture.image)
    is_grey_matte = len(set(matte)) == 1 and plain_channels(image)
    has_matte = "/Matte" in image or (matte and not is_grey_matte)
    return (
        picture.byte_count >= _FEWEST_BYTES
        and min(image_size(image)) > 0
        and math.prod(image_size(image)) <= MAX_PIXELS
        and not (has_matte or as_int(image.get("/SMaskInData")))
    )


def _resampled(pixels: int, wanted: float) -> int:
    wanted = max(wanted, _FEWEST_PIXELS)
    return round(wanted) if pixels > wanted * _WORTH_RESAMPLING else pixels
