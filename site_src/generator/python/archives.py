"""Zip archives whose bytes depend on their members alone."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from lembar.hosts.native.cache import cached_file, digest

Members = Mapping[str, bytes]


def read_archive(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {
            item.filename: archive.read(item) for item in archive.infolist() if not item.is_dir()
        }


def deflated_archive(members: Members) -> bytes:
    """Smaller on the many hosts that do not compress a zip, but slower to unpack."""
    key = digest(write_archive(members))
    path = cached_file("deflated", key, lambda: write_archive(members, zipfile.ZIP_DEFLATED))
    return path.read_bytes()


def write_archive(members: Members, method: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            item = zipfile.ZipInfo(name)
            item.create_system = 3  # The default differs between operating systems.
            item.external_attr = 0o644 << 16
            archive.writestr(item, members[name], method, compresslevel=9)
    return buffer.getvalue()
