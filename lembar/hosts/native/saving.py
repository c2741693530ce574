"""Putting a result on the disk without harming what is there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from lembar.base.errors import LembarError
from lembar.base.messages import _


def names_a_folder(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).endswith(("/", os.sep)) or Path(path).is_dir()


def numbered_names(name: str) -> Iterator[str]:
    yield name
    path = Path(name)
    yield from (f"{path.stem} ({number}){path.suffix}" for number in count(2))


def target_for(path: str | os.PathLike[str], name: str, *, overwrite: bool) -> Path:
    if names_a_folder(path):
        candidates = (Path(path, it) for it in numbered_names(name))
        return next(it for it in candidates if overwrite or not os.path.lexists(it))
    target = Path(path)
    # `Path("chapters/")` forgets its slash, and each part would then replace the one before.
    if not (overwrite or target.suffix) and target.is_file() and target.stat().st_size:
        message = _(
            "{name} exists. For a folder, give its name as text that ends in a slash. "
            "To replace the file, pass overwrite=True.",
            name=str(target),
        )
        raise LembarError("file_exists", message)
    return target


def copy_whole(source: Path, target: Path) -> None:
    """A file that is replaced keeps its permissions and its owner, and a link stays a link."""
    if target.exists() and not target.is_file():  # A device or a pipe must stay one.
        with source.open("rb") as reading, target.open("wb") as writing:
            shutil.copyfileobj(reading, writing)
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{source.name}.part")
    try:
        if target.exists():
            draft.touch(mode=0o600)
        shutil.copyfile(source, draft)
        if target.exists():
            _copy_access(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(original: Path, copy: Path) -> None:
    status = original.stat()
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(copy, -1, status.st_gid)
            os.chown(copy, status.st_uid, -1)
    shutil.copymode(original, copy)
