"""The files that go into a job."""

from pathlib import Path

import msgspec

from lembar.base.formats import HEAD_BYTES, FileKind, Format, format_of


class InputFile(msgspec.Struct, frozen=True):
    id: str
    name: str
    """As the person sees it, so it may hold words from a document."""
    kind: FileKind
    path: str
    password: str | None = None
    agent_name: str | None = None
    """The name without words from a document, where that differs."""
    page_count: int | None = None

    @property
    def size(self) -> int:
        return Path(self.path).stat().st_size

    @property
    def format(self) -> Format:
        with Path(self.path).open("rb") as stream:
            return format_of(stream.read(HEAD_BYTES), self.name)

    def read(self) -> bytes:
        return Path(self.path).read_bytes()
