"""Blocks as paragraphs and list items, with broken words made whole."""

import re
import unicodedata
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from lembar.pdf.reading.blocks import Block, Line
from lembar.pdf.reading.words import Style

# Word's bullets lie in the private use area.
LIST_MARKER = re.compile(r"(?:[•◦▪▫■□●○‣⁃·➢✓\ue000-\uf8ff] ?|[-–*] |(\d{1,3})[.)] )(?=\S)")
_COMPOUND = re.compile(r"\b\w+-\w+")
_SENTENCE_ENDS = (".", ":", "!", "?", "”", '"', "。")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "THAI")


@dataclass(frozen=True)
class Paragraph:
    lines: list[str]
    style: Style
    left: float

    def whole_lines(self, compounds: Set[str]) -> list[str]:
        """A word that is broken over two lines moves up to the first."""
        lines = self.lines[:1]
        for line in self.lines[1:]:
            if re.search(r"\w[-\xad]$", lines[-1]):
                ending, _, line = line.partition(" ")
                lines[-1] = _rejoined(lines[-1], ending, compounds)
            if line:
                lines.append(line)
        return lines

    def as_one_line(self, compounds: Set[str]) -> str:
        first, *rest = self.whole_lines(compounds)
        return first + "".join(line if is_unspaced(line[0]) else f" {line}" for line in rest)


def paragraphs_of(block: Block) -> Iterator[Paragraph]:
    lines = block.lines[:1]
    for line in block.lines[1:]:
        if _begins_paragraph(line, lines, block):
            yield _paragraph(lines)
            lines = []
        lines.append(line)
    yield _paragraph(lines)


def run_together(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Joins the halves of a paragraph that runs on into the next column or page."""
    joined = paragraphs[:1]
    for paragraph in paragraphs[1:]:
        last = joined[-1]
        is_unfinished = len(last.lines) > 1 and not last.lines[-1].endswith(_SENTENCE_ENDS)
        if is_unfinished and paragraph.style == last.style and paragraph.lines[0][0].islower():
            joined[-1] = replace(last, lines=last.lines + paragraph.lines)
        else:
            joined.append(paragraph)
    return joined


def compounds_in(paragraphs: list[Paragraph]) -> set[str]:
    """Words that have a hyphen of their own, which they keep at the end of a line too."""
    lines = (line for paragraph in paragraphs for line in paragraph.lines if "-" in line)
    return {word.lower() for line in lines for word in _COMPOUND.findall(line)}


def is_unspaced(character: str) -> bool:
    """Whether its script writes no spaces between words."""
    return unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


def _begins_paragraph(line: Line, above: list[Line], block: Block) -> bool:
    last, size = above[-1], line.style.size
    if LIST_MARKER.match(line.text):
        return True
    if line.style.is_bold != last.style.is_bold and not line.text[0].islower():
        return True
    if LIST_MARKER.match(above[0].text):
        return last.text.endswith(_SENTENCE_ENDS) and line.box.left < last.box.left - size / 2
    is_indented = line.box.left > last.box.left + size * 0.7
    follows_short_line = last.box.right < block.box.right - 6 * size
    return last.text.endswith(_SENTENCE_ENDS) and (is_indented or follows_short_line)


def _paragraph(lines: list[Line]) -> Paragraph:
    size = round(lines[0].style.size * 2) / 2
    is_bold = all(line.style.is_bold for line in lines)
    style = lines[0].style._replace(size=size, is_bold=is_bold)
    return Paragraph([line.text for line in lines], style, lines[0].box.left)


def _rejoined(line: str, ending: str, compounds: Set[str]) -> str:
    word = _COMPOUND.search(line.rpartition(" ")[2] + ending)
    is_compound = not ending[:1].islower() or (word and word[0].lower() in compounds)
    return (line if is_compound and line[-1] == "-" else line[:-1]) + ending
