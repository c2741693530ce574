"""What an update did to the form: its values, its signatures, or more than that."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.geometry import read_rectangle
from lembar.pdf.document.revisions.changes import ACTION_KEYS, Changes
from lembar.pdf.document.revisions.object_diff import ObjectDiff
from lembar.pdf.document.revisions.revision import Revision
from lembar.pdf.document.signatures import SignedField, full_name
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_bool,
    as_dict,
    as_int,
    as_name,
    dicts_in,
    inherited,
    lineage,
    reference_to,
    resolve,
)

_VALUE_KEYS = frozenset(("/V", "/AP", "/AS", "/I", "/RV", "/TI", "/DA", "/Q"))
_SIGNING_KEYS = _VALUE_KEYS | {"/F", "/MK"}
_FIELD_READ_ONLY, _FIELD_REQUIRED, _WIDGET_READ_ONLY, _WIDGET_LOCKED = 1, 2, 64, 128
_LOCKING_FLAGS = {
    "/Ff": _FIELD_READ_ONLY | _FIELD_REQUIRED,
    "/F": _WIDGET_READ_ONLY | _WIDGET_LOCKED,
}
"""None changes how a field looks."""
_NO_VALUE: tuple[object, ...] = (None, b"", b"\xfe\xff", [], Name.Off)


@dataclass
class FormRules:
    old: Revision
    new: Revision
    diff: ObjectDiff
    changes: Changes
    _locks_fields: bool = False

    def apply(self) -> None:
        old, new, changes = self.old, self.new, self.changes
        changes.note("other", old.fields.keys() - new.fields.keys())
        for place, node in new.fields.items():
            if place in old.fields:
                self._kept_field(old.fields[place], node)
            else:
                self._new_field(node)
        # A signer locks the fields that were agreed on. Anyone else who does is filling in.
        changes.note("values", self._locks_fields and "signature" not in changes.kinds)
        self._settings(old.form, new.form)

    def _settings(self, old: Dictionary, new: Dictionary) -> None:
        note = self.changes.note
        keys = self.diff.differing(old, new, {"/Fields", "/SigFlags"})
        note("other", keys - {"/NeedAppearances", "/DA", "/DR", "/Q", "/XFA"})
        if "/XFA" in keys:
            note("unknown" if "/XFA" in old and "/XFA" in new else "other")
        self._kids(old.get("/Fields"), new.get("/Fields"), are_roots=True)
        redraws = {as_bool(form.get("/NeedAppearances")) for form in (old, new)}
        is_restyled = "/Q" in keys or ("/DA" in keys and "/DA" in old)
        note("values", len(redraws) > 1 or is_restyled)
        # Signing programs bring a font and a default style with them.
        note("values", keys & {"/DA", "/DR"} and not self.changes.signatures)
        for kind, before in as_dict(old.get("/DR")).items():
            after = as_dict(as_dict(new.get("/DR")).get(kind))
            added = after.keys() - as_dict(before).keys()
            note("values", self.diff.differing(as_dict(before), after, added))

    def _kids(self, old: object, new: object, *, are_roots: bool = False) -> None:
        """More may be listed. Each is judged as a field, which it can be only by its number."""
        before, after = (
            {it.number if (it := reference_to(kid)) else None for kid in dicts_in(kids)}
            for kids in (old, new)
        )
        if None in before | after:
            self.changes.note("other", not self.diff.same(old, new))
            return
        # A stray widget may be listed at last, but no field may be given a second name.
        named = self.old.listed if are_roots else self.old.fields
        self.changes.note("other", before - after or (after - before) & named.keys())

    def _kept_field(self, old: Dictionary, new: Dictionary) -> None:
        note, name = self.changes.note, full_name(old)
        self._kids(old.get("/Kids"), new.get("/Kids"))
        keys = self.diff.differing(old, new, {"/Kids", "/M"})
        keys -= {key for key in keys & _LOCKING_FLAGS.keys() if self._only_locking(key, old, new)}
        if "/Type" not in old and as_name(new.get("/Type")) == "/Annot":
            keys.discard("/Type")
        if not keys:
            return
        self.changes.fields.add(name)
        if "/AP" in keys and type(resolve(new.get("/AP"))) not in (Dictionary, type(None)):
            note("unknown")
        if inherited(old, "/FT") != "/Sig":
            note("other" if keys - _VALUE_KEYS else "values")
            if "/V" in keys and inherited(old, "/V") not in _NO_VALUE:
                self.changes.replaced_values.add(name)
        elif as_dict(inherited(old, "/V")) or not as_dict(inherited(new, "/V")):
            note("other")  # Only signing a signature field may change what it shows.
        else:
            note("other", keys - _SIGNING_KEYS)
            self._new_signature(new)

    def _only_locking(self, key: str, old: Dictionary, new: Dictionary) -> bool:
        before, after = (inherited(it, key) if key == "/Ff" else it.get(key) for it in (old, new))
        if type(resolve(after)) not in (int, type(None)):
            return False
        switched = as_int(before) ^ as_int(after)
        if switched & ~_LOCKING_FLAGS[key]:
            return False
        self._locks_fields |= bool(switched)
        if switched & as_int(before):
            self.changes.note("values")
            self.changes.fields.add(full_name(old))
        return True

    def _new_field(self, node: Dictionary) -> None:
        note = self.changes.note
        note("other", not self.new.lists(node))
        note("other", "/T" in node and self._uses_of_names[full_name(node)] > 1)
        if subtype_of(node) != "/Widget" and dicts_in(node.get("/Kids")) and "/V" not in node:
            note("other", node.keys() & ACTION_KEYS)  # A group, whose members have their turn.
        elif inherited(node, "/FT") != "/Sig" or any(
            it.keys() & ACTION_KEYS for it in lineage(node)
        ):
            note("other")
        elif as_dict(inherited(node, "/V")):
            self._new_signature(node)
        else:
            note("comments" if read_rectangle(node.get("/Rect")) else "signature")

    @cached_property
    def _uses_of_names(self) -> Counter[str]:
        return Counter(full_name(node) for node in self.new.fields.values() if "/T" in node)

    def _new_signature(self, node: Dictionary) -> None:
        signed = SignedField(next(field for field in lineage(node) if "/V" in field))
        is_earlier = signed.signed_size <= self.old.store.source.size
        if is_earlier or not self.new.lists(node):
            self.changes.note("other")
            return
        self.changes.signatures.add(signed.seal)
        if signed.is_timestamp and not read_rectangle(node.get("/Rect")):
            self.changes.note("validation_data")
        else:
            self.changes.note("signature")
            self.changes.fields.add(full_name(node))
