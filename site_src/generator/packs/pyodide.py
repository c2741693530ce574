"""The Python interpreter, and the part of its standard library that the shipped code can reach."""

import json

from site_src.generator.components import npm_component
from site_src.generator.npm import npm_path
from site_src.generator.packs import Pack
from site_src.generator.python.libraries import shipped_sources
from site_src.generator.python.stdlib import stdlib_archive


def pack() -> Pack:
    lock = json.loads(npm_path("pyodide/pyodide-lock.json").read_bytes())
    return Pack(
        {
            # Some hosts give `.mjs` a type that browsers refuse to run.
            "pyodide.js": npm_path("pyodide/pyodide.mjs")
            .read_bytes()
            .replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
            .replace(b"//# sourceMappingURL=pyodide.mjs.map", b""),
            "pyodide.asm.js": npm_path("pyodide/pyodide.asm.mjs"),
            "pyodide.asm.wasm": npm_path("pyodide/pyodide.asm.wasm"),
            "python_stdlib.zip": stdlib_archive(shipped_sources()),
            "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        },
        components=[npm_component("pyodide")],
        core=True,
    )
