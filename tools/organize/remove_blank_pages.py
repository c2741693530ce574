from typing import Annotated, Literal

import msgspec

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import describe_pages
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.reading.blank_pages import find_blank_pages


class Options(ToolOptions):
    sensitivity: Annotated[
        Literal["low", "medium", "high"],
        Option(
            _("Sensitivity"),
            "low keeps a page with the faintest mark. high also drops pages with only a page "
            "number or a few words.",
            hint=_("High also removes pages that hold only a page number or a few words."),
            choices={"low": _("Low"), "medium": _("Medium"), "high": _("High")},
        ),
    ] = "medium"
    keep: Annotated[
        dict[str, list[int]],
        Option(_("Pages to keep"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)


@tool(
    title=_("Remove blank pages"),
    summary=_("Find the empty pages of a scan or a document, and take them out."),
    action=_("Remove blank pages"),
    how_to=(
        _("Add a PDF."),
        _("Check the pages that look blank, and untick any that you want to keep."),
        _("Press Remove blank pages and download the result."),
    ),
    keywords=_("empty, white, duplex, scanner, clean up, delete blank"),
    icon="file-minus",
    suffix=_("no-blanks"),
    keeps=EVERY_STANDARD,
    rank=80,
    panel="blank_pages",
)
def remove_blank_pages(file: InputFile, options: Options, job: Job) -> Document | Output:
    """Find blank pages by their look, scanner noise allowed for, and remove them. The notice
    pages_removed says which. To remove pages by number, use delete_pages.
    """
    document = job.open(file)
    found = find_blank_pages(file, document, options.sensitivity, job.track)
    blank = set(found) - set(options.keep.get(file.id, ()))
    if len(blank) == len(document.pages):
        message = _("Every page looks blank, so none would be left. Try a lower sensitivity.")
        raise Refusal("no_pages_left", message)
    if not blank:
        job.notify(
            Notice(
                "no_blank_pages",
                _("No blank page was found, so none was removed."),
                tone="info",
                headline=_("No blank pages"),
            )
        )
        return Output(file.read())
    removed = ngettext(
        "Removed {count} blank page: {pages}.",
        "Removed {count} blank pages: {pages}.",
        len(blank),
        pages=describe_pages(blank),
    )
    job.notify(Notice("pages_removed", removed, tone="success"))
    return assemble([page for index, page in enumerate(document.pages) if index not in blank])


@query
def blank_pages(file: InputFile, options: Options, job: Job) -> list[int]:
    return find_blank_pages(file, job.open(file), options.sensitivity, job.track)
