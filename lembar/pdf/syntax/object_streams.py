"""Object streams (ISO 32000, 7.5.7): taking one apart, and putting one together."""

import zlib
from contextlib import suppress
from itertools import accumulate, chain, count, pairwise
from operator import add, lt
from typing import NamedTuple

from lembar.base import limits
from lembar.pdf.syntax.objects import Stream, as_dict, as_int
from lembar.pdf.syntax.streams import encoded_data, filters_of, stream_data


class ObjectStream(NamedTuple):
    members: dict[int, bytes]
    """Each one's body by its number, in their order."""
    unpacked_size: int = 0
    first: int = 0
    data: bytes | None = None
    """Still deflated. Given only if it holds nothing besides `members`, so may be copied."""


def read_object_stream(stream: object) -> ObjectStream:
    entries = as_dict(stream)
    first, stated_count = as_int(entries.get("/First")), as_int(entries.get("/N"))
    data, deflated = _inflated(stream)
    words, content = data[:first].split(), data[first:]
    header = list(map(int, words[: 2 * stated_count]))
    numbers, starts = header[::2], header[1::2]
    ends = [*starts[1:], len(content)]
    is_in_order = all(map(lt, starts, ends))
    if not is_in_order:
        following = dict(pairwise(sorted({*starts, len(content)})))
        ends = list(map(following.get, starts, starts))
    bodies = [content[start:end].strip() for start, end in zip(starts, ends, strict=False)]
    members = dict(zip(numbers, bodies, strict=False))
    is_exact = is_in_order and starts[:1] == [0] and len(words) == 2 * len(members) and first > 0
    return ObjectStream(members, len(data), first, deflated if is_exact else None)


def joined_members(numbers: list[int], bodies: list[bytes]) -> tuple[bytes, int]:
    """An object stream's data, and where its first member begins."""
    offsets = map(add, accumulate(map(len, bodies), initial=0), count())
    pairs = chain.from_iterable(zip(numbers, offsets, strict=False))
    header = b"%d %d " * len(numbers) % tuple(pairs)
    return header + b"\n".join(bodies) + b"\n", len(header)


def _inflated(stream: object) -> tuple[bytes, bytes | None]:
    """Its data, and the same deflated if that is how it is stored, whole and without a fault."""
    if (
        isinstance(stream, Stream)
        and filters_of(stream) == ["/FlateDecode"]
        and "/DecodeParms" not in stream
    ):
        deflated, inflater = encoded_data(stream), zlib.decompressobj()
        with suppress(zlib.error):
            data = inflater.decompress(deflated, limits.MAX_STREAM_BYTES)
            if inflater.eof:
                return data, deflated[: len(deflated) - len(inflater.unused_data)]
    return stream_data(stream), None
