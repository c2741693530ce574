"""Statements become one table that adds up, over pages, files and scans."""

import csv
import subprocess

import openpyxl
import pytest

from lembar.pdf.operations.ocr.workers import OcrWorker
from tests.hosts.test_shell import COMMAND, ENVIRONMENT
from tests.support.ledgers import BETWEEN_REF_AND_DETAILS, ledger, printed
from tests.support.running import ask, run_tool
from tests.support.scans import scanned
from tests.support.statements import (
    HEADING,
    assert_is_the_year,
    cells_of,
    entries,
    marked_in,
    money,
    statement,
    year,
)
from tests.support.table_pages import WHITE, fill, line, pdf_of, set_out, text

XS = [50, 130, 300, 380, 460]


def sheets_of(result):
    return [list(it.values) for it in openpyxl.load_workbook(result.path)]


def converted(tmp_path, *pages, **options):
    (path := tmp_path / "a.pdf").write_bytes(pdf_of(*pages))
    return sheets_of(run_tool("pdf_to_excel", path, **options))


def spending(first, heading=HEADING, xs=XS):
    rows = [
        (f"2026-03-{n:02}", "Shop", "1.50", "", f"{99 - 1.5 * n:.2f}")
        for n in range(first, first + 4)
    ]
    return set_out([heading, *rows] if heading else rows, xs=xs, head=heading and "Helvetica-Bold")


def letterhead(name="Ada Quill", page=1):
    rows = [("Holder", name), ("Account", "12345678"), ("Branch", "204")]
    return [
        text(50, 70, "Estuary Savings Bank", size=16),
        text(420, 70, f"Page {page} of 2"),
        *set_out(rows, top=90, pitch=14),
    ]


def test_a_year_becomes_one_sheet_by_one_command(tmp_path):
    paths, rows = year(tmp_path)
    command = [
        *COMMAND,
        "pdf-to-excel",
        *paths,
        "--sheets",
        "combined",
        "-o",
        tmp_path / "year.xlsx",
    ]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    assert "does not agree" not in done.stderr
    assert_is_the_year(tmp_path / "year.xlsx", rows)


def test_a_missing_month_shows_whatever_the_order_of_the_files(tmp_path):
    paths, _rows = year(tmp_path, ())
    result = run_tool("pdf_to_excel", *(paths[it] for it in (4, 0, 2, 1)), sheets="combined")
    assert marked_in(result.path) == ["E2"]
    (notice,) = (it for it in result.notices if it.code == "balance_mismatch")
    assert str(notice.detail) == "Cells: Table 1: E2"


def test_other_accounts_need_not_follow_each_other(tmp_path):
    paths = [statement(tmp_path / f"{n}.pdf", entries(n, 1000 * n, 6)) for n in (1, 2, 3)]
    assert "balance_mismatch" not in run_tool("pdf_to_excel", *paths, sheets="combined").codes
    assert len(run_tool("pdf_to_excel", *paths).paths) == 3


