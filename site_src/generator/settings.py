"""What one build is told, and where its sources are."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import lembar

from .branding import Brand

SOURCES = Path(__file__).parent.parent
PROJECT = SOURCES.parent
EXAMPLE_CONTACT = "mailto:security@example.invalid"


def python_and_site_sources() -> list[tuple[str, Path]]:
    """Every source file, with its path in a checkout."""
    library = Path(lembar.__file__).parent
    found = {path: path.relative_to(library.parent) for path in library.rglob("*.py")}
    for folder in ("tools", "site_src"):
        found |= {path: path.relative_to(PROJECT) for path in (PROJECT / folder).rglob("*")}
    return sorted((name.as_posix(), path) for path, name in found.items())


class BuildError(Exception):
    """The build cannot go on. The text names the cause and the remedy."""


def _build_time() -> datetime:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now(UTC)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError):
        raise BuildError(f"SOURCE_DATE_EPOCH must be seconds since 1970, not {epoch!r}.") from None


@dataclass(frozen=True)
class BuildSettings:
    base_url: str | None = None
    """Ends in a slash. None for a preview, which knows no address of its own."""
    contact: str = EXAMPLE_CONTACT
    origin_trial_token: str | None = None
    time: datetime = field(default_factory=_build_time)
    brand: Brand = field(default_factory=Brand)
    tools: tuple[str, ...] = ()
    """Tools and categories, by name. None means all, as for `languages`."""
    languages: tuple[str, ...] = ()

    @classmethod
    def read(cls, base_url: str | None, contact: str | None, token: str | None) -> Self:
        if base_url and not contact:
            raise BuildError(
                "A build with --base-url needs --contact: the email or https address to which "
                "security.txt sends reports."
            )
        return cls(
            _read_base_url(base_url) if base_url else None,
            _read_contact(contact) if contact else EXAMPLE_CONTACT,
            (token or "").strip() or None,
        )

    @property
    def base_path(self) -> str:
        return urlsplit(self.base_url or "/").path

    def link(self, route: str) -> str:
        """For a file at the site's root to link with: absolute where the address is known."""
        return (self.base_url or "") + route

    def warnings(self) -> Iterator[str]:
        if self.contact == EXAMPLE_CONTACT:
            yield (
                f"This is a preview: security.txt names the example address {EXAMPLE_CONTACT}. "
                "To publish, pass --base-url and --contact."
            )
        if not self.origin_trial_token:
            yield (
                "No --origin-trial-token: in Chrome, agents get the tools only with "
                "chrome://flags/#enable-webmcp-testing turned on."
            )
        if self.base_path != "/":
            yield (
                f"The site is under {self.base_path}, but .well-known/ and robots.txt count only "
                "at the root of a host. Copy them there if you can."
            )


def _read_base_url(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~%/+@-]*)?", text):
        raise BuildError(
            f"--base-url must be an address such as https://example.org/pdf/, not {text!r}."
        )
    return text.rstrip("/") + "/"


def _read_contact(text: str) -> str:
    if re.fullmatch(r"https://\S+", text):
        return text
    if re.fullmatch(r"(mailto:)?[^\s@:]+@[^\s@]+", text):
        return "mailto:" + text.removeprefix("mailto:")
    raise BuildError(f"--contact must be an email address or an https address, not {text!r}.")
