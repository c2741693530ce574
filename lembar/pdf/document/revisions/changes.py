"""What one update, or several, did to a file."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lembar.pdf.document.signatures import Change, SignatureKey, SignedField
from lembar.pdf.syntax.objects import Rectangle

ACTION_KEYS = frozenset(("/A", "/AA"))
OverlayKind = Literal["signature_box", "comment", "field"]
"""A `signature_box` is new to the eye. A `field` was there, and has been filled in or signed."""


class Overlay(NamedTuple):
    """A place on a page where an update shows something new."""

    page: int
    """The number of its object."""
    rectangle: Rectangle
    kind: OverlayKind


@dataclass
class Changes:
    kinds: set[Change] = field(default_factory=set)
    fields: set[str] = field(default_factory=set)
    """The full names of those that changed in a way that a lock forbids."""
    signatures: set[SignatureKey] = field(default_factory=set)
    """What claims to be a new signature. Whether it holds is not known here."""
    overlays: set[Overlay] = field(default_factory=set)
    replaced_values: set[str] = field(default_factory=set)
    """The full names of fields that had a value, and now have another or none."""
    replaces_comments: bool = False

    def note(self, change: Change, is_so: object = True) -> None:
        if is_so:
            self.kinds.add(change)

    def include(self, other: "Changes") -> None:
        self.kinds |= other.kinds
        self.fields |= other.fields
        self.signatures |= other.signatures
        self.overlays |= other.overlays
        self.replaced_values |= other.replaced_values
        self.replaces_comments |= other.replaces_comments

    def are_permitted_by(self, signed: SignedField) -> bool:
        return all(map(signed.permits, self.kinds)) and not any(map(signed.locks, self.fields))
