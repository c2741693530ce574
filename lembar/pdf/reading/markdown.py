"""Paragraphs as Markdown. Headings are told by their size and weight."""

import re
from collections import Counter
from collections.abc import Iterator

from lembar.pdf.reading.paragraphs import LIST_MARKER, Paragraph, compounds_in, run_together
from lembar.pdf.reading.words import Style

_LARGER = 1.15
_LONGEST_HEADING = 150
_DEEPEST_HEADING = 6
_MARKUP = re.compile(r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-]|#$")
_SECTION_NUMBER = re.compile(r"[IVX\d][IVX\d.]*\. ")
_LIKE_A_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?= |$)")


def as_markdown(paragraphs: list[Paragraph]) -> str:
    return "".join(_pieces(run_together(paragraphs))).lstrip() + "\n"


def _pieces(paragraphs: list[Paragraph]) -> Iterator[str]:
    compounds, body = compounds_in(paragraphs), _body_style(paragraphs)
    sizes = sorted({p.style.size for p in paragraphs if _is_heading(p, body)}, reverse=True)
    open_items: list[float] = []
    for paragraph in paragraphs:
        text = paragraph.as_one_line(compounds)
        if _is_heading(paragraph, body):
            level = min(sizes.index(paragraph.style.size) + 1, _DEEPEST_HEADING)
            yield f"\n\n{'#' * level} {_escaped(text)}"
        elif marker := LIST_MARKER.match(text):
            yield "\n" if open_items else "\n\n"
            open_items = _outer_items(open_items, paragraph)
            bullet = f"{marker[1]}." if marker[1] else "-"
            yield f"{'    ' * len(open_items)}{bullet} {_escaped(text[marker.end() :])}"
            open_items.append(paragraph.left)
            continue
        else:
            yield "\n\n" + _LIKE_A_NUMBERED_ITEM.sub(r"\1\\\2", _escaped(text))
        open_items = []


def _outer_items(lefts: list[float], item: Paragraph) -> list[float]:
    """A far greater indent is the next column, and not a deeper level."""
    outer = [left for left in lefts if left < item.left - item.style.size / 2]
    return outer if outer and item.left - outer[-1] < 6 * item.style.size else []


def _body_style(paragraphs: list[Paragraph]) -> Style:
    letters: Counter[Style] = Counter()
    for paragraph in paragraphs:
        letters[paragraph.style] += sum(map(len, paragraph.lines))
    return letters.most_common(1)[0][0]


def _is_heading(paragraph: Paragraph, body: Style) -> bool:
    text = " ".join(paragraph.lines)
    marker = LIST_MARKER.match(text)
    if len(text) > _LONGEST_HEADING or not re.search(r"[^\W\d]{2}", text):
        return False
    size, quarter_turns, is_bold = paragraph.style
    if (marker and not marker[1]) or quarter_turns != body.quarter_turns:
        return False
    is_title = text.isupper() and _SECTION_NUMBER.match(text)
    stands_out = is_title or (is_bold and not body.is_bold and size >= body.size)
    return size >= _LARGER * body.size or bool(stands_out and text[-1] not in ".,;")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
