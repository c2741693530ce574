"""Paints some of a page's objects again, by themselves: without its text, and without the rest."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import groupby

from lembar.pdf.content.hit_testing import FillRegion
from lembar.pdf.content.operators import BUILDS_PATH
from lembar.pdf.content.state import NORMAL, GraphicsState
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.bitmap import Bitmap, Size
from lembar.pdf.reading.graphics_objects import (
    FilledPath,
    GraphicsObject,
    ImageObject,
    PathObject,
    ShadingObject,
)
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_dict,
    as_int,
    put,
    shallow_copy,
)
from lembar.pdf.syntax.streams import encoded_data

_UNCOLOURED = 2
"""A tiling pattern's `/PaintType`."""
_STROKES = {b"s": b"s", b"b": b"s", b"b*": b"s"}


class Replay:
    def __init__(
        self, objects: Sequence[GraphicsObject], to_pixels: Matrix, size: Size, *, on_white: bool
    ) -> None:
        """`to_pixels` starts from user space, and counts rows from the top."""
        self._matrix, self._size = to_pixels @ Matrix(1, 0, 0, -1, 0, size[1]), size
        self._on_white = on_white
        self._scratch = Document.blank()
        self._resources: dict[str, dict[str, object]] = {}
        self._names: dict[object, bytes] = {}
        self._digest = blake2b(repr((size, on_white)).encode())
        self._content = self._grouped(objects, 0)

    @property
    def key(self) -> bytes:
        """The same for replays of one document that look the same, as on the pages of a deck."""
        return self._digest.digest()

    def bitmap(self) -> Bitmap:
        # This loads PDFium, which a page of plain shapes does without.
        from lembar.pdf.graphics.images.xobjects import draw_content

        return draw_content(
            self._scratch,
            self._content,
            self._resources,
            self._size,
            on_white=self._on_white,
            scaled=False,
        )

    def _grouped(self, objects: Sequence[GraphicsObject], depth: int) -> bytes:
        def group_of(painted: GraphicsObject) -> GraphicsState | None:
            return next(iter(painted.state.groups[depth:]), None)

        parts: list[bytes] = []
        for group, members in groupby(objects, group_of):
            if group is None:
                parts += self._clipped(list(members))
                continue
            entries = {
                "/Subtype": Name.Form,
                "/BBox": [0, 0, *self._size],
                "/Group": {"/S": Name.Transparency},
            }
            form = self._scratch.add_stream(self._grouped(list(members), depth + 1), entries)
            name = self._named("/XObject", len(self._names), form)
            parts.append(b"q %b %b Do Q" % (self._transparency(group, group.fill_alpha, 1), name))
        content = b"\n".join(parts)
        self._digest.update(content)
        return content

    def _clipped(self, objects: list[GraphicsObject]) -> Iterator[bytes]:
        for (box, clipping), run in groupby(objects, lambda it: (it.state.clip, it.state.clipping)):
            yield b"q"
            if box:
                yield self._clip(FillRegion.around(box, Matrix()))
            yield from map(self._clip, clipping.irregular if clipping else ())
            yield from map(self._painted, run)
            yield b"Q"

    def _clip(self, region: FillRegion) -> bytes:
        steps = []
        for subpath in region.path.subpaths:
            steps.append(_spelt(*self._matrix.point(*subpath.start)) + b" m")
            for segment in subpath.segments:
                numbers = (number for it in segment[1:] for number in self._matrix.point(*it))
                steps.append(_spelt(*numbers) + (b" l" if len(segment) == 2 else b" c"))
            steps.append(b"h")
        return b" ".join([*steps, b"W* n" if region.is_even_odd else b"W n"])

    def _painted(self, painted: GraphicsObject) -> bytes:
        state = painted.state
        is_stroked = isinstance(painted, PathObject) and not isinstance(painted, FilledPath)
        alpha = state.stroke_alpha if is_stroked else state.fill_alpha
        transparency = self._transparency(state, alpha, state.group_alpha)
        if isinstance(painted, PathObject):
            body = self._colour(state, is_stroked) + self._path(painted, is_stroked)
        elif isinstance(painted, ImageObject):
            name = self._named("/XObject", _identity(painted.image), painted.image)
            body = b"%b %b Do" % (self._colour(state, is_stroked=False), name)
        else:
            assert isinstance(painted, ShadingObject)
            shading = painted.shading
            body = self._named("/Shading", _identity(shading), shading) + b" sh"
        return b"q %b %b cm %b Q" % (transparency, _spelt(*state.ctm @ self._matrix), body)

    def _path(self, painted: PathObject, is_stroked: bool) -> bytes:
        steps = b" ".join([source + name for source, name in painted.built if name in BUILDS_PATH])
        if not is_stroked:
            return b" %b %b" % (steps, b"f*" if painted.painter.endswith(b"*") else b"f")
        state = painted.state
        pen = b"%b w %d J %d j" % (_spelt(state.line_width), state.line_cap, state.line_join)
        dashes = b"[%b] %b d" % (_spelt(*state.dashes), _spelt(state.dash_phase))
        return b" %b %b %b %b" % (pen, dashes, steps, _STROKES.get(painted.painter, b"S"))

    def _colour(self, state: GraphicsState, is_stroked: bool) -> bytes:
        paint = state.stroke if is_stroked else state.fill
        if paint.pattern is None:
            return _spelt(*paint.rgb) + (b" RG" if is_stroked else b" rg")
        matrix = Matrix.read(paint.pattern.get("/Matrix")) @ state.base_ctm @ self._matrix
        key = _identity(paint.pattern), _spelt(*matrix)
        name = self._names.get(key) or self._named("/Pattern", key, self._at(paint.pattern, matrix))
        space = b"/Pattern"
        if as_int(paint.pattern.get("/PaintType")) == _UNCOLOURED:
            space = self._named("/ColorSpace", "tinted", [Name.Pattern, Name.DeviceRGB])
            name = b"%b %b" % (_spelt(*paint.rgb), name)
        return (b"%b CS %b SCN" if is_stroked else b"%b cs %b scn") % (space, name)

    def _transparency(self, state: GraphicsState, alpha: float, outer_alpha: float) -> bytes:
        """`outer_alpha` counts outside groups, where it is an annotation's."""
        blend, mask = state.blend_mode, state.soft_mask
        if state.groups:
            # A form that sets neither has those with which it is drawn, and they count only once.
            alpha = 1 if alpha == state.groups[-1].fill_alpha else alpha
            blend = NORMAL if blend == state.groups[-1].blend_mode else blend
        else:
            alpha *= outer_alpha
            blend = state.group_blend_mode if blend == NORMAL else blend
        if alpha >= 1 and blend == NORMAL and mask is None:
            return b""
        key = alpha, blend, mask and (_identity(mask), _spelt(*state.soft_mask_ctm @ self._matrix))
        if key not in self._names:
            entries = {"/ca": alpha, "/CA": alpha, "/BM": Name(blend or NORMAL)}
            self._named("/ExtGState", key, {**entries, "/SMask": mask and self._mask(mask, state)})
        return self._names[key] + b" gs"

    def _mask(self, mask: Dictionary, state: GraphicsState) -> Dictionary:
        moved, form = shallow_copy(mask), as_dict(mask.get("/G"))
        matrix = Matrix.read(form.get("/Matrix")) @ state.soft_mask_ctm @ self._matrix
        put(moved, {"/G": self._at(form, matrix)})
        return moved

    def _at(self, original: Dictionary, matrix: Matrix) -> object:
        copy = shallow_copy(original)
        put(copy, {"/Matrix": list(matrix)})
        return self._scratch.add(copy)

    def _named(self, kind: str, key: object, value: object) -> bytes:
        if key not in self._names:
            name = f"/R{len(self._names)}"
            self._resources.setdefault(kind, {})[name], self._names[key] = value, name.encode()
            self._digest.update(repr(key).encode())
        return self._names[key]


def _identity(resource: object) -> str:
    """It outlasts the page, as an `id` would not."""
    entries = as_dict(resource)
    if entries.reference:
        return f"object {entries.reference.number}"
    data = encoded_data(entries) if isinstance(entries, Stream) else b""
    return blake2b(repr(dict(entries)).encode() + data).hexdigest()


def _spelt(*numbers: float) -> bytes:
    return b" ".join([b"%.6f" % it for it in numbers])
