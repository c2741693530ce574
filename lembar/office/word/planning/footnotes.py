"""Whether Word can set a page's footnotes by itself, where they stood."""

from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent, around

_SEPARATOR_REACH, _LONGEST_SEPARATOR = 24.0, 0.6
"""In points above the first note, and as a share of the text's width."""


def can_be_footnotes(page: PageLayout) -> bool:
    """All must be called, in their order, from text that ends above them."""
    if not page.footnotes:
        return False
    callers = (it for it in page.blocks if isinstance(it, Paragraph))
    called = [note for it in callers for note in it.notes.values()]
    is_in_order = set(called) == {it for it in page.footnotes if not it.is_continuation}
    return is_in_order and around(page.blocks).bottom < around(page.footnotes).top


def separators(page: PageLayout) -> list[Extent]:
    """The short rule over the notes, which Word draws too."""
    top, area = around(page.footnotes).top, page.text_area
    above = Extent(
        area.left, max(top - _SEPARATOR_REACH, around(page.blocks).bottom), area.right, top
    )
    rules = (it for it in page.artwork.rules if above.encloses(it, 1))
    return [
        Extent(*it.edges) for it in rules if it.height < it.width < _LONGEST_SEPARATOR * area.width
    ]
