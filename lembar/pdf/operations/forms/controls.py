"""A form as its panel needs it. `app/ui/form_filling/controls.ts` has the same types."""

import msgspec

from lembar.pdf.content.device_colours import device_rgb
from lembar.pdf.document.annotations.entries import is_shown
from lembar.pdf.document.annotations.tab_order import TabOrder
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import FieldFlag, Kind, Value, Widget
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Box, PageView, Point, read_numbers, read_rectangle
from lembar.pdf.graphics.appearances.check_marks import is_round, symbol_of
from lembar.pdf.graphics.appearances.field_layout import WidgetFrame
from lembar.pdf.graphics.appearances.widgets import default_appearance_of, frame_of
from lembar.pdf.operations.forms.labels import FormLabels, LabelledField
from lembar.pdf.syntax.objects import Dictionary, dicts_in


class FormControl(msgspec.Struct, rename="camel"):
    """One widget, with what its field allows."""

    key: str
    kind: Kind
    label: str
    choice: str
    """The words printed by a radio button, or else its state."""
    value: Value
    page: int
    box: Box
    turn: int
    """Clockwise degrees, as seen."""
    frame: WidgetFrame
    ink: str
    paper: str
    """The colours of its text and its background, for CSS."""
    read_only: bool
    required: bool
    max_length: int | None
    options: list[tuple[str, str]]
    editable: bool
    multiple: bool
    on_state: str
    symbol: list[Point]
    round: bool


def list_controls(document: Document) -> list[FormControl]:
    """Page by page, in the order in which the Tab key should visit them."""
    form = form_of(document)
    views = [PageView(page) for page in document.pages]
    controls = {
        id(widget.entries): _control(named, widget, form, views[widget.page])
        for named in FormLabels.of(document).named(thorough=False)
        for widget in named.field.widgets
        if is_shown(widget.entries)
    }
    tab_order, ordered = TabOrder(document), []
    for page, view in zip(document.pages, views, strict=True):
        widgets = [entry for entry in dicts_in(page.get("/Annots")) if id(entry) in controls]
        listed = (controls.pop(id(entry), None) for entry in tab_order.sorted(page, widgets))
        ordered += [control for control in listed if control and control.box.overlap(view.box)]
    return ordered


def _control(named: LabelledField, widget: Widget, form: Dictionary, view: PageView) -> FormControl:
    field = named.field
    at = list(map(id, field.widgets)).index(id(widget))
    on_state = field.state_keys[at] if field.is_toggle else ""
    rectangle = read_rectangle(widget.entries.get("/Rect"))
    assert rectangle
    return FormControl(
        key=field.key,
        kind=field.kind,
        label=named.label,
        choice=(named.choices[at] if named.choices else "") or on_state,
        value=field.value,
        page=widget.page,
        box=view.viewport_box(rectangle),
        turn=(view.rotation - widget.rotation) % 360,
        frame=frame_of(field, widget, form),
        ink=_css_colour(default_appearance_of(widget, form).colour),
        paper=_css_colour(read_numbers(widget.characteristics.get("/BG"))),
        read_only=field.has(FieldFlag.READ_ONLY),
        required=field.has(FieldFlag.REQUIRED),
        max_length=field.max_length,
        options=[] if field.is_toggle else field.options,
        editable=field.has(FieldFlag.EDITABLE),
        multiple=field.has(FieldFlag.MULTIPLE),
        on_state=on_state,
        symbol=symbol_of(field, widget) if field.is_toggle else [],
        round=is_round(field, widget),
    )


def _css_colour(components: list[float]) -> str:
    """White where there is none."""
    return "rgb({:.0%} {:.0%} {:.0%})".format(*device_rgb(components or [1]))
