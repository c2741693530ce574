"""The choice that an answer names. One that only resembles it is often its opposite."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from lembar.base.messages import _
from lembar.pdf.document.fields.model import OFF
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from lembar.pdf.operations.forms.labels import LabelledField
from lembar.pdf.reading.search.matcher import fold

ChoiceOptions = Sequence[tuple[str, str]]
"""The key of each choice, with words for it."""

_YES = {"yes", "y", "true", "ya", "ja", "oui", "si", "sim"}
_NO = {"no", "n", "false", "tidak", "nein", "non", "nao"}
_TICKED = {"on", "1", "x", "checked", "ticked", "✓", "✔"}
_UNTICKED = {"off", "0", "unchecked", "unticked", ""}
_DASHES = str.maketrans("‐‑‒–—−", "------")
_IDLE_MARKS = re.compile(r"(?<=[^\W\d])[-,.](?= ?[^\W\d])|[\s.:;,*]+$|(?<!\d) | (?!\d)")
"""A sign, or a mark between digits, is not idle: A-, 1-2, 1.5."""
_FIRST_CLAUSE = re.compile(r"\w{2,}(?=\s*[.,:;(–—]|\s-)")
_MOST_LISTED = 40


def names_tick(answer: str, printed: str) -> bool:
    return bool(printed) and _truth(answer) in map(_truth, _readings(printed))


def named_key(answer: str, shown: ChoiceOptions, exported: ChoiceOptions) -> str | None:
    """What a person reads goes before what the form exports, which may be just a position."""
    if answer.strip().isdecimal() and any(re.search(r"\d", words) for _key, words in shown):
        exported = ()
    tries: list[tuple[ChoiceOptions, Callable[[str], object]]] = [
        (shown, str.strip),
        (shown, str.casefold),
        (shown, _normalised),
        (shown, _truth),
        (exported, str.strip),
        (exported, _normalised),
        (exported, _truth),
    ]
    for offer, reading in tries:
        keys = [key for key, words in offer if reading(words) == reading(answer) and words]
        if len(set(keys)) == 1 or (keys and reading is str.strip):
            return keys[0]
        if keys:
            break
    return None


def chosen_key(answer: str, shown: ChoiceOptions, exported: ChoiceOptions) -> str:
    if (key := named_key(answer, shown, exported)) is not None:
        return key
    listed = [words for _key, words in shown if words] or [words for _key, words in exported]
    choices = ", ".join(dict.fromkeys(listed)) if len(listed) < _MOST_LISTED else "…"
    raise InvalidFieldValue(_("The field offers only: {choices}.", choices=choices))


def state_for(named: LabelledField, answer: str) -> str:
    """Of a tick or a group of radio buttons."""
    field, keys, said = named.field, named.field.state_keys, fold(answer)
    if len(set(keys)) == 1:
        if said in _UNTICKED or _truth(answer) is False:
            return OFF
        if said in _TICKED or _truth(answer) is True or said == fold(keys[0]):
            return keys[0]
        raise InvalidFieldValue(_("A tick box takes yes or no."))
    if not answer.strip():
        return OFF
    printed = zip(keys, named.choices, strict=False)
    shown = [(key, it) for key, words in printed for it in _readings(words)]
    exported = list(
        zip(keys, field.exports if len(field.exports) == len(keys) else keys, strict=True)
    )
    if any(words for _key, words in shown):
        # Such a state is the button's position, from 0 or from 1.
        exported = [(key, words) for key, words in exported if not words.isdecimal()]
    return chosen_key(answer, shown, exported)


def _readings(printed: str) -> list[str]:
    """“Yes. Go to line 5” is the choice Yes."""
    opening = _FIRST_CLAUSE.match(printed)
    return [printed, opening[0]] if opening and isinstance(_truth(opening[0]), bool) else [printed]


def _normalised(text: str) -> str:
    """Without case, accents, and the marks and spaces that change no meaning."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())
    return "".join(it if it in "- " else fold(it) for it in _IDLE_MARKS.sub("", plain))


def _truth(text: str) -> bool | str:
    """True and Yes are the same answer. Any other text stands for itself."""
    word = _normalised(text)
    if word in _YES or word == fold(_("Yes").translated()):
        return True
    if word in _NO or word == fold(_("No").translated()):
        return False
    return word