def test_other_columns_make_another_table_and_a_bad_file_stops_nothing(tmp_path):
    swapped = ("Date", "Details", "Paid in", "Paid out", "Balance")
    pages = {
        "a": spending(1, swapped),
        "=b": spending(1),
        "c": spending(5),
        "d": [text(50, 90, "Hi")],
    }
    for name, page in pages.items():
        (tmp_path / name).write_bytes(pdf_of(page))
    paths = [tmp_path / it for it in pages]
    result = run_tool("pdf_to_excel", *paths, sheets="combined")
    longer, shorter = sheets_of(result)
    assert [it[-1] for it in longer] == ["File", *["=b"] * 4, *["c"] * 4]
    assert shorter[0] == (*swapped, "File")
    assert {id: it.code for id, it in result.failed.items()} == {"f4": "no_tables"}
    as_csv = run_tool("pdf_to_excel", *paths, sheets="combined", format="csv").path
    rows = list(csv.reader(as_csv.read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[1][-1], rows[10][2]) == (15, "'=b", "Paid in")


def test_one_files_dates_settle_anothers(tmp_path):
    rows = entries(3, 0, 20)
    early, late = statement(tmp_path / "a.pdf", rows[:4]), statement(tmp_path / "b.pdf", rows[4:])
    assert "dates_left_as_text" in run_tool("pdf_to_excel", early).codes
    (sheet,) = sheets_of(run_tool("pdf_to_excel", early, late, sheets="combined"))
    assert [it[:-1] for it in sheet[1:]] == list(map(cells_of, rows))


@pytest.mark.parametrize(("chosen", "value"), [("decimal_point", 1.25), ("decimal_comma", 1250)])
def test_the_number_format_settles_only_what_the_column_does_not(tmp_path, chosen, value):
    rows = [("Part", "Open", "Settled"), ("a", "1.250", "1.250"), ("b", "2.375", "1,200.500")]
    (sheet,) = converted(tmp_path, set_out([*rows, rows[-1]]), number_format=chosen)
    assert sheet[1] == ("a", value, 1.25)


@pytest.mark.parametrize("heading", [HEADING, None], ids=["headed", "without its empty column"])
def test_a_table_goes_on_under_the_letterhead(tmp_path, heading):
    pages = letterhead() + spending(1), letterhead(page=2) + spending(5, heading)
    longest = max(converted(tmp_path, *pages), key=len)
    assert [it[3:] for it in longest[1:]] == [(None, 99 - 1.5 * n) for n in range(1, 9)]


@pytest.mark.parametrize(
    "top",
    [letterhead("Bo Reed", 2), letterhead(page=1), [*letterhead(page=2), text(50, 180, "Savings")]],
    ids=["another holder", "numbered afresh", "another title"],
)
def test_another_statement_is_another_table(tmp_path, top):
    sheets = converted(tmp_path, letterhead() + spending(1), top + spending(5))
    assert [len(it) for it in sheets if HEADING in it] == [5, 5]


@pytest.mark.parametrize("later_heading", [True, False])
def test_columns_a_space_apart_part_under_their_headings(tmp_path, later_heading):
    def page(first, is_headed):
        rows = [
            (f"2026-03-{n:02}", f"4001{n:02}", "Card payment", "1.50")
            for n in range(first, first + 5)
        ]
        heading = [("Date", "Ref", "Details", "Amount")] * is_headed
        return set_out(
            [*heading, *rows], xs=[50, 130, 166, 400], head=is_headed and "Helvetica-Bold"
        )

    (sheet,) = converted(tmp_path, page(1, True), page(6, later_heading))
    assert [it[1:3] for it in sheet[1:]] == [(400100 + n, "Card payment") for n in range(1, 11)]


def test_words_that_only_run_under_two_headings_stay_together(tmp_path):
    notes = ("Paid by card in town", "Sent to the old address", "A long wait for it all")
    rows = [("Date", "Ref", "Details", "Amount"), *(("2026-03-01", it, "", "1.50") for it in notes)]
    (sheet,) = converted(tmp_path, set_out(rows, xs=[50, 130, 166, 400]))
    assert [it[1] for it in sheet[1:]] == list(notes)


@pytest.mark.parametrize("label_x", [60, 310, 345, 385])
@pytest.mark.parametrize("design", ["plain", "band", "rules", "boxed total"])
@pytest.mark.parametrize("count", [1, 4])
def test_an_invoices_items_are_a_table(tmp_path, count, design, label_x):
    heading = ("Description", "Qty", "Unit price", "Amount")
    items = [
        (f"Service visit {'on site ' * n}".strip(), n + 1, 12.5, 12.5 * (n + 1))
        for n in range(count)
    ]
    rows = [(name, str(qty), f"{price:.2f}", f"{due:.2f}") for name, qty, price, due in items]
    end, net = 220 + 20 * count, sum(it[3] for it in items)
    art = {
        "band": [fill(50, 200, 540, 220)],
        "rules": [line(50, y, 540, y) for y in range(220, end + 1, 20)],
        "boxed total": [fill(label_x - 5, end + 50, 540, end + 70, (0.9, 0.9, 0.9))],
    }
    page = [
        *art.get(design, []),
        text(50, 80, "INVOICE", size=20),
        *set_out(
            [("Bill to", "Ship to"), ("Ada Quill", "Mill Lane")], top=110, xs=[50, 300], pitch=12
        ),
        *set_out(
            [heading, *rows],
            xs=[50, 310, 380, 480],
            head="Helvetica-Bold",
            ink=WHITE if design == "band" else (0, 0, 0),
        ),
        *set_out(
            [
                ("Subtotal", f"{net:.2f}"),
                ("Tax 20%", f"{net / 5:.2f}"),
                ("Total", f"{net * 1.2:.2f}"),
            ],
            top=end + 10,
            xs=[label_x, 480],
        ),
    ]
    (path := tmp_path / "a.pdf").write_bytes(pdf_of(page))
    result = run_tool("pdf_to_excel", path)
    found = [tuple(filter(None, row)) for sheet in sheets_of(result) for row in sheet]
    at = found.index(heading)
    assert found[at + 1 : at + 1 + count] == items
    assert "balance_mismatch" not in result.codes


def misreading(monkeypatch, wrong, layouts=("page",)):
    """OCR gives those words for the right ones."""
    read = OcrWorker.read

    async def badly(self, grey, layout):
        lines = await read(self, grey, layout)
        for word in (word for each in lines for word in each.words if layout in layouts):
            word.text = wrong.get(word.text, word.text)
        return lines

    monkeypatch.setattr(OcrWorker, "read", badly)


@pytest.mark.parametrize("tilt", [0.6, 90])
def test_misread_cells_are_read_again(tmp_path, monkeypatch, tilt):
    rows = entries(5, 900_000, 10)
    balance, amount, blotted = money(rows[2][3]), money(abs(rows[5][2])), money(rows[8][3])
    misreading(
        monkeypatch,
        {balance: f"1{balance}", amount: "7.77", blotted: f"{blotted[:-1]}S", "Details": "Detalls"},
    )
    scan = scanned(statement(tmp_path / "a.pdf", rows, 10), tilt=tilt)
    typed = statement(tmp_path / "b.pdf", later := entries(6, rows[-1][3], 3))
    result = run_tool("pdf_to_excel", scan, typed, sheets="combined")
    (sheet,) = sheets_of(result)
    assert [it[:-1] for it in sheet] == [HEADING, *map(cells_of, rows + later)]
    assert "balance_mismatch" not in result.codes


def test_a_scanned_figure_that_is_printed_wrong_is_kept_and_marked(tmp_path):
    rows = entries(5, 900_000, 7)
    rows[3] = (*rows[3][:3], rows[3][3] + 100)
    result = run_tool("pdf_to_excel", scanned(statement(tmp_path / "a.pdf", rows)))
    assert sheets_of(result) == [[HEADING, *map(cells_of, rows)]]
    assert marked_in(result.path) == ["E5"]


def test_the_review_lists_the_files_mismatches_on_every_page(tmp_path):
    rows = entries(5, 900_000, 12)
    rows[9] = (*rows[9][:3], 123_456)
    path = statement(tmp_path / "a.pdf", rows)
    first, second = (ask("pdf_to_excel", "tables_on_page", path, page=it) for it in (0, 1))
    assert [(it["page"], it["text"]) for it in first["mismatches"]] == [(1, "1,234.56")]
    shown = [
        it for row in second["tables"][0]["rows"] for it in row["cells"] if it["mismatch"] == 0
    ]
    assert [it["text"] for it in shown] == ["1,234.56"]


def test_a_mend_holds_for_other_files_of_that_layout(tmp_path):
    other = ("Day", "Key", "Payee", "Sum")
    pages = ledger(1), ledger(9, shift=12), ledger(1, heading=other)
    paths = [printed(tmp_path / f"{n}.pdf", it) for n, it in enumerate(pages)]
    area = ask("pdf_to_excel", "tables_on_page", paths[0], page=0)["tables"][0]["area"]
    share = (BETWEEN_REF_AND_DETAILS - area["box"]["left"]) / area["box"]["width"]
    areas = {
        "f1": [{"page": 0, "tables": [area | {"dividers": sorted([*area["dividers"], share])}]}]
    }
    mended, unlike = sheets_of(run_tool("pdf_to_excel", *paths, sheets="combined", areas=areas))
    assert [it[2] for it in mended] == ["Details", *["Card payment"] * 16]
    assert unlike[0] == ("Day", "Key Payee", "Sum", "File")


def test_a_first_amount_that_lost_its_point_is_read_again_and_stays_marked(tmp_path, monkeypatch):
    rows = entries(5, 900_000, 7)
    misreading(monkeypatch, {"77.03": "7703"})
    result = run_tool("pdf_to_excel", scanned(statement(tmp_path / "a.pdf", rows)))
    assert marked_in(result.path) == ["C2"]
    assert sheets_of(result) == [[HEADING, *map(cells_of, rows)]]


def recognised(items):
    """As OCR leaves a page: invisible, column by column, and not quite level."""

    def paint(canvas):
        for x, y, words in sorted(items):
            layer = canvas.beginText(x, 800.4 - y + 0.2 * (x > 280))
            layer.setFont("Helvetica", 9)
            layer.setTextRenderMode(3)
            layer.textOut(words)
            canvas.drawText(layer)

    return [paint]


def test_a_scans_table_is_not_cut_into_columns_of_text(tmp_path):
    items = [(50, 40, "Estuary Savings Bank"), (440, 40, "Account 12345678"), (440, 51, "In March")]
    items += [(50, 70, "Mrs Ada Quill"), (50, 81, "4 Mill Lane")]
    items += [(x, 120, it) for x, it in zip((50, 110, 352, 420, 500), HEADING, strict=True)]
    for n in range(1, 9):
        y = 110 + 25 * n
        items += [
            (50, y, f"2026-03-{n:02}"),
            (110, y, "Transfer to Harbour Books"),
            (110, y + 10, "Order A"),
        ]
        items += [(420 if n == 4 else 335, y, "1,001.50"), (500, y, "20.00")]
    (sheet,) = converted(tmp_path, recognised(items))
    assert (sheet[0], len(sheet)) == (HEADING, 9)
