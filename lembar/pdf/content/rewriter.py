"""Rewrites a content stream so that some of it is drawn otherwise, and all else stays as it was.

A form, an image or a soft mask that has to change is copied first, as other pages may draw it too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lembar.pdf.content.glyphs import Glyph, GlyphRun, show_text, with_only_glyphs
from lembar.pdf.content.inline_images import inline_image
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.marked_content import (
    comments_in,
    marked_content_opening,
    marked_content_texts,
    property_list,
)
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.operators import (
    BEGINS_MARKED_CONTENT,
    BUILDS_PATH,
    CLIPS,
    ENDS_PATH,
    SHOWS_TEXT,
)
from lembar.pdf.content.paths import Path
from lembar.pdf.content.resource_usage import drop_undrawn
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.state_replay import ClipPath, StateLog
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.document import Document
from lembar.pdf.document.struct_tree.descriptions import TaggedContent, forget_descriptions
from lembar.pdf.fonts.font import FontCache
from lembar.pdf.syntax.objects import (
    Dictionary,
    Stream,
    as_dict,
    as_stream,
    put,
    resolve,
    shallow_copy,
)
from lembar.pdf.syntax.serializer import serialize_name
from lembar.pdf.syntax.streams import set_stream_data


@dataclass
class MarkedContent:
    line: int
    opening: Instruction
    texts: dict[str, str]
    """Its ActualText, Alt and the like. They go when any of its content changes."""
    is_touched: bool = False
    is_dropped: bool = False
    """Then its own two instructions are left out."""
    runs: list[GlyphRun] = field(default_factory=list)


class MovedContent(bytes):
    """Instructions that draw the same things elsewhere, so what the tags say of them holds."""


class ContentRewriter:
    """Changes nothing. A subclass answers the `new_…` questions, where None means no change."""

    enters_forms = True
    enters_masks = True
    leaves_clips = False
    """Whether it uses `log`, `clips` and `draw_unclipped` of its stream, which cost time."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.fonts = FontCache()
        self.tagged: set[TaggedContent] = set()
        """The tagged content that changed."""
        self.successors: dict[int, object] = {}
        """An edited copy, or None, by the `id` of each image or form that was replaced."""

    def rewrite(
        self, scope: ContentScope, on_top: bytes | None = None, *, into: Dictionary | None = None
    ) -> bool:
        """Changes the page or the stream itself, or its copy `into`. `on_top` is drawn after it."""
        output = RewrittenStream(self, scope)
        body = output.rewritten()
        if on_top:
            body = b"q\n%b\nQ\n%b" % (body, on_top)
        if output.is_changed or on_top is not None:
            output.save(scope.owner if into is None else into, body)
        return output.is_changed

    def finish(self) -> bool:
        """What nothing draws any more goes. Says whether tags had to forget what they said."""
        has_forgotten = forget_descriptions(self.document, self.tagged, self.successors.keys())
        drop_undrawn(self.document, self.successors)
        return has_forgotten

    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: "RewrittenStream"
    ) -> Sequence[Glyph] | None:
        """Those that stay."""
        return None

    def new_text(
        self, instruction: Instruction, run: GlyphRun, state: GraphicsState, at: "RewrittenStream"
    ) -> bytes | None:
        """It must leave the pen where the instruction did."""
        kept = self.new_glyphs(run, state, at)
        is_same = kept is None or len(kept) == len(run.glyphs)
        return None if is_same else with_only_glyphs(instruction, run, kept or ())

    def new_path(
        self, painter: Instruction, state: GraphicsState, at: "RewrittenStream"
    ) -> bytes | None:
        """All of the instructions for the scope's current path."""
        return None

    def new_xobject(
        self, drawn: Stream, state: GraphicsState, at: "RewrittenStream"
    ) -> bytes | None:
        """For an image, inline or not, and for a form before it is entered."""
        return None

    def new_form(self, form: Stream, state: GraphicsState, at: "RewrittenStream") -> Stream | None:
        """An edited copy of a form, or of a soft mask's group."""
        return at.edited_form(form, state)

    def new_instruction(self, instruction: Instruction, at: "RewrittenStream") -> bytes | None:
        """For any other."""
        return None

    def opened(self, marked: MarkedContent, at: "RewrittenStream") -> None:
        """It may be told to go, or to lose its texts."""

    def lost_texts(self, marked: MarkedContent) -> None:
        """Its glyphs now speak for themselves."""

    def replace_xobject(
        self, original: Stream, copy: Stream | None, at: "RewrittenStream"
    ) -> bytes:
        # An inline image is no object of the document, and its `id` will be another's.
        if original.reference:
            self.successors[id(original)] = copy
        return b"" if copy is None else at.add_resource("/XObject", copy) + b" Do"


