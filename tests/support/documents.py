"""Small PDFs for tests, each made to show one thing. Every maker returns its path."""

import random
from contextlib import contextmanager

import pikepdf
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas


def numbered(path, pages=3, word="Leaf", size=(595, 842)):
    """Page n reads "Leaf n"."""
    canvas = Canvas(str(path), pagesize=size)
    for number in range(1, pages + 1):
        canvas.drawString(72, size[1] - 100, f"{word} {number}")
        canvas.showPage()
    canvas.save()
    return path


@contextmanager
def editing(path):
    """Changes a file in place, through pikepdf."""
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        yield pdf
        pdf.save(path, fix_metadata_version=False)


def noise(seed, side=100):
    """A picture that does not compress."""
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(side * side * 3))


def album(path, pages=4, side=100):
    """One picture on each page, and every page lists all of them as its resources."""
    canvas = Canvas(str(path))
    for number in range(pages):
        canvas.drawImage(ImageReader(noise(number, side)), 72, 300)
        canvas.showPage()
    canvas.save()
    with editing(path) as pdf:
        images = {name: it for page in pdf.pages for name, it in page.Resources.XObject.items()}
        shared = pdf.make_indirect(pikepdf.Dictionary(images))
        for page in pdf.pages:
            page.Resources.XObject = shared
    return path


def book(path, pages=4, word="Leaf"):
    """Numbered pages. Each has a bookmark, "Leaf chapter n", and a link to the next page."""
    canvas = Canvas(str(path))
    for number in range(1, pages + 1):
        canvas.drawString(72, 700, f"{word} {number}")
        canvas.bookmarkPage(f"p{number}")
        canvas.addOutlineEntry(f"{word} chapter {number}", f"p{number}")
        canvas.linkRect("", f"p{number % pages + 1}", (72, 690, 200, 715))
        canvas.showPage()
    canvas.save()
    return path


def form(path, pages=1, value="Filled in"):
    """Page n has the text field "name<n>" and the ticked box "agreed<n>"."""
    canvas = Canvas(str(path), pagesize=(200, 120))
    for number in range(1, pages + 1):
        canvas.acroForm.textfield(name=f"name{number}", value=f"{value} {number}", x=10, y=70)
        canvas.acroForm.checkbox(name=f"agreed{number}", checked=True, x=10, y=10, size=40)
        canvas.showPage()
    canvas.save()
    return path


def encrypted(path, user="secret", owner="owner", revision=6):
    """Encrypts the file at `path`. Revisions 2 and 3 are RC4, 4 is AES-128 and 6 is AES-256."""
    modern = revision >= 4
    settings = pikepdf.Encryption(user=user, owner=owner, R=revision, aes=modern, metadata=modern)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.save(path, encryption=settings)
    return path


def signed(path):
    """Gives the file at `path` a signature field that is filled in, though not validly."""
    with editing(path) as pdf:
        signature = pikepdf.Dictionary(
            Type=pikepdf.Name.Sig, ByteRange=[0, 10, 20, 10], Contents=b"signature bytes"
        )
        field = pikepdf.Dictionary(
            FT=pikepdf.Name.Sig,
            T="Signature",
            V=pdf.make_indirect(signature),
            Subtype=pikepdf.Name.Widget,
            Rect=[0, 0, 100, 30],
        )
        pdf.pages[0].Annots = [pdf.make_indirect(field)]
        pdf.Root.AcroForm = pikepdf.Dictionary(Fields=list(pdf.pages[0].Annots), SigFlags=3)
    return path


def claiming(path, pdfa="2", pdfua=None):
    """Makes the file at `path` claim these parts of PDF/A and PDF/UA."""
    with editing(path) as pdf, pdf.open_metadata() as metadata:
        if pdfa:
            metadata["pdfaid:part"], metadata["pdfaid:conformance"] = pdfa, "B"
        if pdfua:
            metadata["pdfuaid:part"] = pdfua
    return path
