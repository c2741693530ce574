"""The picture that a piece is: an image at its own resolution, or a rendering of its objects.

It holds no pixel that the page crops away or paints over.
"""

import math
import struct
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from lembar.base.errors import DamagedFile
from lembar.office.artwork.drawings import Picture
from lembar.office.artwork.layering import THINNEST_COVER
from lembar.office.artwork.picture_files import Cover, PictureFile, is_blank, picture_file
from lembar.office.artwork.pieces import Piece
from lembar.office.artwork.replay import Replay
from lembar.office.artwork.shapes import is_clear_of_odd_clips, is_masked
from lembar.pdf.document.geometry import UNIT_SQUARE, Box, Matrix, read_numbers
from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.images.encoding import image_size
from lembar.pdf.graphics.images.frames import BrokenImage, UnsupportedImage
from lembar.pdf.graphics.images.jpeg import JpegFrame, read_jpeg, without_metadata
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject, ShadingObject
from lembar.pdf.reading.picture_samples import has_gaps
from lembar.pdf.syntax.objects import Stream, as_stream
from lembar.pdf.syntax.streams import filters_of, stream_data

_ART_SCALE, _FINEST_SCALE, _SMOOTH_SCALE = 200 / 72, 600 / 72, 96 / 72
"""In pixels to the point: for paths, for a small logo, and for gradients alone."""
_FEWEST_ART_PIXELS, _MOST_ART_PIXELS, _MOST_IMAGE_PIXELS = 60_000, 3_000_000, 36_000_000
_LONGEST_SIDE = 14_000
_UNNOTICED_CROP = 0.75
"""In points. Programs clip a picture to its frame, give or take so much."""
_BLANK_JPEG_RATIO = 30
"""A JPEG with fewer pixels to the byte has something in it."""
_LOSSY = ("/DCTDecode", "/JPXDecode")
_KEPT_BYTES = 50_000_000


class _Grid(NamedTuple):
    """The pixels of a picture, on the page."""

    place: Extent
    size: Size

    def affordable(self) -> "_Grid":
        """A large image is not decoded more finely than a printer prints it."""
        most = min(max(self.place.area * _FINEST_SCALE**2, _MOST_ART_PIXELS), _MOST_IMAGE_PIXELS)
        shrink = min(math.sqrt(most / math.prod(self.size)), _LONGEST_SIDE / max(self.size), 1)
        width, height = (max(round(it * shrink), 1) for it in self.size)
        return _Grid(self.place, (width, height))

    def from_user_space(self, to_frame: Matrix) -> Matrix:
        return to_frame @ Matrix.between(Box.from_edges(self.place.edges), Box(0, 0, *self.size))


class PictureMaker:
    """It remembers what it has made, as a logo or a backdrop comes on every page."""

    def __init__(self) -> None:
        self._made: dict[object, PictureFile | None] = {}

    async def picture(
        self,
        piece: Piece,
        to_frame: Matrix,
        covers: Sequence[GraphicsObject],
        *,
        under: Sequence[GraphicsObject] = (),
        is_on_paper: bool,
    ) -> Picture | None:
        """None if nothing shows. What is `under` it is painted into it, on white."""
        grid = _own_grid(piece, to_frame) or _art_grid(piece, to_frame)
        original = None if under else _original(piece, grid, to_frame)
        if covers or not original:
            grid = grid.affordable()
        to_pixels = grid.from_user_space(to_frame)
        replay = Replay([*under, *piece.objects], to_pixels, grid.size, on_white=bool(under))
        cover = Replay(covers, to_pixels, grid.size, on_white=False) if covers else None
        key = replay.key, cover and cover.key, is_on_paper
        if key not in self._made:
            if sum(len(it.data) for it in self._made.values() if it) > _KEPT_BYTES:
                self._made.clear()
            self._made[key] = await _file(piece, grid, replay, cover, original, is_on_paper)
        if not (file := self._made[key]):
            return None
        onto = Matrix.between(Box(0, 0, 1, 1), Box.from_edges(grid.place.edges))
        return Picture(*onto.rectangle(file.part), file.data, file.extension)


async def _file(
    piece: Piece,
    grid: _Grid,
    replay: Replay,
    over: Replay | None,
    original: PictureFile | None,
    is_on_paper: bool,
) -> PictureFile | None:
    thinnest = THINNEST_COVER * grid.size[0] / grid.place.width
    cover = Cover.of(over.bitmap(), thinnest) if over else None
    if original and not cover:
        is_flat = math.prod(grid.size) >= _BLANK_JPEG_RATIO * len(original.data)
        return None if is_flat and is_blank(replay.bitmap(), is_on_paper) else original
    if is_blank(bitmap := replay.bitmap(), is_on_paper):
        return None
    may_be_lossy = any(map(_is_continuous_tone, piece.objects))
    return await picture_file(bitmap, cover, may_be_lossy=may_be_lossy)


