"""A table of contents, set from the bookmarks on new pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lembar.pdf.document.destinations import destination_of
from lembar.pdf.document.document import Document, Page, blank_like
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.document.insertion import insert_pages, page_labels
from lembar.pdf.document.outline.bookmark import Bookmark
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.graphics.text import CharacterStyle, ShapedText, Typesetter
from lembar.pdf.graphics.text.layout import lay_out_paragraph
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_list, put, text

# In ems of the lines' own size.
_INDENT, _NUMBER_COLUMN, _HEADING = 1.4, 4.5, 1.9
_SPACE_BEFORE_TOP_LEVEL, _SPACE_BEFORE_NESTED = 0.65, 0.2
_LINES_ON_A_PAGE = (74, 54)
"""Down and across: these give 11 points on A4 and Letter."""
_LEAST_SIZE, _FEWEST_EMS_ACROSS = 9, 30
"""A small page still gets 9 points, unless its lines would hold too few words."""
_MARGIN = 0.115
"""Of the page's shorter side."""
_LONGEST_TITLE = 300
_DEEPEST_INDENT = 6


class _Entry(NamedTuple):
    bookmark: Bookmark
    item: Dictionary
    block: ShapedText
    box: Box


class ContentsPages:
    def __init__(self, document: Document, at: int) -> None:
        """They come to stand before the page `at`, and are of its size."""
        self._document, self._at = document, at
        self._model = document.pages[min(at, len(document.pages) - 1)]
        page = PageView(self._model).box
        self._area = page.inset(_MARGIN * min(page.width, page.height))
        down, across = _LINES_ON_A_PAGE
        least_size = min(page.width / _FEWEST_EMS_ACROSS, _LEAST_SIZE)
        self._size = max(min(page.height / down, page.width / across), least_size)
        self._tags = AnnotationTags(document)

    def insert(self, title: str, rows: Sequence[tuple[Bookmark, Dictionary]]) -> int:
        """Gives how many pages they took."""
        document = self._document
        heading = self._block(title, self._size * _HEADING, True, self._area.width)
        sheets = list(self._paginated(rows, heading.height + self._size))
        targets, pages = list(document.pages), [blank_like(self._model) for _sheet in sheets]
        insert_pages(document, self._at, pages, title)
        labels = dict(zip(map(id, document.pages), page_labels(document), strict=True))
        stamper = Stamper(document)
        with Typesetter(document) as self._typesetter:
            for page, entries in zip(pages, sheets, strict=True):
                with stamper.on(page) as canvas:
                    if page is pages[0]:
                        self._begin_tag(canvas, page, Name.H1)
                        self._typesetter.draw(canvas, heading, self._area)
                        canvas.write("EMC")
                    for entry in entries:
                        index = entry.bookmark.page
                        label = "" if index is None else labels[id(targets[index])]
                        self._draw(canvas, page, entry, label)
        self._tags.save()
        return len(pages)

    def _paginated(
        self, rows: Sequence[tuple[Bookmark, Dictionary]], headroom: float
    ) -> Iterator[list[_Entry]]:
        area, size, entries = self._area, self._size, list[_Entry]()
        top, is_nested = area.top + headroom, any(bookmark.level for bookmark, _item in rows)
        for bookmark, item in rows:
            indent = min(bookmark.level, _DEEPEST_INDENT) * _INDENT * size
            width = area.width - indent - _NUMBER_COLUMN * size
            block = self._block(bookmark.title, size, is_nested and not bookmark.level, width)
            top += (_SPACE_BEFORE_NESTED if bookmark.level > 0 else _SPACE_BEFORE_TOP_LEVEL) * size
            if entries and top + block.height > area.bottom:
                yield entries
                entries, top = [], area.top
            left = area.left if block.lines[0].right_to_left else area.left + indent
            box = Box(left, top, area.width - indent, block.height)
            entries.append(_Entry(bookmark, item, block, box))
            top += block.height
        yield entries

    def _draw(self, canvas: Canvas, page: Page, entry: _Entry, label: str) -> None:
        bookmark, item, block, box = entry
        last, size = block.lines[-1], self._size
        number = self._block(label, size, False, box.width)
        foot = Box(box.left, box.bottom - number.height, box.width, number.height)
        self._begin_tag(canvas, page, Name.P)
        self._typesetter.draw(canvas, block, box, "right" if last.right_to_left else "left")
        self._typesetter.draw(canvas, number, foot, "left" if last.right_to_left else "right")
        canvas.write("EMC")
        if bookmark.page is None:
            return
        near, far = (number.width, last.width) if last.right_to_left else (last.width, number.width)
        start, end = box.left + near + size / 2, box.right - far - size / 2
        if start < end:
            with canvas.saved(), canvas.as_artifact("Layout"):
                canvas.write("w 1 J 0.4 G", size / 11)
                canvas.write("d", "[", 0, size / 3, "]", 0)
                canvas.path([(end, box.bottom - last.descent), (start, box.bottom - last.descent)])
        entries = {
            "/Type": Name.Annot,
            "/Subtype": Name.Link,
            "/Rect": PageView(page).user_rectangle(box),
            "/Border": [0, 0, 0],
            "/Contents": text(bookmark.title),
            "/Dest": destination_of(item),
        }
        link = as_dict(self._document.add(entries))
        self._tags.add(page, link, Name.Link, bookmark.title)
        put(page, {"/Annots": [*as_list(page.get("/Annots")), link]})

    def _begin_tag(self, canvas: Canvas, page: Page, role: str) -> None:
        """`AnnotationTags` tags content only in an annotation's stead."""
        placeholder = as_dict(self._document.add({}))
        self._tags.add(page, placeholder, role, "")
        if (mcid := self._tags.replace(page, placeholder)) is None:
            canvas.write("BMC", role)
        else:
            canvas.write("BDC", role, f"<</MCID {mcid}>>")

    @staticmethod
    def _block(words: str, size: float, is_bold: bool, width: float) -> ShapedText:
        spans = [(" ".join(words.split())[:_LONGEST_TITLE], CharacterStyle(size, is_bold=is_bold))]
        return ShapedText(lay_out_paragraph(spans, width), size)
