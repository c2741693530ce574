"""Bundles the browser code and the styles with esbuild."""

import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .commands import run
from .components import npm_component
from .npm import node, node_modules
from .packs import Pack, read
from .settings import PROJECT, SOURCES

APP = SOURCES / "app"
NPM_PACKAGE = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)")
CHOSEN_LICENCES = {"node-forge": "BSD-3-Clause"}
"""Of packages that offer a choice."""
SCRIPTS = {
    "format": "esm",
    "splitting": True,
    "inject": ["./site_src/app/engine/polyfills.ts"],
    "loader": {".svg": "text"},
    # Libraries that also run under Node mention its modules, in branches that a browser skips.
    "external": ["node:*", "fs", "path", "crypto", "module", "url", "worker_threads"],
}


def worker_pack() -> Pack:
    return scripts_pack([APP / "engine/worker.ts", *sorted(APP.rglob("*.worker.ts"))])


def scripts_pack(entries: list[Path]) -> Pack:
    return _bundle({**SCRIPTS, "entryPoints": {path.stem: _linked(path) for path in entries}})


def app_pack(manifest: object, icons: Mapping[str, str]) -> Pack:
    modules = {"lembar:manifest": manifest, "lembar:icons": icons}
    return _bundle({**SCRIPTS, "entryPoints": {"main": _linked(APP / "main.ts")}}, modules)


def service_worker_script(listing: object) -> bytes:
    entry = _linked(SOURCES / "service_worker/main.ts")
    options = {"format": "iife", "entryPoints": {"sw": entry}}
    return read(_bundle(options, {"lembar:listing": listing}).files["sw.js"])


def styles_pack(overrides: str) -> Pack:
    folder = SOURCES / "styles"
    sheets = sorted(folder.glob("*.css"), key=lambda p: (not p.stem.startswith("base"), p.stem))
    imports = "".join(f'@import "./{sheet.name}";' for sheet in sheets)
    return _bundle(
        {
            "stdin": {
                "contents": imports + overrides,
                "resolveDir": _linked(folder),
                "loader": "css",
            },
            "entryNames": "site",
            "loader": {".woff2": "file", ".png": "file", ".svg": "dataurl"},
        }
    )


def _linked(path: Path) -> str:
    """As seen from the folder in which bundle.js runs."""
    return f"./{path.relative_to(PROJECT).as_posix()}"


def _bundle(options: Mapping[str, object], modules: Mapping[str, object] = {}) -> Pack:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        request = {
            "options": {**options, "outdir": "out"},
            "modules": modules,
            "project": str(PROJECT),
            "nodeModules": str(node_modules()),
        }
        command = [node(), str(Path(__file__).with_name("bundle.js"))]
        report = run("bundle the browser code", command, folder=folder, given=json.dumps(request))
        files = {path.name: path.read_bytes() for path in sorted((folder / "out").iterdir())}
    inputs = json.loads(report)["inputs"]
    packages = {found[1] for path in inputs if (found := NPM_PACKAGE.match(path))}
    components = [npm_component(name, CHOSEN_LICENCES.get(name)) for name in sorted(packages)]
    return Pack(files, components=components, core=True)
