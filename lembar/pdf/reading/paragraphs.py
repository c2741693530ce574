"""Lines as paragraphs. A paragraph ends where a line stops although the next word had room."""

import math
from itertools import pairwise

from lembar.pdf.reading.alignment import alignment_of, are_centred
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.line_breaks import mark_line_breaks
from lembar.pdf.reading.line_styles import sole_style
from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import BULLET, is_set_off, marker_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence, is_unspaced
from lembar.pdf.reading.stacks import runs_on, stacks_of
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line, is_right_to_left

_ONE_PARAGRAPH = ("/P", "/LI", "/Caption", "/H", "/H1", "/H2", "/H3", "/H4", "/H5", "/H6")


def paragraphs_of(rows: list[Row], room: Extent, tags: PageTags) -> list[Paragraph]:
    if len(rows) < 2:
        return [paragraph_of([Line.joining(row)], room, tags) for row in rows]
    stacks = _joined_by_tags(stacks_of(rows), tags) if tags else stacks_of(rows)
    spacings = [_spacing(*pair) for pair in pairwise(stacks) if _are_spaced_paragraphs(*pair)]
    paragraphs = []
    for stack in stacks:
        groups = _Stack(stack, room, tags, bool(spacings)).groups() if stack[1:] else [stack]
        own = [paragraph_of(group, room, tags) for group in groups]
        mark_line_breaks(own, spacings)
        paragraphs += own
    return paragraphs


def paragraph_of(lines: list[Line], room: Extent, tags: PageTags) -> Paragraph:
    box = around(lines) if len(lines) > 1 else lines[0]
    alignment = alignment_of(lines, box, room)
    paragraph = Paragraph(box.left, box.top, box.right, box.bottom, lines, room, alignment)
    paragraph.tag = tags.of_line(lines[0])
    return paragraph


def had_room(line: Line, following: Line, width: float) -> bool:
    """For the first word of the following line, if the line may be so wide."""
    needed = line.width + LAYOUT.word_space * line.size
    return needed < width and needed + _unbreakable_width(following) < width


def _unbreakable_width(line: Line) -> float:
    if is_unspaced(line.words[0].text):
        return LAYOUT.unspaced_word * line.words[0].size
    count = next((at for at, word in enumerate(line.words[1:], 1) if word.follows_space), None)
    return around(line.words[:count]).width


def _joined_by_tags(stacks: list[list[Line]], tags: PageTags) -> list[list[Line]]:
    """A large word or a tall sign may change the size or the leading inside a tagged paragraph."""
    joined = stacks[:1]
    for stack in stacks[1:]:
        upper, lower = joined[-1][-1], stack[0]
        one, other = tags.of_line(upper), tags.of_line(lower)
        is_near = lower.baseline - upper.baseline < LAYOUT.widest_leading * lower.size
        is_same = one and other and one.block == other.block and one.role in _ONE_PARAGRAPH
        if is_near and is_same and not ends_a_sentence(upper.text):
            joined[-1] += stack
        else:
            joined.append(stack)
    return joined


def _spacing(upper: list[Line], lower: list[Line]) -> float:
    """From one to the other, in lines."""
    return (lower[0].baseline - upper[-1].baseline) / (upper[-1].baseline - upper[-2].baseline or 1)


def _are_spaced_paragraphs(upper: list[Line], lower: list[Line]) -> bool:
    """Space parts them, and no indent. The page then marks each new paragraph so."""
    return (
        min(len(upper), len(lower)) > 1
        and abs(upper[-1].size - lower[0].size) < LAYOUT.same_type_size * lower[0].size
        and ends_a_sentence(upper[-1].text)
        and lower[0].left < lower[1].left + LAYOUT.same_margin * lower[0].size
    )


