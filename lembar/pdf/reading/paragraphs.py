"""Lines as paragraphs. A paragraph ends where a line stops although the next word had room."""

from dataclasses import replace
from itertools import pairwise

from lembar.pdf.reading.blocks import Alignment, Paragraph
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import BULLET, marker_of
from lembar.pdf.reading.scripts import SENTENCE_END, is_unspaced
from lembar.pdf.reading.tables.entries import has_leader
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import TAB, Line, is_right_to_left

# In ems.
_WIDEST_PITCH = 2.7
_SAME_EDGE = 0.3
_SPACE = 0.28
_SAME_SIZE = 0.07
_ONE_PARAGRAPH = ("/P", "/LI", "/Caption", "/H", "/H1", "/H2", "/H3", "/H4", "/H5", "/H6")


def paragraphs_of(rows: list[Row], room: Extent, tags: PageTags) -> list[Paragraph]:
    groups = [
        group for stack in _stacks(_lines(rows)) for group in _Stack(stack, room, tags).groups()
    ]
    return [
        Paragraph(*edges_around(it), it, room, _alignment(it, room), tag=tags.of_line(it[0]))
        for it in groups
    ]


def runs_on(line: Line, following: Line) -> bool:
    """Whether the words alone say that the sentence goes on."""
    if SENTENCE_END.search(line.text):
        return False
    return following.text[0].islower() or (line.text[-1] in "-\xad" and line.text[-2:-1].isalpha())


def had_room(line: Line, following: Line, width: float) -> bool:
    """For the first word of the following line, if the line may be so wide."""
    words = following.words
    first = words[0].letters[0].size * 2 if is_unspaced(words[0].text) else _unbreakable(following)
    return line.width + _SPACE * line.size + first < width


def _unbreakable(line: Line) -> float:
    count = next((at for at, word in enumerate(line.words[1:], 1) if word.follows_space), None)
    return around(line.words[:count]).width


def _lines(rows: list[Row]) -> list[Line]:
    """A drop capital goes to the top line beside it."""
    capitals = [it for row in rows for it in row if len(it.text) == 1 and it.text.isupper()]
    for capital in capitals:
        beside = [
            row
            for row in rows
            if row
            and (line := row[row[0] is capital :][:1])
            and capital.size > 1.9 * line[0].size
            and capital.top < line[0].centre_y < capital.baseline
            and -line[0].size < line[0].left - capital.right < line[0].size
        ]
        if len(beside) > 1:
            next(row for row in rows if capital in row).remove(capital)
            first = beside[0][0]
            first.words[0].follows_space = False
            beside[0][0] = Line.of([*capital.words, *first.words])
            for row in beside[1:]:
                row[0] = replace(row[0], left=capital.left)
    return [Line.joining(row) for row in rows if row]


