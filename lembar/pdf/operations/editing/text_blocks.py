"""Text blocks, each of which reflows as one: paragraphs, and the parts of a tabbed line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from lembar.pdf.operations.editing.pieces import TextCluster, TextLine, cluster_of
from lembar.pdf.reading.blocks import Alignment, Figure, PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.paragraphs import had_room
from lembar.pdf.reading.spans import line_joint
from lembar.pdf.reading.stacks import runs_on
from lembar.pdf.reading.tabs import adjoin, between_tabs, gap_between
from lembar.pdf.reading.words import Line, is_right_to_left, usual_size

# In ems.
_USUAL_SPACE = 0.27
_MARKER_GAP = 0.42
_USUAL_LEADING = 1.2
_NARROWEST_SPACE, _WIDEST_SPACE = 0.15, 0.65
"""A narrower gap is kerning, and a wider one has been stretched."""


@dataclass(eq=False)
class TextBlock:
    frame: ReadingFrame
    lines: list[Line]
    alignment: Alignment
    room: Extent
    vocabulary: Vocabulary

    @cached_property
    def extent(self) -> Extent:
        return around(self.lines)

    @cached_property
    def size(self) -> float:
        return usual_size(self.lines)

    @property
    def leading(self) -> float:
        steps = [lower.baseline - upper.baseline for upper, lower in pairwise(self.lines)]
        return median(steps) if steps else _USUAL_LEADING * self.size

    @cached_property
    def is_right_to_left(self) -> bool:
        return is_right_to_left("".join(line.text for line in self.lines))

    @cached_property
    def space(self) -> float:
        """The width of one that has not been stretched."""
        level = self.lines[-1:] if self.alignment == "justify" else self.lines
        gaps = [
            gap_between(*pair)
            for line in level
            for pair in pairwise(line.words)
            if pair[1].follows_space
        ]
        plain = [gap for gap in gaps if _NARROWEST_SPACE < gap / self.size < _WIDEST_SPACE]
        return median(plain) if plain else _USUAL_SPACE * self.size

    @cached_property
    def rows(self) -> list[TextLine]:
        rows = [
            self._row(line, following)
            for line, following in zip(self.lines, [*self.lines[1:], None], strict=True)
        ]
        for piece, follower in pairwise(piece for row in rows for piece in row.places):
            piece.follower = follower
        return rows

    @cached_property
    def pieces(self) -> list[TextCluster]:
        return [piece for row in self.rows for piece in row.places]

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def _row(self, line: Line, following: Line | None) -> TextLine:
        pieces: list[TextCluster] = []
        for before, word in zip([None, *line.words], line.words, strict=False):
            if before and word.follows_space:
                is_true = self.alignment != "justify" and adjoin(before, word, line)
                width = gap_between(before, word) if is_true else self.space
                pieces.append(TextCluster(" ", max(width, 0), left=min(before.right, word.right)))
            for letter in word.letters:
                piece = cluster_of(letter, line.baseline, self.frame.from_viewport)
                if pieces and (last := pieces[-1].letter):
                    kerning = max(letter.left - last.right, last.left - letter.right)
                    pieces[-1].gap = kerning if kerning < line.size else 0
                pieces.append(piece)
        joint = line_joint(line, following, self.vocabulary) if following else ""
        if joint is None and len(pieces) > 1 and len(pieces[-1].text) == 1:
            pieces[-1].text, pieces[-2].gap = "", 0
        elif joint:
            end = line.left - self.space if self.is_right_to_left else line.right
            pieces.append(TextCluster(joint, self.space, left=end))
        return TextLine({piece: piece.left for piece in pieces}, line.baseline, line.size)


def text_blocks_of(layout: PageLayout, vocabulary: Vocabulary) -> list[TextBlock]:
    """Without text that cannot be seen, such as a scan's, and without vertical writing."""
    return [
        TextBlock(
            frame, lines, paragraph.alignment if is_whole else "left", paragraph.room, vocabulary
        )
        for frame, paragraph in _paragraphs(layout)
        for lines, is_whole in _parts(paragraph, frame)
        if _can_be_edited(lines)
    ]


def _paragraphs(layout: PageLayout) -> Iterator[tuple[ReadingFrame, Paragraph]]:
    frames = {it: aside.frame for aside in layout.asides for it in aside.paragraphs}
    for block in layout.in_order():
        loose = block.lines if isinstance(block, Figure) else []
        if isinstance(block, Table):
            held = [it for cell in block.cells for it in cell.paragraphs]
            loose = [line for it in held if it.is_turned for line in it.lines]
            yield from ((layout.frame, it) for it in held if not it.is_turned)
        elif isinstance(block, Paragraph) and block.role in ("code", "formula"):
            loose = block.lines
        elif isinstance(block, Paragraph):
            yield frames.get(block, layout.frame), block
        yield from ((layout.turned.get(it, layout.frame), Paragraph.of_line(it)) for it in loose)


def _parts(paragraph: Paragraph, frame: ReadingFrame) -> Iterator[tuple[list[Line], bool]]:
    """Each with whether it has the paragraph's alignment."""
    lines = list(paragraph.lines)
    marker, *words = lines[0].words
    if paragraph.marker and words and gap_between(marker, words[0]) > _MARKER_GAP * lines[0].size:
        yield [Line.of([marker])], False
        lines[0] = Line.of(words)
    for group in [[it] for it in lines] if _is_broken_by_hand(paragraph, frame) else [lines]:
        flowing: list[Line] = []
        for line in group:
            is_stretched = paragraph.alignment == "justify" and line is not group[-1]
            first, *others = between_tabs(line, is_stretched)
            # The real edge of a line beside a drop capital is that of its words.
            flowing.append(Line.of(first.words))
            for other in others:
                yield flowing, len(flowing) > 1
                flowing = [other]
        yield flowing, len(flowing) > 1 or not others


def _is_broken_by_hand(paragraph: Paragraph, frame: ReadingFrame) -> bool:
    """As an address is: no sentence runs on, and the lines stop far short of the page's edge."""
    pairs = list(pairwise(paragraph.lines))
    if paragraph.alignment == "justify" and len(pairs) > 1:
        return False
    room = paragraph.room
    is_alone = room.width <= paragraph.width + 1
    width = max(frame.page.width - 2 * room.left, room.width) if is_alone else room.width
    return all(had_room(*pair, width) and not runs_on(*pair) for pair in pairs)


def _can_be_edited(lines: list[Line]) -> bool:
    text_runs = {letter.text_run for line in lines for letter in line.letters()}
    is_leader = all(word.is_leader for line in lines for word in line.words)
    return not (is_leader or any(it.is_invisible or it.run.font.is_vertical for it in text_runs))
