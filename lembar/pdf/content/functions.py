"""Functions (ISO 32000, 7.10), read into plain numbers so that none holds on to its document.

One that is malformed, or beyond the limits here, raises one of `FUNCTION_ERRORS`.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from lembar.pdf.content import calculator
from lembar.pdf.document.geometry import pairs, read_numbers
from lembar.pdf.syntax.objects import Dictionary, as_dict, as_int, as_list, as_number
from lembar.pdf.syntax.streams import stream_data

Function = Callable[[Sequence[float]], list[float]]
Interval = tuple[float, float]

FUNCTION_ERRORS = (ArithmeticError, LookupError, TypeError, ValueError)
_SAMPLED, _EXPONENTIAL, _STITCHING, _CALCULATOR = 0, 2, 3, 4
_MOST_PARTS = 2000
"""Of one function, however they are nested or shared. A gradient has one for each stop."""
_MOST_NESTED = 8
_MOST_VALUES = 32
"""Of inputs or outputs: as many as DeviceN has colourants."""
_MOST_CORNERS = 256
"""Of the cell that a sampled function interpolates in. Further inputs take their nearest sample."""
_SAMPLE_BITS = (1, 2, 4, 8, 12, 16, 24, 32)


def read_function(value: object) -> Function:
    """Of a function, or of an array with one for each output, as a shading may have."""
    allowance = iter(range(_MOST_PARTS))
    parts = [_read(as_dict(it), allowance, _MOST_NESTED) for it in as_list(value)[:_MOST_VALUES]]
    if not parts:
        raise ValueError
    return lambda inputs: [output for part in parts for output in part(inputs)]


def clamped(values: Sequence[float], intervals: Sequence[Interval]) -> list[float]:
    """In this order of arguments, what is not a number becomes the lower bound."""
    return [min(max(low, it), high) for it, (low, high) in zip(values, intervals, strict=True)]


def interpolated(value: float, source: Interval, target: Interval) -> float:
    share = (value - source[0]) / (source[1] - source[0]) if source[1] != source[0] else 0
    return target[0] + share * (target[1] - target[0])


def _read(entries: Dictionary, allowance: Iterator[int], depth: int) -> Function:
    domain, limits = _intervals(entries, "/Domain") or [(0, 1)], _intervals(entries, "/Range")
    if next(allowance, None) is None or not depth or max(len(domain), len(limits)) > _MOST_VALUES:
        raise ValueError
    kind = as_int(entries.get("/FunctionType"), -1)
    if kind == _SAMPLED:
        own = _sampled(entries, domain, limits)
    elif kind == _EXPONENTIAL:
        own = _exponential(entries)
    elif kind == _STITCHING:
        parts = as_list(entries.get("/Functions"))
        own = _stitched(
            entries, domain[0], [_read(as_dict(it), allowance, depth - 1) for it in parts]
        )
    elif kind == _CALCULATOR:
        own = _calculated(stream_data(entries), len(limits))
    else:
        raise ValueError

    def evaluate(inputs: Sequence[float]) -> list[float]:
        outputs = own(clamped(inputs, domain))
        return clamped(outputs, limits) if len(limits) == len(outputs) else outputs

    return evaluate


def _intervals(entries: Dictionary, key: str) -> list[Interval]:
    return pairs(read_numbers(entries.get(key)))


def _exponential(entries: Dictionary) -> Function:
    starts, ends = read_numbers(entries.get("/C0")), read_numbers(entries.get("/C1"))
    count = max(len(starts), len(ends), 1)
    spans = list(zip(starts or [0] * count, ends or [1] * count, strict=False))[:_MOST_VALUES]
    exponent = as_number(entries.get("/N"), 1)
    return lambda inputs: [a + math.pow(inputs[0], exponent) * (b - a) for a, b in spans]


def _stitched(entries: Dictionary, domain: Interval, parts: list[Function]) -> Function:
    bounds, encode = read_numbers(entries.get("/Bounds")), _intervals(entries, "/Encode")
    edges = [domain[0], *bounds, domain[1]]

    def evaluate(inputs: Sequence[float]) -> list[float]:
        at = bisect_right(bounds, inputs[0])
        return parts[at]([interpolated(inputs[0], (edges[at], edges[at + 1]), encode[at])])

    return evaluate


def _calculated(source: bytes, output_count: int) -> Function:
    procedure = calculator.parse(source)

    def evaluate(inputs: Sequence[float]) -> list[float]:
        calculator.run(procedure, stack := list(inputs))
        if not 0 < output_count <= len(stack):
            raise ValueError
        return list(map(float, stack[-output_count:]))

    return evaluate


def _sampled(entries: Dictionary, domain: list[Interval], limits: list[Interval]) -> Function:
    sizes = list(map(int, read_numbers(entries.get("/Size"))))[:_MOST_VALUES]
    bits, data = as_int(entries.get("/BitsPerSample")), stream_data(entries)
    if bits not in _SAMPLE_BITS or min(sizes) < 1:
        raise ValueError
    encode = _intervals(entries, "/Encode") or [(0, size - 1) for size in sizes]
    decode = (_intervals(entries, "/Decode") or limits)[:_MOST_VALUES]
    highest = 2**bits - 1

    def sample(index: int) -> int:
        start, end = index * bits, (index + 1) * bits
        if end > 8 * len(data):
            raise ValueError
        return int(int.from_bytes(data[start // 8 : (end + 7) // 8]) >> -end % 8 & highest)

    def evaluate(inputs: Sequence[float]) -> list[float]:
        places = [interpolated(*it) for it in zip(inputs, domain, encode, strict=True)]
        corners = _corners(clamped(places, [(0, size - 1) for size in sizes]), sizes)
        levels = (
            sum(weight * sample(index * len(decode) + output) for index, weight in corners)
            for output in range(len(decode))
        )
        return [interpolated(it, (0, highest), to) for it, to in zip(levels, decode, strict=True)]

    return evaluate


def _corners(places: list[float], sizes: list[int]) -> list[tuple[int, float]]:
    """The samples around a place, each with its weight. The first axis runs fastest."""
    corners, stride = [(0, 1.0)], 1
    for place, size in zip(places, sizes, strict=True):
        below, share = int(place), place % 1
        steps = [(below, 1 - share), (below + 1, share)]
        if not share or len(corners) >= _MOST_CORNERS:
            steps = [(round(place), 1)]
        corners = [(at + n * stride, weight * part) for at, weight in corners for n, part in steps]
        stride *= size
    return corners
