"""The browser's own layout and calculator print Office files as LibreOffice is made to."""

from pathlib import Path

import pytest
import xlsxwriter

from tests.support import office_cases as cases
from tests.support.readers import bookmarks, links
from tests.support.running import run_tool

FORMULAS = Path(cases.__file__).with_name("formulas.txt").read_text("utf-8").splitlines()
NEWER_THAN_SOME_SUITES = {'=_xlfn.XLOOKUP("pear",O1:O5,N1:N5)': "2"}


def test_word_files_show_their_values_and_nothing_deleted_or_hidden(tab, tmp_path):
    form, filled = cases.form(tmp_path / "form.docx")
    draft, final = cases.revised(tmp_path / "draft.docx")
    results = tab.make("office_to_pdf", form, draft, cases.linked_letter(tmp_path / "links.docx"))
    assert [cases.shown_words(it) for it in results[:2]] == [filled.split(), final.split()]
    assert bookmarks(results[1]) == [(0, "Terms", 0)]
    assert cases.link_targets(results[2]) == {"https://a.example/#part", "1"}


def test_slides_and_sheets_keep_their_links_and_a_chart_shows_results(tab, tmp_path):
    deck, expected = cases.linked_deck(tmp_path / "deck.pptx")
    slides, sheets = tab.make("office_to_pdf", deck, cases.charted(tmp_path / "chart.xlsx"))
    assert cases.placed_links(slides) == expected
    assert links(sheets) == [(0, 2)]
    assert [cases.shown_words(sheets).count(it) for it in ("777", "Secret")] == [2, 0]


def test_a_formula_gives_what_libreoffice_gives_or_no_result(tab, tmp_path):
    def value(printed):
        try:
            return pytest.approx(float(printed), rel=1e-8, abs=0)
        except ValueError:
            return printed

    plain = cases.sums(tmp_path / "plain.xlsx", cases.CALCULATED)
    varied = cases.sums(tmp_path / "varied.xlsx", FORMULAS)
    known, ours = map(cases.results_in, tab.make("office_to_pdf", plain, varied))
    assert known == list(cases.CALCULATED.values())
    suite = cases.results_in(run_tool("office_to_pdf", varied).path)
    differing = {
        formula: (one, other)
        for formula, one, other in zip(FORMULAS, ours, suite, strict=True)
        if one not in ("#N/A", other, NEWER_THAN_SOME_SUITES.get(formula))
        and not (one[-1:].isdigit() and float(one) == value(other))
    }
    assert not differing, differing
    assert ours.count("#N/A") < len(FORMULAS) / 6


def test_a_total_is_found_at_the_end_of_a_long_chain(tab, tmp_path):
    with xlsxwriter.Workbook(source := tmp_path / "a.xlsx") as book:
        book.add_worksheet().write("A1", "=Steps!A3000")
        steps = book.add_worksheet("Steps")
        steps.write_column("A1", [1, *(f"=A{row}+1" for row in range(1, 3000))])
        steps.hide()
    assert cases.shown_words(*tab.make("office_to_pdf", source)) == ["3000"]


def test_a_markdown_footnote_is_set(tab, tmp_path):
    (source := tmp_path / "a.md").write_text("Paid[^1]\n\n[^1]: Ibid.")
    (result,) = tab.make("text_to_pdf", source)
    assert "".join(cases.shown_words(result)) == "Paid[1][1]Ibid."
    assert links(result) == [(0, 0)]
