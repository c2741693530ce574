"""Small pages set line by line, and what the reading makes of them."""

from io import BytesIO
from typing import NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from lembar.pdf.document.opener import open_bytes
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.spans import spans_of

WIDTH, HEIGHT, LEFT, MEASURE, LEADING = 595, 842, 72, 450, 14
BOLD, ITALIC, MONO = "Helvetica-Bold", "Helvetica-Oblique", "Courier"
PROSE = (
    "The ferry leaves the northern quay at a quarter past six and reaches the island before the "
    "shops have opened, so that those who work there have time to walk up the hill and take their "
    "coffee in the square, where the baker has already put out his tables for the day."
)
MORE_PROSE = (
    "In winter there is only one crossing each way, and it depends on the wind and on the state of "
    "the tide, which the captain judges for himself from the end of the pier an hour before he is "
    "due to sail with the post and the milk."
)


class Text(NamedTuple):
    x: float
    y: float
    """Of its baseline, from the top."""
    words: str
    font: str = "Helvetica"
    size: float = 11
    colour: tuple = (0, 0, 0)

    @property
    def right(self):
        return self.x + stringWidth(self.words, self.font, self.size)


def wrapped(y, words, x=LEFT, measure=MEASURE, leading=LEADING, font="Helvetica", size=11):
    lines = simpleSplit(words, font, size, measure)
    return [Text(x, y + at * leading, line, font, size) for at, line in enumerate(lines)]


def pdf_of(*pages):
    canvas = Canvas(file := BytesIO(), (WIDTH, HEIGHT))
    for page in pages:
        for text in page:
            canvas.setFont(text.font, text.size)
            canvas.setFillColorRGB(*text.colour)
            canvas.drawString(text.x, HEIGHT - text.y, text.words)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def tagged_pdf_of(*elements):
    """Each is a role and its lines, in the order of the tags."""
    pdf, content = pikepdf.new(), []
    page = pdf.add_blank_page(page_size=(WIDTH, HEIGHT))
    root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot, K=[]))
    for number, (role, texts) in enumerate(elements):
        root.K.append(pdf.make_indirect(Dictionary(S=Name(role), P=root, Pg=page.obj, K=number)))
        shown = (
            f"BT /{it.font} {it.size} Tf {it.x} {HEIGHT - it.y} Td ({it.words}) Tj ET"
            for it in texts
        )
        content += [f"{role} <</MCID {number}>> BDC", *shown, "EMC"]
    fonts = {
        f"/{it}": Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(f"/{it}"))
        for it in ("Helvetica", BOLD)
    }
    page.Resources, page.StructParents = Dictionary(Font=Dictionary(fonts)), 0
    page.Contents = pdf.make_stream("\n".join(content).encode())
    root.ParentTree = Dictionary(Nums=[0, Array(list(root.K))])
    pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, Dictionary(Marked=True)
    pdf.save(file := BytesIO())
    return file.getvalue()


def layouts(*pages):
    return list(Reader(open_bytes(pdf_of(*pages))).pages(range(len(pages))))


def read(*pages):
    return blocks_in(pdf_of(*pages))


def blocks_in(data):
    """Each block's role and text, with the parts of a paragraph joined."""
    reader, found = Reader(open_bytes(data)), []
    for page in list(reader.pages(range(len(reader.document.pages)))):
        for block in [*page.blocks, *page.footnotes]:
            if not isinstance(block, Paragraph):
                found.append(
                    (type(block).__name__.lower(), " ".join(it.text for it in block.lines))
                )
            elif not block.is_continuation:
                spans = spans_of(block, page.vocabulary)
                found.append((block.role, "".join(it.text for it in spans)))
    return found


def roles(*pages):
    return [role for role, _text in read(*pages)]
