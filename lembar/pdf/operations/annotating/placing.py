"""Puts a person's marks on their pages, as standard annotations or as page content."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lembar.base.errors import InvalidInput, Notice
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import AnnotationFlag
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView, Point
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.appearances.annotations import paint_appearance, store_appearance
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.flattener import AnnotationFlattener
from lembar.pdf.graphics.images import EmbeddedImage, embed_image
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.annotating.burn_in import burn_on_top
from lembar.pdf.operations.annotating.marks import (
    BoxMark,
    HighlightMark,
    ImageMark,
    LabelMark,
    Mark,
    NewMark,
    NoteMark,
    StoredMark,
    StrokeMark,
    TextMark,
)
from lembar.pdf.operations.annotating.stored import change_stored, modification_date
from lembar.pdf.syntax.objects import Dictionary, Name, Reference, as_dict, as_list, put, text

_OVERHANG = 0.75
"""In ems: how far swashes and accents may reach beyond their line."""


_MARKUP = {"highlight": Name.Highlight, "underline": Name.Underline, "strike_out": Name.StrikeOut}
_NOTES_KEPT = Notice(
    "notes_kept",
    _("Notes stay annotations, as their text could not be read otherwise."),
    tone="info",
)
_TEXT_MOVED = Notice("text_moved", _("A text ran off the foot of its page, so it was moved up."))


async def place_marks(
    document: Document,
    marks: Sequence[Mark],
    pictures: Mapping[str, bytes],
    *,
    burn: bool,
    description: str = "",
) -> None:
    """The description is what a screen reader says for a mark that has no words."""
    on_page = defaultdict(list)
    for mark in marks:
        if not isinstance(mark, StoredMark):
            _check(mark, document, pictures)
            on_page[mark.page].append(mark)
    change_stored(document, [mark for mark in marks if isinstance(mark, StoredMark)])
    keys = sorted({mark.picture for mark in marks if isinstance(mark, ImageMark)})
    images = {key: (await embed_image(document, pictures[key]))[0] for key in keys}
    tags = AnnotationTags(document)
    flattener = AnnotationFlattener(document, tags)
    with Typesetter(document) as typesetter:
        maker = _AnnotationMaker(
            document, typesetter, AppearanceFonts(document, typesetter), images
        )
        for index, page_marks in on_page.items():
            page = document.pages[index]
            burnt: list[Dictionary] = []
            for mark in page_marks:
                annotation = maker.annotation(mark, page)
                has_words = isinstance(mark, TextMark | LabelMark | NoteMark)
                is_burnt = burn and not isinstance(mark, NoteMark)
                content_role = Name.P if has_words else Name.Figure
                role = content_role if is_burnt else Name.Annot
                tags.add(page, annotation, role, "" if has_words else description)
                if is_burnt:
                    burnt.append(annotation)
                else:
                    put(page, {"/Annots": [*as_list(page.get("/Annots")), annotation]})
            if burnt:
                burn_on_top(document, flattener, page, burnt)
            if burn and len(burnt) < len(page_marks):
                document.notify(_NOTES_KEPT)
    tags.save()


async def form_of_mark(
    document: Document, mark: Mark, pictures: Mapping[str, bytes]
) -> tuple[Reference, Box]:
    """A form that draws the mark in its page's user space, and the box that it takes there."""
    if isinstance(mark, StoredMark):
        raise InvalidInput(_("An item lies outside the pages. Remove it, and place it again."))
    _check(mark, document, pictures)
    keys = [mark.picture] if isinstance(mark, ImageMark) else []
    images = {key: (await embed_image(document, pictures[key]))[0] for key in keys}
    with Typesetter(document) as typesetter:
        maker = _AnnotationMaker(
            document, typesetter, AppearanceFonts(document, typesetter), images
        )
        annotation = maker.annotation(mark, document.pages[mark.page])
    return as_dict(annotation["/AP"])["/N"], mark.box


def _check(mark: Mark, document: Document, pictures: Mapping[str, bytes]) -> None:
    is_on_a_page = 0 <= mark.page < len(document.pages)
    has_area = mark.box.width > 0 and mark.box.height > 0
    if not (
        is_on_a_page and has_area and PageView(document.pages[mark.page]).box.overlap(mark.box)
    ):
        raise InvalidInput(_("An item lies outside the pages. Remove it, and place it again."))
    if isinstance(mark, ImageMark) and mark.picture not in pictures:
        raise InvalidInput(_("A picture is missing. Remove it, and choose it again."))


