"""The documents to measure on: the longest of a given folder, or generated ones."""

import io
import random

import pikepdf
from PIL import Image
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tests.support.structured import tag

_LONG = 100
_MOST_FILES = 4
_WORDS = ("page", "of", "a", "long", "report", "holds", "many", "plain", "words", "in", "rows")


def long_documents(bench):
    """Up to four files: those of 100 pages or more, or else the longest that there are."""
    if bench.folder is None:
        lengths = (120, 160, 200, 350)
        return [manual(bench.scratch, pages, is_tagged=pages <= 160) for pages in lengths]
    lengths = {path: page_count(path) for path in sorted(bench.folder.rglob("*.pdf"))}
    longest = sorted(filter(lengths.get, lengths), key=lengths.get, reverse=True)[:_MOST_FILES]
    return sorted([path for path in longest if lengths[path] >= _LONG] or longest)


def page_count(path):
    """Zero for a file that is locked or damaged, as not every engine opens those."""
    try:
        with pikepdf.open(path, attempt_recovery=False) as pdf:
            return 0 if pdf.is_encrypted else len(pdf.pages)
    except (pikepdf.PasswordError, pikepdf.PdfError):
        return 0


def manual(folder, pages, is_tagged=True):
    """Pages of text in an embedded font, each with a bookmark and two links."""
    path = folder / f"manual-{pages}.pdf"
    if path.exists():
        return path
    registerFont(TTFont("Vera", "Vera.ttf"))
    words, canvas = random.Random(pages), Canvas(str(path))
    for number in range(pages):
        lines = canvas.beginText(72, 760)
        lines.setFont("Vera", 10)
        lines.textLines([" ".join(words.choices(_WORDS, k=16)) for _line in range(50)])
        canvas.drawText(lines)
        canvas.bookmarkPage(f"p{number}")
        canvas.addOutlineEntry(f"Section {number + 1}", f"p{number}", level=int(number % 10 > 0))
        for row, target in enumerate((0, words.randrange(pages))):
            canvas.linkRect("", f"p{target}", (72, 740 - 12 * row, 200, 750 - 12 * row))
        canvas.showPage()
    canvas.save()
    with pikepdf.open(tag(path) if is_tagged else path, allow_overwriting_input=True) as pdf:
        pdf.save(path, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return path


def scans(path, megabytes):
    """A JPEG of about 1 MB on each page."""
    side = 1250
    grain = Image.frombytes("L", (side, side), random.Random(0).randbytes(side * side))
    jpeg = io.BytesIO()
    grain.save(jpeg, "JPEG", quality=80)
    with pikepdf.new() as pdf:
        for number in range(round(megabytes * 1_000_000 / jpeg.tell())):
            # Bytes after the end of a JPEG are ignored. They keep the pictures distinct.
            picture = pdf.make_stream(
                jpeg.getvalue() + f"{path.name} {number}".encode(),
                Subtype=pikepdf.Name.Image,
                Width=side,
                Height=side,
                ColorSpace=pikepdf.Name.DeviceGray,
                BitsPerComponent=8,
                Filter=pikepdf.Name.DCTDecode,
            )
            page = pdf.add_blank_page(page_size=(600, 600))
            page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Scan=picture))
            page.Contents = pdf.make_stream(b"600 0 0 600 0 0 cm /Scan Do")
        pdf.save(path)
    return path
