"""Declaring a tool. Its page, form, schema and documentation all derive from the declaration."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypedDict, Unpack, get_args, get_origin, get_type_hints

from lembar.base.formats import FileFamily
from lembar.base.messages import Message
from lembar.framework.options import ToolOptions
from lembar.pdf.document.document import Document, Standard
from lembar.pdf.document.signatures import Change


@dataclass(frozen=True)
class Ask:
    """The tool needs the person's own hand: an agent's call fills in the form and waits."""

    code: Literal["password_needed", "confirm", "input_needed"]
    message: Message


@dataclass(frozen=True)
class Append:
    """The tool's edit is appended to a signed file whose signatures permit such a change."""

    change: Change
    unless: str | None = None
    """An option that, when it is set, makes the edit another kind of change."""


@dataclass(frozen=True)
class Division:
    """One run of the tool can be shared among workers. See `framework.division`."""

    when: Callable[[Any], object] = lambda options: True
    """Given the options: whether its function will call `job.gather` or `job.share_of`."""
    least_pages: int = 40
    """For each worker. One that reads must also parse the fonts, and a dozen pages besides."""
    by_content: Callable[[Document], int] | None = None
    """How many shares a document is worth, where the number of its pages does not tell."""
    is_usual: bool = True
    """Whether most of its jobs are shared, so that a browser starts the workers ahead of one."""


@dataclass(frozen=True)
class Combination:
    """With some options, a tool that takes each file by itself makes one result of them all."""

    when: Callable[[Any], bool]
    """Given the options: whether its function leaves what it finds in `job.collected`."""
    finish: Callable[[Any, Any], Any]
    """Given the options and the job, after the last file. It returns the outputs."""


@dataclass(frozen=True)
class Preset:
    """What people often want of a tool, in their words. One press sets these options."""

    title: Message
    options: Mapping[str, object]


@dataclass(frozen=True)
class Operation:
    """A function of `(input, options)` or `(input, options, job)`, which may be `async`.

    The input's annotation says how files arrive: a `Document` or an `InputFile` is each file of
    a batch by itself, and a list of either is all the files together.
    """

    function: Callable[..., Any]

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def module(self) -> str:
        return self.function.__module__

    @cached_property
    def parameter_types(self) -> list[Any]:
        hints = get_type_hints(self.function)
        return [hints[name] for name in inspect.signature(self.function).parameters]

    @property
    def each_file(self) -> bool:
        return get_origin(self.parameter_types[0]) is not list

    @property
    def input_type(self) -> Any:
        first = self.parameter_types[0]
        return first if self.each_file else get_args(first)[0]

    @property
    def options_type(self) -> type[ToolOptions]:
        options: type[ToolOptions] = self.parameter_types[1]
        return options


@dataclass(frozen=True, kw_only=True)
class Tool(Operation):
    """Its function returns a `Document`, an `Output`, or an iterable or async iterator of `Output`.

    The function's docstring is the description that agents read: at most 500 characters.
    """

    title: Message
    summary: Message
    """One sentence for people."""
    action: Message
    """The button's label."""
    how_to: tuple[Message, ...]
    keywords: Message
    """Everyday words that the search should know, separated by commas."""
    icon: str
    """A Lucide icon's name."""
    suffix: Message
    """`report.pdf` becomes `report-<suffix>.pdf`."""
    rank: int = 50
    """Its place in its category, lowest first."""
    popular: bool = False
    accepts: tuple[FileFamily, ...] = ("pdf",)
    min_files: int = 1
    max_files: int | None = None
    exports: bool = False
    """It only reports or exports, so its inputs stay the current files."""
    keeps_bytes: bool = False
    """Its output is its input under another name, so signatures stay valid."""
    takes_damaged: bool = False
    """It is given even a PDF that could not be opened when it was picked."""
    takes_photos: bool = False
    """Its page offers the camera."""
    knows_portfolios: bool = False
    """Its work covers the files inside a portfolio, and not just the cover's pages."""
    keeps: tuple[Standard, ...] = ()
    """The standards that its edit cannot break. A file's claim to any other is withdrawn."""
    lock: Literal["kept", "removed", "replaced"] = "kept"
    """What becomes of a locked input's passwords and permissions in the PDFs that it makes."""
    appends: Append | None = None
    asks: Ask | None = None
    presets: tuple[Preset, ...] = ()
    panel: str | None = None
    """The module in `app/ui/panels` that is shown beside the form."""
    result_panel: str | None = None
    """The module in `app/ui/result_panels` that replaces the plain preview of the result."""
    chosen_pages: Literal["changed", "removed", "taken"] = "changed"
    """What becomes of the pages that are chosen in its panel. Taken ones keep the order typed."""
    report: object = None
    """The type of what it adds to `job.reports`, for its result panel."""
    fails_whole: Callable[[Any], bool] | None = None
    """Given the options: whether one bad file must stop the whole batch."""
    divides: Division | None = None
    combines: Combination | None = None
    shares_batches: bool = False
    """Each file of a batch takes long and needs no other, so it goes to any free worker."""
    preloads: tuple[str, ...] = ()
    """Large modules that most of its jobs import. On its own page they are loaded ahead of one."""
    makes: tuple[str, ...] = ("pdf",)
    """Its outputs' extensions, unless an option `format` chooses. Empty if they can be any."""
    implies: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Values that other options take, unless they are given, when the named option is given."""

    @property
    def category(self) -> str:
        return self.module.split(".")[-2]

    @property
    def url(self) -> str:
        return self.name.replace("_", "-") + "/"

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())


class _ToolSettings(TypedDict, total=False):
    rank: int
    popular: bool
    accepts: tuple[FileFamily, ...]
    min_files: int
    max_files: int
    exports: bool
    keeps_bytes: bool
    takes_damaged: bool
    takes_photos: bool
    knows_portfolios: bool
    keeps: tuple[Standard, ...]
    lock: Literal["kept", "removed", "replaced"]
    appends: Append
    asks: Ask
    presets: tuple[Preset, ...]
    panel: str
    result_panel: str
    chosen_pages: Literal["changed", "removed", "taken"]
    report: object
    fails_whole: Callable[[Any], bool]
    divides: Division
    combines: Combination
    shares_batches: bool
    preloads: tuple[str, ...]
    makes: tuple[str, ...]
    implies: Mapping[str, Mapping[str, object]]


def tool(
    *,
    title: Message,
    summary: Message,
    action: Message,
    how_to: tuple[Message, ...],
    keywords: Message,
    icon: str,
    suffix: Message,
    **settings: Unpack[_ToolSettings],
) -> Callable[[Callable[..., Any]], Tool]:
    """Declares the tool of a module in a category's folder. Both have the same name."""
    return lambda function: Tool(
        function,
        title=title,
        summary=summary,
        action=action,
        how_to=how_to,
        keywords=keywords,
        icon=icon,
        suffix=suffix,
        **settings,
    )


def query(function: Callable[..., Any]) -> Operation:
    """Declares a question that a panel may ask. It returns plain data, for the person alone."""
    return Operation(function)
