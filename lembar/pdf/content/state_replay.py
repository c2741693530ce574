"""Replays the graphics state, to paint outside a clip: only `Q` ends one (ISO 32000, 8.5.4)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.pdf.content.operands import serialize_operand, serialize_operands
from lembar.pdf.content.paths import Path
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.tokenizer import Instruction

_CUMULATIVE = (b"cm", b"gs")
_PARAMETER_SET_BY = {
    **{operator: operator for operator in b"w J j M d ri i Tf Tz Ts Tr".split()},
    **dict.fromkeys((b"g", b"rg", b"k", b"cs"), b"cs"),
    **dict.fromkeys((b"G", b"RG", b"K", b"CS"), b"CS"),
    **dict.fromkeys((b"sc", b"scn"), b"sc"),
    **dict.fromkeys((b"SC", b"SCN"), b"SC"),
}
"""Of the operators that set the same thing, only the last one counts."""
_MOST_MOVES = 300
_ALSO_RESETS = {b"cs": b"sc", b"CS": b"SC"}


class ClipPath(NamedTuple):
    path: Path
    operator: bytes


@dataclass
class _SavedLevel:
    steps: dict[bytes | int, bytes] = field(default_factory=dict)
    clips: list[ClipPath] = field(default_factory=list)


class StateLog:
    """The instructions that have made the present state, for each `q` that is open."""

    def __init__(self) -> None:
        self._levels = [_SavedLevel()]
        self._count = 0
        self._moves: list[bytes] = []

    @property
    def clips(self) -> list[ClipPath]:
        return [clip for level in self._levels for clip in level.clips]

    def note(self, instruction: Instruction) -> None:
        operator, steps = instruction.operator, self._levels[-1].steps
        if operator == b"q":
            self._levels.append(_SavedLevel())
        elif operator == b"Q":
            if len(self._levels) > 1:
                self._levels.pop()
        elif operator in _CUMULATIVE:
            self._append(bytes(instruction))
        elif setting := _PARAMETER_SET_BY.get(operator):
            steps.pop(setting, None)
            steps.pop(_ALSO_RESETS.get(setting, setting), None)
            steps[setting] = bytes(instruction)

    def note_move(self, instruction: Instruction, state: GraphicsState) -> None:
        operator = instruction.operator
        if operator in (b"BT", b"Tm"):
            self._moves = [bytes(instruction) if operator == b"Tm" else b"1 0 0 1 0 0 Tm"]
        elif operator in (b"Td", b"TD"):
            self._moves.append(instruction.source.lstrip() + b"Td")
        elif operator in (b"T*", b"'", b'"'):
            self._moves.append(b"0 %b Td" % serialize_operand(-state.leading))

    def restore_text_position(self, state: GraphicsState, earlier_by: float = 0) -> bytes:
        """Puts the line's start and the pen where the state has them, or the pen so much earlier.

        The moves are made again, as a sum that is rounded otherwise can shift a glyph by a pixel.
        """
        is_short = 0 < len(self._moves) <= _MOST_MOVES
        line = (
            b" ".join(self._moves) if is_short else serialize_operands(*state.line_matrix) + b" Tm"
        )
        if not (state.line_matrix.determinant and state.font_size and state.horizontal_scaling):
            return line
        *_linear, across, down = state.text_matrix @ state.line_matrix.inverse()
        along = across * 100 / state.horizontal_scaling + down - earlier_by
        gap = round(-along * 1000 / state.font_size, 4)
        return line + b" [%b]TJ" % serialize_operand(gap) if gap else line

    def clip(self, built: Sequence[Instruction], path: Path) -> None:
        self._append(b"\n".join([*map(bytes, built), b"n"]))
        self._levels[-1].clips.append(ClipPath(path, built[-1].operator))

    def around(self, content: bytes, state: GraphicsState, in_text: bool) -> bytes:
        """The whole stream has to lie in one more `q`, for the clips of its outermost level."""
        lines = [b"ET"] if in_text else []
        lines += [b"Q"] * len(self._levels) + [b"q", content, b"Q"]
        for level in self._levels:
            lines += [b"q", *level.steps.values()]
        lines += [spacing_of(state), serialize_operand(state.leading) + b" TL"]
        return b"\n".join(lines + ([b"BT", self.restore_text_position(state)] if in_text else []))

    def _append(self, step: bytes) -> None:
        self._count += 1
        self._levels[-1].steps[self._count] = step


def spacing_of(state: GraphicsState) -> bytes:
    values = state.character_spacing, state.word_spacing, state.horizontal_scaling, state.rise
    return b"%b Tc %b Tw %b Tz %b Ts" % tuple(map(serialize_operand, values))
