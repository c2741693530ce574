"""Giving each object its number in a saved file, when it is first referred to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import filterfalse
from typing import Any

from lembar.pdf.syntax.objects import Reference, reference_to
from lembar.pdf.syntax.references import NOWHERE, JoinedBodies
from lembar.pdf.syntax.store import FIRST_ADDED, ObjectStore
from lembar.pdf.syntax.xref import FREE, UNLISTED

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
        self.kept_nodes: dict[ObjectStore, set[int]] = defaultdict(set)
        for node in filter(None, map(reference_to, kept_nodes)):
            self.kept_nodes[node.store].add(node.number)

    def moved(self, store: ObjectStore) -> Mapping[int, Reference]:
        return self._reroutings.get(store, _AS_IT_IS).moved

    def diverted(self, store: ObjectStore, numbers: set[int]) -> set[int]:
        """Those of the numbers that may not lead to themselves."""
        rerouting = self._reroutings.get(store, _AS_IT_IS)
        dropped = (numbers & store.page_tree) - self.kept_nodes[store]
        return dropped.union(numbers & rerouting.withheld, rerouting.moved.keys() & numbers)

    def destination(self, target: Reference) -> Reference | None:
        if rerouting := self._reroutings.get(target.store):
            if target.number in rerouting.moved:
                target = rerouting.moved[target.number]
            elif target.number in rerouting.withheld:
                return None
        store, number = target.store, target.number
        is_dropped = number in store.page_tree and number not in self.kept_nodes[store]
        return None if is_dropped else target


@dataclass(frozen=True)
class Base:
    """The file whose objects keep their numbers, so that most of them need no change at all."""

    store: ObjectStore
    size: int
    """One more than its highest number. New numbers begin here, so a free one stays free."""


class Numbering:
    def __init__(
        self,
        home: ObjectStore,
        router: Router,
        new_numbers: Callable[[int], range],
        base: Base | None = None,
    ) -> None:
        self._home = home
        self._router = router
        self._new_numbers = new_numbers
        self.stores: dict[ObjectStore, dict[int, int]] = defaultdict(dict)
        """For each store, the new number of each of its objects, or `NOWHERE`."""
        self._waiting: dict[ObjectStore, list[int]] = defaultdict(list)
        self._base_store: ObjectStore | None = base.store if base else None
        self._kept = range(1, base.size if base else 0)
        self._inherited = {
            (copy.store, copy.number): number
            for number, copy in (router.moved(base.store).items() if base else ())
            if number in self._kept and copy.store is not self._base_store
        }
        """A changed copy of one of the base's objects takes the original's number."""
        self._displaced: set[int] = set()
        """The numbers by which a reference in the base cannot stay as it is."""

    def batches(self) -> Iterator[tuple[ObjectStore, list[int]]]:
        """Objects still to be written, by their old numbers, until none is left."""
        while self._waiting:
            store = next(iter(self._waiting))
            numbers = self._waiting.pop(store)
            for start in range(0, len(numbers), _BATCH):
                yield store, numbers[start : start + _BATCH]

    def refer(self, target: Any) -> bytes:
        """`target` is a reference, or a stream that has none yet."""
        if type(target) is not Reference:
            target = self._home.add(target)
        number = self.stores[target.store].get(target.number) or self._route(target)
        return b" null" if number == NOWHERE else b" %d 0 R" % number

    def renumbered(self, store: ObjectStore, bodies: list[bytes]) -> list[bytes]:
        """Empty where only a parse will do."""
        joined = JoinedBodies(bodies)
        if store is self._base_store and (targets := joined.plain_targets()) is not None:
            self._enlist(store, targets)
            if self._displaced.isdisjoint(targets):
                return joined.bodies
        return joined.renumbered(partial(self._enlist, store))

    def _route(self, reference: Reference) -> int:
        store, number = reference.store, reference.number
        target = self._router.destination(reference)
        if target is None:
            new = NOWHERE
        elif target.store is not store or target.number != number:
            new = self.stores[target.store].get(target.number) or self._route(target)
        else:
            if store is self._base_store and number in self._kept:
                new = number
            else:
                new = self._inherited.get((store, number)) or self._new_numbers(1).start
            self._waiting[store].append(number)
        self.stores[store][number] = new
        if store is self._base_store and new != number:
            self._displaced.add(number)
        return new

    def _enlist(self, store: ObjectStore, targets: set[int]) -> dict[int, int]:
        """As `_route` would each of them, but in one step for those that lead to themselves."""
        known = self.stores[store]
        fresh = targets.difference(known)
        if not fresh:
            return known
        apart = self._router.diverted(store, fresh)
        numbers = sorted(fresh - apart)
        if store is not self._base_store:
            known.update(zip(numbers, self._new_numbers(len(numbers)), strict=True))
        else:
            if numbers and not (numbers[0] in self._kept and numbers[-1] in self._kept):
                apart.update(filterfalse(self._kept.__contains__, numbers))
                numbers = sorted(fresh - apart)
            known.update(zip(numbers, numbers, strict=True))
        if numbers:
            self._waiting[store] += numbers
        for number in sorted(apart):
            if number not in known:
                self._route(Reference(store, number))
        return known


class UpdateNumbering(Numbering):
    """The objects of the home store's file are there already, with their generations."""

    def refer(self, target: Any) -> bytes:
        home = self._home
        if type(target) is not Reference or target.store is not home:
            return super().refer(target)
        if (number := target.number) >= FIRST_ADDED:
            return super().refer(target)
        if home.locations.get(number, UNLISTED)[0] == FREE or not self._router.destination(target):
            return b" null"
        return b" %d %d R" % (number, home.generation(number))
