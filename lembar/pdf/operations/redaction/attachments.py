"""Attachments cannot be redacted, so one stays only if a search shows that it holds no match."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from lembar.base.errors import DamagedFile
from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import file_specifications
from lembar.pdf.document.graph import remove_everywhere
from lembar.pdf.operations.redaction.strings import all_decodings, without_markup
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.syntax.objects import Dictionary, Stream, as_dict, put, resolve
from lembar.pdf.syntax.streams import stream_data
from lembar.pdf.syntax.trees import name_tree, read_name_tree

_MOST_SEARCHED_BYTES = 20_000_000
_NOT_PLAIN = re.compile(
    r"""
    [\0-\x08\x0e-\x19]                          # A binary file, such as a ZIP or a picture.
    | %PDF- | %!PS | \{\\rtf                    # Languages that cut words up, or encode them.
    | (?i:quoted-printable | base64)            # Mail, and data in a web page.
    | (?<![A-Za-z\d+/])(?=[A-Z\d+/]{0,40}[a-z])[A-Za-z\d+/]{72}  # Base 64 that does not say so.
    | \\u[\da-fA-F]{4}                          # JSON's escapes.
    """,
    re.VERBOSE,
)


@dataclass
class AttachmentTriage:
    keeps_unchecked: bool
    matching: list[Dictionary] = field(default_factory=list)
    unchecked: list[Dictionary] = field(default_factory=list)
    """Those that could hold what is being removed, for all that a search can tell."""

    @property
    def to_remove(self) -> list[Dictionary]:
        return self.matching if self.keeps_unchecked else self.matching + self.unchecked

    def sort(self, document: Document, matcher: Matcher, *, has_areas: bool) -> None:
        """No search can look for what lies in a drawn area."""
        for file in file_specifications(document):
            versions = map(resolve, as_dict(file.get("/EF")).values())
            texts = [
                text
                for version in versions
                if isinstance(version, Stream)
                for text in _texts(version)
            ]
            is_checkable = not has_areas and all(map(_is_plain, texts))
            is_worth_searching = is_checkable or self.keeps_unchecked
            if is_worth_searching and any(
                _holds_match(text, matcher) for text in set(texts) if text
            ):
                self.matching.append(file)
            elif not is_checkable:
                self.unchecked.append(file)


def remove_files(document: Document, files: list[Dictionary]) -> None:
    if not files:
        return
    unwanted = set(map(id, files))
    pinned = [
        annotation
        for annotation in annotations_of(document)
        if id(resolve(annotation.get("/FS"))) in unwanted
    ]
    remove_annotations(document, pinned)
    names = as_dict(document.catalog.get("/Names"))
    listed = read_name_tree(names.get("/EmbeddedFiles"))
    kept = {name: file for name, file in listed.items() if id(resolve(file)) not in unwanted}
    put(names, {"/EmbeddedFiles": name_tree(kept) if kept else None})
    if not kept:
        put(document.catalog, {"/Collection": None})
    remove_everywhere(document, files)


def _texts(version: Stream) -> Sequence[str | None]:
    try:
        data = stream_data(version)
    except DamagedFile:
        return [None]
    return all_decodings(data) if len(data) <= _MOST_SEARCHED_BYTES else [None]


def _is_plain(text: str | None) -> bool:
    return text is not None and not _NOT_PLAIN.search(text)


def _holds_match(text: str, matcher: Matcher) -> bool:
    """Also where tags, or the commas between a table's cells, stand inside a term."""
    readings = html.unescape(text), without_markup(text), re.sub(r'[,;"]', " ", text)
    return any(map(matcher.find, dict.fromkeys(readings)))
