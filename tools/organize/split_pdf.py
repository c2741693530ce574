from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput, Notice, Refusal
from lembar.base.limits import MAX_PAGES
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import PageRanges, describe_pages
from lembar.framework.declaration import Division, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.framework.proposals import Finder, Proposal, ProposedPart, SearchingOptions
from lembar.framework.sizes import size_limit
from lembar.pdf.document.assembly import Assembler
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.operations import splitting as planning

from .part_names import pages_suffix
from .part_options import KeepAttachments
from .parts_by_words import SplitPoints, by_label, first_in_each, named


class Options(SearchingOptions):
    mode: Annotated[
        Literal["every", "ranges", "bookmarks", "size", "text"],
        Option(
            _("Split"),
            "Where to cut: every n pages, by ranges, at bookmarks, by file size, or at words.",
            choices={
                "every": _("Evenly"),
                "ranges": _("By ranges"),
                "bookmarks": _("At bookmarks"),
                "size": _("By size"),
                "text": _("At words"),
            },
        ),
    ] = "every"
    every: Annotated[
        int,
        Option(
            _("Pages in each file"),
            "Pages in each file.",
            minimum=1,
            maximum=MAX_PAGES,
            shown_when={"mode": ("every",)},
        ),
    ] = 1
    ranges: Annotated[
        PageRanges | None,
        Option(
            _("Ranges"),
            'One file for each range: "1-3, 10-12" gives two files of those pages only.',
            hint=_("Each range becomes a file. 1-3, 10-12 gives two files of three pages."),
            shown_when={"mode": ("ranges",)},
        ),
    ] = None
    level: Annotated[
        int,
        Option(
            _("Bookmark level"),
            "The deepest level of bookmarks to cut at. 1 is the top.",
            hint=_("1 cuts at chapters, 2 at their sections too."),
            minimum=1,
            maximum=20,
            shown_when={"mode": ("bookmarks",)},
        ),
    ] = 1
    max_mb: Annotated[
        float | None,
        Option(
            _("Largest file"),
            "The most that each file may weigh. 1 MB is 1,000,000 bytes.",
            hint=_("For example 10 MB or 500 KB."),
            megabytes=True,
            minimum=0.01,
            maximum=1000,
            shown_when={"mode": ("size",)},
        ),
    ] = None
    text: Annotated[
        str | None,
        Option(
            _("Words that start a part"),
            "A part starts at each page that holds this word or phrase.",
            hint=_("If it is left empty, a part starts wherever the name changes."),
            shown_when={"mode": ("text",)},
            searches=True,
        ),
    ] = None
    name_after: Annotated[
        str | None,
        Option(
            _("Name each part after a label"),
            'Name each part by the words after this label, such as "Employee:". In mode text '
            "with no text, a part starts at each new name or document.",
            hint=_("With “Employee:”, each file takes the name that follows that label."),
            searches=True,
        ),
    ] = None
    keep_attachments: KeepAttachments = False
    joined: Annotated[
        dict[str, list[int]],
        Option(_("Matches that start no part"), widget="panel", access="person", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """Their pages, counted from 0, by file id."""

    def assembler(self) -> Assembler:
        return Assembler(makes_parts=True, keep_attachments=self.keep_attachments)

    def __post_init__(self) -> None:
        self.text, self.name_after = (it and it.strip() for it in (self.text, self.name_after))
        if self.mode == "text" and not (self.text or self.name_after):
            raise InvalidInput(_("Type the words that start each part."), option="text")
        if self.mode == "ranges" and self.ranges is None:
            raise InvalidInput(_("Type the ranges, such as 1-3, 10-12."), option="ranges")
        if self.mode == "size" and self.max_mb is None:
            raise InvalidInput(_("Say how large each file may be, such as 10 MB."), option="max_mb")


@tool(
    title=_("Split a PDF"),
    summary=_("Cut a PDF into parts: by pages, ranges, chapters, size or words."),
    action=_("Split"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Say where to cut, and check the cuts on the pages."),
        _("Press Split, then download the parts."),
    ),
    keywords=_(
        "separate, divide, cut, break up, burst, chapters, single pages, too big to email, "
        "one file for each, payslips, invoices"
    ),
    icon="scissors",
    suffix=_("part"),
    keeps=EVERY_STANDARD,
    rank=20,
    popular=True,
    panel="page_cuts",
    # Each worker plans all the parts, which takes too long by size or by a label. At words, it is
    # the search that they share.
    divides=Division(lambda options: options.mode != "size" and not options.name_after),
    implies={
        "ranges": {"mode": "ranges"},
        "max_mb": {"mode": "size"},
        "text": {"mode": "text"},
    },
)
def split_pdf(document: Document, options: Options, job: Job) -> Iterator[Output]:
    """Cut a PDF into several files: every n pages, one for each range, at bookmarks, by size,
    or at each page that holds some words. Giving ranges, max_mb or text selects its mode."""
    assembler, count = options.assembler(), len(document.pages)
    oversized: list[int] = []
    is_by_words = options.mode == "text" or options.name_after
    parts = list(
        _by_words(assembler, Finder(document, job), options, job)
        if is_by_words
        else _plan(assembler, document, options)
    )
    has_longer = any(len(part.pages) > 1 for part in parts)
    for number, part in job.track(job.share_of(list(enumerate(parts, 1)))):
        content = assembler.assemble([document.pages[index] for index in part.pages])
        suffix = pages_suffix(part.pages, count, among_longer=has_longer)
        # Chapters are numbered, and so is what comes before the first, so that all sort in order.
        place = f"{number:0{max(len(str(len(parts))), 2)}}"
        title = f"{place} {part.title or suffix}" if options.mode == "bookmarks" else None
        yield Output(content, suffix, title=part.title if options.name_after else title)
        oversized += part.pages * part.is_oversized
    if oversized:
        message = _(
            "These pages are over the size even by themselves: {pages}. Compress their files.",
            pages=describe_pages(oversized),
        )
        job.notify(Notice("part_too_large", message))


@query
def planned_parts(document: Document, options: Options) -> list[list[int]]:
    """The pages of each part, counted from 0."""
    return [part.pages for part in _plan(options.assembler(), document, options)]


@query
def proposal(document: Document, options: Options) -> Proposal:
    finder = Finder(document, None)
    cuts = _cuts(finder, options)
    parts = _named_parts(options.assembler(), document, cuts, options)
    names = list(filter(None, first_in_each(parts, cuts.labelled)))
    starts = cuts.starts if options.mode == "text" else []
    missing = (
        options.text if options.mode == "text" and not starts else None,
        None if cuts.labelled else options.name_after,
    )
    found = finder.proposal(sorted(starts + names, key=lambda it: it.page), filter(None, missing))
    if starts if options.mode == "text" else names:
        cuttable = {start.page for start in starts if start.page > 0}
        found.parts = [
            ProposedPart(_id_of(it), it.pages, it.title or "", sorted(cuttable & {*it.pages}))
            for it in parts
        ]
    return found


def _cuts(finder: Finder, options: Options) -> SplitPoints:
    """Its starts count only in the mode text."""
    cuts = by_label(finder, options.name_after) if options.name_after else SplitPoints()
    if options.mode == "text" and options.text:
        return SplitPoints(finder.pages_holding(options.text, from_start=True), cuts.labelled)
    return cuts


def _named_parts(
    assembler: Assembler, document: Document, cuts: SplitPoints, options: Options
) -> list[planning.SplitPart]:
    """Those that are unticked too: each keeps its own pages, and no other part takes them."""
    if options.mode != "text":
        return named(list(_plan(assembler, document, options)), cuts.labelled)
    assert document.file
    joined = options.joined.get(document.file.id, ())
    pages = dict.fromkeys(start.page for start in cuts.starts if start.page not in joined)
    return named(planning.at_pages(pages, len(document.pages)), cuts.labelled)


def _id_of(part: planning.SplitPart) -> str:
    return f"part {part.pages[0]}"


def _ticked(
    parts: list[planning.SplitPart], dropped: list[str], job: Job
) -> list[planning.SplitPart]:
    kept = [part for part in parts if _id_of(part) not in dropped]
    if not kept:
        raise Refusal("no_pages_left", _("No part is ticked. Tick at least one."))
    if left_out := {page for it in parts if _id_of(it) in dropped for page in it.pages}:
        message = ngettext(
            "The unticked parts were left out: page {pages}.",
            "The unticked parts were left out: pages {pages}.",
            len(left_out),
            pages=describe_pages(left_out),
        )
        job.notify(Notice("pages_left_out", message))
    return kept


def _by_words(
    assembler: Assembler, finder: Finder, options: Options, job: Job
) -> list[planning.SplitPart]:
    document, cuts = finder.document, _cuts(finder, options)
    assert document.file
    finder.approved(cuts.starts if options.mode == "text" else cuts.labelled, options)
    if options.mode == "text" and cuts.unclear:
        job.notify(_kept_together(cuts.unclear))
    parts = _named_parts(assembler, document, cuts, options)
    parts = _ticked(parts, options.dropped.get(document.file.id, []), job)
    if options.name_after and (count := sum(not part.title for part in parts)):
        message = ngettext(
            "{count} part does not have the label, so it is named by its pages.",
            "{count} parts do not have the label, so they are named by their pages.",
            count,
        )
        job.notify(Notice("parts_not_named", message))
    return parts


def _kept_together(pages: list[int]) -> Notice:
    message = ngettext(
        "Page {pages} repeats the name before it, and stayed in that part. To cut there, type "
        "words that start each part.",
        "Pages {pages} repeat the name before them, and stayed in that part. To cut there, type "
        "words that start each part.",
        len(pages),
        pages=describe_pages(pages),
    )
    return Notice("same_name_kept_together", message)


def _plan(
    assembler: Assembler, document: Document, options: Options
) -> Iterable[planning.SplitPart]:
    if options.mode == "ranges" and options.ranges:
        return map(planning.SplitPart, options.ranges.groups(len(document.pages)))
    if options.mode == "size" and options.max_mb:
        assert document.file
        most_bytes = size_limit(options.max_mb, document.file.size, "max_mb")
        return planning.by_size(assembler, document, most_bytes)
    if options.mode == "bookmarks":
        return planning.at_bookmarks(assembler, document, options.level)
    return planning.every(len(document.pages), options.every)
