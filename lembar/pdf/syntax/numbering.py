"""Giving each object its number in a saved file, when it is first referred to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from lembar.pdf.syntax.objects import Reference, reference_to
from lembar.pdf.syntax.scanner import renumber
from lembar.pdf.syntax.store import FIRST_ADDED, ObjectStore
from lembar.pdf.syntax.xref import FREE

_REFERENCE = b" %d 0 R"
_BATCH = 2000


@dataclass
class Rerouting:
    """How one document sees the objects of another, which itself stays as it is."""

    moved: dict[int, Reference] = field(default_factory=dict)
    """References to these numbers lead to a changed copy, or to the object itself."""
    withheld: Set[int] = frozenset()
    """References to these lead nowhere, unless they are among `moved`."""


_AS_IT_IS = Rerouting()


class Router:
    """Says where a reference leads in the saved document."""

    def __init__(
        self, kept_nodes: Iterable[object], reroutings: Mapping[ObjectStore, Rerouting]
    ) -> None:
        """A reference to any other page, or node of a page tree, leads nowhere."""
        self._reroutings = reroutings
        self._pages = {(it.store, it.number) for it in map(reference_to, kept_nodes) if it}

    def diverted(self, store: ObjectStore, numbers: Set[int]) -> set[int]:
        """Those of the numbers that may not lead to themselves."""
        rerouting = self._reroutings.get(store, _AS_IT_IS)
        return {
            *(numbers & store.page_tree),
            *(numbers & rerouting.withheld),
            *(rerouting.moved.keys() & numbers),
        }

    def destination(self, target: Reference) -> Reference | None:
        if rerouting := self._reroutings.get(target.store):
            if target.number in rerouting.moved:
                target = rerouting.moved[target.number]
            elif target.number in rerouting.withheld:
                return None
        store, number = target.store, target.number
        return None if number in store.page_tree and (store, number) not in self._pages else target


class Numbering:
    def __init__(
        self,
        home: ObjectStore,
        router: Router,
        new_numbers: Callable[[int], range],
        *,
        keeps_numbers: bool = False,
    ) -> None:
        """With `keeps_numbers`, the objects of the home store's file are there already."""
        self._home = home
        self._router = router
        self._keeps_numbers = keeps_numbers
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
        if type(target) is not Reference:
            target = self._home.add(target)
        return self.stores[target.store].get(target.number) or self._route(target)

    def renumbered(self, store: ObjectStore, bodies: list[bytes]) -> list[bytes]:
        """Empty where only a parse will do."""

        def enlist(fresh: set[int]) -> None:
            diverted = self._router.diverted(store, fresh)
            fresh -= diverted
            self._enlist(store, sorted(fresh))
            for number in sorted(diverted):
                self.refer(Reference(store, number))

        return renumber(bodies, self.stores[store], enlist)

    def _route(self, reference: Reference) -> bytes:
        store, number = reference.store, reference.number
        known, target = self.stores[store], self._router.destination(reference)
        if target is None:
            known[number] = b" null"
        elif self._keeps_numbers and store is self._home and number < FIRST_ADDED:
            is_there = store.locations.get(number, (FREE,))[0] != FREE
            known[number] = (
                b" %d %d R" % (number, store.generation(number)) if is_there else b" null"
            )
        elif target.store is store and target.number == number:
            new_number = self._new_numbers(1).start
            known[number] = _REFERENCE % new_number
            old, new = self._waiting[store]
            old.append(number)
            new.append(new_number)
        else:
            known[number] = self.refer(target)
        return known[number]

    def _enlist(self, store: ObjectStore, numbers: list[int]) -> None:
        new_numbers = self._new_numbers(len(numbers))
        enter_spellings(self.stores[store], numbers, new_numbers.start)
        old, new = self._waiting[store]
        old += numbers
        new += new_numbers


def enter_spellings(spellings: dict[int, bytes], numbers: list[int], first: int) -> None:
    """The objects get new numbers in a row, from `first`."""
    spellings.update(zip(numbers, map(_REFERENCE.__mod__, count(first)), strict=False))
