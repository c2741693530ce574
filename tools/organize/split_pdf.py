from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from lembar.base.errors import InvalidInput, Notice
from lembar.base.limits import MAX_PAGES
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import PageRanges, describe_pages
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.framework.proposals import Finder, Place, Proposal, SearchingOptions
from lembar.framework.sizes import size_limit
from lembar.pdf.document.assembly import Assembler
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.operations import splitting as planning

from .part_names import pages_suffix
from .part_options import KeepAttachments
from .parts_by_words import Cuts, by_label, first_in_each, named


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
    for number, part in enumerate(parts, 1):
        job.progress(part.pages[0], count)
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
    starts, labelled = cuts.starts, cuts.labelled
    if options.mode == "text":
        kept = finder.undropped(starts, options)
        parts = planning.at_pages(dict.fromkeys(it.page for it in kept), len(document.pages))
    else:
        parts = list(_plan(options.assembler(), document, options))
    names = list(first_in_each(parts, labelled))
    places = starts if options.mode == "text" else list(filter(None, names))
    if options.mode == "text" and options.text:
        by_start = {part.pages[0]: name for part, name in zip(parts, names, strict=True)}
        places = [_with_name(start, by_start.get(start.page)) for start in starts]
    missing = (
        options.text if options.mode == "text" and not starts else None,
        None if labelled else options.name_after,
    )
    found = finder.proposal(places, filter(None, missing))
    found.file_count = len(parts)
    return found


def _cuts(finder: Finder, options: Options) -> Cuts:
    """Its starts count only in the mode text."""
    cuts = by_label(finder, options.name_after) if options.name_after else Cuts()
    if options.mode == "text" and options.text:
        return Cuts(finder.pages_holding(options.text, from_start=True), cuts.labelled)
    return cuts


def _with_name(start: Place, name: Place | None) -> Place:
    boxes = start.boxes + (name.boxes if name and name.page == start.page else [])
    return Place(start.id, start.page, boxes, start.text, name.outcome if name else "")


def _by_words(
    assembler: Assembler, finder: Finder, options: Options, job: Job
) -> list[planning.Part]:
    document, cuts = finder.document, _cuts(finder, options)
    labelled = cuts.labelled
    if options.mode == "text":
        pages = dict.fromkeys(place.page for place in finder.approved(cuts.starts, options))
        parts = planning.at_pages(pages, len(document.pages))
        if cuts.unclear:
            job.notify(_kept_together(cuts.unclear))
    else:
        parts = list(_plan(assembler, document, options))
        left_out = {it.id for it in labelled} - {it.id for it in finder.approved(labelled, options)}
        labelled = [it for it in first_in_each(parts, labelled) if it and it.id not in left_out]
    parts = named(parts, labelled)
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


def _plan(assembler: Assembler, document: Document, options: Options) -> Iterable[planning.Part]:
    if options.mode == "ranges" and options.ranges:
        return map(planning.Part, options.ranges.groups(len(document.pages)))
    if options.mode == "size" and options.max_mb:
        assert document.file
        most_bytes = size_limit(options.max_mb, document.file.size, "max_mb")
        return planning.by_size(assembler, document, most_bytes)
    if options.mode == "bookmarks":
        return planning.at_bookmarks(assembler, document, options.level)
    return planning.every(len(document.pages), options.every)
