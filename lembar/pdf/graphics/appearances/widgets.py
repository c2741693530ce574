"""Appearance streams of widgets (ISO 32000, 12.5.6.19), so that no viewer has to make them."""

from collections.abc import Container, Iterable
from contextlib import suppress

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import (
    ALIGNMENTS,
    Border,
    DefaultAppearance,
    is_shown,
    normal_appearance,
    subtype_of,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Field, FieldFlag, Widget, read_fields
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Box, Matrix, read_numbers, read_rectangle
from lembar.pdf.document.signatures import signed_fields
from lembar.pdf.graphics.appearances.annotations import paint_appearance
from lembar.pdf.graphics.appearances.check_marks import is_round, symbol_of
from lembar.pdf.graphics.appearances.field_layout import USUAL_SIZE, WidgetFrame, arrange, overflows
from lembar.pdf.graphics.appearances.fonts import AppearanceFont, AppearanceFonts
from lembar.pdf.graphics.appearances.pdfa import PdfaAppearances
from lembar.pdf.graphics.canvas import Canvas, ellipse
from lembar.pdf.graphics.text import MissingGlyphs, Typesetter
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Reference,
    as_bool,
    as_dict,
    as_int,
    as_stream,
    as_text,
    dicts_in,
    ensure_dict,
    inherited,
    put,
)

_SELECTION_BLUE = [0.6, 0.757, 0.855]


def default_appearance_of(widget: Widget, form: Dictionary) -> DefaultAppearance:
    return DefaultAppearance.read(
        as_text(inherited(widget.entries, "/DA")) or as_text(form.get("/DA"))
    )


def frame_of(field: Field, widget: Widget, form: Dictionary) -> WidgetFrame:
    x0, y0, x1, y1 = read_rectangle(widget.entries.get("/Rect")) or (0, 0, 1, 1)
    width, height = (y1 - y0, x1 - x0) if widget.rotation % 180 else (x1 - x0, y1 - y0)
    border = Border.read(widget.entries)
    thickness = border.width if read_numbers(widget.characteristics.get("/BC")) else 0
    if border.style in ("/B", "/I"):  # Bevelled and inset borders have a second band inside.
        thickness *= 2
    quadding = as_int(inherited(widget.entries, "/Q"), as_int(form.get("/Q")))
    return WidgetFrame(
        width,
        height,
        border=thickness,
        size=default_appearance_of(widget, form).size,
        align="center" if field.kind == "button" else ALIGNMENTS.get(quadding, "start"),
        multiline=field.kind == "text" and field.has(FieldFlag.MULTILINE),
        cells=(field.max_length or 0) if field.has(FieldFlag.COMB) else 0,
        masked=field.kind == "text" and field.has(FieldFlag.PASSWORD),
    )


class WidgetAppearances:
    def __init__(self, document: Document, typesetter: Typesetter) -> None:
        self._document = document
        self._appearance_fonts = AppearanceFonts(document, typesetter)
        self._archival = PdfaAppearances(document)
        self._form = form_of(document)
        self._are_stale = as_bool(self._form.get("/NeedAppearances"))

    def complete(self, fields: Iterable[Field]) -> None:
        """Draws the widgets that a viewer would otherwise have to, and tells viewers so."""
        is_signed = bool(signed_fields(self._document.catalog))
        for field in fields:
            if is_signed and field.kind == "signature":
                continue  # Drawing one would pass for tampering.
            for widget in field.widgets:
                if field.is_toggle:
                    self._complete_toggle(field, widget)
                elif normal_appearance(widget.entries) is None:
                    if is_shown(widget.entries):
                        self._draw(field, widget, is_typed=False)
                elif self._are_stale and _can_be_redrawn(field):
                    with suppress(MissingGlyphs):  # The stored one is then the best there is.
                        self._draw(field, widget, is_typed=False)
        put(self._form, {"/NeedAppearances": None})

    def redraw(self, field: Field, formatted: str | None = None) -> None:
        """After its value has changed."""
        for widget in field.widgets:
            if field.is_toggle:
                self._complete_toggle(field, widget)
            else:
                self._draw(field, widget, formatted, is_typed=True)

    def _draw(
        self, field: Field, widget: Widget, formatted: str | None = None, *, is_typed: bool
    ) -> None:
        frame, style = (
            frame_of(field, widget, self._form),
            default_appearance_of(widget, self._form),
        )
        canvas = _backdrop(field, widget, frame)
        if words := _displayed_text(field, widget) if formatted is None else formatted:
            viewers_font = self._appearance_fonts.for_stored_text
            appearance_font = (
                self._appearance_fonts.embedded if is_typed else viewers_font(words, style.font)
            )
            # Viewers that edit the field later replace what lies between these two marks.
            canvas.write("BMC", "/Tx")
            with canvas.saved():
                canvas.rectangle(frame.box.inset(frame.border), "W n")
                canvas.set_colour(style.colour)
                self._write(canvas, field, frame, words, appearance_font)
            canvas.write("EMC")
        if canvas.content or is_typed or "/AP" in widget.entries:
            put(widget.entries, {"/AP": {"/N": self._as_form(canvas, widget, frame)}, "/AS": None})

    def _write(
        self,
        canvas: Canvas,
        field: Field,
        frame: WidgetFrame,
        words: str,
        appearance_font: AppearanceFont,
    ) -> None:
        try:
            if field.kind == "list":
                self._write_rows(canvas, field, frame, appearance_font)
                return
            placed = arrange(frame, words, appearance_font.lay_out)
        except MissingGlyphs as refusal:
            refusal.detail = _(
                "The field “{field}” holds: {characters}.",
                field=field.label,
                characters=refusal.characters,
            )
            raise
        for block, box, align in placed:
            appearance_font.draw(canvas, block, box, align)
        if overflows(frame, placed):
            self._document.notify(
                Notice(
                    "text_cut_off",
                    _("A value is too long for its field, so only part of it shows."),
                    _("The field is “{field}”.", field=field.label),
                )
            )

    def _write_rows(
        self, canvas: Canvas, field: Field, frame: WidgetFrame, appearance_font: AppearanceFont
    ) -> None:
        room, chosen = frame.room, field.value
        size = frame.size or USUAL_SIZE
        row_height = appearance_font.lay_out(" ", size).height
        rows = max(int(room.height / row_height), 1)
        first = _scroll_to_choice(field, rows)
        for row, (value, label) in enumerate(field.options[first : first + rows + 1]):
            top = room.top + row * row_height
            if value in chosen:
                with canvas.saved():
                    canvas.set_colour(_SELECTION_BLUE)
                    canvas.rectangle(Box(0, top, frame.width, row_height), "f")
            block = appearance_font.lay_out(" ".join(label.splitlines()), size)
            appearance_font.draw(
                canvas, block, Box(room.left, top, room.width, row_height), frame.align
            )

    def _complete_toggle(self, field: Field, widget: Widget) -> None:
        on_state, is_on = field.on_state(widget), field.is_on(widget)
        if not widget.stored_states and normal_appearance(widget.entries) is not None:
            return  # One picture for both states: `give_value` drops it when the state changes.
        needs_off = self._are_stale or Name.Off in (widget.stored_states or [Name.Off])
        states = ensure_dict(ensure_dict(widget.entries, "/AP"), "/N")
        frame = frame_of(field, widget, self._form)
        for state in [on_state, Name.Off] if needs_off else [on_state]:
            stored = as_stream(states.get(state))
            if stored is None or "/BBox" not in stored:
                canvas = _backdrop(field, widget, frame)
                if state == on_state:
                    canvas.set_colour(default_appearance_of(widget, self._form).colour)
                    square = Matrix.between(
                        Box(0, 0, 1, 1), frame.box.inset(frame.border).fit(1, 1)
                    )
                    canvas.path([square.point(*point) for point in symbol_of(field, widget)], "f")
                put(states, {state: self._as_form(canvas, widget, frame)})
        put(widget.entries, {"/AS": on_state if is_on else Name.Off})

    def _as_form(self, canvas: Canvas, widget: Widget, frame: WidgetFrame) -> Reference:
        turned = Matrix.rotation(widget.rotation)
        left, bottom, _right, _top = turned.rectangle(frame.box.edges)
        matrix = turned @ Matrix.translation(-left, -bottom)
        form = canvas.as_form(self._document, frame.width, frame.height, matrix)
        self._archival.conform(form)
        return form


