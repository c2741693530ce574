"""Rewrites a content stream without what lies under the marks.

A form, an image or a soft mask that has to change is copied first, as other pages may draw it too.
"""

from dataclasses import dataclass, field

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.content.glyphs import SHOWS_TEXT, Glyph, Run, show
from tools.core.content.inline_images import inline_image
from tools.core.content.operands import spell, spell_all
from tools.core.content.state import State
from tools.core.content.tokenizer import Instruction
from tools.core.content.walker import Scope, is_form
from tools.core.images.xobjects import is_stencil
from tools.core.objects import as_dict, as_stream, put, shallow_copy
from tools.secure.redaction.edits import Edits, Target
from tools.secure.redaction.glyph_text import comments_in, span_texts
from tools.secure.redaction.marks import Marks, contains, grown
from tools.secure.redaction.paths import Path
from tools.secure.redaction.pixels import UNIT_SQUARE, overwritten
from tools.secure.redaction.tiles import require_plain_paint
from tools.secure.removal import content

_COVERED = 0.2
"""The share of a glyph's middle that must be under the marks for it to go."""
_SAME_PLACE = 0.1
"""In ems. PDFium rounds widths, so it drifts along a line."""


@dataclass
class _Span:
    line: int
    opening: Instruction
    texts: dict[str, str]
    is_touched: bool = False
    runs: list[Run] = field(default_factory=list)


async def clear(edits: Edits, scope: Scope, target: Target, *, paint: bool) -> None:
    """Changes the scope's page or stream itself, and with `paint` draws the marks over it."""
    editor = _Editor(edits, scope, target)
    body = await editor.rewrite()
    if paint and target.marks:
        body = b"q\n%b\nQ\n%b" % (body, target.marks.painted())
    editor.save(scope.owner, body)


