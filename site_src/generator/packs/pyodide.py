"""The Python interpreter, and the part of its standard library that the shipped code can reach."""

import json
import re

from ..components import Component, compiled_in, npm_component
from ..npm import npm_path
from ..python.archives import deflated_archive
from ..python.libraries import stdlib_parts
from ..settings import BuildError
from . import Pack

# Two small modules of garbage-collected WebAssembly crash the tab on iOS 18, and each has a
# fallback in JavaScript. The worker sets `avoidsWasmGc`.
_PATCHES = {
    "pyodide.mjs": {
        rb"pyodide\.asm\.mjs": rb"pyodide.asm.js",
        rb"//# sourceMappingURL=.*": rb"",
        rb"try\{let \w+=await WebAssembly\.compile\(": rb"if(!globalThis.avoidsWasmGc)\g<0>",
    },
    "pyodide.asm.mjs": {
        rb"function getPyEMTrampolinePtr\(\)\{": rb"\g<0>if(globalThis.avoidsWasmGc)return 0;",
    },
}
_BUILT_IN = ("libffi", "zlib", "bzip2", "liblzma", "zstd", "expat", "mpdecimal")


def pack() -> Pack:
    lock = json.loads(npm_path("pyodide/pyodide-lock.json").read_bytes())
    return Pack(
        {
            # Some hosts give `.mjs` a type that browsers refuse to run.
            "pyodide.js": _patched("pyodide.mjs"),
            "pyodide.asm.js": _patched("pyodide.asm.mjs"),
            "pyodide.asm.wasm": npm_path("pyodide/pyodide.asm.wasm"),
            "python_stdlib.zip": deflated_archive(stdlib_parts()[0]),
            "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        },
        components=[npm_component("pyodide"), *_built_from(lock["info"])],
        core=True,
    )


def _patched(name: str) -> bytes:
    script = npm_path(f"pyodide/{name}").read_bytes()
    for pattern, replacement in _PATCHES[name].items():
        script, count = re.subn(pattern, replacement, script)
        if not count:
            raise BuildError(f"Pyodide's {name} has changed. Update _PATCHES in packs/pyodide.py.")
    return script


def _built_from(about: dict[str, str]) -> list[Component]:
    emscripten = about["platform"].removeprefix("emscripten_").replace("_", ".")
    return [
        compiled_in("CPython", about["python"]),
        compiled_in("Emscripten", emscripten),
        *map(compiled_in, _BUILT_IN),
    ]
