"""A CMYK picture as four grey plates, and as one JPEG again, so that no ink is converted."""

import re
import struct
from collections.abc import Sequence
from itertools import product

from lembar.pdf.graphics.bitmap import Bitmap, Size
from lembar.pdf.graphics.images.encoding import DEVICE_SPACES
from lembar.pdf.graphics.images.xobjects import colour_family, decode_image
from lembar.pdf.syntax.objects import Name, Stream, as_list
from lembar.pdf.syntax.streams import new_stream

_INVERTED = bytes(range(255, -1, -1))
_NEXT_MARKER = re.compile(rb"\xff[^\0\xff\xd0-\xd7]")
_FRAMES, _HUFFMAN, _SCAN, _QUANTISATION = (0xC0, 0xC1, 0xC2), 0xC4, 0xDA, 0xDB
_END_OF_IMAGE = 0xD9
_FRAME_HEADER_BYTES = 20
"""Eight, and three for each of the four components."""
_NO_SUBSAMPLING = 0x11
_TABLE_ID_OFFSET, _COMPONENT_ID_OFFSET = 4, 5
"""In a quantisation table's segment, and in a scan's header."""


def plates_of(image: Stream, size: Size) -> list[Bitmap]:
    """White where there is most ink. None at all if PDFium draws nothing."""
    palette = as_list(image.get("/ColorSpace"))[2:] if colour_family(image) == "/Indexed" else None

    def overrides_for(*inks: int) -> dict[str, object]:
        space = _device_n_space(*inks)
        return {"/ColorSpace": [Name.Indexed, space, *palette] if palette else space}

    colours = decode_image(image, size, overrides=overrides_for(0, 1, 2))
    black = decode_image(image, size, grey=True, overrides=overrides_for(3))
    plates = [*map(colours.channel, range(3)), black]
    inked = [Bitmap(*size, 1, plate.pixels.translate(_INVERTED)) for plate in plates]
    return inked if any(any(plate.pixels) for plate in inked) else []


def joined_jpeg(plates: Sequence[bytes], size: Size) -> bytes:
    """Grey JPEGs as the components of one, each in scans of its own: ITU T.81, A.2.2."""
    tables, scans, kinds = [], [], set()
    for number, jpeg in enumerate(plates):
        position = 2
        while jpeg[position + 1] != _END_OF_IMAGE:
            marker, length = struct.unpack_from(">xBH", jpeg, position)
            following = _NEXT_MARKER.search(jpeg, position + 2 + length)
            assert following
            segment, position = bytearray(jpeg[position : following.start()]), following.start()
            if marker == _QUANTISATION:
                segment[_TABLE_ID_OFFSET] |= number
                tables.append(segment)
            elif marker in _FRAMES:
                kinds.add(marker)
            elif marker in (_SCAN, _HUFFMAN):
                if marker == _SCAN:
                    segment[_COMPONENT_ID_OFFSET] = number + 1
                scans.append(segment)
    frame = struct.pack(">BBHBHHB", 0xFF, max(kinds), _FRAME_HEADER_BYTES, 8, size[1], size[0], 4)
    components = [bytes([number + 1, _NO_SUBSAMPLING, number]) for number in range(4)]
    return b"".join([b"\xff\xd8", *tables, frame, *components, *scans, b"\xff\xd9"])


def _device_n_space(*inks: int) -> list[object]:
    """A colour space that shows each of these inks as the darkness of one channel."""
    corners = (corner[::-1] for corner in product((255, 0), repeat=4))
    entries = {"/FunctionType": 0, "/Size": [2] * 4, "/BitsPerSample": 8}
    tint = new_stream(
        bytes(corner[ink] for corner in corners for ink in inks),
        {**entries, "/Domain": [0, 1] * 4, "/Range": [0, 1] * len(inks)},
    )
    return [Name.DeviceN, [Name(f"/Ink{n}") for n in range(4)], DEVICE_SPACES[len(inks)], tint]
