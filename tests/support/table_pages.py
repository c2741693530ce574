"""Small pages with rules, fills and pictures, and the tables and figures that are read from them.

Places are from the top left. A page is a list of `Text`s and of functions that paint on a canvas.
"""

from io import BytesIO

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from lembar.office.spreadsheets import rows_of_table
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.reading.blocks import Figure, Paragraph
from lembar.pdf.reading.reader import Reader
from tests.support.page_layouts import BOLD, HEIGHT, WIDTH, Text

BLACK, WHITE, NAVY, RED, GREEN = (0, 0, 0), (1, 1, 1), (0, 0, 0.5), (1, 0, 0), (0, 0.5, 0)
STOCK = [
    ["Fruit", "Origin", "Crates"],
    ["Apples", "Kent", "12"],
    ["Pears", "Devon", "7"],
    ["Plums", "Fife", "31"],
]
XS = [72, 222, 372, 522]


def text(x, y, words, font="Helvetica", size=10, colour=BLACK):
    return Text(x, y, words, font, size, colour)


def line(x0, y0, x1, y1, colour=BLACK, width=0.5):
    def paint(canvas):
        canvas.setStrokeColorRGB(*colour)
        canvas.setLineWidth(width)
        canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    return paint


def fill(left, top, right, bottom, colour=NAVY, radius=0, alpha=1):
    def paint(canvas):
        canvas.setFillColorRGB(*colour, alpha=alpha)
        box = left, HEIGHT - bottom, right - left, bottom - top
        if radius:
            canvas.roundRect(*box, radius, stroke=0, fill=1)
        else:
            canvas.rect(*box, stroke=0, fill=1)

    return paint


def picture(left, top, right, bottom):
    image = ImageReader(Image.linear_gradient("L").resize((8, 8)).point(lambda it: it // 3))
    return lambda canvas: canvas.drawImage(image, left, HEIGHT - bottom, right - left, bottom - top)


def grid(xs, ys, colour=BLACK):
    return [line(x, ys[0], x, ys[-1], colour) for x in xs] + [
        line(xs[0], y, xs[-1], y, colour) for y in ys
    ]


def set_out(rows, top=200, xs=XS, pitch=20, font="Helvetica", head=None, ink=BLACK):
    """One line to a row, whose upper edge is at `top`. `head` and `ink` are the first row's."""
    return [
        text(x + 5, top + pitch * y + 0.7 * pitch, words, (not y and head) or font, colour=colour)
        for y, row in enumerate(rows)
        for colour in [BLACK if y else ink]
        for x, words in zip(xs, row, strict=False)
        if words
    ]


def ruled(rows, top=200, xs=XS, colour=BLACK, ink=BLACK, head=BOLD):
    """A cell may have several lines. A row that is a tuple is set in bold."""
    items, ys = [], [top]
    for at, row in enumerate(rows):
        font = BOLD if isinstance(row, tuple) else (not at and head) or "Helvetica"
        for x, cell in zip(xs, row, strict=False):
            items += [
                text(x + 5, ys[-1] + 14 + 12 * n, words, font, colour=BLACK if at else ink)
                for n, words in enumerate(cell.splitlines())
            ]
        ys.append(ys[-1] + 8 + 12 * max(len(it.split("\n")) for it in row))
    return [*grid(xs, ys, colour), *items]


def pdf_of(*pages):
    canvas = Canvas(file := BytesIO(), (WIDTH, HEIGHT))
    for page in pages:
        for item in page:
            canvas.saveState()
            if isinstance(item, Text):
                canvas.setFont(item.font, item.size)
                canvas.setFillColorRGB(*item.colour)
                canvas.drawString(item.x, HEIGHT - item.y, item.words)
            else:
                item(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def layouts(*pages):
    return list(Reader(open_bytes(pdf_of(*pages))).pages(range(len(pages))))


def layout(page):
    return layouts(page)[0]


def tables(*pages):
    """Each as its rows of text, with its parts joined."""
    found = []
    for page in layouts(*pages):
        for table in page.tables():
            found += [[]] * (not table.is_continuation)
            rows = rows_of_table(table, page.vocabulary)[table.repeated_rows :]
            found[-1] += [[cell.text for cell in row] for row in rows]
    return found


def figures(page):
    return [it for it in layout(page).blocks if isinstance(it, Figure)]


def paragraphs(page):
    return [it for it in layout(page).blocks if isinstance(it, Paragraph)]
