"""All that Lembar takes from pypdf: filters, the standard security handler, and font tables.

Importing this downloads pypdf in the browser, so it is imported inside the functions that need it.
"""

import importlib.util
import io
from functools import cache
from typing import Any

from pypdf import apply_configuration
from pypdf._codecs import adobe_glyphs, charset_encoding
from pypdf.errors import LimitReachedError
from pypdf.filters import decode_stream_data
from pypdf.generic import EncodedStreamObject, read_object

from lembar.base import limits
from lembar.base.errors import DamagedFile
from lembar.base.messages import _
from lembar.pdf.syntax import aes
from lembar.pdf.syntax.objects import Dictionary
from lembar.pdf.syntax.serializer import serialize_resolved

GLYPH_NAMES: dict[str, str] = adobe_glyphs
"""The Adobe Glyph List. Its names have their slash."""
ENCODINGS: dict[str, list[str]] = charset_encoding


def as_pypdf(value: object) -> Any:
    """A copy among pypdf's classes, with its references followed."""
    return read_object(io.BytesIO(serialize_resolved(value) + b" "), None)


def decode(data: bytes, entries: Dictionary, limit: int) -> bytes:
    stream = EncodedStreamObject()
    stream.update(as_pypdf(entries))
    stream._data = data
    try:
        with apply_configuration(
            zlib_maximum_output_length=limit,
            lzw_maximum_output_length=limit,
            run_length_maximum_output_length=limit,
            ascii85_maximum_output_length=limit,
            stream_decoding_work_maximum_length=4 * limit,
            jbig2dec_binary=None,
        ):
            return bytes(decode_stream_data(stream))
    except LimitReachedError as error:
        raise limits.inflates_too_far(limit) from error
    except MemoryError:
        raise
    except Exception as error:  # The filters fail on corrupt data with errors of every type.
        raise DamagedFile(
            _("Part of this file is corrupt and cannot be decoded. Get another copy of it.")
        ) from error


@cache
def security() -> Any:
    """A private copy of pypdf's module, with the host's AES. The caller's pypdf stays as it is."""
    specification = importlib.util.find_spec("pypdf._encryption")
    assert specification
    assert specification.loader
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    zeros = bytes(aes.BLOCK)
    vars(module).update(
        CryptAES=aes.Cipher,
        aes_cbc_encrypt=aes.encrypt_cbc,
        aes_cbc_decrypt=aes.decrypt_cbc,
        # PDF uses ECB on one block only, where it equals CBC with an IV of zeros.
        aes_ecb_encrypt=lambda key, block: aes.encrypt_cbc(key, zeros, block[: aes.BLOCK]),
        aes_ecb_decrypt=lambda key, block: aes.decrypt_cbc(key, zeros, block[: aes.BLOCK]),
    )
    return module


@cache
def standard_widths(font: str) -> dict[str, float]:
    """Of one of the 14 fonts that need state none. Viewers take Helvetica for any other."""
    from pypdf._codecs.core_font_metrics import CORE_FONT_METRICS

    widths = CORE_FONT_METRICS.get(font, CORE_FONT_METRICS["Helvetica"]).character_widths
    return {"\xa0": widths.get(" ", 0), **widths}
