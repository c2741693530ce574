"""Attached files, scripts and the other things that a document names, which belong to no page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from tools.core.objects import as_dict, as_list, ensure_dict, put
from tools.core.structure.shares import Names, Share
from tools.core.trees import name_tree, read_name_tree

_FOR_PAGES = ("/Dests", "/IDS", "/URLS")
"""Destinations have their own module. The others index pages captured from the web."""


def join_attachments(shares: Sequence[Share]) -> None:
    output = shares[0].output
    trees: dict[str, dict[bytes, Any]] = defaultdict(dict)
    names: dict[str, Names[bytes]] = defaultdict(Names)
    for share in shares:
        for kind, tree in as_dict(share.source.catalog.get("/Names")).items():
            entries = {} if kind in _FOR_PAGES else read_name_tree(tree)
            if kind == "/Pages":
                page_index = share.source.page_index
                entries = {key: it for key, it in entries.items() if page_index(it) in share.pages}
            renames = names[kind].claim(entries)
            trees[kind] |= {renames.get(key, key): value for key, value in entries.items()}
    for kind, entries in trees.items():
        if entries:
            put(ensure_dict(output.catalog, "/Names"), {kind: output.add(name_tree(entries))})
    associated = [it for share in shares for it in as_list(share.source.catalog.get("/AF"))]
    put(output.catalog, {"/AF": associated or None})
