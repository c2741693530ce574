"""Puts a page's content on other paper, under a matrix."""

from dataclasses import replace

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.document.page_moves import PageMove
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.operations.imposition.page_boxes import confine_printers_boxes
from lembar.pdf.operations.imposition.sheets import require_room
from lembar.pdf.syntax.objects import Dictionary, as_dict, build, put, shallow_copy


class Resizer:
    def __init__(self, document: Document) -> None:
        self._document, self._stamper = document, Stamper(document)
        self._patterned: dict[tuple[int, Matrix], tuple[object, object]] = {}

    def resize(self, page: Page, size: tuple[float, float], margin: float) -> PageMove:
        move = _resize(page, *size, margin)
        self.transform(move)
        return move

    def transform(self, move: PageMove) -> None:
        _transform_content(self._stamper, move)
        _transform_patterns(self._document, move, self._patterned)


def _resize(page: Page, width: float, height: float, margin: float) -> PageMove:
    """The page keeps its /Rotate, so nothing on it needs turning."""
    view = PageView(page)
    space = require_room(Box(0, 0, width, height).inset(margin))
    media = (0, 0, height, width) if view.rotation % 180 else (0, 0, width, height)
    paper = build({"/MediaBox": media, "/Rotate": view.rotation})
    move = replace(PageMove.fitted(page, paper, space), target=page)
    put(page, {"/MediaBox": media, "/CropBox": None, "/UserUnit": None})
    confine_printers_boxes(page, media, move.matrix)
    return move


def _transform_content(stamper: Stamper, move: PageMove) -> None:
    opening = Canvas()
    opening.write("q")
    opening.write("cm", *move.matrix)
    opening.rectangle(Box.from_edges(move.region), "W n")
    stamper.enclose(move.source, before=opening.content + b"\n", after=b"Q\n")


def _transform_patterns(
    document: Document, move: PageMove, made: dict[tuple[int, Matrix], tuple[object, object]]
) -> None:
    """Gradients and tilings are fixed to the page, whatever matrix its content runs under."""
    resources = as_dict(move.source.get("/Resources"))
    patterns = as_dict(resources.get("/Pattern"))
    if not patterns:
        return
    key = id(resources), move.matrix
    if key not in made:
        moved = {name: _moved(document, as_dict(it), move.matrix) for name, it in patterns.items()}
        # The original is kept too, so that no other dictionary comes to have its id.
        made[key] = resources, document.add({**resources, "/Pattern": moved})
    put(move.source, {"/Resources": made[key][1]})


def _moved(document: Document, pattern: Dictionary, matrix: Matrix) -> object:
    copy = shallow_copy(pattern)
    put(copy, {"/Matrix": list(Matrix.read(pattern.get("/Matrix")) @ matrix)})
    return document.add(copy)
