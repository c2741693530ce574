"""Pages of text that stands exactly where it is put."""

from reportlab.pdfgen.canvas import Canvas

A4 = (595, 842)


def placed(path, *pages, language=None, paper=A4):
    """A page is a list of x, y and words, and then perhaps an angle."""
    canvas = Canvas(str(path), paper, lang=language)
    for page in pages:
        for x, y, words, *angle in page:
            canvas.saveState()
            canvas.setFont("Helvetica", 11)
            canvas.translate(x, y)
            canvas.rotate(sum(angle))
            canvas.drawString(0, 0, words)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return path


def in_columns(rows, top=700, pitch=24):
    return [
        (50 + 170 * x, top - pitch * y, cell)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
