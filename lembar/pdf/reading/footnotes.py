"""The small print at the foot of a column, and the marks in the text that call it."""

import re
from itertools import pairwise

from lembar.pdf.reading.blocks import Column, Paragraph
from lembar.pdf.reading.list_markers import Marker
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Word

_MARK = re.compile(r"\d{1,3}|[*∗†‡§]{1,3}|[a-z]")
_SIGNS = ("*", "†", "‡")

_Call = tuple[Word, Paragraph]


def take_footnotes(columns: list[Column], body_size: float) -> list[Paragraph]:
    """A note begins with a mark that is called for above, or that is itself a raised number."""
    foot = max((column.bottom for column in columns), default=0)
    feet = [(column, _small_print_ending(column, foot, body_size)) for column in columns]
    if not any(_mark_of(note) for _column, notes in feet for note in notes):
        return []
    calls = _calls_in(columns)
    footnotes: list[Paragraph] = []
    for column, notes in feet:
        marked = [it for it in notes if _answers_a_call(it, calls, notes) or _has_raised_number(it)]
        if not marked:
            continue
        taken = notes[notes.index(marked[0]) :]
        for note in taken:
            note.role, note.level = "footnote", 0
            note.marker = Marker(_mark_of(note), "other") if note in marked else None
        for earlier, note in pairwise(taken):
            if not note.marker:
                earlier.next_part, note.is_continuation = note, True
        footnotes += taken
        del column.blocks[-len(taken) :]
    return footnotes


def _small_print_ending(column: Column, foot: float, body_size: float) -> list[Paragraph]:
    notes: list[Paragraph] = []
    if column.bottom >= foot - LAYOUT.highest_footnotes * column.height:
        for block in reversed(column.blocks):
            if not isinstance(block, Paragraph) or block.role in ("code", "formula"):
                break
            if block.size >= LAYOUT.small_print * body_size and block.lines[0].words[0].shift <= 0:
                break
            notes.append(block)
    return notes[::-1]


def _calls_in(columns: list[Column]) -> dict[str, list[_Call]]:
    """By their marks."""
    calls: dict[str, list[_Call]] = {}
    for paragraph in (it for column in columns for it in column.blocks):
        if isinstance(paragraph, Paragraph) and paragraph.role not in ("code", "formula"):
            for line in paragraph.lines:
                for word in line.words[line is paragraph.lines[0] :]:
                    if word.shift > 0 or word.text in _SIGNS:
                        calls.setdefault(word.text.strip("()"), []).append((word, paragraph))
    return calls


def _mark_of(note: Paragraph) -> str:
    first, *others = note.lines[0].words
    mark = first.text.rstrip(".)")
    return mark if others and _MARK.fullmatch(mark) else ""


def _answers_a_call(note: Paragraph, calls: dict[str, list[_Call]], notes: list[Paragraph]) -> bool:
    """If it does, the call is linked to it, and used up."""
    waiting = calls.get(_mark_of(note), [])
    call = next((it for it in waiting if it[1] not in notes), None) if _mark_of(note) else None
    if call:
        waiting.remove(call)
        call[1].notes[call[0]] = note
    return call is not None


def _has_raised_number(note: Paragraph) -> bool:
    """Its call may be in a table, in a list of several, or on the page before."""
    return _mark_of(note).isdecimal() and note.lines[0].words[0].shift > 0
