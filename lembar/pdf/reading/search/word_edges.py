"""Where the words and numbers of plain text begin and end.

A place is between two characters, counted as in a slice.
"""

import re
import unicodedata
from collections.abc import Iterator

from lembar.pdf.reading.search.identifiers import Span

UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u2e80-\ud7ff]")
"""These show no edges: they have no spaces, or join their particles to the word, as Korean does."""
# PDFium reports a hyphen at the end of a line as U+0002 or U+FFFE.
HYPHENATION = r"(?:[\x02\ufffe\xad]\s{0,4}| ?[-‐‑¬] ?[\r\n]\s{0,4})"
APOSTROPHES = "'’ʼ´`"
DASHES = "-‐‑‒–—−"
COLONS = ":："
SHIFT = "\u200a"
"""The space that stands before a raised or lowered word, and after it, where the page has none."""
TAB = "\t"
"""The space between a label and its value, where they stand in two cells."""
NEGATION = re.compile(rf"(?<=n)[{APOSTROPHES}]t\b", re.IGNORECASE)
"""`Don't` does not hold `Don`, as `Ann's` holds `Ann`."""

_LETTER = r"[^\W\d_]"
_BREAK_AHEAD = re.compile(rf"(?<={_LETTER}){HYPHENATION}(?={_LETTER})")
_BREAK_BEHIND = re.compile(_BREAK_AHEAD.pattern.removesuffix(f"(?={_LETTER})") + r"\Z")
_LONGEST_BREAK = 8
_INSIDE_WORDS = "¨ˆˇ˜˘˙˚˝¸\u200c\u200d"
"""Accents that are drawn by themselves, and joiners."""
_FIGURES = re.compile(r"\d+(?:[.,'’]\d+)+")
_NUMBER = re.compile(r"\d{1,3}(?:[.,'’]\d\d)*(?:[.,'’]\d{3})+(?:[.,]\d+)?|\d+\.\d+|\d+,\d\d?")
_LONGEST_NUMBER = 40
_LONE_LETTER_BEHIND = re.compile(r"(?<![^\s(\"“])[^\W\d_] \Z")
_LONE_LETTER_AHEAD = re.compile(r" [^\W\d_](?!\w)")


def is_in_word(character: str) -> bool:
    if not character or character in APOSTROPHES or UNSPACED_SCRIPT.match(character):
        return False
    return unicodedata.category(character)[0] in "LMN" or character in _INSIDE_WORDS


def neighbours(text: str, place: int) -> tuple[str, str]:
    """The characters on each side, as they would stand if no word were hyphenated."""
    before, after = text[max(place - 1, 0) : place], text[place : place + 1]
    if (ahead := _past_break(text, place)) > place:
        after = text[ahead]
    elif (behind := _before_break(text, place)) < place:
        before = text[behind - 1]
    return before, after


def figures_around(text: str, place: int) -> re.Match[str] | None:
    """The digits with points or commas among them that the place is inside."""
    if not any(map(str.isdecimal, text[max(place - 1, 0) : place + 1])):
        return None
    near = _FIGURES.finditer(text, max(place - _LONGEST_NUMBER, 0), place + _LONGEST_NUMBER)
    return next((found for found in near if found.start() < place < found.end()), None)


def is_one_number(figures: str) -> bool:
    """`12,500.25` is, and a date or a row of a CSV file is not."""
    return bool(_NUMBER.fullmatch(figures))


def whole_words(text: str, span: Span) -> Span:
    """Widened to the edges of its words, past apostrophes and the points in a number."""
    start, end = span
    while is_in_word(text[start]) and start:
        behind = _before_break(text, start) - _is_link(text, start - 1)
        if not is_in_word(text[behind - 1]):
            break
        start = behind - 1
    while is_in_word(text[end - 1]) and end < len(text):
        ahead = _past_break(text, end) + _is_link(text, end)
        if not is_in_word(text[ahead]):
            break
        end = ahead + 1
    return start, end


def with_lone_letters(text: str, span: Span) -> Span:
    """In `A N N U A L` nothing tells where a word ends."""
    start, end = span
    while _LONE_LETTER_BEHIND.search(text, max(start - 2, 0), start):
        start -= 2
    while _LONE_LETTER_AHEAD.match(text, end):
        end += 2
    return start, end


def hyphenated_words(text: str) -> Iterator[Span]:
    for found in _BREAK_AHEAD.finditer(text):
        if _is_one_word(text, found):
            yield whole_words(text, (found.start() - 1, found.end() + 1))


def _is_link(text: str, at: int) -> bool:
    if not 0 < at < len(text) - 1:
        return False
    is_in_figures = text[at] in ".," and (text[at - 1] + text[at + 1]).isdecimal()
    return is_in_figures or text[at] in APOSTROPHES


def _past_break(text: str, place: int) -> int:
    found = _BREAK_AHEAD.match(text, place)
    return found.end() if found and _is_one_word(text, found) else place


def _before_break(text: str, place: int) -> int:
    if not text[place : place + 1].isalpha():
        return place
    found = _BREAK_BEHIND.search(text, max(place - _LONGEST_BREAK, 0), place)
    return found.start() if found and _is_one_word(text, found) else place


def _is_one_word(text: str, hyphenation: re.Match[str]) -> bool:
    """`Ann-` before `ual` is half a word. Before `Marie` it is a whole one."""
    return not (text[hyphenation.start() - 1].islower() and text[hyphenation.end()].isupper())
