"""Image codecs, from Pillow."""

import io
import zlib
from contextlib import suppress

from PIL import Image, ImageCms

from lembar.hosts.native.packages import extra
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.service import DecodedImage


def decode(file: bytes, format: str, max_pixels: int) -> DecodedImage | None:
    if format == "heic":
        image = extra("pi_heif", "heic").open_heif(file).to_pillow()
    else:
        image = Image.open(io.BytesIO(file))
    if image.width * image.height > max_pixels:
        return None
    rgba = (image if format == "heic" else _in_srgb(image)).convert("RGBA")
    return {"width": rgba.width, "height": rgba.height, "pixels": rgba.tobytes()}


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


def deflate(rows: bytes) -> bytes:
    return zlib.compress(rows)


def encode_jpeg(bitmap: Bitmap, quality: int, unhurried: bool) -> bytes:
    return _saved(_as_image(bitmap), "JPEG", quality=quality, optimize=True)


def encode_webp(bitmap: Bitmap, quality: int) -> bytes:
    return _saved(_as_image(bitmap, keep_alpha=True), "WEBP", quality=quality)


def _as_image(bitmap: Bitmap, keep_alpha: bool = False) -> Image.Image:
    mode = "L" if bitmap.channels == 1 else "RGBA"
    image = Image.frombytes(mode, bitmap.size, bitmap.pixels)
    return image if keep_alpha or mode == "L" else image.convert("RGB")


def _saved(image: Image.Image, format: str, **settings: object) -> bytes:
    image.save(file := io.BytesIO(), format, **settings)
    return file.getvalue()
