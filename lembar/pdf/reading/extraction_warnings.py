"""What reading could not give, gathered page by page, and the notices that say so."""

from collections.abc import Iterable, Iterator

from lembar.base.errors import Notice
from lembar.base.messages import ngettext
from lembar.base.page_ranges import describe_pages
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.blocks import PageLayout


class ExtractionWarnings:
    def __init__(self) -> None:
        self.without_text: list[int] = []
        self.unreadable: list[int] = []
        self.with_covered_text: list[int] = []
        self.has_text = False

    def watching(self, pages: Iterable[PageLayout]) -> Iterator[PageLayout]:
        for page in pages:
            text = "".join([line.text for line in page.lines()])
            self.has_text |= bool(text.replace(UNKNOWN, "").strip())
            self.without_text += [page.index] * (not text)
            self.unreadable += [page.index] * (UNKNOWN in text)
            self.with_covered_text += [page.index] * page.has_unseen_words
            yield page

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
