"""Reads every content stream once: repairs its syntax (6.1.13, 6.2.2), and notes what it uses."""

import re
from dataclasses import dataclass, field
from typing import Any

from lembar.base.host import Track
from lembar.pdf.content.inline_images import inline_image
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.resources import Resources
from lembar.pdf.content.rewriter import set_content
from lembar.pdf.content.state import INVISIBLE, STATE_CHANGES, GraphicsState
from lembar.pdf.content.tokenizer import Instruction, instructions
from lembar.pdf.document.annotations.entries import annotations_of, appearances
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.operations.pdfa.objects import INTENTS, within_limits
from lembar.pdf.operations.pdfa.refusal import exceeds_implementation_limit
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_bool,
    as_dict,
    as_list,
    as_name,
    as_stream,
    ensure_dict,
    put,
)
from lembar.pdf.syntax.scanner import REGULAR, STRING
from lembar.pdf.syntax.streams import filters_of

# ISO 32000, annex A.
_OPERATORS = frozenset(
    b"b B b* B* BDC BI BMC BT BX c cm CS cs d d0 d1 Do DP EMC ET EX f F f* G g gs h i j J K k l m "
    b"M MP n q Q re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W W* "
    b"y ' \"".split()
)
_RESOURCE_KINDS = {
    b"Tf": "/Font",
    b"Do": "/XObject",
    b"gs": "/ExtGState",
    b"sh": "/Shading",
    **dict.fromkeys((b"cs", b"CS"), "/ColorSpace"),
    **dict.fromkeys((b"scn", b"SCN"), "/Pattern"),
    **dict.fromkeys((b"BDC", b"DP"), "/Properties"),
}
_DEVICE_SPACES = {
    b"rg": "/DeviceRGB",
    b"RG": "/DeviceRGB",
    b"k": "/DeviceCMYK",
    b"K": "/DeviceCMYK",
}
_TEXT_STATE = frozenset((b"Tf", b"Tr", b"Tc", b"Tw", b"gs"))
_NOTEWORTHY = {*_RESOURCE_KINDS, *_DEVICE_SPACES, *_TEXT_STATE, *SHOWS_TEXT, b"q", b"Q"}
_PLAIN_OPERANDS = re.compile(
    rb"(?>[\s\[\]]++|[-+]?(?:\d{1,9}+(?>\.\d{0,29}+)?+|\.\d{1,29}+)(?![-+.\d])|/%b{0,127}+|%b|<<|>>"
    rb"|<(?>[0-9A-Fa-f]{2}|\s)*+>|true|false|null)*+" % (REGULAR, STRING),
    re.DOTALL,
)
"""Operands that need no repair: numbers and names within the limits, and well-formed strings."""
_INLINE_DICTIONARY_BYTES = 400
"""Enough of an inline image to hold its entries."""
_ENDS_WITH_OPERATOR = re.compile(rb"[A-Za-z*'\"]")
_LONG_OPERANDS = 32_000
_DEEPEST_Q_NESTING = 28
_HELVETICA = {"/Type": Name.Font, "/Subtype": Name.Type1, "/BaseFont": Name.Helvetica}


@dataclass
class FontUse:
    font: Dictionary
    strings: set[bytes] = field(default_factory=set)
    visible: set[bytes] = field(default_factory=set)
    """Those of the strings that are painted somewhere."""
    shown_in: dict[int, "SurveyedStream"] = field(default_factory=dict)


@dataclass
class SurveyedStream:
    owner: Dictionary
    outer: Resources
    initial: GraphicsState
    holder: Dictionary
    """What has its resources: the owner, or the font of a Type 3 glyph."""

    def scope(self) -> ContentScope:
        scope = ContentScope.of(self.owner, self.outer.within(self.holder))
        scope.initial = self.initial
        return scope


