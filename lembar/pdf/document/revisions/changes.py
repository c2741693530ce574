"""Sorts what an update changed. Whatever no rule here explains is of the kind `other`."""

from dataclasses import dataclass, field

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import area, read_rectangle
from lembar.pdf.document.metadata.properties import read_properties
from lembar.pdf.document.revisions.likeness import Likeness
from lembar.pdf.document.revisions.revision import Place, Revision
from lembar.pdf.document.signatures import Change, SignedField, full_name
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_bool,
    as_dict,
    as_int,
    as_name,
    dicts_in,
    inherited,
    lineage,
    reference_to,
)

# ISO 32000, table 171.
_COMMENTS = frozenset(
    [
        "/Text",
        "/FreeText",
        "/Line",
        "/Square",
        "/Circle",
        "/Polygon",
        "/PolyLine",
        "/Highlight",
        "/Underline",
        "/Squiggly",
        "/StrikeOut",
        "/Caret",
        "/Stamp",
        "/Ink",
        "/Popup",
        "/FileAttachment",
        "/Sound",
        "/Redact",
    ]
)
_VALUE_KEYS = frozenset(("/V", "/AP", "/AS", "/I", "/RV", "/TI"))
_SIGNING_KEYS = _VALUE_KEYS | {"/F", "/MK", "/DA"}
_ACTION_KEYS = frozenset(("/A", "/AA"))
_READ_ONLY = 1
_LARGEST_SIGNATURE = 60_000
"""In square points, an eighth of a sheet. A larger one can cover the text, as a comment can."""


@dataclass
class Changes:
    kinds: set[Change] = field(default_factory=set)
    fields: set[str] = field(default_factory=set)
    """The full names of those whose value or appearance changed."""

    def are_permitted_by(self, signed: SignedField) -> bool:
        return all(map(signed.permits, self.kinds)) and not any(map(signed.locks, self.fields))


def changes_between(old: Revision, new: Revision) -> Changes:
    return _Update(old, new).judged()


