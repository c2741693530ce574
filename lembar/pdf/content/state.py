"""The graphics state: ISO 32000, 8.4."""

from collections.abc import Callable
from functools import lru_cache

from lembar.pdf.content.colours import Paint
from lembar.pdf.content.hit_testing import ClipRegion, FillRegion
from lembar.pdf.content.resources import Resources
from lembar.pdf.content.tokenizer import Instruction, Step, numbers_in
from lembar.pdf.document.geometry import Matrix, Point, intersection, read_numbers
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Rectangle,
    as_array,
    as_bool,
    as_dict,
    as_list,
    as_name,
    as_number,
)

_IDENTITY = Matrix()
_ATTRIBUTE_BY_OPERATOR = {
    b"Tc": "character_spacing",
    b"Tw": "word_spacing",
    b"Tz": "horizontal_scaling",
    b"TL": "leading",
    b"Ts": "rise",
    b"Tr": "render_mode",
    b"w": "line_width",
    b"J": "line_cap",
    b"j": "line_join",
}
_ATTRIBUTE_BY_EXTGSTATE_KEY = {
    "/ca": "fill_alpha",
    "/CA": "stroke_alpha",
    "/LW": "line_width",
    "/LC": "line_cap",
    "/LJ": "line_join",
}
_WITHOUT_BRACKETS = bytes.maketrans(b"[]", b"  ")
_DEVICE_SPACES = {b"g": Name.DeviceGray, b"rg": Name.DeviceRGB, b"k": Name.DeviceCMYK}
_FILL_COLOURS = (*_DEVICE_SPACES, b"cs", b"sc", b"scn")
_FONT_CHOICES_REMEMBERED = 512
INVISIBLE, FIRST_CLIPPING_MODE = 3, 4
"""Text rendering modes."""
NORMAL = "/Normal"
"""The blend mode in which paint replaces what is under it."""


