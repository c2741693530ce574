"""Digital signatures cover a file's exact bytes, so no edit leaves one valid."""

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.messages import _
from tools.core.objects import as_array, as_dict, dicts_in, inherited, put, resolve
from tools.core.outcomes import Notice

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
    form = as_dict(document.catalog.get("/AcroForm"))
    signed = _detach_signed_fields(form)
    if signed or "/DocMDP" in permissions:
        document.notify(SIGNATURE_REMOVED)
        put(document.catalog, {"/DSS": None, "/Legal": None})
    if signed or permissions:
        put(form, {"/SigFlags": None})
    if signed:
        _remove_widgets(document, signed)


def without_stray_signature(document: Document, value: object) -> object:
    """For a signature that the form does not list, as a careless merge leaves them."""
    if not isinstance(value, dict):
        return value
    if "/ByteRange" in value:
        document.notify(SIGNATURE_REMOVED)
        return None
    inner = value.get("/V")
    if isinstance(inner, dict) and "/ByteRange" in inner:
        document.notify(SIGNATURE_REMOVED)
        return {key: entry for key, entry in value.items() if key != "/V"}
    return value


def _detach_signed_fields(form: DictionaryObject) -> list[DictionaryObject]:
    signed: list[DictionaryObject] = []
    pending, seen = [as_array(form.get("/Fields"))], set()
    while pending:
        siblings = pending.pop()
        if not siblings or id(siblings) in seen:
            continue
        seen.add(id(siblings))
        signed += filter(_is_signed, dicts_in(siblings))
        siblings[:] = [field for field in siblings if not _is_signed(as_dict(field))]
        pending += [as_array(field.get("/Kids")) for field in dicts_in(siblings)]
    return signed


def _is_signed(field: DictionaryObject) -> bool:
    return "/V" in field and bool(as_dict(field.get("/V"))) and inherited(field, "/FT") == "/Sig"


def _remove_widgets(document: Document, fields: list[DictionaryObject]) -> None:
    widgets = [*fields, *(kid for field in fields for kid in dicts_in(field.get("/Kids")))]
    removed = set(map(id, widgets))
    for page in document.pages:
        annotations = as_array(page.get("/Annots"))
        annotations[:] = [entry for entry in annotations if id(resolve(entry)) not in removed]
    # The tag tree may still refer to them.
    for widget in widgets:
        widget.clear()
