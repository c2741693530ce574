"""The words of an earlier recognition, which a scan holds as invisible text, as if just read."""

from lembar.pdf.content.state import INVISIBLE
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.pixels.arrays import Pixels
from lembar.pdf.operations.ocr.baselines import on_its_ink
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord
from lembar.pdf.reading.extent import edges_around
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line, Word

_CONFIDENCE = 80
"""A layer records none. With this much, its words are trusted unless their ink is a drawing."""


def has_usable_layer(text_page: TextPage) -> bool:
    """It is all the page's text, none of it is covered, and its lines run across."""
    runs = [it for it in text_page.display_list.text_runs if not it.annotation]
    if not (text_page.phrases and text_page.is_scan) or text_page.turned:
        return False
    is_vertical = text_page.frame.degrees and is_unspaced(text_page.phrases[0].text)
    is_layer = all(it.state.render_mode == INVISIBLE for it in runs)
    return is_layer and not (is_vertical or text_page.has_unseen_words)


def turns_of(text_page: TextPage) -> int:
    """The clockwise quarter turns that set it upright."""
    return round(-text_page.frame.degrees / 90) % 4


def lines_of_layer(text_page: TextPage, to_pixels: Matrix, page: Pixels) -> list[ScannedLine]:
    """`to_pixels` is from viewport space to the page, which is level and black on white."""
    matrix = text_page.frame.to_viewport @ to_pixels
    return [on_its_ink(_line(it, matrix), page) for it in text_page.phrases]


def _line(line: Line, matrix: Matrix) -> ScannedLine:
    groups: list[list[Word]] = []
    for word in line.words:
        if word.follows_space or not groups:
            groups.append([])
        groups[-1].append(word)
    words = [
        ScannedWord(
            "".join(it.text for it in group), matrix.rectangle(edges_around(group)), _CONFIDENCE
        )
        for group in groups
    ]
    ends = (*matrix.point(line.left, line.baseline), *matrix.point(line.right, line.baseline))
    return ScannedLine(ends, line.size * matrix.scale, words)