class GraphicsState:
    """Saving it is quick, as an instance holds only what differs from these defaults."""

    ctm = _IDENTITY
    """To the space in which the walk began: for a page, its user space."""
    clip: Rectangle | None = None
    """The bounds of the clipping path, in that space."""
    clipping: ClipRegion | None = None
    is_clipped_by_text = False
    """Whoever shows the text sets it. `clip` and `clipping` know nothing of that clip."""
    fill = stroke = Paint()
    fill_alpha = stroke_alpha = line_width = 1.0
    line_cap = line_join = dash_phase = 0.0
    dashes: tuple[float, ...] = ()
    is_dashed = has_soft_mask = overprints = False
    soft_mask: Dictionary | None = None
    """That set in the innermost form. Those of the forms around it are in `groups`."""
    soft_mask_ctm = base_ctm = _IDENTITY
    """As the mask was set; and as the innermost form began, which is where its patterns lie."""
    groups: tuple["GraphicsState", ...] = ()
    """The states in which the forms around this point are drawn, where those are not opaque."""
    blend_mode = group_blend_mode = NORMAL
    group_alpha = 1.0
    """With which the forms around this point are laid on the page. A soft mask counts as 0."""
    font: Dictionary | None = None
    font_size = 1.0
    character_spacing = word_spacing = leading = rise = render_mode = 0.0
    horizontal_scaling = 100.0
    line_matrix = _IDENTITY
    pen: Point | None = None
    """How far text has been shown from the line's start, if any: `glyphs.show_text` moves it."""

    @property
    def text_matrix(self) -> Matrix:
        return self.line_matrix.after_translation(*self.pen) if self.pen else self.line_matrix

    def copy(self) -> "GraphicsState":
        copy = GraphicsState()
        copy.__dict__ = self.__dict__.copy()
        return copy

    def clip_to(self, region: FillRegion) -> None:
        if extent := region.bounds:
            self.clip = (intersection(self.clip, extent) or (0, 0, 0, 0)) if self.clip else extent
            self.clipping = ClipRegion(region, self.clipping)

    @property
    def has_plain_clip(self) -> bool:
        """Whether `clip` says all that `clipping` does."""
        return not (self.clipping and self.clipping.irregular)

    def begin_group(self) -> None:
        """However a form sets its own transparency, that with which it is drawn still holds."""
        if self.soft_mask or self.fill_alpha < 1 or self.blend_mode != NORMAL:
            self.groups, self.soft_mask = (*self.groups, self.copy()), None
        self.base_ctm = self.ctm
        self.group_alpha *= 0 if self.has_soft_mask else self.fill_alpha
        if self.blend_mode != NORMAL:
            self.group_blend_mode = self.blend_mode

    def _set_number(self, step: Step, _resources: Resources) -> None:
        if numbers := numbers_in(step[0], 1):
            setattr(self, _ATTRIBUTE_BY_OPERATOR[step[1]], numbers[0])

    def _concatenate(self, step: Step, _resources: Resources) -> None:
        if numbers := numbers_in(step[0], 6):
            a, b, c, d, x, y = numbers
            is_move = a == d == 1 and not (b or c)
            self.ctm = self.ctm.after_translation(x, y) if is_move else Matrix(*numbers) @ self.ctm

    def _set_font(self, step: Step, resources: Resources) -> None:
        name, self.font_size = _font_name_and_size(step)
        self.font = resources.find("/Font", name)

    def _set_colour(self, step: Step, resources: Resources) -> None:
        instruction = Instruction(*step)
        operator = instruction.operator.lower()
        side = "fill" if operator == instruction.operator else "stroke"
        name = instruction.name if b"/" in instruction.source else None
        if operator == b"cs":
            paint = Paint(resources.holder("/ColorSpace", name).get(name or "", name), ())
        else:
            space = _DEVICE_SPACES.get(operator) or getattr(self, side).space
            pattern = resources.find("/Pattern", name) if name else None
            paint = Paint(space, tuple(instruction.numbers() or ()), pattern)
        setattr(self, side, paint)

    def _apply_extgstate(self, step: Step, resources: Resources) -> None:
        parameters = as_dict(resources.find("/ExtGState", Instruction(*step).name))
        for key in parameters.keys() & _ATTRIBUTE_BY_EXTGSTATE_KEY.keys():
            setattr(self, _ATTRIBUTE_BY_EXTGSTATE_KEY[key], as_number(parameters[key], 1))
        if len(font := as_array(parameters.get("/Font"))) == 2:
            self.font, self.font_size = as_dict(font[0]) or None, as_number(font[1])
        if modes := as_list(parameters.get("/BM")):
            self.blend_mode = as_name(modes[0]).replace("/Compatible", NORMAL)
        if "/SMask" in parameters:
            self.soft_mask = as_dict(parameters["/SMask"]) or None
            self.has_soft_mask = self.soft_mask is not None
        if dashes := as_array(parameters.get("/D")):
            self.is_dashed = bool(as_array(dashes[0]))
            self.dashes, self.dash_phase = tuple(read_numbers(dashes[0])), as_number(dashes[-1])
        if "/op" in parameters or "/OP" in parameters:
            self.overprints = as_bool(parameters.get("/op", parameters.get("/OP")))

    def _set_dashes(self, step: Step, _resources: Resources) -> None:
        self.is_dashed = bool(step[0].partition(b"]")[0].strip(b"[ \t\r\n"))
        *dashes, self.dash_phase = numbers_in(step[0].translate(_WITHOUT_BRACKETS)) or [0]
        self.dashes = tuple(dashes)

    def _begin_text(self, _step: Step, _resources: Resources) -> None:
        self.pen, self.line_matrix = None, _IDENTITY

    def _set_text_matrix(self, step: Step, _resources: Resources) -> None:
        numbers = numbers_in(step[0], 6)
        self.pen, self.line_matrix = None, tuple.__new__(Matrix, numbers or self.line_matrix)

    def _move_text(self, step: Step, _resources: Resources) -> None:
        x, y = numbers_in(step[0], 2) or (0, 0)
        self.pen, self.line_matrix = None, self.line_matrix.after_translation(x, y)
        if step[1] == b"TD":
            self.leading = -y

    def _next_line(self, step: Step, _resources: Resources) -> None:
        if step[1] == b'"' and (spacings := numbers_in(step[0], 2)):
            self.word_spacing, self.character_spacing = spacings
        self.pen, self.line_matrix = None, self.line_matrix.after_translation(0, -self.leading)


@lru_cache(_FONT_CHOICES_REMEMBERED)
def _font_name_and_size(step: Step) -> tuple[str | None, float]:
    instruction = Instruction(*step)
    return instruction.name, (instruction.numbers(1) or [0])[0]


STATE_CHANGES: dict[bytes, Callable[[GraphicsState, Step, Resources], None]] = {
    b"cm": GraphicsState._concatenate,
    b"gs": GraphicsState._apply_extgstate,
    b"d": GraphicsState._set_dashes,
    b"Tf": GraphicsState._set_font,
    b"BT": GraphicsState._begin_text,
    b"Tm": GraphicsState._set_text_matrix,
    **dict.fromkeys((b"Td", b"TD"), GraphicsState._move_text),
    **dict.fromkeys((b"T*", b"'", b'"'), GraphicsState._next_line),
    **dict.fromkeys(_ATTRIBUTE_BY_OPERATOR, GraphicsState._set_number),
    **dict.fromkeys((*_FILL_COLOURS, *map(bytes.upper, _FILL_COLOURS)), GraphicsState._set_colour),
}
SETS_OUTRIGHT = frozenset(b"BT Tf gs d w J j Tr g G rg RG k K cs CS".split())
"""What these set does not depend on the state, and a page repeats the same few many times."""


def parameters_set_by(step: Step, resources: Resources) -> dict[str, object]:
    """For one of `SETS_OUTRIGHT`."""
    blank = GraphicsState()
    STATE_CHANGES[step[1]](blank, step, resources)
    return vars(blank)
