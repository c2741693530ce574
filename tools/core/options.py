"""How a tool states its options. The form, the schema and the validation derive from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self

import msgspec

from tools.core.files import FileKind
from tools.core.messages import Message

Access = Literal["open", "private", "person"]


class ToolOptions(msgspec.Struct, kw_only=True):
    """Each field is `Annotated[type, Option(...)]`. A field with no default is required.

    `__post_init__` may raise `InvalidInput` for a rule that spans fields.
    """


@dataclass(frozen=True, eq=False)
class Option:
    """One option's words and rules."""

    label: Message
    description: str = ""
    """For agents, in English: at most 150 characters."""
    hint: Message | None = None
    """For people, under the field."""
    choices: Mapping[Any, Message] = field(default_factory=dict)
    """A label for each value of a `Literal`, or of a list of them."""
    minimum: float | None = None
    maximum: float | None = None
    """Bounds a number, or the length of a text or a list."""
    advanced: bool = False
    """Folded away in the form."""
    shown_when: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """The form shows it, and sends it, only while these other options have one of these values."""
    access: Access = "open"
    """`private` is never echoed or saved in a workflow. `person` is in no schema either."""
    widget: str | None = None
    """Replaces the type's own: `password`, `multiline`, `slider`, or `panel` for no field."""
    accepts: tuple[FileKind, ...] = ("pdf",)
    """For a `FileId`: the kinds of file that it may name."""
    about_file: bool = False
    """A choice about one document, such as its title, and no setting to carry to the next one.

    Pages are such a choice without saying so. A `dict` that is one is keyed by file id.
    """
    megabytes: bool = False
    """A file size, which may be typed with another unit: `500 KB`."""


class TypedValue:
    """A value that people type as text, such as a page range or a length.

    A subclass parses in `__init__`, and raises `InvalidInput` for text that it cannot read.
    """

    widget: ClassVar[str] = "text"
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


class FileId(TypedValue):
    """Names a loaded file in a supporting role. `Job.file` gives the file."""

    widget = "file"
