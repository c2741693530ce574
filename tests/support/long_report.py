"""A document that is just long enough for two workers, with something that runs over their cut."""

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

PAGES = 80
_CUT = PAGES // 2
_TABLE_PAGES = range(_CUT - 6, _CUT + 2)
_WITHOUT_TEXT = (3, PAGES - 3)
_FULL_LINE = "and the members of the board went on to talk about all of it for a good while"


def long_report(path, *, table_over_cut=False, scan_at=None):
    """Unless a table does, a paragraph runs over the cut, between `Ilse` and `Varga`."""
    canvas = Canvas(str(path), pagesize=(420, 300))
    for index in range(PAGES):
        canvas.setFont("Helvetica", 10)
        if index == scan_at:
            canvas.drawImage(ImageReader(_scan()), 0, 0, 420, 300)
        elif table_over_cut and index in _TABLE_PAGES:
            _table_part(canvas, index)
        elif index not in _WITHOUT_TEXT:
            for row, line in enumerate(_lines(index)):
                canvas.drawString(40, 250 - 12 * row, line)
        canvas.showPage()
    canvas.save()
    return path


def _lines(index):
    if index == _CUT - 1:
        return [*[_FULL_LINE] * 17, f"{_FULL_LINE[:-14]} signed by Ilse"]
    if index == _CUT:
        return [f"Varga on the {_FULL_LINE[12:]}", _FULL_LINE, "and then it ended."]
    return [f"Matter {chr(65 + index % 26)}{chr(97 + index // 26)} was put to the board."]


def _table_part(canvas, index):
    edges = [40, 140, 280, 380]
    rows = [(f"{index}-{row}", f"Crate {row}", f"{index * row}.50") for row in range(1, 12)]
    for at, row in enumerate([("Order", "Goods", "Amount"), *rows]):
        canvas.setFont("Helvetica" if at else "Helvetica-Bold", 10)
        for left, text in zip(edges, row, strict=False):
            canvas.drawString(left + 4, 247 - 18 * at, text)
    canvas.grid(edges, [260 - 18 * at for at in range(13)])


def _scan():
    picture = Image.new("L", (1260, 900), 255)
    words = "Scanned letter to the board\nabout the yearly accounts\nand the new building"
    ImageDraw.Draw(picture).text((120, 150), words, 0, ImageFont.load_default(44), spacing=20)
    return picture
