"""Small forms and annotated pages, written in PDF's own syntax, and the ink on their pictures."""

import pikepdf
from PIL import ImageChops

from tests.support.documents import editing

WIDTH, HEIGHT = 300, 200
FIELD = "/Rect [20 150 220 180]"
FIELD_AREA = (20, 20, 220, 50)
"""Where `FIELD` is in a picture at 72 dpi."""
MULTILINE, PASSWORD, RADIO, PUSH_BUTTON = 1 << 12, 1 << 13, 1 << 15, 1 << 16
COMBO, EDITABLE, MULTIPLE, COMB = 1 << 17, 1 << 18, 1 << 21, 1 << 24


def parsed(entries):
    return pikepdf.Object.parse(f"<< {entries} >>".encode())


def widget(entries):
    return f"/Subtype /Widget /F 4 {entries}"


def annotated(path, *annotations, rotate=0, form=""):
    """One page with these annotations. Its widgets are the fields of a form with entries `form`."""
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page(page_size=(WIDTH, HEIGHT))
        page.Rotate = rotate
        page.Annots = [pdf.make_indirect(parsed(f"/Type /Annot {each}")) for each in annotations]
        if widgets := [each for each in page.Annots if each.Subtype == "/Widget"]:
            helvetica = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica"
            usual = f"/DA (/Helv 12 Tf 0 g) /DR <</Font <</Helv <<{helvetica}>> >> >>"
            pdf.Root.AcroForm = pdf.make_indirect(parsed(f"{usual} {form}"))
            pdf.Root.AcroForm.Fields = widgets
        pdf.save(path)
    return path


def appearance(pdf, content, box=(0, 0, 10, 10), **entries):
    return pdf.make_stream(content, Subtype=pikepdf.Name.Form, BBox=box, **entries)


def ink(image, area=None):
    """Left, top, right and bottom of what is not white, or None."""
    dark = image.convert("L").point(lambda level: 255 * (level < 200))
    bounds = dark.crop(area).getbbox()
    left, top = area[:2] if area else (0, 0)
    return bounds and (bounds[0] + left, bounds[1] + top, bounds[2] + left, bounds[3] + top)


def changed_area(before, after):
    return ink(ImageChops.invert(ImageChops.difference(before, after)))


def assert_tags_are_sound(path):
    """Each tag leads to content or an annotation that is there, and the parent tree leads back."""
    with pikepdf.open(path) as pdf:
        root = pdf.Root.StructTreeRoot
        parents = pikepdf.NumberTree(root.ParentTree)
        pending, count = [(root, root.K)], 0
        while pending:
            element, kid = pending.pop()
            if isinstance(kid, pikepdf.Array):
                pending += [(element, each) for each in kid]
            elif isinstance(kid, int) or "/MCID" in kid:
                page, mcid = (element.Pg, kid) if isinstance(kid, int) else (kid.Pg, kid.MCID)
                assert parents[page.StructParents][mcid].objgen == element.objgen
                marked = pikepdf.parse_content_stream(page, "BDC")
                assert [operands[1].get("/MCID") for operands, _ in marked].count(mcid) == 1
                count += 1
            elif "/Obj" in kid:
                assert kid.Obj.objgen in [
                    each.objgen for each in kid.get("/Pg", element.get("/Pg")).Annots
                ]
                assert parents[kid.Obj.StructParent].objgen == element.objgen
                count += 1
            else:
                assert kid.P.objgen == element.objgen
                pending.append((kid, kid.K))
        owners = [
            each
            for _, entry in parents.items()
            for each in (entry if isinstance(entry, pikepdf.Array) else [entry])
        ]
        assert len(owners) == count


MONEY = 'AFNumber_Format(2, 0, 0, 0, "$", true);'


def scripted(path, *fields, library=None):
    """A field is its name `T`, perhaps `FT` and `Ff`, and the script for each of its triggers."""

    def action(source):
        return pikepdf.Dictionary(S=pikepdf.Name.JavaScript, JS=source)

    widgets = [
        widget(
            f"/FT /{field.get('FT', 'Tx')} /T ({field['T']}) /Ff {field.get('Ff', 0)} "
            f"/Rect [50 {160 - 40 * row} 250 {185 - 40 * row}] /DA (/Helv 12 Tf 0 g)"
        )
        for row, field in enumerate(fields)
    ]
    with editing(annotated(path, *widgets)) as pdf:
        made = list(pdf.pages[0].Annots)
        for field, entries in zip(fields, made, strict=True):
            entries.AA = {f"/{key}": action(field[key]) for key in "KFVCU" if key in field}
        pdf.Root.AcroForm.CO = [it for it in made if "/C" in it.AA]
        if library:
            pdf.Root.Names = {"/JavaScript": {"/Names": ["library", action(library)]}}
    return path


def invoice(path):
    """Two prices that may not be negative, and their total, which is read-only."""
    price = {
        "K": 'AFNumber_Keystroke(2, 0, 0, 0, "$", true);',
        "F": MONEY,
        "V": "AFRange_Validate(true, 0, false, 0);",
    }
    total = {"T": "total", "Ff": 1, "F": MONEY, "C": 'AFSimple_Calculate("SUM", ["price"]);'}
    return scripted(path, {"T": "price.a", **price}, {"T": "price.b", **price}, total)