def complete_appearances(document: Document, subtypes: Container[str] | None = None) -> None:
    """Gives every field, and every annotation of `subtypes`, the appearance that a viewer would
    draw for it."""
    with Typesetter(document) as typesetter:
        WidgetAppearances(document, typesetter).complete(read_fields(document))
        appearance_fonts = AppearanceFonts(document, typesetter)
        for page in document.pages:
            for annotation in dicts_in(page.get("/Annots")):
                is_asked_for = subtypes is None or subtype_of(annotation) in subtypes
                if is_asked_for and "/AP" not in annotation:
                    paint_appearance(document, annotation, appearance_fonts)


def _can_be_redrawn(field: Field) -> bool:
    """Only its stored appearance knows what a script made of the value, such as `$1,234.50`."""
    is_formatted = "/F" in as_dict(field.entry("/AA"))
    return field.kind in ("text", "combo", "list") and not is_formatted


def _displayed_text(field: Field, widget: Widget) -> str:
    if field.kind == "list":
        return " ".join(label for _value, label in field.options)
    if field.kind in ("button", "signature"):
        return as_text(widget.characteristics.get("/CA"))
    value = str(field.value)
    return dict(field.options).get(value, value) if field.kind == "combo" else value


def _scroll_to_choice(field: Field, rows: int) -> int:
    """The first option that a list box shows. It moves only if no chosen one would be in view."""
    first, value = max(as_int(field.entry("/TI")), 0), field.value
    chosen = [index for index, option in enumerate(field.options) if option[0] in value]
    if chosen and not any(first <= index < first + rows for index in chosen):
        first = min(chosen[0], max(len(field.options) - rows, 0))
        put(field.widgets[0].holder, {"/TI": first})
    return first


def _backdrop(field: Field, widget: Widget, frame: WidgetFrame) -> Canvas:
    """The widget's background and border."""
    canvas, border = Canvas(), Border.read(widget.entries)

    def outline(box: Box, paint: str) -> None:
        if is_round(field, widget):
            ellipse(canvas, box.fit(1, 1), paint)
        else:
            canvas.rectangle(box, paint)

    if canvas.set_colour(read_numbers(widget.characteristics.get("/BG"))):
        outline(frame.box, "f")
    colour = read_numbers(widget.characteristics.get("/BC"))
    if not (border.width and canvas.set_colour(colour, stroking=True)):
        return canvas
    canvas.set_border(border)
    edge = frame.box.inset(border.width / 2)
    if border.style == "/U":
        canvas.path([(0, edge.bottom), (frame.width, edge.bottom)])
    else:
        outline(edge, "S")
    if frame.cells < frame.width:
        for cell in range(1, frame.cells):
            x = cell * frame.width / frame.cells
            canvas.path([(x, 0), (x, frame.height)])
    return canvas
