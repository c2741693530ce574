"""An answer reaches the form as it was meant, or is named."""

import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import LembarError
from lembar.pdf.operations.forms.dates import read_date, write_date
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from tests.support.forms import COMBO, FIELD, MONEY, MULTIPLE, annotated, scripted, widget
from tests.support.readers import field_values, page_texts
from tests.support.running import ask, run_tool


@pytest.fixture
def source(tmp_path):
    return tmp_path / "form.pdf"


def answered(path, label, answer):
    """The values that are set, or the reason that none is."""
    try:
        result = run_tool("fill_form", path, answers={label: answer})
    except LembarError as problem:
        return str(problem.detail)
    return {name: it for name, it in field_values(result.path).items() if it not in ("", "/Off")}


def labelled(path, *labels, kind="Tx"):
    boxes = (f"[20 {160 - 40 * n} 120 {180 - 40 * n}]" for n in range(len(labels)))
    fields = (f"/FT /{kind} /T ({it}) /Rect {box}" for it, box in zip(labels, boxes, strict=True))
    return annotated(path, *map(widget, fields))


def dated(path, pattern):
    calls = {"K": f'AFDate_KeystrokeEx("{pattern}");', "F": f'AFDate_FormatEx("{pattern}");'}
    return scripted(path, {"T": "Born", **calls})


def saved(tmp_path, text):
    (path := tmp_path / "data.csv").write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("options", "answer", "chosen"),
    [
        ("(Not approved) (Pending)", "approved", None),
        ("(West Virginia) (Ohio)", "Virginia", None),
        ("(Guinea) (Chad)", "Equatorial Guinea", None),
        ("(A-) (B+)", "A", None),
        ("(A+) (B+)", "A-", None),
        ("(1-2) (3-5)", "12", None),
        ("[(1) (0-1)] [(2) (6+)]", "2", None),
        ("(A) (A-) (A+)", "a−", "A-"),
        ("(Not approved) (Approved)", " APPROVED ", "Approved"),
        ("(S\\343o Paulo) (Full-time)", "sao paulo", "São Paulo"),
        ("(Full-time) (Part-time)", "full time", "Full-time"),
        ("[(2) (1)] [(1) (2)]", "1", "2"),
        ("[(62) (Indonesia)] [(60) (Malaysia)]", "60", "60"),
        ("(Yes) (No)", "true", "Yes"),
    ],
)
def test_only_the_choice_that_is_named_is_taken(source, options, answer, chosen):
    annotated(source, widget(f"/FT /Ch /T (State) /Ff {COMBO} /Opt [{options}] {FIELD}"))
    found = answered(source, "State", answer)
    assert found == {"State": chosen} if chosen else "offers only" in found


def test_each_of_several_choices_must_be_named(source):
    annotated(source, widget(f"/FT /Ch /T (Days) /Ff {MULTIPLE} /Opt [(Mon) (Not Tue)] {FIELD}"))
    assert "offers only" in answered(source, "Days", "Mon, Tue")


@pytest.mark.parametrize(
    ("printed", "answer", "state"),
    [
        (["Not approved", "Pending"], "approved", None),
        (["Male", "Female"], "1", None),
        (["North", "No preference"], "no", None),
        (["Yes. Go to line 5", "No"], "true", "/0"),
        (["Yes", "1"], "1", "/1"),
        (["1", "2", "3"], "2", "/1"),
        (["A+", "A-", "B+"], "A-", "/1"),
    ],
)
def test_only_the_button_that_is_named_is_pressed(source, printed, answer, state):
    canvas, step = Canvas(str(source)), 40 + 7 * max(map(len, printed))
    for row, words in enumerate(printed):
        canvas.acroForm.radio(name="Status", value=str(row), x=60 + step * row, y=700, size=14)
        canvas.drawString(80 + step * row, 703, words)
    canvas.save()
    found = answered(source, "Status", answer)
    assert found == {"Status": state} if state else "offers only" in found


