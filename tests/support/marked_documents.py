"""Files with a mark wherever they can keep words, to see whether any of it gets out."""

import docx
from pikepdf import Dictionary, Name
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from tests.support.documents import editing, noise

MARK = "Zq7marked"


def marked(path):
    """Three small pages. The second is a picture alone, and the last is blank."""
    canvas = Canvas(str(path), pagesize=(200, 200))
    canvas.setTitle(MARK)
    canvas.setAuthor(MARK)
    canvas.drawString(20, 170, f"Account {MARK} closed")
    canvas.textAnnotation(f"Ask {MARK}", Rect=(170, 100, 190, 120))
    canvas.linkURL(f"https://{MARK}.example/", (20, 165, 60, 185))
    canvas.acroForm.textfield(name=MARK, value=MARK, x=20, y=20)
    for number in range(2):
        canvas.drawImage(ImageReader(noise(number, 70)), 20, 80)
        canvas.bookmarkPage(f"{MARK}{number}")
        canvas.addOutlineEntry(f"{MARK} chapter {number}", f"{MARK}{number}")
        canvas.showPage()
    canvas.showPage()
    canvas.save()
    with editing(path) as pdf:
        layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name=MARK))
        pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
        pdf.Root.PageLabels = Dictionary(Nums=[0, Dictionary(P=MARK)])
        pdf.Root.OpenAction = Dictionary(S=Name.JavaScript, JS=f"app.alert('{MARK}')")
        pdf.attachments[f"{MARK}.{MARK}"] = MARK.encode()
        with pdf.open_metadata() as metadata:
            metadata["dc:title"] = MARK
    return path


def marked_and_rotten(path):
    """It opens, but much of it is of the wrong type or cannot be decoded, and spells the mark."""
    with editing(marked(path)) as pdf:
        wrong = Name(f"/{MARK}")
        for page in pdf.pages[:2]:
            page.Rotate = page.UserUnit = page.CropBox = page.Resources.Font = wrong
            for image in page.Resources.XObject.values():
                image.write(MARK.encode(), filter=Name.DCTDecode)
        pdf.pages[1].Contents = pdf.make_stream(MARK.encode(), Filter=wrong)
        pdf.Root.Outlines.First.Dest = pdf.Root.AcroForm.Fields[0].FT = MARK
        pdf.Root.Metadata = pdf.make_stream(f"<{MARK}".encode())
        next(iter(pdf.attachments.values())).get_file().obj.Filter = wrong
    return path


def marked_and_unreadable(path):
    path.write_bytes(f"%PDF-1.7\n1 0 obj <</{MARK} {MARK}\nstartxref {MARK}\n%%EOF".encode())
    return path


def marked_photo(path, rotten=False):
    exif = Image.Exif()
    exif[0x013B] = MARK
    noise(0, 70).save(path, "JPEG", exif=exif, comment=MARK)
    if rotten:
        path.write_bytes(path.read_bytes()[:400] + MARK.encode() * 9)
    return path


def marked_letter(path):
    letter = docx.Document()
    letter.add_heading(MARK)
    letter.add_paragraph().add_run(f"Dear {MARK}").font.name = MARK
    letter.core_properties.title = MARK
    letter.save(path)
    return path


def marked_notes(path):
    path.write_text(f"# {MARK}\n\n![{MARK}](https://{MARK}.example/a.png) {MARK}\n")
    return path


def marked_table(path):
    rows = [[MARK, "Amount"], *([f"{MARK} {number}", number] for number in range(3))]
    grid = [("GRID", (0, 0), (-1, -1), 1, "black")]
    SimpleDocTemplate(str(path), title=MARK).build([Table(rows, style=grid)])
    return path
