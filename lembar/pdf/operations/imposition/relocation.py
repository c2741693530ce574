"""Annotations, destinations, article beads and structure elements move with their content."""

from collections.abc import Mapping, Sequence

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.document.page_moves import PageMove, PageMoves
from lembar.pdf.document.struct_tree.moving import move_tags
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.operations.imposition.annotations import move_annotations, unshare_annotations
from lembar.pdf.operations.imposition.destinations import move_destinations
from lembar.pdf.syntax.objects import (
    Reference,
    as_dict,
    as_rectangle,
    build,
    dicts_in,
    ensure_array,
    put,
)

_LABELS_REMOVED = Notice(
    "page_labels_removed",
    _("The original's page labels no longer fit, so viewers now number the pages from 1."),
)
_MAP_SCALES_REMOVED = Notice(
    "measuring_scales_removed",
    _("The scales and map coordinates that measuring tools use no longer fit, and were removed."),
)


def relocate_page_objects(
    document: Document,
    moved: Sequence[PageMove],
    *,
    forms: Mapping[int, Reference] | None = None,
    is_preview: bool = False,
) -> None:
    """Call it while the document still has its old pages. For `forms`, see `move_tags`."""
    moves: PageMoves = {}
    for move in moved:
        moves.setdefault(id(move.source), []).append(move)
    if not is_preview:
        unshare_annotations(document)
        move_destinations(document, moves)
    for parts in moves.values():
        move_annotations(document, parts)
        _move_article_beads(parts)
        _drop_what_cannot_follow(document, parts)
    if not is_preview:
        move_tags(document, moves, forms or {})
    remove_xfa(document)


def replace_pages(document: Document, pages: Sequence[Page]) -> None:
    """For pages that are no longer one for one those of the original."""
    document.set_pages(pages)
    put(as_dict(document.catalog.get("/ViewerPreferences")), {"/PrintPageRange": None})
    if document.catalog.pop("/PageLabels", None) is not None:
        document.notify(_LABELS_REMOVED)


def _move_article_beads(parts: list[PageMove]) -> None:
    for bead in dicts_in(parts[0].source.pop("/B", None)):
        rectangle = as_rectangle(bead.get("/R")) or parts[0].region
        centre = Box.from_edges(rectangle).centre
        move = min(parts, key=lambda part: part.distance_to(*centre))
        put(bead, {"/P": move.target, "/R": move.matrix.rectangle(rectangle)})
        ensure_array(move.target, "/B").append(build(bead))


def _drop_what_cannot_follow(document: Document, parts: list[PageMove]) -> None:
    for move in parts:
        put(move.target, {"/Thumb": None})
        if move.matrix != Matrix() and move.source.pop("/VP", None) is not None:
            document.notify(_MAP_SCALES_REMOVED)
