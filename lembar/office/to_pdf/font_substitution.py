"""Font substitution: which shipped font is used for each that an Office file names."""

from msgspec.structs import replace

from lembar.office.to_pdf.recording import FontPlan, FontSubstitution, PlannedFace
from lembar.pdf.graphics.text.fonts import FONTS, SANS, CharacterStyle, fallbacks

_CALIBRI, _CAMBRIA, _ARIAL = (0.952, 0.269), (0.95, 0.222), (0.938, 0.212)
_TIMES, _COURIER, _NOTO = (0.934, 0.216), (0.833, 0.3), (1.069, 0.293)
"""Ascent and descent, in ems."""
_TALL = (1.0, 0.215)
"""Near enough for Aptos, Tahoma, Verdana and most fonts that were made for screens."""

_METRIC_COMPATIBLE = [
    FontSubstitution("Calibri|Carlito", "Carlito", _CALIBRI),
    FontSubstitution("Cambria|Caladea", "Caladea", _CAMBRIA),
    FontSubstitution("Arial( ?MT)?|Helvetica|Liberation Sans|Arimo|sans-serif", "Arimo", _ARIAL),
    FontSubstitution("Times( New Roman.*)?|Liberation Serif|Tinos|serif", "Tinos", _TIMES),
    FontSubstitution("Courier( New)?|Liberation Mono|Cousine|monospace", "Cousine", _COURIER),
    FontSubstitution("(Arial|Liberation Sans) Narrow", "Arimo", _ARIAL, stretch=0.82),
    FontSubstitution("Noto Sans", SANS, _NOTO),
]
_SIMILAR = [
    FontSubstitution(
        "Calibri .*|Candara|Corbel|Gill Sans.*|Aptos Narrow|Source Sans.*", "Carlito", _CALIBRI
    ),
    FontSubstitution("Verdana|DejaVu Sans|Lucida Sans.*|Montserrat.*", SANS, _TALL, stretch=1.07),
    FontSubstitution("Open Sans.*|Poppins.*|Segoe UI.*", SANS, _NOTO),
    FontSubstitution("Aptos.*|Tahoma|Century Gothic|Roboto|Lato", "Arimo", _TALL),
    FontSubstitution("Trebuchet MS|Helvetica .*", "Arimo", _ARIAL),
    FontSubstitution(
        "Georgia|Cambria .*|Constantia|Book.*|Palatino.*|Century.*", "Caladea", _CAMBRIA
    ),
    FontSubstitution(".*Garamond.*|Baskerville.*", "Tinos", _TIMES),
    FontSubstitution("Consolas|Menlo|Monaco|Lucida Console|.* (Mono|Code)", "Cousine", _COURIER),
]
_SUBSTITUTIONS = [*(replace(it, has_same_widths=True) for it in _METRIC_COMPATIBLE), *_SIMILAR]


def font_plan(style: CharacterStyle) -> FontPlan:
    return FontPlan(
        [
            PlannedFace(it.family, it.is_bold, it.is_italic, it.asset, it.coverage_asset)
            for it in FONTS
        ],
        list(dict.fromkeys(font.family for font in fallbacks("", style))),
        _SUBSTITUTIONS,
    )
