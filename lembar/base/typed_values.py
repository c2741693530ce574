"""Values that people type as text."""

from typing import ClassVar, Literal, Self

Widget = Literal[
    "choice",
    "choices",
    "toggle",
    "number",
    "slider",
    "text",
    "multiline",
    "lines",
    "pairs",
    "pages",
    "pages_of_each",
    "length",
    "colour",
    "file",
    "files",
    "password",
    "panel",
]
"""How a form shows an option."""


class TypedValue:
    """A value that people type as text, such as a page range or a length.

    A subclass parses in `__init__`, and raises `InvalidInput` for text that it cannot read.
    """

    widget: ClassVar[Widget] = "text"
    longest: ClassVar[int] = 100
    option: str | None = None
    """The option that it was given for, so that a fault found later can name it."""

    def __init__(self, typed: str) -> None:
        self.typed = typed

    @classmethod
    def from_input(cls, value: object) -> Self:
        """Reads what a model may send in place of text: a number, or a list of pieces."""
        pieces = value if isinstance(value, list) else [value]
        if not all(type(piece) in (str, int, float) for piece in pieces):
            raise TypeError
        return cls(", ".join(map(str, pieces)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.typed == self.typed

    def __hash__(self) -> int:
        return hash(self.typed)
