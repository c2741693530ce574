"""Annotations stay with their page. A link to a page that is gone goes too."""

from pypdf.generic import DictionaryObject

from tools.core.objects import as_dict, dicts_in, put, shallow_copy
from tools.core.structure.destinations import retargeted
from tools.core.structure.shares import Share


def keep_annotations(share: Share) -> None:
    for index, page in share.pages.items():
        kept = [entry for entry in dicts_in(page.get("/Annots")) if _keep(share, entry, index)]
        share.annotations += kept
        put(page, {"/Annots": list(map(share.current, kept)) or None, **retargeted(share, page)})


def _keep(share: Share, annotation: DictionaryObject, page_index: int) -> bool:
    changes = retargeted(share, annotation)
    is_dead = any(changes.get(key, True) is None for key in ("/A", "/Dest"))
    if is_dead and annotation.get("/Subtype") == "/Link" and not share.first.is_whole:
        return False
    if share.is_repeat and "/AP" in annotation:
        changes["/AP"] = shallow_copy(as_dict(annotation.get("/AP")))
    if "/P" in annotation and share.source.page_index(annotation.get("/P")) != page_index:
        changes["/P"] = None  # It could drag along a page that another program deleted.
    share.keep(annotation)
    if changes:
        put(share.edit(annotation), changes)
    return True
