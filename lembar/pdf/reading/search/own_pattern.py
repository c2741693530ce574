"""A regular expression that the person writes.

Nothing can interrupt `re` in a browser's worker, so an expression that could run away is refused
before it runs, by counting the ways in which it can fail at one place.
"""

import re
import sys
import warnings
from collections.abc import Iterator
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.base.typed_values import TypedValue

_FLAGS = re.IGNORECASE | re.MULTILINE
_MOST_REPEATS = 200
_MOST_WAYS = 2000
_HASHES = re.compile(r"(?<![\\#])#{2,}")
_ANY_SPACE = (_parser.IN, [(_parser.CATEGORY, _parser.CATEGORY_SPACE)])
_SAMPLE = "".join(map(chr, range(256))) + "яЯ中ب٣’–\u2003"

Node = tuple[Any, Any]
Starts = frozenset[str]


class OwnPattern(TypedValue):
    """A run of `#` is that many digits, and a space is also the end of a line."""

    longest = 300

    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        source = _HASHES.sub(lambda hashes: rf"\d{{{len(hashes[0])}}}", typed.strip())
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = _parser.parse(source, _FLAGS)
            _bound(tree)
            ways, _starts = _Ways(tree).of(tree, frozenset())
            self._expression: re.Pattern[str] = _compiler.compile(tree, _FLAGS)
        except (re.error, OverflowError, RecursionError) as error:
            message = _(
                "The pattern has a typing mistake. Check its brackets, and put \\ before any of "
                "( ) [ ] * + ? that stands for itself."
            )
            detail = _("Technical detail: {error}", error=str(error))
            raise InvalidInput(message, detail) from None
        if not tree.getwidth()[0]:
            raise InvalidInput(
                _("The pattern also matches nothing at all. Give it a part that must be there.")
            )
        if ways > _MOST_WAYS:
            raise InvalidInput(
                _(
                    "The pattern could take for ever, as its repeats can match the same text in "
                    "many ways. Take out a repeat inside another, or use fewer of * and +."
                )
            )

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        return (found.span() for found in self._expression.finditer(text))


def _bound(nodes: Any) -> None:
    """Gives each endless repeat an end, and lets each space be any space."""
    for at, (kind, value) in enumerate(nodes):
        if (kind, value) == (_parser.LITERAL, ord(" ")):
            nodes[at] = _ANY_SPACE
        elif kind.name.endswith("_REPEAT"):
            least, most, body = value
            if least > _MOST_REPEATS:
                raise OverflowError(f"more than {_MOST_REPEATS} repeats")
            nodes[at] = kind, (least, min(most, _MOST_REPEATS), body)
        for inner in _parts(value):
            _bound(inner)


def _parts(value: object) -> list[Any]:
    if isinstance(value, _parser.SubPattern):
        return [value]
    return [it for item in value for it in _parts(item)] if isinstance(value, tuple | list) else []


class _Ways:
    """A choice counts only where the next character cannot settle it."""

    def __init__(self, tree: Any) -> None:
        codes = (int(it) for it in re.findall(r"\d+", repr(tree)))
        named = "".join(chr(code) for code in codes if code <= sys.maxunicode)
        self._alphabet, self._state = _SAMPLE + named, tree.state
        self._firsts: dict[int, Starts] = {}

    def of(self, nodes: Any, then: Starts) -> tuple[float, Starts]:
        """With the characters that can come first. `then` are those that can follow the nodes."""
        ways = 1.0
        for node in reversed(nodes):
            own, then = self._of_node(node, then)
            ways *= own
        return ways, then

    def _of_node(self, node: Node, then: Starts) -> tuple[float, Starts]:
        name, parts = node[0].name, _parts(node[1])
        if name in ("LITERAL", "NOT_LITERAL", "IN", "ANY"):
            one = _compiler.compile(_parser.SubPattern(self._state, [node]), _FLAGS | re.DOTALL)
            return 1, frozenset(filter(one.match, self._alphabet))
        if name.endswith("_REPEAT"):
            return self._of_repeat(node[1], then)
        if not parts:
            # An anchor or a reference to a group may fail, whatever comes next.
            return 1, then if name == "AT" and then else frozenset(self._alphabet)
        counts, starts = zip(*(self.of(part, then) for part in parts), strict=True)
        if name.startswith("ASSERT"):
            return self.of(parts[0], frozenset(self._alphabet))[0], frozenset(self._alphabet)
        first = frozenset().union(*starts)
        is_settled = sum(map(len, starts)) == len(first) and all(starts)
        return max(counts) if is_settled else sum(counts), first

    def _of_repeat(self, repeat: tuple[int, int, Any], then: Starts) -> tuple[float, Starts]:
        least, most, body = repeat
        first = self._first(body)
        each = self.of(body, first | then if most > 1 else then)[0]
        may_be_empty = not body.getwidth()[0]
        lengths = most - least + 1 if first & then or may_be_empty else 1
        ways = lengths * min(each, _MOST_WAYS + 1) ** min(most, 20)
        return ways, first if least and not may_be_empty else first | then

    def _first(self, body: Any) -> Starts:
        """Remembered, as each repeat would double the work for those inside it."""
        if id(body) not in self._firsts:
            self._firsts[id(body)] = self.of(body, frozenset())[1]
        return self._firsts[id(body)]
