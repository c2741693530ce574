"""Form fields (ISO 32000, 12.7.4), found from the widget annotations on the pages."""

from dataclasses import dataclass
from dataclasses import field as dataclass_field
from enum import IntFlag
from functools import cached_property
from typing import Any, Literal

from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.signatures import full_name
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_array,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_text,
    dicts_in,
    inherited,
    lineage,
    resolve,
)
from lembar.pdf.syntax.streams import stream_data

Kind = Literal["text", "check", "radio", "combo", "list", "button", "signature"]
Value = str | list[str]
"""Text, the key of a choice or of a button's state, or the keys of a list box's choices."""
LONGEST_VALUE = 100_000

OFF = "Off"
"""The value of a button that is not on."""


class FieldFlag(IntFlag):
    READ_ONLY = 1 << 0
    REQUIRED = 1 << 1
    MULTILINE = 1 << 12
    PASSWORD = 1 << 13
    RADIO = 1 << 15
    PUSH_BUTTON = 1 << 16
    COMBO = 1 << 17
    EDITABLE = 1 << 18
    MULTIPLE = 1 << 21
    COMB = 1 << 24
    IN_UNISON = 1 << 25


@dataclass(frozen=True)
class Widget:
    page: int
    entries: Dictionary

    @property
    def holder(self) -> Dictionary:
        """The dictionary that has the field's name, and so its value."""
        return next((node for node in lineage(self.entries) if "/T" in node), self.entries)

    @property
    def characteristics(self) -> Dictionary:
        return as_dict(self.entries.get("/MK"))

    @property
    def rotation(self) -> int:
        """Anticlockwise degrees, on the unrotated page."""
        degrees = as_int(self.characteristics.get("/R"))
        return 0 if degrees % 90 else degrees % 360

    @property
    def stored_states(self) -> list[str]:
        """The names of a button's appearances, as the file spells them."""
        normal = as_dict(as_dict(self.entries.get("/AP")).get("/N"))
        return (
            []
            if isinstance(normal, Stream)
            else [state if isinstance(state, Name) else Name(state) for state in normal]
        )


@dataclass
class Field:
    key: str
    """Its full name, with a number added if that alone does not tell it apart."""
    kind: Kind
    widgets: list[Widget] = dataclass_field(default_factory=list)

    def entry(self, key: str) -> Any:
        return inherited(self.widgets[0].entries, key)

    def has(self, flag: FieldFlag) -> bool:
        return bool(as_int(self.entry("/Ff")) & flag.value)

    @property
    def is_toggle(self) -> bool:
        return self.kind in ("check", "radio")

    @property
    def is_password(self) -> bool:
        return self.kind == "text" and self.has(FieldFlag.PASSWORD)

    @property
    def label(self) -> str:
        return " ".join(as_text(self.entry("/TU")).split()) or as_text(self.entry("/T"))

    @property
    def max_length(self) -> int | None:
        limit = as_int(self.entry("/MaxLen"))
        return limit if limit > 0 and self.kind == "text" else None

    @cached_property
    def exports(self) -> list[str]:
        """The export value of each choice."""
        return [
            words_of(next(iter(as_list(option)), "")) for option in as_array(self.entry("/Opt"))
        ]

    @cached_property
    def options(self) -> list[tuple[str, str]]:
        """The key and the shown text of each choice. The key is its export value, made unique."""
        labels = (
            words_of(next(reversed(as_list(option)), "")) for option in as_array(self.entry("/Opt"))
        )
        return list(zip(_unique(self.exports), labels, strict=True))

    @property
    def state_keys(self) -> list[str]:
        """The value that switches each widget on. Radio buttons may share a state's name."""
        states = [self.on_state(widget)[1:] for widget in self.widgets]
        return (
            _unique(states)
            if self.kind == "radio" and not self.has(FieldFlag.IN_UNISON)
            else states
        )

    @property
    def value(self) -> Value:
        if self.is_toggle:
            keys = zip(self.state_keys, self.widgets, strict=True)
            return next((key for key, widget in keys if self.is_on(widget)), OFF)
        values = [words_of(item) for item in as_list(self.entry("/V"))]
        # ISO 32000, 12.7.5.4: /I tells apart choices with one export value, but /V prevails.
        indices = [n for n in map(as_int, as_list(self.entry("/I"))) if 0 <= n < len(self.exports)]
        if indices and sorted(self.exports[n] for n in indices) == sorted(values):
            values = [self.options[n][0] for n in indices]
        return list(filter(None, values)) if self.kind == "list" else next(iter(values), "")

    def on_state(self, widget: Widget) -> str:
        """The name under which this widget is ticked."""
        names = [*widget.stored_states, as_name(widget.entries.get("/AS"))]
        if len(self.widgets) == 1:
            names += [as_name(self.entry("/V")), Name.Yes]
        known = (name for name in names if name not in ("", "/", Name.Off))
        return next(known, None) or Name(f"/{list(map(id, self.widgets)).index(id(widget))}")

    def is_on(self, widget: Widget) -> bool:
        state = as_name(widget.entries.get("/AS")) or f"/{words_of(self.entry('/V'))}"
        return state == self.on_state(widget)


def read_fields(document: Document) -> list[Field]:
    """Widgets of one name and kind are one field, as viewers have it, however they are stored."""
    fields: dict[tuple[object, Kind], Field] = {}
    keys = {""}
    for index, page in enumerate(document.pages):
        for entries in dicts_in(page.get("/Annots")):
            if subtype_of(entries) != "/Widget":
                continue
            name, kind = full_name(entries), _kind(entries)
            identity = name or id(as_dict(entries.get("/Parent")) or entries), kind
            if identity not in fields:
                key = f"{name}#{len(fields)}" if name in keys else name
                keys.add(key)
                fields[identity] = Field(key, kind)
            fields[identity].widgets.append(Widget(index, entries))
    return list(fields.values())


def _unique(names: list[str]) -> list[str]:
    first = {name: at for at, name in reversed(list(enumerate(names)))}
    return [name if first[name] == at else f"{name}#{at}" for at, name in enumerate(names)]


def _kind(widget: Dictionary) -> Kind:
    flags = as_int(inherited(widget, "/Ff"))
    match as_name(inherited(widget, "/FT")):
        case "/Tx":
            return "text"
        case "/Ch":
            return "combo" if flags & FieldFlag.COMBO.value else "list"
        case "/Sig":
            return "signature"
        case "/Btn" if not flags & FieldFlag.PUSH_BUTTON.value:
            return "radio" if flags & FieldFlag.RADIO.value else "check"
    return "button"


def words_of(value: object) -> str:
    """A value should be a string, but names, numbers and streams occur too."""
    value = resolve(value)
    if isinstance(value, Stream):
        data = stream_data(value)
        return data.decode("utf-16" if data.startswith(b"\xfe\xff") else "latin-1", "replace")
    if isinstance(value, int | float):
        return f"{value:.15g}"
    return as_name(value)[1:] or as_text(value)
