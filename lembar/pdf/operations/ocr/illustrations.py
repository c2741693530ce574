"""What on a scan is no print, or cannot be trusted as read: a logo, a signature, a photograph.

Every mark that no trusted word, rule or panel accounts for is in one of the pictures. Only specks
and the shadow of the sheet's edge are not. Sizes are in pixels at 300 dpi.
"""

import unicodedata
from collections.abc import Sequence
from statistics import median

import numpy as np

from lembar.pdf.document.geometry import grown
from lembar.pdf.graphics.pixels.arrays import Pixels, size_of
from lembar.pdf.graphics.pixels.components import Components
from lembar.pdf.graphics.pixels.morphology import closed
from lembar.pdf.graphics.pixels.resampling import resized
from lembar.pdf.operations.ocr.baselines import phrases_in
from lembar.pdf.operations.ocr.lettering import Lettering, begins_with_bullet, row_size
from lembar.pdf.operations.ocr.marks import CELL, Marks, cells_of
from lembar.pdf.operations.ocr.panels import Panel
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.syntax.objects import Rectangle

_LEGIBLE, _SURE = 55, 85
"""Tesseract's confidence, of 100."""
_FEW_SIGNS = 3
_OVERSIZED, _BLOT = 1.5, 0.6
"""In ems of the words beside it: a logo that was read as a letter, and as a doubtful sign."""
_LARGE, _JOINED_SHARE, _PEN_INK = 1.2, 0.5, 0.22
"""A signature is so many lines high. One stroke has so much of its width, and so little ink."""
_MOST_STRAY_INK = 0.5
"""Of a word's ink, that may belong to marks which reach far out of it."""
_DUST = 10
"""A mark by itself that is no longer than this."""
_SAME_PICTURE, _SAME_SIGNATURE = 25, 70
"""The widest gap in a picture, and in one that has no words among its parts."""
_MARGIN = 6
_EDGE = 0.025
"""Of the page's longer side. What stays so near its edge is the scanner's."""
_TONE_CELL, _PALEST_TONE, _TONE_RADIUS = 4, 243, 2
"""A wash, such as a photograph's sky, is found in cells of so many marks' cells."""
_THICKEST_STROKE, _STROKE_SLENDERNESS = 12, 6
_MOST_PICTURES = 60


