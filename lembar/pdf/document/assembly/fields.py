"""Form fields. A field stays while one of its widgets does, and colliding names are kept apart."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from lembar.base.errors import Notice
from lembar.base.messages import _, ngettext
from lembar.pdf.document.assembly.field_actions import new_field_name, rename_in_actions
from lembar.pdf.document.assembly.field_defaults import join_defaults
from lembar.pdf.document.fields.tree import field_tree
from lembar.pdf.document.selection import PageSelection, PageSource, UniqueNames
from lembar.pdf.document.xfa import XFA_REMOVED
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_bool,
    as_dict,
    as_text,
    build,
    dicts_in,
    put,
    resolve,
    text,
)

_MOST_NAMES_SHOWN = 10
_PAGELESS_LEFT_OUT = Notice(
    "hidden_fields_left_out",
    _("Form fields that are on no page were left out, as their values may be about other pages."),
)


class FieldIndex:
    """Fields and widgets go by their object numbers."""

    def __init__(self, source: PageSource) -> None:
        self._source = source
        self.form = as_dict(source.catalog.get("/AcroForm"))
        self.parents: dict[int, int | None] = {
            source.number(node): None if parent is None else source.number(parent)
            for node, parent in field_tree(self.form)
        }
        """In the order of the tree."""
        branches = set(self.parents.values())
        self.listed = set(self.parents)
        self.pageless = [
            n for n in self.parents if n not in branches and n not in source.page_bound
        ]
        self.order = {number: position for position, number in enumerate(self.parents)}
        calculated = dicts_in(self.form.get("/CO"))
        self.calculation_order = {source.number(field): at for at, field in enumerate(calculated)}
        source.page_bound.update(self.parents)

    def parent_of(self, number: int) -> int | None:
        """Also for a widget that the form does not list, which viewers accept."""
        if number not in self.parents:
            parent = as_dict(as_dict(self._source.get(number)).get("/Parent"))
            self.parents[number] = self._source.number(parent) if parent else None
            self.order[number] = len(self.order)
        return self.parents[number]


def join_fields(selections: Sequence[PageSelection], is_unchanged: bool, is_part: bool) -> None:
    output = selections[0].output
    form = build({"/Fields": []})
    names: UniqueNames[str] = UniqueNames()
    renamed: list[str] = []
    for selection in selections:
        index = selection.source.index(FieldIndex)
        nodes, roots = _keep_fields(selection, index, is_part)
        if "/XFA" in index.form and is_unchanged:
            put(form, {"/XFA": index.form.get("/XFA")})
        elif "/XFA" in index.form:
            output.notify(XFA_REMOVED)
        if roots:
            renamed += _rename(selection, nodes, roots, names)
            join_defaults(selection, form, index.form, nodes, roots)
            _list_fields(selection, form, nodes, roots)
    put(
        output.catalog,
        {"/AcroForm": output.add(form) if len(form) > 1 or form["/Fields"] else None},
    )
    if renamed:
        output.notify(_renaming_notice(renamed))


def _keep_fields(
    selection: PageSelection, index: FieldIndex, is_part: bool
) -> tuple[list[Any], list[Any]]:
    """Every field and widget that stays, and those of them that are at the top."""
    source = selection.source
    widgets = [
        source.number(annotation)
        for annotation in selection.annotations
        if annotation.get("/Subtype") == "/Widget"
    ]
    kids: dict[int | None, list[int]] = defaultdict(list)
    pending = widgets if selection.is_repeat or is_part else widgets + index.pageless
    if is_part and any(as_text(as_dict(source.get(it)).get("/V")) for it in index.pageless):
        selection.output.notify(_PAGELESS_LEFT_OUT)
    kept: dict[int, Any] = {}
    while pending:
        number = pending.pop()
        if number not in kept:
            kept[number] = source.get(number)
            selection.keep(kept[number])
            parent = index.parent_of(number)
            kids[parent].append(number)
            if parent is not None:
                pending.append(parent)
    for siblings in kids.values():
        siblings.sort(key=index.order.__getitem__)
    for parent, siblings in kids.items():
        if parent is not None and not selection.is_whole:
            _keep_kids(selection, kept[parent], [kept[number] for number in siblings])
    return list(kept.values()), [kept[number] for number in kids[None]]


def _keep_kids(selection: PageSelection, parent: Dictionary, kids: list[Dictionary]) -> None:
    before, options = as_array(parent.get("/Kids")), as_array(parent.get("/Opt"))
    changes: dict[str, Any] = {"/Kids": kids}
    if parent.get("/FT") == "/Btn" and len(options) == len(before):
        # A button has one export value for each widget.
        staying = set(map(id, kids))
        pairs = zip(before, options, strict=True)
        changes["/Opt"] = [option for kid, option in pairs if id(resolve(kid)) in staying] or None
    put(selection.edit(parent), changes)


def _rename(
    selection: PageSelection,
    nodes: list[Dictionary],
    roots: list[Dictionary],
    names: UniqueNames[str],
) -> list[str]:
    """The first part of a field's name is enough to keep it apart."""
    tops, pending, kept = [], list(roots), {id(node) for node in nodes}
    while pending:
        node = pending.pop()
        if id(node) not in kept:
            continue
        kept.remove(id(node))
        if "/T" in node:
            tops.append(node)
        else:
            pending += dicts_in(node.get("/Kids"))
    # Some programs put full stops into a field's own part of its name.
    renames = names.claim(as_text(top.get("/T")).partition(".")[0] for top in reversed(tops))
    for top in tops:
        if new_name := new_field_name(as_text(top.get("/T")), renames):
            put(selection.edit(top), {"/T": text(new_name)})
    for node in nodes if renames else ():
        rename_in_actions(selection, node, renames)
    return list(renames.values())


def _list_fields(
    selection: PageSelection, form: Dictionary, nodes: list[Any], roots: list[Any]
) -> None:
    index, number = selection.source.index(FieldIndex), selection.source.number
    listed = [root for root in roots if number(root) in index.listed]
    as_array(form["/Fields"]).extend(build(list(map(selection.current, listed))))
    order = index.calculation_order
    calculated = sorted(
        (node for node in nodes if number(node) in order), key=lambda node: order[number(node)]
    )
    if calculated:
        put(form, {"/CO": [*as_array(form.get("/CO")), *map(selection.current, calculated)]})
    if as_bool(index.form.get("/NeedAppearances")):
        put(form, {"/NeedAppearances": True})


def _renaming_notice(new_names: list[str]) -> Notice:
    shown = new_names[:_MOST_NAMES_SHOWN]
    if len(new_names) > _MOST_NAMES_SHOWN:
        shown.append("…")
    return Notice(
        "fields_renamed",
        _(
            "Some form fields had the same name, and were renamed so that each keeps its own "
            "value. If the form has calculations of its own making, check them."
        ),
        ngettext("New name: {names}", "New names: {names}", len(new_names), names=", ".join(shown)),
    )
