"""Text-showing operators that put glyphs at given places: ISO 32000, 9.4.3."""

from collections.abc import Iterator, Sequence

from lembar.pdf.content.colours import Paint
from lembar.pdf.content.operands import serialize_operand, serialize_operands
from lembar.pdf.content.rewriter import RewrittenStream
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.editing.pieces import DocumentGlyph, PlacedGlyph
from lembar.pdf.syntax.objects import Name

_SAME_BASELINE = 0.002
"""In ems."""
_DEVICE_COLOURS = {Name.DeviceGray: b"g", Name.DeviceRGB: b"rg", Name.DeviceCMYK: b"k"}


def show_glyphs(
    placed_glyphs: Sequence[PlacedGlyph],
    to_text: Matrix,
    at: RewrittenStream,
    typesetter: Typesetter,
) -> bytes:
    """For the inside of a text object. It changes the font, the spacings and the text matrix."""
    lines = [b"0 Tc 0 Tw 100 Tz 0 Ts"]
    items: list[bytes | float] = []
    origin, back, current_font, pen = Matrix(), Matrix(), None, 0.0
    for placed_glyph in placed_glyphs:
        font, code, advance = _encoded(placed_glyph, typesetter)
        matrix = placed_glyph.matrix @ to_text
        x, y = back.point(matrix.e, matrix.f)
        is_level = matrix[:4] == origin[:4] and abs(y / placed_glyph.size) < _SAME_BASELINE
        sized_font = id(font), placed_glyph.size
        if not is_level or sized_font != current_font:
            if items:
                lines.append(serialize_operand(items) + b"TJ")
            if sized_font != current_font:
                lines.append(font_operator(font, placed_glyph.size, at))
            lines.append(serialize_operands(*matrix) + b" Tm")
            origin, back, current_font, items = matrix, matrix.inverse(), sized_font, []
            x = pen = 0
        if gap := round((pen - x) * 1000 / placed_glyph.size, 2):
            items.append(gap)
        if items and isinstance(items[-1], bytes):
            items[-1] += code
        else:
            items.append(code)
        pen += advance - gap * placed_glyph.size / 1000
    return b"\n".join([*lines, serialize_operand(items) + b"TJ"])


def font_operator(font: object, size: float, at: RewrittenStream) -> bytes:
    return b"%b %b Tf" % (at.add_resource("/Font", font), serialize_operand(size))


def paint_operators(state: GraphicsState, at: RewrittenStream) -> bytes:
    """Sets its colours, its opacity and its pen, where nothing has been set yet."""
    lines = [*_colour(state.fill, at), serialize_operand(state.render_mode) + b" Tr"]
    if state.render_mode:
        lines += _colour(state.stroke, at, stroking=True)
        lines.append(serialize_operand(state.line_width * state.ctm.scale) + b" w")
    if min(state.fill_alpha, state.stroke_alpha) < 1:
        opacity = {"/ca": state.fill_alpha, "/CA": state.stroke_alpha}
        lines.append(at.add_resource("/ExtGState", opacity) + b" gs")
    return b" ".join(lines)


def _encoded(placed_glyph: PlacedGlyph, typesetter: Typesetter) -> tuple[object, bytes, float]:
    glyph = placed_glyph.glyph
    if isinstance(glyph, DocumentGlyph):
        return (
            glyph.font.dictionary,
            glyph.character.code,
            glyph.character.advance * placed_glyph.size,
        )
    return *typesetter.encode(glyph), glyph.width


def _colour(paint: Paint, at: RewrittenStream, *, stroking: bool = False) -> Iterator[bytes]:
    spelt = bytes.upper if stroking else bytes.lower
    components = serialize_operands(*paint.components)
    is_named = isinstance(paint.space, str)
    if is_named and paint.components and paint.space in _DEVICE_COLOURS:
        yield components + b" " + spelt(_DEVICE_COLOURS[paint.space])
        return
    space = (
        serialize_operand(paint.space) if is_named else at.add_resource("/ColorSpace", paint.space)
    )
    yield space + spelt(b" cs")
    pattern = b"" if paint.pattern is None else at.add_resource("/Pattern", paint.pattern)
    if components or pattern:
        yield b"%b %b%b" % (components, pattern, spelt(b" scn"))
