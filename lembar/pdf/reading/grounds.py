"""The colour that text is set on. Without it, a writer would set white words on white paper."""

from collections.abc import Iterable

from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.blocks import Cell, Paragraph, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.graphics_objects import FilledPath, StrokedPath
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, Word

_LUMA_WEIGHTS = (0.3, 0.59, 0.11)
"""ISO 32000, 10.4.2.2."""
STAND_IN = (0.3, 0.3, 0.3)
"""For a gradient or a picture under a cell's light words, as a cell can only have one colour."""


class Grounds:
    def __init__(self, artwork: Artwork) -> None:
        areas = (it for it in artwork.shapes if not isinstance(it.source, StrokedPath))
        painted = [*artwork.fills, *areas, *artwork.pictures]
        self._painted = ExtentIndex(sorted(painted, key=lambda it: it.order))
        self._fills = set(artwork.fills)
        self._is_plain = all(it.is_white for it in painted)

    def give_to_paragraph(self, paragraph: Paragraph) -> None:
        """Pictures and shapes under a paragraph are backdrops, which writers keep."""
        if self._is_plain or not (near := self._painted.near(paragraph)):
            return
        fills = (it for it in near if it in self._fills)
        paragraph.shading = _shading(paragraph, fills, paragraph.lines)
        self._give_to_words(paragraph.lines, near, paragraph.shading, None)

    def give_to_cells(self, table: Table) -> None:
        is_done, table.has_grounds = table.has_grounds, True
        if is_done or self._is_plain:
            return
        for top, bottom, row in zip(table.ys, table.ys[1:], table.rows(), strict=False):
            lowest = max([bottom, *(table.ys[it.rows.stop] for it in row)])
            if near := self._painted.near(Extent(table.left, top, table.right, lowest)):
                self._give_to_row(table, row, ExtentIndex(near))

    def _give_to_row(self, table: Table, row: list[Cell], painted: ExtentIndex[Painted]) -> None:
        for cell in row:
            box = table.extent_of(cell)
            near = painted.near(box)
            dx, dy = LAYOUT.shading_side_inset * box.width, LAYOUT.shading_top_inset * box.height
            core = Extent(box.left + dx, box.top + dy, box.right - dx, box.bottom - dy)
            widest = max(core.width, box.width - 2 * LAYOUT.shading_max_padding)
            plates = (it for it in near if _is_flat(it) and it.width >= widest)
            cell.shading = _shading(core, plates, cell.lines)
            lines = [line for it in cell.paragraphs if not it.is_turned for line in it.lines]
            self._give_to_words(lines, near, cell.shading, STAND_IN)
            words = [word for line in lines for word in line.words]
            if words and all(it.ground == STAND_IN for it in words):
                cell.shading = STAND_IN
                for word in words:
                    word.ground = None

    def _give_to_words(
        self, lines: list[Line], near: list[Painted], shading: Rgb | None, stand_in: Rgb | None
    ) -> None:
        if all(it.colour == shading or (it.is_white and not shading) for it in near):
            return
        for line in lines:
            crossing = [it for it in near if it.top < line.centre_y < it.bottom][::-1]
            for word in line.words if crossing else ():
                ground = _ground_of(word, crossing, stand_in)
                word.ground = None if ground == shading else ground


def _ground_of(word: Word, topmost_first: list[Painted], stand_in: Rgb | None) -> Rgb | None:
    """A dark word has one only on a label or a highlight, as it shows without."""
    run, x = word.text_run, word.centre_x
    is_light_word = is_light(run.colour)
    for it in topmost_first:
        if not (it.left < x < it.right and it.height >= LAYOUT.ground_min_height * word.size):
            continue
        if it.source.runs_before > run.order or run.is_invisible:
            continue
        if not (
            isinstance(it.source, FilledPath | StrokedPath) and it.source.paint.pattern is None
        ):
            return stand_in if is_light_word else None
        is_label = it.is_box and it.height <= LAYOUT.highlight_max_height * word.size
        if is_light_word or is_label:
            return it.colour if _shows_on(run.colour, it.colour) and not it.is_white else None
    return None


def _shading(box: Extent, painted: Iterable[Painted], lines: list[Line]) -> Rgb | None:
    """The topmost under all of the box. Paint on which its words would not show is a frame."""
    under = [it for it in painted if it.encloses(box, LAYOUT.shading_slack)]
    if not under or under[-1].is_white:
        return None
    colour = under[-1].colour
    inks = {line.words[0].text_run.colour for line in lines}
    return colour if not inks or any(_shows_on(it, colour) for it in inks) else None


def _is_flat(painted: Painted) -> bool:
    return painted.is_box and isinstance(painted.source, FilledPath | StrokedPath)


def _shows_on(ink: Rgb, ground: Rgb) -> bool:
    return max(abs(a - b) for a, b in zip(ink, ground, strict=True)) > LAYOUT.ground_min_contrast


def is_light(colour: Rgb) -> bool:
    return _luma(colour) >= LAYOUT.light_text_min_luma


def _luma(colour: Rgb) -> float:
    return sum(weight * level for weight, level in zip(_LUMA_WEIGHTS, colour, strict=True))
