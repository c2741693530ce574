"""The text that belongs to a figure: what it holds, and a chart's ticks, titles and legend."""

from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.blocks import Figure
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.prose_lines import is_prose
from lembar.pdf.reading.scripts import SENTENCE_END
from lembar.pdf.reading.tables.entries import CAPTION, is_numeric
from lembar.pdf.reading.words import Line


class FigureLabeller:
    def __init__(
        self, lines: ExtentIndex[Line], drawn: ExtentIndex[Painted], plots: list[Extent]
    ) -> None:
        self._lines, self._drawn, self._plots = lines, drawn, ExtentIndex(plots)
        self._taken: set[Line] = set()
        self._largest_size = max((it.size for it in lines.items), default=0)

    def label(self, figure: Figure) -> None:
        """It grows around them: ticks come first, then what lies beyond those."""
        body = Extent(*figure.edges)
        if figure.is_drawn and min(figure.width, figure.height) > LAYOUT.chart_min_side:
            plots = self._plots.held_by(figure)
            plot = around(plots) if plots else None
            for _ring in range(LAYOUT.chart_label_rings):
                if not self._take(figure, self._ring_around(figure, body, plot)):
                    break
        self._take(figure, [it for it in self._lines.held_by(figure) if it not in self._taken])

    def _take(self, figure: Figure, parts: list[Extent] | list[Line]) -> bool:
        labels = [it for it in parts if isinstance(it, Line)]
        self._taken.update(labels)
        figure.lines += labels
        figure.left, figure.top, figure.right, figure.bottom = edges_around([figure, *parts])
        return bool(labels)

    def _ring_around(self, figure: Figure, body: Extent, plot: Extent | None) -> list[Extent]:
        """Labels, and the keys of those in a legend."""
        parts: list[Extent] = []
        for line in self._lines.near(figure, LAYOUT.legend_reach * self._largest_size):
            if line in self._taken or body.holds(line):
                continue
            if not figure.is_near(line, LAYOUT.legend_reach * line.size):
                continue
            if CAPTION.match(line.text):
                continue
            if key := self._key_of(line, body):
                parts += [line, key]
            elif _is_label(line, figure, plot) and not self._is_by_running_text(line, figure):
                parts.append(line)
        return parts

    def _key_of(self, line: Line, body: Extent) -> Extent | None:
        """The swatch or the stretch of line before an entry of a legend. Bullets are black."""
        if SENTENCE_END.search(line.text) or len(line.words) > LAYOUT.legend_max_words:
            return None
        y, size = line.centre_y, line.size
        before = Extent(line.left - LAYOUT.legend_key_max_gap * size, y, line.left, y)
        keys = [
            it
            for it in self._drawn.near(before, LAYOUT.legend_key_offset * size)
            if it.right < line.left
            and it.width < LAYOUT.legend_key_max_width * size
            and it.height < LAYOUT.legend_key_max_height * size
            and not (it.is_white or body.encloses(it))
        ]
        colours = {it.colour for it in keys if max(it.colour) > LAYOUT.black_max_level}
        is_plotted = colours and any(it.colour in colours for it in self._drawn.held_by(body))
        return around(keys) if is_plotted else None

    def _is_by_running_text(self, line: Line, figure: Figure) -> bool:
        """As a paragraph's short last line is."""
        return any(
            it is not line
            and it not in self._taken
            and (is_prose(it) or CAPTION.match(it.text))
            and not figure.holds(it)
            for it in self._lines.near(line, LAYOUT.label_clearance * line.size)
        )


def _is_label(line: Line, figure: Figure, plot: Extent | None) -> bool:
    if not is_prose(line) and figure.is_near(line, LAYOUT.label_reach * line.size):
        return True
    if not (plot and figure.is_near(line, LAYOUT.axis_label_reach * line.size)):
        return False
    is_beside = plot.top - line.size < line.centre_y < plot.bottom + line.size
    is_under = (
        line.top > plot.bottom and plot.left - line.size < line.centre_x < plot.right + line.size
    )
    if is_numeric(line):
        return is_beside or is_under
    if SENTENCE_END.search(line.text):
        return False
    if is_beside:
        # A bar's category.
        return 0 < plot.left - line.right < LAYOUT.label_reach * line.size
    is_centred = abs(line.centre_x - plot.centre_x) < LAYOUT.axis_title_max_offset * plot.width
    return is_under and is_centred and line.width < LAYOUT.axis_title_max_share * plot.width
