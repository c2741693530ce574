"""Paragraphs and their runs: ECMA-376 part 1, 17.3."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lembar.office.fonts import OfficeFonts
from lembar.office.package import Relationships, escaped, hex_colour
from lembar.office.word.markup import shading, twips, when
from lembar.office.word.numbering import NumberingDefinitions
from lembar.office.word.styles import StyleDefinitions
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.scripts import RIGHT_TO_LEFT
from lembar.pdf.reading.spans import (
    Span,
    TextStyle,
    spans_of,
    style_of,
    tabs_in,
    usual_style,
    verbatim_spans,
)

_SINGLE = 1.17
"""In ems, for a paragraph of one line."""
_TIGHTEST = 0.9
"""In ems: lines are never set closer."""
_ABOVE_BASELINE = 0.8
_LOOSEST_MULTIPLE = 1.3
"""Of single spacing. Wider line spacing is stated as an exact length."""
_UNITS_PER_LINE = 240
_FIRST_SYMBOL = "\u2100"
"""Characters from here on may come from a fallback font, whose lines have another height."""
_LEAST_HANGING_INDENT, _OFF_CENTRE = 0.7, 2
"""In ems."""
_LEAST_END_INDENT_JUSTIFIED, _LEAST_END_INDENT_RAGGED = 1.5, 7
"""In ems. Less space after the longest line may be chance, and is no indent."""
_JUSTIFICATIONS = {"center": "center", "right": "right", "justify": "both"}
_DIRECTED = re.compile(
    f"({RIGHT_TO_LEFT.pattern}+(?:[\\W\\d]+{RIGHT_TO_LEFT.pattern}+)*[^\\w\\t]*)"
)
_PAGE_FIELD = '<w:fldSimple w:instr="PAGE">{}</w:fldSimple>'


def line_leading(paragraph: Paragraph) -> float:
    return max(paragraph.leading or _SINGLE * paragraph.size, _TIGHTEST * paragraph.size)


def top_of(paragraph: Paragraph) -> float:
    """Of its first line's box, as a word processor sets it."""
    return paragraph.lines[0].baseline - _ABOVE_BASELINE * line_leading(paragraph)


def bottom_of(paragraph: Paragraph) -> float:
    return paragraph.lines[-1].baseline + (1 - _ABOVE_BASELINE) * line_leading(paragraph)


class PageNumberField(NamedTuple):
    text: str
    earlier: int
    """How often the same text stands before it in the paragraph, as in "1 May, page 1"."""


@dataclass
class ParagraphPlacement:
    room: Extent
    """What the indents are measured from."""
    space_before: float = 0
    on_new_page: bool = False
    opening: str = ""
    """Runs that come first, such as floating pictures."""
    style: str = "Normal"
    page_number: PageNumberField | None = None
    """It becomes a field, in a header."""


