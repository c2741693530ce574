"""Sorts a page's drawings into objects: each figure is one, with its labels, and the rest alone."""

from collections.abc import Sequence
from dataclasses import replace

from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.artwork.drawings import Drawing, Fill, Picture, Shape
from lembar.office.word.plan import Graphic, TextBox
from lembar.office.word.planning.text_boxes import TextBoxPlanner
from lembar.pdf.reading.blocks import Block, Figure, PageLayout
from lembar.pdf.reading.extent import Extent, edges_around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.illustrations import alternative_text, as_figure

_MOST_LABELS = 300
"""Word grows slow with more in one drawing, so a map keeps its names in its picture."""
_NO_WIDTH = 0.05
"""In points."""
_RIM = 1.0
"""In points. What reaches no farther into a figure only borders on it."""


class PageGraphics:
    def __init__(self, page: PageLayout, sheet: ReadingFrame, boxes: TextBoxPlanner) -> None:
        self._page, self._sheet, self._boxes = page, sheet, boxes
        self.all: list[Graphic] = []
        """From the back to the front."""
        self.of_block: dict[Block, Graphic] = {}
        self.has_rendered_figure = False

    async def collect(
        self, collector: ArtworkCollector, replaced: Sequence[Extent], unreadable: Sequence[Figure]
    ) -> None:
        page = self._page
        figures = {at: it for at, block in enumerate(page.blocks) if (it := as_figure(block, page))}
        pictured = {
            at: it
            for at, it in figures.items()
            if it in unreadable or _is_pictured(it, page.blocks[at])
        }
        drawings = await collector.drawings(page, [*replaced, *pictured.values()], self._sheet)
        drawings = list(map(_upright_as_box, drawings))
        members: dict[int | Drawing, list[Drawing]] = {}
        for drawing in drawings:
            inside = (
                at for at, it in figures.items() if self._on_sheet(it).encloses(drawing, _RIM)
            )
            owner = drawing.figure if drawing.figure is not None else next(inside, drawing)
            members.setdefault(owner, []).append(drawing)
        for owner in (*members, *(at for at in figures if at not in members)):
            if isinstance(owner, Drawing):
                self.all.append(Graphic.of(owner, is_behind_text=not owner.is_over_text))
            elif owner in pictured:
                box = self._on_sheet(pictured[owner])
                picture = await collector.snapshot(page, box, with_text=True, frame=self._sheet)
                self._add_figure(owner, [picture], alternative_text(pictured[owner]))
            else:
                labels = self._boxes.of_lines(figures[owner].lines)
                self._add_figure(
                    owner, [*members.get(owner, ()), *labels], figures[owner].description
                )
        self._settle_layers()

    def is_overlaid(self, graphic: Graphic) -> bool:
        """Whether another lies over it, which it would cover if it stood in the line."""
        later = self.all[self.all.index(graphic) + 1 :]
        return any(it.is_behind_text and it.is_near(graphic, -_RIM) for it in later)

    def _add_figure(self, at: int, parts: list[Drawing | TextBox], description: str) -> None:
        if not parts:
            return
        block, first = self._page.blocks[at], parts[0]
        description = description or (first.description if isinstance(first, Drawing) else "")
        graphic = Graphic(*edges_around(parts), parts, description, is_behind_text=True)
        self.all.append(graphic)
        self.of_block[block] = graphic
        is_drawn = isinstance(block, Figure) and block.is_drawn
        self.has_rendered_figure |= is_drawn and any(isinstance(it, Picture) for it in parts)

    def _settle_layers(self) -> None:
        """What is behind the text is behind a cell's shading too, and is hard to click on."""
        page = self._page
        shaded = ExtentIndex(
            [table.extent_of(it) for table in page.tables() for it in table.cells if it.shading]
        )
        flowing = [it for it in page.in_order() if not isinstance(it, Figure)]
        lines = ExtentIndex([line for it in flowing for line in it.lines] if self.all else [])
        figures = set(self.of_block.values())
        for graphic in reversed(self.all if self._sheet is page.frame else []):
            if graphic in figures or any(it.holds(graphic) for it in shaded.near(graphic)):
                is_clear = not (lines.near(graphic, -_RIM) or self.is_overlaid(graphic))
                graphic.is_behind_text &= not is_clear

    def _on_sheet(self, box: Extent) -> Extent:
        if self._sheet is self._page.frame:
            return box
        return Extent(
            *(self._page.frame.to_viewport @ self._sheet.from_viewport).rectangle(box.edges)
        )


def _upright_as_box(drawing: Drawing) -> Drawing:
    """LibreOffice lays some lines without width on their side."""
    if not (isinstance(drawing, Shape) and drawing.outline and drawing.geometry == "line"):
        return drawing
    line, x = drawing.outline, drawing.centre_x
    if drawing.width > _NO_WIDTH or line.dashes:
        return drawing
    left, right, fill = x - line.width / 2, x + line.width / 2, Fill(line.colour, line.opacity)
    return replace(drawing, left=left, right=right, geometry="rect", fill=fill, outline=None)


def _is_pictured(figure: Figure, block: Block) -> bool:
    """A formula, a band of ornaments, or a map."""
    is_ornament = figure.is_drawn and not (figure.objects or figure.lines)
    return figure is not block or is_ornament or len(figure.lines) > _MOST_LABELS