class _Stack:
    def __init__(self, lines: list[Line], room: Extent, tags: PageTags, is_spaced: bool) -> None:
        self._lines, self._room, self._tags = lines, room, tags
        self._box, self._edge = around(lines), LAYOUT.same_margin * lines[0].size
        self._is_reversed = is_right_to_left("".join([line.text for line in lines]))
        self._ends = [self._end(line) for line in lines]
        self._is_spaced_prose = is_spaced and ends_a_sentence(lines[-1].text)

    def groups(self) -> list[list[Line]]:
        groups = [self._lines[:1]]
        for at, line in enumerate(self._lines[1:], 1):
            if not self._goes_on(groups[-1], line, at):
                groups.append([])
            groups[-1].append(line)
        return groups

    def _start(self, line: Extent) -> float:
        return -line.right if self._is_reversed else line.left

    def _end(self, line: Extent) -> float:
        return -line.left if self._is_reversed else line.right

    def _goes_on(self, group: list[Line], line: Line, at: int) -> bool:
        last = group[-1]
        one, other = self._tags.of_line(last), self._tags.of_line(line)
        if one and other and one.block != other.block:
            return False
        is_running = runs_on(last, line)
        is_tagged = bool(one and other and one.role in _ONE_PARAGRAPH)
        if _begins_item(line, group) or _is_a_row(last, len(group) == 1, is_running):
            return False
        if not self._is_full(last, line, at, is_running or is_tagged):
            return False
        if is_tagged or is_running:
            return True
        if last.is_bold != line.is_bold:
            ends_in_bold = last.is_bold and len(group) > 1 and not group[0].is_bold
            return ends_in_bold or _is_partly_bold(line if last.is_bold else last)
        if _changes_style(group, line) or self._leaves_item(group, line):
            return False
        shift = self._start(line) - self._start(last)
        if abs(shift) <= self._edge or are_centred(last, line):
            # Two one-line paragraphs may share an indent, which shows when the next line lacks it.
            return len(group) > 1 or not self._is_indented(line, at)
        is_flush_end = abs(self._end(line) - self._end(last)) <= self._edge
        if is_flush_end and abs(shift) > LAYOUT.flush_right_indent * line.size:
            return True
        if len(group) > 1:
            return self._flows_around(last, line)
        return shift < 0 or not ends_a_sentence(last.text) or self._hangs(last, line, at)

    def _flows_around(self, last: Line, line: Line) -> bool:
        """Beside a picture, the margin moves in mid-sentence, and further than any indent."""
        shift = abs(self._start(line) - self._start(last))
        return shift > LAYOUT.widest_list_indent * line.size and not ends_a_sentence(last.text)

    def _leaves_item(self, group: list[Line], line: Line) -> bool:
        """A bullet's lines hang under its text."""
        first = group[0]
        return (
            len(group) == 1
            and ends_a_sentence(first.text)
            and (marker := marker_of(first)) is not None
            and marker.counting == "bullet"
            and is_set_off(first)
            and self._start(line) < self._start(first.words[1]) - self._edge
        )

    def _is_indented(self, line: Line, at: int) -> bool:
        return ends_a_sentence(self._lines[at - 1].text) and any(
            self._start(it) < self._start(line) - self._edge and runs_on(line, it)
            for it in self._lines[at + 1 : at + 2]
        )

    def _hangs(self, first: Line, line: Line, at: int) -> bool:
        """Whether the second line is indented under the first, and does not begin a paragraph."""
        if any(abs(self._start(word) - self._start(line)) < 1 for word in first.words[1:3]):
            return True
        return not any(
            self._start(it) < self._start(line) - self._edge
            and not had_room(line, it, self._end(self._box) - self._start(line))
            for it in self._lines[at + 1 : at + 2]
        )

    def _is_full(self, last: Line, line: Line, at: int, is_running: bool) -> bool:
        reach = slice(max(at - 1 - LAYOUT.measure_reach, 0), at + LAYOUT.measure_reach)
        ends, own_end, size = self._ends[reach], self._ends[at - 1], last.size
        end, is_wordy = max(ends), len(last.words) >= LAYOUT.fewest_words_in_full_line
        if is_running and last.width > LAYOUT.full_run_on_line * self._box.width:
            return True
        flush_count = sum(abs(it - own_end) < LAYOUT.flush_margin for it in ends)
        if flush_count > 2 and is_wordy and 2 * last.width > self._box.width:
            return True
        near = self._lines[reach]
        if self._grows_backwards(last, line):
            measure, room = around(near).width, self._room.width
        else:
            measure, room = end - self._start(last), self._end(self._room) - self._start(last)
        if is_running:
            return last.width > LAYOUT.full_run_on_line * measure or not had_room(
                last, line, measure
            )
        is_justified = sum(end - it < LAYOUT.flush_margin for it in ends) >= max(3, len(ends) / 2)
        is_short = end - own_end > LAYOUT.short_of_justified * size
        if is_justified and is_short and not is_unspaced(last.text):
            return False
        is_prose = is_wordy and any(runs_on(*pair) for pair in pairwise(near))
        if self._is_spaced_prose and is_prose and last.width > LAYOUT.full_line * measure:
            return True
        if had_room(last, line, measure - LAYOUT.flush_margin):
            return False
        if not had_room(last, line, room - size):
            is_narrow = self._room.width < LAYOUT.narrow_column * size
            return len(last.words) > 2 or is_narrow or is_unspaced(last.text)
        # The stack is narrower than its room: an indented passage, or an address.
        return is_prose

    def _grows_backwards(self, last: Line, line: Line) -> bool:
        """A further word would move the start of a line that is centred, or flush at its end."""
        is_far_in = (
            self._start(last) > self._start(self._room) + LAYOUT.flush_right_start * last.size
        )
        return (are_centred(last, line) and abs(last.left - line.left) > self._edge) or (
            is_far_in and abs(self._end(last) - self._end(line)) < 1
        )