class ContentSurvey:
    def __init__(self, document: Document, track: Track) -> None:
        self._document = document
        self.fonts: dict[int, FontUse] = {}
        self.device_spaces: set[str] = set()
        self.contents: list[SurveyedStream] = []
        self._seen: set[tuple[int, ...]] = set()
        self._pending: list[SurveyedStream] = []
        defaults = Resources((as_dict(form_of(document).get("/DR")),))
        for annotation in annotations_of(document):
            for appearance in appearances(annotation):
                self._enqueue(appearance, defaults)
        for page in track(document.pages):
            self._enqueue(page, Resources())
            while self._pending:
                self._read(self._pending.pop())

    def _enqueue(
        self,
        owner: Dictionary | None,
        outer: Resources,
        state: GraphicsState | None = None,
        holder: Dictionary | None = None,
    ) -> None:
        state = state.copy() if state else GraphicsState()
        key = id(owner), id(state.font), state.render_mode == INVISIBLE
        if owner is not None and key not in self._seen:
            self._seen.add(key)
            self._pending.append(
                SurveyedStream(owner, outer, state, owner if holder is None else holder)
            )

    def _read(self, content: SurveyedStream) -> None:
        self.contents.append(content)
        ensure_dict(content.holder, "/Resources")
        scope, state = content.scope(), content.initial.copy()
        saved: list[GraphicsState] = []
        repaired: dict[int, bytes] = {}
        for index, instruction in enumerate(instructions(scope.content)):
            operator, source = instruction.operator, instruction.source
            if operator not in _OPERATORS:
                repaired[index] = b""
            elif operator in (b"BI", b"ri"):
                repaired |= self._repair_intent_or_image(
                    index, instruction, content, scope.resources
                )
            elif len(source) > _LONG_OPERANDS or not _PLAIN_OPERANDS.fullmatch(source):
                repaired[index] = in_plain_syntax(instruction)
            if operator == b"q":
                saved.append(state.copy())
                if len(saved) > _DEEPEST_Q_NESTING:
                    raise exceeds_implementation_limit()
            elif operator == b"Q":
                state = saved.pop() if saved else state
            elif operator in _NOTEWORTHY:
                self._note(instruction, state, content, scope.resources)
        if repaired or not _ENDS_WITH_OPERATOR.search(scope.content.rstrip()[-1:] or b"Q"):
            lines = (
                repaired.get(at, bytes(it)) for at, it in enumerate(instructions(scope.content))
            )
            set_content(self._document, content.owner, b"\n".join(lines))

    def _note(
        self,
        instruction: Instruction,
        state: GraphicsState,
        content: SurveyedStream,
        outer: Resources,
    ) -> None:
        operator = instruction.operator
        if operator in SHOWS_TEXT:
            self._note_text(instruction, state, content, outer)
        elif operator in _DEVICE_SPACES:
            self.device_spaces.add(_DEVICE_SPACES[operator])
        elif operator in _RESOURCE_KINDS and b"/" in instruction.source:
            name_at = -2 if operator == b"Tf" else -1  # A font's name is followed by its size.
            name = next(iter(instruction.operands[name_at:]), None)
            if isinstance(name, str):
                self._note_resource(_RESOURCE_KINDS[operator], name, state, content, outer)
        if operator in _TEXT_STATE:
            STATE_CHANGES[operator](state, instruction, outer.within(content.holder))

    def _note_text(
        self,
        instruction: Instruction,
        state: GraphicsState,
        content: SurveyedStream,
        outer: Resources,
    ) -> None:
        if (font := state.font) is None:
            return
        if id(font) not in self.fonts:
            self.fonts[id(font)] = FontUse(font)
            for glyph in as_dict(font.get("/CharProcs")).values():
                self._enqueue(as_stream(glyph), outer, holder=font)
        use, shown = self.fonts[id(font)], next(reversed(instruction.operands), None)
        strings = [it for it in as_list(shown) if it and type(it) is bytes]
        use.strings.update(strings)
        use.shown_in[id(content.owner)] = content
        if state.render_mode != INVISIBLE:
            use.visible.update(strings or [b""])

    def _note_resource(
        self, kind: str, name: str, state: GraphicsState, content: SurveyedStream, outer: Resources
    ) -> None:
        """A stream may not lean on the resources of what draws it, so it gets its own entry."""
        own = as_dict(content.holder["/Resources"])
        if name not in as_dict(own.get(kind)):
            found = outer.holder(kind, name).get(name)
            if found is None and kind == "/Font":
                found = self._document.add(_HELVETICA)  # As viewers do.
            if found is None:
                self.device_spaces.add(name)
                return
            put(ensure_dict(own, kind), {name: found})
        resource = as_dict(as_dict(own[kind])[name])
        if kind == "/ExtGState":
            self._enqueue(as_stream(as_dict(resource.get("/SMask")).get("/G")), outer)
        elif isinstance(resource, Stream) and kind == "/Pattern":
            self._enqueue(resource, outer)
        elif isinstance(resource, Stream) and is_form(resource):
            self._enqueue(resource, outer, state)

    def _repair_intent_or_image(
        self, index: int, instruction: Instruction, content: SurveyedStream, outer: Resources
    ) -> dict[int, bytes]:
        if instruction.operator == b"ri":
            return {} if instruction.name in INTENTS else {index: b"/RelativeColorimetric ri"}
        image = inline_image(instruction.source, outer)
        spaces = [it for it in as_list(image.get("/ColorSpace")) if isinstance(it, str)]
        self.device_spaces.update(spaces)
        conforms = (
            not as_bool(image.get("/Interpolate"))
            and {"/LZWDecode", "/Crypt", "/JPXDecode", "/JBIG2Decode"}.isdisjoint(filters_of(image))
            and as_name(image.get("/Intent")) in ("", *INTENTS)
        )
        for name in re.findall(
            rb"/(?:CS|ColorSpace)\s*(/[\w.+-]+)", instruction.source[:_INLINE_DICTIONARY_BYTES]
        ):
            self._note_resource("/ColorSpace", name.decode(), content.initial, content, outer)
        if conforms:
            return {}
        # As an object of its own, it is repaired with the other images.
        listed = ensure_dict(as_dict(content.holder["/Resources"]), "/XObject")
        reference = self._document.add(image)
        listed[name := Name(f"/Inline{reference.number}")] = reference
        return {index: name.encode() + b" Do"}


def in_plain_syntax(instruction: Instruction) -> bytes:
    return serialize_operands(*_bounded(instruction.operands)) + b" " + instruction.operator


def _bounded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_bounded, value))
    if isinstance(value, dict):
        return {within_limits(key): _bounded(item) for key, item in value.items()}
    return within_limits(value)
