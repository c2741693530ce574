"""What any object may break: limits and filters (6.1), graphics states and XObjects (6.2)."""

import struct
from typing import Any

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import containers
from lembar.pdf.operations.pdfa.refusal import cannot_conform, exceeds_implementation_limit
from lembar.pdf.syntax.objects import (
    Dictionary,
    LegacyName,
    Name,
    Stream,
    as_bool,
    as_dict,
    as_int,
    as_list,
    as_name,
    put,
    resolve,
)
from lembar.pdf.syntax.streams import filters_of, set_encoded_data, set_stream_data, stream_data

INTENTS = ("/RelativeColorimetric", "/AbsoluteColorimetric", "/Perceptual", "/Saturation")
_BLEND_MODES = frozenset(
    [
        "/Normal",
        "/Compatible",
        "/Multiply",
        "/Screen",
        "/Overlay",
        "/Darken",
        "/Lighten",
        "/ColorDodge",
        "/ColorBurn",
        "/HardLight",
        "/SoftLight",
        "/Difference",
        "/Exclusion",
        "/Hue",
        "/Saturation",
        "/Color",
        "/Luminosity",
    ]
)
_IMAGE_FILTERS = frozenset(("/CCITTFaxDecode", "/JBIG2Decode", "/DCTDecode", "/JPXDecode"))
_PERMITTED_FILTERS = _IMAGE_FILTERS | {
    "/ASCIIHexDecode",
    "/ASCII85Decode",
    "/FlateDecode",
    "/RunLengthDecode",
}
_LARGEST_INTEGER = 2**31 - 1
_LONGEST_NAME, _LONGEST_STRING = 127, 32_767
"""In bytes: 6.1.13."""

# Of the image header box (ihdr) and the colour specification box (colr) of JPEG 2000.
_JPX_HEAD_BYTES = 4096
_IHDR_CHANNELS_OFFSET = 12
_IHDR_CHANNELS_AND_DEPTH = struct.Struct(">HB")
_DEPTH_MASK, _MOST_JPX_BITS = 0x7F, 38
_ENUMERATED_METHOD, _ICC_METHODS = b"\1", (b"\2", b"\3")
_CMYK, _CIE_JAB = 12, 19

PRINT_SETTINGS_REMOVED = Notice(
    "print_settings_removed",
    _(
        "Settings for a printing press that PDF/A forbids, such as transfer curves and halftones, "
        "were removed. Colours may print differently."
    ),
)


def conform_objects(document: Document) -> None:
    for key, container in containers(document):
        _limit_members(container)
        if isinstance(container, Stream):
            _conform_stream(document, container)
        if key == "/ExtGState" and isinstance(container, dict):
            # A pattern has one state, and resources have many.
            for state in map(as_dict, (container, *container.values())):
                _conform_graphics_state(document, state)


def within_limits(value: Any) -> Any:
    if type(value) in (int, float):
        return max(-_LARGEST_INTEGER, min(value, _LARGEST_INTEGER))
    if isinstance(value, str):
        if len(value.encode()) > _LONGEST_NAME + 1:
            raise exceeds_implementation_limit()
        return value
    if isinstance(value, bytes) and len(value) > _LONGEST_STRING:
        raise exceeds_implementation_limit()
    return value


def _limit_members(container: Any) -> None:
    places = container.items() if isinstance(container, dict) else enumerate(container)
    # Resources are named in content too, and states of buttons may be any bytes.
    is_tag_or_font = isinstance(container, dict) and ("/S" in container or "/Type" in container)
    for at, member in list(places):
        within_limits(at)
        value = resolve(member)
        if type(value) is LegacyName and at not in ("/AS", "/V", "/DV"):
            container[at] = within_limits(Name(value))  # 6.1.8: as UTF-8.
        elif not isinstance(value, dict | list) and (bounded := within_limits(value)) != value:
            container[at] = bounded
    if is_tag_or_font:
        for key in ("/RoleMap", "/Colorants"):
            names = as_dict(container.get(key))
            if any(type(name) is LegacyName for name in names):
                put(container, {key: {Name(name): it for name, it in names.items()}})


