"""What the build tells the browser code of tools and formats. Words are English templates."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from lembar.base.formats import FileFamily, FileKind
from lembar.base.typed_values import Widget
from lembar.framework.options import Access


class InputSchema(TypedDict):
    type: Literal["object"]
    properties: dict[str, dict[str, Any]]
    additionalProperties: bool
    required: NotRequired[list[str]]


class Definition(TypedDict):
    """A tool as WebMCP registers it."""

    name: str
    title: str
    description: str
    inputSchema: InputSchema
    annotations: dict[str, bool]


class Choice(TypedDict):
    value: str | int
    label: str


class FormField(TypedDict):
    name: str
    widget: Widget
    label: str
    hint: str | None
    default: Any
    localDefaults: Mapping[str, Any]
    required: bool
    choices: list[Choice]
    members: Sequence[str]
    """The names in each item of a list of objects."""
    integer: bool
    minimum: float | None
    maximum: float | None
    megabytes: bool
    scope: Literal["setting", "file", "by_file"]
    advanced: bool
    shownWhen: Mapping[str, Sequence[Any]]
    access: Access
    searches: bool
    suffices: bool
    accepts: Sequence[FileKind]


class Question(TypedDict):
    code: Literal["password_needed", "confirm", "input_needed"]
    message: str


class Appending(TypedDict):
    change: str
    unless: str | None


class PresetEntry(TypedDict):
    title: str
    options: Mapping[str, Any]


class BrowserTool(TypedDict):
    name: str
    category: str
    url: str
    title: str
    summary: str
    action: str
    keywords: str
    icon: str
    accepts: Sequence[FileFamily]
    eachFile: bool
    minFiles: int
    maxFiles: int | None
    exports: bool
    keepsBytes: bool
    takesDamaged: bool
    leastPagesInShare: int | None
    usuallyShares: bool
    sharesBatches: bool
    preloads: bool
    takesPhotos: bool
    removesLock: bool
    appends: Appending | None
    presets: list[PresetEntry]
    asks: Question | None
    panel: str | None
    resultPanel: str | None
    chosenPages: Literal["changed", "removed", "taken"]
    implies: Mapping[str, Mapping[str, Any]]
    fields: list[FormField]
    definition: Definition


class FileFormat(TypedDict):
    name: str
    kind: FileKind
    family: FileFamily
    label: str
    extensions: Sequence[str]
    signature: str | None


class CategoryName(TypedDict):
    name: str
    title: str


class Catalogue(TypedDict):
    categories: list[CategoryName]
    tools: list[BrowserTool]
    siteTools: list[Definition]
    formats: list[FileFormat]
