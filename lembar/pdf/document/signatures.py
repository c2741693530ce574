"""A document's digital signatures (ISO 32000, 12.8): what they permit, and their removal.

They cover a file's exact bytes, so only an update that is appended leaves them valid.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import field_tree, form_of
from lembar.pdf.document.signature_appearances import flatten_appearance
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_text,
    dicts_in,
    inherited,
    lineage,
    put,
    resolve,
)

SIGNATURE_REMOVED = Notice(
    "signature_removed",
    _(
        "The digital signature was removed, as any change makes it invalid. Keep the original: "
        "only it proves who signed. Anything that it showed stays on the page."
    ),
)
USAGE_RIGHTS_REMOVED = Notice(
    "usage_rights_removed",
    _("The file's Adobe Reader usage rights were removed, as any change makes them invalid."),
)


Change = Literal[
    "validation_data",
    "signature",
    "values",
    "signature_box",
    "comments",
    "false_signature",
    "other",
    "unknown",
]
"""What an update does. A `signature_box` is a new signature field that shows on a page."""
SignatureKey = tuple[bytes, int]
"""Tells a signature from any other, in whichever revision it is found."""
NO_CHANGES, FORM_FILLING, COMMENTING = 1, 2, 3
"""The levels of certification: table 257."""
_LEAST_LEVEL: dict[Change, int] = {
    "validation_data": NO_CHANGES,
    "signature": FORM_FILLING,
    "values": FORM_FILLING,
    "signature_box": COMMENTING,
    "comments": COMMENTING,
}


@dataclass(frozen=True)
class SignedField:
    field: Dictionary

    @property
    def value(self) -> Dictionary:
        return as_dict(self.field.get("/V"))

    @property
    def contents(self) -> bytes:
        return as_bytes(self.value.get("/Contents"))

    @property
    def signed_size(self) -> int:
        """That of the file when it was signed, as the signature has it."""
        return sum(map(as_int, as_array(self.value.get("/ByteRange"))[-2:]))

    @property
    def seal(self) -> SignatureKey:
        return self.contents, self.signed_size

    @property
    def is_timestamp(self) -> bool:
        return as_name(self.value.get("/SubFilter")) == "/ETSI.RFC3161"

    @property
    def certification(self) -> int | None:
        if not (transforms := self._transforms("/DocMDP")):
            return None
        level = as_int(transforms[0].get("/P"), FORM_FILLING)
        return level if level in (NO_CHANGES, COMMENTING) else FORM_FILLING

    def permits(self, change: Change) -> bool:
        if change == "signature_box" and self.certification:
            return False  # Validators allow a certified file only the boxes that it has.
        levels = [as_int(lock.get("/P"), COMMENTING) for lock in self._locks]
        level = min([self.certification or COMMENTING, *levels])
        return change in _LEAST_LEVEL and _LEAST_LEVEL[change] <= max(level, NO_CHANGES)

    def locks(self, name: str) -> bool:
        """Whether the field of that full name must stay as it is: 12.8.2.4."""
        for lock in (it for it in self._locks if "/Action" in it or "/P" not in it):
            names = map(as_text, as_list(lock.get("/Fields")))
            is_listed = any(name == listed or name.startswith(f"{listed}.") for listed in names)
            verdicts = {"/Include": is_listed, "/Exclude": not is_listed}
            if verdicts.get(as_name(lock.get("/Action")), True):
                return True
        return False

    @property
    def _locks(self) -> list[Dictionary]:
        return [*self._transforms("/FieldMDP"), *filter(None, dicts_in(self.field.get("/Lock")))]

    def _transforms(self, method: str) -> list[Dictionary]:
        return [
            as_dict(reference.get("/TransformParams"))
            for reference in dicts_in(self.value.get("/Reference"))
            if as_name(reference.get("/TransformMethod")) == method
        ]


def signed_fields(catalog: Dictionary, widgets: Iterable[Dictionary] = ()) -> list[SignedField]:
    """Those that the form lists, and those of any of the widgets."""
    listed = (field for field, _parent in field_tree(as_dict(catalog.get("/AcroForm"))))
    nodes = [*listed, *(node for widget in widgets for node in lineage(widget))]
    signed = [SignedField(node) for node in nodes if _is_signed(node)]
    first_by_value = {id(field.value): field for field in reversed(signed)}
    return list(reversed(first_by_value.values()))


def permitted_changes(document: Document) -> list[Change] | None:
    """What every signature of the document allows. None if it has none."""
    signed = signed_fields(document.catalog)
    permitted = [
        change for change in _LEAST_LEVEL if all(field.permits(change) for field in signed)
    ]
    return permitted if signed else None


def full_name(field: Dictionary) -> str:
    return ".".join(as_text(node.get("/T")) for node in lineage(field)[::-1] if "/T" in node)


def remove_signatures(document: Document) -> None:
    """Signed fields go, and what they showed becomes page content. Empty ones stay."""
    permissions = as_dict(document.catalog.pop("/Perms", None))
    if "/UR" in permissions or "/UR3" in permissions:
        document.notify(USAGE_RIGHTS_REMOVED)
    form = form_of(document)
    signed = _detach_signed_fields(form)
    if signed or "/DocMDP" in permissions:
        document.notify(SIGNATURE_REMOVED)
        put(document.catalog, {"/DSS": None, "/Legal": None})
    if signed or permissions:
        put(form, {"/SigFlags": None})
    if signed:
        _flatten_widgets(document, signed)


def without_stray_signature(document: Document, is_update: bool, value: object) -> object:
    """For a signature that the form does not list, as a careless merge leaves them."""
    if is_update or not isinstance(value, dict):
        return value
    if "/ByteRange" in value:
        document.notify(SIGNATURE_REMOVED)
        return None
    inner = value.get("/V")
    if isinstance(inner, dict) and "/ByteRange" in inner:
        document.notify(SIGNATURE_REMOVED)
        return {key: entry for key, entry in value.items() if key != "/V"}
    return value


def _detach_signed_fields(form: Dictionary) -> list[Dictionary]:
    signed = [(field, parent) for field, parent in field_tree(form) if _is_signed(field)]
    for field, parent in signed:
        holder, key = (form, "/Fields") if parent is None else (parent, "/Kids")
        put(holder, {key: [kid for kid in as_list(holder.get(key)) if resolve(kid) is not field]})
    return [field for field, _parent in signed]


def _is_signed(field: Dictionary) -> bool:
    return "/V" in field and bool(as_dict(field.get("/V"))) and inherited(field, "/FT") == "/Sig"


def _flatten_widgets(document: Document, fields: list[Dictionary]) -> None:
    widgets = [*fields, *(kid for field in fields for kid in dicts_in(field.get("/Kids")))]
    removed, tags = set(map(id, widgets)), AnnotationTags(document)
    for page in document.pages:
        listed = as_array(page.get("/Annots"))
        if going := [annotation for annotation in dicts_in(listed) if id(annotation) in removed]:
            for widget in going:
                flatten_appearance(document, page, widget, tags)
            staying = [entry for entry in listed if id(resolve(entry)) not in removed]
            put(page, {"/Annots": staying or None})
    tags.save()
    # Actions and stray tags may still refer to them.
    for widget in widgets:
        widget.clear()
