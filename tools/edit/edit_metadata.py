import re
import unicodedata
from typing import Annotated, get_args

from lembar.base.errors import InvalidInput
from lembar.base.messages import UserText, _
from lembar.framework.declaration import query, tool
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.conformance import pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.document.metadata.properties import Property, clear_metadata, write_properties
from lembar.pdf.operations.facts import Facts, read_facts

_LONGEST = 5000
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z\d]{1,8})*", re.ASCII | re.IGNORECASE)


class Options(ToolOptions):
    title: Annotated[
        str | None, Option(_("Title"), "The new title.", maximum=_LONGEST, about_file=True)
    ] = None
    author: Annotated[
        str | None, Option(_("Author"), "The new author.", maximum=_LONGEST, about_file=True)
    ] = None
    subject: Annotated[
        str | None, Option(_("Subject"), "The new subject.", maximum=_LONGEST, about_file=True)
    ] = None
    keywords: Annotated[
        str | None,
        Option(
            _("Keywords"),
            "Separated by commas.",
            hint=_("Separated by commas."),
            maximum=_LONGEST,
            about_file=True,
        ),
    ] = None
    language: Annotated[
        str | None,
        Option(
            _("Language"),
            "A language tag such as en-GB or id.",
            hint=_("A code such as en-GB or id. Screen readers choose their voice by it."),
            maximum=35,
            about_file=True,
        ),
    ] = None
    clear: Annotated[
        bool,
        Option(
            _("Remove all other metadata"),
            "First remove all metadata but the language, dates and program names included.",
            hint=_("Dates and program names go too. The language and what you type here stay."),
            about_file=True,
        ),
    ] = False

    def __post_init__(self) -> None:
        language = self.changes.get("language")
        if language and not _LANGUAGE_TAG.fullmatch(language):
            message = _(
                "“{text}” is not a language code. Type one such as en, en-GB or id.",
                text=UserText(language),
            )
            raise InvalidInput(message, option="language")

    @property
    def changes(self) -> dict[Property, str]:
        given = {name: getattr(self, name) for name in get_args(Property)}
        changes = {name: _printable(value) for name, value in given.items() if value is not None}
        if "language" in changes:
            changes["language"] = changes["language"].replace("_", "-")
        return changes


@tool(
    title=_("Edit metadata"),
    summary=_("See and change the title, author and keywords, or remove them."),
    action=_("Save metadata"),
    how_to=(
        _("Choose a PDF, and see what it says about itself."),
        _("Type new values, or remove old ones. The rest stay as they are."),
        _("Press Save metadata."),
    ),
    keywords=_("properties, document info, title, author, XMP, fonts, anonymise"),
    icon="tags",
    suffix=_("edited"),
    keeps=("PDF/A",),
    rank=65,
    panel="metadata",
)
def edit_metadata(document: Document, options: Options) -> Document:
    """Set or remove the title, author, subject, keywords and language, in Info and XMP together.
    An option that is left out keeps its value, and an empty string removes it."""
    changes = options.changes
    if not (changes or options.clear):
        raise InvalidInput(_("Nothing would change. Give a new value, or remove one."))
    keeps_title = changes.get("title", not options.clear)
    # PDF/A allows the claim of PDF/UA only with a schema, which clearing takes away.
    loses_schema = options.clear and pdfa_part(document)
    keeps_language = changes.get("language") != ""
    if keeps_title and keeps_language and not loses_schema:
        document.kept_claims.add("PDF/UA")
    if keeps_title and not options.clear:
        document.kept_claims.add("PDF/X")
    if options.clear:
        clear_metadata(document)
    write_properties(document, changes)
    return document


@query
def facts(document: Document, _options: ToolOptions) -> Facts:
    return read_facts(document)


def _printable(value: str) -> str:
    """XML cannot hold control characters, and the two stores must agree."""
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in value).strip()
