"""Writes the site into a folder, and removes only what an earlier build put there."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from .packs import Content, read
from .settings import BuildError

RECORD = ".lembar-files"
HARMLESS = {".git", ".gitignore", ".DS_Store"}


def check_folder(folder: Path) -> None:
    if not folder.exists() or (folder / RECORD).is_file():
        return
    if not folder.is_dir() or any(path.name not in HARMLESS for path in folder.iterdir()):
        raise BuildError(
            f"{folder} holds something that this build did not make, so it is left alone. "
            "Give --out a new or empty folder."
        )


def write_site(folder: Path, files: Mapping[str, Content]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    earlier = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    # Recorded first, so that a build that is interrupted leaves nothing unaccounted for.
    record.write_text("\n".join(sorted(earlier | set(files))), "utf-8")
    for name, content in files.items():
        _write(folder / name, read(content))
    for name in earlier - set(files):
        _remove(folder.resolve(), name)
    record.write_text("\n".join(sorted(files)), "utf-8")


def _write(path: Path, content: bytes) -> None:
    if not (path.is_file() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _remove(folder: Path, name: str) -> None:
    path = (folder / name).resolve()
    if folder not in path.parents:
        return
    path.unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # The first folder that still holds something ends it.
        for parent in path.relative_to(folder).parents[:-1]:
            (folder / parent).rmdir()
