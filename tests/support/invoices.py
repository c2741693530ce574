"""Prints an invoice from its design.

A design is rows of text. `|` parts a row's cells, which stand in four columns; a cell that starts
with `>` ends at its column's right edge, one with `*` is bold; and `---` starts a page.
"""

from reportlab.pdfgen.canvas import Canvas

A4, LETTER = (595, 842), (612, 792)


def invoice(path, design, paper=None):
    canvas = Canvas(str(path), paper or (LETTER if "$" in design else A4))
    for page in design.split("---"):
        for y, row in enumerate(page.strip("\n").split("\n")):
            for x, cell in enumerate(it.strip() for it in row.split("|")):
                canvas.setFont("Helvetica-Bold" if "*" in cell[:2] else "Helvetica", 9)
                place, words = (40 + 132 * x, 750 - 15 * y), cell.lstrip(">*")
                if cell.startswith(">"):
                    canvas.drawRightString(place[0] + 120, place[1], words)
                else:
                    canvas.drawString(*place, words)
        canvas.showPage()
    canvas.save()
    return path


def of_one_firm(number, items=2):
    """Its total is 11 for each item."""
    lines = "".join(f"Beans, lot {chr(97 + at)}|1|>10.00|>10.00\n" for at in range(items))
    return f"""
*Kopi Roasters Ltd|||*INVOICE
14 Mill Lane||Invoice No:|KR-{number:04}
Leeds||Date:|{number % 28 + 1} March 2026
Thank you||Order No:|77{number:03}

Description|Qty|>Price|>Amount
{lines}||Subtotal|>{10 * items}.00
||VAT 10%|>{items}.00
||*Total|>£{11 * items}.00
"""
