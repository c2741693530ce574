"""A pack is a folder of shipped files, named by their hash so that it can be cached for good.

Each module here declares the pack of its own name, with a function `pack`:

    def pack() -> Pack:
        return Pack(
            {"decoder.wasm": npm_path("decoder/dist/decoder.wasm"), "table.json": b"{}"},
            components=[npm_component("decoder")],
        )

Python and browser code then ask for `<module>/decoder.wasm`. Make slow files with `cached_file`.
"""

import importlib
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from lembar.hosts.native.cache import digest

from ..components import Component

Content = Path | bytes


def read(content: Content) -> bytes:
    return content.read_bytes() if isinstance(content, Path) else content


def size(content: Content) -> int:
    return content.stat().st_size if isinstance(content, Path) else len(content)


@dataclass(frozen=True)
class Pack:
    files: Mapping[str, Content]
    components: Sequence[Component] = field(default=(), kw_only=True)
    core: bool = field(default=False, kw_only=True)
    """Kept for offline use from the first visit. Other packs' files are kept once used."""

    @cached_property
    def hash(self) -> str:
        return digest(*(digest(name, read(self.files[name])) for name in sorted(self.files)))[:10]


def declared_packs() -> dict[str, Pack]:
    return {module.name: _declared(module.name) for module in pkgutil.iter_modules(__path__)}


@cache
def _declared(name: str) -> Pack:
    pack: Pack = importlib.import_module(f"{__name__}.{name}").pack()
    return pack
