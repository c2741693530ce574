"""Pages as people type them, counted from 1: `1-3, 7`, `5-`, `2 to 4`, `9-1`, `last`, `odd`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from lembar.base.errors import InvalidInput, TooLarge
from lembar.base.limits import MAX_PAGES
from lembar.base.messages import Message, Public, UserText, _, ngettext
from lembar.base.typed_values import TypedValue

# Each is read in English and in the page's language.
_WORDS = {
    "1": _("first, start"),
    "last": _("last, end"),
    "odd": _("odd, odds"),
    "even": _("even, evens"),
    "all": _("all, everything"),
    "blank": _("blank, empty"),
    "-": _("to, through, thru, until"),
    ",": _("and, page, pages, p, pp"),
}
_TOKEN = re.compile(
    r"(?P<dash>[-‐-―−~〜]+|\.{2,})"
    r"|(?P<comma>[,;、،+&\[\]()\n]|\.(?=\s|$))"
    r"|(?P<word>(?<!\w)pp?(?=\d)|\d+(?=to\d|[一-鿿])|(?<=\d)to(?=\d)|[一-鿿]+"
    r"|[^\s\-‐-―−~〜,;、،+&\[\]().]+(?:\.\d+)*)"
    r"|(?P<stray>\.)"
)
"""A word may also touch a number: `p3`, `1to3`, or with Chinese characters."""
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\"'“”‘’]")
LONGEST_RANGES = 10 * MAX_PAGES
"""In characters: room to name every page by itself."""
_PARITIES = ("odd", "even")
_MOST_DIGITS = 9
_LONGEST_QUOTE = 40
_SIDEWAYS = re.compile("sideways|landscape|upside|rotated|turned|miring|terbalik", re.IGNORECASE)
_MOST_DESCRIBED_RUNS = 12


@dataclass(frozen=True)
class _Token:
    typed: str
    meaning: str
    """A number, or a key of `_WORDS`, or `?`."""

    @property
    def is_page(self) -> bool:
        return self.meaning == "last" or self.meaning.isdecimal()


class PageRanges(TypedValue):
    """Read only when a page count is at hand, so that every complaint can name it."""

    widget = "pages"
    longest = LONGEST_RANGES
    allows_blank: ClassVar[bool] = False

    def groups(self, page_count: int) -> list[list[int]]:
        """The pages of each range, counted from 0."""
        groups = self.slot_groups(page_count)
        return [[index for index in group if index is not None] for group in groups]

    def indices(self, page_count: int) -> list[int]:
        """The pages in the order typed, repeats included, counted from 0."""
        return [index for group in self.groups(page_count) for index in group]

    def distinct(self, page_count: int) -> list[int]:
        return list(dict.fromkeys(self.indices(page_count)))

    def slot_groups(self, page_count: int) -> list[list[int | None]]:
        try:
            return self._read(page_count)
        except InvalidInput as problem:
            problem.option = self.option
            raise

    def _read(self, page_count: int) -> list[list[int | None]]:
        groups, total = [], 0
        for part in _parts(list(_tokens(self.typed))):
            if group := self._pages_of(part, page_count):
                groups.append(group)
            if (total := total + len(group)) > MAX_PAGES:
                raise TooLarge(_("That is more than {limit} pages. Choose fewer.", limit=MAX_PAGES))
        if not groups:
            raise InvalidInput(
                _(
                    "No page is chosen. {size} Type pages such as 1-3, 7.",
                    size=_document_size(page_count),
                )
            )
        return groups

    def _pages_of(self, part: list[_Token], page_count: int) -> list[int | None]:
        meanings = [token.meaning for token in part]
        match meanings:
            case ["all"]:
                return list(range(page_count))
            case ["odd" | "even" as parity]:
                return list(range(1 if parity == "even" else 0, page_count, 2))
            case ["blank"] if self.allows_blank:
                return [None]
        shape = "".join("n" if token.is_page else token.meaning for token in part)
        if shape not in ("n", "n-", "-n", "n-n"):
            raise _unreadable(part, page_count)
        first = _index_of(part[0], page_count) if part[0].is_page else 0
        last = _index_of(part[-1], page_count) if part[-1].is_page else page_count - 1
        step = 1 if first <= last else -1
        return list(range(first, last + step, step))


class PageOrder(PageRanges):
    """Page ranges that may also say `blank`."""

    allows_blank = True

    def slots(self, page_count: int) -> list[int | None]:
        """Each page of the result: a page counted from 0, or None for a blank one."""
        return [slot for group in self.slot_groups(page_count) for slot in group]


ALL_PAGES = PageRanges("all")


def describe_pages(indices: Iterable[int]) -> Public:
    """Pages counted from 0, as people write them: `1-3, 7`. A long list is cut short."""
    runs = []
    for _offset, run in groupby(enumerate(sorted(set(indices))), lambda pair: pair[1] - pair[0]):
        first, *rest = (index + 1 for _position, index in run)
        runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    if len(runs) > _MOST_DESCRIBED_RUNS:
        runs[_MOST_DESCRIBED_RUNS:] = ["…"]
    return Public(", ".join(runs))


def _tokens(typed: str) -> Iterator[_Token]:
    vocabulary = {
        word.strip().casefold(): meaning
        for meaning, words in _WORDS.items()
        for word in f"{words.translated()},{words}".split(",")
    }
    for match in _TOKEN.finditer(_INVISIBLE.sub("", unicodedata.normalize("NFKC", typed))):
        text = match[0]
        if match.lastgroup == "dash":
            yield _Token(text, "-")
        elif match.lastgroup == "comma":
            yield _Token(text, ",")
        else:
            yield _Token(text, text if text.isdecimal() else vocabulary.get(text.casefold(), "?"))


def _parts(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """A part ends at a comma, and between two words that no dash joins."""
    part: list[_Token] = []
    for token in tokens:
        joined = bool(part) and "-" in (token.meaning, part[-1].meaning)
        if token.meaning == "," and token.typed.isalpha() and joined:
            continue  # "1 to page 3"
        if part and (token.meaning == "," or not (joined or _could_qualify(part, token))):
            yield part
            part = []
        if token.meaning != ",":
            part.append(token)
    if part:
        yield part


def _could_qualify(part: list[_Token], token: _Token) -> bool:
    """`last 3` and `1-9 odd` each have two readings, so they stay whole, to be refused."""
    counts_from_an_end = len(part) == 1 and part[0].is_page and part[0].typed.isalpha()
    if counts_from_an_end and token.typed.isdecimal():
        return True
    return (part[-1].meaning in _PARITIES) != (token.meaning in _PARITIES)


def _index_of(token: _Token, page_count: int) -> int:
    if token.meaning == "last":
        return page_count - 1
    if len(token.meaning) > _MOST_DIGITS or not 1 <= int(token.meaning) <= page_count:
        raise InvalidInput(
            _(
                "There is no page {page}. {size} Pages are counted from 1.",
                page=UserText(token.typed[:_LONGEST_QUOTE]),
                size=_document_size(page_count),
            )
        )
    return int(token.meaning) - 1


def _unreadable(part: list[_Token], page_count: int) -> InvalidInput:
    typed = re.sub(r" ?([-–—]) ?", r"\1", " ".join(token.typed for token in part))
    if _SIDEWAYS.search(typed):
        return InvalidInput(
            _(
                "Pages are chosen here by their numbers. To find and turn those that lie sideways "
                "or upside down, use Straighten pages (straighten_pages)."
            )
        )
    return InvalidInput(
        _(
            "“{part}” is not a page or a range of pages. {size} "
            "Type pages such as 1-3, 7 or 5- or last, odd, even, all.",
            part=UserText(typed[:_LONGEST_QUOTE]),
            size=_document_size(page_count),
        )
    )


def _document_size(page_count: int) -> Message:
    return ngettext("The document has {count} page.", "The document has {count} pages.", page_count)
