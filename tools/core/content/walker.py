"""Follows the graphics state through a page and the forms that it draws."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.content.resources import Resources
from tools.core.content.state import CHANGES_STATE, State
from tools.core.content.tokenizer import Instruction, instructions
from tools.core.geometry import Matrix
from tools.core.messages import _
from tools.core.objects import as_name, as_stream
from tools.core.outcomes import TooLarge
from tools.core.streams import page_content, stream_data

MAX_DEPTH = 64
MAX_BYTES_DRAWN = 500_000_000
"""Forms that each draw the next many times make a tiny file take for ever."""
_LEAST_FORM_COST = 1000


@dataclass
class _Budget:
    bytes_left: int = MAX_BYTES_DRAWN


@dataclass
class Scope:
    """One content stream, as it is drawn at one place."""

    owner: DictionaryObject
    """The page, or the stream itself."""
    content: bytes
    resources: Resources
    initial: State = field(default_factory=State)
    ancestors: tuple[int, ...] = ()
    budget: _Budget = field(default_factory=_Budget)

    @classmethod
    def of(cls, owner: DictionaryObject, outer: Resources | None = None) -> "Scope":
        """A page, or a stream in its own space."""
        content = stream_data(owner) if isinstance(owner, StreamObject) else page_content(owner)
        return cls(owner, content, (outer or Resources()).within(owner), ancestors=(id(owner),))

    def steps(self) -> Iterator[tuple[Instruction, State]]:
        """Each instruction, with the state just after it, which changes as the walk goes on."""
        state, saved = replace(self.initial), []
        for instruction in instructions(self.content):
            operator = instruction.operator
            if operator in CHANGES_STATE:
                state.apply(instruction, self.resources)
            elif operator == b"q":
                saved.append(replace(state))
            elif operator == b"Q" and saved:
                state = saved.pop()
            yield instruction, state

    def drawn_by(self, instruction: Instruction) -> StreamObject | None:
        """The image or the form of a `Do`."""
        if instruction.operator != b"Do":
            return None
        return as_stream(self.resources.find("/XObject", instruction.name))

    def enter(self, form: StreamObject, state: State) -> "Scope | None":
        """None for a form that draws itself, which viewers skip too."""
        if id(form) in self.ancestors:
            return None
        inner = Scope.of(form, self.resources)
        self.budget.bytes_left -= max(len(inner.content), _LEAST_FORM_COST)
        if self.budget.bytes_left < 0 or len(self.ancestors) > MAX_DEPTH:
            raise TooLarge(
                _(
                    "A page draws over {size} MB of instructions, or nests them over {depth} deep. "
                    "Take that page out and try again.",
                    size=MAX_BYTES_DRAWN // 1_000_000,
                    depth=MAX_DEPTH,
                )
            )
        inner.initial = replace(state, matrix=Matrix.read(form.get("/Matrix")) @ state.matrix)
        inner.ancestors, inner.budget = (*self.ancestors, id(form)), self.budget
        return inner

    def walk(self) -> Iterator[tuple["Scope", Instruction, State]]:
        """Like `steps`, and a form's own steps follow the `Do` that draws it."""
        for instruction, state in self.steps():
            yield self, instruction, state
            if instruction.operator == b"Do":
                drawn = self.drawn_by(instruction)
                if drawn is not None and is_form(drawn) and (inner := self.enter(drawn, state)):
                    yield from inner.walk()


def is_form(stream: DictionaryObject) -> bool:
    return as_name(stream.get("/Subtype")) == "/Form"
