"""The content stream interpreter: the graphics state through a page and its form XObjects."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import partial

from lembar.base.errors import TooLarge
from lembar.base.messages import _
from lembar.pdf.content.hit_testing import ClipRegion, FillRegion
from lembar.pdf.content.memo import Memo
from lembar.pdf.content.operators import BUILDS_PATH, CLIPS, ENDS_PATH
from lembar.pdf.content.resources import Resources
from lembar.pdf.content.state import SETS_OUTRIGHT, STATE_CHANGES, GraphicsState, parameters_set_by
from lembar.pdf.content.tokenizer import Instruction, Step, as_instructions, bare_steps
from lembar.pdf.document.geometry import Matrix, read_rectangle
from lembar.pdf.syntax.objects import Dictionary, Rectangle, Stream, as_name, as_stream
from lembar.pdf.syntax.streams import page_content, stream_data

MAX_DEPTH = 64
MAX_BYTES_DRAWN = 500_000_000
"""Forms that each draw the next many times make a tiny file take for ever."""
_LEAST_FORM_COST = 1000
"""In bytes, as entering even an empty form takes time."""
_new_tuple = tuple.__new__
_IN_PATH = frozenset((*BUILDS_PATH, *CLIPS))

_KnownClips = dict[tuple[object, ...], tuple[Rectangle | None, ClipRegion | None]]


@dataclass
class _Budget:
    bytes_left: int = MAX_BYTES_DRAWN


@dataclass
class ContentScope:
    """One content stream, as it is drawn at one place."""

    owner: Dictionary
    """The page, or the stream itself."""
    content: bytes
    resources: Resources
    initial: GraphicsState = field(default_factory=GraphicsState)
    ancestors: tuple[int, ...] = ()
    budget: _Budget = field(default_factory=_Budget)
    bare_path: list[Step] = field(default_factory=list)
    """What has built the current path, and any `W`. It lasts until the path has been painted."""

    @classmethod
    def of(cls, owner: Dictionary, outer: Resources | None = None) -> "ContentScope":
        """A page, or a stream in its own space."""
        content = stream_data(owner) if isinstance(owner, Stream) else page_content(owner)
        return cls(owner, content, (outer or Resources()).within(owner), ancestors=(id(owner),))

    @property
    def path(self) -> list[Instruction]:
        """Made anew each time, so it is for the instruction that ends the path."""
        return list(as_instructions(self.bare_path))

    def steps(
        self, passed_over: Container[bytes] = ()
    ) -> Iterator[tuple[Instruction, GraphicsState]]:
        """Each instruction, with the state just after it, which changes as the walk goes on.

        Those whose operators are `passed_over` take effect, but are not given.
        """
        state, saved, resources = self.initial.copy(), [], self.resources
        parameters = Memo(partial(parameters_set_by, resources=resources))
        clips: _KnownClips = {}
        path = self.bare_path = []
        for step in bare_steps(self.content):
            operator = step[1]
            if operator in _IN_PATH:
                path.append(step)
            elif operator in SETS_OUTRIGHT:
                state.__dict__.update(known := parameters[step])
                if "soft_mask" in known:
                    state.soft_mask_ctm = state.ctm
            elif operator in STATE_CHANGES:
                STATE_CHANGES[operator](state, step, resources)
            elif operator == b"q":
                saved.append(state.copy())
            elif operator == b"Q" and saved:
                state = saved.pop()
            if operator not in passed_over:
                yield _new_tuple(Instruction, step), state
            if path and operator in ENDS_PATH:
                _end_path(state, path, clips)
                path = self.bare_path = []

    def drawn_by(self, instruction: Instruction) -> Stream | None:
        """The image or the form of a `Do`."""
        if instruction.operator != b"Do":
            return None
        return as_stream(self.resources.find("/XObject", instruction.name))

    def enter(self, form: Stream, state: GraphicsState) -> "ContentScope | None":
        """None for a form that draws itself, which viewers skip too."""
        if id(form) in self.ancestors:
            return None
        inner = ContentScope.of(form, self.resources)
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
        inner.initial = state.copy()
        inner.initial.ctm = Matrix.read(form.get("/Matrix")) @ state.ctm
        if box := read_rectangle(form.get("/BBox")):
            inner.initial.clip_to(FillRegion.around(box, inner.initial.ctm))
        inner.initial.begin_group()
        inner.ancestors, inner.budget = (*self.ancestors, id(form)), self.budget
        return inner

    def walk(self) -> Iterator[tuple["ContentScope", Instruction, GraphicsState]]:
        """Like `steps`, and a form's own steps follow the `Do` that draws it."""
        for instruction, state in self.steps():
            yield self, instruction, state
            if instruction.operator == b"Do":
                drawn = self.drawn_by(instruction)
                if drawn is not None and is_form(drawn) and (inner := self.enter(drawn, state)):
                    yield from inner.walk()


def _end_path(state: GraphicsState, path: list[Step], known: _KnownClips) -> None:
    if (last := path[-1][1]) not in CLIPS:
        return
    # Office programs set the same clip anew around each run of text.
    key = (state.clipping, state.clip, state.ctm, *path)
    if found := known.get(key):
        state.clip, state.clipping = found
    else:
        state.clip_to(FillRegion(path, state.ctm, last == b"W*"))
        known[key] = state.clip, state.clipping


def is_form(stream: Dictionary) -> bool:
    return as_name(stream.get("/Subtype")) == "/Form"