def _stacks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines of one size, with no more space between any two than between the others."""
    stacks = [lines[:1]] if lines else []
    leadings = [lower.baseline - upper.baseline for upper, lower in pairwise(lines)]
    for at, (upper, lower) in enumerate(pairwise(lines)):
        size, leading = max(upper.size, lower.size), leadings[at]
        near = [
            leadings[other]
            for other in range(max(at - 3, 0), min(at + 4, len(leadings)))
            if other != at
            and leadings[other] > 0.85 * size
            and abs(lines[other].size - size) + abs(lines[other + 1].size - size)
            < _SAME_SIZE * size
        ]
        beside = [
            leadings[it]
            for it in (at - 1, at + 1)
            if 0 <= it < len(leadings) and leadings[it] in near
        ]
        usual = min(beside or near, default=1.4 * size)
        if len(stacks[-1]) == 1 and near:
            usual = min(usual, max(min(near), leading / 1.3 if runs_on(upper, lower) else 0))
        slack = 1.45 if runs_on(upper, lower) else 1.1
        tolerance = (
            3 if runs_on(upper, lower) or lower.words[0].letters[0].text_run.is_invisible else 1
        ) * _SAME_SIZE
        if (
            abs(upper.size - lower.size) > tolerance * size
            or not 0.5 * size < leading <= min(usual * slack + 0.4, _WIDEST_PITCH * size)
            or upper.shared_width(lower) < -2 * size
        ):
            stacks.append([])
        stacks[-1].append(lower)
    return stacks


class _Stack:
    def __init__(self, lines: list[Line], room: Extent, tags: PageTags) -> None:
        self._lines, self._room, self._tags = lines, room, tags
        self._box, self._edge = around(lines), _SAME_EDGE * lines[0].size
        self._is_reversed = is_right_to_left("".join(line.text for line in lines))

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
        if _begins_item(line, group) or _has_tab(last, is_first=len(group) == 1):
            return False
        is_full = self._is_full(last, line, at, is_running or is_tagged)
        if is_tagged or not is_full:
            return is_full
        if last.is_bold != line.is_bold and not is_running:
            return (last.is_bold and len(group) > 1 and not group[0].is_bold) or _is_mixed(
                line if last.is_bold else last
            )
        shift = self._start(line) - self._start(last)
        if abs(shift) <= self._edge or _are_centred(last, line) or is_running:
            # Two one-line paragraphs may share an indent, which shows when the next line lacks it.
            return is_running or len(group) > 1 or not self._is_indented(line, at)
        if abs(self._end(line) - self._end(last)) <= self._edge and abs(shift) > 6 * line.size:
            return True
        return len(group) == 1 and (
            shift < 0 or not SENTENCE_END.search(last.text) or self._hangs(last, line, at)
        )

    def _is_indented(self, line: Line, at: int) -> bool:
        following = self._lines[at + 1 : at + 2]
        is_ended = bool(SENTENCE_END.search(self._lines[at - 1].text))
        return is_ended and any(
            self._start(it) < self._start(line) - self._edge and runs_on(line, it)
            for it in following
        )

    def _hangs(self, first: Line, line: Line, at: int) -> bool:
        """Whether the second line is indented under the first, and does not begin a paragraph."""
        if any(abs(self._start(word) - self._start(line)) < 1 for word in first.words[1:3]):
            return True
        following = self._lines[at + 1 : at + 2]
        return not any(
            self._start(it) < self._start(line) - self._edge
            and not had_room(line, it, self._end(self._box) - self._start(line))
            for it in following
        )

    def _is_full(self, last: Line, line: Line, at: int, is_running: bool) -> bool:
        near = self._lines[max(at - 5, 0) : at + 4]
        is_centred = _are_centred(last, line) and abs(last.left - line.left) > self._edge
        is_flush_end = (
            abs(self._end(last) - self._end(line)) < 1
            and self._start(last) > self._start(self._room) + 8 * last.size
        )

        def width_in(box: Extent) -> float:
            return box.width if is_centred or is_flush_end else self._end(box) - self._start(last)

        flush = [it for it in near if it is not last and abs(self._end(it) - self._end(last)) < 0.6]
        if len(flush) >= 2 and len(last.words) > 3 and last.width > 0.5 * self._box.width:
            return True
        widest = width_in(around(near))
        if is_running:
            return last.width > 0.55 * widest or not had_room(last, line, widest)
        if had_room(last, line, widest - 0.1 * last.size):
            return False
        end = self._end(around(near))
        is_justified = sum(end - self._end(it) < 0.6 for it in near) >= max(3, len(near) / 2)
        if is_justified and end - self._end(last) > 0.7 * last.size and not is_unspaced(last.text):
            return False
        if not had_room(last, line, width_in(self._room) - last.size):
            return (
                len(last.words) > 2 or self._room.width < 16 * last.size or is_unspaced(last.text)
            )
        # The stack is narrower than its room: an indented passage, or an address.
        return sum(runs_on(*pair) for pair in pairwise(near)) > 0 and len(last.words) > 3


def _are_centred(one: Line, other: Line) -> bool:
    return abs(one.centre_x - other.centre_x) < _SAME_EDGE * one.size


def _is_mixed(line: Line) -> bool:
    return any(
        word.letters[0].text_run.typeface.is_bold for word in (line.words[0], line.words[-1])
    )


def _begins_item(line: Line, group: list[Line]) -> bool:
    first, last = line.words[0], group[-1]
    if first.shift > 0 and len(line.words) > 1 and group[0].words[0].shift > 0:
        return True
    marker = marker_of(line)
    if marker is None:
        return False
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(line.words[:4])]
    is_set_off = gaps[0] > 0.45 * line.size and gaps[0] > 1.3 * min(gaps[1:], default=0)
    earlier = marker_of(group[0])
    is_sibling = earlier is not None and abs(group[0].words[0].right - first.right) < line.size
    is_sentence_over = (bool(SENTENCE_END.search(last.text)) and last.text[-1] != ".") or (
        marker.number == 1 and bool(SENTENCE_END.search(last.text))
    )
    return (
        bool(BULLET.match(marker.text))
        or is_set_off
        or is_sentence_over
        or (is_sibling and earlier is not None and earlier.counting == marker.counting)
    )


def _has_tab(line: Line, is_first: bool) -> bool:
    """One wide gap or a leader makes it a row, such as those of a table of contents."""
    if has_leader([line]):
        return line.text[-1].isalnum()
    words = line.words[2 if is_first else 0 :]
    gaps = sorted(b.left - a.right for a, b in pairwise(words))
    return (
        len(gaps) > 0
        and gaps[-1] > 2 * TAB * line.size
        and (len(gaps) < 2 or gaps[-1] > 2 * gaps[0])
    )


def _alignment(lines: list[Line], room: Extent) -> Alignment:
    size, box = lines[0].size, around(lines)
    edge = _SAME_EDGE * size
    before, after = box.left - room.left, room.right - box.right
    if len(lines) == 1:
        if abs(before - after) < max(size, 0.02 * room.width) and min(before, after) > min(
            1.5 * size, 0.12 * room.width
        ):
            return "center"
        return (
            "right"
            if after < min(size, before / 2) and before > min(6 * size, 0.25 * room.width)
            else "left"
        )
    is_reversed = is_right_to_left(lines[0].text)
    lefts = [line.left - box.left < edge for line in lines]
    rights = [box.right - line.right < edge for line in lines]
    starts, ends = (rights, lefts) if is_reversed else (lefts, rights)
    if (
        all(ends[:-1])
        and (all(starts[1:]) or (starts[0] and len({round(it.left) for it in lines[1:]}) == 1))
        and (len(lines) > 2 or abs(before if is_reversed else after) < 0.6)
    ):
        return "justify"
    if not all(lefts) and all(_are_centred(lines[0], line) for line in lines):
        return "center"
    return (
        "right"
        if all(rights) and not all(lefts) and (is_reversed or len(lines) > 2 or before > 6 * size)
        else "left"
    )
