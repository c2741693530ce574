"""About how long a document's streams take to compress, counted in pixels of a photograph."""

import math

from lembar.base.limits import MAX_PIXELS
from lembar.pdf.document.assembly.resources import everything_listed
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images.encoding import image_size
from lembar.pdf.syntax.objects import Stream
from lembar.pdf.syntax.streams import encoded_length

_PIXELS_PER_BYTE = 20
"""Decoding a stream, or deflating it afresh, takes time by its length too."""
_LEAST_IN_SHARE = 4_000_000
"""Less is done before another worker has opened the file."""
_PIXELS_PER_PAGE, _PIXELS_PER_OBJECT = 100_000, 500
"""Every worker goes through all of those, and so does the run that joins the shares."""
_LARGEST_FILE = 100_000_000
"""What the shares make can be nearly as large, and is copied several times on its way back."""


def cost_of(stream: Stream) -> int:
    pixels = abs(math.prod(image_size(stream)))
    return _PIXELS_PER_BYTE * encoded_length(stream) + (pixels if pixels <= MAX_PIXELS else 0)


def shares_that_pay(document: Document) -> int:
    """No image is divided, so a file that is mostly one image is one share."""
    if document.store.source.size > _LARGEST_FILE:
        return 1
    costs = list(map(cost_of, everything_listed(document.pages)))
    repeated = _PIXELS_PER_PAGE * len(document.pages)
    repeated += _PIXELS_PER_OBJECT * len(document.store.locations)
    by_largest = round(sum(costs) / max([*costs, 1]))
    return min(by_largest, sum(costs) // (_LEAST_IN_SHARE + repeated))
