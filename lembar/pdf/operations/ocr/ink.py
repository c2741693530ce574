"""All that a scan shows besides what its words say: their type, its rules, fills and pictures.

Places are in the pixels of the scan after it was levelled and turned upright.
"""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import numpy as np

from lembar.pdf.document.geometry import grown
from lembar.pdf.graphics.pixels.arrays import Pixels, size_of
from lembar.pdf.graphics.pixels.colour import in_grey
from lembar.pdf.operations.ocr.illustrations import Illustrations
from lembar.pdf.operations.ocr.lettering import Lettering, lettering_of
from lembar.pdf.operations.ocr.marks import border_of, cells_of
from lembar.pdf.operations.ocr.palette import Colour
from lembar.pdf.operations.ocr.panels import Grounds
from lembar.pdf.operations.ocr.rules import take_rules
from lembar.pdf.operations.ocr.text_layer import ScannedLine
from lembar.pdf.syntax.objects import Rectangle

_LUMA = np.array([0.3, 0.59, 0.11])
_SURROUND = 4
_CORE_RANK, _RULE_CORE_RANK = 1.5, 8
"""In percent. So much of a word's box, and of a rule's, has the grey of its ink."""
_FILL_SAMPLES = 40
"""Along each side."""
_NEARLY_WHITE = 250
_LEAST_RULE_CHROMA = 30


class PreparedScan:
    """A level, upright and evenly lit scan, taken apart for reading."""

    def __init__(self, grey: Pixels) -> None:
        self.grey, self.grounds = grey, Grounds(grey)
        self.print = self.grounds.print_alone()
        """Black on white, and without its rules."""
        self.rules = take_rules(self.print, [it.edges for it in self.grounds.panels if it.is_box])


class Patch(NamedTuple):
    edges: Rectangle
    colour: Colour


class WordInk(msgspec.Struct, array_like=True):
    lettering: Lettering
    colour: Colour
    is_picture: bool
    """It is no print, or was read with too little confidence to stand for its ink."""


class ScanInk(msgspec.Struct):
    words: list[list[WordInk]]
    """By line."""
    fills: list[Patch]
    """Its rules come last."""
    pictures: list[Rectangle]


def ink_of(scan: PreparedScan, colours: Pixels, lines: list[ScannedLine]) -> ScanInk:
    """`colours` is the same scan on white paper, at any size."""
    sampler = _Sampler(scan, colours)
    letterings = [[lettering_of(scan.print, it, line) for it in line.words] for line in lines]
    found = Illustrations(scan.print, scan.grounds.panels, lines, letterings)
    words = [
        [
            WordInk(lettering, sampler.ink_in(word.rectangle), found.holds(word))
            for word, lettering in zip(line.words, own, strict=True)
        ]
        for line, own in zip(lines, letterings, strict=True)
    ]
    rules = [
        Patch(it, sampler.rule_colour(it))
        for it in (*scan.rules, *found.strokes)
        if not found.encloses(it)
    ]
    boxes = [it for it in _boxes(scan, sampler) if not found.encloses(it.edges)]
    return ScanInk(words, boxes + rules, found.pictures)


def _boxes(scan: PreparedScan, sampler: "_Sampler") -> Iterator[Patch]:
    page = (0, 0, *size_of(scan.grey))
    ground = sampler.ground_in(page, scan.grounds.paper)
    if is_dark := min(ground) < _NEARLY_WHITE - 2 * _LEAST_RULE_CHROMA:
        yield Patch(page, ground)
    for panel in scan.grounds.panels:
        if panel.is_box:
            colour = sampler.ground_in(panel.edges, panel.level)
            if is_dark or min(colour) < _NEARLY_WHITE or panel.level == scan.grounds.paper:
                yield Patch(panel.edges, colour)


class _Sampler:
    """A scan's colour is blurred. So the hue comes from a mean, and the grey from the strokes."""

    def __init__(self, scan: PreparedScan, colours: Pixels) -> None:
        self._grey, self._colours = scan.grey, colours
        self._cell = scan.grey.shape[1] / colours.shape[1]

    def ground_in(self, edges: Rectangle, level: int) -> Colour:
        """Of the part that has this grey."""
        left, top, right, bottom = edges
        xs, ys = (
            np.linspace(start, stop, _FILL_SAMPLES + 2)[1:-1]
            for start, stop in ((left, right), (top, bottom))
        )
        offsets = abs(_at(self._grey, xs, ys).astype(np.int16) - level)
        colours = _at(self._colours, xs / self._cell, ys / self._cell)
        return _whole(np.median(colours[offsets <= offsets.min() + _SURROUND], axis=0))

    def ink_in(self, edges: Rectangle, core_rank: float = _CORE_RANK) -> Colour:
        around = grown(edges, _SURROUND, _SURROUND)
        grey, colours = self._grey[cells_of(around, 1)], self._colours[cells_of(around, self._cell)]
        if not (grey.size and colours.size):
            return 0, 0, 0
        ground = np.median(border_of(colours), axis=0)[:3]
        ground_grey = max(float(np.median(border_of(grey))), 1)
        towards_ink = colours.mean(axis=(0, 1))[:3] - ground
        is_light = grey.mean() > ground_grey
        core = np.percentile(grey, 100 - core_rank if is_light else core_rank)
        core *= max(float(np.median(border_of(in_grey(colours)))), 1) / ground_grey
        change = float(towards_ink @ _LUMA)
        if abs(change) < 1 or (change > 0) != is_light:
            return _whole(np.full(3, core))
        return _whole(ground + towards_ink * (core - ground @ _LUMA) / change)

    def rule_colour(self, edges: Rectangle) -> Colour:
        colour = self.ink_in(edges, _RULE_CORE_RANK)
        is_grey = max(colour) - min(colour) < _LEAST_RULE_CHROMA
        return _whole(np.full(3, sum(colour) / 3)) if is_grey else colour


def _at(pixels: Pixels, xs: np.ndarray, ys: np.ndarray) -> Pixels:
    rows = ys.astype(np.intp).clip(0, len(pixels) - 1)
    return np.asarray(pixels[rows[:, None], xs.astype(np.intp).clip(0, pixels.shape[1] - 1)])


def _whole(colour: np.ndarray) -> Colour:
    red, green, blue = (round(it) for it in colour[:3].clip(0, 255).tolist())
    return red, green, blue
