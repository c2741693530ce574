"""The tag tree, which screen readers follow, and its parent tree, which leads back from content."""

from collections.abc import Sequence
from typing import Any

from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NullObject

from tools.core.messages import _
from tools.core.objects import as_array, as_dict, as_list, as_text, build, dicts_in, put, resolve
from tools.core.outcomes import Notice
from tools.core.structure.parent_tree import owners_in
from tools.core.structure.resources import everything_listed
from tools.core.structure.shares import Share
from tools.core.structure.tag_index import Tags
from tools.core.structure.tag_names import TagNames
from tools.core.structure.tag_pruning import prune_tags
from tools.core.trees import number_tree

PARTLY_TAGGED = Notice(
    "partly_tagged",
    _(
        "Only some of the files had tags for screen readers. Those tags were kept, but the "
        "result is not marked as fully tagged."
    ),
)
_KEYS = ("/StructParents", "/StructParent")


def join_tags(shares: Sequence[Share]) -> None:
    output = shares[0].output
    tagged = [it for it in shares if as_dict(it.source.catalog.get("/StructTreeRoot"))]
    if not tagged:
        return
    tree = _JoinedTree()
    put(output.catalog, {"/StructTreeRoot": output.add(tree.root)})
    for share in tagged:
        tree.join(share)
    put(
        tree.root,
        {
            "/ParentTree": output.add(number_tree(tree.parents)),
            "/ParentTreeNextKey": tree.next_key,
            **tree.names.entries(),
        },
    )
    if len(tagged) < len(shares):
        put(output.catalog, {"/MarkInfo": None})
        output.notify(PARTLY_TAGGED)
        for share in shares:
            if share not in tagged:
                _forget_stale_keys(share)


class _JoinedTree:
    def __init__(self) -> None:
        self.root = build({"/Type": "/StructTreeRoot", "/K": []})
        self.parents: dict[int, Any] = {}
        self.names = TagNames()
        self.next_key = 0

    def join(self, share: Share) -> None:
        tags = share.source.index(Tags)
        share.replace(tags.root, self.root)
        marked = self._marked_objects(share)
        if share.is_whole:
            tops, kept = as_list(tags.root.get("/K")), None
        else:
            tops, kept = prune_tags(share, marked)
        self.names.join(share, kept)
        self._join_parents(share, marked, kept)
        _keep_language(share, dicts_in(build(tops)))
        as_array(self.root["/K"]).extend(map(share.relinked, build(tops)))
        for key in ("/Namespaces", "/PronunciationLexicon", "/AF") if not share.is_repeat else ():
            put(self.root, {key: as_list(self.root.get(key)) + as_list(tags.root.get(key)) or None})

    def _marked_objects(self, share: Share) -> list[DictionaryObject]:
        needs_new_keys = share.is_whole and self.next_key > 0
        drawn = everything_listed(share.pages.values()) if needs_new_keys else share.drawn
        return [*share.annotations, *(it for it in drawn if any(key in it for key in _KEYS))]

    def _join_parents(
        self, share: Share, marked: list[DictionaryObject], kept: set[int] | None
    ) -> None:
        """Each share's keys are moved past those of the shares before it."""
        parent_tree, offset = share.source.index(Tags).parent_tree, self.next_key
        originals = share.source.document.pages
        keys = set(parent_tree) if kept is None else set()
        for item in [*(originals[index] for index in share.pages), *marked]:
            for entry in _KEYS:
                if isinstance(key := resolve(item.get(entry)), int):
                    keys.add(key)
                    if offset:
                        put(share.edit(item), {entry: offset + key})
        for key in keys & parent_tree.keys():
            owners = parent_tree[key] if kept is None else _among(parent_tree[key], kept)
            if owners is None:
                continue
            if share.is_repeat and isinstance(resolve(owners), list):
                owners = ArrayObject(as_array(owners))
            self.parents[offset + key] = share.relinked(owners)
        self.next_key = offset + max(keys, default=-1) + 1


def _among(owners: Any, kept: set[int]) -> Any:
    """An entry of the parent tree, with null for each element that is gone. None if all are."""

    def if_kept(owner: Any) -> Any:
        return owner if type(owner) is IndirectObject and owner.idnum in kept else NullObject()

    listed = owners_in(owners)
    if kept.issuperset(listed):
        return owners
    if kept.isdisjoint(listed):
        return None
    resolved = resolve(owners)
    return ArrayObject(map(if_kept, resolved)) if isinstance(resolved, list) else if_kept(owners)


def _keep_language(share: Share, tops: list[DictionaryObject]) -> None:
    language = share.source.catalog.get("/Lang")
    if as_text(language) not in ("", as_text(share.output.catalog.get("/Lang"))):
        for top in tops:
            if "/Lang" not in top:
                put(share.edit(top), {"/Lang": language})


def _forget_stale_keys(share: Share) -> None:
    """Keys left over in an untagged file would now lead to another file's tags."""
    for page in share.pages.values():
        put(page, {"/StructParents": None})
    for annotation in share.annotations:
        if "/StructParent" in annotation:
            put(share.edit(annotation), {"/StructParent": None})
