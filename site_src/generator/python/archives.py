"""Zip archives whose bytes depend on their members alone."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

Members = Mapping[str, bytes]


def read_archive(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {
            item.filename: archive.read(item) for item in archive.infolist() if not item.is_dir()
        }


def write_archive(members: Members, *, deflate: bool = False) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            item = zipfile.ZipInfo(name)
            item.create_system = 3  # The default differs between operating systems.
            item.external_attr = 0o644 << 16
            method = zipfile.ZIP_DEFLATED if deflate else zipfile.ZIP_STORED
            archive.writestr(item, members[name], method, compresslevel=9)
    return buffer.getvalue()
