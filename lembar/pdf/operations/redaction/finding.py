"""What a search puts before the person: the matches, and the words that may give them away."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lembar.pdf.document.geometry import centre
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.reading.search.matcher import Hit, Matcher
from lembar.pdf.reading.search.search import Match, Search

_SMALLEST_EXTRACTED_SIZE = 0.1
"""In points. PDFium may pass over smaller text."""


@dataclass
class RedactionCandidates:
    matches: list[Match] = field(default_factory=list)
    possible: list[Match] = field(default_factory=list)
    """Single words of the terms, outside any match."""
    pages_with_asides: set[int] = field(default_factory=set)
    """Those whose content holds a match that is not drawn."""
    sought_in_asides: set[str] = field(default_factory=set)
    pages_with_unseen: set[int] = field(default_factory=set)
    """Those with a match in glyphs that PDFium may pass over."""

    def extend(self, later: "RedactionCandidates") -> None:
        self.matches += later.matches
        self.possible += later.possible
        self.pages_with_asides |= later.pages_with_asides
        self.sought_in_asides |= later.sought_in_asides
        self.pages_with_unseen |= later.pages_with_unseen


class RecordingMatcher(Matcher):
    """Remembers what it has found, in whatever text it was given."""

    def __init__(self, matcher: Matcher) -> None:
        vars(self).update(vars(matcher))
        self._found: set[str] = set()

    def find(self, text: str) -> list[Hit]:
        hits = super().find(text)
        self._found.update(hit.sought for hit in hits)
        return hits

    def found_nowhere(self, findings: RedactionCandidates) -> list[str]:
        """The terms that are neither on the pages nor in anything that it has searched."""
        on_pages = (match.sought for match in findings.matches)
        return self.missing({*self._found, *findings.sought_in_asides, *on_pages})


def find_for_redaction(
    search: Search, matcher: Matcher, pages: Iterable[int]
) -> RedactionCandidates:
    findings, words = RedactionCandidates(), matcher.single_words()
    for index in pages:
        matches, asides = search.on_page(index, matcher, unseen=True), search.digest(index).asides
        marks = RedactionMarks(mark for match in matches for mark in match.marks)
        findings.matches += matches
        findings.possible += [
            word
            for word in (search.on_page(index, words, unseen=True) if words else ())
            if not any(marks.touching(centre(mark)) for mark in word.marks)
        ]
        if sought := {hit.sought for aside in asides for hit in matcher.find(aside)}:
            findings.sought_in_asides |= sought
            findings.pages_with_asides.add(index)
        has_tiny_match = any(match.look.size < _SMALLEST_EXTRACTED_SIZE for match in matches)
        if has_tiny_match or (matches and len(search.digest(index).drawn) > 1):
            findings.pages_with_unseen.add(index)
    return findings
