"""From CIE XYZ and L*a*b* to sRGB (IEC 61966-2-1). A space's white point becomes the paper."""

from collections.abc import Sequence

from lembar.pdf.content.device_colours import Rgb

D50 = (0.9642, 1.0, 0.8249)
_D65 = (0.9505, 1.0, 1.089)
# Bradford's cone responses, in which one white is adapted to another.
_CONES_FROM_XYZ = ((0.8951, 0.2664, -0.1614), (-0.7502, 1.7135, 0.0367), (0.0389, -0.0685, 1.0296))
_XYZ_FROM_CONES = ((0.987, -0.1471, 0.16), (0.4323, 0.5184, 0.0493), (-0.0085, 0.04, 0.9685))
_SRGB_FROM_XYZ = ((3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.204, 1.057))


def transformed(rows: Sequence[Sequence[float]], vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in rows]


def xyz_rgb(xyz: Sequence[float], white: Sequence[float]) -> Rgb:
    cones = (transformed(_CONES_FROM_XYZ, it) for it in (xyz, white, _D65))
    adapted = [own / source * target for own, source, target in zip(*cones, strict=True)]
    linear = transformed(_SRGB_FROM_XYZ, transformed(_XYZ_FROM_CONES, adapted))
    red, green, blue = map(_encoded, linear)
    return red, green, blue


def grey_rgb(luminance: float) -> Rgb:
    level = _encoded(luminance)
    return level, level, level


def lab_rgb(lab: Sequence[float], white: Sequence[float]) -> Rgb:
    """ISO 32000, 8.6.5.4."""
    middle = (lab[0] + 16) / 116
    roots = (middle + lab[1] / 500, middle, middle - lab[2] / 200)
    shares = (it**3 if it >= 6 / 29 else 108 / 841 * (it - 4 / 29) for it in roots)
    return xyz_rgb([share * full for share, full in zip(shares, white, strict=True)], white)


def _encoded(linear: float) -> float:
    linear = min(max(0.0, linear), 1.0)
    return 12.92 * linear if linear <= 0.0031308 else float(1.055 * linear ** (1 / 2.4) - 0.055)
