"""Finds the matches on a document's pages, and knows which pages it could not search."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, product

from lembar.base.host import Item
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import centre
from lembar.pdf.reading.display_list import DisplayList, TextFonts
from lembar.pdf.reading.labelled_page import LabelledPage
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.search.drawn_order import as_drawn
from lembar.pdf.reading.search.glyph_table import GlyphStyle, GlyphTable
from lembar.pdf.reading.search.matcher import Hit, Matcher
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.passages import STOP, MappedText
from lembar.pdf.reading.search.patterns import (
    LABELLED,
    NUMBERS,
    UNMISTAKABLE,
    is_plainly_one_number,
)
from lembar.pdf.reading.search.prose import BlockText
from lembar.pdf.reading.search.readings import PageKind, Readings
from lembar.pdf.reading.search.screening import PageDigest, may_hold
from lembar.pdf.syntax.objects import Rectangle

_GLYPHS_REMEMBERED = 2_000_000
_PLAIN_SPACE = 0.4
"""In ems. Two cells are never as close as this."""
_NUMBERS = {f"<{pattern}>" for pattern in NUMBERS}


@dataclass(frozen=True)
class Match:
    """One that runs over a page break comes as two."""

    page: int
    marks: tuple[Rectangle, ...]
    """In user space: one for each line that it is set on."""
    text: str
    sought: str
    """As in `Hit`."""
    look: GlyphStyle
    is_continuation: bool = False
    """Of a match that starts on the page before."""

    @property
    def id(self) -> str:
        x, y, _x, _y = centre(self.marks[0])
        return f"{self.page}:{x:.1f}:{y:.1f}:{self.sought}"


@dataclass
class _Found:
    sought: str
    text: str
    glyphs: list[int]
    is_continuation: bool = False
    is_rough: bool = False
    """It is in a replacement text, so it has all the glyphs of that span."""


class Search:
    def __init__(self, reader: Reader, *, remembers: bool = False) -> None:
        """Unless it `remembers`, it holds only the pages around the one that was last searched."""
        self.reader = reader
        self.kinds: dict[int, PageKind] = {}
        """Of the pages that have been searched."""
        self._remembers, self._room = remembers, _GLYPHS_REMEMBERED * remembers
        self._remembered: dict[int, Readings] = {}
        self._recent: dict[int, Readings] = {}
        self._labelled: dict[int, LabelledPage] = {}
        self._digests: dict[int, PageDigest] = {}
        self._read_in_full: set[int] = set()

    @staticmethod
    @lru_cache(maxsize=1)
    def of(document: Document, annotations: bool = True, covered: bool = False) -> "Search":
        """Kept, as a panel asks again at each change of the words."""
        return Search(Reader(document, annotations=annotations, covered=covered), remembers=True)

    def find(self, matcher: Matcher, pages: Iterable[int], *, unseen: bool = False) -> list[Match]:
        return [match for index in pages for match in self.on_page(index, matcher, unseen=unseen)]

    def on_page(self, index: int, matcher: Matcher, *, unseen: bool = False) -> list[Match]:
        """In reading order. With `unseen`, also in text that is hidden, cropped off or replaced."""
        self.kinds[index] = self.digest(index).kind
        if not self.may_hold(index, matcher):
            return []
        runs_in, runs_on = (self._may_run_on(it, matcher) for it in (index - 1, index))
        page = self.readings(index, in_flow=runs_in or runs_on)
        is_recognised = self.kinds[index] == "recognised"
        if isinstance(matcher, NamedMatcher):
            found = self._named(index, matcher, runs_in, runs_on)
            return list(_matches(found, page.table, index, is_recognised))
        found = [
            *(self._at_break(index, matcher, is_before=True) if runs_in else ()),
            *_outside_broken_words(_found_in(page.flow, matcher.find(page.flow.text)), page),
            *_found_in(page.stacks, _loose_hits(page.stacks.text, matcher)),
            *(self._at_break(index, matcher, is_before=False) if runs_on else ()),
        ]
        drawn = _found_as_drawn(page.drawn, matcher)
        if drawn and unseen:
            _take_in_broken_words(drawn, page)
        elif drawn:
            drawn = _outside_broken_words(drawn, page)
            seen = set(page.flow.all_glyphs())
            drawn = [it for it in drawn if seen.issuperset(it.glyphs)]
        return list(_matches([*found, *drawn], page.table, index, is_recognised))

    def may_hold(self, index: int, matcher: Matcher) -> bool:
        """False only if no part of any match lies on the page. It reads no layout."""
        if not (spellings := matcher.spellings):
            return spellings is None
        before, after = (
            self.digest(it) if 0 <= it < len(self.reader.document.pages) else None
            for it in (index - 1, index + 1)
        )
        return any(may_hold(it, before, self.digest(index), after) for it in spellings)

    def digest(self, index: int) -> PageDigest:
        if index not in self._digests:
            if not self._remembers:
                self._digests = _around(index, self._digests)
            self._digests[index] = PageDigest.of(self.reader.text_page(index))
        return self._digests[index]

    @property
    def first_readings(self) -> int:
        """It rises whenever a page is searched, or read in full, for the first time."""
        return len(self.kinds) + len(self._read_in_full)

    def readings(self, index: int, *, in_flow: bool = False) -> Readings:
        """Unless `in_flow`, its columns may not have been looked for."""
        page = self._remembered.get(index) or self._recent.get(index)
        if page is None or (in_flow and not page.is_in_flow):
            page = self._read_page(index, in_flow or self._remembers)
            self._recent = _around(index, self._recent) | {index: page}
            self._read_in_full.add(index)
        return page

    def labelled(self, index: int) -> LabelledPage:
        """It is remembered if the page's readings are."""
        page = self._labelled.get(index) or LabelledPage(self.reader.text_page(index))
        if index in self._remembered:
            self._labelled[index] = page
        return page

    def pages_of_kind(self, kind: PageKind) -> list[int]:
        return sorted(index for index, own in self.kinds.items() if own == kind)

    def _may_run_on(self, index: int, matcher: Matcher) -> bool:
        """Finding a page's columns takes as long as all the rest, and is seldom needed."""
        if index < 0:
            return False
        return self._remembers or matcher.may_run_on(
            line.text for line in self.reader.text_page(index).all_phrases()
        )

    def _read_page(self, index: int, in_flow: bool) -> Readings:
        layout = self.reader.page(index) if in_flow else None
        page = Readings.of(self.reader.text_page(index), layout)
        if len(page.table) < self._room:
            self._room -= len(page.table)
            self._remembered[index] = page
        return page

    def _named(
        self, index: int, matcher: NamedMatcher, runs_in: bool, runs_on: bool
    ) -> list[_Found]:
        page = self.readings(index)
        found = list(_found_in(page.flow, matcher.find(page.flow.text)))
        if not _are_plain(found, page, matcher):
            prose = self._prose(index)
            wrapped = (it for it in matcher.find(prose.wraps.text) if _is_wrapped(it, prose.wraps))
            found = [
                *_found_in(prose.text, matcher.find(prose.text.text)),
                *_found_in(prose.wraps, wrapped),
            ]
        if runs_in:
            ends = self._prose(index - 1).tail, self._prose(index).head
            found[:0] = _over_break(*ends, matcher.find, is_before=True)
        if runs_on and index + 1 < len(self.reader.document.pages):
            ends = self._prose(index).tail, self._prose(index + 1).head
            found += _over_break(*ends, matcher.find, is_before=False)
        return found

    def _prose(self, index: int) -> BlockText:
        prose = self.readings(index, in_flow=True).prose
        assert prose
        return prose

    def _at_break(self, index: int, matcher: Matcher, is_before: bool) -> Iterator[_Found]:
        """This page's part of each match that runs over the break before it, or after it."""
        upper = index - is_before
        if not 0 <= upper < len(self.reader.document.pages) - 1:
            return
        first, second = (self.readings(it, in_flow=True) for it in (upper, upper + 1))
        for number, (tail, head) in enumerate(product(first.tails, second.heads)):
            find = partial(_loose_hits, matcher=matcher) if number else matcher.find
            yield from _over_break(tail, head, find, is_before)


