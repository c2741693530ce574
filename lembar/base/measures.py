"""Lengths, colours and paper sizes, as people type them."""

import re
import unicodedata
from typing import Literal

from lembar.base.errors import InvalidInput
from lembar.base.messages import Message, UserText, _
from lembar.base.typed_values import TypedValue

Unit = Literal["mm", "cm", "in", "pt"]
POINTS_PER_UNIT: dict[Unit, float] = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1}
UNIT_LABELS: dict[Unit, Message] = {
    "mm": _("Millimetres"),
    "cm": _("Centimetres"),
    "in": _("Inches"),
    "pt": _("Points"),
}
LARGEST_PAGE_SIDE = 14_400
"""In points: the most that viewers show without a UserUnit."""

_UNIT_WORDS: dict[Unit, str] = {
    "mm": r"mm|mill?imet(?:er|re)s?",
    "cm": r"cm|[cs]entimet(?:er|re)s?",
    "in": r"in|inch|inches|inci|\"|''|”|′′",
    "pt": r"pts?|points?|poin",
}
_FRACTION = re.compile(r"(?:(\d{1,6})[ -])?(\d{1,6}) ?[/⁄] ?([1-9]\d{0,5})")
"""A whole part, if any, a numerator and a denominator: `3/4`, `1 1/2`, `1-1/2`."""
_DECIMAL = re.compile(r"\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20}")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_QUOTED_LENGTH = 40


class Length(TypedValue):
    """A distance that is not negative: `10mm`, `1,5 cm`, `0.5in`, `3/4"`, `12pt`."""

    widget = "length"
    bare_unit: Unit = "mm"
    """What a number with no unit means."""

    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        number, self.unit = _split_unit(typed)
        # A program's number has no unit, and never ends in a zero after its point.
        is_doubtful = self.unit or number.endswith("0")
        most = LARGEST_PAGE_SIDE / POINTS_PER_UNIT[self.unit or "pt"] if is_doubtful else 0
        self.amount = _read_number(number, typed, most)

    @property
    def points(self) -> float:
        return self.points_with(self.bare_unit)

    def points_with(self, bare_unit: Unit) -> float:
        return self.amount * POINTS_PER_UNIT[self.unit or bare_unit]


class FontSize(Length):
    """A length where a number with no unit is in points."""

    bare_unit = "pt"


def _split_unit(typed: str) -> tuple[str, Unit | None]:
    # NFKC would make "1½" into "11⁄2".
    spaced = re.sub(r"(?=[¼-¾⅐-⅞])", " ", typed)
    text = " ".join(unicodedata.normalize("NFKC", spaced).lower().split())
    for unit, words in _UNIT_WORDS.items():
        if found := re.search(rf" ?(?:{words})\.?$", text):
            return text[: found.start()], unit
    return text, None


def may_have_thousands(number: str) -> bool:
    """1.000 is a thousand in many countries, as 1,000 is in the others."""
    return bool(_MAYBE_THOUSANDS.fullmatch(number))


def read_decimal(number: str, most: float) -> float:
    """With a comma or a point. The point is no doubt where thousands would be more than `most`."""
    if may_have_thousands(number) and ("," in number or abs(int(number.replace(".", ""))) <= most):
        raise InvalidInput(
            _(
                "“{text}” could have thousands or decimals. Type {thousands} or {decimals}.",
                text=UserText(number),
                thousands=UserText(re.sub("[.,]", "", number)),
                decimals=UserText(_with_clear_decimals(number)),
            )
        )
    return float(number.replace(",", "."))


def _with_clear_decimals(number: str) -> str:
    pointed = number.replace(",", ".")
    return pointed.rstrip("0").rstrip(".") if pointed.endswith("0") else f"{pointed}0"


def _read_number(number: str, typed: str, most: float) -> float:
    if _DECIMAL.fullmatch(number):
        return read_decimal(number, most)
    if fraction := _FRACTION.fullmatch(number):
        whole, numerator, denominator = map(int, fraction.groups("0"))
        return whole + numerator / denominator
    raise InvalidInput(
        _(
            "“{text}” is not a length. Type zero or more with a unit, "
            "such as 10mm, 1.5 cm, 0.5in or 12pt.",
            text=UserText(typed[:_QUOTED_LENGTH]),
        )
    )


_COLOUR_NAMES = {
    "000000": "black hitam",
    "ffffff": "white putih",
    "808080": "grey gray abuabu abu",
    "d3d3d3": "lightgrey lightgray abuabumuda",
    "555555": "darkgrey darkgray abuabutua",
    "c0c0c0": "silver perak",
    "ff0000": "red merah",
    "8b0000": "darkred merahtua",
    "800000": "maroon marun",
    "dc143c": "crimson",
    "ffc0cb": "pink merahmuda",
    "ffa500": "orange oranye jingga",
    "ffd700": "gold emas",
    "ffff00": "yellow kuning",
    "808000": "olive",
    "00ff00": "lime",
    "008000": "green hijau",
    "90ee90": "lightgreen hijaumuda",
    "006400": "darkgreen hijautua",
    "008080": "teal",
    "00ffff": "cyan aqua",
    "0000ff": "blue biru",
    "add8e6": "lightblue birumuda",
    "00008b": "darkblue birutua",
    "000080": "navy navyblue",
    "4b0082": "indigo nila",
    "800080": "purple ungu",
    "ee82ee": "violet",
    "ff00ff": "magenta fuchsia",
    "8b4513": "brown cokelat coklat",
}
_HEX_OF_NAME = {name: code for code, names in _COLOUR_NAMES.items() for name in names.split()}
_HEX = re.compile(r"(?:#|0x)?([0-9a-f]{6}|[0-9a-f]{3})")


class Colour(TypedValue):
    """A name in English or Indonesian, or hex: `red`, `dark blue`, `#c00`, `CC0000`."""

    widget = "colour"

    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        word = re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", typed).lower())
        found = _HEX.fullmatch(_HEX_OF_NAME.get(word, word))
        if not found:
            raise InvalidInput(
                _(
                    "“{text}” is not a colour. Type a name such as red or dark blue, "
                    "or a hex code such as #cc0000.",
                    text=UserText(typed[:_QUOTED_LENGTH]),
                )
            )
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        red, green, blue = bytes.fromhex(digits)
        self.rgb = (red / 255, green / 255, blue / 255)
        self.is_grey = red == green == blue
        # Grey prints with black ink alone, and suits any output intent.
        self.components = self.rgb[:1] if self.is_grey else self.rgb


BLACK = Colour("#000000")

PAPERS: dict[str, tuple[float, float]] = {
    "a3": (841.89, 1190.55),
    "a4": (595.28, 841.89),
    "a5": (419.53, 595.28),
    "letter": (612, 792),
    "legal": (612, 1008),
}
"""Width and height in points, upright."""
PAPER_LABELS = {
    "a3": _("A3"),
    "a4": _("A4"),
    "a5": _("A5"),
    "letter": _("US Letter"),
    "legal": _("US Legal"),
}

Orientation = Literal["auto", "portrait", "landscape"]
ORIENTATION_LABELS: dict[Orientation, Message] = {
    "auto": _("Automatic"),
    "portrait": _("Portrait"),
    "landscape": _("Landscape"),
}


def oriented(size: tuple[float, float], *, landscape: bool) -> tuple[float, float]:
    short, long = sorted(size)
    return (long, short) if landscape else (short, long)
