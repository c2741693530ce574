"""Flattens annotations: paints their appearance streams into the page, as in ISO 32000, 12.5.5."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lembar.pdf.document.annotations.entries import (
    appearance_matrix,
    is_shown,
    normal_appearance,
)
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.syntax.objects import Dictionary, Name, Stream, as_dict, as_name, put, resolve


class AnnotationFlattener:
    """It leaves the page's list of annotations to its caller."""

    def __init__(self, document: Document, tags: AnnotationTags) -> None:
        self._document = document
        self._tags = tags
        self._stamper = Stamper(document)
        self._form_resources = form_of(document).get("/DR")

    def flatten(self, page: Page, annotations: Sequence[Dictionary]) -> None:
        view = PageView(page)
        placed = []
        for annotation in annotations:
            appearance = normal_appearance(annotation) if is_shown(annotation) else None
            if appearance is not None and (
                matrix := appearance_matrix(annotation, appearance, view)
            ):
                placed.append((annotation, appearance, matrix))
            else:
                self._tags.remove(annotation)
        if placed:
            with self._stamper.on(page) as canvas, canvas.saved(view.to_viewport):
                for annotation, appearance, matrix in placed:
                    with self._tagged(canvas, page, annotation), _in_layer(canvas, annotation):
                        self._draw(canvas, annotation, appearance, matrix)

    def show_through(self, cover: Dictionary, page: Page, marks: Sequence[Dictionary]) -> None:
        """Viewers draw an annotation over the page, so an opaque one gets the marks too."""
        view, form = PageView(page), normal_appearance(cover)
        to_page = None if form is None else appearance_matrix(cover, form, view)
        if form is None or to_page is None:
            return
        canvas = Canvas()
        self._draw(canvas, cover, form, to_page)
        for mark in marks:
            appearance = normal_appearance(mark)
            if appearance is not None and (matrix := appearance_matrix(mark, appearance, view)):
                self._draw(canvas, mark, appearance, matrix)
        entries = {
            "/Subtype": Name.Form,
            "/BBox": cover.get("/Rect"),
            "/Resources": canvas.resources,
        }
        both = self._document.add_stream(canvas.content, entries)
        normal = as_dict(as_dict(cover.get("/AP")).get("/N"))
        states = both if normal is form else {**normal, as_name(cover.get("/AS")): both}
        put(cover, {"/AP": {**as_dict(cover.get("/AP")), "/N": states}})

    def _draw(self, canvas: Canvas, annotation: Dictionary, form: Stream, matrix: Matrix) -> None:
        # Viewers forgive an appearance for lacking these, but not a form on a page.
        put(form, {"/Type": Name.XObject, "/Subtype": Name.Form})
        if resolve(form.get("/Resources")) is None:
            put(form, {"/Resources": self._form_resources})
        with canvas.saved(matrix):
            canvas.set_opacity(1, as_name(annotation.get("/BM")) or "/Normal")
            canvas.write("Do", canvas.name_of("/XObject", self._document.add(form)))

    @contextmanager
    def _tagged(self, canvas: Canvas, page: Page, annotation: Dictionary) -> Iterator[None]:
        mcid = self._tags.replace(page, annotation)
        if mcid is not None:
            canvas.write("BDC", f"/Span <</MCID {mcid}>>")
        elif self._tags.exist:
            canvas.write("BMC", "/Artifact")
        yield
        if self._tags.exist:
            canvas.write("EMC")


@contextmanager
def _in_layer(canvas: Canvas, annotation: Dictionary) -> Iterator[None]:
    is_in_layer = bool(as_dict(annotation.get("/OC")))
    if is_in_layer:
        canvas.write("BDC", "/OC", canvas.name_of("/Properties", annotation.get("/OC")))
    yield
    if is_in_layer:
        canvas.write("EMC")
