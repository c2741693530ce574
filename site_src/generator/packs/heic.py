"""libheif, for HEIC photos. It is LGPL, so it ships as its own unmodified file."""

from ..components import compiled_in, npm_component
from ..npm import npm_path
from . import Pack


def pack() -> Pack:
    library = npm_path("libheif-js/libheif-wasm/libheif-bundle.mjs")
    wrapper = npm_component("libheif-js")
    libheif = compiled_in("libheif", wrapper.version)
    components = [wrapper, libheif, compiled_in("libde265", "1.0.15")]
    return Pack({"libheif-bundle.js": library}, components=components)
