"""Text markup annotations over words that were found: ISO 32000, 12.5.6.10."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from lembar.base.measures import Colour
from lembar.pdf.document.annotations.entries import AnnotationFlag
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView, Point, union
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.appearances.annotations import paint_appearance
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.reading.search.search import Match
from lembar.pdf.syntax.objects import Name, Rectangle, as_dict, as_list, put, text

MarkupStyle = Literal["highlight", "underline", "strike_out"]
_SUBTYPES = {"highlight": Name.Highlight, "underline": Name.Underline, "strike_out": Name.StrikeOut}


def mark_up(
    document: Document, matches: Iterable[Match], style: MarkupStyle, colour: Colour
) -> None:
    tags, now = AnnotationTags(document), text(f"{datetime.now(UTC):D:%Y%m%d%H%M%SZ}")
    with Typesetter(document) as typesetter:
        appearance_fonts = AppearanceFonts(document, typesetter)
        for match in matches:
            page = document.pages[match.page]
            turns = round((match.look.degrees - PageView(page).rotation) / 90) % 4
            entries = {
                "/Type": Name.Annot,
                "/Subtype": _SUBTYPES[style],
                "/P": page,
                "/F": AnnotationFlag.PRINT.value,
                "/M": now,
                "/C": colour.rgb,
                "/Rect": union(match.marks),
                "/QuadPoints": [
                    round(it, 3) for mark in match.marks for xy in _quad(mark, turns) for it in xy
                ],
            }
            annotation = as_dict(document.add(entries))
            paint_appearance(document, annotation, appearance_fonts)
            tags.add(page, annotation, Name.Annot, match.text)
            put(page, {"/Annots": [*as_list(page.get("/Annots")), annotation]})
    tags.save()


def _quad(mark: Rectangle, turns: int) -> list[Point]:
    """Along the top of the text, then along its foot. `turns` are clockwise quarters."""
    left, bottom, right, top = mark
    clockwise = [(left, top), (right, top), (right, bottom), (left, bottom)]
    top_left, top_right, bottom_right, bottom_left = clockwise[turns:] + clockwise[:turns]
    return [top_left, top_right, bottom_left, bottom_right]
