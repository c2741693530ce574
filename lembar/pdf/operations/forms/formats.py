"""Fields that take a date, a time or a number, which Acrobat's standard scripts say of them."""

import re
from collections.abc import Set
from datetime import datetime
from decimal import Decimal

from lembar.base.messages import _
from lembar.pdf.document.fields.model import Field
from lembar.pdf.operations.forms.dates import read_date, write_date
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from lembar.pdf.operations.forms.sandbox_objects import scripts_of

_DATE_CALL = re.compile(
    r"""^\s*AF(Date|Time)_(?:Format|Keystroke)(?:Ex)?\(\s*(?:(\d\d?)|["'](.{1,80}?)["'])\s*\)""",
    re.MULTILINE,
)
_NUMBER_CALL = re.compile(
    r"^\s*AF(?:Number|Percent)_(?:Format|Keystroke)\(\s*\d+\s*,\s*(\d)", re.MULTILINE
)
_NUMBERED_PATTERNS = {
    "Date": "m/d|m/d/yy|mm/dd/yy|mm/yy|d-mmm|d-mmm-yy|dd-mmm-yy|yy-mm-dd|mmm-yy|mmmm-yy|"
    "mmm d, yyyy|mmmm d, yyyy|m/d/yy h:MM tt|m/d/yy HH:MM",
    "Time": "HH:MM|h:MM tt|HH:MM:ss|h:MM:ss tt",
}
_STYLES_WITH_A_COMMA = "23"


def conformed(field: Field, typed: str, column_orders: Set[str] = frozenset()) -> str:
    """What to store, so that the field's scripts show the same date or number in any viewer."""
    scripts, text = _scripts(field), typed.strip()
    if (pattern := _date_pattern(scripts)) and re.search(r"\d", text):
        return write_date(read_date(text, pattern, column_orders), pattern)
    # The scripts stop at the first mark that they do not expect: 1,234.50 would show as 1.23.
    mark = _decimal_mark(scripts)
    if mark and text and not re.fullmatch(rf"[-+]?(?=.*[0-9])[0-9]*[{mark}]?[0-9]*", text):
        raise InvalidFieldValue(
            _("The field takes only the format {pattern}.", pattern=f"1234{mark}5")
        )
    return typed


def as_field_takes(field: Field, value: datetime | Decimal) -> str | None:
    """None if the field has no format of its own for such a value."""
    scripts = _scripts(field)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds") if _date_pattern(scripts) else None
    mark = _decimal_mark(scripts)
    return mark and f"{value:f}".replace(".", mark)


def _scripts(field: Field) -> str:
    by_trigger = scripts_of(field, field.widgets[0]) if field.kind == "text" else {}
    return "\n".join([*by_trigger.get("Format", ()), *by_trigger.get("Keystroke", ())])


def _date_pattern(scripts: str) -> str | None:
    call = _DATE_CALL.search(scripts)
    if call is None:
        return None
    kind, number, pattern = call.groups()
    return pattern or dict(enumerate(_NUMBERED_PATTERNS[kind].split("|"))).get(int(number))


def _decimal_mark(scripts: str) -> str | None:
    call = _NUMBER_CALL.search(scripts)
    if call is None:
        return None
    separator_style = call[1]
    return "," if separator_style in _STYLES_WITH_A_COMMA else "."