def _is_continuous_tone(painted: GraphicsObject) -> bool:
    if isinstance(painted, ImageObject):
        return any(it in _LOSSY for it in filters_of(painted.image))
    pattern = painted.paint and painted.paint.pattern
    return isinstance(painted, ShadingObject) or bool(pattern and "/Shading" in pattern)


def _own_grid(piece: Piece, to_frame: Matrix) -> _Grid | None:
    """An upright image's own pixels, as far as they show."""
    if not (piece.image and (matrix := piece.image.state.ctm @ to_frame).keeps_axes):
        return None
    size = _finest_size(piece.image.image)
    counts = size if matrix.a else size[::-1]
    whole, edges, kept = matrix.rectangle(UNIT_SQUARE), list(piece.edges), []
    for axis, count in enumerate(counts):
        start, step = whole[axis], (whole[axis + 2] - whole[axis]) / count
        first, last = (round((edges[at] - start) / step) for at in (axis, axis + 2))
        if max(first, count - last) * step <= _UNNOTICED_CROP:
            first, last = 0, count
        elif step > 1:
            return None  # Its pixels are too coarse to be cut where the page cuts them.
        edges[axis], edges[axis + 2] = start + first * step, start + last * step
        kept.append(last - first)
    is_shaped = is_masked(piece.image.state) or not _is_clear_of_clips(piece, to_frame)
    is_coarse = min(kept[0] / piece.width, kept[1] / piece.height) < _SMOOTH_SCALE
    if min(kept) < 1 or (is_shaped and is_coarse):
        return None
    return _Grid(Extent(*edges), (kept[0], kept[1]))


def _art_grid(piece: Piece, to_frame: Matrix) -> _Grid:
    images = [it for it in piece.objects if isinstance(it, ImageObject)]
    is_smooth = all(map(_is_continuous_tone, piece.objects)) and _is_clear_of_clips(piece, to_frame)
    if is_smooth and all(it.is_rectangle or isinstance(it, ShadingObject) for it in piece.objects):
        scale = _SMOOTH_SCALE
    else:
        scale = max(_ART_SCALE, math.sqrt(_FEWEST_ART_PIXELS / piece.area))
    own = (
        math.sqrt(math.prod(_finest_size(it.image))) / (it.state.ctm @ to_frame).scale
        for it in images
    )
    most = _MOST_ART_PIXELS * (4 if len(images) == len(piece.objects) else 1)
    scale = min(
        max([scale, *own]),
        _FINEST_SCALE,
        math.sqrt(most / piece.area),
        _LONGEST_SIDE / max(piece.width, piece.height),
    )
    width, height = (max(math.ceil(it * scale), 1) for it in (piece.width, piece.height))
    return _Grid(Extent(*piece.edges), (width, height))


def _is_clear_of_clips(piece: Piece, to_frame: Matrix) -> bool:
    box = to_frame.inverse().rectangle(piece.edges)
    return all(is_clear_of_odd_clips(it.state, box) for it in piece.objects)


def _finest_size(image: Stream) -> Size:
    """A sharp mask may lie over coarse colours."""
    masks = filter(None, (as_stream(image.get(key)) for key in ("/SMask", "/Mask")))
    width, height = max(map(image_size, (image, *masks)), key=math.prod)
    return max(width, 1), max(height, 1)


def _original(piece: Piece, grid: _Grid, to_frame: Matrix) -> PictureFile | None:
    """A JPEG that shows whole and as it is. It loses only its Exif, which may hold a thumbnail."""
    if not piece.image or filters_of(image := piece.image.image)[-1:] != ["/DCTDecode"]:
        return None
    from lembar.pdf.graphics.images.xobjects import plain_channels

    state = piece.image.state
    matrix = state.ctm @ to_frame
    is_upright = matrix.a > 0 > matrix.d and not (matrix.b or matrix.c)
    is_plain = (
        plain_channels(image)
        and read_numbers(image.get("/Decode")) in ([], [0, 1], [0, 1] * 3)
        and not has_gaps(piece.image)
        and state.fill_alpha * state.group_alpha >= 1
        and not is_masked(state)
    )
    if is_upright and is_plain and _is_clear_of_clips(piece, to_frame):
        with suppress(DamagedFile, BrokenImage, UnsupportedImage, struct.error):
            data = without_metadata(stream_data(image), keep_profile=True)
            (frame,) = read_jpeg(data).frames
            if isinstance(frame, JpegFrame) and (frame.width, frame.height) == grid.size:
                return (
                    PictureFile(data, "jpeg") if frame.channels == plain_channels(image) else None
                )
    return None
