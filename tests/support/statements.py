"""A year of one account's statements, typed or scanned. Amounts are in cents."""

import random
from datetime import datetime
from itertools import pairwise

import openpyxl
from reportlab.pdfgen.canvas import Canvas

from tests.support.scans import scanned

HEADING = ("Date", "Details", "Paid out", "Paid in", "Balance")
PAYEES = ("Corner Bakery", "Total Fitness", "City Water", "Harbour Books", "Salary", "Rail ticket")
SCANNED_MONTHS = (3, 10)


def entries(month, opening, count):
    """Each is its day, its payee, its amount and the balance after it."""
    chance, rows = random.Random(month), []
    for day in sorted(chance.sample(range(1, 29), count)):
        amount = chance.randrange(100, 190_000) * chance.choice((1, -1))
        opening += amount
        rows.append((datetime(2026, month, day), chance.choice(PAYEES), amount, opening))
    return rows


def money(cents):
    return f"{cents / 100:,.2f}"


def statement(path, rows, per_page=7):
    """Each page repeats the letterhead and the heading."""
    canvas = Canvas(str(path), (480, 340))
    pages = [rows[at : at + per_page] for at in range(0, len(rows), per_page)]
    for number, page in enumerate(pages, 1):
        canvas.setFont("Times-Bold", 15)
        canvas.drawString(30, 305, "Estuary Savings Bank")
        canvas.setFont("Helvetica", 9)
        for y, words in enumerate(("Mrs Ada Quill", "4 Mill Lane", f"{rows[0][0]:%B %Y}")):
            canvas.drawString(30, 285 - 11 * y, words)
        canvas.drawString(395, 20, f"Page {number} of {len(pages)}")
        for y, row in enumerate([HEADING, *map(_printed, page)]):
            canvas.setFont("Helvetica" if y else "Helvetica-Bold", 9)
            for x, cell in zip((30, 100, 300, 375, 450), row, strict=True):
                (canvas.drawString if x < 200 else canvas.drawRightString)(x, 230 - 15 * y, cell)
        canvas.line(30, 226, 450, 226)
        canvas.showPage()
    canvas.save()
    return path


def _printed(row):
    day, payee, amount, balance = row
    sides = (money(-amount), "") if amount < 0 else ("", money(amount))
    return f"{day:%d/%m/%Y}", payee, *sides, money(balance)


def year(folder, scanned_months=SCANNED_MONTHS):
    """The files, and the rows that their sheet should have."""
    paths, rows, balance = [], [], 250_000
    for month in range(1, 13):
        is_scanned = month in scanned_months
        own = entries(month, balance, 7 if is_scanned else 11)
        path = statement(folder / f"{month:02}.pdf", own)
        paths.append(scanned(path, tilt=0.6) if is_scanned else path)
        rows += [(*cells_of(it), paths[-1].name) for it in own]
        balance = own[-1][-1]
    return paths, rows


def cells_of(row):
    day, payee, amount, balance = row
    sides = (-amount / 100, None) if amount < 0 else (None, amount / 100)
    return day, payee, *sides, balance / 100


def assert_is_the_year(workbook, rows):
    (sheet,) = openpyxl.load_workbook(workbook)
    heading, *found = sheet.values
    assert (heading, found) == ((*HEADING, "File"), rows)
    for before, (_day, _payee, out, into, balance, _file) in pairwise(found):
        assert round(before[4] - (out or 0) + (into or 0), 2) == balance
    assert not marked_in(workbook)


def marked_in(workbook):
    sheets = openpyxl.load_workbook(workbook)
    cells = [it for sheet in sheets for row in sheet for it in row if it.comment]
    assert all(it.fill.fgColor.rgb == "FFFFC7CE" for it in cells)
    return [it.coordinate for it in cells]
