from collections.abc import Iterator
from typing import Annotated

from lembar.base.errors import InvalidInput, Notice
from lembar.base.messages import Message, _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.operations.sanitizing.actions import remove_external_links, remove_scripts
from lembar.pdf.operations.sanitizing.attachments import remove_attachments
from lembar.pdf.operations.sanitizing.comments import remove_comments
from lembar.pdf.operations.sanitizing.metadata import remove_metadata
from lembar.pdf.operations.sanitizing.optional_content import remove_hidden_layers

_NAMES_SHOWN = 12


class Options(ToolOptions):
    scripts: Annotated[
        bool, Option(_("Remove scripts"), "JavaScript, XFA, and actions that start programs.")
    ] = True
    attachments: Annotated[
        bool, Option(_("Remove attachments"), "Embedded files, sounds, films and 3D models.")
    ] = True
    metadata: Annotated[
        bool,
        Option(
            _("Remove metadata"),
            "Title, author, dates, XMP, comment authors, and camera data in photos.",
            hint=_("Author, title, dates, and where and when photos were taken."),
        ),
    ] = True
    comments: Annotated[
        bool, Option(_("Remove comments"), "Notes, highlights, drawings and stamps.")
    ] = False
    external_links: Annotated[
        bool,
        Option(_("Remove external links"), "Links to the web or other files, and form submission."),
    ] = False
    hidden_layers: Annotated[
        bool,
        Option(_("Remove hidden layers"), "Layers that are switched off, with their content."),
    ] = True
    covered_text: Annotated[
        bool,
        Option(
            _("Remove covered text"),
            "Words that do not show: under a box, in the colour of their ground, or cropped off.",
            hint=_("Words under a box, in the colour of their background, or cropped off."),
        ),
    ] = True

    def __post_init__(self) -> None:
        if not any(getattr(self, name) for name in self.__struct_fields__):
            message = _("Choose at least one kind of thing to remove.")
            raise InvalidInput(message, option="scripts")


@tool(
    title=_("Sanitize PDF"),
    summary=_("Strip scripts, attachments, metadata and other things out of sight."),
    action=_("Sanitize"),
    how_to=(
        _("Choose the PDFs that you mean to share."),
        _("Tick the kinds of thing to remove."),
        _("Press Sanitize, and read what was found before you download."),
    ),
    keywords=_("sanitise, clean, scrub, strip, anonymise, javascript, hidden data, exif, privacy"),
    icon="shield-check",
    suffix=_("sanitized"),
    keeps=("PDF/A", "PDF/UA"),
    rank=40,
)
async def sanitize_pdf(document: Document, options: Options, job: Job) -> Document:
    """Remove what a PDF carries out of sight: scripts, attachments, metadata, hidden layers and
    covered text by default, and comments and external links on request. Earlier revisions always
    go. It does not change what the pages show: use redact_pdf for that."""
    from lembar.pdf.operations.sanitizing.covered_text import HiddenTextReport, remove_covered_text
    from lembar.pdf.operations.sanitizing.leftovers import leftovers

    # This comes first, as removing a comment could lay bare what it covers.
    pages = job.track(range(len(document.pages)))
    unseen = (
        await remove_covered_text(document, pages) if options.covered_text else HiddenTextReport()
    )
    notices = [*unseen.removed(), *_remove(document, options)]
    nothing = _("None of the chosen kinds of thing was found in this file.")
    for notice in notices or [
        Notice("nothing_found", nothing, tone="info", headline=_("Nothing to remove"))
    ]:
        document.notify(notice)
    for notice in (*unseen.left(), *leftovers(document)):
        document.notify(notice)
    return document


def _remove(document: Document, options: Options) -> Iterator[Notice]:
    """Attachments go first, so that those pinned to a page are reported by name."""
    if options.attachments and (names := remove_attachments(document)):
        yield Notice(
            "attachments_removed", _("Attachments were removed."), _listed(names), tone="success"
        )
    if options.scripts and (count := remove_scripts(document)):
        yield Notice("scripts_removed", _("Scripts were removed."), _counted(count), tone="success")
    if options.comments and (count := remove_comments(document)):
        yield Notice(
            "comments_removed", _("Comments were removed."), _counted(count), tone="success"
        )
    if options.external_links and (count := remove_external_links(document)):
        yield Notice(
            "links_removed", _("External links were removed."), _counted(count), tone="success"
        )
    if options.hidden_layers and (names := remove_hidden_layers(document)):
        message = _("Hidden layers were removed, with all that was on them.")
        yield Notice("layers_removed", message, _listed(names), tone="success")
    if options.metadata and (names := remove_metadata(document)):
        yield Notice("metadata_removed", _("Metadata was removed."), _listed(names), tone="success")


def _counted(count: int) -> Message:
    return _("Found: {count}.", count=count)


def _listed(names: list[str]) -> Message:
    distinct = list(dict.fromkeys(filter(None, names)))
    if not distinct:
        return _counted(len(names))
    shown = [*distinct[:_NAMES_SHOWN], "…"] if len(distinct) > _NAMES_SHOWN else distinct
    return _("Found: {count} ({names}).", count=len(names), names=", ".join(shown))
