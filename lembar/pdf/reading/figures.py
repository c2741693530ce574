"""Pictures and drawings, with their labels. What lies under running text is only a backdrop."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.blocks import Figure
from lembar.pdf.reading.charts import plots_among
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.figure_labels import FigureLabeller
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.prose_lines import is_prose
from lembar.pdf.reading.words import Line

_LATEST_FIGURES = 20
"""A figure's neighbour in its row is sought among so many to its left."""


def figures_among(
    artwork: Artwork, lines: list[Line], taken: list[Extent], page: Extent
) -> tuple[list[Figure], list[Extent]]:
    """The figures, and the backdrops. What lies in a `taken` place is left alone."""
    drawn = [*artwork.pictures, *artwork.shapes, *artwork.fills, *artwork.rules]
    if not drawn:
        return [], []
    plots = [it for it in plots_among(artwork, lines) if not any(box.holds(it) for box in taken)]
    finder = _FigureFinder(artwork, ExtentIndex(lines), page)
    figures = finder.figures(taken, plots)
    index = ExtentIndex(drawn)
    labeller = FigureLabeller(finder.lines, index, plots)
    for figure in figures:
        labeller.label(figure)
        parts = (it for it in index.near(figure) if figure.encloses(it, LAYOUT.figure_max_gap))
        in_order = sorted(parts, key=lambda it: it.order)
        figure.objects = list(dict.fromkeys(it.source for it in in_order))
    return figures, finder.backdrops


def is_ornament(line: Line) -> bool:
    """A band of large dingbats, which no other font would set alike."""
    text = line.text
    if text.isascii() or len(text) <= LAYOUT.ornament_min_length:
        return False
    return line.height > LAYOUT.figure_min_side and not any(map(str.isalnum, text))


def is_part_of(table: Extent, figure: Figure) -> bool:
    """A diagram's boxes and the lines that join them can look like a table's rules."""
    is_diagram = figure.is_drawn and len(figure.lines) >= LAYOUT.diagram_min_labels
    is_small = table.area < LAYOUT.diagram_max_table_share * figure.area
    return is_diagram and is_small and figure.encloses(table, LAYOUT.figure_max_gap)


