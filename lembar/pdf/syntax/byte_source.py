"""A file's bytes, read as they are needed.

In the browser each read is a slow call into a Blob, and the heap never shrinks. So small reads
come from large blocks, of which all files together keep only a few.
"""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

BLOCK = 1024 * 1024


class ByteSource:
    def __init__(self, content: Path | bytes, origin: int = 0) -> None:
        """Offsets count from `origin`."""
        self._content = content
        self._origin = origin
        whole = len(content) if isinstance(content, bytes) else content.stat().st_size
        self.size = whole - origin

    def from_offset(self, origin: int) -> "ByteSource":
        return ByteSource(self._content, self._origin + origin) if origin else self

    def up_to(self, size: int) -> "ByteSource":
        """The file as it was when it ended there."""
        if isinstance(self._content, bytes):
            return ByteSource(self._content[: self._origin + size], self._origin)
        shorter = ByteSource(self._content, self._origin)
        shorter.size = size
        return shorter

    def window(self, offset: int) -> tuple[bytes, int]:
        """Some bytes around the offset, without a copy, and the offset's place in them."""
        if isinstance(self._content, bytes):
            return self._content, self._origin + offset
        return _block(self, offset // BLOCK), offset % BLOCK

    def read(self, offset: int, length: int) -> bytes:
        if length > BLOCK:
            return self.read_directly(offset, length)
        data, start = self.window(offset)
        piece = data[start : start + length]
        if len(piece) < length and offset + len(piece) < self.size:
            piece += self.read(offset + len(piece), length - len(piece))
        return piece

    def read_directly(self, offset: int, length: int) -> bytes:
        length = min(length, self.size - offset)
        if length <= 0:
            return b""
        start = self._origin + offset
        if isinstance(self._content, bytes):
            return self._content[start : start + length]
        with self._content.open("rb", buffering=0) as file:
            file.seek(start)
            return file.read(length)

    def find(self, needle: bytes, offset: int) -> int | None:
        step = 4096
        while offset < self.size:
            found = self.read(offset, step + len(needle)).find(needle)
            if found >= 0:
                return offset + found
            offset += step
            step = min(4 * step, BLOCK)
        return None


@lru_cache(maxsize=32)
def _block(source: ByteSource, index: int) -> bytes:
    return source.read_directly(index * BLOCK, BLOCK)


class ByteSpan(NamedTuple):
    """A stretch of a file."""

    source: ByteSource
    offset: int
    length: int

    def read(self) -> bytes:
        return self.source.read(self.offset, self.length)

    def chunks(self) -> Iterator[bytes]:
        for done in range(0, self.length, 4 * BLOCK):
            yield self.source.read(self.offset + done, min(4 * BLOCK, self.length - done))
