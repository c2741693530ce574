"""What a form's fields inherit from it: fonts, and the default look of their text."""

import re
from itertools import count

from lembar.pdf.document.selection import PageSelection
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_bytes,
    as_dict,
    as_int,
    ensure_dict,
    put,
    resolve,
)
from lembar.pdf.syntax.parser import parse_name
from lembar.pdf.syntax.scanner import REGULAR
from lembar.pdf.syntax.serializer import serialize_name

_NAME = re.compile(b"/" + REGULAR + b"+")
_DRAWINGS = ("/XObject", "/Pattern", "/Shading")


def join_defaults(
    selection: PageSelection,
    joined: Dictionary,
    form: Dictionary,
    nodes: list[Dictionary],
    roots: list[Dictionary],
) -> None:
    """Adds one form's defaults to the joined form. Where they differ, its fields carry them."""
    is_first = "/DR" not in joined
    renames = _join_resources(selection, ensure_dict(joined, "/DR"), as_dict(form.get("/DR")))

    def with_new_fonts(appearance: object) -> bytes:
        return _NAME.sub(
            lambda name: renames.get(parse_name(name[0]), name[0]), as_bytes(appearance)
        )

    for node in nodes if renames else ():
        if "/DA" in node:
            put(selection.edit(node), {"/DA": with_new_fonts(node.get("/DA"))})
    if is_first:
        put(joined, {key: form.get(key) for key in ("/DA", "/Q", "/SigFlags")})
        return
    appearance, alignment = with_new_fonts(form.get("/DA")), as_int(form.get("/Q"))
    for root in roots:
        if "/DA" not in root and appearance not in (b"", as_bytes(joined.get("/DA"))):
            put(selection.edit(root), {"/DA": appearance})
        if "/Q" not in root and alignment != as_int(joined.get("/Q")):
            put(selection.edit(root), {"/Q": alignment})


def _join_resources(
    selection: PageSelection, joined: Dictionary, resources: Dictionary
) -> dict[str, bytes]:
    """Gives the new spelling of each font whose name another font already has."""
    renames = {}
    for kind, entries in resources.items():
        # Some programs give the form the pages' own resources, pictures and all.
        if not as_dict(entries) or (kind in _DRAWINGS and not selection.is_whole):
            continue
        known = ensure_dict(joined, kind)
        for name, entry in as_dict(entries).items():
            if kind == "/Font" and name in known and not _is_same_font(known.get(name), entry):
                new_name = next(f"{name}_{n}" for n in count(2) if f"{name}_{n}" not in known)
                renames[name] = serialize_name(new_name)
                put(known, {new_name: entry})
            elif name not in known:
                put(known, {name: entry})
    return renames


def _is_same_font(first: object, second: object) -> bool:
    one, other = as_dict(first), as_dict(second)
    if one is other:
        return True
    is_built_in = "/FontDescriptor" not in one and one.get("/Subtype") == "/Type1"
    return is_built_in and _standard_font(one) == _standard_font(other)


def _standard_font(font: Dictionary) -> list[object]:
    return [resolve(font.get(key)) for key in ("/BaseFont", "/Encoding", "/FontDescriptor")]
