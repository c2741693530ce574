"""Giving each object its number in a saved file, when it is first referred to."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from pypdf.generic import IndirectObject

from tools.core.document import Document, Router
from tools.core.syntax.store import ObjectStore

_REFERENCE = b" %d 0 R"
_BATCH = 2000


class Numbering:
    def __init__(self, document: Document, new_numbers: Callable[[int], range]) -> None:
        self._document = document
        self._router = Router(document)
        self._new_numbers = new_numbers
        self.stores: dict[ObjectStore, dict[int, bytes]] = defaultdict(dict)
        """For each store, how a reference to each of its objects is now spelt."""
        self._waiting: dict[ObjectStore, tuple[list[int], list[int]]] = defaultdict(
            lambda: ([], [])
        )

    def batches(self) -> Iterator[tuple[ObjectStore, list[int], list[int]]]:
        """Objects still to be written, with their old and new numbers, until none is left."""
        while self._waiting:
            store = next(iter(self._waiting))
            old, new = self._waiting.pop(store)
            for start in range(0, len(old), _BATCH):
                yield store, old[start : start + _BATCH], new[start : start + _BATCH]

    def refer(self, target: Any) -> bytes:
        """`target` is a reference, or a stream that has none yet."""
        if type(target) is not IndirectObject:
            target = self._document.store.add(target)
        return self.stores[target.pdf].get(target.idnum) or self._route(target.pdf, target.idnum)

    def renumbered(self, store: ObjectStore, pieces: list[bytes]) -> bytes:
        """Joins text and object numbers that come by turns."""
        if len(pieces) > 1:
            known, numbers = self.stores[store], list(map(int, pieces[1::2]))
            if fresh := set(numbers).difference(known):
                diverted = self._router.diverted(store, fresh)
                self._enlist(store, sorted(fresh - diverted))
                for number in diverted:
                    self.refer(IndirectObject(number, 0, store))
            pieces[1::2] = map(known.__getitem__, numbers)
        return b"".join(pieces)

    def _route(self, store: ObjectStore, number: int) -> bytes:
        known, target = self.stores[store], self._router.destination(store, number)
        if target is None:
            known[number] = b" null"
        elif target.pdf is store and target.idnum == number:
            (new_number,) = self._new_numbers(1)
            known[number] = _REFERENCE % new_number
            old, new = self._waiting[store]
            old.append(number)
            new.append(new_number)
        else:
            known[number] = self.refer(target)
        return known[number]

    def _enlist(self, store: ObjectStore, numbers: list[int]) -> None:
        new_numbers = self._new_numbers(len(numbers))
        self.stores[store].update(zip(numbers, map(_REFERENCE.__mod__, new_numbers), strict=True))
        old, new = self._waiting[store]
        old += numbers
        new += new_numbers
