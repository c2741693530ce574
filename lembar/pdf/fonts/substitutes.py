"""Font substitution: the shipped font that stands in for one that is named, wherever it is."""

import re
from typing import NamedTuple

from lembar.pdf.fonts.typefaces import Typeface


class Substitute(NamedTuple):
    names: str
    """A pattern for the whole of a family's name, in any letter case. JavaScript reads it too."""
    family: str
    """The shipped one."""
    extent: tuple[float, float]
    """The named font's ascent and descent, in ems."""
    has_same_widths: bool = False
    office_family: str | None = None
    """The one that comes with Office and has the same widths."""
    stretch: float = 1


_CALIBRI, _CAMBRIA, _ARIAL = (0.952, 0.269), (0.95, 0.222), (0.938, 0.212)
_TIMES, _COURIER, _NOTO = (0.934, 0.216), (0.833, 0.3), (1.069, 0.293)
_TALL = (1.0, 0.215)
"""Near enough for Aptos, Tahoma, Verdana and most fonts that were made for screens."""
_NOTO_SANS = "Noto Sans"
_LIKE_ARIAL = "Arial( ?MT)?|Helvetica|Liberation ?Sans|Arimo|Nimbus ?San( ?L|s)"
_LIKE_TIMES = "Times( ?New ?Roman.*)?|Liberation ?Serif|Tinos|Nimbus ?Rom( ?No9 ?L|an)"
_LIKE_COURIER = "Courier( ?New)?|Liberation ?Mono|Cousine|Nimbus ?Mon( ?L|o ?PS)"

_GENERIC = {
    "sans": Substitute("sans-serif", "Arimo", _ARIAL, True),
    "serif": Substitute("serif", "Tinos", _TIMES, True),
    "mono": Substitute("monospace", "Cousine", _COURIER, True),
}
SUBSTITUTES = (
    Substitute("Calibri|Carlito", "Carlito", _CALIBRI, True, "Calibri"),
    Substitute("Cambria|Caladea", "Caladea", _CAMBRIA, True, "Cambria"),
    Substitute(_LIKE_ARIAL, "Arimo", _ARIAL, True, "Arial"),
    Substitute(_LIKE_TIMES, "Tinos", _TIMES, True, "Times New Roman"),
    Substitute(_LIKE_COURIER, "Cousine", _COURIER, True, "Courier New"),
    Substitute("(Arial|Liberation Sans) Narrow", "Arimo", _ARIAL, True, "Arial Narrow", 0.82),
    Substitute(_NOTO_SANS, _NOTO_SANS, _NOTO, True),
    *_GENERIC.values(),
    Substitute(
        "Calibri .*|Candara|Corbel|Gill Sans.*|Aptos Narrow|Source Sans.*", "Carlito", _CALIBRI
    ),
    Substitute("Verdana|Deja ?Vu Sans|Lucida Sans.*|Montserrat.*", _NOTO_SANS, _TALL, stretch=1.07),
    Substitute("Open Sans.*|Poppins.*|Segoe UI.*|Frutiger.*", _NOTO_SANS, _NOTO),
    Substitute("Aptos.*|Tahoma|Century Gothic|Roboto|Lato", "Arimo", _TALL),
    Substitute("Trebuchet MS|Helvetica .*", "Arimo", _ARIAL),
    Substitute("Georgia|Cambria .*|Constantia|Book.*|Palatino.*|Century.*", "Caladea", _CAMBRIA),
    Substitute(".*Garamond.*|Baskerville.*", "Tinos", _TIMES),
    Substitute("Consolas|Menlo|Monaco|Lucida Console|.* (Mono|Code)", "Cousine", _COURIER),
)
"""The first that matches holds."""


def substitute_named(family: str) -> Substitute | None:
    return next((it for it in SUBSTITUTES if re.fullmatch(it.names, family, re.IGNORECASE)), None)


def substitute_family(typeface: Typeface) -> str:
    """Of the shipped ones. Lucida Sans Typewriter is first of all a monospaced font."""
    named = substitute_named(typeface.family) if typeface.generic_family != "mono" else None
    return (named or _GENERIC[typeface.generic_family]).family
