"""A column line that is mended on one page holds for the table, as the review shows."""

import openpyxl
import pytest

from lembar.office import table_review
from tests.support.ledgers import (
    BETWEEN_REF_AND_DETAILS,
    assert_is_whole,
    ledger,
    printed,
    ruled_in_halves,
)
from tests.support.running import ask, run_tool
from tests.support.scans import scan_of


def review(path, page, mended=(), **options):
    return ask("pdf_to_excel", "tables_on_page", path, page=page, **given(mended), **options)


def given(mended):
    return {"areas": {"f1": list(mended)}}


def mend(path, page, mended=(), add=None, remove=None):
    """As the panel does it, to the page's first table. `add` is in points from the page's edge."""
    first, *others = (it["area"] for it in review(path, page, mended)["tables"])
    box, dividers = first["box"], first["dividers"]
    dividers = [it for at, it in enumerate(dividers) if at != remove]
    dividers += [(add - box["left"]) / box["width"]] if add else []
    tables = [{**first, "dividers": sorted(dividers)}, *({"box": it["box"]} for it in others)]
    return [*(it for it in mended if it["page"] != page), {"page": page, "tables": tables}]


def sheets(path, mended=(), **options):
    workbook = openpyxl.load_workbook(
        run_tool("pdf_to_excel", path, **given(mended), **options).path
    )
    return [list(sheet.values) for sheet in workbook]


@pytest.mark.parametrize("mended_page", [0, 1])
@pytest.mark.parametrize(
    "later",
    [{}, {"heading": None}, {"shift": 24}, {"heading": None, "shift": 24}],
    ids=["headed", "unheaded", "facing", "facing and unheaded"],
)
def test_a_line_holds_for_the_whole_table(tmp_path, later, mended_page):
    path = printed(tmp_path / "a.pdf", ledger(1), ledger(9, **later), ledger(17, 5, **later))
    assert len(sheets(path)[0][0]) == 3
    place = BETWEEN_REF_AND_DETAILS + later.get("shift", 0) * mended_page
    mended = mend(path, mended_page, add=place)
    (rows,) = sheets(path, mended)
    assert_is_whole(rows, 21)
    (table,) = review(path, 2, mended)["tables"]
    assert (table["is_mended"], table["pages"], table["row_count"]) == (True, "1-3", 22)


def test_pages_whose_columns_were_found_differently_become_one_table(tmp_path):
    apart = [(x - 16 * (x in (137, 153)), *rest) for x, *rest in ledger(9, heading=None)]
    path = printed(tmp_path / "a.pdf", ledger(1), apart)
    assert [len(rows[0]) for rows in sheets(path)] == [3, 4]
    (rows,) = sheets(path, mend(path, 0, add=BETWEEN_REF_AND_DETAILS))
    assert_is_whole(rows, 16)


def test_a_table_of_the_same_layout_follows_and_a_different_one_does_not(tmp_path):
    other = ledger(1, heading=("Due", "Job", "Supplier", "Owed"))
    below = ledger(1, heading=("Paid", "No.", "Customer", "Total"), top=400)
    note, wider = [(50, 500, "Nothing is due.", False, False)], ledger(1, amounts_end=420)
    path = printed(tmp_path / "a.pdf", ledger(1) + below, other, ledger(1), note, wider)
    before, mended = sheets(path), mend(path, 0, add=BETWEEN_REF_AND_DETAILS)
    after = sheets(path, mended)
    assert [one == other for one, other in zip(before, after, strict=True)] == [0, 1, 1, 0, 1]
    assert_is_whole(after[3], 8)
    shown = [(it["is_mended"], it["pages"]) for it in review(path, 0, mended)["tables"]]
    assert shown == [(True, "1, 3"), (False, "1")]


def test_an_unheaded_table_with_other_columns_is_left_alone(tmp_path):
    other = [
        (x, 760 - 18 * y, f"{y}{x}.25", False, True) for y in range(6) for x in (90, 230, 330, 470)
    ]
    path = printed(tmp_path / "a.pdf", ledger(1), other)
    assert sheets(path, mend(path, 0, add=BETWEEN_REF_AND_DETAILS))[1] == sheets(path)[1]