def search_content(
    scope: ContentScope, fonts: TextFonts, matcher: Matcher
) -> tuple[list[Match], list[str]]:
    """In a stream by itself, in the order drawn: the matches, and the words that are not drawn."""
    display_list = DisplayList(fonts)
    display_list.add(scope)
    found = _found_as_drawn(as_drawn(display_list.text_runs), matcher)
    matches = _matches(found, GlyphTable(display_list), 0, False) if found else ()
    return list(matches), display_list.asides


def _around(index: int, pages: dict[int, Item]) -> dict[int, Item]:
    return {at: it for at, it in pages.items() if abs(at - index) <= 2}


def _found_as_drawn(passages: Iterable[MappedText], matcher: Matcher) -> list[_Found]:
    by_glyphs, *replaced = passages
    rough = (_found_in(it, matcher.find(it.text), is_rough=True) for it in replaced)
    return [*_found_in(by_glyphs, matcher.find(by_glyphs.text)), *chain(*rough)]


def _over_break(
    tail: MappedText, head: MappedText, find: Callable[[str], list[Hit]], is_before: bool
) -> Iterator[_Found]:
    joint = len(tail.text)
    for hit in find(f"{tail.text}\n{head.text}"):
        if hit.start < joint < hit.end - 1:
            part = head[: hit.end - joint - 1] if is_before else tail[hit.start :]
            yield _Found(hit.sought, part.text, part.all_glyphs(), is_before)


