"""The Python interpreter, and the part of its standard library that the shipped code can reach."""

import json

from site_src.generator.components import Component, npm_component, standard_text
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
        components=[npm_component("pyodide"), *_built_from(lock["info"])],
        core=True,
    )


def _built_from(about: dict[str, str]) -> list[Component]:
    emscripten = about["platform"].removeprefix("emscripten_").replace("_", ".")
    parts = [
        ("CPython", about["python"], "Python-2.0.1", "https://docs.python.org/3/license.html"),
        (
            "Emscripten",
            emscripten,
            "MIT",
            "https://emscripten.org/docs/introducing_emscripten/emscripten_license.html",
        ),
    ]
    return [
        Component(name, version, licence, url, standard_text(licence))
        for name, version, licence, url in parts
    ]
