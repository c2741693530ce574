"""Gives answers that are labelled in a person's words to the fields that they mean."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import groupby

from lembar.base.messages import _
from lembar.pdf.document.fields.model import LONGEST_VALUE, OFF, Field, FieldFlag, Value
from lembar.pdf.operations.forms.choices import chosen_key, named_key, names_tick, state_for
from lembar.pdf.operations.forms.formats import conformed
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from lembar.pdf.operations.forms.labels import FormLabels, LabelledField
from lembar.pdf.operations.forms.similarity import SURE, field_similarity, text_similarity

_LEAST_SIMILARITY = 0.5
_SURE_OF_FIELD = 0.85
"""Over this similarity the label means the field, and is no question before some check boxes."""
_LEAST_QUESTION_SIMILARITY = 0.7
_ROW_WEIGHT = 20
"""A point down counts as this many across, so that the question's own row comes first."""
_FURTHEST_CHOICE = 110
"""In points, down from a question to the last of its ticks."""
_NEEDS_ITS_MARKS = re.compile(r"\D*|[^./]*\d[./]\d+|\d{1,3}-\d{1,3}|(?:\d+[./-])?\d[./-]\d.*")
"""Words, a decimal, a fraction, a range, or a date that lacks a leading zero."""


class Answers:
    def __init__(self, labels: FormLabels) -> None:
        self._labels = labels
        self.named = {
            it.field.key: it for it in labels.named() if not it.field.has(FieldFlag.READ_ONLY)
        }

    def fields_for(
        self, labels: Iterable[str], chosen: Mapping[str, str]
    ) -> dict[str, LabelledField]:
        """The likest pairs go first, each field once. `chosen` has the person's own, by key."""
        asked = list(labels)
        found = {it: self.named[chosen[it]] for it in asked if chosen.get(it) in self.named}
        pairs = [
            (score, label, named)
            for label in asked
            if label not in chosen
            for named in self.named.values()
            if (score := field_similarity(label, named)) >= _LEAST_SIMILARITY
        ]
        taken, doubtful = set(map(id, found.values())), set()
        ranked = sorted(pairs, key=lambda pair: -pair[0])
        for score, equals in groupby(ranked, key=lambda pair: pair[0]):
            free = [
                (label, named)
                for _score, label, named in equals
                if label not in found and id(named) not in taken
            ]
            # "Name" is no more "First name" than it is "Last name".
            fitting = Counter(label for label, _named in free)
            doubtful |= {label for label in fitting if fitting[label] > 1 and score < SURE}
            for label, named in free:
                if label not in found and label not in doubtful and id(named) not in taken:
                    found[label] = named
                    taken.add(id(named))
        return found

    def place(
        self,
        label: str,
        answer: str,
        named: LabelledField | None,
        *,
        is_sure: bool,
        column_orders: Set[str] = frozenset(),
    ) -> tuple[LabelledField, Value]:
        """An answer may also be the words by one of the ticks that follow its question."""
        if named and (not named.field.is_toggle or len(named.choices) > 1):
            is_sure = is_sure or field_similarity(label, named) > _SURE_OF_FIELD
        if not is_sure and (tick := self._tick_after(label, answer)):
            return tick
        if named is None and any(
            field_similarity(label, it) >= _LEAST_SIMILARITY for it in self.named.values()
        ):
            raise InvalidFieldValue(
                _("This label does not single out one field. Use the form’s own words.")
            )
        if named is None:
            raise InvalidFieldValue(_("No field has this label."))
        return named, _value_for(named, answer, column_orders)

    def _tick_after(self, question: str, answer: str) -> tuple[LabelledField, Value] | None:
        near = []
        for named in self.named.values():
            field = named.field
            for at, choice in enumerate(named.choices):
                if not names_tick(answer, choice):
                    continue
                box = self._labels.box_of(field.widgets[at])
                for printed in self._labels.printed_on(field.widgets[at].page).fragments:
                    drop = box.centre_y - printed.centre_y
                    is_in_reach = -printed.size < drop < _FURTHEST_CHOICE
                    if (
                        is_in_reach
                        and text_similarity(question, printed.text) > _LEAST_QUESTION_SIMILARITY
                    ):
                        distance = _ROW_WEIGHT * abs(drop) + abs(box.left - printed.right)
                        near.append((distance, named, field.state_keys[at]))
        return min(near, key=lambda found: found[0])[1:] if near else None


def shown_value(named: LabelledField, value: Value) -> str:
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


def _value_for(named: LabelledField, answer: str, column_orders: Set[str]) -> Value:
    field = named.field
    if field.is_toggle:
        return state_for(named, answer)
    if field.kind == "text":
        return _within_length(field, conformed(field, answer, column_orders))
    if not answer.strip():
        return [] if field.kind == "list" else ""
    offers = field.options, list(zip(dict(field.options), field.exports, strict=True))
    key = named_key(answer, *offers)
    if field.has(FieldFlag.MULTIPLE) and key is None:
        pieces = answer.split("\n") if "\n" in answer else re.split("[,;]", answer)
        return [chosen_key(it, *offers) for it in pieces if it.strip()]
    if field.has(FieldFlag.EDITABLE) and key is None:
        return answer
    key = chosen_key(answer, *offers)
    return [key] if field.kind == "list" else key


def _within_length(field: Field, text: str) -> str:
    limit = field.max_length or LONGEST_VALUE
    if limit < len(text) < LONGEST_VALUE and not _NEEDS_ITS_MARKS.fullmatch(text):
        # Boxes for a number's digits have its dashes and spaces printed between them.
        text = re.sub(r"(?<=\w)[ ./()-]+(?=\w)", "", text)
    if len(text) > limit:
        raise InvalidFieldValue(_("The field takes at most {limit} characters.", limit=limit))
    return text
