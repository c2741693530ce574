"""The width and the spacing that are chosen make a greedy line breaker give the PDF's lines."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import stringWidth

from lembar.office import font_widths
from lembar.office.font_metrics import has_glyphs, text_width
from lembar.office.word.planning.line_fitting import TWIP, LineFitter, Piece
from site_src.generator.font_widths import tables

SPACE, SIZE = 2.5, 10


def lines_at(letters, letter_width, width, spacing=0.0):
    """How many words each line takes."""
    counts, reached = [0], 0
    for count in letters:
        own = count * (letter_width + spacing)
        if counts[-1] and reached + own > width:
            counts.append(0)
            reached = 0
        counts[-1] += 1
        reached += own + SPACE + spacing
    return counts


def fitted(letters, ends, letter_width, widest, is_justified=False):
    pieces = [Piece(it * letter_width, it, SPACE) for it in letters]
    fitter = LineFitter(pieces, ends, [0] * len(ends), SIZE, 0.3)
    return fitter.fitted(0, 100, widest, is_justified=is_justified)


WORDS = st.lists(st.integers(1, 12), min_size=2, max_size=80)


@given(WORDS, st.integers(120, 450))
def test_a_font_with_the_same_widths_breaks_where_the_source_did(letters, width):
    counts = lines_at(letters, 5, width)
    fit = fitted(letters, list(accumulate(counts)), 5, width + 1)
    assert (fit.spacing, lines_at(letters, 5, fit.least)) == (0, counts)


@given(WORDS, st.integers(120, 450), st.floats(4.85, 5.2), st.booleans())
def test_a_wider_or_narrower_font_needs_no_more_lines(letters, width, letter_width, is_justified):
    counts = lines_at(letters, 5, width)
    fit = fitted(letters, list(accumulate(counts)), letter_width, width + 1, is_justified)
    assert fit.least <= width + 1.01
    assert len(lines_at(letters, letter_width, fit.least, fit.spacing * TWIP)) <= len(counts)


@pytest.mark.parametrize(
    ("font", "is_bold", "twin"),
    [("Arial", False, "Helvetica"), ("Times New Roman", True, "Times-Bold")],
)
def test_widths_are_those_of_adobes_metrics(font, is_bold, twin):
    text = "Déjà vu: 1,250 € (net)"
    assert text_width(text, font, is_bold, False) == pytest.approx(stringWidth(text, twin, 1), 0.03)


def test_what_a_font_lacks_is_known_to_be_a_guess():
    assert has_glyphs("Tiếng Việt, Привет", "Arial")
    assert not has_glyphs("مرحبا", "Arial")


def test_the_table_of_widths_is_that_of_the_shipped_fonts():
    assert tables() == {"CHARACTERS": font_widths.CHARACTERS, "WIDTHS": font_widths.WIDTHS}
