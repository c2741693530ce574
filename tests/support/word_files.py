"""Word files that are made of small pages, as independent readers find them."""

import re
import zipfile
from collections import defaultdict
from functools import cached_property

import docx
from lxml import etree

from tests.support.judges import printed
from tests.support.office_validity import assert_valid
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.scans import word_boxes

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


class Converted:
    """Whatever else is tested, it has lost no text."""

    def __init__(self, folder, source, **options):
        if isinstance(source, bytes):
            (folder / "a.pdf").write_bytes(source)
        self.source = folder / "a.pdf" if isinstance(source, bytes) else source
        result = run_tool("pdf_to_word", self.source, **options)
        self.path, self.codes = result.path, result.codes
        self.document = docx.Document(self.path)
        assert "text_put_back" not in self.codes

    @property
    def paragraphs(self):
        return [it for it in self.document.paragraphs if it.text]

    @property
    def texts(self):
        return [it.text for it in self.paragraphs]

    def xml(self, part="document"):
        with zipfile.ZipFile(self.path) as package:
            return package.read(f"word/{part}.xml").decode()

    def found(self, tag, part="document"):
        return etree.fromstring(self.xml(part).encode()).findall(f".//{W}{tag}")

    def boxed_texts(self, part="document"):
        return [
            "".join(it.text for it in box.iter(f"{W}t")) for box in self.found("txbxContent", part)
        ]

    @cached_property
    def print(self):
        assert_valid(self.path)
        return printed(self.path)

    def share_in_place(self, across=6, down=3):
        """Of the source's words, those that LibreOffice prints so near, on as many pages."""
        pages = len(page_texts(self.source))
        assert len(page_texts(self.print)) == pages
        hits = []
        for page in range(1, pages + 1):
            places = defaultdict(list)
            for word, x, y in _words(self.print, page):
                places[word].append((x, y))
            hits += (
                any(abs(a - x) <= across and abs(b - y) <= down for a, b in places[word])
                for word, x, y in _words(self.source, page)
            )
        return sum(hits) / len(hits)


def _words(path, page):
    for word, (left, top, _right, bottom) in word_boxes(path, page):
        yield re.sub(r"\W", "", word), left, (top + bottom) / 2
