"""libheif, for HEIC photos. It is LGPL, so it ships as its own unmodified file."""

from site_src.generator.components import npm_component
from site_src.generator.npm import npm_path
from site_src.generator.packs import Pack


def pack() -> Pack:
    library = npm_path("libheif-js/libheif-wasm/libheif-bundle.mjs")
    return Pack({"libheif-bundle.js": library}, components=[npm_component("libheif-js")])
