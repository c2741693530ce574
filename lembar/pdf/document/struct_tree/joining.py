"""Joins structure trees, and their parent trees, which lead back from content: ISO 32000, 14.7."""

from collections.abc import Sequence
from typing import Any

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.assembly.resources import everything_listed
from lembar.pdf.document.selection import PageSelection
from lembar.pdf.document.struct_tree.index import StructTreeIndex
from lembar.pdf.document.struct_tree.names import StructTreeNames
from lembar.pdf.document.struct_tree.parent_tree import owners_in
from lembar.pdf.document.struct_tree.pruning import prune_tags
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Name,
    Reference,
    as_array,
    as_dict,
    as_list,
    as_text,
    build,
    dicts_in,
    put,
    resolve,
)
from lembar.pdf.syntax.trees import number_tree

PARTLY_TAGGED = Notice(
    "partly_tagged",
    _(
        "Only some of the files had tags for screen readers. Those tags were kept, but the "
        "result is not marked as fully tagged."
    ),
)
_PARENT_TREE_KEYS = ("/StructParents", "/StructParent")


def join_tags(selections: Sequence[PageSelection]) -> None:
    output = selections[0].output
    tagged = [
        selection
        for selection in selections
        if as_dict(selection.source.catalog.get("/StructTreeRoot"))
    ]
    if not tagged:
        return
    tree = _JoinedTree()
    put(output.catalog, {"/StructTreeRoot": output.add(tree.root)})
    for selection in tagged:
        tree.join(selection)
    put(
        tree.root,
        {
            "/ParentTree": output.add(number_tree(tree.parents)),
            "/ParentTreeNextKey": tree.next_key,
            **tree.names.entries(),
        },
    )
    if len(tagged) < len(selections):
        put(output.catalog, {"/MarkInfo": None})
        output.notify(PARTLY_TAGGED)
        for selection in selections:
            if selection not in tagged:
                _forget_stale_keys(selection)


class _JoinedTree:
    def __init__(self) -> None:
        self.root = build({"/Type": Name.StructTreeRoot, "/K": []})
        self.parents: dict[int, Any] = {}
        self.names = StructTreeNames()
        self.next_key = 0

    def join(self, selection: PageSelection) -> None:
        tags = selection.source.index(StructTreeIndex)
        selection.replace(tags.root, self.root)
        marked = self._marked_objects(selection)
        if selection.is_whole:
            tops, kept = as_list(tags.root.get("/K")), None
        else:
            tops, kept = prune_tags(selection, marked)
        self.names.join(selection, kept)
        self._join_parents(selection, marked, kept)
        _keep_language(selection, dicts_in(build(tops)))
        as_array(self.root["/K"]).extend(map(selection.relinked, build(tops)))
        for key in (
            ("/Namespaces", "/PronunciationLexicon", "/AF") if not selection.is_repeat else ()
        ):
            put(self.root, {key: as_list(self.root.get(key)) + as_list(tags.root.get(key)) or None})

    def _marked_objects(self, selection: PageSelection) -> list[Dictionary]:
        needs_new_keys = selection.is_whole and self.next_key > 0
        drawn = everything_listed(selection.pages.values()) if needs_new_keys else selection.drawn
        return [
            *selection.annotations,
            *(xobject for xobject in drawn if any(key in xobject for key in _PARENT_TREE_KEYS)),
        ]

    def _join_parents(
        self, selection: PageSelection, marked: list[Dictionary], kept: set[int] | None
    ) -> None:
        """Each selection's keys are moved past those of the selections before it."""
        parent_tree, offset = selection.source.index(StructTreeIndex).parent_tree, self.next_key
        originals = selection.source.document.pages
        keys = set(parent_tree) if kept is None else set()
        for item in [*(originals[index] for index in selection.pages), *marked]:
            for entry in _PARENT_TREE_KEYS:
                if isinstance(key := resolve(item.get(entry)), int):
                    keys.add(key)
                    if offset:
                        put(selection.edit(item), {entry: offset + key})
        for key in keys & parent_tree.keys():
            owners = parent_tree[key] if kept is None else _among(parent_tree[key], kept)
            if owners is None:
                continue
            if selection.is_repeat and isinstance(resolve(owners), list):
                owners = Array(as_array(owners))
            self.parents[offset + key] = selection.relinked(owners)
        self.next_key = offset + max(keys, default=-1) + 1


def _among(owners: Any, kept: set[int]) -> Any:
    """An entry of the parent tree, with null for each element that is gone. None if all are."""

    def if_kept(owner: Any) -> Any:
        return owner if type(owner) is Reference and owner.number in kept else None

    listed = owners_in(owners)
    if kept.issuperset(listed):
        return owners
    if kept.isdisjoint(listed):
        return None
    resolved = resolve(owners)
    return Array(map(if_kept, resolved)) if isinstance(resolved, list) else if_kept(owners)


def _keep_language(selection: PageSelection, tops: list[Dictionary]) -> None:
    language = selection.source.catalog.get("/Lang")
    if as_text(language) not in ("", as_text(selection.output.catalog.get("/Lang"))):
        for top in tops:
            if "/Lang" not in top:
                put(selection.edit(top), {"/Lang": language})


def _forget_stale_keys(selection: PageSelection) -> None:
    """Keys left over in an untagged file would now lead to another file's tags."""
    for page in selection.pages.values():
        put(page, {"/StructParents": None})
    for annotation in selection.annotations:
        if "/StructParent" in annotation:
            put(selection.edit(annotation), {"/StructParent": None})