def _conform_stream(document: Document, stream: Stream) -> None:
    if "/F" in stream:
        raise cannot_conform(_("Part of it lies in another file. Export it again, all in one."))
    put(stream, {"/FFilter": None, "/FDecodeParms": None})
    if not _PERMITTED_FILTERS.issuperset(filters_of(stream)):
        _recode(stream)
    subtype = as_name(stream.get("/Subtype"))
    if subtype == "/PS":
        set_encoded_data(stream, b"", {"/Subtype": Name.Form, "/BBox": [0, 0, 0, 0]})
        document.notify(PRINT_SETTINGS_REMOVED)
    elif subtype in ("/Image", "/Form"):
        for key in ("/Alternates", "/OPI", "/Ref", "/PS", "/Subtype2"):
            if stream.pop(key, None) is not None:
                document.notify(PRINT_SETTINGS_REMOVED)
    if subtype == "/Image":
        _conform_image(stream)


def _recode(stream: Stream) -> None:
    """LZW gives way to Flate. A picture's own compression stays."""
    filters, parameters = filters_of(stream), as_list(stream.get("/DecodeParms"))
    if filters[-1] in _IMAGE_FILTERS:
        own = parameters[-1] if len(parameters) == len(filters) else None
        put(
            stream,
            {"/Filter": filters[:-1], "/DecodeParms": parameters[: len(filters) - 1] or None},
        )
        set_encoded_data(stream, stream_data(stream), {"/Filter": filters[-1], "/DecodeParms": own})
    else:
        set_stream_data(stream, stream_data(stream))


def _conform_image(image: Stream) -> None:
    put(image, {"/Interpolate": None})
    if as_name(image.get("/Intent")) not in INTENTS:
        put(image, {"/Intent": None})
    if as_bool(image.get("/ImageMask")):
        put(image, {"/BitsPerComponent": 1})
    is_fit = as_int(image.get("/BitsPerComponent"), 8) in (1, 2, 4, 8, 16)
    if not is_fit or ("/JPXDecode" in filters_of(image) and not _conform_jpeg_2000(image)):
        raise cannot_conform(
            _("A picture is stored in a form that the standard forbids. Compress the PDF first.")
        )


def _conform_jpeg_2000(image: Stream) -> bool:
    """6.2.8.3. Its colours are stated in the PDF, where they can be tied to a profile."""
    head = stream_data(image)[:_JPX_HEAD_BYTES]
    header_at = head.find(b"ihdr")
    fields_at = header_at + _IHDR_CHANNELS_OFFSET
    if header_at < 0 or len(head) < fields_at + _IHDR_CHANNELS_AND_DEPTH.size:
        return False
    channels, depth = _IHDR_CHANNELS_AND_DEPTH.unpack_from(head, fields_at)
    bits, has_mixed_depths = (depth & _DEPTH_MASK) + 1, b"bpcc" in head
    if channels not in (1, 3, 4) or bits > _MOST_JPX_BITS or has_mixed_depths:
        return False
    if "/ColorSpace" in image:
        return True
    specification = head.partition(b"colr")[2]
    method, space = specification[:1], int.from_bytes(specification[3:7])
    is_enumerated = method == _ENUMERATED_METHOD
    if is_enumerated and space == _CMYK:
        put(image, {"/ColorSpace": Name.DeviceCMYK})
    is_single = b"colr" not in specification
    return is_single and (method in _ICC_METHODS or (is_enumerated and space != _CIE_JAB))


def _conform_graphics_state(document: Document, state: Dictionary) -> None:
    for key in ("/TR", "/TR2", "/HT", "/HTP", "/HTO"):
        value = resolve(state.get(key))
        if value is None or (key == "/TR2" and value == "/Default"):
            continue
        if isinstance(value, dict) and value.get("/Type") == "/ExtGState":
            continue  # A state that happens to go by that name.
        del state[key]
        if not isinstance(value, Name):
            document.notify(PRINT_SETTINGS_REMOVED)
    if isinstance(resolve(state.get("/RI")), Name) and as_name(state["/RI"]) not in INTENTS:
        del state["/RI"]
    modes = [mode for mode in map(resolve, as_list(state.get("/BM"))) if isinstance(mode, Name)]
    if modes:
        put(state, {"/BM": next((mode for mode in modes if mode in _BLEND_MODES), Name.Normal)})