class _FigureFinder:
    def __init__(self, artwork: Artwork, lines: ExtentIndex[Line], page: Extent) -> None:
        self._artwork, self.lines, self._page = artwork, lines, page
        self._pictures: set[Extent] = set(artwork.pictures)
        self.backdrops: list[Extent] = []

    def figures(self, taken: list[Extent], plots: list[Extent]) -> list[Figure]:
        artwork, gap = self._artwork, LAYOUT.figure_max_gap
        plain = [it for it in (*artwork.fills, *artwork.rules) if not it.is_white]
        art = [*artwork.pictures, *artwork.shapes, *self._barcodes(plain), *plots]
        is_art, is_plot = set(art).__contains__, set(plots).__contains__
        groups = clusters(self._in_front([*art, *plain], taken, set(art), set(plots)), gap)
        figures: list[Figure] = []
        while groups:
            group = groups.pop()
            box, own_art = around(group), list(filter(is_art, group))
            if min(box.width, box.height) < LAYOUT.figure_min_side or not (
                own_art or self._is_barcode(group) or self._is_made_of_boxes(group, box)
            ):
                continue
            is_drawn = not self._pictures.issuperset(own_art or group)
            if not self._lies_under_text(box, is_picture=not is_drawn):
                figures.append(Figure(*box.edges, is_drawn=is_drawn))
            elif len(own_art) < len(group):
                # A frame or a rule has joined it to the text.
                groups += clusters(own_art, gap)
            elif own_plots := list(filter(is_plot, group)):
                figures += [Figure(*it.edges, is_drawn=True) for it in own_plots]
                if not around(own_plots).encloses(box, LAYOUT.figure_min_side):
                    self.backdrops.append(box)
            else:
                self.backdrops.append(box)
        return self._united(figures)

    def _in_front(
        self, parts: list[Extent], taken: list[Extent], art: set[Extent], plots: set[Extent]
    ) -> list[Extent]:
        """Without those of tables, and those that text is set on."""
        gap, least = LAYOUT.figure_max_gap, LAYOUT.figure_min_side
        index = ExtentIndex(parts)
        in_tables = {it for box in taken for it in index.near(box, gap) if box.encloses(it, gap)}
        kept = []
        for part in parts:
            if part in in_tables:
                continue
            is_large = part.right - part.left > least < part.bottom - part.top
            if (
                not is_large
                or part in plots
                or not self._lies_under_text(part, part in self._pictures)
            ):
                kept.append(part)
            elif part in art:
                self.backdrops.append(part)
        return kept

    def _lies_under_text(self, part: Extent, is_picture: bool) -> bool:
        if not (inside := self.lines.held_by(part)):
            return False
        if part.area > LAYOUT.backdrop_page_share * self._page.area:
            return True
        share = sum([it.area for it in inside]) / part.area
        if share > LAYOUT.backdrop_label_share:
            return True
        prose = list(filter(is_prose, inside))
        if not prose:
            return False
        return (
            share > LAYOUT.backdrop_text_share
            or sum(it.area for it in prose) > LAYOUT.backdrop_prose_share * part.area
            or (is_picture and _is_mostly_paragraphs(inside, prose))
        )

    def _barcodes(self, plain: list[Painted]) -> list[Extent]:
        """Their gaps can be too wide for the bars to touch, and part of one is of no use."""
        by_level: dict[tuple[int, int], list[Extent]] = defaultdict(list)
        for bar in plain:
            if bar.height > LAYOUT.figure_min_side and bar.height > 2 * bar.width:
                by_level[round(bar.top), round(bar.bottom)].append(bar)
        levels = (it for it in by_level.values() if len(it) >= LAYOUT.barcode_min_bars)
        rows = (row for bars in levels for row in clusters(bars, LAYOUT.figure_min_side))
        return [around(row) for row in rows if self._is_barcode(row)]

    def _is_barcode(self, group: Sequence[Extent]) -> bool:
        """Or a QR code."""
        if len(group) < LAYOUT.barcode_min_bars:
            return False
        box, ink = around(group), sum(it.area for it in group)
        is_inked = LAYOUT.barcode_min_ink * box.area < ink < LAYOUT.barcode_max_ink * box.area
        return is_inked and not self.lines.held_by(box)

    def _is_made_of_boxes(self, group: list[Extent], box: Extent) -> bool:
        """Such as a bar chart, or a plain diagram."""
        bars = [it for it in group if min(it.width, it.height) > LAYOUT.rule_max_thickness]
        if len(bars) <= 1:
            return False
        inside = self.lines.held_by(box)
        if 0 < len(inside) <= LAYOUT.diagram_max_labels and box.height > LAYOUT.diagram_min_height:
            has_prose = any(map(is_prose, inside))
            most = LAYOUT.diagram_max_prose_share if has_prose else LAYOUT.diagram_max_text_share
            if sum(it.area for it in inside) < most * box.area:
                return True
        empty = [bar for bar in bars if not self.lines.held_by(bar)]
        lengths = {round(max(it.width, it.height)) for it in empty}
        are_varied = len(lengths) >= LAYOUT.bar_chart_min_lengths
        return are_varied and 2 * len(empty) > len(bars) and len(bars) < len(group)

    def _united(self, figures: list[Figure]) -> list[Figure]:
        """Those that overlap, and those in a row with no text between them."""
        united: list[Figure] = []
        for group in sorted(clusters(figures, 0), key=lambda group: around(group).left):
            figure = _as_one(group)
            if len(group) > 1 and self._lies_under_text(figure, is_picture=False):
                united += group
                continue
            for other in united[-_LATEST_FIGURES:]:
                if self._are_in_a_row(other, figure):
                    del united[united.index(other, -_LATEST_FIGURES)]
                    figure = _as_one([other, figure])
            united.append(figure)
        return united

    def _are_in_a_row(self, left: Figure, right: Figure) -> bool:
        if right.left - left.right >= LAYOUT.figure_min_side:
            return False
        least = LAYOUT.figure_row_min_overlap * min(left.height, right.height)
        return left.shared_height(right) > least and all(
            left.holds(it) or right.holds(it) for it in self.lines.held_by(around([left, right]))
        )


def _as_one(figures: list[Figure]) -> Figure:
    return Figure(*edges_around(figures), is_drawn=any(it.is_drawn for it in figures))


def _is_mostly_paragraphs(lines: list[Line], prose: list[Line]) -> bool:
    """A photograph may carry a paragraph, however small. A map's names stand apart."""
    stacked: set[Line] = set()
    for upper, lower in pairwise(sorted(prose, key=lambda it: it.baseline)):
        is_next = lower.baseline - upper.baseline < LAYOUT.backdrop_max_pitch * lower.size
        if is_next and upper.shared_width(lower) > 0:
            stacked |= {upper, lower}
    in_paragraphs = sum(len(it.text) for it in stacked)
    return in_paragraphs > LAYOUT.backdrop_paragraph_share * sum(len(it.text) for it in lines)
