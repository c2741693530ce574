import secrets
from typing import Annotated

from lembar.base.errors import InvalidInput, Notice
from lembar.base.messages import _
from lembar.framework.declaration import Ask, tool
from lembar.framework.job import Output
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.operations.encrypting import encrypted, require_sound_cryptography
from lembar.pdf.syntax.objects import Name, as_dict, as_int, ensure_dict, put
from lembar.pdf.syntax.passwords import check_password

# ISO 32000-2, table 22. The bit for screen readers is never cleared.
_EVERYTHING = 0xFFFFFFFC
_PRINTING, _COPYING, _EDITING, _COMMENTING = 0x804, 0x010, 0x408, 0x120
_ADOBE_LEVEL_OF_AES_256 = 8


class Options(ToolOptions, kw_only=True):
    password: Annotated[
        str,
        Option(
            _("Password"),
            hint=_("Several unrelated words make a strong one. Nobody can recover it for you."),
            widget="password",
            access="person",
        ),
    ]
    password_again: Annotated[str, Option(_("Password again"), widget="password", access="person")]
    allow_printing: Annotated[
        bool, Option(_("Allow printing"), "Let readers print.", advanced=True)
    ] = True
    allow_copying: Annotated[
        bool, Option(_("Allow copying"), "Let readers copy text and images.", advanced=True)
    ] = True
    allow_editing: Annotated[
        bool, Option(_("Allow editing"), "Let readers change and rearrange pages.", advanced=True)
    ] = True
    allow_commenting: Annotated[
        bool,
        Option(
            _("Allow comments and filling in forms"),
            "Let readers comment and fill in forms.",
            hint=_("These permissions are advisory: a PDF reader can ignore them."),
            advanced=True,
        ),
    ] = True
    owner_password: Annotated[
        str,
        Option(
            _("Owner’s password"),
            hint=_("Optional. It opens the file too, with everything allowed."),
            widget="password",
            access="person",
            advanced=True,
        ),
    ] = ""

    def __post_init__(self) -> None:
        check_password(self.password, "password")
        if self.password_again != self.password:
            message = _("The two passwords differ. Type them again.")
            raise InvalidInput(message, option="password_again")
        if self.owner_password:
            check_password(self.owner_password, "owner_password")
        if self.owner_password == self.password and self.is_restricted:
            message = _("The owner’s password must differ, or every reader would be the owner.")
            raise InvalidInput(message, option="owner_password")

    @property
    def permissions(self) -> int:
        allowed = {
            _PRINTING: self.allow_printing,
            _COPYING: self.allow_copying,
            _EDITING: self.allow_editing,
            _COMMENTING: self.allow_commenting,
        }
        return _EVERYTHING - sum(bits for bits, is_allowed in allowed.items() if not is_allowed)

    @property
    def is_restricted(self) -> bool:
        return self.permissions != _EVERYTHING


@tool(
    title=_("Encrypt PDF"),
    summary=_("Lock a file with a password, using AES-256."),
    action=_("Encrypt"),
    how_to=(
        _("Choose the PDFs to lock."),
        _("Type a password twice. It stays in this tab, and no agent is told it."),
        _("Press Encrypt, and send the password by another route than the file."),
    ),
    keywords=_(
        "password, add password, protect, lock, secure, permissions, restrict, confidential, aes"
    ),
    icon="lock",
    suffix=_("encrypted"),
    keeps=("PDF/UA",),
    lock="replaced",
    knows_portfolios=True,
    rank=10,
    asks=Ask("password_needed", _("Type a new password twice on the page, then press Encrypt.")),
)
def encrypt_pdf(document: Document, options: Options) -> Output:
    """Lock a PDF with a password, using AES-256. Never ask for or pass a password: the person types
    it into the page and presses the button. Permissions are advisory. If this refuses, no file was
    made: pass the message on, and never offer the unprotected file in its place."""
    require_sound_cryptography()
    _declare_aes_256(document)
    data = encrypted(document, options.password, _owner_password(options), options.permissions)
    message = _("The file now opens only with its password. Keep it safe: it cannot be recovered.")
    document.notify(Notice("keep_password", message, tone="info"))
    if options.is_restricted:
        message = _("Permissions are advisory: whoever has the password can get round them.")
        document.notify(Notice("permissions_advisory", message, tone="info"))
    return Output(data)


def _owner_password(options: Options) -> str:
    # Readers lift every restriction for the owner, so that must not be the one password.
    usual = secrets.token_urlsafe() if options.is_restricted else options.password
    return options.owner_password or usual


def _declare_aes_256(document: Document) -> None:
    """It is part of PDF 2.0, and Adobe's extension to 1.7."""
    if document.version < "2.0":
        extensions = ensure_dict(document.catalog, "/Extensions")
        declared = as_int(as_dict(extensions.get("/ADBE")).get("/ExtensionLevel"))
        level = max(declared, _ADOBE_LEVEL_OF_AES_256)
        put(extensions, {"/ADBE": {"/BaseVersion": Name("/1.7"), "/ExtensionLevel": level}})