class ParagraphWriter:
    def __init__(self, fonts: OfficeFonts, body: TextStyle) -> None:
        self._fonts = fonts
        self.vocabulary = Vocabulary()
        """That of the page being written."""
        self.styles, self.numbering = StyleDefinitions(fonts, body), NumberingDefinitions()
        self.footnotes: list[str] = []
        self.footnote_links = Relationships()
        self._counted_notes = 0

    def xml(self, paragraph: Paragraph, placement: ParagraphPlacement, links: Relationships) -> str:
        is_counted = self.numbering.counts(paragraph)
        if paragraph.role == "code":
            spans = verbatim_spans(paragraph)
        else:
            is_marked = paragraph.role == "item" and not is_counted
            spans = spans_of(paragraph, self.vocabulary, marked=is_marked, breaks=True)
        look = usual_style(spans)
        style = self.styles.of(paragraph, look, placement.style)
        runs = "".join(
            self._linked(span, pieces, style, links)
            for span, pieces in zip(spans, _around_field(spans, placement.page_number), strict=True)
        )
        properties = [
            when(style != "Normal", f'<w:pStyle w:val="{style}"/>'),
            when(placement.on_new_page, "<w:pageBreakBefore/>"),
        ]
        if is_counted and paragraph.marker:
            line = paragraph.lines[0]
            own = style_of(line.words[0], line.words[0], line)
            plain = own._replace(
                typeface=look.typeface._replace(is_bold=own.typeface.is_bold, is_italic=False),
                size=look.size,
            )
            properties.append(
                self.numbering.properties(
                    paragraph.marker, paragraph.level, self.styles.run_properties(style, plain)
                )
            )
        unmarked = look._replace(is_underlined=False, shift=0, ground=None)
        properties += [
            _rule_below(paragraph),
            shading(hex_colour(paragraph.shading)) if paragraph.shading else "",
            _tab_stops(paragraph, placement.room),
            when(paragraph.is_right_to_left, "<w:bidi/>"),
            self._spacing(paragraph, look, placement.space_before),
            _indents(paragraph, placement.room),
            _justification(paragraph),
            f"<w:rPr>{self.styles.run_properties(style, unmarked)}</w:rPr>",
        ]
        return f"<w:p><w:pPr>{''.join(properties)}</w:pPr>{placement.opening}{runs}</w:p>"

    def _spacing(self, paragraph: Paragraph, look: TextStyle, before: float) -> str:
        """As a multiple where the font's own is known, so that it follows a change of size."""
        leading, single = line_leading(paragraph), self._fonts[look.typeface].line_height
        is_known = single and all(
            line.text.isascii() or max(line.text) < _FIRST_SYMBOL for line in paragraph.lines
        )
        if single and is_known and leading < _LOOSEST_MULTIPLE * single * look.size:
            multiple = round(_UNITS_PER_LINE * leading / (single * look.size))
            line = f'w:line="{multiple}" w:lineRule="auto"'
        else:
            line = f'w:line="{twips(leading)}" w:lineRule="exact"'
        return f'<w:spacing w:before="{twips(max(before, 0))}" {line}/>'

    def _linked(self, span: Span, pieces: list[str], style: str, links: Relationships) -> str:
        look = self.styles.run_properties(style, span.look)
        if span.note:
            return self._footnote(span.note, span.text.strip(), look)
        runs = "".join(
            _PAGE_FIELD.format(_runs(it, look)) if at % 2 else _runs(it, look)
            for at, it in enumerate(pieces)
        )
        if not span.look.link:
            return runs
        link = links.add("hyperlink", span.look.link)
        return f'<w:hyperlink r:id="{link}">{runs}</w:hyperlink>'

    def _footnote(self, note: Paragraph, mark: str, look: str) -> str:
        """Word counts it, if that gives the same mark."""
        is_counted = mark == str(self._counted_notes + 1)
        if is_counted:
            self._counted_notes += 1
        own = "" if is_counted else f"<w:t>{escaped(mark)}</w:t>"
        raised = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
        opening = (
            f'<w:r>{raised}{own or "<w:footnoteRef/>"}</w:r><w:r><w:t xml:space="preserve"> '
            "</w:t></w:r>"
        )
        text = self.xml(note, ParagraphPlacement(note.room, opening=opening), self.footnote_links)
        self.footnotes.append(f'<w:footnote w:id="{len(self.footnotes) + 1}">{text}</w:footnote>')
        custom = when(not is_counted, ' w:customMarkFollows="1"')
        return (
            f"<w:r><w:rPr>{look}</w:rPr><w:footnoteReference{custom} "
            f'w:id="{len(self.footnotes)}"/>{own}</w:r>'
        )


def _around_field(spans: list[Span], number: PageNumberField | None) -> Iterator[list[str]]:
    """Each span's text: whole, or what is before the page's number, the number, and the rest."""
    text, earlier = number or ("", -1)
    for span in spans:
        pieces = span.text.split(text) if text else [span.text]
        if 0 <= earlier < len(pieces) - 1:
            yield [text.join(pieces[: earlier + 1]), text, text.join(pieces[earlier + 1 :])]
        else:
            yield [span.text]
        earlier -= len(pieces) - 1


