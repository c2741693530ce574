"""Greyscale for what is not an image: text, paths, shadings and annotations."""

from lembar.base.files import InputFile
from lembar.base.measures import Colour
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.rewriter import ContentRewriter, RewrittenStream
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix, PageView, read_numbers, read_rectangle
from lembar.pdf.graphics.appearances.widgets import complete_appearances
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.rendering import PdfiumDocument, open_pdfium, render_to_size
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    as_stream,
    dicts_in,
    put,
    shallow_copy,
)

BYTES_PER_PAGE = 250
_THUMBNAIL_SIZE = (300, 300)
_LUMINANCE = (0.3, 0.59, 0.11)


def shows_colour(file: InputFile) -> bool:
    with open_pdfium(file) as pdf:
        return any(_is_coloured(pdf, index) for index in range(len(pdf)))


def grey_coloured_pages(document: Document, saved: bytes) -> None:
    """For each page of `saved` that still shows colour.

    Such a page gets a last instruction that takes the saturation out of all that lies under it,
    which reaches every kind of paint and leaves the page's own content as it is. Annotations are
    drawn after that, so each gets the same.
    """
    with open_pdfium(saved) as pdf:
        pages = [page for index, page in enumerate(document.pages) if _is_coloured(pdf, index)]
    annotations = [annotation for page in pages for annotation in dicts_in(page.get("/Annots"))]
    if annotations:
        complete_appearances(document)
    stamper = Stamper(document)
    for page in pages:
        with stamper.on(page, artifact="Layout") as canvas:
            _desaturate(canvas, PageView(page).box)
        document.kept_claims.discard("PDF/A")
    for annotation in annotations:
        _grey_annotation(document, annotation)


def _is_coloured(pdf: PdfiumDocument, index: int) -> bool:
    pixels = render_to_size(pdf, index, _THUMBNAIL_SIZE).pixels
    red, green, blue = (pixels[channel::4] for channel in range(3))
    return red != green or green != blue


def _desaturate(canvas: Canvas, box: Box) -> None:
    canvas.set_opacity(1, "/Saturation")
    canvas.fill_with(Colour("white"))
    canvas.rectangle(box, "f")


def _grey_annotation(document: Document, annotation: Dictionary) -> None:
    characteristics = shallow_copy(as_dict(annotation.get("/MK")))
    for holder, key in (
        (annotation, "/C"),
        (annotation, "/IC"),
        (characteristics, "/BG"),
        (characteristics, "/BC"),
    ):
        if len(rgb := read_numbers(holder.get(key))) == 3:
            put(holder, {key: [_luminance(rgb)] * 3})
    put(annotation, {"/MK": characteristics or None})
    if appearances := as_dict(annotation.get("/AP")):
        put(annotation, {"/AP": _greyed(document, appearances, depth=2)})


def _greyed(document: Document, appearance: object, depth: int) -> object:
    """An appearance, or a dictionary of them."""
    if (form := as_stream(appearance)) is None:
        states = as_dict(appearance) if depth else {}
        return {state: _greyed(document, entry, depth - 1) for state, entry in states.items()}
    if (own_box := read_rectangle(form.get("/BBox"))) is None:
        return form
    put(form, {"/Subtype": Name.Form})
    # Blending leaves a coloured fringe where a shape reaches the edge of the box.
    _Greyer(document).rewrite(ContentScope.of(form))
    box, canvas = Matrix.read(form.get("/Matrix")).rectangle(own_box), Canvas()
    canvas.place(document.add(form), Matrix())
    _desaturate(canvas, Box.from_edges(box))
    entries = {"/Subtype": Name.Form, "/BBox": box, "/Resources": canvas.resources}
    return document.add_stream(canvas.content, entries)


class _Greyer(ContentRewriter):
    enters_forms = False

    def new_instruction(self, instruction: Instruction, at: RewrittenStream) -> bytes | None:
        if instruction.operator in (b"rg", b"RG") and (rgb := instruction.numbers(3)):
            return b"%.3f %b" % (_luminance(rgb), instruction.operator[1:])
        return None


def _luminance(rgb: list[float]) -> float:
    return round(sum(map(float.__mul__, rgb, _LUMINANCE)), 3)
