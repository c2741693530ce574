"""Removes thumbnails, page-piece dictionaries (ISO 32000, 14.5) and alternate images.

Thumbnails show a page as it was, and a program's private data may hold all of it.
"""

import re

from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.syntax.objects import as_stream, put
from lembar.pdf.syntax.streams import set_stream_data, stream_data

_PICTURE_IN_XMP = re.compile(rb"<(\w+):(Thumbnails|PageInfo)\b.*?</\1:\2>", re.DOTALL)
_HIDDEN_COPIES = dict.fromkeys(("/Thumb", "/PieceInfo", "/Alternates"))


def remove_hidden_copies(document: Document) -> None:
    for entries in dictionaries(document):
        put(entries, _HIDDEN_COPIES)
        if (packet := as_stream(entries.get("/Metadata"))) is not None:
            plain, count = _PICTURE_IN_XMP.subn(b"", stream_data(packet))
            if count:
                set_stream_data(packet, plain, compress=False)
