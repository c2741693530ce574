"""Lembar's own loops over pixels."""

from lembar.hosts.native.compiling import compiled_library

from . import Pack


def pack() -> Pack:
    return Pack({"pixels.wasm": compiled_library("pixels", "wasm")})
