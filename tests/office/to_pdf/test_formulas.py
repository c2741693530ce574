"""A formula prints its right result, or #N/A: never the 0 that only held its place."""

import zipfile

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.worksheet.formula import ArrayFormula

from lembar.office.to_pdf.formulas.dependents import with_dependents
from lembar.office.to_pdf.formulas.staleness import may_await_calculation
from lembar.office.to_pdf.formulas.tokens import FormulaToken
from lembar.office.to_pdf.formulas.workbook import CellReference, RangeReference
from lembar.office.to_pdf.package import PackageReader
from tests.support.office_cases import CALCULATED, charted, edited, results_in, shown_words, sums
from tests.support.running import run_tool

SHEET, BOOK = "xl/worksheets/sheet1.xml", "xl/workbook.xml"


def saved_with(path, results):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, (formula, result) in enumerate(results.items()):
            sheet.write_formula(at, 0, formula, None, result)
    return path


def test_stand_in_zeros_give_way_to_results_or_to_none(tmp_path):
    result = run_tool("office_to_pdf", sums(tmp_path / "a.xlsx", CALCULATED))
    assert results_in(result.path) == list(CALCULATED.values())
    (notice,) = (it for it in result.notices if it.code == "formulas_not_calculated")
    assert "Sums!B12" in str(notice.detail)
    assert "Sums" not in str(notice.message)


def test_shared_and_array_formulas_without_values_are_calculated(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    sheet.append([2, "=A1*10"])
    sheet.append([3, "=SHARED"])
    sheet["A4"] = ArrayFormula("A4:A5", "=A1:A2+5")
    book.save(path := tmp_path / "a.xlsx")
    edited(path, SHEET, "<f>A1", '<f t="shared" si="0" ref="B1:B2">A1')
    edited(path, SHEET, "<f>SHARED</f>", '<f t="shared" si="0"/>')
    result = run_tool("office_to_pdf", edited(path, BOOK, 'fullCalcOnLoad="1"', ""))
    assert sorted(map(int, shown_words(result.path))) == [2, 3, 7, 8, 20, 30]
    assert not result.codes


@pytest.mark.parametrize(
    ("calculator", "printed", "codes"),
    [
        ('calcId="191029"', "0 7 9", set()),
        ('calcId="191029" fullCalcOnLoad="1"', "0 7 4", {"formulas_not_updated"}),
        (
            'calcId="124519" fullCalcOnLoad="1"',
            "#N/A 7 4",
            {"formulas_not_updated", "formulas_not_calculated"},
        ),
    ],
)
def test_a_real_zero_stays(tmp_path, calculator, printed, codes):
    path = saved_with(tmp_path / "a.xlsx", {"=[1]S!A1": 0, "=[1]S!A2": 7, "=2+2": 9})
    result = run_tool("office_to_pdf", edited(path, BOOK, "<calcPr [^/]*", f"<calcPr {calculator}"))
    assert (shown_words(result.path), result.codes) == (printed.split(), codes)


def test_zeros_that_nothing_claims_to_have_calculated_are_checked(tmp_path):
    path = saved_with(tmp_path / "a.xlsx", {"=2+2": 0, "=2-2": 0})
    result = run_tool("office_to_pdf", edited(path, BOOK, "<calcPr [^/]*/>", ""))
    assert (shown_words(result.path), result.codes) == (["4", "0"], set())


@pytest.mark.parametrize(("kind", "awaits"), [('t="str"', False), ('t="n"', True)])
def test_empty_text_is_a_result_and_needs_no_calculation(tmp_path, kind, awaits):
    path = edited(saved_with(tmp_path / "a.xlsx", {'=""': 5}), BOOK, 'fullCalcOnLoad="1"', "")
    edited(path, SHEET, '><f>""</f><v>5</v>', f' {kind}><f>""</f><v></v>')
    with zipfile.ZipFile(path) as archive:
        assert may_await_calculation(PackageReader(archive)) == awaits


def test_a_chart_shows_the_results_and_what_is_hidden_stays_out(tmp_path):
    result = run_tool("office_to_pdf", charted(tmp_path / "a.xlsx"))
    assert [shown_words(result.path).count(it) for it in ("777", "Secret")] == [2, 0]
    assert result.codes == {"parts_not_drawn"}


CELLS = st.builds(CellReference, st.integers(0, 1), st.integers(1, 12), st.integers(1, 3))
SPANS = st.builds(lambda first, size: range(first, first + size), *[st.integers(1, 12)] * 2)
AREAS = st.builds(RangeReference, st.integers(0, 1), SPANS, SPANS)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.sets(CELLS, max_size=3), st.dictionaries(CELLS, st.lists(AREAS, max_size=2)))
def test_just_the_formulas_that_come_to_read_a_cell_depend_on_it(unknown, reads):
    expected = set(unknown)
    for _step in reads:
        expected |= {at for at in reads if any(expected & set(it.cells()) for it in reads[at])}
    formulas = {at: [FormulaToken("area", "", it) for it in areas] for at, areas in reads.items()}
    assert with_dependents(unknown, formulas) == expected
