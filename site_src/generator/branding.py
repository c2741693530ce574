"""The name, the logo and the colour that a host may give its copy of the site."""

import colorsys
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from PIL import Image

from lembar.base.errors import InvalidInput
from lembar.base.measures import Colour

PRODUCT_NAME = "Lembar"
LONGEST_NAME = 40
LARGEST_LOGO = 500_000
_OWN_THEME_COLOUR = "#1b1e55"
_LEAST_CONTRAST = 5.6
"""Against white: WCAG's 4.5, with room for the tinted grounds that the colour also stands on."""
_LIGHTNESS = {
    "accent-soft": (0.96, 0.2),
    "on-accent": (1.0, 0.1),
    "indigo": (0.16, 0.14),
}
"""Of each colour in base.css that follows the brand: in the light scheme, and in the dark one."""


@dataclass(frozen=True)
class Logo:
    file: str
    media_type: str
    sizes: str
    data: bytes


@dataclass(frozen=True)
class Brand:
    name: str = PRODUCT_NAME
    logo: Logo | None = None
    colour: Colour | None = None

    @classmethod
    def read(cls, name: str | None, logo: Path | None, colour: str | None) -> Self:
        """Raises `ValueError`, with the cause and the remedy."""
        return cls(
            PRODUCT_NAME if name is None else _read_name(name),
            _read_logo(logo) if logo else None,
            _read_colour(colour) if colour else None,
        )

    @property
    def is_own(self) -> bool:
        return self.name == PRODUCT_NAME and not self.logo

    @property
    def theme_colour(self) -> str:
        return self._shade(_LIGHTNESS["indigo"][0]) if self.colour else _OWN_THEME_COLOUR

    def styles(self) -> str:
        """A colour that is too pale to read is darkened, keeping its hue."""
        if not self.colour:
            return ""
        accent = colorsys.rgb_to_hls(*self.colour.rgb)[1]
        while 1.05 / (_luminance(self._shade(accent)) + 0.05) < _LEAST_CONTRAST:
            accent -= 0.01
        shades = {"accent": (accent, 0.8), "accent-hover": (accent * 0.8, 0.87), **_LIGHTNESS}
        tokens = "".join(
            f"--{name}:light-dark({self._shade(light)},{self._shade(dark)});"
            for name, (light, dark) in shades.items()
        )
        return f":root{{{tokens}--paper-accent:{self._shade(accent)}}}"

    def _shade(self, lightness: float) -> str:
        assert self.colour
        hue, _own, saturation = colorsys.rgb_to_hls(*self.colour.rgb)
        parts = colorsys.hls_to_rgb(hue, lightness, saturation)
        return "#" + bytes(round(part * 255) for part in parts).hex()


def _luminance(colour: str) -> float:
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _read_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    # Braces would be taken for a blank in every message that names the site.
    if not 0 < len(name) <= LONGEST_NAME or re.search("[{}]", name):
        raise ValueError(f"--name must have 1 to {LONGEST_NAME} characters, and no {{ or }}.")
    return name


def _read_logo(path: Path) -> Logo:
    if not path.is_file() or path.stat().st_size > LARGEST_LOGO:
        raise ValueError(f"--logo must be a file of at most {LARGEST_LOGO // 1000} kB: {path}")
    data = path.read_bytes()
    if data.startswith(b"\x89PNG"):
        width, height = Image.open(io.BytesIO(data)).size
        return Logo("logo.png", "image/png", f"{width}x{height}", data)
    if re.search(rb"<svg\s[^>]*xmlns", data):
        return Logo("logo.svg", "image/svg+xml", "any", data)
    raise ValueError(f"--logo must be an SVG or a PNG picture, and {path} is neither.")


def _read_colour(text: str) -> Colour:
    try:
        return Colour(text)
    except InvalidInput as error:
        raise ValueError(f"--colour: {error.message}") from None
