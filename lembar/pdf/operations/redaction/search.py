"""Finds the matches on a document's pages, and says which pages it could not search."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from lembar.pdf.content.fonts import Fonts
from lembar.pdf.content.usage import readable_scope
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import centre, grown, touches, union
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.redaction.glyph_text import Piece, read_glyphs
from lembar.pdf.operations.redaction.marks import Marks
from lembar.pdf.operations.redaction.matcher import Hit, Matcher
from lembar.pdf.operations.redaction.page_kinds import PageKind, has_replacement_text, kind_of
from lembar.pdf.operations.redaction.page_text import PageText, page_text
from lembar.pdf.syntax.objects import Rectangle

_ACROSS_PAGES = 200
"""How much of the neighbouring pages is read, for a match that runs over a page break."""
_LEAST_SIDE = 0.5


@dataclass(frozen=True)
class Match:
    page: int
    marks: Marks
    text: str
    sought: str

    @property
    def id(self) -> str:
        x, y, _x, _y = centre(self.marks[0])
        return f"{self.page}:{x:.1f}:{y:.1f}:{self.sought}"


class Matches:
    """Looks matches up by their place."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self._by_page: dict[int, list[Match]] = defaultdict(list)
        for match in dict.fromkeys(matches):
            self._by_page[match.page] += [match] * len(match.marks)
        self._marks = {
            page: Marks(mark for match in dict.fromkeys(owners) for mark in match.marks)
            for page, owners in self._by_page.items()
        }

    def cover(self, match: Match) -> bool:
        marks = self._marks.get(match.page, Marks())
        return any(marks.touching(centre(mark)) for mark in match.marks)

    def __contains__(self, match: Match) -> bool:
        """Whether one is the same words at the same place, perhaps as another reader saw them."""
        marks, owners = self._marks.get(match.page, Marks()), self._by_page[match.page]
        return any(
            owners[at].sought == match.sought
            and (touches(marks[at], centre(mark)) or touches(mark, centre(marks[at])))
            for mark in match.marks
            for at in marks.places_touching(mark)
        )


@dataclass(frozen=True)
class Survey:
    """What is known of a page whatever is sought."""

    text: str
    kind: PageKind
    has_replacement_text: bool


def survey_page(document: Document, pdf: PdfiumDocument, index: int) -> Survey:
    page = document.pages[index]
    with page_text(pdf, index) as text:
        return Survey(text.text, kind_of(page, text), has_replacement_text(page))


class Search:
    def __init__(
        self, document: Document, pdf: PdfiumDocument, surveys: list[Survey], matcher: Matcher
    ) -> None:
        self._document = document
        self._pdf = pdf
        self._surveys = surveys
        self._matcher = matcher
        self._fonts = Fonts()
        self.pages_with_asides: set[int] = set()
        """Those whose content holds a match that is not drawn."""

    def on_page(self, index: int, *, thorough: bool) -> list[Match]:
        """Reading glyphs is slow, so unless `thorough` it is done only where it matters most."""
        if not self._matcher:
            return []
        copied = list(self._in_copied_text(index))
        is_replaced = self._surveys[index].has_replacement_text
        if not (thorough or is_replaced):
            return copied
        glyphs = read_glyphs(readable_scope(self._document.pages[index]), self._fonts)
        if any(map(self._matcher.find, glyphs.asides)):
            self.pages_with_asides.add(index)
        drawn = [list(in_glyphs(one, self._matcher, index)) for one in glyphs.readings()]
        # PDFium can only guess where the letters of a replacement text are.
        return _first_of_each([*drawn, copied] if is_replaced else [copied, *drawn])

    def leftovers(self, found: Iterable[Match]) -> list[Match]:
        """Single words of the terms, outside any match: the way a term is set may hide it."""
        words = Search(self._document, self._pdf, self._surveys, self._matcher.single_words())
        known, pages = Matches(found), range(len(self._surveys) if words._matcher else 0)
        return [it for index in pages for it in words._in_copied_text(index) if not known.cover(it)]

    def _in_copied_text(self, index: int) -> Iterator[Match]:
        before = self._surveys[index - 1].text[-_ACROSS_PAGES:] + "\n" if index else ""
        own = self._surveys[index].text
        after = "".join(
            "\n" + one.text[:_ACROSS_PAGES] for one in self._surveys[index + 1 : index + 2]
        )
        hits = [
            Hit(max(start - len(before), 0), min(end - len(before), len(own)), sought)
            for start, end, sought in self._matcher.find(before + own + after)
            if end > len(before) and start < len(before) + len(own)
        ]
        if not hits:
            return
        with page_text(self._pdf, index) as text:
            for start, end, sought in hits:
                letters = [at for at in range(start, end) if not own[at].isspace()]
                if letters:
                    marks = _marks_over(text, letters, self._surveys[index].kind == "recognised")
                    yield Match(index, marks, _legible(own[start:end]), sought)


def in_glyphs(pieces: list[Piece], matcher: Matcher, page: int = 0) -> Iterator[Match]:
    text = "".join([piece.text for piece in pieces])
    starts = [0, *accumulate(len(piece.text) for piece in pieces)]
    for start, end, sought in matcher.find(text):
        within = range(bisect_right(starts, start) - 1, bisect_left(starts, end))
        boxes = [box for n in within for box in pieces[n].boxes(start - starts[n], end - starts[n])]
        if boxes:
            yield Match(page, Marks(_lines(boxes)), _legible(text[start:end]), sought)


def _first_of_each(readings: list[list[Match]]) -> list[Match]:
    found: list[Match] = []
    earlier: list[Match] = []
    for matches in readings:
        known = Matches(earlier)
        found += [match for match in matches if match not in known]
        earlier += matches
    return found


def _marks_over(text: PageText, letters: list[int], is_recognised: bool) -> Marks:
    lines = _lines(map(text.line_box, letters))
    if not (is_recognised or text.is_invisible(letters[0])):
        return Marks(lines)
    # Recognised text lies only roughly over the ink of the scan.
    margins = [min(x1 - x0, y1 - y0) * 0.2 for x0, y0, x1, y1 in lines]
    return Marks(map(grown, lines, margins, margins))


def _lines(boxes: Iterable[Rectangle]) -> list[Rectangle]:
    """One rectangle for the letters of each line. Slanting text gets a staircase of them."""
    lines: list[Rectangle] = []
    previous = None
    for box in boxes:
        box = grown(box, *(max(_LEAST_SIDE - side, 0) / 2 for side in _sides(box)))
        if previous and _is_in_line(lines[-1], previous, box):
            lines[-1] = union((lines[-1], box))
        else:
            lines.append(box)
        previous = box
    return lines


def _is_in_line(line: Rectangle, previous: Rectangle, box: Rectangle) -> bool:
    reach = max(*_sides(previous), *_sides(box))
    if not touches(grown(previous, 1.5 * reach, 1.5 * reach), box):
        return False
    joined = _sides(union((line, box)))
    return any(
        joined[axis] < 1.3 * max(_sides(line)[axis], _sides(box)[axis])
        and joined[axis] < 2.5 * reach
        for axis in (0, 1)
    )


def _sides(box: Rectangle) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _legible(text: str) -> str:
    return " ".join(text.replace("\ufffe", "-").replace("\x02", "-").split())