@pytest.mark.parametrize(
    ("kind", "labels", "asked", "taker"),
    [
        ("Btn", ["Not approved"], "Approved", None),
        ("Btn", ["I agree"], "I don't agree", None),
        ("Btn", ["No allergies"], "Allergies", None),
        ("Tx", ["Non-taxable income"], "Taxable income", None),
        ("Tx", ["Phone"], "Employer phone", None),
        ("Tx", ["Address"], "Address 2", None),
        ("Tx", ["First name", "Last name"], "Name", None),
        ("Tx", ["Passport no"], "Passport", "Passport no"),
        ("Tx", ["Full name (not initials)"], "Name", "Full name (not initials)"),
        ("Tx", ["Spouse name", "Applicant name"], "Name", "Applicant name"),
    ],
)
def test_a_label_does_not_find_another_question(source, kind, labels, asked, taker):
    found = answered(labelled(source, *labels, kind=kind), asked, "yes")
    assert list(found) == [taker] if taker else "Not placed" in found


@pytest.mark.parametrize(("asked", "codes"), [("Name", {"labels_guessed"}), ("full name", set())])
def test_a_label_that_fits_in_part_is_mentioned(source, asked, codes):
    assert run_tool("fill_form", labelled(source, "Full name"), answers={asked: "A"}).codes == codes


@pytest.mark.parametrize(
    ("limit", "answer", "value"),
    [
        (9, "012-34-5678", "012345678"),
        (4, "12.50", None),
        (4, "10-12", None),
        (8, "1/11/2020", None),
    ],
)
def test_marks_are_dropped_only_where_they_mean_nothing(source, limit, answer, value):
    annotated(source, widget(f"/FT /Tx /T (No) /MaxLen {limit} {FIELD}"))
    found = answered(source, "No", answer)
    assert found == {"No": value} if value else "at most" in found


@pytest.mark.parametrize(
    ("pattern", "typed", "shown"),
    [
        ("yyyy-mm-dd", "1980-2-29", "1980-02-29"),
        ("yyyy-mm-dd", "24.11.1980", "1980-11-24"),
        ("yyyy-mm-dd", "Rabu, 5 November 1980", "1980-11-05"),
        ("yyyy-mm-dd", "1980年11月5日", "1980-11-05"),
        ("dd/mm/yyyy", "1980-11-05", "05/11/1980"),
        ("dd/mm/yyyy", "5-11-1980", "05/11/1980"),
        ("dd/mm/yyyy", "05111980", "05/11/1980"),
        ("dd/mm/yyyy", "March 7th, 1988", "07/03/1988"),
        ("mm/dd/yyyy", "05/11/1980", "05/11/1980"),
        ("dd.mm.yy", "05.11.80", "05.11.80"),
        ("yy-mm-dd", "80-11-05", "80-11-05"),
        ("d-mmm-yy", "5 Mei 80", "5-May-80"),
        ("mm/yyyy", "3/2027", "03/2027"),
        ("m/d/yy HH:MM", "2026-03-14 2:30 pm", "3/14/26 14:30"),
    ],
)
def test_a_date_is_stored_and_shown_in_its_fields_format(source, pattern, typed, shown):
    result = run_tool("fill_form", dated(source, pattern), values={"f1": {"Born": typed}})
    assert (field_values(result.path), page_texts(result.path)) == ({"Born": shown}, [shown])


@pytest.mark.parametrize(
    ("pattern", "typed", "reason"),
    [
        ("yyyy-mm-dd", "1980-02-31", "no such date"),
        ("dd/mm/yyyy", "29/02/1981", "no such date"),
        ("mm/dd/yyyy", "13/13/1980", "no such date"),
        ("yyyy-mm-dd", "05.11.80", "either way round"),
        ("yyyy-mm-dd", "05/11/1980", "either way round"),
        ("mm/dd/yyyy", "05.11.1980", "either way round"),
        ("dd.mm.yyyy", "05.11.80", "four digits"),
        ("dd/mm/yyyy", "05/11", "format dd/mm/yyyy"),
        ("dd/mm/yyyy", "March 1988", "format dd/mm/yyyy"),
        ("dd/mm/yyyy", "before 05/11/1980", "format dd/mm/yyyy"),
    ],
)
def test_an_impossible_or_doubtful_date_is_refused(source, pattern, typed, reason):
    dated(source, pattern)
    assert reason in answered(source, "Born", typed)
    assert (
        reason in ask("fill_form", "workings", source, values={"Born": typed})["rejections"]["Born"]
    )


