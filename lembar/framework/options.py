"""How a tool states its options. The form, the schema and the validation derive from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec

from lembar.base.formats import FileKind
from lembar.base.messages import Message, _
from lembar.base.page_ranges import PageRanges
from lembar.base.typed_values import TypedValue, Widget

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
    widget: Widget | None = None
    """Replaces the type's own: `password`, `multiline`, `slider`, or `panel` for no field."""
    accepts: tuple[FileKind, ...] = ("pdf",)
    """For a `FileId`: the kinds of file that it may name."""
    about_file: bool = False
    """A choice about one document, such as its title, and no setting to carry to the next one.

    Pages are such a choice without saying so. A `dict` that is one is keyed by file id.
    """
    searches: bool = False
    """It is a question to the document. An agent that gives it only proposes, and is told nothing
    until the person has pressed. The tool's module has the query `proposal`: see `proposals`.
    """
    suffices: bool = False
    """Given this, a tool that `asks` for the person's hand runs without it."""
    megabytes: bool = False
    """A file size, which may be typed with another unit: `500 KB`."""
    kilobytes: bool = False
    """The same, where a bare number is in KB."""
    local_defaults: Mapping[str, object] = field(default_factory=dict)
    """What the person's form starts with, by the first part of the page's language tag."""


class FileId(TypedValue):
    """Names a loaded file in a supporting role. `Job.file` gives the file."""

    widget = "file"


PAGES_OPTION = Option(
    _("Pages"),
    'Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".',
    hint=_("For example 1-3, 7 or 5- or last, odd, even, all."),
)
Pages = Annotated[PageRanges, PAGES_OPTION]
