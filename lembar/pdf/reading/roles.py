"""Which paragraphs are headings, list items, captions and footnotes."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from lembar.pdf.reading.blocks import Block, Column, Paragraph
from lembar.pdf.reading.list_markers import Marker, marker_of
from lembar.pdf.reading.tables.entries import CAPTION, has_leader
from lembar.pdf.reading.words import Line, usual_size

_LARGER = 1.15
_SMALLER = 0.96
_LONGEST_HEADING = 150
_DEEPEST_HEADING = 6
_HEADING_TAG = re.compile(r"/H([1-6])?|/Title")
_SECTION_NUMBER = re.compile(r"[IVX\d][IVX\d.]*\. ")
_A_WORD = re.compile(r"[^\W\d_]{2}")
_NOTE_MARK = re.compile(r"\d{1,3}|[*∗†‡§]{1,3}|[a-z]")


@dataclass
class FontSizeStats:
    """The sizes of type in a document."""

    body: float
    is_body_bold: bool
    specimen: list[Line]
    """Some lines of the body, longest first."""
    headings: list[float] = field(default_factory=list)
    """Rising."""

    @classmethod
    def of(cls, lines: list[Line]) -> "FontSizeStats":
        body = usual_size(lines)
        weight = sum(
            len(it.text) * (1 if it.is_bold else -1) for it in lines if abs(it.size - body) < 0.1
        )
        longest = sorted(
            (it for it in lines if abs(it.size - body) < 0.1), key=lambda it: -len(it.text)
        )
        return cls(body, weight > 0, longest[:10])

    def learn(self, paragraphs: Iterable[Paragraph]) -> None:
        sizes = {round(it.size * 2) / 2 for it in paragraphs if self.is_heading(it)}
        self.headings = sorted({*self.headings, *sizes})

    def is_heading(self, paragraph: Paragraph) -> bool:
        text, size = paragraph.text, paragraph.size
        if len(text) > _LONGEST_HEADING or not _A_WORD.search(text) or has_leader(paragraph.lines):
            return False
        if (marker := marker_of(paragraph.lines[0])) and marker.counting == "bullet":
            return False
        is_title = text.isupper() and _SECTION_NUMBER.match(text)
        stands_out = is_title or (
            paragraph.is_bold and not self.is_body_bold and size > _SMALLER * self.body
        )
        return size >= _LARGER * self.body or bool(stands_out and text[-1] not in ".,;")

    def level_of(self, size: float) -> int:
        return min(
            len(self.headings) - bisect_right(self.headings, size + 0.3) + 1, _DEEPEST_HEADING
        )


def give_roles(blocks: Iterable[Block], scale: FontSizeStats | None) -> None:
    """Without a scale, as in a table's cell, there are no headings."""
    open_items: list[float] = []
    for block in blocks:
        if not isinstance(block, Paragraph):
            continue
        tagged = block.tag.role if block.tag else ""
        marker, heading = marker_of(block.lines[0]), _HEADING_TAG.fullmatch(tagged)
        if tagged == "/Caption" or (CAPTION.match(block.text) and _is_caption(block)):
            block.role = "caption"
        elif scale and (heading or (tagged != "/LI" and scale.is_heading(block))):
            block.role = "heading"
            block.level = int(heading[1]) if heading and heading[1] else scale.level_of(block.size)
        elif marker and not _is_initial(marker, block):
            block.role, block.marker = "item", marker
            open_items = _outer_items(open_items, block)
            open_items.append(_marker_place(block))
            block.level = (block.tag and block.tag.list_depth) or len(open_items)
            continue
        if block.role != "body" or (open_items and block.left < open_items[0] + block.size / 2):
            open_items = []


def take_footnotes(columns: list[Column], scale: FontSizeStats) -> list[Paragraph]:
    """Takes the small print at the foot of the columns whose marks are called for above."""
    paragraphs = [it for column in columns for it in column.blocks if isinstance(it, Paragraph)]
    calls = [
        (word, paragraph)
        for paragraph in paragraphs
        for line in paragraph.lines
        for word in line.words[line is paragraph.lines[0] :]
        if word.shift > 0 or word.text in "*†‡"
    ]
    foot = max((column.bottom for column in columns), default=0)
    footnotes: list[Paragraph] = []
    for column in columns if calls else ():
        blocks, start = column.blocks, len(column.blocks)
        while start and isinstance(it := blocks[start - 1], Paragraph) and _may_be_note(it, scale):
            start -= 1
        notes = [it for it in blocks[start:] if isinstance(it, Paragraph)]
        if not notes or notes[-1].bottom < foot - 0.3 * column.height:
            continue
        called: list[Paragraph] = []
        for note in notes:
            mark = note.lines[0].words[0].text.rstrip(".)")
            call = next(
                (it for it in calls if it[0].text.strip("()") == mark and it[1] not in notes), None
            )
            if call and _NOTE_MARK.fullmatch(mark) and len(note.lines[0].words) > 1:
                calls.remove(call)
                call[1].notes[call[0]] = note
                note.marker = Marker(mark, "other")
            if called or _is_called(note, paragraphs):
                called.append(note)
        for earlier, note in zip([None, *called], called, strict=False):
            note.role, note.is_continuation = "footnote", not _is_called(note, paragraphs)
            if earlier and note.is_continuation:
                earlier.next_part, note.marker = note, None
        footnotes += called
        del blocks[len(blocks) - len(called) :]
    return footnotes


def _is_called(note: Paragraph, paragraphs: list[Paragraph]) -> bool:
    return any(note in it.notes.values() for it in paragraphs)


def _may_be_note(paragraph: Paragraph, scale: FontSizeStats) -> bool:
    return paragraph.size < _SMALLER * scale.body or paragraph.lines[0].words[0].shift > 0


def _is_caption(paragraph: Paragraph) -> bool:
    """`Table 2 shows` begins a sentence."""
    words = paragraph.text.split(maxsplit=3)
    return len(words) < 3 or not words[2][0].islower()


def _is_initial(marker: Marker, paragraph: Paragraph) -> bool:
    """As in `J. Smith`, with no more than a space after it."""
    first, second = paragraph.lines[0].words[:2]
    return (
        marker.text[0].isupper()
        and marker.number > 1
        and second.left - first.right < 0.4 * paragraph.size
    )


def _marker_place(item: Paragraph) -> float:
    return -item.right if item.is_right_to_left else item.lines[0].left


def _outer_items(places: list[float], item: Paragraph) -> list[float]:
    """A far greater indent is the next column, and not a deeper level."""
    place = _marker_place(item)
    outer = [it for it in places if it < place - 0.7 * item.size]
    return outer if outer and place - outer[-1] < 6 * item.size else []
