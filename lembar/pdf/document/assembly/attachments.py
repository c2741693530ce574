"""Attached files, scripts and the other things that a document names, which belong to no page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from lembar.pdf.document.selection import Names, PageSelection
from lembar.pdf.syntax.objects import as_dict, as_list, ensure_dict, put
from lembar.pdf.syntax.trees import name_tree, read_name_tree

_FOR_PAGES = ("/Dests", "/IDS", "/URLS")
"""Destinations have their own module. The others index pages captured from the web."""


def join_attachments(selections: Sequence[PageSelection]) -> None:
    output = selections[0].output
    trees: dict[str, dict[bytes, Any]] = defaultdict(dict)
    names: dict[str, Names[bytes]] = defaultdict(Names)
    for selection in selections:
        for kind, tree in as_dict(selection.source.catalog.get("/Names")).items():
            entries = {} if kind in _FOR_PAGES else read_name_tree(tree)
            if kind == "/Pages":
                page_index = selection.source.page_index
                entries = {
                    key: it for key, it in entries.items() if page_index(it) in selection.pages
                }
            renames = names[kind].claim(entries)
            trees[kind] |= {renames.get(key, key): value for key, value in entries.items()}
    for kind, entries in trees.items():
        if entries:
            put(ensure_dict(output.catalog, "/Names"), {kind: output.add(name_tree(entries))})
    associated = [
        it for selection in selections for it in as_list(selection.source.catalog.get("/AF"))
    ]
    put(output.catalog, {"/AF": associated or None})
