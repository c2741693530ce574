"""What a redaction says. Agents read the messages, so all about matches is in the detail."""

from collections.abc import Iterator

from lembar.base.errors import Notice, Refusal
from lembar.base.messages import Message, _
from lembar.base.page_ranges import describe_pages
from lembar.pdf.document.embedded_files import name_of
from lembar.pdf.operations.redaction.applying import RedactionPlan, RedactionReport
from lembar.pdf.operations.redaction.attachments import AttachmentTriage
from lembar.pdf.operations.redaction.rasterising import pages_rasterised
from lembar.pdf.reading.search.search import Match, Search
from lembar.pdf.syntax.objects import Dictionary

RENAMED = Notice(
    "name_holds_term",
    _("The file’s name held something that was searched for. The result is named without it."),
    tone="info",
)


def parts_remain(leftovers: list[Match]) -> Notice:
    return Notice(
        "parts_of_terms_remain",
        _(
            "Single words of what was searched for are still on the pages. Check that they do not "
            "give it away, or undo and tick them among the possible matches."
        ),
        _("Pages: {pages}.", pages=describe_pages(match.page for match in leftovers)),
    )


def found_nowhere(terms: list[str]) -> Notice:
    return Notice(
        "terms_not_found",
        _(
            "Some of the words to remove were found nowhere. If the document spells them in "
            "another way, they are still in it: check the spelling and redact again."
        ),
        _("Not found: {terms}.", terms=", ".join(terms)),
    )


def nothing_marked(search: Search) -> Refusal:
    unsearched = search.pages_of_kind("unsearchable")
    return Refusal(
        "nothing_marked",
        _("Nothing is marked, so no file was made. Change the search, or draw an area on a page."),
        _not_searched(unsearched) if unsearched else None,
    )


def about_the_search(search: Search) -> Iterator[Notice]:
    if pages := search.pages_of_kind("unsearchable"):
        yield Notice("pages_not_searched", _not_searched(pages))
    if pages := search.pages_of_kind("recognised"):
        message = _(
            "These pages are scans, whose recognised text may be misread, so the search may have "
            "missed something: {pages}. Read them before you share the file.",
            pages=describe_pages(pages),
        )
        yield Notice("ocr_may_miss", message)


def about_the_result(plan: RedactionPlan, report: RedactionReport) -> Iterator[Notice]:
    counts = _(
        "Matches on pages: {matches}. Drawn areas: {areas}. Matches in comments, fields, "
        "bookmarks, tags and metadata: {elsewhere}. Links, comments and fields that were under a "
        "mark, and are gone: {annotations}.",
        matches=len(plan.matches),
        areas=sum(map(len, plan.areas.values())),
        elsewhere=report.elsewhere,
        annotations=report.annotations,
    )
    done = _("What was marked is removed, and the result was checked. Read it before you share it.")
    yield Notice("redacted", done, counts, tone="success")
    if report.rasterised:
        yield pages_rasterised(report.rasterised)
    if report.has_uncovered_copies:
        message = _(
            "A picture under a mark is also used where it is not marked, and is whole there."
        )
        yield Notice("picture_used_elsewhere", message)


def about_attachments(attachments: AttachmentTriage) -> Iterator[Notice]:
    if attachments.matching:
        message = _("Attachments that held a match were removed.")
        yield Notice("attachments_removed", message, _named(attachments.matching))
    if attachments.unchecked and attachments.keeps_unchecked:
        message = _(
            "The file has attachments, which cannot be redacted. Check them, or remove them with "
            "Sanitize PDF."
        )
        yield Notice("attachments_not_redacted", message)
    elif attachments.unchecked:
        message = _(
            "Attachments that could not be checked were removed, as they may hold what you "
            "redacted. Check the originals, and attach again those that are safe."
        )
        yield Notice("attachments_removed", message, _named(attachments.unchecked))


def _named(files: list[Dictionary]) -> Message:
    return _("Removed: {names}.", names=", ".join(map(name_of, files)))


def _not_searched(pages: list[int]) -> Message:
    return _(
        "These pages have no text that could be read, so the search could not cover them: "
        "{pages}. Look at them, and draw areas where they are needed.",
        pages=describe_pages(pages),
    )
