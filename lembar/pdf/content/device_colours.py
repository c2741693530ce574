"""Grey, RGB and CMYK (ISO 32000, 8.6.4), as a screen shows them."""

from collections.abc import Sequence
from functools import lru_cache

Rgb = tuple[float, float, float]

BLACK: Rgb = (0, 0, 0)
MID_GREY: Rgb = (0.5, 0.5, 0.5)
_OVERPRINTS = bytes.fromhex(
    "ffffff 231f20 fff101 191a00 ed028c 150000 ee1d23 170000 "
    "00aeef 000424 00a54f 000400 2e3092 000001 363539 000000"
)
"""What PDFium draws for each mix of solid inks, counted in binary with cyan as the highest bit."""
_MIXES_REMEMBERED = 1024


def device_rgb(components: Sequence[float]) -> Rgb:
    """Of grey, RGB or CMYK, told by how many there are. Anything else is black."""
    match [0 if it < 0 else 1 if it > 1 else it for it in components]:
        case [grey]:
            return grey, grey, grey
        case [red, green, blue]:
            return red, green, blue
        case [0, 0, 0, black]:  # Black text is meant to be black, and not the brown of its ink.
            return 1 - black, 1 - black, 1 - black
        case [_cyan, _magenta, _yellow, _black] as inks:
            return _printed(*inks)
    return BLACK


@lru_cache(_MIXES_REMEMBERED)
def _printed(*inks: float) -> Rgb:
    """Neugebauer's model: each mix of solid inks counts by the share of the paper it covers."""
    shares = [1.0]
    for ink in inks:
        shares = [share * part for share in shares for part in (1 - ink, ink)]
    red, green, blue = (
        sum(share * level for share, level in zip(shares, _OVERPRINTS[channel::3], strict=True))
        / 255
        for channel in range(3)
    )
    return red, green, blue
