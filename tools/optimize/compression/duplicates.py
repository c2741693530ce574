"""Identical images, fonts and other resources become one."""

import hashlib
from typing import Any

from pypdf.generic import DictionaryObject, IndirectObject, StreamObject

from tools.core.document import Document, Rerouting
from tools.core.objects import as_name, dicts_in, reference_to, resolve
from tools.core.streams import encoded_data

# Two layers of one name are still two layers, and so on.
_WITH_IDENTITY = {"/OCG", "/Page", "/Pages", "/Catalog", "/Annot", "/StructElem"}
_WITHOUT_MEANING = {"/Length", "/DL"}
_DEEPEST = 60


class Duplicates:
    """Finds them by a digest of each object with all that it leads to."""

    def __init__(self, document: Document) -> None:
        self._moved = document.reroutings.setdefault(document.store, Rerouting()).moved
        self._digests: dict[int, bytes] = {}
        self._first_with: dict[bytes, IndirectObject] = {}
        for page in document.pages:
            # Viewers redraw a field's appearance in place, so each field keeps its own.
            appearances = [
                annotation.get("/AP")
                for annotation in dicts_in(page.get("/Annots"))
                if as_name(annotation.get("/Subtype")) != "/Widget"
            ]
            self._digest([page.get("/Resources"), page.get("/Contents"), *appearances], 0)

    def kept(self, stream: StreamObject) -> StreamObject:
        """The copy that stands for this one in the saved file."""
        reference = reference_to(stream)
        return resolve(self._moved.get(reference.idnum, stream)) if reference else stream

    def _digest(self, value: Any, depth: int) -> bytes:
        if isinstance(value, IndirectObject):
            return self._digest_indirect(value, depth)
        if isinstance(value, dict):
            keys = sorted(
                value.keys() - _WITHOUT_MEANING if isinstance(value, StreamObject) else value
            )
            parts = [repr(keys).encode(), *(self._digest(value.get(k), depth + 1) for k in keys)]
            parts.append(encoded_data(value) if isinstance(value, StreamObject) else b"")
        elif isinstance(value, list):
            parts = [b"array", *(self._digest(item, depth + 1) for item in value)]
        else:
            return f"{type(value).__name__} {value!r}".encode()
        whole = hashlib.sha256()
        for part in parts:
            whole.update(b"%d:" % len(part))
            whole.update(part)
        return whole.digest()

    def _digest_indirect(self, reference: IndirectObject, depth: int) -> bytes:
        number = reference.idnum
        if number not in self._digests:
            # An object inside a cycle sees only this, which no other object has.
            self._digests[number] = b"object %d" % number
            value = resolve(reference)
            if depth < _DEEPEST and not _has_identity(value):
                digest = self._digests[number] = self._digest(value, depth + 1)
                first = self._first_with.setdefault(digest, reference)
                if first.idnum != number:
                    self._moved[number] = first
        return self._digests[number]


def _has_identity(value: object) -> bool:
    return isinstance(value, DictionaryObject) and as_name(value.get("/Type")) in _WITH_IDENTITY
