"""Deduplication: identical images, fonts and other resources become one."""

import hashlib
from typing import Any

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.numbering import Rerouting
from lembar.pdf.syntax.objects import (
    Dictionary,
    Reference,
    Stream,
    as_name,
    dicts_in,
    reference_to,
    resolve,
)
from lembar.pdf.syntax.streams import encoded_data

# Two layers of one name are still two layers, and so on.
_WITH_IDENTITY = {"/OCG", "/Page", "/Pages", "/Catalog", "/Annot", "/StructElem"}
_WITHOUT_MEANING = {"/Length", "/DL"}
_DEEPEST_NESTING = 60


class Duplicates:
    """Finds them by a digest of each object with all that it leads to."""

    def __init__(self, document: Document) -> None:
        self._moved = document.reroutings.setdefault(document.store, Rerouting()).moved
        self._digests: dict[int, bytes] = {}
        self._first_with: dict[bytes, Reference] = {}
        for page in document.pages:
            # Viewers redraw a field's appearance in place, so each field keeps its own.
            appearances = [
                annotation.get("/AP")
                for annotation in dicts_in(page.get("/Annots"))
                if as_name(annotation.get("/Subtype")) != "/Widget"
            ]
            self._digest([page.get("/Resources"), page.get("/Contents"), *appearances], 0)

    def kept(self, stream: Stream) -> Stream:
        """The copy that stands for this one in the saved file."""
        reference = reference_to(stream)
        return resolve(self._moved.get(reference.number, stream)) if reference else stream

    def _digest(self, value: Any, depth: int) -> bytes:
        if isinstance(value, Reference):
            return self._digest_indirect(value, depth)
        if isinstance(value, dict):
            keys = sorted(value.keys() - _WITHOUT_MEANING if isinstance(value, Stream) else value)
            parts = [repr(keys).encode(), *(self._digest(value.get(k), depth + 1) for k in keys)]
            parts.append(encoded_data(value) if isinstance(value, Stream) else b"")
        elif isinstance(value, list):
            parts = [b"array", *(self._digest(item, depth + 1) for item in value)]
        else:
            return f"{type(value).__name__} {value!r}".encode()
        whole = hashlib.sha256()
        for part in parts:
            whole.update(b"%d:" % len(part))
            whole.update(part)
        return whole.digest()

    def _digest_indirect(self, reference: Reference, depth: int) -> bytes:
        number = reference.number
        if number not in self._digests:
            # An object inside a cycle sees only this, which no other object has.
            self._digests[number] = b"object %d" % number
            value = resolve(reference)
            if depth < _DEEPEST_NESTING and not _has_identity(value):
                digest = self._digests[number] = self._digest(value, depth + 1)
                first = self._first_with.setdefault(digest, reference)
                if first.number != number:
                    self._moved[number] = first
        return self._digests[number]


def _has_identity(value: object) -> bool:
    return isinstance(value, Dictionary) and as_name(value.get("/Type")) in _WITH_IDENTITY
