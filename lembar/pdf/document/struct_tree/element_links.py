"""Reading the type and the parent of structure elements (ISO 32000, 14.7.2) by the ten thousand.

Most are of so plain a form that they need no parse, and none is kept parsed.
"""

import re

from lembar.pdf.syntax.objects import Reference, as_dict, as_name

_NAME = rb"/[\w.-]*+(?=[\s/\[(<>])"
_REFERENCE = rb"\s++(\d{1,10}+) 0 R"
_OTHER_VALUE = rb"[\s\d.R-]++|%b|\[[^\[\]()<%%]*+\]|\([^()\\]*+\)|<<[^<>()%%]*+>>" % _NAME
_PLAIN_ELEMENT = re.compile(
    rb"\s*<<(?:\s*+(?:/S\s*+(%b)|/P%b|/K%b|(?!/[SP][^\w.-])%b(?:\s*+(?:%b))))*\s*>>\s*"
    % (_NAME, _REFERENCE, _REFERENCE, _NAME, _OTHER_VALUE)
)


def links_of(element: object) -> tuple[str | None, object, int | None]:
    """Its structure type, if it has the entry; its parent; and the number that `/K` refers to."""
    if type(element) is Reference:
        store = element.store
        if plain := _PLAIN_ELEMENT.fullmatch(store.verbatim[element.number]):
            role, parent, kid = plain.groups()
            return (
                role.decode() if role else None,
                Reference(store, int(parent)) if parent else None,
                int(kid) if kid else None,
            )
    own = as_dict(peek(element))
    role, kids = as_name(own["/S"]) if "/S" in own else None, own.get("/K")
    return role, own.get("/P"), kids.number if type(kids) is Reference else None


def peek(value: object) -> object:
    """Like `resolve`, for reading alone."""
    return value.store.peek(value.number) if type(value) is Reference else value
