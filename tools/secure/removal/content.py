"""Rewriting instructions so that something is no longer drawn and all else stays where it was."""

from collections.abc import Iterable
from typing import Any

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.content.glyphs import Glyph, Run
from tools.core.content.operands import spell, spell_all
from tools.core.content.resources import Resources
from tools.core.content.tokenizer import Instruction
from tools.core.document import Document
from tools.core.objects import as_bytes, as_dict, put, resolve
from tools.core.streams import set_stream_data

BUILDS_PATH = {b"m": 2, b"l": 2, b"c": 6, b"v": 4, b"y": 4, b"re": 4, b"h": 0}
"""With the count of each one's operands."""
CLIPS = (b"W", b"W*")
FILLS = frozenset((b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"))
STROKES = frozenset((b"S", b"s", b"B", b"B*", b"b", b"b*"))
ENDS_PATH = FILLS | STROKES | {b"n"}
OPENS_SPAN = (b"BMC", b"BDC")


def showing_only(instruction: Instruction, run: Run, kept: Iterable[Glyph]) -> bytes:
    """One gap stands for each stretch of removed glyphs, so that their own widths are gone too."""
    items: list[bytes | float] = []
    string, pen = bytearray(), 0.0
    stops = [*((one.character.code, one.start, one.end) for one in kept), (b"", run.length, 0)]
    for code, start, end in stops:
        if abs(start - pen) > 1e-6 and run.size:
            items += [bytes(string), round((pen - start) * 1000 / run.size, 3)]
            string.clear()
        string += code
        pen = end
    if string:
        items.append(bytes(string))
    return _line_move(instruction) + spell(items) + b"TJ"


def _line_move(instruction: Instruction) -> bytes:
    if instruction.operator == b'"' and (spacings := instruction.numbers(2)):
        return b"%b Tw %b Tc T* " % (spell(spacings[0]), spell(spacings[1]))
    return b"T* " if instruction.operator in (b"'", b'"') else b""


def span_properties(instruction: Instruction, resources: Resources) -> dict[str, Any]:
    """Of marked content, whether written in place or named. Strings are bytes."""
    operands = instruction.operands
    if len(operands) < 2:
        return {}
    if isinstance(operands[-1], dict):
        return operands[-1]
    named = as_dict(resources.find("/Properties", instruction.name))
    return {key: as_bytes(value) or resolve(value) for key, value in named.items()}


def span_opening(instruction: Instruction, properties: dict[str, Any]) -> bytes:
    """The instruction with these properties in place. Only plain ones are kept."""
    plain = {key: value for key, value in properties.items() if isinstance(value, _PLAIN)}
    return spell_all(instruction.operands[0], plain) + instruction.operator


def set_content(document: Document, owner: DictionaryObject, content: bytes) -> None:
    if isinstance(owner, StreamObject):
        set_stream_data(owner, content)
    else:
        put(owner, {"/Contents": document.add_stream(content)})


_PLAIN = (int, float, str, bytes)
