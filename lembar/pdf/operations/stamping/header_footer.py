"""Headers and footers: text along the top and bottom edges of pages, as pagination artifacts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from lembar.base.errors import InvalidInput
from lembar.base.measures import Colour
from lembar.base.messages import _
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.graphics.text import ShapedText, Typesetter, lay_out

Side = Literal["left", "center", "right"]

_SIDES: tuple[Side, ...] = ("left", "center", "right")
_REMEMBERED_TEXTS = 16
_TOO_TALL = _("A text is taller than its page. Shorten it, or make it smaller.")


class HeaderFooterStamper:
    def __init__(
        self, document: Document, typesetter: Typesetter, size: float, colour: Colour, margin: float
    ) -> None:
        self._stamper = Stamper(document)
        self._typesetter = typesetter
        self._size, self._colour, self._margin = size, colour, margin
        self._lay_out = lru_cache(_REMEMBERED_TEXTS)(lay_out)

    def stamp(self, page: Page, texts: Mapping[str, str]) -> None:
        """`texts` is keyed by position, such as `top_left`."""
        view = PageView(page)
        # A label-sized page among ordinary ones still gets its text.
        area = view.box.inset(min(self._margin, view.width / 3, view.height / 3))
        with self._stamper.on(page) as canvas:
            canvas.fill_with(self._colour)
            for edge in ("top", "bottom"):
                row = {side: text for side in _SIDES if (text := texts.get(f"{edge}_{side}"))}
                if not row:
                    continue
                for side, block in self._side_by_side(row, area.width).items():
                    if block.height > view.height - area.top and len(block.lines) > 1:
                        raise InvalidInput(_TOO_TALL, option="size")
                    top = area.top if edge == "top" else area.bottom - block.height
                    box = Box(area.left, top, area.width, block.height)
                    with canvas.as_artifact("Header" if edge == "top" else "Footer"):
                        self._typesetter.draw(canvas, block, box, side)

    def _side_by_side(self, row: Mapping[Side, str], width: float) -> dict[Side, ShapedText]:
        """Texts wrap where they would meet, or leave the page."""
        blocks = {side: self._lay_out(text, self._size) for side, text in row.items()}
        rooms = _rooms({side: block.width for side, block in blocks.items()}, width, self._size)
        for side, block in blocks.items():
            if block.width > rooms[side]:
                blocks[side] = self._lay_out(row[side], self._size, max_width=max(rooms[side], 1))
        return blocks


def _rooms(wanted: Mapping[Side, float], width: float, gap: float) -> dict[Side, float]:
    """Each gets its even share, and whatever its neighbours leave of theirs."""
    left, centre, right = (wanted[side] + gap if side in wanted else 0 for side in _SIDES)
    if centre:
        middle = max(width - 2 * max(left, right), width / 3)
        outer = (width - min(centre, middle)) / 2 - gap
        return {"left": outer, "center": middle, "right": outer}
    half = (width + gap) / 2
    return {"left": width - min(right, half), "right": width - min(left, half)}
