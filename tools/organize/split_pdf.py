from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from lembar.base.errors import InvalidInput, Notice
from lembar.base.limits import MAX_PAGES
from lembar.base.messages import _
from lembar.base.page_ranges import PageRanges, describe_pages
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.assembly import Assembler
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.operations import splitting as planning

from .part_names import pages_suffix

_MEGABYTE = 1_000_000


class Options(ToolOptions):
    mode: Annotated[
        Literal["every", "ranges", "bookmarks", "size"],
        Option(
            _("Split"),
            "Where to cut: every n pages, by ranges, at bookmarks, or by file size.",
            choices={
                "every": _("Evenly"),
                "ranges": _("By ranges"),
                "bookmarks": _("At bookmarks"),
                "size": _("By size"),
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

    def __post_init__(self) -> None:
        if self.mode == "ranges" and self.ranges is None:
            raise InvalidInput(_("Type the ranges, such as 1-3, 10-12."), option="ranges")
        if self.mode == "size" and self.max_mb is None:
            raise InvalidInput(_("Say how large each file may be, such as 10 MB."), option="max_mb")


@tool(
    title=_("Split a PDF"),
    summary=_("Cut a PDF into parts: by pages, ranges, chapters or size."),
    action=_("Split"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Say where to cut, and check the cuts on the pages."),
        _("Press Split, then download the parts."),
    ),
    keywords=_("separate, divide, cut, break up, burst, chapters, single pages, too big to email"),
    icon="scissors",
    suffix=_("part"),
    keeps=EVERY_STANDARD,
    rank=20,
    popular=True,
    panel="page_cuts",
    implies={
        "ranges": {"mode": "ranges"},
        "max_mb": {"mode": "size"},
    },
)
def split_pdf(document: Document, options: Options, job: Job) -> Iterator[Output]:
    """Cut a PDF into several files: every n pages, one for each range, at bookmarks, or by size.
    Giving ranges or max_mb selects its mode."""
    assembler, count = Assembler(), len(document.pages)
    oversized: list[int] = []
    parts = list(_plan(assembler, document, options))
    has_longer = any(len(part.pages) > 1 for part in parts)
    for number, part in enumerate(parts, 1):
        job.progress(part.pages[0], count)
        content = assembler.assemble([document.pages[index] for index in part.pages])
        suffix = pages_suffix(part.pages, count, among_longer=has_longer)
        # Chapters are numbered, and so is what comes before the first, so that all sort in order.
        place = f"{number:0{max(len(str(len(parts))), 2)}}"
        title = f"{place} {part.title or suffix}" if options.mode == "bookmarks" else None
        yield Output(content, suffix, title=title)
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
    return [part.pages for part in _plan(Assembler(), document, options)]


def _plan(assembler: Assembler, document: Document, options: Options) -> Iterable[planning.Part]:
    if options.mode == "ranges" and options.ranges:
        return map(planning.Part, options.ranges.groups(len(document.pages)))
    if options.mode == "size" and options.max_mb:
        return planning.by_size(assembler, document, options.max_mb * _MEGABYTE)
    if options.mode == "bookmarks":
        return planning.at_bookmarks(assembler, document, options.level)
    return planning.every(len(document.pages), options.every)
