"""Annotations stay with their page. A link to a page that is gone goes too."""

from lembar.pdf.document.destinations import retargeted
from lembar.pdf.document.selection import PageSelection
from lembar.pdf.syntax.objects import Dictionary, as_dict, dicts_in, put, shallow_copy


def keep_annotations(selection: PageSelection) -> None:
    for index, page in selection.pages.items():
        kept = [entry for entry in dicts_in(page.get("/Annots")) if _keep(selection, entry, index)]
        selection.annotations += kept
        put(
            page,
            {"/Annots": list(map(selection.current, kept)) or None, **retargeted(selection, page)},
        )


def _keep(selection: PageSelection, annotation: Dictionary, page_index: int) -> bool:
    changes = retargeted(selection, annotation)
    is_dead = any(changes.get(key, True) is None for key in ("/A", "/Dest"))
    if is_dead and annotation.get("/Subtype") == "/Link" and not selection.first.is_whole:
        return False
    if selection.is_repeat and "/AP" in annotation:
        changes["/AP"] = shallow_copy(as_dict(annotation.get("/AP")))
    if "/P" in annotation and selection.source.page_index(annotation.get("/P")) != page_index:
        changes["/P"] = None  # It could drag along a page that another program deleted.
    selection.keep(annotation)
    if changes:
        put(selection.edit(annotation), changes)
    return True
