"""Labelled values as a spreadsheet, and as file names."""

import csv
from datetime import datetime

import openpyxl
import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput, Refusal
from tests.support.documents import editing
from tests.support.invoice_designs import DESIGNS
from tests.support.invoices import A4, invoice, of_one_firm
from tests.support.running import ask, run_tool
from tests.support.scans import scanned


@pytest.fixture
def made(tmp_path):
    return lambda design, name="a", paper=None: invoice(tmp_path / f"{name}.pdf", design, paper)


def table(*paths, **options):
    result = run_tool("extract_data", *paths, format="csv", **options)
    return list(csv.DictReader(result.path.read_text("utf-8-sig").splitlines()))


def facts(path, **options):
    (row,) = table(path, **options)
    return row["Number"], row["Date"], row["Total"], row["Unsure"]


@pytest.mark.parametrize("name", DESIGNS)
def test_a_design_gives_its_number_date_and_total(made, name):
    design, *truth = DESIGNS[name]
    assert facts(made(design)) == (*truth, "")


def test_other_numbers_dates_and_amounts_are_not_taken(made):
    path = made("""
*Invoice
Invoice No:|Order No: 5512
Customer No. 8812
Previous invoice no. 771
Due Date: 14 March 2026
Delivery date|12 March 2026
Subtotal|€100.00
Total weight|12.50
Total 1,250 kg
When you pay, please always quote the invoice number|||55012
No. 221 Baker Street
""")
    assert facts(path) == ("", "", "", "")
    assert run_tool("extract_data", path).codes == {"values_not_found"}


@pytest.mark.parametrize(
    ("design", "unsure"),
    [
        ("Invoice No: 1\nInvoice No: 2", "Number"),
        ("Booking ID: IBZY2087", "Number"),
        ("Invoice No: 2026-03-01", "Number"),
        ("Order No: 5512|Date: 01.03.2026", "Date"),
        ("Invoice date: 03/04/2026\nTotal $5.00", "Date"),
        ("Invoice date: 03/04/2026\nDue date: 03/14/2026", ""),
        ("Net|100.00\nVAT|20.00\n|120.00", "Total"),
        ("Total|100.00\nVAT|20.00\nCard|120.00", "Total"),
        ("Payment of invoice 1182\nTotal|€50.00", "Number"),
        ("Tax invoice 1182", ""),
        ("Arrests|9,200\nTotal|9,200", "Total"),
        ("Total|€9,200", ""),
        ("Invoice No: 7\nTotal|9,200", ""),
        ("Previous balance|50.00\nCalls|20.00\nAmount due|70.00", "Total"),
    ],
)
def test_a_guess_is_marked(made, design, unsure):
    assert facts(made(design, paper=A4))[3] == unsure


def test_cells_are_typed_and_text_stays_text(made):
    first = made("Invoice No: 00123\nDate: 14.03.2026\nTotal: 1.250,50 €\nNote: @SUM(1)", "=a")
    second = made("Booking ID: 88216", "b")
    labels = ["number", "Date", "total", "Note:"]
    result = run_tool("extract_data", first, second, labels=labels)
    sheet = openpyxl.load_workbook(result.path).active
    assert list(sheet.values) == [
        ("File", "Number", "Date", "Total", "Note", "Currency", "Unsure"),
        ("=a.pdf", "00123", datetime(2026, 3, 14), 1250.5, "@SUM(1)", "EUR", None),
        ("b.pdf", "88216", None, None, None, None, "Number"),
    ]
    assert {sheet["A2"].data_type, sheet["E2"].data_type} == {"s"}
    assert (sheet["B2"].fill.fill_type, sheet["B3"].fill.fill_type) == (None, "solid")
    assert result.codes == {"values_not_found", "values_unsure"}
    assert table(first, labels=labels)[0]["Note"] == "'@SUM(1)"


@pytest.mark.parametrize(
    ("design", "value"),
    [
        ("Cost|Unit\n-12.50|Sales", "-12.50"),
        ("*Cost|*Unit\nHigh|Sales", "High"),
        ("Cost|High\nUnit|Sales", "High"),
        ("Cost:|Unit: Sales\n007", "007"),
        ("Cost:\nUnit: Sales", ""),
        ("Cost|:\nUnit|: Sales", ""),
    ],
)
def test_the_next_label_is_no_value(made, design, value):
    assert table(made(design), labels=["Cost"])[0]["Cost"] == value


def test_each_page_can_be_a_row(made):
    path = made("---".join(of_one_firm(at, at) for at in (1, 2)))
    rows = [(it["Page"], it["Number"], it["Total"]) for it in table(path, per="page")]
    assert rows == [("1", "KR-0001", "11.00"), ("2", "KR-0002", "22.00")]
    assert "Number" in facts(path)[3]


def test_a_turned_page_is_read(made):
    with editing(path := made(of_one_firm(7))) as pdf:
        pdf.pages[0].Rotate = 90
    assert facts(path) == ("KR-0007", "2026-03-08", "22.00", "")


def test_a_scan_is_read_and_only_its_sum_is_sure(made):
    scan = scanned(made(of_one_firm(7)), tilt=0.6, dpi=300)
    assert facts(scan) == ("KR-0007", "2026-03-08", "22.00", "Number, Date")
    with pytest.raises(Refusal, match="no text"):
        run_tool("extract_data", scan, ocr=False)


