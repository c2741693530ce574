"""What reading could not give, gathered page by page, and the notices that say so."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from lembar.base.errors import Notice
from lembar.base.messages import Message, _, ngettext
from lembar.base.page_ranges import describe_pages
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.params import LAYOUT


@dataclass
class ExtractionWarnings:
    """Each list holds the indices of pages."""

    has_text: bool = False
    without_text: list[int] = field(default_factory=list)
    unreadable: list[int] = field(default_factory=list)
    with_covered_text: list[int] = field(default_factory=list)
    with_restored_text: list[int] = field(default_factory=list)
    without_line_numbers: list[int] = field(default_factory=list)
    without_figures: list[int] = field(default_factory=list)
    with_more_than_tables: list[int] = field(default_factory=list)

    def watching(self, pages: Iterable[PageLayout]) -> Iterator[PageLayout]:
        for page in pages:
            self.note(page)
            yield page

    def note(self, page: PageLayout) -> None:
        text = "".join([line.text for line in page.lines()])
        self.has_text |= bool(text.replace(UNKNOWN, "").strip())
        for pages, applies in (
            (self.without_text, not text),
            (self.unreadable, UNKNOWN in text),
            (self.with_covered_text, page.has_unseen_words),
            (self.with_restored_text, page.has_restored_text),
        ):
            if applies:
                pages.append(page.index)

    def note_text_only(self, page: PageLayout, kept: Collection[Block] = ()) -> None:
        """For a format that has no place for line numbers, or for any figure but those `kept`."""
        if page.line_numbers:
            self.without_line_numbers.append(page.index)
        if has_figures_besides(page, kept):
            self.without_figures.append(page.index)

    def note_tables_only(self, page: PageLayout) -> None:
        has_others = any(not isinstance(it, Table) for it in page.in_order())
        if has_others or page.line_numbers or has_figures_besides(page, ()):
            self.with_more_than_tables.append(page.index)

    def extend(self, later: "ExtractionWarnings") -> None:
        self.has_text |= later.has_text
        for name, pages in vars(later).items():
            if isinstance(pages, list):
                getattr(self, name).extend(pages)

    def notices(self) -> Iterator[Notice]:
        if pages := self.without_text:
            message = ngettext(
                "Page {pages} holds no text that could be read.",
                "Pages {pages} hold no text that could be read.",
                len(pages),
                pages=describe_pages(pages),
            )
            yield Notice("pages_without_text", message)
        if pages := self.unreadable:
            message = ngettext(
                "A font on page {pages} does not say what some of its characters are. They "
                "became �.",
                "Fonts on pages {pages} do not say what some of their characters are. They "
                "became �.",
                len(pages),
                pages=describe_pages(pages),
            )
            yield Notice("characters_unknown", message)
        if self.with_covered_text:
            yield covered_text_notice(self.with_covered_text)
        yield from notices_by_page(
            (
                "text_put_back",
                _("Some words found no place in the layout, and were put in as they are."),
                self.with_restored_text,
            ),
            (
                "line_numbers_left_out",
                _("The line numbers in the margin were left out."),
                self.without_line_numbers,
            ),
            ("figures_left_out", _("Pictures and drawings were left out."), self.without_figures),
            (
                "only_tables",
                _("Only the tables were taken. Other text and pictures were left out."),
                self.with_more_than_tables,
            ),
        )


def notices_by_page(*kinds: tuple[str, Message, Collection[int]]) -> Iterator[Notice]:
    """Each kind is a code, its message, and the pages that it is true of, if any."""
    for code, message, pages in kinds:
        if pages:
            yield Notice(code, message, _("Pages: {pages}.", pages=describe_pages(pages)))


def has_figures_besides(page: PageLayout, kept: Collection[Block]) -> bool:
    """A scan's own picture is none, as its words stand for it."""
    if any(isinstance(it, Figure) and it not in kept for it in page.blocks):
        return True
    if page.scan and not page.pictures:
        places = (Extent(*it) for it in page.scan.pictures)
        return any(min(it.width, it.height) >= LAYOUT.figure_min_side for it in places)
    others = (*page.pictures, *page.backdrops)
    return (
        any(not any(block.holds(it) for block in kept) for it in others) and not page.is_recognised
    )


def covered_text_notice(pages: list[int]) -> Notice:
    message = ngettext(
        "Words on page {pages} that are painted over or hidden were left out. They are still in "
        "the PDF: Sanitize PDF removes them.",
        "Words on pages {pages} that are painted over or hidden were left out. They are still in "
        "the PDF: Sanitize PDF removes them.",
        len(pages),
        pages=describe_pages(pages),
    )
    return Notice("covered_text_left_out", message)
