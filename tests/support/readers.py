"""What a PDF holds, according to readers that the product does not use."""

import io
import subprocess

import pikepdf
from PIL import Image


def _output(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, check=False).stdout


def assert_sound(path, password=""):
    """qpdf finds nothing to warn about."""
    command = ["qpdf", f"--password={password}", "--check", str(path)]
    check = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    assert check.returncode == 0, check.stdout + check.stderr


def page_texts(path, password=""):
    """Each page's words as Poppler reads them, with single spaces between."""
    text = _output("pdftotext", "-upw", password, path, "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def picture(path, page=1, dpi=72, password=""):
    """The page as Poppler shows it. Pages count from 1."""
    selection = ["-f", page, "-l", page, "-upw", password]
    png = _output("pdftoppm", "-cropbox", "-png", "-r", dpi, *selection, path)
    return Image.open(io.BytesIO(png)).convert("RGB")


def holds(path, secret):
    """Whether any object or decoded stream spells the secret, reachable or not."""
    spellings = [secret.encode(), secret.encode("utf-16-be")]
    spellings += [spelling.hex().encode() for spelling in spellings]
    flags = ["--qdf", "--preserve-unreferenced", "--object-streams=disable"]
    plain = _output("qpdf", *flags, path, "-")
    assert plain, f"qpdf cannot read {path.name}"
    everything = (plain + path.read_bytes()).lower()
    return any(spelling.lower() in everything for spelling in spellings)


def rotations(path):
    with pikepdf.open(path) as pdf:
        return [int(page.get("/Rotate", 0)) % 360 for page in pdf.pages]


def bookmarks(path):
    """Each bookmark's depth, title and page, in reading order. Both numbers count from 0."""

    def walk(item, depth):
        while item is not None:
            yield depth, str(item.Title), _target(pdf, item)
            yield from walk(item.get("/First"), depth + 1)
            item = item.get("/Next")

    with pikepdf.open(path) as pdf:
        return list(walk(pdf.Root.get("/Outlines", {}).get("/First"), 0))


def links(path):
    """The page that each link is on, and the page that it leads to, from 0."""
    with pikepdf.open(path) as pdf:
        return [
            (number, _target(pdf, annotation))
            for number, page in enumerate(pdf.pages)
            for annotation in page.get("/Annots", [])
            if annotation.get("/Subtype") == "/Link"
        ]


def field_values(path):
    """Each field's full name, and its value as text."""

    def walk(fields, prefix):
        for field in fields:
            name = f"{prefix}{field.T}"
            if kids := [kid for kid in field.get("/Kids", []) if "/T" in kid]:
                yield from walk(kids, f"{name}.")
            else:
                yield name, str(field.get("/V", ""))

    with pikepdf.open(path) as pdf:
        return dict(walk(pdf.Root.get("/AcroForm", {}).get("/Fields", []), ""))


def _target(pdf, item):
    target = item.A.get("/D") if "/A" in item else item.get("/Dest")
    if isinstance(target, pikepdf.Name):
        target = pdf.Root.get("/Dests", {}).get(str(target))
    elif isinstance(target, pikepdf.String):
        target = pikepdf.NameTree(pdf.Root.Names.Dests).get(str(target))
    if isinstance(target, pikepdf.Dictionary):
        target = target.D
    if target is None or target[0] is None:
        return None
    return pikepdf.Page(target[0]).index
