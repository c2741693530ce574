"""Matches in a document's strings, names and XMP metadata: the words that are off its pages.

Every string of every object is looked at, so comments, fields, bookmarks, tags, layers and
properties need no code of their own.
"""

import html
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Set
from functools import partial
from typing import Any, NamedTuple

from lembar.base.charsets import decodings_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import containers
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.syntax.objects import Name, Stream, as_bytes, as_dict, as_text, put, resolve, text
from lembar.pdf.syntax.streams import set_stream_data, stream_data
from lembar.pdf.syntax.trees import name_tree, read_name_tree

_TECHNICAL_KEYS = {
    "/DA",
    "/DS",
    "/Lang",
    "/Registry",
    "/Ordering",
    "/Panose",
    "/CharSet",
    "/CheckSum",
}
_DATES = {"/CreationDate", "/ModDate", "/LastModified", "/M"}
_RICH_TEXT = {"/RC", "/RV"}
_TEXT_STREAMS = {"/JS", "/V", "/DV"}
_IDENTIFIERS = {"/Names", "/Limits", "/Dest", "/D", "/T", "/ID", "/NM", "/Headers", "/Fields"}
# Most names are PDF's own words. Under these keys they are the author's.
_NAME_VALUES = {"/Dest", "/D", "/V", "/DV", "/AS"}
_NAME_KEYS = {"/Dests", "/N", "/D", "/R", "/Info"}
_STANDARD_NAMES = {
    *("/Off", "/Title", "/Author", "/Subject", "/Keywords", "/Creator", "/Producer", "/Trapped"),
    *_DATES,
}
_XML_TEXT = re.compile(
    r"""(?<=>)[^<]+(?=<)|(?<=\[CDATA\[).*?(?=]]>)|\s([\w:.-]+)=("[^"]*"|'[^']*')""", re.DOTALL
)
"""An element's text, a CDATA section, or an attribute: its name, then its quoted value."""
_XML_STRUCTURE = ("xmlns", "xml:lang", "rdf:parseType", "begin", "end", "id", "version", "encoding")
_PERCENT_ESCAPE = re.compile(rb"%([0-9A-Fa-f]{2})")


class StringMatch(NamedTuple):
    holder: Any
    remove: Callable[[], object]


