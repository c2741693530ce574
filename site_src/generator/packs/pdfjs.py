"""What pdf.js fetches as a document needs it: CMaps, image decoders, fonts, the script sandbox."""

from ..components import Component, npm_component
from ..npm import npm_path
from . import Content, Pack

_SHIPPED = (
    "cmaps/*.bcmap",
    "iccs/*.icc",
    "standard_fonts/FoxitDingbats.pfb",
    "standard_fonts/FoxitSymbol.pfb",
    "wasm/*.wasm",
    "wasm/quickjs-eval.js",
)
_NOTICES = {
    "Adobe CMap resources": ("BSD-3-Clause", "cmaps/LICENSE"),
    "Compact ICC profiles": ("CC0-1.0", "iccs/LICENSE"),
    "Foxit fonts": ("BSD-3-Clause", "standard_fonts/LICENSE_FOXIT"),
    "OpenJPEG": ("BSD-2-Clause", "wasm/LICENSE*OPENJPEG"),
    "PDFium's JBIG2 decoder": ("BSD-3-Clause AND Apache-2.0", "wasm/LICENSE*JBIG2"),
    "qcms": ("MIT", "wasm/LICENSE*QCMS"),
    "QuickJS": ("MIT", "wasm/LICENSE*QUICKJS"),
}
# pdf.js asks for Liberation Sans by name, and its own copy is GPL. Arimo is the same design.
_ARIMO_FACES = {
    "Regular": "400Regular",
    "Bold": "700Bold",
    "Italic": "400Regular_Italic",
    "BoldItalic": "700Bold_Italic",
}


def pack() -> Pack:
    folder, pdfjs = npm_path("pdfjs-dist"), npm_component("pdfjs-dist")
    files: dict[str, Content] = {
        path.name: path for pattern in _SHIPPED for path in sorted(folder.glob(pattern))
    }
    for face, source in _ARIMO_FACES.items():
        font = npm_path(f"@expo-google-fonts/arimo/{source}/Arimo_{source}.ttf")
        files[f"LiberationSans-{face}.ttf"] = font

    def notice(pattern: str) -> str:
        return "\n".join(path.read_text("utf-8") for path in sorted(folder.glob(pattern)))

    components = [
        Component(name, "", licence, pdfjs.url, notice(pattern))
        for name, (licence, pattern) in _NOTICES.items()
    ]
    return Pack(files, components=components)
