"""One of the two documents, as a run of words."""

from bisect import bisect_right
from collections.abc import Iterable

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.words import Word
from lembar.pdf.syntax.objects import Rectangle


class ComparedDocument:
    def __init__(self, name: str, document: Document, pdf: PdfiumDocument) -> None:
        self.name = name
        self.document = document
        self.pdf = pdf
        self.views = [PageView(page) for page in document.pages]
        self.words: list[str] = []
        self.with_covered_text: list[int] = []
        self._rectangles: list[Rectangle] = []
        self._page_starts = [0]
        self._reader = Reader(document)

    def read_next_page(self) -> None:
        page = self._reader.page(len(self._page_starts) - 1)
        if page.has_unseen_words:
            self.with_covered_text.append(page.index)
        for line in page.lines():
            for word in line.words:
                self._add(word)
        self._page_starts.append(len(self.words))

    def page_of(self, word: int) -> int:
        return bisect_right(self._page_starts, word) - 1

    def words_on(self, page: int | None) -> range:
        return range(0) if page is None else range(*self._page_starts[page : page + 2])

    def box_of(self, word: int) -> Box:
        return self.views[self.page_of(word)].viewport_box(self._rectangles[word])

    def text_of(self, words: Iterable[int]) -> str:
        texts = (self.words[word] for word in words)
        return "".join(text if is_unspaced(text[0]) else f" {text}" for text in texts).strip()

    def _add(self, word: Word) -> None:
        """Where a script has no spaces, each character counts as a word."""
        if is_unspaced(word.text):
            self.words += [letter.text for letter in word.letters]
            self._rectangles += [letter.rectangle for letter in word.letters]
        else:
            self.words.append(word.text)
            self._rectangles.append(word.rectangle)
