"""A page as plain text, line by line."""

from lembar.pdf.reading.accounting import missing_lines, paragraphs_in
from lembar.pdf.reading.blocks import Block, PageLayout, Paragraph, Table
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.spans import line_joint, text_of_cell
from lembar.pdf.reading.verbatim import verbatim_text


def plain_text_of(page: PageLayout, warnings: ExtractionWarnings) -> str:
    lines = {block: _lines(block, page.vocabulary) for block in page.in_order()}
    written = ["\n".join(it) for it in lines.values()]
    if missing := set(missing_lines(paragraphs_in(lines), written)):
        warnings.with_restored_text.append(page.index)
        for block, own in lines.items():
            own += [it.text for it in block.lines if it in missing]
    warnings.note_text_only(page)
    return "\n\n".join(filter(None, map("\n".join, lines.values()))).replace("\xad", "-")


def _lines(block: Block, vocabulary: Vocabulary) -> list[str]:
    if isinstance(block, Table):
        rows = ([text_of_cell(cell, vocabulary) for cell in row] for row in block.rows())
        return [" ".join(" ".join(row).split()) for row in rows]
    if not isinstance(block, Paragraph):
        return [line.text for line in block.lines]
    if block.role == "code":
        return [verbatim_text([block.lines])]
    return _with_whole_words(block, vocabulary)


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
