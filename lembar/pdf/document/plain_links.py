"""Where a link or an action leads, told from its bytes. A manual has thousands, all much alike.

Only the usual entries are understood (ISO 32000, 12.5.6.5 and 12.6.4). Any other gives None, and
the object is then parsed.
"""

import re

from lembar.pdf.syntax.objects import Reference

Target = bytes | int
"""The name of a destination, or the object number of a page."""
WEB_ADDRESS: Target = b""

_OBJECT = rb"\s+(\d{1,10})\s+0\s+R"
_PAGE_AND_VIEW = rb"\[\s*(\d{1,10})\s+0\s+R[-\w\s/.]*+\]"
_DESTINATION = rb"\s*(?:\(([^()\\\r]++)\)|/([-\w.]++)|%b)" % _PAGE_AND_VIEW
"""A string, a name, or a page."""
_EXPLICIT = re.compile(rb"(?:<<\s*/D\s*)?%b\s*(?:>>)?" % _PAGE_AND_VIEW)


def _action(kind: bytes, entry: bytes) -> re.Pattern[bytes]:
    """With its entries in any order."""
    others = rb"(?:\s*/(?:Type\s*/Action|S\s*/%b))*" % kind
    return re.compile(rb"<<(?=(?s:.*)/S\s*/%b)%b\s*%b%b\s*>>" % (kind, others, entry, others))


_GO_TO = _action(b"GoTo", rb"/D" + _DESTINATION)
_URI = _action(b"URI", rb"/URI\s*\((?:[^()\\]|\\.)*\)")
_LOOKS = (
    rb"((?:\s*+/(?:(?:Type|Subtype|H)\s*+/\w++|(?:Rect|Border|C|QuadPoints)\s*+\[[-\d\s.]*+\]"
    rb"|Contents\s*+(?:<[\dA-Fa-f]*+>|\([^()\\/]*+\))"
    rb"|F\s++\d++|BS(?:\s*+<<[\w\s/.]*+>>|\s++\d++\s++0\s++R)|P\s++\d++\s++0\s++R))*)"
)
_LINK = re.compile(
    rb"<<%b\s*/(?:Dest%b|A(?:%b|\s*(<<[^<>]*+>>)))%b\s*>>" % (_LOOKS, _DESTINATION, _OBJECT, _LOOKS)
)
_IS_LINK = re.compile(rb"/Subtype\s*/Link\b")
_PAGE = re.compile(rb"/P" + _OBJECT)


def explicit_target(destination: object) -> int | None:
    """Of a destination that holds only a page and a view."""
    found = _EXPLICIT.fullmatch(_body(destination))
    return int(found[1]) if found else None


def action_target(action: object) -> Target | None:
    return _action_target(_body(action))


def link_target(link: Reference, page_number: int) -> Target | None:
    """None too if it says that it is on any page but that one."""
    found = _LINK.fullmatch(_body(link))
    if not found:
        return None
    before, string, name, page, action_number, action, after = found.groups()
    looks = before + after
    if not _IS_LINK.search(looks) or any(int(it) != page_number for it in _PAGE.findall(looks)):
        return None
    if action_number or action:
        return _action_target(action or link.store.verbatim[int(action_number)])
    return string or name or int(page)


def _action_target(body: bytes) -> Target | None:
    if found := _GO_TO.fullmatch(body):
        return found[1] or found[2] or int(found[3])
    return WEB_ADDRESS if _URI.fullmatch(body) else None


def _body(value: object) -> bytes:
    body: bytes = value.store.verbatim[value.number] if type(value) is Reference else b""
    return body
