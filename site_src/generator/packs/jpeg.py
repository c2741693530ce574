"""MozJPEG's encoder, for greyscale JPEG."""

from dataclasses import replace

from ..components import npm_component
from ..npm import npm_path
from . import Pack


def pack() -> Pack:
    mozjpeg = replace(
        npm_component("@jsquash/jpeg", "IJG AND BSD-3-Clause AND Zlib"),
        name="MozJPEG",
        text=npm_path("@jsquash/jpeg/codec/LICENSE.codec.md").read_text("utf-8"),
    )
    names = ("mozjpeg_enc.js", "mozjpeg_enc.wasm")
    files = {name: npm_path(f"@jsquash/jpeg/codec/enc/{name}") for name in names}
    return Pack(files, components=[mozjpeg])
