"""Embedded files: 6.8. Part 2 takes only PDF/A, which cannot be proved here. Part 3 takes any."""

import mimetypes
import re
from datetime import UTC, datetime

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import file_specifications, name_of
from lembar.pdf.document.metadata.dates import date_string
from lembar.pdf.operations.pdfa.refusal import cannot_conform
from lembar.pdf.operations.sanitizing.attachments import remove_attachments
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    as_name,
    dicts_in,
    ensure_dict,
    put,
    text,
)

_MEDIA_TYPE = re.compile(r"/[-\w+.]+/[-\w+.]+")


def part_for_attachments(document: Document) -> int:
    if not file_specifications(document):
        return 2
    message = _(
        "The result is PDF/A-3b, so that its attached files stay. Level 2b would drop them."
    )
    document.notify(Notice("attachments_kept", message, tone="info"))
    return 3


def conform_attachments(document: Document, part: int) -> None:
    files = file_specifications(document)
    if not files:
        return
    if part == 3:
        associated = {id(file): file for file in (*dicts_in(document.catalog.get("/AF")), *files)}
        for specification in files:
            _describe(specification)
        put(document.catalog, {"/AF": [document.add(file) for file in associated.values()]})
        return
    if document.is_portfolio:
        raise cannot_conform(_("It is a portfolio, whose files level 2b cannot hold. Choose 3b."))
    names = ", ".join(filter(None, map(name_of, files)))
    remove_attachments(document)
    message = _("Attached files were removed. To keep them, choose level 3b.")
    document.notify(Notice("attachments_removed", message, _("Removed: {names}.", names=names)))


def _describe(specification: Dictionary) -> None:
    name = name_of(specification) or "attachment"
    usual = {"/Type": Name.Filespec, "/F": text(name), "/UF": text(name)}
    put(specification, usual | {"/AFRelationship": Name.Unspecified} | specification)
    for stream in dicts_in(list(as_dict(specification["/EF"]).values())):
        if not _MEDIA_TYPE.fullmatch(as_name(stream.get("/Subtype"))):
            media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
            put(stream, {"/Subtype": Name(f"/{media_type}")})
        ensure_dict(stream, "/Params").setdefault("/ModDate", date_string(datetime.now(UTC)))
