"""The resolution and JPEG quality of images, for each level and for a target size."""

from dataclasses import dataclass
from typing import NamedTuple

_PRESSURE_FOR_MRC = 0.42
"""Beyond it, small print in a JPEG begins to blur."""
_PRESSURE_FOR_LOSSY_LINE_ART = 0.5
_BEST_DPI, _WORST_DPI = 360, 60
_BEST_QUALITY, _WORST_QUALITY = 94, 30
_QUALITY_EXPONENT = 0.8
"""Under 1, so that quality falls fastest at first, where the loss shows least."""
_BEST_BACKGROUND_DPI, _WORST_BACKGROUND_DPI = 150, 20
_FINE_MASK_DPI, _COARSE_MASK_DPI = 300, 200
_COARSE_MASK_FROM = 0.7
"""As a share of the pressures at which MRC is used."""


class MrcResolutions(NamedTuple):
    mask_dpi: float
    """At most."""
    background_dpi: float


@dataclass(frozen=True)
class CompressionSettings:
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
    "balanced": CompressionSettings(150, (40, 55, 70, 85, 95), similarity=0.95),
    "strong": CompressionSettings(96, (40, 60, 80), similarity=0.85),
}


def under_pressure(pressure: float) -> CompressionSettings:
    """From print quality at 0 to the least at which a scan can still be read at 1."""
    beyond = (pressure - _PRESSURE_FOR_MRC) / (1 - _PRESSURE_FOR_MRC)
    mrc = MrcResolutions(
        mask_dpi=_FINE_MASK_DPI if beyond < _COARSE_MASK_FROM else _COARSE_MASK_DPI,
        background_dpi=_geometric_between(_BEST_BACKGROUND_DPI, _WORST_BACKGROUND_DPI, beyond),
    )
    quality = _BEST_QUALITY - (_BEST_QUALITY - _WORST_QUALITY) * pressure**_QUALITY_EXPONENT
    return CompressionSettings(
        dpi=_geometric_between(_BEST_DPI, _WORST_DPI, pressure),
        qualities=(round(quality),),
        spares_line_art=pressure < _PRESSURE_FOR_LOSSY_LINE_ART,
        paper_weight=pressure,
        mrc=mrc if beyond >= 0 else None,
    )


def _geometric_between(start: float, end: float, share: float) -> float:
    return float(start * (end / start) ** share)
