"""Checks that the words which a page shows reach its layout, and from there a writer's output.

The first check goes by the identity of words, and the second by the text that was really written.
What fails either is given back, to be put in as it is.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from lembar.pdf.reading.blocks import Aside, Block, Column, PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import around
from lembar.pdf.reading.figures import is_ornament
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line, Word

_APART = "\0"
_UNCOUNTED = " \t\n-‐−\xad.·\\*[]"
"""Writers add and remove these by rule: spaces, hyphens, leader dots, and Markdown's marks."""


def restore_dropped_words(page: PageLayout, text_page: TextPage) -> None:
    """Each stretch of words that the layout lacks becomes a paragraph, where it stood."""
    placed = {word for line in (*page.lines(), *page.line_numbers) for word in line.words}
    shown = {word for line in text_page.all_phrases() for word in line.words}
    if placed >= shown:
        return
    # A rule may cut a word in two, or make one of two. A table's cells replace its leader dots.
    remade = placed - shown
    # A band of ornaments has become a figure.
    shown -= {word for line in filter(is_ornament, text_page.phrases) for word in line.words}
    dropped = {
        word
        for word in shown - placed
        if not (word.is_leader or any(_overlap(word, it) for it in remade))
    }
    for line in _stretches(text_page.phrases, dropped):
        _insert(Paragraph.of_line(line), page)
    for frame, phrases in text_page.turned:
        if lines := list(_stretches(phrases, dropped)):
            page.asides.append(Aside(frame, list(map(Paragraph.of_line, lines))))
    page.has_restored_text |= bool(dropped)


def restore_unlinked_parts(page: PageLayout, before: PageLayout | None) -> None:
    """Writers pass over a continuation, so one that continues nothing must stand by itself."""
    own = list(paragraphs_in(page.in_order()))
    if parts := {it for it in own if it.is_continuation}:
        earlier = paragraphs_in(before.in_order() if before else ())
        for part in parts - {it.next_part for it in (*own, *earlier)}:
            part.is_continuation = False


def paragraphs_in(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    """With those of the tables' cells, and one for each of a figure's labels."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        elif isinstance(block, Table):
            cells = (*block.carried_cells, *block.cells)
            yield from (it for cell in cells for it in cell.paragraphs)
        else:
            yield from map(Paragraph.of_line, block.lines)


def parts_begun_in(block: Block) -> list[Paragraph]:
    """What is due where text runs on: a paragraph whole where it begins, a table's header once."""
    if isinstance(block, Paragraph):
        return [] if block.is_continuation else list(block.parts())
    if not isinstance(block, Table):
        return list(map(Paragraph.of_line, block.lines))
    cells = [it for it in block.cells if it.rows.start >= block.repeated_rows]
    begun = [it for cell in cells for it in cell.paragraphs]
    return [part for it in begun for part in (it.parts() if it.next_part else (it,))]


def notes_called_in(blocks: Iterable[Block]) -> list[Paragraph]:
    notes = [note for it in blocks for part in parts_begun_in(it) for note in part.notes.values()]
    for note in notes:  # It grows, as a note may call another.
        notes += [it for part in note.parts() for it in part.notes.values() if it not in notes]
    return list(dict.fromkeys(notes))


def uncalled_notes(page: PageLayout) -> list[Paragraph]:
    callers = paragraphs_in(page.in_order() if page.footnotes else ())
    called = {note for it in callers for note in it.notes.values()}
    return [it for it in page.footnotes if it not in called]


def missing_lines(
    due: Iterable[Paragraph], written: Iterable[str], replaced: Collection[Word] = ()
) -> list[Line]:
    """The lines that the written texts lack, in their order.

    A list's markers and the marks of footnotes may have become a format's own, as may the words
    that are `replaced`.
    """
    stretches = [it for paragraph in due for it in due_stretches(paragraph, replaced)]
    absent = absent_among([text for _line, text in stretches], written)
    return list(dict.fromkeys(stretches[at][0] for at in absent))


def absent_among(due: Sequence[str], written: Iterable[str]) -> list[int]:
    """The positions of the texts that were not written."""
    keys, output = _counted(due).split(_APART), _counted(written)
    return [] if not due or _are_in_order(keys, output) else sorted(_absent(keys, output))


def due_stretches(paragraph: Paragraph, replaced: Collection[Word]) -> list[tuple[Line, str]]:
    """Its text between the marks that a format may make by itself, each with its line."""
    if not (paragraph.marker or paragraph.notes or replaced):
        return [(line, line.text) for line in paragraph.lines]
    marks = {*paragraph.notes, *replaced}
    if paragraph.marker:
        marks.add(paragraph.lines[0].words[0])
    return [
        (line, "".join([word.text for word in words]))
        for line in paragraph.lines
        for is_mark, words in groupby(line.words, marks.__contains__)
        if not is_mark
    ]


def _counted(texts: Iterable[str]) -> str:
    """Decomposed, so that a raised digit is the same as a plain one."""
    text = unicodedata.normalize("NFKD", _APART.join(texts))
    for character in _UNCOUNTED:
        text = text.replace(character, "")
    return text


def _are_in_order(keys: Sequence[str], output: str) -> bool:
    done = 0
    for key in keys:
        if (found := output.find(key, done)) < 0:
            return False
        done = found + len(key)
    return True


def _absent(keys: Sequence[str], output: str) -> Iterator[int]:
    """Each key uses up one place in the output, and the long ones choose first.

    A short one may yet take another's place, so that other is absent only if its characters are.
    """
    lacking = Counter("".join(keys)) - Counter(output)
    unused = output
    for at in sorted(range(len(keys)), key=lambda at: -len(keys[at])):
        key = keys[at]
        if key in unused:
            unused = unused.replace(key, _APART, 1)
        elif key not in output or not lacking.keys().isdisjoint(key):
            yield at


def _overlap(word: Word, other: Word) -> bool:
    return word.shared_width(other) >= 0 and word.shared_height(other) > 0


def _stretches(lines: Iterable[Line], wanted: set[Word]) -> Iterator[Line]:
    for line in lines:
        for is_wanted, words in groupby(line.words, wanted.__contains__):
            if is_wanted:
                yield Line.of(list(words))


def _insert(paragraph: Paragraph, page: PageLayout) -> None:
    """After the nearest block that begins above it, by choice one in its own column."""
    above = [it for it in page.blocks if it.top <= paragraph.top]
    before = max(above, key=lambda it: (it.shared_width(paragraph) > 0, it.top), default=None)
    if not page.zones:
        page.zones.append([Column(*around([paragraph]).edges, [])])
    columns = [column for zone in page.zones for column in zone]
    column = next((it for it in columns if before in it.blocks), columns[0])
    for blocks in (page.blocks, column.blocks):
        blocks.insert(blocks.index(before) + 1 if before and before in blocks else 0, paragraph)
