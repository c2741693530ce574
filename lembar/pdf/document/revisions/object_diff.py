"""Compares an object in one revision, with all that it refers to, with that in the next."""

from collections.abc import Iterator, Set
from typing import Any

from lembar.pdf.document.revisions.ambiguity import written_between
from lembar.pdf.document.revisions.revision import Revision
from lembar.pdf.syntax.objects import Dictionary, Stream, as_list, dicts_in, reference_to, resolve
from lembar.pdf.syntax.streams import encoded_data

Pair = tuple[Any, Any, bool]
"""An old value, a new one, and whether a page may draw it."""

_DRAWN_KEYS = frozenset(("/Resources", "/Contents", "/Group"))
_PARENT_TREE_KEYS = frozenset(("/ParentTree", "/ParentTreeNextKey"))


class ObjectDiff:
    """The catalog, pages, annotations and fields have rules of their own, so it stops at those.

    It never stops within what a page draws: an object could be both a comment and a picture.
    """

    def __init__(self, old: Revision, new: Revision) -> None:
        self._written = written_between(old.store, new.store)
        roots = (root.number for root in map(reference_to, (old.catalog, new.catalog)) if root)
        self._roots = set(roots)
        self._judged_apart = {*old.page_tree, *old.annotations, *old.fields}
        self._added_or_removed = old.annotations.keys() ^ new.annotations.keys()
        self._alike: set[tuple[int, int, bool]] = set()

    def differing(
        self, old: Dictionary, new: Dictionary, apart: Set[str] = frozenset()
    ) -> set[str]:
        """The keys, but for those `apart`, under which the two differ."""
        return {
            key
            for key in (old.keys() | new.keys()) - apart
            if not self.same(old.get(key), new.get(key), key in _DRAWN_KEYS)
        }

    def same(self, old: object, new: object, is_drawn: bool = False) -> bool:
        pending: list[Pair] = [(old, new, is_drawn)]
        assumed = set()
        while pending:
            old, new, is_drawn = pending.pop()
            old, new = resolve(old), resolve(new)
            if not isinstance(old, dict | list):
                if old != new or isinstance(old, bool) != isinstance(new, bool):
                    return False
                continue
            before, after = reference_to(old), reference_to(new)
            if before and after:
                pair = before.number, after.number, is_drawn
                if pair in assumed or pair in self._alike or self._is_judged_apart(*pair):
                    continue
                assumed.add(pair)
            if not is_drawn and before and before.number in self._judged_apart:
                return False
            if not self._match_shallowly(old, new):
                return False
            pending += self._members(old, new, is_drawn)
        self._alike |= assumed
        return True

    def _is_judged_apart(self, before: int, after: int, is_drawn: bool) -> bool:
        is_kept = before == after and before in self._judged_apart
        return not is_drawn and (is_kept or {before, after} <= self._roots)

    def _match_shallowly(self, old: Any, new: Any) -> bool:
        if type(old) is not type(new):
            return False
        if isinstance(old, Stream):
            is_untouched = (
                old.reference
                and old.reference.number == new.reference.number
                and old.reference.number not in self._written
                and old.stored[1:] == new.stored[1:]
            )
            return bool(is_untouched) or encoded_data(old) == encoded_data(new)
        return isinstance(old, dict) or len(old) == len(new)

    def _members(self, old: Any, new: Any, is_drawn: bool) -> Iterator[Pair]:
        if isinstance(old, list):
            yield from ((one, other, is_drawn) for one, other in zip(old, new, strict=True))
            return
        is_struct_element = old.get("/Type") == "/StructTreeRoot" or {"/S", "/P"} <= old.keys()
        for key in old.keys() | new.keys():
            if is_drawn or not is_struct_element:
                yield old.get(key), new.get(key), is_drawn or key in _DRAWN_KEYS
            elif key == "/K":
                yield self._lasting_kids(old), self._lasting_kids(new), False
            elif key not in _PARENT_TREE_KEYS:
                yield old.get(key), new.get(key), False

    def _lasting_kids(self, tag: Dictionary) -> list[object]:
        """An annotation's tag comes and goes with it."""

        def is_added_or_removed(kid: Dictionary) -> bool:
            target = reference_to(kid.get("/Obj"))
            return target is not None and target.number in self._added_or_removed

        def holds_only_such(kid: object) -> bool:
            inner = [it for one in dicts_in(kid) for it in as_list(one.get("/K")) or [one]]
            return bool(inner) and all(any(map(is_added_or_removed, dicts_in(it))) for it in inner)

        return [kid for kid in as_list(tag.get("/K")) if not holds_only_such(kid)]
