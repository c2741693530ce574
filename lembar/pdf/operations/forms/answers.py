"""Gives answers that are labelled in a person's words to the fields that they mean."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from lembar.base.messages import Message, _
from lembar.pdf.document.fields.model import LONGEST_VALUE, OFF, FieldFlag, Value
from lembar.pdf.operations.forms.labels import FormLabels, Named
from lembar.pdf.reading.search.matcher import fold

_YES = {"yes", "y", "true", "on", "1", "x", "checked", "ticked", "✓", "✔", "ya", "ja", "oui", "si"}
_NO = {"no", "n", "false", "off", "0", "unchecked", "unticked", "tidak", "nein", "non", ""}
_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z][a-z])|[^\W_]+")
_CLAUSE_END = re.compile(r"[.:;?()]\s|\s\(|[)*]")
_UNTELLING = {"the", "your", "my", "a", "of", "line", "box", "field", "please", "enter", "s"}
_LEAST_LIKENESS = 0.5
_FURTHEST_CHOICE = 110
"""In points, down from a question to the last of its ticks."""


class Unfit(Exception):
    """The field cannot take the answer."""

    def __init__(self, reason: Message) -> None:
        self.reason = reason


class Answers:
    def __init__(self, labels: FormLabels) -> None:
        self._labels = labels
        self.named = {
            it.field.key: it for it in labels.named() if not it.field.has(FieldFlag.READ_ONLY)
        }

    def fields_for(self, labels: Iterable[str], chosen: Mapping[str, str]) -> dict[str, Named]:
        """The likest pairs go first, each field once. `chosen` has the person's own, by key."""
        asked = list(labels)
        found = {it: self.named[chosen[it]] for it in asked if chosen.get(it) in self.named}
        pairs = [
            (likeness, label, named)
            for label in asked
            if label not in chosen
            for named in self.named.values()
            if (likeness := _likeness(label, named)) >= _LEAST_LIKENESS
        ]
        taken = set(map(id, found.values()))
        for _likeness_of_pair, label, named in sorted(pairs, key=lambda pair: -pair[0]):
            if label not in found and id(named) not in taken:
                found[label] = named
                taken.add(id(named))
        return found

    def place(
        self, label: str, answer: str, named: Named | None, *, is_sure: bool
    ) -> tuple[Named, Value]:
        """An answer may also be the words by one of the ticks that follow its question."""
        if named and (not named.field.is_toggle or len(named.choices) > 1):
            is_sure = is_sure or _likeness(label, named) > 0.85
        if not is_sure and (tick := self._tick_after(label, answer)):
            return tick
        if named is None:
            raise Unfit(_("No field has this label."))
        return named, _value_for(named, answer)

    def _tick_after(self, question: str, answer: str) -> tuple[Named, Value] | None:
        near = []
        for named in self.named.values():
            field = named.field
            for at, choice in enumerate(named.choices):
                if _alike(answer, choice) < 0.85:
                    continue
                box = self._labels.box_of(field.widgets[at])
                for scrap in self._labels.printed_on(field.widgets[at].page).scraps:
                    drop = box.centre_y - scrap.centre_y
                    if -scrap.size < drop < _FURTHEST_CHOICE and _alike(question, scrap.text) > 0.7:
                        distance = 20 * abs(drop) + abs(box.left - scrap.right)
                        near.append((distance, named, field.state_keys[at]))
        return min(near, key=lambda found: found[0])[1:] if near else None


def shown_value(named: Named, value: Value) -> str:
    """As a person would say it."""
    field = named.field
    if field.is_toggle and len(set(field.state_keys)) > 1:
        choices = dict(zip(field.state_keys, named.choices, strict=True))
        return "" if value == OFF else choices.get(str(value)) or str(value)
    if field.is_toggle:
        return (_("No") if value == OFF else _("Yes")).translated()
    shown = dict(field.options)
    texts = (shown.get(it, it) for it in ([value] if isinstance(value, str) else value))
    return "\n".join(texts).replace("\r\n", "\n").replace("\r", "\n")


