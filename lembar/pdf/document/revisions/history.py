"""The revisions of a file, and the changes between them."""

from itertools import pairwise

from lembar.base.errors import LembarError
from lembar.pdf.document.revisions.ambiguity import is_unambiguous
from lembar.pdf.document.revisions.changes import Changes
from lembar.pdf.document.revisions.revision import Revision
from lembar.pdf.document.revisions.rules import changes_between
from lembar.pdf.syntax.byte_source import ByteSource
from lembar.pdf.syntax.store import ObjectStore
from lembar.pdf.syntax.xref import BrokenXrefError

MOST_UPDATES = 100
"""What more updates than these have changed is not judged."""
_END_OF_FILE = b"%%EOF"
_MOST_PADDING_BYTES = 4096
"""White space after the last update. So much or more is not read."""


class RevisionHistory:
    def __init__(self, source: ByteSource, password: str | None) -> None:
        self.source, self.password = source, password
        self._judged: dict[tuple[int, int], Changes] = {}
        self._recent: dict[int, Revision | None] = {}

    def revision(self, size: int) -> Revision | None:
        """The file as it was at that size, if its own cross-reference data opens it."""
        if size not in self._recent:
            self._recent = dict(list(self._recent.items())[-1:])  # Two are compared at a time.
            store = ObjectStore(self.source.up_to(size))
            try:
                store.read_xref(self.password)
                self._recent[size] = Revision(store)
            except (BrokenXrefError, LembarError):
                self._recent[size] = None
        return self._recent[size]

    def changes_since(self, size: int) -> Changes:
        """Each later update is judged by itself, so one that was taken back still counts."""
        changes = Changes()
        if self._is_blank(size):
            return changes
        ends = self._ends_after(size)
        if not ends or len(ends) > MOST_UPDATES or not self._is_blank(ends[-1]):
            changes.kinds.add("unknown")
        for step in pairwise([size, *ends[:MOST_UPDATES]]):
            if step not in self._judged:
                self._judged[step] = self._judge(*step)
            changes.include(self._judged[step])
        return changes

    def _judge(self, old_size: int, new_size: int) -> Changes:
        old, new = self.revision(old_size), self.revision(new_size)
        if old is None or new is None:
            return Changes({"unknown"})
        try:
            is_clear = is_unambiguous(old.store, new.store)
            changes = changes_between(old, new)
        except (BrokenXrefError, LembarError, RecursionError):
            return Changes({"unknown"})
        # Where an object had to be searched for, another reader may find another.
        if not is_clear or "index" in old.store.repairs | new.store.repairs:
            changes.kinds.add("unknown")
        return changes

    def _ends_after(self, size: int) -> list[int]:
        """With the line break that follows each, as a signature takes that in."""
        latest = self.revision(self.source.size)
        sections = latest.store.xref.sections if latest and latest.store.xref else []
        marks = (self.source.find(b"startxref", offset) for offset in sections if offset >= size)
        ends = {self.source.find(_END_OF_FILE, mark) for mark in marks if mark is not None}
        return sorted(
            self._past_line_break(end + len(_END_OF_FILE)) for end in ends if end is not None
        )

    def _past_line_break(self, offset: int) -> int:
        following = self.source.read(offset, 2)
        if following == b"\r\n":
            return offset + 2
        return offset + 1 if following[:1] in (b"\r", b"\n") else offset

    def _is_blank(self, start: int) -> bool:
        rest = self.source.size - start
        return rest < _MOST_PADDING_BYTES and not self.source.read(start, rest).strip(
            b"\0\t\n\f\r "
        )
