from datetime import datetime
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput, Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Append, Ask, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import FileId, Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Widget
from lembar.pdf.document.geometry import Box
from lembar.pdf.document.signatures import COMMENTING, FORM_FILLING, NO_CHANGES, signed_fields
from lembar.pdf.graphics.text.glyph_outlines import TextOutline
from lembar.pdf.operations.annotating.marks import Mark
from lembar.pdf.operations.signing import fields

from ..edit.mark_options import TextOutlineOptions, text_outline

_LEVELS = {"comments": COMMENTING, "forms": FORM_FILLING, "nothing": NO_CHANGES}
NO_TIMESTAMP = Notice(
    "no_timestamp",
    _("There is no trusted timestamp: the time of signing comes from this device’s clock."),
    tone="info",
)


class SignaturePlace(msgspec.Struct, frozen=True):
    page: int = 0
    """Counted from 0."""
    box: Box | None = None
    field: str | None = None
    """The name of an empty signature field, in place of the page and the box."""
    drawing: Mark | None = None


class Options(ToolOptions, kw_only=True):
    certificate: Annotated[
        FileId,
        Option(
            _("Your certificate"),
            "The id of the person's .p12 or .pfx file.",
            hint=_("A .p12 or .pfx file. It never leaves this tab, and is not stored."),
            accepts=("other",),
        ),
    ]
    certificate_password: Annotated[
        str, Option(_("The certificate’s password"), widget="password", access="person")
    ] = ""
    reason: Annotated[
        str, Option(_("Reason"), 'Why it is signed, such as "Approved".', maximum=200)
    ] = ""
    allow: Annotated[
        Literal["unrestricted", "comments", "forms", "nothing"],
        Option(
            _("Afterwards, allow"),
            "What may be added later. Any but unrestricted certifies the file, which only its "
            "first signature can.",
            choices={
                "unrestricted": _("Set no limit (an ordinary signature)"),
                "comments": _("Comments, filling in and signing"),
                "forms": _("Filling in and signing"),
                "nothing": _("No changes"),
            },
        ),
    ] = "unrestricted"
    place: Annotated[
        dict[str, SignaturePlace],
        Option(_("Visible signature"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id. Without one, the signature shows on no page."""
    pictures: Annotated[
        dict[str, bytes], Option(_("Pictures"), access="person", widget="panel")
    ] = msgspec.field(default_factory=dict)


@tool(
    title=_("Sign with a certificate"),
    summary=_("Add a digital signature that shows who signed, and any later change."),
    action=_("Sign"),
    how_to=(
        _("Choose the PDF, and your certificate as a .p12 or .pfx file."),
        _("Type the certificate’s password. To show the signature, put a box on a page."),
        _("Press Sign. Do this last: most other tools remove a signature."),
    ),
    keywords=_("digital signature, certify, p12, pfx, pades, digital id, seal, e-signature"),
    icon="file-badge",
    suffix=_("signed"),
    rank=50,
    keeps=("PDF/A", "PDF/UA"),
    appends=Append("signature"),
    knows_portfolios=True,
    asks=Ask("password_needed", _("Type the certificate’s password on the page, and press Sign.")),
    panel="certify",
)
async def certify_pdf(document: Document, options: Options, job: Job) -> Output:
    """Sign a PDF with the person's certificate (PAdES B-B), keeping earlier signatures valid.
    Never ask for or pass a password: the person types it into the page, may place a visible box,
    and presses the button. Do it last, as most tools remove a signature. There is no trusted
    timestamp. For only a picture of a signature, use sign_pdf."""
    from lembar.pdf.operations.signing.certifying import ready_for_signing, signed_bytes
    from lembar.pdf.operations.signing.identity import read_identity

    assert document.file
    place = options.place.get(document.file.id, SignaturePlace())
    if options.allow in _LEVELS and signed_fields(document.catalog):
        message = _("Only a file’s first signature can limit changes. Set no limit.")
        raise InvalidInput(message, option="allow")
    identity = await read_identity(job.file(options.certificate), options.certificate_password)
    document, now = ready_for_signing(document), datetime.now().astimezone()
    signer = _("Digitally signed by {name}", name=identity.name).translated()
    lines = [signer, f"{now:%Y-%m-%d %H:%M %z}", *options.reason.splitlines()]
    widgets = _widgets_for(document, place)
    for widget in widgets:
        await fields.show_signature(document, widget, lines, place.drawing, options.pictures)
    level = _LEVELS.get(options.allow)
    data = await signed_bytes(document, widgets[0], identity, now, options.reason, level)
    job.notify(NO_TIMESTAMP)
    return Output(data)


@query
def signature_fields(document: Document, _options: ToolOptions) -> list[SignaturePlace]:
    return [
        SignaturePlace(it.widgets[0].page, fields.box_of(document, it.widgets[0]), it.key)
        for it in fields.empty_signature_fields(document)
    ]


@query
def letters(_file: InputFile, options: TextOutlineOptions) -> TextOutline:
    return text_outline(options)


def _widgets_for(document: Document, place: SignaturePlace) -> list[Widget]:
    if place.field is None:
        return [fields.new_signature_field(document, place.page, place.box)]
    for field in fields.empty_signature_fields(document):
        if field.key == place.field:
            return field.widgets
    raise InvalidInput(_("This file has no empty signature field of that name. Choose another."))
