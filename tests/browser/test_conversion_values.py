"""Numbers keep their values and their pages, in Chromium."""

import datetime

import docx
import openpyxl

from tests.support.placed_text import in_columns, placed


def test_invoices_keep_their_numbers_and_their_cells_are_typed(tab, tmp_path):
    rows = [("Barang", "Tanggal", "Harga"), *[("Beras", "15 Agu 2026", "Rp 12.500")] * 3]
    numbers = [f"Faktur no. {1001 + n}" for n in range(3)]
    source = placed(tmp_path / "a.pdf", *([(50, 790, it), *in_columns(rows)] for it in numbers))
    (book,) = tab.make("pdf_to_excel", source)
    second_rows = [[it.value for it in sheet[2]] for sheet in openpyxl.load_workbook(book)]
    assert second_rows == [["Beras", datetime.datetime(2026, 8, 15), 12500]] * 3
    assert tab.run("pdf_to_word")["status"] == "done"
    assert [it.text for it in docx.Document(*tab.download()).paragraphs if it.text] == numbers