class Illustrations:
    def __init__(
        self,
        page: Pixels,
        panels: Sequence[Panel],
        lines: list[ScannedLine],
        letterings: list[list[Lettering]],
    ) -> None:
        """The page is black on white, and without its rules."""
        self._marks, self._page = Marks(page), Extent(0, 0, *size_of(page))
        words = [word for line in lines for word in line.words]
        self._stray = self._marks.parts.mask_of(self._marks.besides(words))
        self._inked = self._marks.parts.mask_of(np.ones(len(self._marks.parts), np.bool_))
        phrases = [
            (line, [(line.words[at], own[at]) for at in phrase])
            for line, own in zip(lines, letterings, strict=True)
            for phrase in phrases_in(line)
        ]
        self._doubted = {id(it) for line, own in phrases for it in self._doubted_in(line, own)}
        usual = median(line.height for line in lines for _word in line.words) if words else 0
        self._doubted |= {
            id(word) for _line, own in phrases for word, _ in own if self._is_penned(word, usual)
        }
        self._odd_panels = [Extent(*it.edges) for it in panels if not it.is_box]
        self._boxes = [Extent(*it.edges) for it in panels if it.is_box]
        self.strokes: list[Rectangle] = []
        """Short rules, such as a word's underline."""
        self._pictures = self._gathered(words)
        scraps = [
            word
            for _line, own in phrases
            if _is_scrap([it for it, _lettering in own])
            for word, _lettering in own
            if not self.holds(word) and self.encloses(word.rectangle)
        ]
        self._doubted.update(map(id, scraps))
        self.pictures = [it.edges for it in self._pictures]

    def holds(self, word: ScannedWord) -> bool:
        return id(word) in self._doubted

    def encloses(self, edges: Rectangle) -> bool:
        return any(it.encloses(Extent(*edges)) for it in self._pictures)

    def _doubted_in(
        self, line: ScannedLine, phrase: list[tuple[ScannedWord, Lettering]]
    ) -> list[ScannedWord]:
        """A doubtful word among sure ones is a rare name more often than it is a drawing."""
        is_item = phrase[0][0] is line.words[0] and begins_with_bullet(line, phrase[0][1])
        words = [it for it, _lettering in phrase[is_item:]]
        if not words:
            return []
        if _confidence(words) < _LEGIBLE:
            sure = [it for it in words if it.confidence >= _SURE and _signs([it]) >= _FEW_SIGNS]
            if not sure:
                return words
        em = median(own.size or row_size(line) for word, own in phrase for _sign in word.text)
        return [it for it in words if self._is_drawn(it, em, is_alone=len(words) == 1)]

    def _is_drawn(self, word: ScannedWord, em: float, *, is_alone: bool) -> bool:
        (left, top, right, bottom), signs = word.rectangle, _signs([word])
        if word.confidence >= _SURE and signs >= _FEW_SIGNS:
            return False
        is_blot = min(right - left, bottom - top) > _BLOT * em
        if signs < _FEW_SIGNS and bottom - top > _OVERSIZED * em and is_blot:
            return True
        if not signs and word.confidence < _SURE and (is_alone or is_blot):
            return True
        cells = cells_of(word.rectangle)
        is_in_a_drawing = self._stray[cells].sum() > _MOST_STRAY_INK * self._inked[cells].sum()
        return bool(is_in_a_drawing and (is_alone or signs <= 1 or word.confidence < _LEGIBLE))

    def _is_penned(self, word: ScannedWord, usual_height: float) -> bool:
        """Large, and mostly one thin stroke. Some scripts without capitals are so in print."""
        left, top, right, bottom = word.rectangle
        is_caseless = any(unicodedata.category(it) == "Lo" for it in word.text)
        if is_caseless or min(bottom - top, (right - left) / 2) < _LARGE * usual_height:
            return False
        parts, (rows, columns) = self._marks.parts, cells_of(word.rectangle)
        shared = np.minimum(parts.right, columns.stop) - np.maximum(parts.left, columns.start)
        is_stroke = (shared * CELL >= _JOINED_SHARE * (right - left)) & (parts.top < rows.stop)
        is_stroke &= (parts.bottom > rows.start) & (parts.height * CELL >= usual_height)
        is_stroke &= parts.height <= _OVERSIZED * (rows.stop - rows.start)
        return bool((is_stroke & (parts.area < _PEN_INK * parts.width * parts.height)).any())

    def _gathered(self, words: list[ScannedWord]) -> list[Extent]:
        marks, trusted = self._marks, [it for it in words if not self.holds(it)]
        parts = [
            it
            for it in (*marks.extents(marks.besides(trusted)), *self._washes(trusted))
            if not self._is_at_the_edge(it)
        ]
        parts += [it for it in self._odd_panels if not self._is_at_the_edge(it)]
        pictures = []
        for group in clusters(parts, _SAME_PICTURE):
            box = around(group)
            thickness, length = sorted((box.width, box.height))
            is_stroke = thickness <= _THICKEST_STROKE and length >= _STROKE_SLENDERNESS * thickness
            if is_stroke and len(group) == 1:
                self.strokes.append(_thinned(box))
            elif length > _DUST:
                pictures.append(Extent(*grown(box.edges, _MARGIN, _MARGIN)))
        written = ExtentIndex([Extent(*it.rectangle) for it in trusted])
        # A stretch of even sky looks like a filled box.
        pictures += [
            Extent(*grown(box.edges, _MARGIN, _MARGIN))
            for box in self._boxes
            if any(it.is_near(box, _MARGIN) and it.area > box.area for it in pictures)
            and not written.held_by(box)
        ]
        pictures = [
            it
            for group in clusters(pictures, _SAME_SIGNATURE)
            for it in (group if written.held_by(around(group)) else [around(group)])
        ]
        reach = 0
        while len(united := clusters(pictures, reach)) < len(pictures) or (
            len(united) > _MOST_PICTURES
        ):
            pictures = list(map(around, united))
            reach = reach + _SAME_PICTURE if len(pictures) > _MOST_PICTURES else 0
        page = self._page
        return [
            Extent(
                max(it.left, 0),
                max(it.top, 0),
                min(it.right, page.right),
                min(it.bottom, page.bottom),
            )
            for it in pictures
        ]

    def _washes(self, words: list[ScannedWord]) -> list[Extent]:
        """Areas that are too pale to be marks."""
        width, height = size_of(self._marks.grey)
        size = max(width // _TONE_CELL, 1), max(height // _TONE_CELL, 1)
        unwritten = resized(
            np.maximum(self._marks.grey, self._marks.under(words) * np.uint8(255)), size
        )
        parts = Components(closed(unwritten, _TONE_RADIUS) < _PALEST_TONE)
        across, down = self._page.width / size[0], self._page.height / size[1]
        return [
            Extent(left * across, top * down, right * across, bottom * down)
            for left, top, right, bottom in map(parts.edges, range(len(parts)))
        ]

    def _is_at_the_edge(self, part: Extent) -> bool:
        page, near = self._page, _EDGE * max(self._page.width, self._page.height)
        gaps = part.left, part.top, page.right - part.right, page.bottom - part.bottom
        sizes = (part.width, part.height) * 2
        return any(
            gap <= _MARGIN and gap + size <= near for gap, size in zip(gaps, sizes, strict=True)
        )


def _thinned(box: Extent) -> Rectangle:
    """Without its blur."""
    blur = min(CELL, min(box.width, box.height) / 4)
    return grown(box.edges, *((0, -blur) if box.width > box.height else (-blur, 0)))


def _signs(words: list[ScannedWord]) -> int:
    return sum(it.isalnum() for word in words for it in word.text)


def _confidence(words: list[ScannedWord]) -> float:
    return sum(it.confidence * len(it.text) for it in words) / sum(len(it.text) for it in words)


def _is_scrap(words: list[ScannedWord]) -> bool:
    """Inside a picture, this much is read in any texture."""
    return _signs(words) < _FEW_SIGNS or _confidence(words) < (_LEGIBLE + _SURE) / 2