class StringScrubber:
    def __init__(self, document: Document, matcher: Matcher) -> None:
        self._document = document
        self._matcher = matcher
        self._scrubbed: dict[bytes, str | None] = {}
        self._renamed: dict[str, str] = {}

    def findings(self, without: Set[str] = frozenset()) -> Iterator[StringMatch]:
        for key, container in containers(self._document, without):
            if isinstance(container, dict):
                yield from self._in_dictionary(key, container)
            elif container[:1] != ["/Indexed"]:  # A palette's string holds colours.
                for index, item in enumerate(container):
                    yield from self._in_value(container, index, key, resolve(item))

    def remove(self, findings: list[StringMatch]) -> None:
        for finding in findings:
            finding.remove()
        if self._renamed:
            self._sort_name_trees()

    def _in_dictionary(self, found_under: str, entries: dict[str, Any]) -> Iterator[StringMatch]:
        for key, value in entries.items():
            yield from self._in_value(entries, key, key, resolve(value))
            is_authors = found_under in _NAME_KEYS and _is_authors(found_under, entries, key)
            if is_authors and (name := self._name(key)) is not None:
                yield StringMatch(entries, partial(_rename_key, entries, key, name))

    def _in_value(
        self, holder: Any, place: object, key: str, value: object
    ) -> Iterator[StringMatch]:
        if isinstance(value, Name):
            is_authors = key in _NAME_VALUES and isinstance(holder, dict) and _has_own_names(holder)
            if is_authors and (name := self._name(value)) is not None:
                yield StringMatch(holder, partial(holder.__setitem__, place, name))
        elif isinstance(value, Stream):
            yield from self._in_stream(holder, key, value)
        elif isinstance(value, bytes) and key not in _TECHNICAL_KEYS:
            if key in _RICH_TEXT and self._matcher.find(without_markup(as_text(value))):
                yield StringMatch(holder, partial(holder.pop, place))
            elif (clean := self._scrub(value)) is not None:
                if key in _DATES | _RICH_TEXT and isinstance(holder, dict):
                    yield StringMatch(holder, partial(holder.pop, place))
                    return
                clean = self._distinct(as_text(value), clean) if key in _IDENTIFIERS else clean
                yield StringMatch(holder, partial(holder.__setitem__, place, text(clean)))

    def _in_stream(self, holder: Any, key: str, stream: Stream) -> Iterator[StringMatch]:
        if key == "/Metadata":
            packet = max(all_decodings(stream_data(stream)), key=self._count_in_markup)
            if (clean := _XML_TEXT.sub(self._scrub_xml, packet)) != packet:
                yield StringMatch(holder, partial(set_stream_data, stream, clean.encode(), False))
        elif key in _TEXT_STREAMS | _RICH_TEXT and _is_text_of(holder, stream):
            words = max(all_decodings(stream_data(stream)), key=self._count_in_markup)
            if self._count_in_markup(words):
                clean_value = None if key in _RICH_TEXT else text(self._matcher.scrub(words))
                yield StringMatch(holder, partial(put, holder, {key: clean_value}))

    def _count_in_markup(self, words: str) -> int:
        return len(self._matcher.find(words)) + len(self._matcher.find(without_markup(words)))

    def _scrub(self, value: object) -> str | None:
        """None if it holds no match, however its bytes are read."""
        raw = as_bytes(value)
        if raw not in self._scrubbed:
            unquoted = _PERCENT_ESCAPE.sub(lambda code: bytes([int(code[1], 16)]), raw)
            readings = [as_text(value), *lossy_decodings(unquoted)]
            if b"://" in raw:
                readings += [reading.replace("+", " ") for reading in readings[1:]]
            self._scrubbed[raw] = self._scrub_best_reading(readings)
        return self._scrubbed[raw]

    def _scrub_best_reading(self, readings: list[str]) -> str | None:
        """Of the reading with the most matches, if any has one."""
        counts = {reading: len(self._matcher.find(reading)) for reading in dict.fromkeys(readings)}
        best = max(counts, key=counts.__getitem__)
        return self._matcher.scrub(best) if counts[best] else None

    def _scrub_xml(self, found: re.Match[str]) -> str:
        attribute, quoted_value = found.groups()
        words = html.unescape(quoted_value[1:-1] if attribute else found[0])
        if (attribute and attribute.startswith(_XML_STRUCTURE)) or not self._matcher.find(words):
            return found[0]
        clean = html.escape(self._matcher.scrub(words))
        return f' {attribute}="{clean}"' if attribute else clean

    def _name(self, name: str) -> Name | None:
        if name in _STANDARD_NAMES or not self._matcher.find(name[1:]):
            return None
        return Name("/" + self._distinct(name[1:], self._matcher.scrub(name[1:])))

    def _distinct(self, original: str, clean: str) -> str:
        """Two fields or destinations that had different names must not end up as one."""
        while self._renamed.setdefault(clean, original) != original:
            clean += "_"
        return clean

    def _sort_name_trees(self) -> None:
        names = as_dict(self._document.catalog.get("/Names"))
        tags = as_dict(self._document.catalog.get("/StructTreeRoot"))
        for holder, key in [*((names, key) for key in names), (tags, "/IDTree")]:
            if entries := read_name_tree(holder.get(key)):
                put(holder, {key: self._document.add(name_tree(entries))})


def lossy_decodings(data: bytes) -> list[str]:
    """For words that may stand between bytes which are no text."""
    return [data.decode(encoding, "replace") for encoding in ("utf-8", "cp1252")]


def all_decodings(data: bytes) -> list[str]:
    """A term in any of them counts, as the likeliest may be the wrong one."""
    readings = decodings_of(data)
    if readings and (b"\0" not in data or data.startswith((BOM_UTF16_BE, BOM_UTF16_LE))):
        return readings
    # Binary data can pass for UTF-16 that lacks its mark, and the other way round.
    wide = [data.decode(encoding, "replace") for encoding in ("utf-16-le", "utf-16-be")]
    return wide + lossy_decodings(data)


def without_markup(rich_text: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</p>|<br\s*/?>", "\n", rich_text)))


def _is_authors(found_under: str, entries: dict[str, Any], key: str) -> bool:
    """Whether a key is the name of a destination, of a property, or of a check box's state."""
    if found_under in ("/Dests", "/Info"):
        return key not in ("/Names", "/Kids", "/Limits") and "/Type" not in entries
    is_state = isinstance(resolve(entries.get(key)), Stream)
    return is_state and not isinstance(entries, Stream)


def _has_own_names(holder: dict[str, Any]) -> bool:
    """Whether it is a link, a bookmark, a field or a widget."""
    return holder.get("/S") == "/GoTo" or bool({"/Rect", "/Title", "/FT", "/T"} & holder.keys())


def _is_text_of(holder: object, stream: Stream) -> bool:
    """A long value or a script, and not a drawing that goes by the same name."""
    return isinstance(holder, dict) and "/Subtype" not in stream


def _rename_key(entries: dict[str, Any], old: str, new: Name) -> None:
    if old in entries:
        entries[new] = entries.pop(old)
