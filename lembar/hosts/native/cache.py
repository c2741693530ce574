"""Downloads and slow results, kept in the user's cache folder.

An entry is named by all that went into it and appears by one rename, so builds that run at the
same time need no lock. An entry that is there is only read, so a full cache may be read-only.
"""

import contextlib
import errno
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

UNUSED_SECONDS = 14 * 24 * 3600


def cache_folder() -> Path:
    try:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lembar"
    except RuntimeError:  # As in a container whose user has no account.
        raise OSError(errno.ENOENT, "There is no home folder") from None


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:16]


def is_cached(name: str, key: str) -> bool:
    with contextlib.suppress(OSError):
        return (cache_folder() / name / key).exists()
    return False


def cached_folder(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` filled, now or in an earlier build with the same key."""
    entry = cache_folder() / name / key
    if entry.exists():
        with contextlib.suppress(OSError):
            os.utime(entry)
        return entry
    entry.parent.mkdir(parents=True, exist_ok=True)
    _forget_unused(entry.parent)
    with tempfile.TemporaryDirectory(dir=entry.parent, prefix="unfinished-") as scratch:
        draft = Path(scratch) / key
        draft.mkdir()
        fill(draft)
        try:
            draft.rename(entry)
        except OSError:
            if not entry.exists():  # Otherwise another build finished first.
                raise
    return entry


def cached_file(name: str, key: str, make: Callable[[], bytes]) -> Path:
    """The file of the bytes that `make` gave. Put all that they depend on into the key."""
    return cached_folder(name, key, lambda folder: (folder / name).write_bytes(make())) / name


def _forget_unused(folder: Path) -> None:
    """Every edit of a tool adds an entry, so old ones have to go."""
    for entry in folder.iterdir():
        with contextlib.suppress(OSError):  # Another build may be doing the same.
            if time.time() - entry.stat().st_mtime > UNUSED_SECONDS:
                # Renamed first, so that half of an entry is never found.
                shutil.rmtree(entry.rename(entry.with_name(f"unused-{entry.name}")))
