"""Attached files, scripts and the other things that a document names, which belong to no page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.selection import PageSelection, UniqueNames
from lembar.pdf.syntax.objects import as_dict, as_list, as_name, ensure_dict, put
from lembar.pdf.syntax.trees import name_tree, read_name_tree

_FOR_PAGES = ("/Dests", "/IDS", "/URLS")
"""Destinations have their own module. The others index pages captured from the web."""
_ATTACHMENTS_LEFT_OUT = Notice(
    "attachments_left_out",
    _(
        "The files attached to the whole document were left out, as they may be about other "
        "pages. To include them, turn on the option keep_attachments, “Keep the attachments”."
    ),
)


def join_attachments(selections: Sequence[PageSelection]) -> None:
    output = selections[0].output
    trees: dict[str, dict[bytes, Any]] = defaultdict(dict)
    names: dict[str, UniqueNames[bytes]] = defaultdict(UniqueNames)
    for selection in selections:
        for kind, tree in as_dict(selection.source.catalog.get("/Names")).items():
            entries = {} if kind in _FOR_PAGES else read_name_tree(tree)
            if kind == "/Pages":
                page_index = selection.source.page_index
                entries = {
                    key: page
                    for key, page in entries.items()
                    if page_index(page) in selection.pages
                }
            renames = names[kind].claim(entries)
            trees[kind] |= {renames.get(key, key): value for key, value in entries.items()}
    for kind, entries in trees.items():
        if entries:
            put(ensure_dict(output.catalog, "/Names"), {kind: output.add(name_tree(entries))})
    associated = [
        file for selection in selections for file in as_list(selection.source.catalog.get("/AF"))
    ]
    put(output.catalog, {"/AF": associated or None})


def leave_out_attachments(part: Document) -> None:
    """The document's own. A file that is pinned to one of the part's pages stays there."""
    listed = as_dict(part.catalog.get("/Names")).pop("/EmbeddedFiles", None)
    if listed is not None or "/AF" in part.catalog:
        put(part.catalog, {"/AF": None, "/Collection": None})
        if as_name(part.catalog.get("/PageMode")) == "/UseAttachments":
            put(part.catalog, {"/PageMode": None})
        part.notify(_ATTACHMENTS_LEFT_OUT)
