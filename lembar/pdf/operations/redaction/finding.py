"""What a search puts before the person: the matches, and the words that may give them away."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lembar.pdf.document.geometry import centre
from lembar.pdf.operations.redaction.marks import Marks
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.search import Match, Search


@dataclass
class Findings:
    matches: list[Match] = field(default_factory=list)
    possible: list[Match] = field(default_factory=list)
    """Single words of the terms, outside any match."""
    pages_with_asides: set[int] = field(default_factory=set)
    """Those whose content holds a match that is not drawn."""
    pages_with_unseen: set[int] = field(default_factory=set)
    """Those with a match in glyphs that PDFium may pass over."""


def find_for_redaction(search: Search, matcher: Matcher, pages: Iterable[int]) -> Findings:
    findings, words = Findings(), matcher.single_words()
    for index in pages:
        matches, page = search.on_page(index, matcher, unseen=True), search.readings(index)
        marks = Marks(mark for match in matches for mark in match.marks)
        findings.matches += matches
        findings.possible += [
            word
            for word in (search.on_page(index, words, unseen=True) if words else ())
            if not any(marks.touching(centre(mark)) for mark in word.marks)
        ]
        if any(map(matcher.find, page.asides)):
            findings.pages_with_asides.add(index)
        if matches and (len(page.drawn) > 1 or any(it.look.size < 0.1 for it in matches)):
            findings.pages_with_unseen.add(index)
    return findings
