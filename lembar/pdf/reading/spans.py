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
from lembar.pdf.reading.words import TAB, Line, Word

_JOINS_WITHOUT_SPACE = ("-", "‐", "/", "\xad")


class TextStyle(NamedTuple):
    typeface: Typeface
    size: float
    colour: Rgb
    shift: int
    is_underlined: bool
    link: str


class Span(NamedTuple):
    text: str
    """A tab stands for a wide gap."""
    look: TextStyle
    note: Paragraph | None = None
    """The footnote that it calls."""


def spans_of(
    paragraph: Paragraph, vocabulary: Vocabulary, *, whole: bool = True, marked: bool = False
) -> list[Span]:
    """Unless `whole`, only this part of it. Unless `marked`, without its marker."""
    spans: list[Span] = []
    last: Line | None = None
    for part in paragraph.parts() if whole else [paragraph]:
        for line in part.lines:
            words = line.words[1:] if part.marker and last is None and not marked else line.words
            joint = "" if last is None else line_joint(last, line, vocabulary)
            if joint is None:
                spans[-1] = spans[-1]._replace(text=spans[-1].text[:-1])
            tabs = tabs_in(line)
            for word, after in zip(words, [*words[1:], None], strict=True):
                if word.is_leader and after in tabs and spans:
                    continue
                if word is not words[0]:
                    is_tabbed = word in tabs or (
                        marked and part.marker and word is part.lines[0].words[1]
                    )
                    joint = "\t" if is_tabbed else " " * word.follows_space
                _add(spans, joint or "", word, line, part.notes.get(word))
            last = line
    return [
        it._replace(text=it.text.replace("\xad", "-")) if "\xad" in it.text else it for it in spans
    ]


def line_joint(line: Line, following: Line, vocabulary: Vocabulary) -> str | None:
    """What stands between two lines in running text. None if a hyphen has to go."""
    end = line.text
    if vocabulary.is_broken(end[-60:], following.text):
        return None
    is_tight = end.endswith(_JOINS_WITHOUT_SPACE) and len(line.words[-1].text) > 1
    return "" if is_tight or (is_unspaced(end[-1]) and is_unspaced(following.text[0])) else " "


def tabs_in(line: Line) -> dict[Word, bool]:
    """The words after its wide gaps, each with whether dots lead to it."""
    words = [word for word in line.words if not word.is_leader]
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(words)]
    led = {b for a, b in pairwise(line.words) if a.is_leader and not b.is_leader}
    widest = max(gaps, default=0)
    is_justified = len(gaps) > 1 and widest < min(1.3 * min(gaps), 4 * line.size)
    if widest <= TAB * line.size or (is_justified and not led):
        return {}
    return {it: it in led for it, gap in zip(words[1:], gaps, strict=True) if gap > TAB * line.size}


def usual_style(spans: list[Span]) -> TextStyle:
    lengths: dict[TextStyle, int] = {}
    for span in spans:
        lengths[span.look] = lengths.get(span.look, 0) + len(span.text)
    return max(lengths, key=lengths.__getitem__)


def style_of(letter: Letter, word: Word, line: Line) -> TextStyle:
    size, text_run = line.size if word.shift else letter.size, letter.text_run
    return TextStyle(
        text_run.typeface,
        round(size * 2) / 2,
        text_run.colour,
        word.shift,
        word.is_underlined,
        word.link,
    )


def text_of_cell(cell: Cell, vocabulary: Vocabulary) -> str:
    """Its paragraphs, each on one line."""
    return "\n".join(running_text(it.lines, vocabulary) for it in cell.paragraphs)


def running_text(lines: list[Line], vocabulary: Vocabulary) -> str:
    pieces = [lines[0].text]
    for line, following in pairwise(lines):
        joint = line_joint(line, following, vocabulary)
        pieces[-1] = pieces[-1][:-1] if joint is None else pieces[-1] + joint
        pieces.append(following.text)
    return "".join(pieces).replace("\xad", "-")


def _add(spans: list[Span], joint: str, word: Word, line: Line, note: Paragraph | None) -> None:
    for letter, text in _stretches(word):
        look, last = style_of(letter, word, line), spans[-1] if spans else None
        if last and last.look == look and not (note or last.note):
            spans[-1] = Span(last.text + joint + text, look)
        elif (
            last
            and joint
            and (look.is_underlined or look.link or look.shift or note)
            and not last.note
        ):
            spans[-1:] = [last._replace(text=last.text + joint), Span(text, look, note)]
        elif joint and note:
            spans += [Span(joint, look._replace(shift=0)), Span(text, look, note)]
        else:
            spans.append(Span(joint + text, look, note))
        joint, note = "", None


def _stretches(word: Word) -> Iterator[tuple[Letter, str]]:
    first = word.letters[0]
    if first.text_run is word.letters[-1].text_run:
        yield first, word.text
        return
    for _style, group in groupby(
        word.letters, lambda it: (it.text_run.typeface, it.text_run.colour)
    ):
        letters = list(group)
        yield letters[0], "".join([it.text for it in letters])