class RewrittenStream:
    """One content stream, as far as it has been rewritten."""

    def __init__(
        self, rewriter: ContentRewriter, scope: ContentScope, outer: "RewrittenStream | None" = None
    ) -> None:
        self._rewriter, self.scope, self._outer = rewriter, scope, outer
        self.root: RewrittenStream = outer.root if outer else self
        """The page, if this is a form on it."""
        self.marked: list[MarkedContent] = []
        """What is open, outermost first."""
        self.is_changed = False
        self._lines: list[bytes] = []
        self._path_lines: list[int] = []
        self._added: dict[str, dict[str, object]] = {}
        self._depth = 0
        self._in_text = False
        self.log = StateLog()
        self._unclipped: list[bytes] = []
        self._has_left_clips = False

    @property
    def clips(self) -> list[ClipPath]:
        return [*(self._outer.clips if self._outer else ()), *self.log.clips]

    def draw_unclipped(self, content: bytes) -> None:
        """At this point of the page, in the state in which it began. Its names are the root's."""
        self.root._unclipped.append(content)

    def rewritten(self) -> bytes:
        """All that the content opens is closed, so that nothing of it bears on what follows."""
        for instruction, state in self.scope.steps():
            if self._rewriter.leaves_clips:
                self.log.note_move(instruction, state)
            line = self._replacement(instruction, state)
            if instruction.operator in (b"BT", b"ET"):
                self._in_text = instruction.operator == b"BT"
            if line is None:
                line = self._unchanged(instruction)
            else:
                self.is_changed = True
                for marked in self.marked:
                    marked.is_touched |= not isinstance(line, MovedContent)
            self._lines.append(line)
            if self._rewriter.leaves_clips:
                self._follow_state(instruction, state)
        closers = [b"n"] if self._path_lines else []
        if self._in_text:
            closers.append(b"ET")
        closers += [self._close() for _open in range(len(self.marked))]
        body = b"\n".join([*self._lines, *closers, *[b"Q"] * self._depth])
        return b"q\n%b\nQ" % body if self._has_left_clips else body

    def save(self, owner: Dictionary, body: bytes) -> None:
        set_content(self._rewriter.document, owner, body)
        if self._added:
            resources = shallow_copy(next(iter(self.scope.resources), Dictionary()))
            for kind, added in self._added.items():
                outer = (as_dict(level.get(kind)) for level in reversed(self.scope.resources))
                listed = {name: value for holder in outer for name, value in holder.items()}
                put(resources, {kind: listed | added})
            put(owner, {"/Resources": resources})

    def add_resource(self, kind: str, resource: object) -> bytes:
        """Gives its name."""
        added = self._added.setdefault(kind, {})
        known = [added, *(as_dict(own.get(kind)) for own in self.scope.resources[:1])]
        for name, listed in (entry for holder in known for entry in holder.items()):
            if resolve(listed) is resolve(resource):
                return serialize_name(name)
        name = f"/Edited{len(added)}"
        while name in added or self.scope.resources.holder(kind, name):
            name += "x"
        added[name] = self._rewriter.document.add(resource)
        return serialize_name(name)

    def swap_resource(self, kind: str, original: object, copy: object) -> None:
        """Under the names that the original has."""
        for resources in self.scope.resources:
            for name, listed in as_dict(resources.get(kind)).items():
                if resolve(listed) is original:
                    self._added.setdefault(kind, {})[name] = self._rewriter.document.add(copy)
                    self.is_changed = True

    def _follow_state(self, instruction: Instruction, state: GraphicsState) -> None:
        path = self.scope.path if instruction.operator in ENDS_PATH else []
        if path and path[-1].operator in CLIPS:
            self.log.clip(path, Path(path, state.ctm))
        else:
            self.log.note(instruction)
        if self._unclipped:
            drawn, self._unclipped, self._has_left_clips = b"\n".join(self._unclipped), [], True
            self._lines.append(self.log.around(drawn, state, self._in_text))

    def _replacement(self, instruction: Instruction, state: GraphicsState) -> bytes | None:
        operator, rewriter = instruction.operator, self._rewriter
        if operator in BUILDS_PATH or operator in CLIPS:
            self._path_lines.append(len(self._lines))
            return None
        if operator in SHOWS_TEXT:
            return self._text(instruction, state)
        if operator in ENDS_PATH:
            return self._path(instruction, state)
        if operator == b"BI":
            image = inline_image(instruction.source, self.scope.resources)
            return rewriter.new_xobject(image, state, self)
        if (drawn := self.scope.drawn_by(instruction)) is not None:
            line = rewriter.new_xobject(drawn, state, self)
            is_entered = line is None and is_form(drawn)
            copy = rewriter.new_form(drawn, state, self) if is_entered else None
            return line if copy is None else rewriter.replace_xobject(drawn, copy, self)
        if operator == b"gs" and rewriter.enters_masks:
            return self._soft_mask(instruction, state)
        return rewriter.new_instruction(instruction, self)

    def _unchanged(self, instruction: Instruction) -> bytes:
        """Draws the same, and keeps count of what is open. Comments are left out."""
        operator = instruction.operator
        if operator in (b"q", b"Q"):
            if operator == b"Q" and not self._depth:
                return b""
            self._depth += 1 if operator == b"q" else -1
        elif operator in BEGINS_MARKED_CONTENT:
            texts = marked_content_texts(instruction, self.scope)
            self.marked.append(MarkedContent(len(self._lines), instruction, texts))
            self._rewriter.opened(self.marked[-1], self)
        elif operator == b"EMC" and self.marked:
            return self._close()
        if operator != b"BI" and comments_in(instruction.source):
            return serialize_operands(*instruction.operands) + b" " + operator
        return bytes(instruction)

    def _close(self) -> bytes:
        marked = self.marked.pop()
        if not (marked.is_touched or marked.is_dropped):
            return b"EMC"
        self.is_changed = True
        properties = property_list(marked.opening, self.scope.resources)
        if isinstance(identifier := properties.get("/MCID"), int | float):
            self._rewriter.tagged.add((id(self.scope.owner), int(identifier)))
        if marked.is_dropped:
            self._lines[marked.line] = b""
            return b""
        if marked.texts and marked.opening.operands[0] != "/OC":
            kept = {key: value for key, value in properties.items() if key not in marked.texts}
            self._lines[marked.line] = marked_content_opening(marked.opening, kept)
            self._rewriter.lost_texts(marked)
        return b"EMC"

    def _text(self, instruction: Instruction, state: GraphicsState) -> bytes | None:
        run = show_text(instruction, state, self._rewriter.fonts[state.font])
        for marked in self.marked:
            if "/ActualText" in marked.texts:
                marked.runs.append(run)
        return self._rewriter.new_text(instruction, run, state, self)

    def _path(self, painter: Instruction, state: GraphicsState) -> bytes | None:
        lines, self._path_lines = self._path_lines, []
        replacement = self._rewriter.new_path(painter, state, self)
        if replacement is not None:
            for line in lines:
                self._lines[line] = b""
        return replacement

    def edited_form(self, form: Stream, state: GraphicsState) -> Stream | None:
        scope = self.scope.enter(form, state) if self._rewriter.enters_forms else None
        if scope is None:
            return None
        output = RewrittenStream(self._rewriter, scope, self)
        body = output.rewritten()
        if not output.is_changed:
            return None
        copy = shallow_copy(form)
        output.save(copy, body)
        return copy

    def _soft_mask(self, instruction: Instruction, state: GraphicsState) -> bytes | None:
        parameters = as_dict(self.scope.resources.find("/ExtGState", instruction.name))
        mask = as_dict(parameters.get("/SMask"))
        group = as_stream(mask.get("/G"))
        if group is None or (copy := self._rewriter.new_form(group, state, self)) is None:
            return None
        self._rewriter.successors[id(group)] = copy
        edited = {**parameters, "/SMask": {**mask, "/G": self._rewriter.document.add(copy)}}
        return self.add_resource("/ExtGState", edited) + b" gs"


def set_content(document: Document, owner: Dictionary, content: bytes) -> None:
    if isinstance(owner, Stream):
        set_stream_data(owner, content)
    else:
        put(owner, {"/Contents": document.add_stream(content)})
