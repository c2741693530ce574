"""Makes few drawings of many pieces, and keeps the order in which they lie over one another."""

from collections.abc import Hashable, Sequence
from itertools import groupby, pairwise

from lembar.office.artwork.pieces import Piece, united
from lembar.office.artwork.shapes import joined
from lembar.pdf.graphics.images.encoding import image_size
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import edges_around
from lembar.pdf.reading.extent_index import ExtentIndex

MOST_DRAWINGS = 100
"""On one page. Office grows slow with more."""
_MOST_PICTURES_APART = 40
_NEAR = 6.0
"""In points. The letters of a logo are no farther apart."""
_SMALLEST_PICTURE = 6.0
"""In points. A narrower image is a strip, a rule or a letter."""
_SEAM = 0.6
"""In points. Strips of a picture, and cells and their borders, overlap or gape by so much."""
_LEAST_STRIPS = 3


def merged(pieces: list[Piece]) -> list[Piece]:
    pieces = _with_strips_joined(pieces)
    pieces = _by_key(pieces, _artwork_keys(pieces))
    if len(pieces) > MOST_DRAWINGS:
        styles = [it.shape and (it.shape.fill, it.shape.outline, it.figure) for it in pieces]
        pieces = _by_key(pieces, styles, as_shapes=True)
    if len(pieces) > MOST_DRAWINGS:
        largest = sorted((it for it in pieces if it.image), key=lambda it: -it.area)
        apart = set(largest[:_MOST_PICTURES_APART])
        pieces = _by_key(pieces, [None if it in apart else "rest" for it in pieces])
    return pieces


def _with_strips_joined(pieces: list[Piece]) -> list[Piece]:
    """Printer drivers cut a picture into bands."""
    runs = [[it] for it in pieces[:1]]
    for before, piece in pairwise(pieces):
        if _are_strips(before, piece):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [it for run in runs for it in ([united(run)] if _is_one_picture(run) else run)]


def _are_strips(one: Piece, other: Piece) -> bool:
    return (
        bool(one.image and other.image)
        and max(abs(one.left - other.left), abs(one.right - other.right)) < _SEAM
        and abs(one.shared_height(other)) < _SEAM
    )


def _is_one_picture(run: list[Piece]) -> bool:
    """Photographs may be stacked flush too, but are neither so flat nor of one width in pixels."""
    widths = {image_size(it.image.image)[0] for it in run if it.image}
    are_flat = all(it.width > _LEAST_STRIPS * it.height for it in run)
    return len(run) > 1 and len(widths) == 1 and (are_flat or len(run) > _LEAST_STRIPS)


def _artwork_keys(pieces: list[Piece]) -> list[Hashable]:
    """One for each patch of intricate art, with the small shapes that are a part of it."""
    intricate = [it for it in pieces if not (it.shape or _stands_alone(it))]
    if not intricate:
        return [None] * len(pieces)
    keys: dict[Piece, int] = {}
    shapes = ExtentIndex([it for it in pieces if it.shape])
    for key, patch in enumerate(clusters(intricate, _NEAR)):
        keys |= dict.fromkeys(patch, key)
        whole = united(patch)
        if len(patch) > 1:
            parts = (it for it in shapes.near(whole, _NEAR) if whole.encloses(it, _NEAR))
            keys |= dict.fromkeys((it for it in parts if 2 * it.area < whole.area), key)
    return [keys.get(it) for it in pieces]


def _stands_alone(piece: Piece) -> bool:
    return piece.image is not None and min(piece.width, piece.height) >= _SMALLEST_PICTURE


def _by_key(
    pieces: list[Piece], keys: Sequence[Hashable], *, as_shapes: bool = False
) -> list[Piece]:
    """Those with the same key become one, unless another lies between them. None is no key."""
    runs: list[tuple[Hashable, list[Piece]]] = []
    for key, group in groupby(zip(keys, pieces, strict=True), lambda it: it[0]):
        members = [piece for _key, piece in group]
        is_run = key is not None and not as_shapes
        runs += [(key, members)] if is_run else [(key, [it]) for it in members]
    wholes = [united(run) if len(run) > 1 else run[0] for _key, run in runs]
    index, layers = ExtentIndex(wholes), list[list[Piece]]()
    layer_of: dict[Piece, int] = {}
    latest: dict[Hashable, int] = {}
    for (key, _run), whole in zip(runs, wholes, strict=True):
        at = None if key is None else latest.get(key)
        if at is None or any(
            layer_of.get(it, 0) > at and _overlap(it, whole) for it in index.near(whole)
        ):
            at = latest[key] = len(layers)
            layers.append([])
        layers[at].append(whole)
        layer_of[whole] = at
    return [_as_one(it, as_shapes) for it in layers]


def _overlap(one: Piece, other: Piece) -> bool:
    """A line that only borders on another piece may as well be painted before it."""
    across, down = one.shared_width(other), one.shared_height(other)
    return min(across, down) > _SEAM or one.encloses(other) or other.encloses(one)


def _as_one(layer: list[Piece], as_shapes: bool) -> Piece:
    if len(layer) == 1:
        return layer[0]
    if not as_shapes:
        return united(layer)
    objects = [painted for it in layer for painted in it.objects]
    shape = joined([it.shape for it in layer if it.shape])
    return Piece(*edges_around(layer), objects, layer[0].figure, shape)
