"""Makes fields (ISO 32000, 12.7), with appearances. Tab goes through them in the order given."""

from collections.abc import Sequence
from typing import Any

from lembar.base.errors import InvalidInput, Notice
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import AnnotationFlag
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import FieldFlag, read_fields
from lembar.pdf.document.fields.tree import form_of, list_in_form
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.appearances.widgets import WidgetAppearances
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.form_making.plans import FieldPlan, claim_name
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    as_list,
    as_text,
    dicts_in,
    ensure_dict,
    put,
    text,
)

_TYPES = {"tick": Name.Btn, "radio": Name.Btn, "choice": Name.Ch, "signature": Name.Sig}
_NO_TOGGLE_TO_OFF = 1 << 14
_FLAGS = {"radio": FieldFlag.RADIO.value | _NO_TOGGLE_TO_OFF, "choice": FieldFlag.COMBO.value}
_SYMBOLS = {"tick": "4", "radio": "l"}
"""In ZapfDingbats, a check mark and a filled circle."""
_FONTS = {"/Helv": "/Helvetica", "/ZaDb": "/ZapfDingbats"}
_BORDER_GREY = [0.45]
_LARGEST_TEXT = 11
_TEXT_SHARE = 0.75
"""Of a field's height, which leaves room for descenders and the border."""


def add_fields(document: Document, plans: Sequence[FieldPlan]) -> None:
    for plan in plans:
        _check(plan, document)
    remove_xfa(document)
    maker, tags = _FieldMaker(document), AnnotationTags(document)
    widgets = []
    for plan in plans:
        page = document.pages[plan.page]
        widgets.append(widget := maker.widget(plan))
        # In a tagged file the order is that of the tags, and otherwise that of this list.
        order = Name.S if tags.exist else None
        put(page, {"/Annots": [*as_list(page.get("/Annots")), widget], "/Tabs": order})
        tags.add(page, widget, Name.Form, "")
    tags.save()
    list_in_form(document, widgets)
    _give_defaults(document)
    made = set(map(id, widgets))
    with Typesetter(document) as typesetter:
        appearances = WidgetAppearances(document, typesetter)
        for field in read_fields(document):
            if id(field.widgets[0].entries) in made:
                appearances.redraw(field)


def _check(plan: FieldPlan, document: Document) -> None:
    is_on_a_page = 0 <= plan.page < len(document.pages)
    if not (is_on_a_page and PageView(document.pages[plan.page]).box.overlap(plan.box)):
        raise InvalidInput(_("An item lies outside the pages. Remove it, and place it again."))
    if plan.kind == "choice" and not any(map(str.strip, plan.choices)):
        raise InvalidInput(
            _("A list on page {page} has no choices. Select it, and type them.", page=plan.page + 1)
        )


def _give_defaults(document: Document) -> None:
    form = form_of(document)
    fonts = ensure_dict(ensure_dict(form, "/DR"), "/Font")
    for name in _FONTS.keys() - fonts.keys():
        font = {"/Type": Name.Font, "/Subtype": Name.Type1, "/BaseFont": Name(_FONTS[name])}
        encoding = Name.WinAnsiEncoding if name == "/Helv" else None
        put(fonts, {name: document.add({**font, "/Encoding": encoding})})
    form.setdefault("/DA", text("/Helv 0 Tf 0 g"))


class _FieldMaker:
    def __init__(self, document: Document) -> None:
        self._document = document
        roots = dicts_in(form_of(document).get("/Fields"))
        self._taken = {as_text(it.get("/T")) for it in roots}
        self._taken |= {field.key.partition(".")[0] for field in read_fields(document)}
        self._groups: dict[str, Dictionary] = {}

    def widget(self, plan: FieldPlan) -> Dictionary:
        page = self._document.pages[plan.page]
        view, symbol = PageView(page), _SYMBOLS.get(plan.kind)
        size = min(_LARGEST_TEXT, round(plan.box.height * _TEXT_SHARE, 1)) / view.unit
        characteristics = {
            "/BC": _BORDER_GREY if plan.has_border else None,
            "/R": view.rotation or None,
            "/CA": symbol and text(symbol),
        }
        entries = {
            "/Type": Name.Annot,
            "/Subtype": Name.Widget,
            "/P": page,
            "/F": AnnotationFlag.PRINT.value,
            "/Rect": view.user_rectangle(plan.box),
            "/MK": characteristics,
            "/BS": {"/W": (1 if plan.has_border else 0) / view.unit, "/S": Name.S},
            "/DA": text("/ZaDb 0 Tf 0 g" if symbol else f"/Helv {size:g} Tf 0 g"),
        }
        widget = as_dict(self._document.add(entries))
        if plan.kind == "radio":
            self._join_group(widget, plan)
        else:
            put(widget, self._field(plan))
        return widget

    def _join_group(self, widget: Dictionary, plan: FieldPlan) -> None:
        """A state goes by its number, and `/Opt` says what it stands for, in any script."""
        name = plan.name.strip()
        if name not in self._groups:
            self._groups[name] = as_dict(self._document.add(self._field(plan)))
        group = self._groups[name]
        kids, values = as_list(group.get("/Kids")), as_list(group.get("/Opt"))
        value = text(plan.value.strip() or str(len(kids) + 1))
        put(group, {"/Kids": [*kids, widget], "/Opt": [*values, value]})
        put(widget, {"/Parent": group, "/AP": {"/N": {f"/{len(kids)}": {}, "/Off": {}}}})

    def _field(self, plan: FieldPlan) -> dict[str, Any]:
        is_text = plan.kind == "text"
        is_comb = is_text and plan.cells > 1 and not plan.is_multiline
        flags = _FLAGS.get(plan.kind, 0)
        if plan.is_required:
            flags |= FieldFlag.REQUIRED.value
        if is_text and plan.is_multiline:
            flags |= FieldFlag.MULTILINE.value
        if is_comb:
            flags |= FieldFlag.COMB.value
        name = self._free_name(plan)
        choices = dict.fromkeys(filter(None, map(str.strip, plan.choices)))
        return {
            "/FT": _TYPES.get(plan.kind, Name.Tx),
            "/T": text(name),
            "/TU": text(plan.tooltip.strip() or plan.name.strip() or name),
            "/Ff": flags or None,
            "/V": Name.Off if plan.kind in _SYMBOLS else None,
            "/MaxLen": plan.cells if is_comb else None,
            "/Opt": list(map(text, choices)) if plan.kind == "choice" else None,
            "/AA": _date_actions(plan) if plan.kind == "date" else None,
        }

    def _free_name(self, plan: FieldPlan) -> str:
        """A full stop would make a hierarchy of it."""
        given = " ".join(plan.name.replace(".", " ").split())
        name = claim_name(given or plan.kind.title(), self._taken)
        if given and name != plan.name.strip():
            self._document.notify(
                Notice(
                    "fields_renamed",
                    _("A field was renamed, as its name was taken or held a full stop."),
                    _("“{old}” is now “{new}”.", old=plan.name, new=name),
                )
            )
        return name


def _date_actions(plan: FieldPlan) -> dict[str, Any]:
    """Viewers know a date field by these two calls."""
    calls = {"/F": "AFDate_FormatEx", "/K": "AFDate_KeystrokeEx"}
    return {
        event: {"/S": Name.JavaScript, "/JS": text(f'{call}("{plan.date_format}");')}
        for event, call in calls.items()
    }
