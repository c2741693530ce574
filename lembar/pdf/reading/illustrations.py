"""The blocks that only a picture shows as they are, and the words that stand for each."""

from collections.abc import Sequence

from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Paragraph
from lembar.pdf.reading.tags import Tags
from lembar.pdf.syntax.objects import Dictionary

_FORMULA_MARGIN = 0.25
"""In ems. Large signs and accents reach out of a line's box."""


def as_figure(block: Block, page: PageLayout) -> Figure | None:
    """A figure itself, or one that shows a formula and has its text as the description."""
    if isinstance(block, Figure):
        return block
    if not (isinstance(block, Paragraph) and block.role == "formula"):
        return None
    return picture_of(block, page, " ".join(it.text for it in block.parts()))


def picture_of(block: Paragraph, page: PageLayout, description: str) -> Figure:
    margin, paper = _FORMULA_MARGIN * block.size, page.frame.page
    return Figure(
        max(block.left - margin, 0),
        max(block.top - margin, 0),
        min(block.right + margin, paper.right),
        min(block.bottom + margin, paper.bottom),
        is_drawn=False,
        description=description,
    )


def alternative_text(figure: Figure) -> str:
    """For a picture that has the figure's labels in it."""
    return " ".join(" ".join([figure.description, *(it.text for it in figure.lines)]).split())


def describe_figures(page: PageLayout, dictionary: Dictionary, tags: Tags) -> None:
    """By their tags, or else by their captions."""
    for at, block in enumerate(page.blocks):
        if isinstance(block, Figure):
            mcids = dict.fromkeys(it.marking.mcid for it in block.objects)
            tagged = " ".join(tags.alternative_texts(dictionary, mcids))
            block.description = tagged or _caption_of(block, page.blocks[max(at - 1, 0) : at + 2])


def _caption_of(figure: Figure, beside: Sequence[Block]) -> str:
    """The nearer, if there is one on each side."""
    captions = [it for it in beside if isinstance(it, Paragraph) and it.role == "caption"]
    return max(captions, key=figure.shared_height).text if captions else ""
