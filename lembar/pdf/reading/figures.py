"""Pictures and drawings, with their labels. What lies under running text is only a backdrop."""

from collections import defaultdict
from collections.abc import Sequence

from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.blocks import Figure
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.tables.entries import CAPTION
from lembar.pdf.reading.words import Line

# In points.
_TOUCHING = 4.0
_SMALLEST = 14.0
_LABEL_REACH = 1.1
"""In ems."""
_MOST_TEXT = 0.22
"""The share of a figure that its labels may cover."""
_LABEL_WORDS = 5
_FEWEST_BARS = 15


def figures_among(
    artwork: Artwork, lines: list[Line], taken: list[Extent], page: Extent
) -> tuple[list[Figure], list[Extent]]:
    """The figures, and the backdrops. What lies in a `taken` place is left alone."""
    prose = [line for line in lines if is_prose(line)]
    pictures = set(artwork.pictures)
    shapes = set(artwork.shapes)
    backdrops, parts = [], []
    plain = [it for it in (*artwork.fills, *artwork.rules) if not it.is_white]
    barcodes = _rows_of_bars(plain, lines)
    shapes.update(barcodes)
    for part in (*artwork.pictures, *artwork.shapes, *barcodes, *plain):
        if any(box.encloses(part, _TOUCHING) for box in taken):
            continue
        is_large = min(part.width, part.height) > _SMALLEST
        if not (is_large and _lies_under_text(part, lines, prose, page)):
            parts.append(part)
        elif part in pictures or part in shapes:
            backdrops.append(part)
    groups = clusters(parts, _TOUCHING)
    figures: list[Figure] = []
    while groups:
        group = groups.pop()
        box, art = around(group), [it for it in group if it in pictures or it in shapes]
        if min(box.width, box.height) < _SMALLEST or not (
            art or _is_barcode(group, box, lines) or _is_made_of_boxes(group, box, lines)
        ):
            continue
        if not _lies_under_text(box, lines, prose, page):
            figures.append(
                Figure(*box.edges, is_drawn=any(it not in pictures for it in art or group))
            )
        elif len(art) < len(group):
            # A frame or a rule has joined it to the text.
            groups += clusters(art, _TOUCHING)
        else:
            backdrops.append(box)
    figures = _labelled(_united(figures, lines), lines)
    for figure in figures:
        drawn = (*artwork.pictures, *artwork.shapes, *artwork.fills, *artwork.rules)
        figure.objects = list({it.source: 0 for it in drawn if figure.encloses(it, _TOUCHING)})
    return figures, backdrops


def is_ornament(line: Line) -> bool:
    """A band of large dingbats, which no other font would set alike."""
    is_band = len(line.text) > 20 and line.height > _SMALLEST
    return is_band and not line.text.isascii() and not any(map(str.isalnum, line.text))


def is_part_of(table: Extent, figure: Figure) -> bool:
    """A diagram's boxes and the lines that join them can look like a table's rules."""
    is_diagram = figure.is_drawn and len(figure.lines) >= 6
    return is_diagram and figure.encloses(table, _TOUCHING) and table.area < 0.5 * figure.area


def is_prose(line: Line) -> bool:
    is_wordy = len(line.words) >= _LABEL_WORDS or (len(line.text) > 12 and not line.text.isascii())
    return (
        is_wordy
        and line.width > 9 * line.size
        and sum(map(str.isalpha, line.text)) > 0.5 * len(line.text)
    )


def _lies_under_text(part: Extent, lines: list[Line], prose: list[Line], page: Extent) -> bool:
    inside = [line for line in lines if part.holds(line)]
    if not inside:
        return False
    if part.area > 0.8 * page.area:
        return True
    in_prose = sum(line.area for line in prose if part.holds(line))
    share = sum(line.area for line in inside) / part.area
    return in_prose > 0.1 * part.area or (
        share > _MOST_TEXT and (in_prose > 0 or share > 1.5 * _MOST_TEXT)
    )


def _rows_of_bars(plain: Sequence[Extent], lines: list[Line]) -> list[Extent]:
    """A barcode's gaps can be too wide for its bars to touch, and part of one is of no use."""
    by_level: dict[tuple[int, int], list[Extent]] = defaultdict(list)
    for bar in plain:
        if bar.height > max(_SMALLEST, 2 * bar.width):
            by_level[round(bar.top), round(bar.bottom)].append(bar)
    rows = [row for bars in by_level.values() for row in clusters(bars, _SMALLEST)]
    return [around(row) for row in rows if _is_barcode(row, around(row), lines)]


def _is_barcode(group: list[Extent], box: Extent, lines: list[Line]) -> bool:
    """Or a QR code. An empty grid has less ink, and a row of shaded cells has more."""
    is_inked = 0.3 * box.area < sum(it.area for it in group) < 0.75 * box.area
    return len(group) >= _FEWEST_BARS and is_inked and not any(map(box.holds, lines))


def _is_made_of_boxes(group: list[Extent], box: Extent, lines: list[Line]) -> bool:
    """Such as a bar chart, or a plain diagram."""
    bars = [it for it in group if min(it.width, it.height) > 3.2]
    empty = [bar for bar in bars if not any(bar.holds(line) for line in lines)]
    inside = [line for line in lines if box.holds(line)]
    most_text = 0.07 if any(map(is_prose, inside)) else 0.16
    is_sparse = 0 < len(inside) <= 12 and sum(it.area for it in inside) < most_text * box.area
    if is_sparse and len(bars) > 1 and box.height > 5 * _SMALLEST:
        return True
    lengths = {round(max(it.width, it.height)) for it in empty}
    return len(lengths) >= 3 and len(empty) > len(bars) / 2 and len(bars) < len(group)


def _united(figures: list[Figure], lines: list[Line]) -> list[Figure]:
    """Those that overlap, and those in a row with no text between them."""
    united: list[Figure] = []
    for group in sorted(clusters(figures, 0), key=lambda group: around(group).left):
        figure = Figure(*edges_around(group), is_drawn=any(it.is_drawn for it in group))
        for other in united[-20:]:
            both = around([figure, other])
            is_level = other.shared_height(figure) > 0.8 * min(figure.height, other.height)
            if (
                is_level
                and figure.left - other.right < _SMALLEST
                and not any(
                    both.holds(it) and not (figure.holds(it) or other.holds(it)) for it in lines
                )
            ):
                united.remove(other)
                figure = Figure(*both.edges, is_drawn=figure.is_drawn or other.is_drawn)
        united.append(figure)
    return united


def _labelled(figures: list[Figure], lines: list[Line]) -> list[Figure]:
    free = lines
    for figure in figures:
        is_chart = figure.is_drawn and min(figure.width, figure.height) > 4 * _SMALLEST
        for _ring in range(3 if is_chart else 1):
            labels = [
                it for it in free if figure.holds(it) or (is_chart and _is_label(it, figure, free))
            ]
            figure.lines += labels
            figure.left, figure.top, figure.right, figure.bottom = edges_around([figure, *labels])
            free = [it for it in free if it not in labels]
    return figures


def _is_label(line: Line, figure: Figure, lines: list[Line]) -> bool:
    """Such as the numbers along an axis. A paragraph's short last line is none."""
    if (
        not figure.is_near(line, _LABEL_REACH * line.size)
        or is_prose(line)
        or CAPTION.match(line.text)
    ):
        return False
    return not any(
        it.is_near(line, 0.6 * line.size)
        and (is_prose(it) or CAPTION.match(it.text))
        and not figure.holds(it)
        for it in lines
    )
