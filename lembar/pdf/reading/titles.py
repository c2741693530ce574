"""Whether a paragraph's words could be a title, whatever their type."""

import re

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.list_markers import marker_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.spans import tabs_in
from lembar.pdf.reading.tables.entries import has_leader
from lembar.pdf.reading.words import Line

SECTION_NUMBER = re.compile(r"(?:[IVX]+\.|[A-Z]\.|\d{1,2}\.?|(?:\d{1,2}|[A-Z])(\.\d{1,2})+\.?) ")
SUBSECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? [^\W\d]")
_A_WORD = re.compile(r"[^\W\d_¹²³⁰-₎]{2}")
LABELLED_VALUE = re.compile(r"[^:]{2,25}: *[+$€£(]?\d[\d\W]{3}|.*(?:\w@\w|www\.|://)")
_DATE = re.compile(r"(?:\w+,? )?(?:\d{1,2}\w{0,2}\.? \w+|\w+ \d{1,2}\w{0,2}),? (?:19|20)\d\d")
STOPS = ".,;。，；،"


def reads_as_title(paragraph: Paragraph) -> bool:
    if len(paragraph.lines) > LAYOUT.most_heading_lines:
        return False
    text = paragraph.text
    if len(text) > LAYOUT.longest_heading or not _A_WORD.search(text) or text[-1] in ",;":
        return False
    if text[-1] in STOPS and len(text) > LAYOUT.longest_heading_sentence:
        return False
    if (marker := marker_of(paragraph.lines[0])) and marker.counting == "bullet":
        return False
    if text[0] in "©=" or LABELLED_VALUE.match(text) or _DATE.fullmatch(text):
        return False
    return not is_a_row(paragraph.lines[-1])


def is_a_row(line: Line) -> bool:
    """Of a table's header or of the contents. A tab after a section's number makes none."""
    tabs = tabs_in(line)
    numbering = (
        line.words[1:3] if line.words[1:] and line.words[1].text[0].isdigit() else line.words[1:2]
    )
    after_label = len(tabs) == 1 and next(iter(tabs)) in numbering
    is_numbered = after_label and (
        SECTION_NUMBER.match(line.text) or marker_of(line) or len(numbering) > 1
    )
    return has_leader([line]) or (bool(tabs) and not is_numbered)
