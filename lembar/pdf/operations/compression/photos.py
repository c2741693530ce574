"""One image file in so many bytes: first with less quality, and then with fewer pixels."""

import math
from typing import Literal, NamedTuple

from lembar.base.services import call_service
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.service import ImageService
from lembar.pdf.graphics.pixels.arrays import Pixels, bitmap_of, size_of
from lembar.pdf.graphics.pixels.resampling import fitted_size, resized, resized_by_alpha

PhotoFormat = Literal["jpg", "png", "webp"]

_USUAL_QUALITY, _BEST_QUALITY, _FAIR_QUALITY, _WORST_QUALITY = 80, 92, 62, 30
_SHORTEST = 160
"""Its longer side is not taken below this to meet a target."""
_CLOSE_ENOUGH = 0.9
"""A file that fits, and fills this share of the target, ends the search."""
_AIM = 0.96
"""The share of the target that is aimed at, so that a near miss still fits."""
_SIDE_EXPONENT = 0.6
"""Over a half: a smaller picture is busier, so its size falls more slowly than its area."""
_MOST_PASSES = 6
_MOST_PASSES_WITHOUT_FIT = 18
_RICHEST_PIXELS_PER_BYTE = 60
"""Not even a plain picture fits more, so it is not tried."""
_LARGEST_SIDE = {"jpg": 65_500, "webp": 16_383, "png": math.inf}


class PhotoEncoder(NamedTuple):
    format: PhotoFormat
    keeps_alpha: bool

    async def encode(self, photo: Pixels, quality: int = _USUAL_QUALITY) -> bytes:
        bitmap = bitmap_of(photo)
        if self.format == "png":
            return await encoding.encode_png(bitmap, keep_alpha=self.keeps_alpha)
        if self.format == "jpg":
            return await encoding.encode_jpeg(bitmap, quality)
        return await call_service(ImageService.encode_webp, bitmap=bitmap, quality=quality)

    def shrunk(self, photo: Pixels, longest: float) -> Pixels:
        size = fitted_size(photo, min(longest, _LARGEST_SIDE[self.format]))
        return resized_by_alpha(photo, size) if self.keeps_alpha else resized(photo, size)

    async def fitted(self, photo: Pixels, most_bytes: int) -> bytes:
        """The best that fits, or else the smallest that is still a picture."""
        small, file = await self._fewer_pixels(photo, most_bytes)
        if self.format == "png" or _CLOSE_ENOUGH * most_bytes <= len(file) <= most_bytes:
            return file
        if len(file) > most_bytes:
            low, high = _WORST_QUALITY, _FAIR_QUALITY
            file = await self.encode(small, _WORST_QUALITY)
        else:
            low, high = _FAIR_QUALITY, _BEST_QUALITY + 1
        while high - low > 1 and len(file) < _CLOSE_ENOUGH * most_bytes:
            middle = (low + high + 1) // 2
            if len(tried := await self.encode(small, middle)) <= most_bytes:
                low, file = middle, tried
            else:
                high = middle
        return file

    async def _fewer_pixels(self, photo: Pixels, most_bytes: int) -> tuple[Pixels, bytes]:
        """As many as fit at a fair quality."""
        whole = max(size_of(photo))
        room = most_bytes * _RICHEST_PIXELS_PER_BYTE / math.prod(size_of(photo))
        longest = whole if self.format == "png" else whole * math.sqrt(room)
        best: tuple[Pixels, bytes] | None = None
        for attempt in range(_MOST_PASSES_WITHOUT_FIT):
            longest = min(max(longest, _SHORTEST), whole)
            small = self.shrunk(photo, longest)
            file = await self.encode(small, _FAIR_QUALITY)
            fits = len(file) <= most_bytes
            if fits and (not best or small.size > best[0].size):
                best = small, file
            is_close = fits and (longest == whole or len(file) >= _CLOSE_ENOUGH * most_bytes)
            cannot_fit = longest <= _SHORTEST and not fits
            if is_close or cannot_fit or (attempt >= _MOST_PASSES and best):
                break
            longest *= (_AIM * most_bytes / len(file)) ** _SIDE_EXPONENT
        return best or (small, file)
