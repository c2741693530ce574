"""What a redaction covers where the letters of a term stand.

Never part of a word, as the gaps in `___ual pl___ing` would spell the name. A short term leaves
longer words alone, and a long one takes all of a word that holds it.
"""

import re

from lembar.pdf.reading.search import word_edges
from lembar.pdf.reading.search.identifiers import Span
from lembar.pdf.reading.search.patterns import find_pattern

LONGEST_SHORT_TERM = 4
"""In letters. So few turn up by chance in unrelated words: `Ann`, `Mark`, `Rose`."""

_LONGEST_ADDRESS = 100
_MOST_INITIALS = 2
_NO_CENTS = re.compile(r"[.,]00?")
# Hebrew and Arabic join "and", "to" and "the" to a name, and Russian or Greek decline it.
_PARTICLES = re.compile(r"[ובלמשהכ]{1,2}|[وفبلك]{1,2}|[وفبك]?ال")
_CASE_ENDING = re.compile(r"[аеиоуыюяё][вйм]?|[ςυ]", re.IGNORECASE)
_SPACED_OUT = re.compile(r"[^\W\d_](?: +[^\W\d_])+")


def stands_apart(text: str, span: Span) -> bool:
    """As a word, or as a part of a made-up name: `Ann_CV`, `AnnReport2024`."""
    if word_edges.UNSPACED_SCRIPT.search(text, *span):
        return True
    is_negated = word_edges.NEGATION.match(text, span[1])
    return not is_negated and all(is_seam(text, place) for place in span)


def is_name_with_affix(text: str, span: Span) -> bool:
    """Whether the rest of its word is only grammar, or initials in an e-mail address."""
    start, end = word_edges.whole_words(text, span)
    before, after = text[start : span[0]], text[span[1] : end]
    if before and after:
        return False
    rest = before or after
    if _PARTICLES.fullmatch(rest):
        return True
    if text[span[0]].isupper() and _CASE_ENDING.fullmatch(after):
        return True
    if _NO_CENTS.fullmatch(after):
        return True
    return len(rest) <= _MOST_INITIALS and _address_around(text, span) is not None


def covered(text: str, span: Span) -> Span:
    """All of the words that it lies in. An e-mail address is one word."""
    if _SPACED_OUT.fullmatch(text, *span):
        return word_edges.with_lone_letters(text, span)
    return _address_around(text, span) or word_edges.whole_words(text, span)


def is_seam(text: str, place: int) -> bool:
    if figures := word_edges.figures_around(text, place):
        is_in_group = text[place - 1 : place + 1].isdecimal()
        return not (is_in_group or word_edges.is_one_number(figures[0]))
    before, after = word_edges.neighbours(text, place)
    if not (word_edges.is_in_word(before) and word_edges.is_in_word(after)):
        return True
    is_new_word = after.isupper() and (before.islower() or text[place + 1 : place + 2].islower())
    return is_new_word or before.isdigit() != after.isdigit()


def _address_around(text: str, span: Span) -> Span | None:
    first = max(span[0] - _LONGEST_ADDRESS, 0)
    for start, end in find_pattern("email", text[first : span[1] + _LONGEST_ADDRESS]):
        if first + start <= span[0] and span[1] <= first + end:
            return first + start, first + end
    return None
