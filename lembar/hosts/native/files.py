"""Files as a program hands them over and gets them back."""

import os
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from pathvalidate import sanitize_filename

from lembar.base.errors import DamagedFile
from lembar.base.files import InputFile
from lembar.base.formats import HEAD_BYTES, format_of
from lembar.base.messages import _
from lembar.hosts.native.saving import copy_whole, target_for


class File:
    """A result. It lies in a temporary file for as long as this object lives."""

    def __init__(
        self,
        chunks: Iterable[bytes],
        name: str = "",
        page_count: int | None = None,
        password: str | None = None,
    ) -> None:
        self.name = name
        self.page_count = page_count
        """None unless it is a PDF."""
        self.password = password
        """That of the input whose lock it has kept, so that the next tool can open it."""
        descriptor, path = tempfile.mkstemp(prefix="lembar-")
        self.path = Path(path)
        weakref.finalize(self, self.path.unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as stream:
            stream.writelines(chunks)

    def read(self) -> bytes:
        return self.path.read_bytes()

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """To a file, or into a folder: one that exists, or whose name ends in a slash.

        In a folder, a name that is taken gets a number, unless `overwrite` is set. The file
        appears whole or not at all.
        """
        target = target_for(path, self.name, overwrite=overwrite)
        copy_whole(self.path, target)
        return target

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as its bytes, as an executor's worker may be another machine."""
        return File, ([self.read()], self.name, self.page_count, self.password)

    def __repr__(self) -> str:
        return f"File({self.name!r}, page_count={self.page_count})"


Source: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO | File


def in_hand(source: Source) -> Path | File:
    """What was given as bytes or as an open file is read now."""
    if isinstance(source, str | os.PathLike):
        return Path(source)
    if isinstance(source, File):
        return source
    if isinstance(source, bytes | bytearray | memoryview):
        return File([source], "document")
    name = getattr(source, "name", None)
    chunks = iter(lambda: source.read(1 << 20), b"")
    return File(chunks, Path(name).name if isinstance(name, str) else "document")


def input_file(source: Path | File, file_id: str, password: str | None = None) -> InputFile:
    path = source if isinstance(source, Path) else source.path
    try:
        with path.open("rb") as stream:
            kind = format_of(stream.read(HEAD_BYTES), source.name).kind
    except OSError as error:
        message = _("It cannot be read: {reason}. Check its path.", reason=str(error.strerror))
        raise DamagedFile(message) from error
    name = os.fsencode(source.name).decode(errors="replace")
    if isinstance(source, File):
        password = source.password or password
    return InputFile(file_id, name, kind, str(path), password)


def safe_name(name: str) -> str:
    """One that every system can save. It may have come from inside a document."""
    stem, dot, extension = name.rpartition(".")
    if not dot or len(extension) > 8:
        stem, dot, extension = name, "", ""
    safe = sanitize_filename(stem, "_", max_len=200).strip(". ") or "file"
    return safe + dot + sanitize_filename(extension, "_")
