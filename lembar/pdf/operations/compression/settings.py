"""How hard images are pressed."""

from dataclasses import dataclass
from typing import NamedTuple

_PRESSURE_FOR_MRC = 0.42
"""Beyond it, small print in a JPEG begins to blur."""


class MrcResolutions(NamedTuple):
    mask_dpi: float
    """At most."""
    background_dpi: float


@dataclass(frozen=True)
class Settings:
    dpi: float
    qualities: tuple[int, ...]
    """JPEG qualities to try. The first that keeps `similarity` is taken, or else none."""
    similarity: float = 0
    """SSIM, with the page seen at its real size on a screen."""
    spares_line_art: bool = True
    """Whether line art stays lossless even where JPEG would be far smaller."""
    paper_weight: float = 0
    """At 1, `dpi` counts as if an oversized page were scaled down to Letter."""
    mrc: MrcResolutions | None = None
    """Whether a scan may be separated into ink and paper."""


LEVELS = {
    "balanced": Settings(150, (40, 55, 70, 85, 95), similarity=0.95),
    "strong": Settings(96, (40, 60, 80), similarity=0.85),
}


def under_pressure(pressure: float) -> Settings:
    """From print quality at 0 to the least at which a scan can still be read at 1."""
    beyond = (pressure - _PRESSURE_FOR_MRC) / (1 - _PRESSURE_FOR_MRC)
    mrc = MrcResolutions(300 if beyond < 0.7 else 200, 150 * (20 / 150) ** beyond)
    return Settings(
        dpi=360 * (60 / 360) ** pressure,
        qualities=(round(94 - 64 * pressure**0.8),),
        spares_line_art=pressure < 0.5,
        paper_weight=pressure,
        mrc=mrc if beyond >= 0 else None,
    )
