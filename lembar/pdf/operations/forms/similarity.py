"""Fuzzy matching: the similarity of a label in a person's words to a field's names."""

import re
import unicodedata
from functools import lru_cache

from lembar.pdf.operations.forms.labels import LabelledField
from lembar.pdf.reading.search.matcher import fold

SURE = 0.8
"""From here up a label is a whole name, or a whole clause of one. Below, it is only some words."""

# The score of each kind of match, from the best down. The share of words in common adds to it.
_SAME_WORDS = 0.98
_WHOLE_CLAUSE, _CLAUSE_SHARE_WEIGHT = 0.88, 0.05
_PART_OF_NAME, _PART_SHARE_WEIGHT = 0.52, 0.15
_IN_ORDER_BONUS, _AT_START_BONUS = 0.1, 0.08
_MORE_THAN_NAME, _MORE_SHARE_WEIGHT = 0.3, 0.4

_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z][a-z])|[^\W_]+")
"""Also each part of a name in camel case."""
_CLAUSE_END = re.compile(r"[.:;?()]\s|\s\(|[)*]")
_STOP_WORDS = {"the", "your", "my", "a", "of", "line", "box", "field", "please", "enter", "s"}
_NEGATIONS = "not non never without t tidak bukan belum tanpa nicht kein keine pas sans sin nao sem"
_OTHER_PEOPLE = (
    "spouse partner father mother parent guardian child employer emergency witness previous former "
    "pasangan suami istri ayah ibu wali anak darurat saksi"
)
_QUALIFIERS = {*_NEGATIONS.split(), *_OTHER_PEOPLE.split()}
"""With one of these more or less, it is another question. The t is that of "don't"."""


def field_similarity(label: str, named: LabelledField) -> float:
    # Beside a box for text, "no" is short for "number".
    is_tick = named.field.is_toggle
    scores = (
        text_similarity(label, name, no_negates=is_tick) * sureness
        for name, sureness in named.names
    )
    return max(scores, default=0)


def text_similarity(asked: str, name: str, *, no_negates: bool = False) -> float:
    """From 0 to 1. A label is often one clause of what is printed, or some of its words."""
    wanted, words = words_in(asked), words_in(name)
    if not wanted or not words:
        return 0
    if "".join(wanted) == "".join(words):
        return 1 if fold(asked).strip(":") == fold(name).strip(":") else _SAME_WORDS
    shared = len(set(wanted) & set(words))
    share, is_within = shared / len(words), shared == len(set(wanted))
    clauses = list(map(words_in, _CLAUSE_END.split(name))) if is_within else []
    if wanted in clauses:
        return _WHOLE_CLAUSE + _CLAUSE_SHARE_WEIGHT * share
    nearest = next((it for it in clauses if set(wanted) <= set(it)), words)
    qualifiers = _QUALIFIERS | {"no"} if no_negates else _QUALIFIERS
    if (set(wanted) ^ set(nearest)) & qualifiers:
        return 0
    if shared == len(set(words)) and 2 * shared >= len(wanted):
        is_numbered = any(map(str.isdecimal, set(wanted) - set(words)))
        return 0 if is_numbered else _MORE_THAN_NAME + _MORE_SHARE_WEIGHT * shared / len(wanted)
    if not is_within:
        return 0
    score = _PART_OF_NAME
    if f" {' '.join(wanted)} " in f" {' '.join(words)} ":
        score += _IN_ORDER_BONUS
    if words[: len(wanted)] == wanted:
        score += _AT_START_BONUS
    return score + _PART_SHARE_WEIGHT * share


@lru_cache(maxsize=8192)
def words_in(text: str) -> tuple[str, ...]:
    words = [fold(word) for word in _WORD.findall(unicodedata.normalize("NFC", text))]
    return tuple([it for it in words if it not in _STOP_WORDS] or words)
