"""Form fields as content controls, each in a box where its widget stood."""

from collections.abc import Iterator
from functools import cached_property

from lembar.office.fonts import OfficeFont
from lembar.office.word.plan import FormControl, ParagraphPlan, Run, RunFormat, TextBox
from lembar.office.word.planning.paragraphs import ParagraphPlanner
from lembar.office.word.planning.text_boxes import TextBoxPlanner
from lembar.pdf.document.annotations.entries import DefaultAppearance, is_shown
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Field, FieldFlag, Widget, read_fields
from lembar.pdf.document.geometry import read_rectangle
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.syntax.objects import as_text

_USUAL_SIZE, _LARGEST_TICK, _PADDING = 10.0, 12.0, 2.0
"""In points."""
_LEADING = 1.15
_FONT = OfficeFont("Arial")


class FormFields:
    def __init__(self, document: Document) -> None:
        self._document = document

    def on(self, page: PageLayout) -> list[tuple[Field, Widget]]:
        has_annotations = "/Annots" in self._document.pages[page.index]
        return self._widgets.get(page.index, []) if has_annotations else []

    @cached_property
    def _widgets(self) -> dict[int, list[tuple[Field, Widget]]]:
        by_page: dict[int, list[tuple[Field, Widget]]] = {}
        for field in read_fields(self._document):
            for widget in (it for it in field.widgets if is_shown(it.entries)):
                by_page.setdefault(widget.page, []).append((field, widget))
        return by_page


def field_boxes(
    widgets: list[tuple[Field, Widget]],
    page: PageLayout,
    paragraphs: ParagraphPlanner,
    boxes: TextBoxPlanner,
) -> Iterator[TextBox]:
    """A value is written as it shows. One that is painted over stays out."""
    for field, widget in widgets:
        frame, lines = page.field_values.get(id(widget.entries), (page.frame, []))
        room, control = _room_of(widget, page, frame), _control(field, widget)
        if field.is_toggle:
            plans = [_tick_box(lines[0].text, room)] if lines else []
        elif lines:
            plans = [_as_one(paragraphs.stack(boxes.paragraphs_of(lines), room, "FormField"))]
        else:
            plans = [_blank(field, room)] if control else []
        for plan in plans:
            plan.control = control
            yield boxes.of_items([plan], frame, around([room, plan]))


def _room_of(widget: Widget, page: PageLayout, frame: ReadingFrame) -> Extent:
    rectangle = read_rectangle(widget.entries.get("/Rect")) or (0, 0, 0, 0)
    return Extent(*(page.view.to_viewport @ frame.from_viewport).rectangle(rectangle))


def _control(field: Field, widget: Widget) -> FormControl | None:
    """None for what Word has no control for: a push button or a signature."""
    if field.is_toggle:
        return FormControl("check", field.label, field.key, is_checked=field.is_on(widget))
    if field.kind == "text":
        return FormControl(
            "text", field.label, field.key, is_multiline=field.has(FieldFlag.MULTILINE)
        )
    if field.kind in ("combo", "list"):
        is_open = field.kind == "list" or field.has(FieldFlag.EDITABLE)
        return FormControl(
            "combo" if is_open else "list", field.label, field.key, choices=tuple(field.options)
        )
    return None


def _tick_box(sign: str, room: Extent) -> ParagraphPlan:
    size = max(round(min(room.width, room.height, _LARGEST_TICK)), 1)
    x, y, run = room.centre_x, room.centre_y, Run(sign, RunFormat(_FONT, size))
    edges = x - size * 0.6, y - size / 2, x + size * 0.6, y + size / 2
    return ParagraphPlan(*edges, [run], "FormField", size, justification="center")


def _blank(field: Field, room: Extent) -> ParagraphPlan:
    stated = DefaultAppearance.read(as_text(field.entry("/DA"))).size or _USUAL_SIZE
    size = max(round(2 * min(stated, room.height / _LEADING)) / 2, 1)
    leading = _LEADING * size
    top = room.top + (_PADDING if field.has(FieldFlag.MULTILINE) else (room.height - leading) / 2)
    left = min(room.left + _PADDING, room.right)
    run = Run("", RunFormat(_FONT, size))
    return ParagraphPlan(left, top, room.right, top + leading, [run], "FormField", leading)


def _as_one(plans: list[ParagraphPlan]) -> ParagraphPlan:
    """A control holds one paragraph, whose lines are broken where the value's are."""
    whole = plans[0]
    for plan in plans:
        if plan.label:
            plan.runs.insert(0, Run(f"{plan.label.marker.text} ", plan.label.format))
            plan.label, plan.first_indent = None, 0
        if plan is not whole:
            whole.runs += [Run("\n", whole.runs[-1].format), *plan.runs]
            whole.line_count += plan.line_count
    whole.left, _top, whole.right, _bottom = around(plans).edges
    whole.bottom, whole.widest = whole.top + whole.line_count * whole.leading, float("inf")
    return whole
