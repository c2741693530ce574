"""The structure of a regular expression that `re` has accepted, which it does not reveal."""

import re
from typing import NamedTuple, TypeAlias


class CharacterMatch(NamedTuple):
    """A literal, a class or a dot."""

    source: str
    flags: frozenset[str]


class Anchor(NamedTuple):
    source: str


class Backreference(NamedTuple):
    source: str


class Group(NamedTuple):
    opening: str
    """Such as `(`, `(?:` or `(?<=`."""
    branches: "Branches"

    @property
    def is_lookaround(self) -> bool:
        return self.opening in ("(?=", "(?!", "(?<=", "(?<!")

    @property
    def is_conditional(self) -> bool:
        return self.opening.startswith("(?(")


class Repeat(NamedTuple):
    body: "Node"
    least: int
    most: int | None
    greed: str
    """Nothing, `?` for lazy or `+` for possessive."""


Node: TypeAlias = CharacterMatch | Anchor | Backreference | Group | Repeat
Branches: TypeAlias = list[list[Node]]

_TOKEN = re.compile(
    r"""
      (?P<comment>   \(\?\# (?: \\. | [^\\)] )* \) )
    | (?P<flags>     \(\? [a-zA-Z]+ \) )
    | (?P<reference> \(\?P= [^)]+ \) | \\ (?! [0-7]{3} ) [1-9][0-9]? )
    | (?P<opening>   \( (?: \? (?: P<[^>]+> | \([^)]+\) | <?[=!] | > | [a-zA-Z-]*: ) )? )
    | (?P<closing>   \) )
    | (?P<bar>       \| )
    | (?P<repeat>    (?P<count> [*+?] | \{ (?: [0-9]+ | [0-9]*,[0-9]* ) \} ) (?P<greed> [?+]? ) )
    | (?P<anchor>    [$^] | \\[AbBZz] )
    | (?P<character> \[ \^?+ \]?+ (?: \\. | [^\\\]] )* \]
                   | \\ (?: x.{2} | u.{4} | U.{8} | N\{[^}]+\} | [0-7]{1,3} | . )
                   | . )
    """,
    re.VERBOSE | re.DOTALL,
)
_IGNORED_IF_VERBOSE = re.compile(r"(?:[ \t\n\r\v\f]|#(?:\\(?s:.)|[^\\\n])*)*")
_SCOPED_FLAGS = re.compile(r"\(\?([a-zA-Z]*)-?([a-zA-Z]*):")
_SHORT_COUNTS = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}


def parse(source: str, flags: frozenset[str]) -> Branches:
    """`flags` are the letters of those that hold for the whole, its own leading ones included."""
    return _Parser(source).branches(flags)


def unparse(branches: Branches) -> str:
    """Without comments, or the flags of the whole."""
    return "|".join("".join(map(_source_of, nodes)) for nodes in branches)


def _source_of(node: Node) -> str:
    if isinstance(node, Group):
        return f"{node.opening}{unparse(node.branches)})"
    if isinstance(node, Repeat):
        most = "" if node.most is None else node.most
        # Before Python 3.11.5, a possessive repeat goes wrong unless its body is atomic.
        body = f"(?>{_source_of(node.body)})" if node.greed == "+" else _source_of(node.body)
        return f"{body}{{{node.least},{most}}}{node.greed}"
    # Where a comment or a space has gone, `\1` and `0`, or `{` and `2}`, must not join.
    may_join = node.source == "{" or (node.source[0] == "\\" and node.source[1].isdigit())
    return f"(?:{node.source})" if may_join else node.source


class _Parser:
    def __init__(self, source: str) -> None:
        self._source, self._at = source, 0

    def branches(self, flags: frozenset[str]) -> Branches:
        """Up to the end of the group, or of the source."""
        branches: Branches = [[]]
        while (token := self._next(flags)) and not token["closing"]:
            nodes = branches[-1]
            if token["bar"]:
                branches.append([])
            elif token["repeat"]:
                nodes.append(_repeat(nodes.pop(), token["count"], token["greed"]))
            elif token["opening"]:
                nodes.append(Group(token[0], self.branches(_flags_within(token[0], flags))))
            elif token["anchor"]:
                nodes.append(Anchor(token[0]))
            elif token["reference"]:
                nodes.append(Backreference(token[0]))
            elif token["character"]:
                nodes.append(CharacterMatch(token[0], flags))
        return branches

    def _next(self, flags: frozenset[str]) -> re.Match[str] | None:
        if "x" in flags and (ignored := _IGNORED_IF_VERBOSE.match(self._source, self._at)):
            self._at = ignored.end()
        if token := _TOKEN.match(self._source, self._at):
            self._at = token.end()
        return token


def _repeat(body: Node, count: str, greed: str) -> Repeat:
    least, comma, most = _SHORT_COUNTS.get(count, count).strip("{}").partition(",")
    most = most if comma else least
    return Repeat(body, int(least or 0), int(most) if most else None, greed)


def _flags_within(opening: str, outer: frozenset[str]) -> frozenset[str]:
    if not (scoped := _SCOPED_FLAGS.fullmatch(opening)):
        return outer
    turned_on, turned_off = set(scoped[1]), set(scoped[2])
    return (outer | turned_on) - turned_off - ({"a"} if "u" in turned_on else set())