class _Editor:
    def __init__(self, edits: Edits, scope: Scope, target: Target) -> None:
        self._edits, self._scope, self._target = edits, scope, target
        self._marks = target.marks
        self._lines: list[bytes] = []
        self._path: dict[int, Instruction] = {}
        self._spans: list[_Span] = []
        self._added: dict[str, dict[str, object]] = {}
        self._depth = 0
        self._in_text = False
        self.is_changed = False

    async def rewrite(self) -> bytes:
        """All that the content opens is closed, so that nothing of it bears on what follows."""
        for instruction, state in self._scope.steps():
            replacement = await self._replace(instruction, state)
            if replacement is None:
                self._lines.append(self._unchanged(instruction))
            else:
                self._touch()
                self._lines.append(replacement)
        closers = [b"n"] * bool(self._path) + [b"ET"] * self._in_text + [b"EMC"] * len(self._spans)
        while self._spans:
            self._close_span()
        return b"\n".join([*self._lines, *closers, *[b"Q"] * self._depth])

    def save(self, owner: DictionaryObject, body: bytes) -> None:
        content.set_content(self._edits.document, owner, body)
        if self._added:
            resources = shallow_copy(next(iter(self._scope.resources), DictionaryObject()))
            for kind, added in self._added.items():
                outer = (as_dict(one.get(kind)) for one in reversed(self._scope.resources))
                listed = {name: value for holder in outer for name, value in holder.items()}
                put(resources, {kind: listed | added})
            put(owner, {"/Resources": resources})

    async def _replace(self, instruction: Instruction, state: State) -> bytes | None:
        operator = instruction.operator
        if operator in content.BUILDS_PATH or operator in content.CLIPS:
            self._path[len(self._lines)] = instruction
        elif operator in SHOWS_TEXT:
            return self._text(instruction, state)
        elif operator in content.ENDS_PATH:
            return self._end_path(instruction, state)
        elif operator == b"BI":
            return await self._image(inline_image(instruction.source, self._scope.resources), state)
        elif operator == b"gs":
            return await self._soft_mask(instruction, state)
        elif (drawn := self._scope.drawn_by(instruction)) is not None:
            return await self._xobject(drawn, state)
        return None

    def _unchanged(self, instruction: Instruction) -> bytes:
        """Draws the same, and keeps count of what is open. Comments are left out."""
        operator = instruction.operator
        if operator in (b"q", b"Q"):
            if operator == b"Q" and not self._depth:
                return b""
            self._depth += 1 if operator == b"q" else -1
        elif operator in (b"BT", b"ET"):
            self._in_text = operator == b"BT"
        elif operator in content.OPENS_SPAN:
            texts = span_texts(instruction, self._scope)
            self._spans.append(_Span(len(self._lines), instruction, texts))
        elif operator == b"EMC" and self._spans:
            self._close_span()
        elif operator == b"DP" and self._holds_match(span_texts(instruction, self._scope)):
            self.is_changed = True
            return b""
        if operator != b"BI" and comments_in(instruction.source):
            return spell_all(*instruction.operands) + b" " + operator
        return bytes(instruction)

    def _touch(self) -> None:
        self.is_changed = True
        for span in self._spans:
            span.is_touched = True

    def _close_span(self) -> None:
        span = self._spans.pop()
        if not (span.is_touched or self._holds_match(span.texts)):
            return
        properties = content.span_properties(span.opening, self._scope.resources)
        if span.is_touched and isinstance(identifier := properties.get("/MCID"), int | float):
            self._edits.tagged.add((id(self._scope.owner), int(identifier)))
        if span.texts and span.opening.operands[0] != "/OC":
            kept = {key: value for key, value in properties.items() if key not in span.texts}
            self._lines[span.line] = content.span_opening(span.opening, kept)
            self._target.disturbed += [run.bounds for run in span.runs]
            self.is_changed = True

    def _holds_match(self, texts: dict[str, str]) -> bool:
        return any(map(self._edits.matcher.find, texts.values()))

    def _text(self, instruction: Instruction, state: State) -> bytes | None:
        run = show(instruction, state, self._edits.fonts[state.font])
        replaced = [span for span in self._spans if "/ActualText" in span.texts]
        for span in replaced:
            span.runs.append(run)
        near = self._marks.touching(run.bounds)
        if not near:
            return None
        # Within a replacement text PDFium gives every letter the first glyph's origin.
        origins = Marks() if replaced else self._target.origins.touching(run.bounds)
        kept = []
        for glyph in run.glyphs:
            if _is_covered(run, glyph, near, origins):
                self._target.disturbed.append(run.box_of(glyph))
            else:
                kept.append(glyph)
        return content.showing_only(instruction, run, kept) if len(kept) < len(run.glyphs) else None

    def _end_path(self, painter: Instruction, state: State) -> bytes | None:
        steps, self._path = self._path, {}
        built = (step for step in steps.values() if step.operator in content.BUILDS_PATH)
        path = Path(built, state.matrix)
        if (extent := path.bounds) is None or not self._marks.touching(extent):
            return None
        if painter.operator in content.FILLS:
            require_plain_paint(state.fill_pattern, self._scope, extent, self._marks)
        if painter.operator in content.STROKES:
            require_plain_paint(state.stroke_pattern, self._scope, extent, self._marks)
        if not path.cut(self._marks):
            return None
        for line in steps:
            self._lines[line] = b""
        clips = [step.operator for step in steps.values() if step.operator in content.CLIPS]
        if rest := bytes(path):
            return b" ".join([rest, *clips, painter.operator])
        return b"0 0 0 0 re W n" if clips else b""

    async def _xobject(self, drawn: StreamObject, state: State) -> bytes | None:
        if not is_form(drawn):
            return await self._image(drawn, state)
        copy = await self._edited_form(drawn, state)
        return None if copy is None else self._add("/XObject", copy) + b" Do"

    async def _edited_form(self, form: StreamObject, state: State) -> StreamObject | None:
        scope = self._scope.enter(form, state)
        if scope is None:
            return None
        editor = _Editor(self._edits, scope, self._target)
        body = await editor.rewrite()
        if not editor.is_changed:
            return None
        copy = shallow_copy(form)
        self._edits.note_changed(form, copy)
        editor.save(copy, body)
        return copy

    async def _image(self, image: StreamObject, state: State) -> bytes | None:
        extent = state.matrix.rectangle(UNIT_SQUARE)
        near = self._marks.touching(extent)
        if not near:
            return None
        if is_stencil(image):
            require_plain_paint(state.fill_pattern, self._scope, extent, near)
        if any(contains(mark, extent) for mark in near) or not state.matrix.determinant:
            self._edits.note_changed(image, None)
            return b""
        copy = await overwritten(self._edits.document, image, state.matrix, near)
        if copy is None:
            return None
        self._edits.note_changed(image, copy)
        return self._add("/XObject", copy) + b" Do"

    async def _soft_mask(self, instruction: Instruction, state: State) -> bytes | None:
        settings = as_dict(self._scope.resources.find("/ExtGState", instruction.name))
        mask = as_dict(settings.get("/SMask"))
        group = as_stream(mask.get("/G"))
        copy = None if group is None else await self._edited_form(group, state)
        if copy is None:
            return None
        edited = {**settings, "/SMask": {**mask, "/G": self._edits.document.add(copy)}}
        return self._add("/ExtGState", edited) + b" gs"

    def _add(self, kind: str, resource: object) -> bytes:
        added = self._added.setdefault(kind, {})
        name = f"/Edited{len(added)}"
        while name in added or self._scope.resources.holder(kind, name):
            name += "x"
        added[name] = self._edits.document.add(resource)
        return spell(name)


def _is_covered(run: Run, glyph: Glyph, marks: Marks, origins: Marks) -> bool:
    origin = run.point(glyph.start)
    slack = _SAME_PLACE * abs(run.em) * run.matrix.scale
    is_named = bool(origins.touching(grown((*origin, *origin), slack, slack)))
    return is_named or marks.share_of(run.core_of(glyph)) >= _COVERED