def _are_plain(found: list[_Found], page: Readings, matcher: Matcher) -> bool:
    """Whether rows and stacks agree on words that are set close, so that no layout is needed."""
    hits = matcher.find(text := page.stacks.text)
    stacked = _found_in(page.stacks, hits)
    return (
        not (page.is_in_flow or _may_end_a_word(hits, text))
        and sorted(it.glyphs for it in found) == sorted(it.glyphs for it in stacked)
        and all("\n" not in it.text for it in found)
        and all(page.table.widest_gap(it.glyphs) <= _PLAIN_SPACE for it in found)
    )


def _may_end_a_word(hits: list[Hit], stacks: str) -> bool:
    """At the top of a column, if another ends in a hyphen."""
    is_at_top = any(stacks.endswith(f"{STOP.text}\n", 0, it.start) or not it.start for it in hits)
    return is_at_top and f"-\n{STOP.text}" in stacks


def _is_wrapped(hit: Hit, passage: MappedText) -> bool:
    return "\n" in passage.text[hit.start : hit.end]


def _loose_hits(text: str, matcher: Matcher) -> list[Hit]:
    """In lines that may not belong together, where figures would add up to phone numbers."""
    return [
        hit
        for hit in matcher.only(UNMISTAKABLE | LABELLED | NUMBERS).find(text)
        if hit.sought not in _NUMBERS or is_plainly_one_number(text[hit.start : hit.end])
    ]


def _outside_broken_words(found: Iterable[_Found], page: Readings) -> list[_Found]:
    """Half of a hyphenated word looks like a whole one where its other half is not read next."""
    some = list(found)
    words = page.broken_words() if some else []
    return [it for it in some if not any(word.issuperset(it.glyphs) for word in words)]


def _take_in_broken_words(found: list[_Found], page: Readings) -> None:
    """Such a half is a match to any program that reads in the order drawn, so the word must go."""
    for word in page.broken_words():
        for one in found:
            if word.issuperset(one.glyphs):
                one.glyphs = sorted(word)


def _found_in(passage: MappedText, hits: Iterable[Hit], is_rough: bool = False) -> Iterator[_Found]:
    for start, end, sought in hits:
        part = passage[start:end]
        yield _Found(sought, part.text, part.all_glyphs(), is_rough=is_rough)


def _matches(
    found: list[_Found], table: GlyphTable, index: int, is_recognised: bool
) -> Iterator[Match]:
    for one in _merged(found):
        look = table.look(one.glyphs[0])
        if marks := table.marks(one.glyphs, are_recognised=is_recognised or look.is_invisible):
            text = " ".join(one.text.replace("\xad", "-").split())
            yield Match(index, tuple(marks), text, one.sought, look, one.is_continuation)


def _merged(found: list[_Found]) -> Iterator[_Found]:
    """Readings that find the same words in the same glyphs give one match."""
    owners: dict[tuple[str, int], _Found] = {}
    distinct = []
    for one in found:
        keys = [(one.sought, glyph) for glyph in one.glyphs]
        owner = next((owners[key] for key in keys if key in owners), one)
        if one.is_rough and owner is not one:
            continue
        new = [key for key in keys if key not in owners]
        owners |= dict.fromkeys(new, owner)
        if owner is not one:
            owner.glyphs += [glyph for _sought, glyph in new]
        elif keys:
            distinct.append(one)
    return iter(distinct)
