"""All that Lembar takes from pypdf: the stream filters.

Importing this downloads pypdf in the browser, so it is imported inside the functions that need it.
"""

import io
from typing import Any

from pypdf import apply_configuration
from pypdf.errors import LimitReachedError
from pypdf.filters import decode_stream_data
from pypdf.generic import StreamObject, read_object

from lembar.base import limits
from lembar.base.errors import DamagedFile
from lembar.base.messages import _
from lembar.pdf.syntax.objects import Dictionary
from lembar.pdf.syntax.serializer import serialize_resolved


def _as_pypdf(value: object) -> Any:
    """A copy among pypdf's classes, with its references followed."""
    return read_object(io.BytesIO(serialize_resolved(value) + b" "), None)


def decode(data: bytes, entries: Dictionary, limit: int) -> bytes:
    stream = StreamObject()
    stream.update(_as_pypdf(entries))
    stream.set_data(data)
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
