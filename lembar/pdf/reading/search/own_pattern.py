"""A regular expression that the person writes.

Nothing can interrupt `re` in a browser's worker, so an expression that could run away is refused
before it runs, by counting the ways in which it can fail at one place.
"""

import codecs
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.base.typed_values import TypedValue
from lembar.pdf.reading.search.pattern_syntax import (
    Anchor,
    Branches,
    CharacterMatch,
    Group,
    Node,
    Repeat,
    parse,
    unparse,
)

_FLAGS = re.IGNORECASE | re.MULTILINE
_FLAG_LETTERS = {"a": re.ASCII, "i": re.IGNORECASE, "x": re.VERBOSE}
"""Those that change what a character matches, or how the source is read."""
_MOST_REPEATS = 200
_MOST_WAYS = 2000
_REPEATS_COUNTED = 20
"""With two ways in each, that many are already far too many."""
_HASHES = re.compile(r"(?<![\\#])#{2,}")
_SPACES = (" ", r"\ ", "[ ]", r"\x20")
_CODE_ESCAPE = re.compile(r"\\(?:x..|u.{4}|U.{8}|N\{[^}]+\}|[0-7]{3})")
_SAMPLE = "".join(map(chr, range(256))) + "яЯ中ب٣’–\u2003"

Starts = frozenset[str]


class OwnPattern(TypedValue):
    """A run of `#` is that many digits, and a space is also the end of a line."""

    longest = 300

    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        source = _HASHES.sub(lambda hashes: rf"\d{{{len(hashes[0])}}}", typed.strip())
        try:
            with warnings.catch_warnings(action="ignore"):
                flags = re.compile(source, _FLAGS).flags
                letters = frozenset(it for it, flag in _FLAG_LETTERS.items() if flags & flag)
                whole = Group("(?:", _bounded(parse(source, letters)))
                ways, _starts = _Ways(source).of([whole], frozenset())
                self._expression = re.compile(unparse(whole.branches), flags)
        except (re.error, OverflowError, RecursionError, ValueError) as error:
            message = _(
                "The pattern has a typing mistake. Check its brackets, and put \\ before any of "
                "( ) [ ] * + ? that stands for itself."
            )
            detail = _("Technical detail: {error}", error=str(error))
            raise InvalidInput(message, detail) from None
        if _may_be_empty(whole):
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


def _bounded(branches: Branches) -> Branches:
    """Gives each endless repeat an end, and lets each space be any space."""
    return [[_bounded_node(node) for node in nodes] for nodes in branches]


def _bounded_node(node: Node) -> Node:
    if isinstance(node, CharacterMatch) and node.source in _SPACES:
        return node._replace(source=r"\s")
    if isinstance(node, Repeat):
        if node.least > _MOST_REPEATS:
            raise OverflowError(f"more than {_MOST_REPEATS} repeats")
        most = _MOST_REPEATS if node.most is None else min(node.most, _MOST_REPEATS)
        return node._replace(body=_bounded_node(node.body), most=most)
    if not isinstance(node, Group):
        return node
    branches = _bounded(node.branches)
    characters = [it[0] for it in branches if len(it) == 1 and isinstance(it[0], CharacterMatch)]
    if len(characters) == len(branches) > 1 and not node.is_conditional:
        # Whichever of `(\w|_)` matches, the rest goes the same way, so no other need be tried.
        branches = [[CharacterMatch(f"(?>{unparse(branches)})", characters[0].flags)]]
    return node._replace(branches=branches)


def _may_be_empty(node: Node) -> bool:
    if isinstance(node, Repeat):
        return not node.least or _may_be_empty(node.body)
    if isinstance(node, Group) and not node.is_lookaround:
        return any(all(map(_may_be_empty, nodes)) for nodes in _choices(node))
    return not isinstance(node, CharacterMatch)


def _choices(group: Group) -> Branches:
    """A conditional with one branch has an empty one too."""
    return [*group.branches, []][:2] if group.is_conditional else group.branches


class _Ways:
    """A choice counts only where the next character cannot settle it."""

    def __init__(self, source: str) -> None:
        self._alphabet = frozenset(_SAMPLE + source)
        for escape in _CODE_ESCAPE.findall(source):
            with suppress(UnicodeError):  # Its backslash may itself be escaped.
                self._alphabet |= set(codecs.decode(escape, "unicode_escape"))
        self._firsts: dict[int, Starts] = {}

    def of(self, nodes: list[Node], then: Starts) -> tuple[float, Starts]:
        """With the characters that can come first. `then` are those that can follow the nodes."""
        ways = 1.0
        for node in reversed(nodes):
            own, then = self._of_node(node, then)
            ways *= own
        return ways, then

    def _of_node(self, node: Node, then: Starts) -> tuple[float, Starts]:
        if isinstance(node, CharacterMatch):
            letters = "".join(node.flags & {"a", "i"})
            one = re.compile(f"(?s{letters}){node.source}")
            return 1, frozenset(filter(one.match, self._alphabet))
        if isinstance(node, Repeat):
            return self._of_repeat(node, then)
        if not isinstance(node, Group):
            # An anchor or a reference to a group may fail, whatever comes next.
            return 1, then if isinstance(node, Anchor) and then else self._alphabet
        if node.is_lookaround:
            return self._of_choice(node.branches, self._alphabet)[0], self._alphabet
        return self._of_choice(_choices(node), then)

    def _of_choice(self, branches: Branches, then: Starts) -> tuple[float, Starts]:
        head = branches[0][:1]
        is_shared = len(branches) > 1 and all(nodes[:1] == head for nodes in branches)
        if is_shared and head and isinstance(head[0], CharacterMatch):  # As in `(Mr|Ms)`.
            ways, _rest = self._of_choice([nodes[1:] for nodes in branches], then)
            return ways, self._of_node(head[0], then)[1]
        counts, starts = zip(*(self.of(nodes, then) for nodes in branches), strict=True)
        first = frozenset().union(*starts)
        is_settled = sum(map(len, starts)) == len(first) and all(starts)
        return max(counts) if is_settled else sum(counts), first

    def _of_repeat(self, repeat: Repeat, then: Starts) -> tuple[float, Starts]:
        body, least, most = repeat.body, repeat.least, repeat.most or 0
        first = self._first(body)
        each = self._of_node(body, first | then if most > 1 else then)[0]
        may_be_empty = _may_be_empty(body)
        lengths = most - least + 1 if first & then or may_be_empty else 1
        ways = lengths * min(each, _MOST_WAYS + 1) ** min(most, _REPEATS_COUNTED)
        return ways, first if least and not may_be_empty else first | then

    def _first(self, body: Node) -> Starts:
        """Remembered, as each repeat would double the work for those inside it."""
        if id(body) not in self._firsts:
            self._firsts[id(body)] = self._of_node(body, frozenset())[1]
        return self._firsts[id(body)]
