"""Digital signatures cover a file's exact bytes, so no edit leaves one valid."""

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import field_tree, form_of
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_dict,
    as_list,
    dicts_in,
    inherited,
    put,
    resolve,
)

SIGNATURE_REMOVED = Notice(
    "signature_removed",
    _(
        "The digital signature was removed, as any change makes it invalid. Keep the original: "
        "only it proves who signed."
    ),
)
USAGE_RIGHTS_REMOVED = Notice(
    "usage_rights_removed",
    _("The file's Adobe Reader usage rights were removed, as any change makes them invalid."),
)


def remove_signatures(document: Document) -> None:
    """Signed fields go with their appearance, which would still say "signed". Empty ones stay."""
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
        _remove_widgets(document, signed)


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
        put(holder, {key: [it for it in as_list(holder.get(key)) if resolve(it) is not field]})
    return [field for field, _parent in signed]


def _is_signed(field: Dictionary) -> bool:
    return "/V" in field and bool(as_dict(field.get("/V"))) and inherited(field, "/FT") == "/Sig"


def _remove_widgets(document: Document, fields: list[Dictionary]) -> None:
    widgets = [*fields, *(kid for field in fields for kid in dicts_in(field.get("/Kids")))]
    removed = set(map(id, widgets))
    for page in document.pages:
        if annotations := as_array(page.get("/Annots")):
            annotations[:] = [entry for entry in annotations if id(resolve(entry)) not in removed]
    # The tag tree may still refer to them.
    for widget in widgets:
        widget.clear()
