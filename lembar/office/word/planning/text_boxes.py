"""Text that does not flow: a figure's labels, a call-out, a watermark, a field's value."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lembar.office.word.plan import (
    Graphic,
    Item,
    ParagraphPlan,
    TextBox,
    extent_of,
    paragraphs_in_flow,
)
from lembar.office.word.planning.paragraphs import ParagraphPlanner
from lembar.office.word.stacking import bottom_of
from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.paragraphs import paragraphs_of
from lembar.pdf.reading.roles import give_roles
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line

_HALF_GAP = 0.35
"""In ems. Lines that are twice this apart, or nearer, share a box."""
_SPARE, _SPARE_SHARE, _LABEL_SPARE_SHARE = 1.0, 0.02, 0.15
"""In points, to each side and below, and as a share of the width, to each side."""


@dataclass(slots=True, eq=False)
class _Reach(Extent):
    line: Line


class TextBoxPlanner:
    """For one page, whose boxes stand in the frame of the `sheet`."""

    def __init__(
        self, paragraphs: ParagraphPlanner, page: PageLayout, sheet: ReadingFrame, no_tags: PageTags
    ) -> None:
        self._paragraphs, self._page, self._sheet, self._no_tags = paragraphs, page, sheet, no_tags

    def of_lines(self, lines: Sequence[Line]) -> Iterator[TextBox]:
        """One for each group of them. Some may be turned."""
        by_frame: dict[float, tuple[ReadingFrame, list[Line]]] = {}
        for line in lines:
            frame = self._page.turned.get(line, self._page.frame)
            by_frame.setdefault(frame.degrees, (frame, []))[1].append(line)
        for frame, own in by_frame.values():
            for group in self.grouped(own):
                yield self.of_paragraphs(group, frame)

    def of_aside(self, paragraph: Paragraph, frame: ReadingFrame) -> Graphic:
        """A watermark lies behind the text, and is as pale as its transparency made it."""
        box, state = (
            self.of_paragraphs([paragraph], frame),
            paragraph.lines[0].words[0].text_run.state,
        )
        opacity = state.fill_alpha * state.group_alpha
        for run in (run for it in paragraphs_in_flow(box.items) for run in it.runs):
            levels = (255 - opacity * (255 - it) for it in bytes.fromhex(run.format.colour))
            run.format = run.format._replace(colour=bytes(map(round, levels)).hex().upper())
        is_oblique = round(box.degrees) % 90 != 0
        return Graphic.of(box, is_behind_text=is_oblique or opacity < 1)

    def grouped(self, lines: Iterable[Line]) -> Iterator[list[Paragraph]]:
        reaches = [
            _Reach(
                it.left, it.top - _HALF_GAP * it.size, it.right, it.bottom + _HALF_GAP * it.size, it
            )
            for it in lines
        ]
        for cluster in clusters(reaches, 0):
            paragraphs = self.paragraphs_of([it.line for it in cluster])
            give_roles(paragraphs, None)
            yield paragraphs

    def paragraphs_of(self, lines: list[Line]) -> list[Paragraph]:
        return paragraphs_of(rows_of(lines), around(lines), self._no_tags)

    def of_paragraphs(
        self, paragraphs: Sequence[Paragraph], frame: ReadingFrame | None = None
    ) -> TextBox:
        limit = (frame or self._page.frame).page
        return self.of_items(self._paragraphs.stack(paragraphs, limit, "TextBox"), frame)

    def of_items(
        self, items: Sequence[Item], frame: ReadingFrame | None = None, room: Extent | None = None
    ) -> TextBox:
        """Unless it is given a room, it is just large enough."""
        frame, box = frame or self._page.frame, extent_of(items)
        room = room or _room_for(items, box, frame.page)
        x, y = (frame.to_viewport @ self._sheet.from_viewport).point(room.centre_x, room.centre_y)
        across, down = room.width / 2, room.height / 2
        degrees = (frame.degrees - self._sheet.degrees) % 360
        if round(degrees) % 180 == 90:
            across, down = down, across
        return TextBox(x - across, y - down, x + across, y + down, list(items), room, degrees)


def _room_for(items: Sequence[Item], box: Extent, paper: Extent) -> Extent:
    """A word that a reader's font pushes to a further line would not show."""
    is_one_line = all(isinstance(it, ParagraphPlan) and it.line_count == 1 for it in items)
    spare = _SPARE + box.width * (_LABEL_SPARE_SHARE if is_one_line else _SPARE_SHARE)
    left, right = (
        max(box.left - spare, min(box.left, 0)),
        min(box.right + spare, max(box.right, paper.right)),
    )
    return Extent(left, box.top, right, bottom_of(items, box.top) + _SPARE)
