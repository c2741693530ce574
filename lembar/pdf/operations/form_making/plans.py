"""A field as the person places it, in viewport space."""

from itertools import count
from typing import Annotated, Literal

import msgspec

from lembar.pdf.document.geometry import Box

FieldKind = Literal["text", "tick", "radio", "choice", "date", "signature"]
DateFormat = Literal["yyyy-mm-dd", "dd/mm/yyyy", "mm/dd/yyyy", "dd.mm.yyyy"]
ShortText = Annotated[str, msgspec.Meta(max_length=500)]
MOST_COMB_CELLS = 200


class FieldPlan(msgspec.Struct, frozen=True):
    kind: FieldKind
    page: int
    """Counted from 0."""
    box: Box
    name: ShortText = ""
    """Radio buttons of one name are a group."""
    tooltip: ShortText = ""
    value: ShortText = ""
    """What a radio button stands for."""
    choices: list[ShortText] = msgspec.field(default_factory=list)
    date_format: DateFormat = "yyyy-mm-dd"
    cells: Annotated[int, msgspec.Meta(ge=0, le=MOST_COMB_CELLS)] = 0
    """For a text that has a box for each letter."""
    is_multiline: bool = False
    is_required: bool = False
    has_border: bool = True


def claim_name(wanted: str, taken: set[str]) -> str:
    """Fields of one name share their value, so a name that is taken gets a number."""
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    taken.add(name := next(it for it in names if it not in taken))
    return name
