"""What is known of one signature. Integrity, later changes and trust are kept apart."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from lembar.pdf.document.signatures import Change

Integrity = Literal["intact", "broken", "partial", "not_checked"]
"""Of the signed bytes. A `partial` signature leaves out some of its own revision."""
SignatureStatus = Literal["unchanged", "added_to", "covered", "altered", "broken", "not_checked"]
"""Of the file as it now is. `added_to` is with values or comments that the signature permits,
`covered` with a permitted box or comment on what was signed, and `altered` with what it forbids."""
Trust = Literal["trusted", "unknown", "out_of_date", "not_for_signing"]


@dataclass
class SignatureVerdict:
    is_timestamp: bool
    integrity: Integrity = "not_checked"
    is_weak: bool = False
    signed_size: int = 0
    changes: set[Change] = field(default_factory=set)
    are_changes_permitted: bool = True
    covered_pages: list[int] = field(default_factory=list)
    certification: int | None = None
    signer: str = ""
    issuer: str = ""
    fingerprint: str = ""
    trust: Trust = "unknown"
    time: datetime | None = None
    is_time_proved: bool = False
    reason: str = ""

    @property
    def standing(self) -> SignatureStatus:
        if self.integrity != "intact":
            return "not_checked" if self.integrity == "not_checked" else "broken"
        if not self.are_changes_permitted:
            return "altered"
        if "unknown" in self.changes:
            return "not_checked"
        if self.covered_pages:
            return "covered"
        return "added_to" if self.changes & {"values", "comments"} else "unchanged"
