"""UTIF, for TIFF files, after the inflater that it looks for in the global scope."""

from site_src.generator.components import npm_component
from site_src.generator.npm import npm_path
from site_src.generator.packs import Pack


def pack() -> Pack:
    scripts = [
        npm_path(path).read_bytes() for path in ("pako/dist/pako_inflate.min.js", "utif2/UTIF.js")
    ]
    module = b";\n".join([*scripts, b"export default self.UTIF;\n"])
    return Pack({"utif.js": module}, components=[npm_component("utif2"), npm_component("pako")])
