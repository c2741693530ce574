"""What lays out Word, PowerPoint and Excel files. A browser fetches only its file's format."""

from ..bundles import APP, scripts_pack
from ..npm import npm_path
from . import Content, Pack

FORMATS = ("docx", "pptx", "xlsx")


def pack() -> Pack:
    scripts = scripts_pack([APP / "engine/office/layout.ts"])
    parsers: dict[str, Content] = {
        f"{name}.wasm": npm_path(f"@silurus/ooxml/dist/{name}_parser_bg.wasm") for name in FORMATS
    }
    # The library looks for its equation typesetter beside itself.
    equations = {"mathjax-stix2.js": npm_path("@silurus/ooxml/dist/mathjax-stix2.js")}
    calculator = {"formulas.wasm": npm_path("@ironcalc/wasm/wasm_bg.wasm")}
    return Pack(
        {**scripts.files, **parsers, **equations, **calculator}, components=scripts.components
    )
