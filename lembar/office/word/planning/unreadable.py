"""Text whose font does not say what its characters are, or that is a band of ornaments. Only a
picture keeps it.
"""

from lembar.office.losses import is_illegible
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Paragraph
from lembar.pdf.reading.figures import is_ornament
from lembar.pdf.reading.illustrations import picture_of


def replace_unreadable(page: PageLayout) -> list[Figure]:
    """Puts an empty figure in the place of each such block, and gives those."""
    figures = {it: _figure(it, page) for it in page.in_order() if _is_unreadable(it)}
    for paragraph in (it for aside in page.asides for it in aside.paragraphs):
        figures.pop(paragraph, None)
    if figures:
        for blocks in (page.blocks, *(column.blocks for zone in page.zones for column in zone)):
            blocks[:] = [figures.get(it, it) for it in blocks]
        for outer in (page.header, page.footnotes, page.footer):
            page.blocks += (figures[it] for it in outer if it in figures)
            outer[:] = [it for it in outer if it not in figures]
    return list(figures.values())


def has_unknown_characters(page: PageLayout) -> bool:
    return any(UNKNOWN in it.text for it in page.lines())


def _is_unreadable(block: Block) -> bool:
    if isinstance(block, Paragraph) and all(map(is_ornament, block.lines)):
        return True
    return is_illegible("".join([it.text for it in block.lines]))


def _figure(block: Block, page: PageLayout) -> Figure:
    if isinstance(block, Paragraph):
        return picture_of(block, page, "")
    return Figure(*block.edges, is_drawn=False, objects=getattr(block, "objects", []))
