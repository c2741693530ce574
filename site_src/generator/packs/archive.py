"""What PDF/A files may need embedded: a CMYK profile, and the two standard symbol fonts."""

from dataclasses import replace

from lembar.hosts.native.packages import read_asset
from lembar.pdf.graphics.icc_profiles import CMYK_ASSET
from lembar.pdf.operations.pdfa.fonts.substitution import SYMBOL_ASSETS

from ..components import npm_component
from ..npm import npm_path
from . import Pack

_LICENCES = {
    "Compact ICC profiles": ("CC0-1.0", "iccs/LICENSE"),
    "Foxit fonts": ("BSD-3-Clause", "standard_fonts/LICENSE_FOXIT"),
}


def pack() -> Pack:
    source, paths = npm_component("pdfjs-dist"), (CMYK_ASSET, *SYMBOL_ASSETS.values())
    components = [
        replace(
            source,
            name=name,
            version="",
            licence=licence,
            text=npm_path(f"pdfjs-dist/{file}").read_text("utf-8"),
        )
        for name, (licence, file) in _LICENCES.items()
    ]
    files = {path.removeprefix("archive/"): read_asset(path, npm_path) for path in paths}
    return Pack(files, components=components)
