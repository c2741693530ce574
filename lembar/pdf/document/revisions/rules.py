"""Classifies what an incremental update changed. What no rule explains is of the kind `other`."""

from lembar.pdf.document.document import Document
from lembar.pdf.document.metadata import xmp
from lembar.pdf.document.metadata.properties import read_properties
from lembar.pdf.document.revisions.changes import Changes
from lembar.pdf.document.revisions.form_rules import FormRules
from lembar.pdf.document.revisions.object_diff import ObjectDiff
from lembar.pdf.document.revisions.page_rules import PageRules
from lembar.pdf.document.revisions.revision import Revision
from lembar.pdf.syntax.objects import Array, Dictionary, Stream, as_dict, resolve

_KEYS_THAT_SHOW_NOTHING = frozenset(("/Extensions", "/Version", "/MarkInfo"))
_DSS_ARRAYS = frozenset(("/Certs", "/CRLs", "/OCSPs"))
_VRI_ARRAYS = frozenset(("/Cert", "/CRL", "/OCSP"))


def changes_between(old: Revision, new: Revision) -> Changes:
    changes, diff = Changes(), ObjectDiff(old, new)
    apart = _KEYS_THAT_SHOW_NOTHING | {"/AcroForm", "/Metadata"}
    keys = diff.differing(old.catalog, new.catalog, apart)
    changes.note("other", keys - {"/DSS"})
    if "/DSS" in keys:
        before, after = (as_dict(revision.catalog.get("/DSS")) for revision in (old, new))
        changes.note(
            "validation_data" if _only_adds_validation_data(before, after, diff) else "other"
        )
    old_encryption, new_encryption = (
        revision.store.trailer.get("/Encrypt") for revision in (old, new)
    )
    changes.note("other", not diff.same(old_encryption, new_encryption))
    changes.note("other", _is_described_otherwise(old, new))
    FormRules(old, new, diff, changes).apply()
    PageRules(old, new, diff, changes).apply()
    return changes


def _is_described_otherwise(old: Revision, new: Revision) -> bool:
    """Programs note their own name and the date at each save, but not a new title or author."""
    was, now = (Document(revision.store, revision.catalog, []) for revision in (old, new))
    if xmp.packet(now) not in (b"", xmp.packet(was)) and not xmp.is_readable(now):
        return True
    before, after = read_properties(was), read_properties(now)
    return any(set(after[name]) != set(before[name]) for name in after)


def _only_adds_validation_data(old: Dictionary, new: Dictionary, diff: ObjectDiff) -> bool:
    """The document security store, and its record for each signature: ISO 32000-2, 12.8.4."""
    before, after = as_dict(old.get("/VRI")), as_dict(new.get("/VRI"))
    added = after.keys() - before.keys()
    return (
        bool(new)
        and _holds_only(new, _DSS_ARRAYS, {"/Type", "/VRI"})
        and not diff.differing(before, after, added)
        and all(_holds_only(after[it], _VRI_ARRAYS, {"/Type", "/TU", "/TS"}) for it in added)
    )


def _holds_only(value: object, lists: frozenset[str], others: set[str]) -> bool:
    entries = resolve(value)
    if type(entries) is not Dictionary or entries.keys() - lists - others:
        return False
    return all(
        isinstance(listed, Array) and all(isinstance(resolve(it), Stream) for it in listed)
        for listed in (resolve(entries[key]) for key in entries.keys() & lists)
    )