@dataclass
class _AnnotationMaker:
    document: Document
    typesetter: Typesetter
    appearance_fonts: AppearanceFonts
    images: Mapping[str, EmbeddedImage]

    def annotation(self, mark: NewMark, page: Page) -> Dictionary:
        view = PageView(page)
        entries = {
            "/Type": Name.Annot,
            "/P": page,
            "/F": AnnotationFlag.PRINT.value,
            "/M": modification_date(),
        }
        annotation = as_dict(self.document.add(entries))
        match mark:
            case TextMark() | LabelMark():
                self._make_free_text(annotation, mark, view)
            case ImageMark():
                self._make_stamp(annotation, mark, view)
            case _:
                rectangle = view.user_rectangle(mark.box)
                put(annotation, {"/Rect": rectangle, "/C": mark.colour.rgb, **_shape(mark, view)})
                paint_appearance(self.document, annotation, self.appearance_fonts)
        return annotation

    def _make_free_text(
        self, annotation: Dictionary, mark: TextMark | LabelMark, view: PageView
    ) -> None:
        block, box, align = mark.laid_out()
        box = self._kept_on_page(box, view)
        canvas = Canvas()
        with canvas.saved(view.to_user):
            canvas.fill_with(mark.colour)
            self.typesetter.draw(canvas, block, box, align)
        colour = " ".join(f"{component:.3f}" for component in mark.colour.rgb)
        margin = block.size * _OVERHANG
        entries = {
            "/Subtype": Name.FreeText,
            "/Contents": text(mark.text),
            "/DA": text(f"/Helv {block.size / view.unit:.2f} Tf {colour} rg"),
            "/BS": {"/W": 0},
            "/RD": [margin / view.unit] * 4,
            "/Rotate": view.rotation or None,
        }
        put(annotation, entries)
        store_appearance(self.document, annotation, canvas, view.user_rectangle(box.inset(-margin)))

    def _kept_on_page(self, box: Box, view: PageView) -> Box:
        if box.height > view.height:
            raise InvalidInput(_("A text is taller than its page. Shorten it, or make it smaller."))
        if box.bottom <= view.height:
            return box
        self.document.notify(_TEXT_MOVED)
        return Box(box.left, view.height - box.height, box.width, box.height)

    def _make_stamp(self, annotation: Dictionary, mark: ImageMark, view: PageView) -> None:
        image, canvas = self.images[mark.picture], Canvas()
        canvas.place(image.reference, image.onto(mark.box) @ view.to_user)
        put(annotation, {"/Subtype": Name.Stamp, "/Name": Name.Picture})
        store_appearance(self.document, annotation, canvas, view.user_rectangle(mark.box))


def _shape(mark: HighlightMark | NoteMark | BoxMark | StrokeMark, view: PageView) -> dict[str, Any]:
    from_box = Matrix.between(Box(0, 0, 1, 1), mark.box) @ view.to_user

    def in_user_space(points: Sequence[Point]) -> list[float]:
        return [round(part, 3) for point in points for part in from_box.point(*point)]

    if isinstance(mark, HighlightMark):
        points = [point for area in mark.areas for point in area]
        quad_points = in_user_space(points or [(0, 0), (1, 0), (0, 1), (1, 1)])
        return {"/Subtype": _MARKUP[mark.markup], "/QuadPoints": quad_points}
    if isinstance(mark, NoteMark):
        return {"/Subtype": Name.Text, "/Name": Name.Comment, "/Contents": text(mark.text)}
    border = {"/BS": {"/W": mark.thickness / view.unit}}
    if isinstance(mark, BoxMark):
        return {"/Subtype": Name.Circle if mark.is_round else Name.Square, **border}
    strokes = [in_user_space(stroke) for stroke in mark.strokes]
    is_one_segment = len(mark.strokes) == 1 and len(mark.strokes[0]) == 2
    if mark.tool != "pen" and is_one_segment:
        endings = [Name("/None"), Name.OpenArrow] if mark.tool == "arrow" else None
        return {"/Subtype": Name.Line, "/L": strokes[0], "/LE": endings, **border}
    return {"/Subtype": Name.Ink, "/InkList": strokes, **border}
