"""Statements whose columns need mending."""

from reportlab.pdfgen.canvas import Canvas

HEADING = ("Date", "Ref", "Details", "Amount")
BETWEEN_REF_AND_DETAILS = 172


def ledger(first, count=8, heading=HEADING, shift=0, top=760, amounts_end=520):
    """Its second and third columns stand only a space apart, so they are read as one."""
    rows = [heading] * bool(heading) + [
        (f"2026-03-{n:02}", f"4003{n:02}", "Card payment", f"{n * 100:,}.50")
        for n in range(first, first + count)
    ]
    return [
        (x + shift, top - 18 * y, cell, row is heading, at == 3)
        for y, row in enumerate(rows)
        for at, (x, cell) in enumerate(
            zip((50, 153 if row is heading else 137, 173.5, amounts_end), row, strict=True)
        )
    ]


def printed(path, *pages):
    canvas = Canvas(str(path), (595, 842))
    for page in pages:
        for x, y, words, is_bold, is_at_right in page:
            canvas.setFont("Helvetica-Bold" if is_bold else "Helvetica", 10)
            (canvas.drawRightString if is_at_right else canvas.drawString)(x, y, words)
        canvas.showPage()
    canvas.save()
    return path


def assert_is_whole(rows, count):
    assert rows[0] == HEADING
    assert [row[2] for row in rows[1:]] == ["Card payment"] * count
    assert sum(row[3] for row in rows[1:]) == sum(n * 100 + 0.5 for n in range(1, count + 1))


def ruled_in_halves(path, pages):
    """One table, whose grid has a gap down its middle."""
    canvas = Canvas(str(path), (595, 842))
    for page in range(pages):
        rows = [("Day", "Details", "Debit", "Credit")] + [
            (f"Day {n}", "Rent", f"{n}.50", f"{n}.25") for n in range(4 * page, 4 * page + 4)
        ]
        for left in (50, 290):
            canvas.grid([left, left + 100, left + 200], [700 - 20 * y for y in range(6)])
        for y, row in enumerate(rows):
            canvas.setFont("Helvetica" if y else "Helvetica-Bold", 10)
            for x, cell in zip((55, 155, 295, 395), row, strict=True):
                canvas.drawString(x, 686 - 20 * y, cell)
        canvas.showPage()
    canvas.save()
    return path
