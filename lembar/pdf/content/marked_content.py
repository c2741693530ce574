"""Marked content (ISO 32000, 14.6), and the other words in a content stream that are not drawn."""

import re
from typing import Any

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.resources import Resources
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.syntax.objects import Dictionary, as_bytes, as_dict, as_text, resolve


def property_list(instruction: Instruction, resources: Resources) -> dict[str, Any]:
    """Of marked content, whether written in place or named. Strings are bytes."""
    operands = instruction.operands
    if len(operands) < 2:
        return {}
    if isinstance(operands[-1], dict):
        return operands[-1]
    named = as_dict(resources.find("/Properties", instruction.name))
    return {key: as_bytes(value) or resolve(value) for key, value in named.items()}


def marked_content_opening(instruction: Instruction, properties: dict[str, Any]) -> bytes:
    """The instruction with these properties in place. Only plain ones are kept."""
    plain = {key: value for key, value in properties.items() if isinstance(value, _PLAIN_TYPES)}
    return serialize_operands(instruction.operands[0], plain) + instruction.operator


_PLAIN_TYPES = (int, float, str, bytes)


_LANGUAGE = rb"(?:/Lang ?\([\w-]*\)\s*)?"
_TAG_AND_MCID_ONLY = re.compile(
    rb"\s*/[\w#]+\s*(?:<<\s*%b/MCID (\d{1,9})\s*%b>>\s*)?" % (_LANGUAGE, _LANGUAGE)
)
_COMMENT = re.compile(rb"(?:^|\s)%([^\r\n]*)")


def mcid_and_texts(
    instruction: Instruction, scope: ContentScope
) -> tuple[int | None, dict[str, str]]:
    """Its MCID, by which a tag refers to it, and those of its properties that are words."""
    if plain := _TAG_AND_MCID_ONLY.fullmatch(instruction.source):
        return int(plain[1]) if plain[1] else None, {}
    properties = property_list(instruction, scope.resources)
    identifier = properties.get("/MCID")
    return int(identifier) if isinstance(identifier, int | float) else None, {
        key: as_text(value)
        for key, value in properties.items()
        if isinstance(value, bytes) and key != "/Lang"
    }


def marked_content_texts(instruction: Instruction, scope: ContentScope) -> dict[str, str]:
    return mcid_and_texts(instruction, scope)[1]


def comments_in(source: bytes) -> list[str]:
    found = _COMMENT.findall(source) if b"%" in source else []
    return [comment.decode("latin-1") for comment in found]


def optional_content_of(opening: Instruction, resources: Resources) -> Dictionary | None:
    """The layer, or the rule over layers, that marked content belongs to."""
    is_layer = b"/OC" in opening.source and opening.operands[:1] == ["/OC"]
    return resources.find("/Properties", opening.name) if is_layer else None