def _is_partly_bold(line: Line) -> bool:
    return any(word.text_run.typeface.is_bold for word in (line.words[0], line.words[-1]))


def _changes_style(group: list[Line], line: Line) -> bool:
    """After a heading in another colour or face, or between sentences. A link does not count."""
    last = group[-1]
    before, after = last.words[-1], line.words[0]
    if before.text_run.typeface == after.text_run.typeface and (
        before.text_run.colour == after.text_run.colour
    ):
        return False
    if before.link or after.link or not (len(group) <= 2 or ends_a_sentence(last.text)):
        return False
    own, following = sole_style(group), sole_style([line])
    is_wordy = len(line.words) >= LAYOUT.fewest_words_in_full_line
    return own is not None and following is not None and own != following and is_wordy


def _begins_item(line: Line, group: list[Line]) -> bool:
    first, last = line.words[0], group[-1]
    if first.shift > 0 and len(line.words) > 1 and group[0].words[0].shift > 0:
        return True
    if first.shift > 0 and first.text.isdecimal() and ends_a_sentence(last.text):
        return True
    marker = marker_of(line)
    if marker is None:
        return False
    if BULLET.match(marker.text) or is_set_off(line):
        return True
    earlier = marker_of(group[0])
    if earlier and abs(group[0].words[0].right - first.right) < line.size:
        if earlier.counting == marker.counting and not marker.may_be_initial:
            return True
        if marker.follows(earlier):
            return True
    if marker.may_be_initial or not ends_a_sentence(last.text):
        return False
    return last.text[-1] != "." or marker.number == 1


def _has_leader_or_wide_gap(line: Line) -> bool:
    widest, end = LAYOUT.tab_gap * line.size, math.inf
    for word in line.words:
        if word.is_leader or word.left - end > widest:
            return True
        end = word.right
    return False


def _is_a_row(line: Line, is_first: bool, is_running: bool) -> bool:
    """A leader or one wide gap makes it one, unless a sentence runs on from after the gap."""
    if not _has_leader_or_wide_gap(line):
        return False
    if any(word.is_leader for word in line.words):
        return line.text[-1].isalnum()
    gaps = [b.left - a.right for a, b in pairwise(line.words[2 if is_first else 0 :])]
    widest = max(gaps, default=0)
    if widest <= LAYOUT.tab_gap * line.size or (is_running and widest not in gaps[-2:]):
        return False
    return len(gaps) < 2 or widest > 2 * min(gaps)
