"""A paragraph as running text: stretches of one style, with broken words made whole."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from lembar.pdf.content.colours import Rgb
from lembar.pdf.fonts.typefaces import Typeface
from lembar.pdf.reading.blocks import Cell, Paragraph
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.verbatim import verbatim_text
from lembar.pdf.reading.words import TAB, Line, Word

_JOINS_WITHOUT_SPACE = ("-", "‐", "/", "\xad")


class TextStyle(NamedTuple):
    typeface: Typeface
    size: float
    colour: Rgb
    shift: int
    is_underlined: bool
    link: str
    ground: Rgb | None = None


class Span(NamedTuple):
    text: str
    """A tab stands for a wide gap."""
    look: TextStyle
    note: Paragraph | None = None
    """The footnote that it calls."""


def spans_of(
    paragraph: Paragraph,
    vocabulary: Vocabulary,
    *,
    whole: bool = True,
    marked: bool = False,
    breaks: bool = False,
) -> list[Span]:
    """Unless `whole`, only this part of it. Unless `marked`, without its marker. With `breaks`, a
    forced line break is a newline.
    """
    spans = _SpanBuilder()
    last: Line | None = None
    for part in paragraph.parts() if whole else [paragraph]:
        for line in part.lines:
            words = line.words[1:] if part.marker and last is None and not marked else line.words
            joint = "" if last is None else line_joint(last, line, vocabulary)
            if joint is None:
                spans.drop_hyphen()
            elif breaks and line in part.forced_lines:
                joint = "\n"
            last, tabs = line, tabs_in(line)
            if not (tabs or part.marker or part.notes) and is_in_one_style(line):
                spans.add_stretch(joint or "", line.text, style_of(words[0], words[0], line), None)
                continue
            joints = [" " if word.follows_space else "" for word in words]
            if marked and part.marker and line is part.lines[0]:
                tabs |= dict.fromkeys(line.words[1:2], False)
            if tabs:
                joints = [
                    "\t" if it in tabs else own for it, own in zip(words, joints, strict=True)
                ]
            joints[:1] = [joint or ""]
            joined = list(zip(joints, words, strict=False))
            spans.add(_without_leaders(joined, tabs) if tabs else joined, line, part.notes)
    return spans.finished()


def verbatim_spans(code: Paragraph, *, whole: bool = True) -> list[Span]:
    """With its indents as spaces, and its line breaks."""
    parts = list(code.parts()) if whole else [code]
    text, done, spans = verbatim_text([it.lines for it in parts]), 0, _SpanBuilder()
    for part in parts:
        for line in part.lines:
            for word in line.words:
                start = text.index(word.plain, done)
                spans.add([(text[done:start], word)], line, part.notes)
                done = start + len(word.plain)
    return spans.finished()


def is_in_one_style(line: Line) -> bool:
    """Whether it has one typeface, size and colour, and no word is raised, linked or marked."""
    last = first = line.words[0]
    run = first.text_run
    look = run.typeface, run.colour, first.size
    for word in line.words:
        if word.shift or word.link or word.is_underlined or word.ground or word.is_leader:
            return False
        # A word lies wholly in its first run if the next word begins in that too.
        if word.text_run is not run:
            run = word.text_run
            if (run.typeface, run.colour, word.size) != look or not last.is_in_one_style:
                return False
        last = word
    return last.last_text_run is last.text_run or last.is_in_one_style


def line_joint(line: Line, following: Line, vocabulary: Vocabulary) -> str | None:
    """What stands between two lines in running text. None if a hyphen has to go."""
    end = line.text
    if vocabulary.is_broken(end[-60:], following.text):
        return None
    is_tight = end.endswith(_JOINS_WITHOUT_SPACE) and len(line.words[-1].text) > 1
    return "" if is_tight or (is_unspaced(end[-1]) and is_unspaced(following.text[0])) else " "


def tabs_in(line: Line) -> dict[Word, bool]:
    """The words after its wide gaps, each with whether dots lead to it."""
    last, widest_space = line.words[0], TAB * line.size
    for word in line.words:
        if word.is_leader or word.left - last.right > widest_space or word.left < last.left:
            break
        last = word
    else:
        return {}
    words = [word for word in line.words if not word.is_leader]
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(words)]
    led = {b for a, b in pairwise(line.words) if a.is_leader and not b.is_leader}
    widest = max(gaps, default=0)
    is_justified = len(gaps) > 1 and widest < min(1.3 * min(gaps), 4 * line.size)
    if widest <= TAB * line.size or (is_justified and not led):
        return {}
    return {it: it in led for it, gap in zip(words[1:], gaps, strict=True) if gap > TAB * line.size}


def style_of(glyphs: Letter | Word, word: Word, line: Line) -> TextStyle:
    """Of one of the word's letters, or of its first."""
    size, text_run = line.size if word.shift else glyphs.size, glyphs.text_run
    return TextStyle(
        text_run.typeface,
        round(size * 2) / 2,
        text_run.colour,
        word.shift,
        word.is_underlined,
        word.link,
        word.ground,
    )