def test_the_latest_mend_holds_on_the_pages_that_were_mended_before(tmp_path):
    path = printed(tmp_path / "a.pdf", ledger(1), ledger(9))
    mended = mend(path, 1, mend(path, 0, add=BETWEEN_REF_AND_DETAILS), remove=0)
    (rows,) = sheets(path, mended)
    assert (rows[1][:2], rows[16][:2]) == (
        ("2026-03-01 400301", "Card payment"),
        ("2026-03-16 400316", "Card payment"),
    )
    assert review(path, 0, mended)["tables"][0]["mends"] == [(0, 0), (1, 0)]


def test_a_line_that_was_left_alone_suits_each_pages_words(tmp_path):
    long = "Transfer to the savings account of Mr and Mrs J Smith"
    second = [(x, y, it.replace("Card payment", long), *rest) for x, y, it, *rest in ledger(9)]
    path = printed(tmp_path / "a.pdf", ledger(1), second)
    (rows,) = sheets(path, mend(path, 0, add=BETWEEN_REF_AND_DETAILS))
    assert rows[-1][2:] == (long, 1600.5)


def reframed(path, by):
    box = review(path, 0)["tables"][0]["area"]["box"]
    return [{"page": 0, "tables": [{"box": {**box, "width": box["width"] + by}}]}]


def test_a_wider_frame_takes_in_the_missed_columns_of_every_page(tmp_path):
    path = ruled_in_halves(tmp_path / "a.pdf", pages=3)
    assert [len(rows[0]) for rows in sheets(path)] == [2] * 6
    (rows,) = sheets(path, mended := reframed(path, 240))
    assert rows[0] == ("Day", "Details", None, "Debit", "Credit")
    assert [row[3:] for row in rows[1:]] == [(n + 0.5, n + 0.25) for n in range(12)]
    (table,) = review(path, 2, mended)["tables"]
    assert (table["widened_on"], table["pages"]) == ([0], "1-3")


def test_a_narrower_frame_cuts_nothing_off_other_pages(tmp_path):
    path = printed(tmp_path / "a.pdf", ledger(1), ledger(9))
    assert sheets(path, reframed(path, -100))[-1][-1][-1] == 1600.5


def test_the_review_shows_the_sheets_own_rows_and_values(tmp_path):
    path = printed(tmp_path / "a.pdf", ledger(1), ledger(9))
    mended = mend(path, 0, add=BETWEEN_REF_AND_DETAILS)
    (table,) = review(path, 1, mended)["tables"]
    assert [row["number"] for row in table["rows"]] == [1, *range(10, 18)]
    last = table["rows"][-1]["cells"]
    assert (last[0]["kind"], last[3]["kind"], last[3]["text"]) == ("date", "number", "1,600.50")
    assert sheets(path, mended)[0][16][3] == 1600.5
    (as_csv,) = review(path, 1, mended, format="csv")["tables"]
    assert as_csv["rows"][-1]["cells"][3]["kind"] == "text"
    assert not review(path, 1, pages="1")["is_chosen"]


def test_a_long_file_is_reviewed_a_few_pages_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(table_review, "_SECONDS_FOR_NEW_PAGES", -1)
    path = printed(tmp_path / "a.pdf", ledger(1), ledger(9))
    first = review(path, 1)
    assert first["share_read"] < 1
    assert [row["number"] for row in first["tables"][0]["rows"]] == [None] * 9


def test_a_scan_is_reviewed_and_mended(tmp_path):
    path = scan_of(printed(tmp_path / "a.pdf", ledger(1, 4)), tmp_path / "scan.pdf", (0, 0))
    (rows,) = sheets(path, mend(path, 0, add=BETWEEN_REF_AND_DETAILS))
    assert_is_whole(rows[:5], 4)
    assert rows[5:] == rows[1:5]
