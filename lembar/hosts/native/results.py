"""What a run gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from lembar.base.errors import LembarError
from lembar.hosts.native.files import File


class Remark(NamedTuple):
    """A notice: something that changed or was lost besides what was asked."""

    code: str
    message: str
    detail: str | None
    source: str


class Finding(NamedTuple):
    """What a check says of one signature, or of one page that differs."""

    code: str
    is_fault: bool
    message: str
    details: Mapping[str, Any]
    source: str


class Failure(NamedTuple):
    source: str
    error: LembarError


@dataclass
class Result:
    files: list[File] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def status(self) -> Literal["done", "partial", "failed"]:
        return "done" if not self.failed else "partial" if self.files else "failed"

    @property
    def found_fault(self) -> bool:
        """Whether a check found a signature that does not hold, or a difference."""
        return any(finding.is_fault for finding in self.findings)