def test_a_date_field_is_known_by_a_numbered_format_too(source):
    scripted(source, {"T": "Born", "F": "AFDate_Format(2);"})
    assert answered(source, "Born", "1980-11-05") == {"Born": "11/05/80"}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dates(datetime.date(1000, 1, 1)),
    st.sampled_from(["yyyy-mm-dd", "d/m/yyyy", "mm/dd/yyyy", "ddmmyyyy", "ddd, mmm d, yyyy"]),
)
def test_a_date_in_the_fields_own_format_is_that_date(day, pattern):
    moment = datetime.datetime.combine(day, datetime.time())
    assert read_date(write_date(moment, pattern), pattern, set()) == moment


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.from_regex(r"(\d{1,8}|May|Tue|[-/.: ]){1,6}", fullmatch=True),
    st.sampled_from(["m/d", "yy-mm-dd", "HH:MM", "mmm-yy"]),
)
def test_whatever_is_typed_is_a_date_or_has_a_reason(typed, pattern):
    try:
        outcome = read_date(typed, pattern, set())
    except InvalidFieldValue as unfit:
        outcome = str(unfit.reason)
    assert isinstance(outcome, datetime.datetime) or outcome.endswith(".")


def test_a_column_settles_which_is_the_day(source, tmp_path):
    data = saved(tmp_path, "Born\n05/11/1980\n24/11/1980\n")
    result = run_tool("fill_form", dated(source, "mm/dd/yyyy"), data=data)
    assert [field_values(it)["Born"] for it in result.paths] == ["11/05/1980", "11/24/1980"]


def test_a_column_of_both_orders_settles_nothing(source, tmp_path):
    data = saved(tmp_path, "Born\n11/24/1980\n05/11/1980\n24/11/1980\n")
    (notice,) = run_tool("fill_form", dated(source, "mm/dd/yyyy"), data=data).notices
    assert "either way round" in str(notice.detail)
    assert "Rows: 3." in str(notice.detail)


def test_a_field_with_a_format_gets_the_cells_value(source, tmp_path):
    born = {"T": "Born", "F": 'AFDate_FormatEx("mm/dd/yyyy");'}
    scripted(source, born, {"T": "Pay", "F": MONEY}, {"T": "Note"})
    sheet = (book := openpyxl.Workbook()).active
    sheet.append(["Born", "Pay", "Note"])
    sheet.append([datetime.date(1988, 3, 7), 1234.567, 1234.567])
    for cell, code in zip(sheet[2], ["dd/mm/yy", "#,##0.0", "#,##0.0"], strict=True):
        cell.number_format = code
    book.save(data := tmp_path / "data.xlsx")
    result = run_tool("fill_form", source, data=data)
    assert page_texts(result.path)[0].split() == ["03/07/1988", "$1,234.60", "1,234.6"]


def test_a_number_that_the_script_would_cut_short_is_refused(source):
    scripted(source, {"T": "Pay", "F": MONEY})
    assert "format 1234.5" in answered(source, "Pay", "1,234.50")


def test_rows_that_cannot_be_filled_in_are_named_and_the_rest_are_made(source, tmp_path):
    data = saved(tmp_path, "Name,City\nAna,Lima\n\nRex 🐕,Solo\nBudi, S.T.,Solo\nCai,Wuhan\n")
    result = run_tool("fill_form", labelled(source, "Name", "City"), data=data)
    assert [field_values(it)["Name"] for it in result.paths] == ["Ana", "Cai"]
    (notice,) = result.notices
    assert (notice.code, "rows 4, 5" in str(notice.message)) == ("rows_not_filled", True)
    assert "U+1F415" in str(notice.detail)


def test_if_no_row_can_be_filled_in_the_first_is_named(source, tmp_path):
    with pytest.raises(LembarError) as raised:
        run_tool("fill_form", labelled(source, "Name"), data=saved(tmp_path, "Name\n🐕\n"))
    assert (raised.value.code, str(raised.value.detail)[:6]) == ("missing_glyphs", "Row 2:")


def test_files_are_named_only_after_a_column_that_is_singled_out(source, tmp_path):
    data = saved(tmp_path, "Surname,Given name,Nick name\nRoos,Ida,Idi\n")
    labelled(source, "Surname")
    assert "Ida" in run_tool("fill_form", source, data=data, name_after="given").names[0]
    with pytest.raises(LembarError, match="no column"):
        run_tool("fill_form", source, data=data, name_after="name")


def test_a_refusal_says_that_a_later_sheet_was_not_read(source, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Staff list", "Exported today"
    book.create_sheet().append(["Name"])
    book.save(data := tmp_path / "data.xlsx")
    with pytest.raises(LembarError) as raised:
        run_tool("fill_form", labelled(source, "Name"), data=data)
    assert "first visible sheet" in str(raised.value.detail)
