"""What became of the answers, row by row, and what is said of that."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from lembar.base.errors import LembarError, Notice
from lembar.base.messages import Message, Public, _, ngettext
from lembar.pdf.document.fields.model import Value
from lembar.pdf.operations.forms.labels import LabelledField

_MOST_NAMED = 8


class PlacedAnswer(NamedTuple):
    label: str
    named: LabelledField | None
    value: Value | None
    fault: Message | None = None
    is_guess: bool = False
    """Its label has only some of the field's words."""


PlacedRows = Mapping[int, list[PlacedAnswer]]
"""By their number in the spreadsheet."""


def values_of(row: list[PlacedAnswer]) -> dict[str, Value]:
    return {it.named.field.key: it.value for it in row if it.named and it.value is not None}


def tally(rows: PlacedRows) -> Message:
    answers = [it for row in rows.values() for it in row if it.value is not None or it.fault]
    placed = sum(it.value is not None for it in answers)
    return _("{placed} of {total} answers were placed.", placed=placed, total=len(answers))


def faults(rows: PlacedRows) -> Notice | None:
    found: dict[str, list[int]] = {}
    for number, row in rows.items():
        for it in row:
            if it.fault:
                found.setdefault(f"“{it.label}”: {it.fault.translated()}", []).append(number)
    lines = [
        f"{words} {_('Rows: {numbers}.', numbers=_listed(numbers)).translated()}"
        if len(numbers) < len(rows)
        else words
        for words, numbers in found.items()
    ]
    detail = _("Not placed: {answers}", answers=_first_of(lines, " "))
    return Notice("answers_not_placed", tally(rows), detail) if found else None


def why_none_fits(rows: PlacedRows, notices: list[Notice]) -> Message | None:
    """With what was said of the spreadsheet, such as that only its first sheet was read."""
    unplaced = faults(rows)
    said = [unplaced and unplaced.detail, *(notice.message for notice in notices)]
    causes = " ".join(it.translated() for it in said if it)
    return _("{causes}", causes=causes) if causes else None


def guesses(rows: PlacedRows) -> Notice | None:
    pairs = {
        f"“{it.label}” → “{it.named.label}”": None
        for row in rows.values()
        for it in row
        if it.is_guess and it.named
    }
    message = _("Some labels have only part of a field’s words. Check where their answers went.")
    detail = _("Placed: {pairs}", pairs=_first_of(pairs, ", "))
    return Notice("labels_guessed", message, detail) if pairs else None


def rows_not_filled(failed: Mapping[int, LembarError]) -> Notice | None:
    if not failed:
        return None
    message = ngettext(
        "{count} row got no form: row {numbers}. Mend it in the spreadsheet, and fill it in again.",
        "{count} rows got no form: rows {numbers}. Mend them in the spreadsheet, and fill them in "
        "again.",
        len(failed),
        numbers=Public(_listed(failed)),
    )
    causes = [in_row(number, problem).translated() for number, problem in failed.items()]
    detail = _("Not placed: {answers}", answers=_first_of(causes, " "))
    return Notice("rows_not_filled", message, detail)


def in_row(number: int, problem: LembarError) -> Message:
    said = " ".join(it.translated() for it in (problem.words, problem.detail) if it)
    return _("Row {number}: {cause}", number=number, cause=said)


def _listed(numbers: Collection[int]) -> str:
    return _first_of(list(map(str, numbers)), ", ")


def _first_of(texts: Collection[str], between: str) -> str:
    named = list(texts)[:_MOST_NAMED]
    if len(texts) > _MOST_NAMED:
        named.append("…")
    return between.join(named)