def _runs(text: str, look: str) -> str:
    runs = []
    for at, piece in enumerate([text] if text.isascii() else _DIRECTED.split(text)):
        if piece:
            is_right_to_left = at % 2 == 1
            properties = look + when(is_right_to_left, "<w:rtl/>")
            typed = escaped(piece).replace("\t", '</w:t><w:tab/><w:t xml:space="preserve">')
            typed = typed.replace("\n", '</w:t><w:br/><w:t xml:space="preserve">')
            stated = f"<w:rPr>{properties}</w:rPr>" if properties else ""
            runs.append(f'<w:r>{stated}<w:t xml:space="preserve">{typed}</w:t></w:r>')
    return "".join(runs)


def _rule_below(paragraph: Paragraph) -> str:
    if not (rule := paragraph.rule_below):
        return ""
    space, eighths = max(int(rule.top - bottom_of(paragraph)), 0), max(round(8 * rule.height), 2)
    line = f'w:val="single" w:sz="{eighths}" w:space="{space}" w:color="{hex_colour(rule.colour)}"'
    return f"<w:pBdr><w:bottom {line}/></w:pBdr>"


def _tab_stops(paragraph: Paragraph, room: Extent) -> str:
    stops = {}
    for line in () if paragraph.is_right_to_left or paragraph.role == "code" else paragraph.lines:
        tabs = tabs_in(line)
        for word, leader in tabs.items():
            is_flush = word is next(reversed(tabs)) and (
                leader or room.right - line.right < line.size
            )
            place = min(line.right, room.right) if is_flush else word.left
            stops[twips(place - room.left)] = f'w:val="{"right" if is_flush else "left"}"' + when(
                leader, ' w:leader="dot"'
            )
    listed = "".join(f'<w:tab {stops[place]} w:pos="{place}"/>' for place in sorted(stops))
    return f"<w:tabs>{listed}</w:tabs>" if listed else ""


def _indents(paragraph: Paragraph, room: Extent) -> str:
    """In a right-to-left paragraph, Word's left is the side where lines start."""
    lines, is_reversed = paragraph.lines, paragraph.is_right_to_left
    alignment = _alignment(paragraph)
    least_end = _LEAST_END_INDENT_JUSTIFIED if alignment == "justify" else _LEAST_END_INDENT_RAGGED

    def start_of(extent: Extent) -> float:
        return max(room.right - extent.right if is_reversed else extent.left - room.left, 0)

    if paragraph.role == "code":
        return f'<w:ind w:left="{twips(start_of(paragraph))}"/>'
    end = paragraph.left - room.left if is_reversed else room.right - paragraph.right
    first = start_of(lines[0])
    rest = min(map(start_of, lines[1:]), default=first)
    if paragraph.role == "item" and (len(lines) == 1 or rest > first + 1):
        rest = max(start_of(lines[0].words[1]), first + _LEAST_HANGING_INDENT * paragraph.size)
    if alignment in ("center", "right"):
        middle = start_of(paragraph) - end if alignment == "center" else 0
        offset = middle if abs(middle) > _OFF_CENTRE * paragraph.size else 0
        first = rest = max(offset, 0)
        end = max(-offset, 0) if alignment == "center" else end
    elif len(lines) < 3 or end < least_end * paragraph.size:
        end = 0
    elif alignment != "justify":
        end -= paragraph.size
    width_left = room.width - max(first, rest) - end
    width_needed = min(paragraph.width, room.width) - 1 - abs(first - rest)
    if width_left < width_needed:
        first, rest, end = max(first - rest, 0), max(rest - first, 0), 0
    shift = (
        f'w:firstLine="{twips(first - rest)}"'
        if first >= rest
        else f'w:hanging="{twips(rest - first)}"'
    )
    return f'<w:ind w:left="{twips(rest)}" w:right="{twips(max(end, 0))}" {shift}/>'


def _alignment(paragraph: Paragraph) -> str:
    """From the side where its lines start. Tabs and markers need that side."""
    alignment = "left" if paragraph.role == "code" else paragraph.alignment
    if paragraph.is_right_to_left:
        alignment = {"left": "right", "right": "left"}.get(alignment, alignment)  # type: ignore[assignment]
    is_anchored = paragraph.marker or any(map(tabs_in, paragraph.lines))
    return "left" if is_anchored and alignment != "justify" else alignment


def _justification(paragraph: Paragraph) -> str:
    name = _JUSTIFICATIONS.get(_alignment(paragraph))
    return f'<w:jc w:val="{name}"/>' if name else ""
