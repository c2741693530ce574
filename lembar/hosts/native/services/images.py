"""Image codecs, and loops over pixels, from Pillow."""

import io
import zlib
from contextlib import suppress
from functools import reduce
from typing import Any

from PIL import Image, ImageChops, ImageCms, ImageMath

from lembar.hosts.native.packages import extra

Pixels = dict[str, Any]
"""The fields of a `Bitmap`."""

_WINDOW = 7


def decode(file: bytes, format: str, max_pixels: int) -> Pixels | None:
    """As RGBA, or None if it has too many pixels."""
    if format == "heic":
        image = extra("pi_heif", "heic").open_heif(file).to_pillow()
    else:
        image = Image.open(io.BytesIO(file))
    if image.width * image.height > max_pixels:
        return None
    return as_pixels((image if format == "heic" else _in_srgb(image)).convert("RGBA"))


def _in_srgb(image: Image.Image) -> Image.Image:
    """As a browser decodes it."""
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda sample: sample / 257).convert("L")
    if profile := image.info.get("icc_profile"):
        own = image if image.mode in ("L", "CMYK") else image.convert("RGBA")
        srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if own.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # A browser too ignores a broken profile.
            return ImageCms.profileToProfile(own, io.BytesIO(profile), srgb, outputMode=mode) or own
    return image


def pack_losslessly(bitmap: Pixels, keep_alpha: bool) -> dict[str, Any]:
    image = as_image(bitmap, keep_alpha)
    if image.mode == "RGB" and image.getchannel(0) == image.getchannel(1) == image.getchannel(2):
        image = image.getchannel(0)
    if image.mode == "L" and not any(image.histogram()[1:255]):
        image = image.convert("1")
    elif image.mode == "RGB" and image.getcolors(256):
        image = image.quantize(256)
    data = image.tobytes()
    stride = len(data) // image.height
    rows = b"".join(b"\0" + data[start : start + stride] for start in range(0, len(data), stride))
    return {
        "channels": len(image.getbands()),
        "bits": 1 if image.mode == "1" else 8,
        "palette": bytes(image.getpalette() or ()) if image.mode == "P" else None,
        "data": zlib.compress(rows),
    }


def encode_jpeg(bitmap: Pixels, quality: int, _unhurried: bool) -> bytes:
    return _saved(as_image(bitmap), "JPEG", quality=quality, optimize=True)


def encode_webp(bitmap: Pixels, quality: int) -> bytes:
    return _saved(as_image(bitmap, keep_alpha=True), "WEBP", quality=quality)


def jpeg_similarity(bitmap: Pixels, jpeg: bytes, shrink: int) -> float:
    """SSIM over square windows, which is 1 if they look the same."""
    a, b = (
        it.convert("F").reduce(shrink) for it in (as_image(bitmap), Image.open(io.BytesIO(jpeg)))
    )
    if min(a.size) < _WINDOW:
        return 1.0

    def ssim(planes: dict[str, Any]) -> Any:
        def mean(plane: Any) -> Any:
            return type(plane)(plane.im.reduce(_WINDOW))

        one, other = planes["a"], planes["b"]
        x, y = mean(one), mean(other)
        spread = mean(one * one + other * other) - x * x - y * y
        light = (x * y * 2 + 2.55**2) / (x * x + y * y + 2.55**2)
        return light * ((mean(one * other) - x * y) * 2 + 7.65**2) / (spread + 7.65**2)

    windows = ImageMath.lambda_eval(ssim, a=a, b=b)
    return float(windows.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)))


def differing_cells(one: Pixels, other: Pixels, cell: int, tolerance: int) -> bytes:
    bands = ImageChops.difference(as_image(one), as_image(other)).split()
    differing = reduce(ImageChops.lighter, bands).point(lambda value: 255 * (value > tolerance))
    return differing.reduce(cell).point(bool).tobytes()


def as_image(bitmap: Pixels, keep_alpha: bool = False) -> Image.Image:
    mode = "L" if bitmap["channels"] == 1 else "RGBA"
    image = Image.frombytes(mode, (bitmap["width"], bitmap["height"]), bytes(bitmap["pixels"]))
    return image if keep_alpha or mode == "L" else image.convert("RGB")


def as_pixels(image: Image.Image) -> Pixels:
    size = {"width": image.width, "height": image.height, "channels": len(image.getbands())}
    return {**size, "pixels": image.tobytes()}


def _saved(image: Image.Image, format: str, **settings: object) -> bytes:
    image.save(file := io.BytesIO(), format, **settings)
    return file.getvalue()
