"""The advances of a CIDFont's glyphs: ISO 32000, 9.7.4.3."""

from lembar.pdf.document.geometry import read_numbers
from lembar.pdf.fonts.code_ranges import Range, RangeTable
from lembar.pdf.syntax.objects import Dictionary, as_array, as_number, resolve

UNITS_PER_EM = 1000
"""Of glyph space, in all fonts but Type 3: 9.2.4."""
_NUMBERS_IN_VERTICAL_METRICS = 3
"""The advance, and the two of the position vector."""


class CidMetrics:
    def __init__(self, cid_font: Dictionary, is_vertical: bool = False) -> None:
        if is_vertical:
            self._default = (read_numbers(cid_font.get("/DW2")) or [-UNITS_PER_EM])[-1]
        else:
            self._default = as_number(cid_font.get("/DW"), UNITS_PER_EM)
        self._stride = _NUMBERS_IN_VERTICAL_METRICS if is_vertical else 1
        ranges = _ranges(cid_font.get("/W2" if is_vertical else "/W"), self._stride)
        self._table = RangeTable(ranges[::-1])  # Of two entries for a CID, the first holds.

    def advance(self, cid: int) -> float:
        """In ems."""
        found, offset = self._table.find(cid)
        if isinstance(found, list):
            found = found[offset * self._stride]
        return as_number(found, self._default) / UNITS_PER_EM


def _ranges(array: object, stride: int) -> list[Range]:
    """Of `first [advance ...]` and `first last advance`. The arrays are left unread."""
    ranges: list[Range] = []
    pending: list[float] = []
    for item in map(resolve, as_array(array)):
        if isinstance(item, int | float):
            pending.append(item)
            if len(pending) == 2 + stride:
                ranges.append((int(pending[0]), int(pending[1]), pending[2]))
                pending = []
        elif pending:
            if isinstance(item, list) and item:
                ranges.append((int(pending[0]), int(pending[0]) + (len(item) - 1) // stride, item))
            pending = []
    return ranges
