"""How surely a label in a person's words means one of a field's names."""

import re
import unicodedata
from functools import lru_cache

from lembar.pdf.operations.forms.labels import Named
from lembar.pdf.reading.search.matcher import fold

SURE = 0.8
"""From here up a label is a whole name, or a whole clause of one. Below, it is only some words."""

_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z][a-z])|[^\W_]+")
_CLAUSE_END = re.compile(r"[.:;?()]\s|\s\(|[)*]")
_UNTELLING = {"the", "your", "my", "a", "of", "line", "box", "field", "please", "enter", "s"}
_NEGATIONS = "not non never without t tidak bukan belum tanpa nicht kein keine pas sans sin nao sem"
_OTHER_PEOPLE = (
    "spouse partner father mother parent guardian child employer emergency witness previous former "
    "pasangan suami istri ayah ibu wali anak darurat saksi"
)
_TURNING = {*_NEGATIONS.split(), *_OTHER_PEOPLE.split()}
"""With one of these more or less, it is another question. The t is that of "don't"."""


def likeness(label: str, named: Named) -> float:
    # Beside a box for text, "no" is short for "number".
    is_tick = named.field.is_toggle
    scores = (alike(label, name, no_negates=is_tick) * sureness for name, sureness in named.names)
    return max(scores, default=0)


def alike(asked: str, name: str, *, no_negates: bool = False) -> float:
    """From 0 to 1. A label is often one clause of what is printed, or some of its words."""
    wanted, words = words_in(asked), words_in(name)
    if not wanted or not words:
        return 0
    if "".join(wanted) == "".join(words):
        return 1 if fold(asked).strip(":") == fold(name).strip(":") else 0.98
    shared = len(set(wanted) & set(words))
    share, is_within = shared / len(words), shared == len(set(wanted))
    clauses = list(map(words_in, _CLAUSE_END.split(name))) if is_within else []
    if wanted in clauses:
        return 0.88 + 0.05 * share
    nearest = next((it for it in clauses if set(wanted) <= set(it)), words)
    if (set(wanted) ^ set(nearest)) & (_TURNING | {"no"} if no_negates else _TURNING):
        return 0
    if shared == len(set(words)) and 2 * shared >= len(wanted):
        is_numbered = any(map(str.isdecimal, set(wanted) - set(words)))
        return 0 if is_numbered else 0.3 + 0.4 * shared / len(wanted)
    if not is_within:
        return 0
    is_in_order = f" {' '.join(wanted)} " in f" {' '.join(words)} "
    return 0.52 + 0.1 * is_in_order + 0.08 * (words[: len(wanted)] == wanted) + 0.15 * share


@lru_cache(maxsize=8192)
def words_in(text: str) -> tuple[str, ...]:
    words = [fold(word) for word in _WORD.findall(unicodedata.normalize("NFC", text))]
    return tuple([it for it in words if it not in _UNTELLING] or words)
