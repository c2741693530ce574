"""Black and white pixels as one JBIG2 generic region (ITU-T T.88), which is lossless.

Symbol matching, the part of JBIG2 that can swap one digit for another, is not used.
"""

import struct

from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels import kernel
from lembar.pdf.graphics.pixels.filters import mapped

_PAGE_INFORMATION, _IMMEDIATE_GENERIC_REGION = 48, 38
_LOSSLESS = 1
_SKIPS_REPEATED_ROWS = 8
_USUAL_ADAPTIVE_PIXELS = (3, -1, -3, -1, 2, -2, -2, -2)
_CONTEXTS = 1 << 16
_END_OF_CODE = b"\xff\xac"


def encode_jbig2(grey: Bitmap, threshold: int = 128) -> bytes:
    """Greys under the threshold are black."""
    size = struct.pack(">4I", *grey.size, 0, 0)
    page = size + bytes([_LOSSLESS, 0, 0])
    region = size + struct.pack("BB8b", 0, _SKIPS_REPEATED_ROWS, *_USUAL_ADAPTIVE_PIXELS)
    code = _coded(mapped(grey, lambda sample: sample < threshold))
    return _segment(0, _PAGE_INFORMATION, page) + _segment(
        1, _IMMEDIATE_GENERIC_REGION, region + code
    )


def _coded(bits: Bitmap) -> bytes:
    # Noise takes little over a bit for each pixel, and there is room for four.
    out, length = bytearray(len(bits.pixels) // 2 + 1024), kernel.integers(1)
    kernel.run("code_generic_region", bits, bytearray(_CONTEXTS), out, len(out), length)
    return bytes(out[1 : 1 + length[0]]).removesuffix(b"\xff") + _END_OF_CODE


def _segment(number: int, kind: int, data: bytes) -> bytes:
    return struct.pack(">IBBBI", number, kind, 0, 1, len(data)) + data
