"""Draws annotations into their page's content, just where a viewer shows them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.document import Document, Page
from tools.core.drawing import Canvas, Stamper
from tools.core.geometry import Box, Matrix, PageView, corners, read_rectangle
from tools.core.objects import as_dict, as_name, put, resolve
from tools.edit.annotations.entries import Flag, has_flag, is_shown, normal_appearance
from tools.edit.annotations.tags import Tags


class Burner:
    """It leaves the page's list of annotations to its caller."""

    def __init__(self, document: Document, tags: Tags) -> None:
        self._document = document
        self._tags = tags
        self._stamper = Stamper(document)
        self._form_resources = as_dict(document.catalog.get("/AcroForm")).get("/DR")

    def burn(self, page: Page, annotations: Sequence[DictionaryObject]) -> None:
        view = PageView(page)
        placed = []
        for annotation in annotations:
            appearance = normal_appearance(annotation) if is_shown(annotation) else None
            if appearance is not None and (matrix := _placement(annotation, appearance, view)):
                placed.append((annotation, appearance, matrix))
            else:
                self._tags.remove(annotation)
        if placed:
            with self._stamper.on(page) as canvas, canvas.saved(view.to_seen):
                for annotation, appearance, matrix in placed:
                    with self._tagged(canvas, page, annotation), _in_layer(canvas, annotation):
                        self._draw(canvas, annotation, appearance, matrix)

    def show_through(
        self, cover: DictionaryObject, page: Page, marks: Sequence[DictionaryObject]
    ) -> None:
        """Viewers draw an annotation over the page, so an opaque one gets the marks too."""
        view, form = PageView(page), normal_appearance(cover)
        to_page = None if form is None else _placement(cover, form, view)
        if form is None or to_page is None:
            return
        canvas = Canvas()
        self._draw(canvas, cover, form, to_page)
        for mark in marks:
            appearance = normal_appearance(mark)
            if appearance is not None and (matrix := _placement(mark, appearance, view)):
                self._draw(canvas, mark, appearance, matrix)
        entries = {"/Subtype": "/Form", "/BBox": cover.get("/Rect"), "/Resources": canvas.resources}
        both = self._document.add_stream(canvas.content, entries)
        normal = as_dict(as_dict(cover.get("/AP")).get("/N"))
        states = both if normal is form else {**normal, as_name(cover.get("/AS")): both}
        put(cover, {"/AP": {**as_dict(cover.get("/AP")), "/N": states}})

    def _draw(
        self, canvas: Canvas, annotation: DictionaryObject, form: StreamObject, matrix: Matrix
    ) -> None:
        # Viewers forgive an appearance for lacking these, but not a form on a page.
        put(form, {"/Type": "/XObject", "/Subtype": "/Form"})
        if resolve(form.get("/Resources")) is None:
            put(form, {"/Resources": self._form_resources})
        with canvas.saved(matrix):
            canvas.set_opacity(1, as_name(annotation.get("/BM")) or "/Normal")
            canvas.write("Do", canvas.name_of("/XObject", self._document.add(form)))

    @contextmanager
    def _tagged(self, canvas: Canvas, page: Page, annotation: DictionaryObject) -> Iterator[None]:
        content_id = self._tags.replace(page, annotation)
        if content_id is not None:
            canvas.write("BDC", f"/Span <</MCID {content_id}>>")
        elif self._tags.exist:
            canvas.write("BMC", "/Artifact")
        yield
        if self._tags.exist:
            canvas.write("EMC")


@contextmanager
def _in_layer(canvas: Canvas, annotation: DictionaryObject) -> Iterator[None]:
    is_in_layer = bool(as_dict(annotation.get("/OC")))
    if is_in_layer:
        canvas.write("BDC", "/OC", canvas.name_of("/Properties", annotation.raw_get("/OC")))
    yield
    if is_in_layer:
        canvas.write("EMC")


def _placement(annotation: DictionaryObject, form: StreamObject, view: PageView) -> Matrix | None:
    """ISO 32000, 12.5.5: the appearance's transformed box is stretched over the rectangle."""
    rectangle, own_box = read_rectangle(annotation.get("/Rect")), read_rectangle(form.get("/BBox"))
    own_matrix = Matrix.read(form.get("/Matrix"))
    if rectangle is None or own_box is None or not own_matrix.determinant:
        return None
    source = Box.around(corners(own_matrix.rectangle(own_box)))
    matrix = Matrix.between(source, Box.around(corners(rectangle)))
    if not has_flag(annotation, Flag.NO_ROTATE):
        return matrix
    left, _bottom, _right, top = rectangle
    upright = Matrix.rotation(view.rotation) @ Matrix.translation(left, top)
    return matrix @ Matrix.translation(-left, -top) @ upright
