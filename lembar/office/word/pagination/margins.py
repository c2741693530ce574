"""The margins of a stretch of pages: those under which the fewest paragraphs need an indent."""

from collections.abc import Sequence
from statistics import median_low

from lembar.office.word.pagination.page_edges import depth_of, goes_on, is_continued, top_of
from lembar.office.word.pagination.stretches import Stretch, is_same_size
from lembar.office.word.plan import LEAST_LINE, Item, PagePlan, ParagraphPlan, TablePlan, extent_of
from lembar.pdf.reading.extent import Extent, around

_USUAL_MARGIN, _NARROWEST_TEXT, _LEAST_MARGIN = 72.0, 36.0, 0.1
"""In points."""
_TIGHT_SPARE, _AMPLE_SPARE = 5.5, 30.0
"""In points, under the longest page. With little, a paragraph runs over where it did. With more, a
line that a reader's fonts add still fits.
"""
_LEAST_GUTTER, _MIRROR_TOLERANCE = 6.0, 4.0
"""In points: between the left margins of facing pages, and from being each other's mirror image."""
_MOST_CANDIDATES = 12


def gutter_of(stretches: Sequence[Stretch]) -> float:
    """How much farther right the text of odd pages stands, if facing pages mirror each other."""
    size = max(stretches, key=lambda it: len(it.pages)).pages[0].size
    sides: tuple[list[Extent], list[Extent]] = [], []
    for number, page in (it for stretch in stretches for it in stretch.numbered()):
        if is_same_size(size, page.size) and (prose := _prose(page.items)):
            sides[number % 2].append(span_of(prose))
    if min(map(len, sides)) < 2:
        return 0
    even, odd = (median_low([it.left for it in side]) for side in sides)
    is_mirrored = (
        abs(size.width - median_low([it.right for it in sides[1]]) - even) < _MIRROR_TOLERANCE
    )
    return odd - even if is_mirrored and abs(odd - even) > _LEAST_GUTTER else 0


def text_area_of(stretch: Stretch, gutter: float) -> Extent:
    """That of its odd pages."""
    size = stretch.pages[0].size
    shifted = [(gutter * (1 - number % 2), it) for number, it in stretch.numbered() if it.bands]
    if not shifted:
        margin = min(_USUAL_MARGIN, size.width / 4, size.height / 4)
        return Extent(margin, margin, size.right - margin, size.bottom - margin)
    left, right = _sides(shifted, size)
    left = max(min(left, size.right - _NARROWEST_TEXT), _LEAST_MARGIN)
    right = min(max(right, left + _NARROWEST_TEXT), size.right - _LEAST_MARGIN)
    top = _top([page for _shift, page in shifted])
    return Extent(left, top, right, min(_bottom(stretch.pages, top), size.bottom - _LEAST_MARGIN))


def span_of(items: Sequence[Item]) -> Extent:
    """By its paragraphs, as a table or a picture may stick out."""
    return extent_of([it for it in items if isinstance(it, ParagraphPlan)] or items)


def _prose(items: Sequence[Item]) -> list[ParagraphPlan]:
    return [it for it in items if isinstance(it, ParagraphPlan) and it.line_count > 1]


def _sides(pages: list[tuple[float, PagePlan]], size: Extent) -> tuple[float, float]:
    """Columns fill the text's width, so where there are any, they decide."""
    in_columns = [
        (shift, around(map(span_of, band)))
        for shift, page in pages
        for band in page.bands
        if band[1:]
    ]
    if in_columns:
        tallest = sorted(in_columns, key=lambda it: it[1].height)[len(in_columns) // 2 :]
        rights = sorted(shift + it.right for shift, it in tallest)
        return median_low([shift + it.left for shift, it in tallest]), rights[len(rights) // 2]
    spans = [(shift, _wider(span_of(page.items), page.items)) for shift, page in pages]
    lefts = sorted(shift + it.left for shift, it in spans)
    left, rights = (
        lefts[len(lefts) // 4],
        sorted((shift + it.right for shift, it in spans), reverse=True),
    )
    paragraphs = [
        (shift, it) for shift, page in pages for it in page.items if isinstance(it, ParagraphPlan)
    ]

    def unindented(right: float) -> int:
        return sum(it.right <= right - shift <= it.left + it.widest for shift, it in paragraphs)

    candidates = rights[:: max(len(rights) // _MOST_CANDIDATES, 1)]
    mirrored = [size.right - left] if size.right - left >= rights[len(rights) // 2] - 1 else []
    return left, max([*mirrored, *candidates], key=unindented)


def _wider(span: Extent, items: Sequence[Item]) -> Extent:
    """A page without prose shows its margins by all that it has."""
    return (
        span
        if _prose(items) and not any(_is_layout(it) for it in items)
        else around([span, *items])
    )


def _is_layout(item: Item) -> bool:
    return isinstance(item, TablePlan) and item.is_layout


def _top(pages: list[PagePlan]) -> float:
    top = min(top_of(it) - LEAST_LINE * isinstance(it.bands[0][0][0], TablePlan) for it in pages)
    if top > 2 * _USUAL_MARGIN and not any(map(is_continued, pages[1:])):
        headers = (around(it.header).bottom for it in pages if it.header)
        top = min(top, max(_USUAL_MARGIN, *headers, 0))
    return max(top, _LEAST_MARGIN)


def _bottom(pages: list[PagePlan], top: float) -> float:
    depth, size = max(map(depth_of, pages)), pages[0].size
    if any(map(goes_on, pages[:-1])) or any(it.footnotes for it in pages):
        return depth + _TIGHT_SPARE
    footer = min((around(it.footer).top for it in pages if it.footer), default=size.bottom)
    ample = max(depth + _AMPLE_SPARE, size.bottom - min(top, _USUAL_MARGIN))
    return max(min(ample, footer), depth + _TIGHT_SPARE)
