"""A page as plain text, line by line."""

from lembar.pdf.reading.blocks import Block, PageLayout, Paragraph, Table
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.spans import line_joint, text_of_cell


def as_plain_text(page: PageLayout, vocabulary: Vocabulary) -> str:
    texts = ("\n".join(_lines(block, vocabulary)) for block in page.in_order())
    return "\n\n".join(filter(None, texts)).replace("\xad", "-")


def _lines(block: Block, vocabulary: Vocabulary) -> list[str]:
    if isinstance(block, Table):
        rows = ([text_of_cell(cell, vocabulary) for cell in row] for row in block.rows())
        return [" ".join(" ".join(row).split()) for row in rows]
    if isinstance(block, Paragraph):
        return _with_whole_words(block, vocabulary)
    return [line.text for line in block.lines]


def _with_whole_words(paragraph: Paragraph, vocabulary: Vocabulary) -> list[str]:
    """A word that is broken over two lines moves up to the first."""
    texts = [paragraph.lines[0].text]
    for line, following in zip(paragraph.lines, paragraph.lines[1:], strict=False):
        joint, text = line_joint(line, following, vocabulary), following.text
        if joint is None or (not joint and line.text.endswith("-")):
            ending, _space, text = text.partition(" ")
            texts[-1] = texts[-1][: -1 if joint is None else None] + ending
        texts += [text] * bool(text)
    return texts
