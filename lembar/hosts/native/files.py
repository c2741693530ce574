"""Files as a program hands them over and gets them back."""

import os
import tempfile
import weakref
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from pathvalidate import sanitize_filename

from lembar.base.errors import LembarError
from lembar.base.files import InputFile
from lembar.base.formats import HEAD_BYTES, format_of
from lembar.base.messages import _
from lembar.framework.failures import is_disk_full
from lembar.hosts.native.saving import copy_whole, target_for

UNNAMED = "document"
_CHUNK_BYTES = 1 << 20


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
        try:
            descriptor, path = tempfile.mkstemp(prefix="lembar-")
        except OSError as error:
            raise no_temporary_space() from error
        self.path = Path(path)
        remove = weakref.finalize(self, self.path.unlink, missing_ok=True)
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.writelines(chunks)
        except BaseException as error:
            remove()
            if is_disk_full(error):
                raise no_temporary_space() from error
            raise

    @classmethod
    def from_stream(cls, stream: BinaryIO, name: str) -> "File":
        return cls(iter(lambda: stream.read(_CHUNK_BYTES), b""), name)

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
    """Bytes, an open file or a named pipe are read now, as they can be read only once."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        with suppress(OSError):  # It is told when the file's turn comes.
            if path.is_fifo():
                with path.open("rb") as stream:
                    return File.from_stream(stream, path.name)
        return path
    if isinstance(source, File):
        return source
    if isinstance(source, bytes | bytearray | memoryview):
        return File([source], UNNAMED)
    name = getattr(source, "name", None)
    return File.from_stream(source, Path(name).name if isinstance(name, str) else UNNAMED)


def label_of(source: Path | File) -> str:
    return str(source) if isinstance(source, Path) else source.name


def no_temporary_space() -> LembarError:
    message = _(
        "The disk of the temporary folder is full, or cannot be written to. Make room, or set "
        "TMPDIR to a folder on another disk."
    )
    return LembarError("disk_full", message)


def input_file(source: Path | File, file_id: str, password: str | None = None) -> InputFile:
    path = source if isinstance(source, Path) else source.path
    try:
        with path.open("rb") as stream:
            kind = format_of(stream.read(HEAD_BYTES), source.name).kind
    except OSError as error:
        raise _unreadable(path, error) from error
    name = os.fsencode(source.name).decode(errors="replace")
    if isinstance(source, File):
        password = source.password or password
    return InputFile(file_id, name, kind, str(path), password)


def _unreadable(path: Path, error: OSError) -> LembarError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return LembarError("file_not_found", _("No such file. Check its name and its folder."))
    if os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` raises where it may not look)
        message = _(
            "It is a folder. Name the files in it, such as {example}.", example=str(path / "*.pdf")
        )
    elif isinstance(error, PermissionError):
        message = _("You have no permission to read it. Check its owner and its mode.")
    else:
        message = _("It cannot be read: {reason}. Check its path.", reason=str(error.strerror))
    return LembarError("file_unreadable", message)


def safe_name(name: str) -> str:
    """One that every system can save. It may have come from inside a document."""
    stem, dot, extension = name.rpartition(".")
    if not dot or len(extension) > 8:
        stem, dot, extension = name, "", ""
    safe = sanitize_filename(stem, "_", max_len=200).strip(". ") or "file"
    return safe + dot + sanitize_filename(extension, "_")