class _Update:
    def __init__(self, old: Revision, new: Revision) -> None:
        self._old, self._new = old, new
        self._likeness = Likeness(old, new)
        self._changes = Changes()

    def judged(self) -> Changes:
        old, new = self._old, self._new
        self._catalog()
        self._form()
        self._note("other", not old.page_tree or old.page_tree.keys() != new.page_tree.keys())
        for page in old.page_tree.keys() & new.page_tree.keys():
            self._page(page)
        self._note("other", old.fields.keys() - new.fields.keys())
        for place, node in new.fields.items():
            if place in old.fields:
                self._kept_field(old.fields[place], node)
            else:
                self._new_field(node)
        return self._changes

    def _note(self, change: Change, is_so: object = True) -> None:
        if is_so:
            self._changes.kinds.add(change)

    def _catalog(self) -> None:
        old, new, likeness = self._old, self._new, self._likeness
        apart = {"/AcroForm", "/Metadata", "/Extensions", "/Version"}
        keys = likeness.differing(old.catalog, new.catalog, apart)
        self._note("validation_data", "/DSS" in keys)
        self._note("other", keys - {"/DSS"})
        old_lock, new_lock = (it.store.trailer.get("/Encrypt") for it in (old, new))
        self._note("other", not likeness.same(old_lock, new_lock))
        # Programs note their own name and the date at each save, but not a new title or author.
        before, after = (read_properties(Document(it.store, it.catalog, [])) for it in (old, new))
        self._note("other", any(set(after[name]) != set(before[name]) for name in after))

    def _form(self) -> None:
        old, new = self._old.form, self._new.form
        keys = self._likeness.differing(old, new, {"/Fields", "/SigFlags", "/DR"})
        redraws = {as_bool(it.get("/NeedAppearances")) for it in (old, new)}
        self._note("values", len(redraws) > 1 or ("/DA" in keys and "/DA" in old))
        if "/XFA" in keys:
            self._note("unknown" if "/XFA" in old and "/XFA" in new else "other")
        self._note("other", keys - {"/NeedAppearances", "/DA", "/XFA"})
        self._kids(old.get("/Fields"), new.get("/Fields"))
        for kind, before in as_dict(old.get("/DR")).items():
            after = as_dict(as_dict(new.get("/DR")).get(kind))
            added = after.keys() - as_dict(before).keys()
            self._note("values", self._likeness.differing(as_dict(before), after, added))

    def _kids(self, old: object, new: object) -> None:
        """More may be listed. Each is judged as a field, which it can be only by its number."""
        before, after = (
            [it.number if (it := reference_to(kid)) else None for kid in dicts_in(kids)]
            for kids in (old, new)
        )
        if None in (*before, *after):
            self._note("other", not self._likeness.same(old, new))
        else:
            self._note("other", set(before) - set(after))

    def _page(self, page: int) -> None:
        old, new = self._old, self._new
        apart = {"/Annots", "/Tabs"}
        self._note(
            "other", self._likeness.differing(old.page_tree[page], new.page_tree[page], apart)
        )
        before, after = old.annotations_on(page), new.annotations_on(page)
        # Their order is the order in which they cover one another.
        self._note(
            "other", [at for at in before if at in after] != [at for at in after if at in before]
        )
        for place in before.keys() | after.keys():
            self._annotation(place, before.get(place), after.get(place))

    def _annotation(self, place: Place, old: Dictionary | None, new: Dictionary | None) -> None:
        subtypes = {as_name(it.get("/Subtype")) for it in (old, new) if it is not None}
        if subtypes == {"/Widget"}:
            has_moved = new is None or (old is None and place in self._old.fields)
            self._note("other", has_moved)
        elif keys := self._likeness.differing(old or Dictionary(), new or Dictionary()):
            is_comment = subtypes <= _COMMENTS and (new is None or not keys & _ACTION_KEYS)
            self._note("comments" if is_comment else "other")

    def _kept_field(self, old: Dictionary, new: Dictionary) -> None:
        keys = self._likeness.differing(old, new, {"/Kids", "/M", "/Ff"})
        self._kids(old.get("/Kids"), new.get("/Kids"))
        flags = {as_int(inherited(it, "/Ff")) | _READ_ONLY for it in (old, new)}
        self._note("other", len(flags) > 1)
        if not keys:
            return
        is_signature = inherited(old, "/FT") == "/Sig"
        if is_signature and as_dict(inherited(old, "/V")):
            self._note("other")
        elif is_signature and as_dict(inherited(new, "/V")):
            self._note("other", keys - _SIGNING_KEYS)
            self._new_signature(new)
            self._changes.fields.add(full_name(old))
        else:
            self._note("other" if keys - _VALUE_KEYS else "values")
            self._changes.fields.add(full_name(old))

    def _new_field(self, node: Dictionary) -> None:
        is_widget = node.get("/Subtype") == "/Widget"
        if not is_widget and dicts_in(node.get("/Kids")) and "/V" not in node:
            self._note("other", node.keys() & _ACTION_KEYS)
            return  # Only a group, whose members are judged in their turn.
        if inherited(node, "/FT") != "/Sig" or any(
            it.keys() & _ACTION_KEYS for it in lineage(node)
        ):
            self._note("other")
            return
        size = area(read_rectangle(node.get("/Rect")) or (0, 0, 0, 0))
        self._note("signature_box", size)
        if as_dict(inherited(node, "/V")):
            self._note("comments", size > _LARGEST_SIGNATURE)
            self._new_signature(node)
        else:
            self._note("comments" if size else "signature")

    def _new_signature(self, node: Dictionary) -> None:
        value = as_dict(inherited(node, "/V"))
        signed_size = sum(map(as_int, as_array(value.get("/ByteRange"))[-2:]))
        if signed_size <= self._old.store.source.size:
            self._note("other")  # An earlier signature, shown in a new place.
        elif as_name(value.get("/SubFilter")) == "/ETSI.RFC3161":
            self._note("validation_data")
        else:
            self._note("signature")
