"""Pages as GitHub's Markdown: headings, lists, tables, code, emphasis, links and footnotes."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from urllib.parse import quote

from lembar.pdf.fonts.typefaces import Typeface
from lembar.pdf.reading.accounting import missing_lines, parts_begun_in
from lembar.pdf.reading.blocks import Block, Cell, Figure, Paragraph, Table
from lembar.pdf.reading.continuous_text import ContinuousPage, Entry
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.illustrations import alternative_text, as_figure
from lembar.pdf.reading.spans import Span, is_in_one_style, running_text, spans_of
from lembar.pdf.reading.words import Line, without_style

_MARKUP = re.compile(r"[\\`*\[\]<~|]|_(?:(?<![^\W_]_)|(?![^\W_]))|&(?=#?\w+;)|!$")
_MAY_BE_MARKUP = re.compile(r"[\\`*\[\]<~|_&!]")
"""It is several times quicker to look for."""
_STARTS_A_BLOCK = re.compile(r"^[#>+=-]|#$")
_LIKE_A_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?= |$)")
_AFTER_A_CALL = re.compile(r"(\[\^[\d-]+\])([(:])")
_WORDS_WITHIN = re.compile(r"\w(?:.*\w)?", re.DOTALL)
_LINK_TARGET = re.compile(r"(\\.)|\]\([^)\s]*\)")
_BACKTICKS = re.compile("`+")
_SHORTEST_FENCE = 3


def markdown_of(
    page: ContinuousPage, warnings: ExtractionWarnings, pictures: Mapping[Block, str] | None = None
) -> str:
    """It begins with the line breaks that part it from the page before.

    `pictures` has the names of the files that show its figures and formulas.
    """
    pictures, layout = pictures or {}, page.layout
    writer = _PageWriter(page, pictures)
    texts = {entry.block: writer.entry(entry) for entry in page.entries}
    texts |= {note: writer.note(note) for note in page.notes}
    due = {block: parts_begun_in(block) for block in texts}
    written = [_as_read(block, text) for block, text in texts.items()]
    if missing := set(missing_lines((it for some in due.values() for it in some), written)):
        warnings.with_restored_text.append(layout.index)
        for block, parts in due.items():
            texts[block] += _as_it_is([it for part in parts for it in part.lines if it in missing])
    warnings.note_text_only(layout, pictures)
    return "".join(texts.values())


class _PageWriter:
    def __init__(self, page: ContinuousPage, pictures: Mapping[Block, str]) -> None:
        self._layout, self._notes, self._pictures = page.layout, page.notes, pictures

    def entry(self, entry: Entry) -> str:
        block = entry.block
        if isinstance(block, Table):
            return "".join(self._table(block, entry.joins))
        if block in self._pictures and (figure := as_figure(block, self._layout)):
            return _picture(figure, self._pictures[block])
        if isinstance(block, Figure):
            return _as_it_is(block.lines)
        if block.role == "code":
            return f"\n\n{_fenced(block.verbatim)}"
        text = self._inline(block)
        if block.role == "heading":
            return f"\n\n{'#' * block.level} {_STARTS_A_BLOCK.sub(_backslashed, text)}"
        if not (marker := block.marker):
            opening = f"  \n{'    ' * entry.depth}" if entry.joins else "\n\n"
            return opening + _as_block(text)
        if not entry.depth:
            return f"\n\n{_as_block(f'{_escaped(marker.text)} {text}')}"
        own = "" if marker.counting == "bullet" else f" {_as_block(_escaped(marker.text))}"
        bullet = f"{marker.number}." if marker.counting == "digits" else f"-{own}"
        opening = "\n" if entry.joins else "\n\n"
        return f"{opening}{'    ' * (entry.depth - 1)}{bullet} {_as_block(text)}"

    def note(self, note: Paragraph) -> str:
        return f"\n\n[^{self._notes[note]}]: {_as_block(self._inline(note))}"

    def _table(self, table: Table, joins: bool) -> Iterator[str]:
        yield "" if joins else "\n"
        for at, row in enumerate(table.rows()[table.repeated_rows if joins else 0 :]):
            texts = [""] * (len(table.xs) - 1)
            for cell in row:
                texts[cell.columns.start] = self._cell(cell)
            yield f"\n| {' | '.join(texts)} |"
            if not (at or joins):
                yield f"\n|{' --- |' * len(texts)}"

    def _cell(self, cell: Cell) -> str:
        return "<br>".join(
            [
                f"{_escaped(it.marker.text)} {self._inline(it)}" if it.marker else self._inline(it)
                for it in cell.paragraphs
                if not it.is_continuation
            ]
        )

    def _inline(self, paragraph: Paragraph) -> str:
        if (face := _only_typeface(paragraph)) is None:
            return self._mixed(paragraph)
        text = running_text(paragraph.lines, self._layout.vocabulary)
        if paragraph.marker:
            text = text.removeprefix(paragraph.lines[0].words[0].text).lstrip()
        return _emphasised(_escaped(text), "" if paragraph.role == "heading" else _stars(face))

    def _mixed(self, paragraph: Paragraph) -> str:
        is_heading, pieces = paragraph.role == "heading", []
        spans = spans_of(paragraph, self._layout.vocabulary)
        for link, linked in groupby(spans, lambda it: it.look.link):
            groups = groupby(linked, lambda span: "" if is_heading else _emphasis(span))
            text = "".join(_emphasised("".join(map(self._text, it)), stars) for stars, it in groups)
            lead = " " * text.startswith(" ")
            pieces.append(
                f"{lead}[{text.lstrip()}]({quote(link, safe=':/?#@&=+,;%~')})" if link else text
            )
        text = "".join(pieces).strip()
        return _AFTER_A_CALL.sub(r"\1\\\2", text) if self._notes else text

    def _text(self, span: Span) -> str:
        if span.note in self._notes:
            return f"[^{self._notes[span.note]}]"
        return _escaped(without_style(span.text, span.look.shift).replace("\t", " "))


def _as_read(block: Block, markdown: str) -> str:
    """Without the addresses of its links, which stand in the midst of its lines."""
    is_code = isinstance(block, Paragraph) and block.role == "code"
    return _LINK_TARGET.sub(r"\1", markdown) if "](" in markdown and not is_code else markdown


def _as_it_is(lines: list[Line]) -> str:
    return f"\n\n{_as_block(_escaped(' '.join(it.text for it in lines)))}" if lines else ""


def _picture(figure: Figure, name: str) -> str:
    """Its labels stay in its alternative text, where a search finds them."""
    return f"\n\n![{_escaped(alternative_text(figure))}]({quote(name)})"


def _fenced(code: str) -> str:
    longest = max(map(len, _BACKTICKS.findall(code)), default=0)
    fence = "`" * max(longest + 1, _SHORTEST_FENCE)
    return f"{fence}\n{code}\n{fence}"


def _only_typeface(paragraph: Paragraph) -> Typeface | None:
    """None unless it is plain text throughout, as most are, and so needs no spans."""
    if paragraph.notes or paragraph.next_part:
        return None
    face = paragraph.lines[0].words[0].text_run.typeface
    for line in paragraph.lines:
        if line.words[0].text_run.typeface != face or not is_in_one_style(line):
            return None
    return face


def _emphasis(span: Span) -> str:
    return "" if span.note or span.look.shift else _stars(span.look.typeface)


def _stars(face: Typeface) -> str:
    return "*" * (2 * face.is_bold + face.is_italic)


def _emphasised(text: str, stars: str) -> str:
    """Stars count only next to a letter, so spaces and punctuation stay outside them."""
    if not (stars and (core := _WORDS_WITHIN.search(text))):
        return text
    lead, tail = text[: core.start()], text[core.end() :]
    return text if lead.endswith("\\") else f"{lead}{stars}{core[0]}{stars}{tail}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(_backslashed, text) if _MAY_BE_MARKUP.search(text) else text


def _as_block(text: str) -> str:
    if text[:1].isalpha() and not text.endswith("#"):
        return text
    return _LIKE_A_NUMBERED_ITEM.sub(r"\1\\\2", _STARTS_A_BLOCK.sub(_backslashed, text))


def _backslashed(found: re.Match[str]) -> str:
    return f"\\{found[0]}"