@pytest.mark.parametrize(
    "text",
    [
        "发票号码：A-551|开票日期：2026年03月14日|合计 ¥100.00|价税合计（小写）¥115.00",
        "رقم الفاتورة: A-551|تاريخ الإصدار: 14/03/2026|المجموع الفرعي: 100.00|الإجمالي: 115.00",
    ],
)
def test_chinese_and_arabic_labels_are_known(tmp_path, text):
    (path := tmp_path / "a.txt").write_text(text.replace("|", "\n\n"), "utf-8")
    assert facts(run_tool("text_to_pdf", path).path) == ("A-551", "2026-03-14", "115.00", "")


CII = """<r:CrossIndustryInvoice xmlns:r="urn:r" xmlns="urn:a"><r:ExchangedDocument><ID>X-9</ID>
<IssueDateTime><DateTimeString format="102">20260308</DateTimeString></IssueDateTime>
</r:ExchangedDocument><r:Transaction><Settlement><SpecifiedTradeSettlementHeaderMonetarySummation>
<GrandTotalAmount>22.00</GrandTotalAmount></SpecifiedTradeSettlementHeaderMonetarySummation>
</Settlement></r:Transaction></r:CrossIndustryInvoice>"""
UBL = """<Invoice xmlns="urn:u"><ID>X-9</ID><IssueDate>2026-03-08</IssueDate><LegalMonetaryTotal>
<TaxInclusiveAmount>22.00</TaxInclusiveAmount></LegalMonetaryTotal></Invoice>"""


@pytest.mark.parametrize(
    ("markup", "design", "number", "unsure"),
    [
        (CII, "Thanks", "X-9", ""),
        (UBL, "Thanks", "X-9", ""),
        (CII, of_one_firm(7), "X-9", "Number"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + UBL, of_one_firm(7), "KR-0007", ""),
        (UBL[:90], of_one_firm(7), "KR-0007", ""),
    ],
)
def test_an_e_invoice_is_believed(made, markup, design, number, unsure):
    with editing(path := made(design)) as pdf:
        pdf.attachments["factur-x.xml"] = markup.encode()
    assert facts(path) == (number, "2026-03-08", "22.00", unsure)


def test_a_mend_holds_for_its_layout_alone(made):
    first, longer = made(of_one_firm(1, 2)), made(of_one_firm(2, 9), "b")
    other = made(DESIGNS["card receipt"][0], "c")
    mends = []
    for label, text in (("total", "2.00"), ("number", "77001")):
        found = ask("extract_data", "choices", first, label=label)
        (spot,) = (it["spot"] for it in found["choices"] if it["text"] == text)
        mends.append({"label": label, "layout": found["layout"], "spot": spot})
    rows = [(it["Number"], it["Total"]) for it in table(first, longer, other, mends=mends)]
    assert rows == [("77001", "2.00"), ("77002", "9.00"), ("7F3A21C9-0004", "21.60")]


def test_a_mend_of_any_label_holds_on_every_page(made):
    slips = (f"Payslip\nStaff|{name}\nUnit|Sales" for name in ("Ana", "Budi Santoso"))
    path = made("---".join(slips))
    found = ask("extract_data", "choices", path, per="page", label="Employee")
    (spot,) = (it["spot"] for it in found["choices"] if it["text"] == "Ana")
    mends = [{"label": "Employee", "layout": found["layout"], "spot": spot}]
    rows = table(path, per="page", labels=["Employee"], mends=mends)
    assert [(it["Employee"], it["Unsure"]) for it in rows] == [("Ana", ""), ("Budi Santoso", "")]


_WORDS = "Total|Invoice No|Date|:|#|(|)|VAT|-|€|1.250|0,00|3 May 2026|01/02/03|A-1|paid|%|/|\n|\n"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*_WORDS.split("|"), "|", "|"]), max_size=25))
def test_any_jumble_gives_one_row(tmp_path_factory, words):
    path = invoice(tmp_path_factory.mktemp("jumble") / "a.pdf", " ".join(["Hello", *words]))
    assert len(table(path, labels=["number", "date", "total", "VAT"])) == 1


def test_files_are_renamed_and_otherwise_untouched(made):
    paths = [made(DESIGNS["Spanish"][0], name) for name in "ab"] + [made("Hello", "c")]
    result = run_tool("rename_pdf", *paths, pattern="{date} {number} {total}.pdf")
    stem = "2026-05-11 A-2026-77 121.00"
    assert result.names == [f"{stem}.pdf", f"{stem} (2).pdf", "c.pdf"]
    assert result.agent_names == [f"{it}-renamed.pdf" for it in "abc"]
    assert [it.read_bytes() for it in result.paths] == [it.read_bytes() for it in paths]
    assert result.codes == {"values_not_found", "name_kept"}


def test_a_locked_file_is_renamed_by_any_label(made, tmp_path):
    with pikepdf.open(made("Name: Ana/Lee")) as pdf:
        pdf.save(locked := tmp_path / "old.pdf", encryption=pikepdf.Encryption(user="x", owner="x"))
    result = run_tool("rename_pdf", locked, password="x", pattern="{Name} {name}")
    assert (result.names, result.codes) == (["Ana-Lee old.pdf"], set())
    assert result.path.read_bytes() == locked.read_bytes()


@pytest.mark.parametrize("pattern", ["{date", "{}", "a}", " "])
def test_a_broken_pattern_is_refused(made, pattern):
    with pytest.raises(InvalidInput, match="braces"):
        run_tool("rename_pdf", made("Hello"), pattern=pattern)
