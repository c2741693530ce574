"""Calls the C. Nothing there checks a size, so only this package does."""

import ctypes
from array import array
from functools import cache
from typing import Any

from lembar.base.host import host
from lembar.pdf.graphics.bitmap import Bitmap


class _Bitmap(ctypes.Structure):
    _fields_ = (
        ("pixels", ctypes.c_void_p),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("channels", ctypes.c_int),
    )


def run(function: str, *arguments: object) -> None:
    _function(function, None)(*map(_for_c, arguments))


def measure(function: str, *arguments: object) -> float:
    return float(_function(function, ctypes.c_float)(*map(_for_c, arguments)))


def floats(count: int) -> "array[float]":
    return array("f", bytes(4 * count))


def integers(count: int) -> "array[int]":
    return array("i", bytes(4 * count))


@cache
def _function(name: str, result: Any) -> Any:
    function = _library()[name]
    function.restype = result
    return function


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(host().compiled("pixels"))


def _for_c(value: Any) -> object:
    if isinstance(value, Bitmap):
        if len(value.pixels) != value.width * value.height * value.channels:
            raise ValueError("The pixels do not fill the bitmap")
        start = ctypes.addressof(ctypes.c_ubyte.from_buffer(value.pixels))
        return ctypes.byref(_Bitmap(start, value.width, value.height, value.channels))
    if isinstance(value, bytearray | array):
        return ctypes.byref(ctypes.c_ubyte.from_buffer(value))
    return ctypes.c_float(value) if isinstance(value, float) else ctypes.c_int(value)
