"""Pages written instruction by instruction, for tests of what lies under a mark."""

import re
import subprocess

import pikepdf
from pikepdf import Dictionary, Name

SIDE = 300


def helvetica():
    return Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)


def line(words, x=20, y=200, size=12):
    return b"BT /F %d Tf %d %d Td (%b) Tj ET\n" % (size, x, y, words.encode("latin-1"))


class Drawing:
    """A document whose pages and forms all have Helvetica as `/F`."""

    def __init__(self, path):
        self.path, self.pdf = path, pikepdf.new()

    def page(self, content, **resources):
        page = self.pdf.add_blank_page(page_size=(SIDE, SIDE)).obj
        page.Contents = self.pdf.make_stream(content)
        page.Resources = _resources(resources)
        return page

    def form(self, content, entries=None, **resources):
        described = {"Subtype": Name.Form, "BBox": [0, 0, SIDE, SIDE], **(entries or {})}
        return self.pdf.make_stream(content, Resources=_resources(resources), **described)

    def image(self, picture, **entries):
        space = Name.DeviceGray if picture.mode == "L" else Name.DeviceRGB
        described = {"BitsPerComponent": 8, "ColorSpace": space, **entries}
        size = {"Width": picture.width, "Height": picture.height}
        return self.pdf.make_stream(picture.tobytes(), Subtype=Name.Image, **size, **described)

    def annotate(self, page, kind, rectangle=(200, 10, 290, 40), **entries):
        annotation = self.object(Subtype=Name("/" + kind), Rect=list(rectangle), **entries)
        page.Annots = [*page.get("/Annots", []), annotation]
        if kind == "Widget":
            self.pdf.Root.AcroForm = Dictionary(Fields=[annotation])
        return annotation

    def object(self, **entries):
        return self.pdf.make_indirect(Dictionary(**entries))

    def tag(self, page, identifier, **entries):
        element = self.object(S=Name.P, Pg=page, K=identifier, **entries)
        self.pdf.Root.StructTreeRoot = self.object(Type=Name.StructTreeRoot, K=[element])
        return element

    def save(self):
        self.pdf.save(self.path, fix_metadata_version=False)
        return self.path


def word_places(path):
    """Where Poppler finds each word: its left and its top."""
    listing = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, check=True)
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)".*?>(.*?)</word>', listing.stdout.decode())
    return {word: (round(float(x), 1), round(float(y), 1)) for x, y, word in words}


def images_in(path):
    """Every image in the file, masks too, whether or not a page draws it."""
    with pikepdf.open(path) as pdf:
        streams = (one for one in pdf.objects if isinstance(one, pikepdf.Stream))
        images = [one for one in streams if one.get("/Subtype") == "/Image"]
        for image in images:
            for key in ("/SMask", "/Mask"):
                if key in image:
                    del image[key]
        return [pikepdf.PdfImage(image).as_pil_image().convert("RGB") for image in images]


def _resources(given):
    return Dictionary(**{**given, "Font": {"/F": helvetica(), **given.get("Font", {})}})