def _value_for(named: Named, answer: str) -> Value:
    field = named.field
    if field.is_toggle:
        return _state_for(named, answer)
    if field.kind == "text":
        limit = field.max_length or LONGEST_VALUE
        # Boxes for a number's digits have its dashes and spaces printed between them.
        text = answer if len(answer) <= limit else re.sub(r"(?<=\w)[ ./()-]+(?=\w)", "", answer)
        if len(text) > limit or (text != answer and not re.search(r"\d", text)):
            raise Unfit(_("The field takes at most {limit} characters.", limit=limit))
        return text
    offered = [(key, words) for key, shown in field.options for words in (shown, key)]
    if not answer.strip():
        return [] if field.kind == "list" else ""
    if field.has(FieldFlag.MULTIPLE) and not any(fold(it) == fold(answer) for _key, it in offered):
        return [_chosen(offered, it) for it in re.split(r"[\n,;]", answer) if it.strip()]
    if field.has(FieldFlag.EDITABLE):
        return next((key for key, words in offered if fold(words) == fold(answer)), answer)
    key = _chosen(offered, answer)
    return [key] if field.kind == "list" else key


def _state_for(named: Named, answer: str) -> str:
    field, said = named.field, fold(answer)
    if len(set(field.state_keys)) == 1:
        if said in _NO or said == fold(_("No").translated()):
            return OFF
        if said in _YES or said in (fold(_("Yes").translated()), fold(field.state_keys[0])):
            return field.state_keys[0]
        raise Unfit(_("A tick box takes yes or no."))
    offered = [
        pair
        for words in (named.choices, field.exports, field.state_keys)
        for pair in zip(field.state_keys, words, strict=False)
    ]
    # "true" and "Yes" are the same answer.
    alike = _YES - {"1", "x"} if said in _YES else _NO - {"0", ""} if said in _NO else ()
    same = next((key for key, words in offered if fold(words) in alike), None)
    return OFF if not said else same or _chosen(offered, answer)


def _chosen(offered: list[tuple[str, str]], answer: str) -> str:
    """The key of the one choice that is likest."""
    exact = (key for key, words in offered if fold(words) == fold(answer))
    if (key := next(exact, None)) is not None:
        return key
    scores = [(_alike(answer, words), key) for key, words in offered]
    best = max(scores, default=(0, ""))[0]
    keys = {key for score, key in scores if score == best}
    if best < 0.6 or len(keys) > 1:
        choices = ", ".join(dict(reversed(offered)).values()) if len(offered) < 40 else "…"
        raise Unfit(_("The field offers only: {choices}.", choices=choices))
    return keys.pop()


def _likeness(label: str, named: Named) -> float:
    return max((_alike(label, name) * sureness for name, sureness in named.names), default=0)


def _alike(asked: str, name: str) -> float:
    """From 0 to 1. A label is often one clause of what is printed, or some of its words."""
    wanted, words = _words(asked), _words(name)
    if not wanted or not words:
        return 0
    if "".join(wanted) == "".join(words):
        return 1 if fold(asked).strip(":") == fold(name).strip(":") else 0.98
    shared = len(set(wanted) & set(words))
    if shared == len(set(words)) and 2 * shared >= len(wanted):
        return 0.3 + 0.4 * shared / len(wanted)
    if shared < len(set(wanted)):
        return 0
    share = shared / len(words)
    if wanted in map(_words, _CLAUSE_END.split(name)):
        return 0.88 + 0.05 * share
    is_in_order = f" {' '.join(wanted)} " in f" {' '.join(words)} "
    return 0.52 + 0.1 * is_in_order + 0.08 * (words[: len(wanted)] == wanted) + 0.15 * share


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    words = [fold(word) for word in _WORD.findall(unicodedata.normalize("NFC", text))]
    return tuple([it for it in words if it not in _UNTELLING] or words)
