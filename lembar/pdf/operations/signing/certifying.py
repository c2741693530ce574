"""Appends a PAdES B-B signature: ETSI EN 319 142-1."""

from datetime import datetime

from lembar.base.errors import Notice, Refusal
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Widget
from lembar.pdf.document.fields.tree import form_of, list_in_form
from lembar.pdf.document.metadata.dates import date_string
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.revisions.history import RevisionHistory
from lembar.pdf.document.saving import INCREMENTAL, can_append_to, document_bytes, write_document
from lembar.pdf.document.signatures import signed_fields
from lembar.pdf.operations.signing.cms_container import container_for
from lembar.pdf.operations.signing.identity import DigitalId
from lembar.pdf.operations.signing.validation import check_signature
from lembar.pdf.syntax.byte_source import ByteSource
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, ensure_dict, put, text
from lembar.pdf.syntax.writer import SaveOptions

BOX_ON_PRINT = Notice(
    "signed_content_covered",
    _(
        "Your signature lies over something that was signed before, so a check will report a "
        "change. To avoid that, sign again with the box on blank paper."
    ),
)
_CONTAINER_BYTES = 3000
"""In bytes: for the container, besides its certificates."""
_UNKNOWN = 9_999_999_999
_PLACEHOLDER = b"/ByteRange[ 0 %d %d %d]" % ((_UNKNOWN,) * 3)
_SIGNATURES_EXIST_AND_APPEND_ONLY = 3


def ready_for_signing(document: Document) -> Document:
    """An unsigned file that validators would stumble over is first saved afresh."""
    store = document.store
    for number in list(store.locations):
        store.stored(number)  # A wrong offset comes to light only when it is followed.
    if signed_fields(document.catalog):
        if not can_append_to(document):
            message = _("This file is damaged, so signing it would break its other signatures.")
            raise Refusal("signing_forbidden", message)
        return document
    is_hybrid = store.xref and store.xref.is_hybrid and not document.was_encrypted
    if can_append_to(document) and not is_hybrid and "/Perms" not in document.catalog:
        return document
    saved = document_bytes(document, SaveOptions(encryption=store.decryption))
    fresh = open_bytes(saved, document.file.password if document.file else None)
    fresh.kept_claims, fresh.notices = document.kept_claims, document.notices
    return fresh


async def signed_bytes(
    document: Document,
    widget: Widget,
    identity: DigitalId,
    moment: datetime,
    reason: str,
    certification: int | None,
) -> bytes:
    reserved = _CONTAINER_BYTES + sum(len(certificate.dump()) for certificate in identity.chain)
    entries = {
        "/Type": Name.Sig,
        "/Filter": Name("/Adobe.PPKLite"),
        "/SubFilter": Name("/ETSI.CAdES.detached"),
        "/M": date_string(moment),
        "/Reason": text(reason) if reason else None,
        "/Reference": _restrictions(document, widget.holder, certification) or None,
        "/ByteRange": [0, _UNKNOWN, _UNKNOWN, _UNKNOWN],
        "/Contents": bytes(reserved),
    }
    value = document.add(entries)
    put(widget.holder, {"/V": value})
    list_in_form(document, [widget.entries])
    put(form_of(document), {"/SigFlags": _SIGNATURES_EXIST_AND_APPEND_ONLY})
    if certification:
        put(ensure_dict(document.catalog, "/Perms"), {"/DocMDP": value})
    data = bytearray()
    for chunk in write_document(document, INCREMENTAL):
        data += chunk
    container = await _fill_in(data, reserved, identity)
    result = bytes(data)
    del data
    await _read_back(result, container.ljust(reserved, b"\0"), document)
    return result


def _restrictions(document: Document, field: Dictionary, certification: int | None) -> list[object]:
    """ISO 32000, 12.8.2: what may change afterwards, and the fields that this one locks."""
    transforms: dict[Name, dict[str, object]] = {}
    if certification:
        transforms[Name.DocMDP] = {"/P": certification}
    if lock := as_dict(field.get("/Lock")):
        transforms[Name.FieldMDP] = {key: lock.get(key) for key in ("/Action", "/Fields", "/P")}
    return [
        {
            "/Type": Name.SigRef,
            "/TransformMethod": method,
            "/TransformParams": {"/Type": Name.TransformParams, "/V": Name("/1.2"), **parameters},
            "/Data": document.catalog if method == Name.FieldMDP else None,
        }
        for method, parameters in transforms.items()
    ]


async def _fill_in(data: bytearray, reserved: int, identity: DigitalId) -> bytes:
    """Writes the byte range and the container over their placeholders, and gives the container."""
    at = data.rindex(_PLACEHOLDER + b"/Contents<")
    start = data.index(b"<", at)
    end = start + 2 * reserved + len(b"<>")
    byte_range = b"/ByteRange[0 %d %d %d]" % (start, end, len(data) - end)
    data[at : at + len(_PLACEHOLDER)] = byte_range.ljust(len(_PLACEHOLDER))
    with memoryview(data) as view:
        container = await container_for(identity, [view[:start], view[end:]])
    data[start + 1 : start + 1 + 2 * len(container)] = container.hex().encode()
    return container


async def _read_back(data: bytes, contents: bytes, original: Document) -> None:
    password = original.file.password if original.file else None
    result, history = open_bytes(data, password), RevisionHistory(ByteSource(data), password)
    found = signed_fields(result.catalog, annotations_of(result))
    own = [it for it in found if it.contents == contents]
    verdicts = [await check_signature(it, history, (), {}) for it in own]
    is_whole = [(it.standing, it.signed_size) for it in verdicts] == [("unchanged", len(data))]
    if not is_whole or len(result.pages) != len(original.pages):
        message = _("The signature did not hold when it was read back, so no file was made.")
        raise Refusal("signing_unverified", message)
    if earlier := [it for it in signed_fields(result.catalog) if it.value is not own[0].value]:
        changes = history.changes_since(original.store.source.size)
        if not all(map(changes.are_permitted_by, earlier)):
            message = _(
                "A signature in this file does not permit this one. Try an empty signature field, "
                "or no visible box. Otherwise ask for a copy that allows signing."
            )
            raise Refusal("signing_forbidden", message)
        if changes.overlays:
            from lembar.pdf.operations.signing.overlays import covered_pages

            if covered_pages(history, original.store.source.size, changes.overlays):
                original.notify(BOX_ON_PRINT)