def text_of_cell(cell: Cell, vocabulary: Vocabulary) -> str:
    """Its paragraphs, each on one line, with what goes on over the page."""
    wholes = ([line for part in it.parts() for line in part.lines] for it in cell.paragraphs)
    return "\n".join(running_text(lines, vocabulary) for lines in wholes)


def running_text(lines: list[Line], vocabulary: Vocabulary) -> str:
    if len(lines) == 1:
        return lines[0].text.replace("\xad", "-")
    pieces = [lines[0].text]
    for line, following in pairwise(lines):
        joint = line_joint(line, following, vocabulary)
        pieces[-1] = pieces[-1][:-1] if joint is None else pieces[-1] + joint
        pieces.append(following.text)
    return "".join(pieces).replace("\xad", "-")


class _SpanBuilder:
    def __init__(self) -> None:
        self._spans: list[tuple[list[str], TextStyle, Paragraph | None]] = []
        """The text of each is in pieces."""
        self._look: object = None
        """A word that has this only lengthens the last span. It is cheaper than a `TextStyle`."""

    def add(self, words: list[tuple[str, Word]], line: Line, notes: dict[Word, Paragraph]) -> None:
        """Each word is given after what joins it to the one before."""
        for joint, word in words:
            run = word.text_run
            marks = word.shift, word.is_underlined, word.link, word.ground
            look = run.typeface, run.colour, word.size, marks
            is_even = run is word.last_text_run or word.is_in_one_style
            is_plain = is_even and not word.shift and word not in notes
            if is_plain and look == self._look:
                self._spans[-1][0].append(joint + word.text)
                continue
            note = notes.get(word)
            for glyphs, text in [(word, word.text)] if is_even else _stretches(word):
                self.add_stretch(joint, text, style_of(glyphs, word, line), note)
                joint, note = "", None
            self._look = look if is_plain else None

    def drop_hyphen(self) -> None:
        pieces = self._spans[-1][0]
        pieces[-1] = pieces[-1][:-1]

    def finished(self) -> list[Span]:
        return [
            Span("".join(pieces).replace("\xad", "-"), look, note)
            for pieces, look, note in self._spans
        ]

    def add_stretch(self, joint: str, text: str, look: TextStyle, note: Paragraph | None) -> None:
        """A space is never underlined, linked or raised for the sake of the word after it."""
        self._look = None
        is_marked = look.is_underlined or look.link or look.shift or look.ground or note
        pieces, last_look, last_note = self._spans[-1] if self._spans else ([], None, None)
        if last_look == look and not (note or last_note):
            pieces.append(joint + text)
        elif pieces and joint and is_marked and not last_note:
            pieces.append(joint)
            self._spans.append(([text], look, note))
        elif joint and note:
            self._spans += [([joint], look._replace(shift=0), None), ([text], look, note)]
        else:
            self._spans.append(([joint + text], look, note))


def _without_leaders(
    joined: list[tuple[str, Word]], tabs: dict[Word, bool]
) -> list[tuple[str, Word]]:
    """Dots that lead from a word to a tab become the tab's own."""
    leaders = {
        word for (_, word), (_, after) in pairwise(joined[1:]) if word.is_leader and after in tabs
    }
    return [(joint, word) for joint, word in joined if word not in leaders]


def _stretches(word: Word) -> Iterator[tuple[Letter, str]]:
    for _style, group in groupby(
        word.letters, lambda it: (it.text_run.typeface, it.text_run.colour)
    ):
        letters = list(group)
        yield letters[0], "".join([it.text for it in letters])
