"""Separation and DeviceN colours are defined, and alike everywhere: ISO 19005-2, 6.2.4.4."""

from math import prod

from lembar.base.errors import Notice, Refusal
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import read_numbers
from lembar.pdf.operations.pdfa.refusal import cannot_conform
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Name,
    as_array,
    as_dict,
    as_int,
    as_name,
    build,
    ensure_dict,
    put,
    resolve,
)
from lembar.pdf.syntax.serializer import serialize_resolved
from lembar.pdf.syntax.streams import stream_data

_PROCESS_COLORANTS = frozenset(("/Cyan", "/Magenta", "/Yellow", "/Black", "/None"))
_MOST_COLORANTS = 32
_SAMPLED_FUNCTION, _POSTSCRIPT_FUNCTION = 0, 4
SPOT_COLOURS_UNIFIED = Notice(
    "spot_colours_unified",
    _("A spot colour was defined in more than one way. One definition now holds throughout."),
)


def conform_spot_colours(document: Document, spaces: list[Array]) -> None:
    """A space holds its family, names, alternate space, tint transform and DeviceN attributes."""
    inks: dict[str, Array] = {}
    for space in (it for it in spaces if as_name(it[0]) == "/Separation" and len(it) == 4):
        first = inks.setdefault(as_name(space[1]), space)
        if list(map(_serialized, space[2:])) != list(map(_serialized, first[2:])):
            document.notify(SPOT_COLOURS_UNIFIED)
        space[2:] = first[2:] = [_shared(document, part) for part in first[2:]]
    for space in (it for it in spaces if as_name(it[0]) == "/DeviceN" and len(it) >= 4):
        names = [Name(as_name(name)) for name in as_array(space[1])]
        if len(names) > _MOST_COLORANTS:
            raise _undefined()
        for index, name in enumerate(names):
            if name not in _PROCESS_COLORANTS:
                if name not in inks:
                    tint = _tint_transform_of_one(document, as_dict(space[3]), index, len(names))
                    inks[name] = build([Name.Separation, name, space[2], tint])
                space[4:] = [as_dict(space[4]) or Dictionary()] if space[4:] else [Dictionary()]
                put(ensure_dict(space[4], "/Colorants"), {name: inks[name]})


def _shared(document: Document, part: object) -> object:
    return document.add(part) if isinstance(part, dict | list) else part


def _serialized(part: object) -> tuple[bytes, bytes]:
    return serialize_resolved(resolve(part)), stream_data(part)


def _tint_transform_of_one(document: Document, tint: Dictionary, index: int, count: int) -> object:
    """From the tint transform of all the inks, with the others at zero: ISO 32000, 7.10."""
    kind = as_int(tint.get("/FunctionType"), -1)
    if count == 1:
        return document.add(tint)
    if kind == _POSTSCRIPT_FUNCTION:
        body = stream_data(tint).partition(b"{")[2]
        padding = b"0 exch " * index + b"0 " * (count - index - 1)
        entries = {
            "/FunctionType": _POSTSCRIPT_FUNCTION,
            "/Domain": [0, 1],
            "/Range": tint.get("/Range"),
        }
        return document.add_stream(b"{ " + padding + body, entries)
    sizes = list(map(int, read_numbers(tint.get("/Size"))))
    bits = as_int(tint.get("/BitsPerSample"))
    if kind != _SAMPLED_FUNCTION or len(sizes) != count or bits % 8:
        raise _undefined()
    samples, width = stream_data(tint), bits // 8 * len(as_array(tint.get("/Range"))) // 2
    starts = (step * prod(sizes[:index]) * width for step in range(sizes[index]))
    own = {key: tint.get(key) for key in ("/FunctionType", "/BitsPerSample", "/Range", "/Decode")}
    own |= {"/Domain": [0, 1], "/Size": [sizes[index]]}
    return document.add_stream(b"".join(samples[at : at + width] for at in starts), own)


def _undefined() -> Refusal:
    return cannot_conform(
        _("It mixes inks that it does not define. Export it again in RGB or CMYK.")
    )
