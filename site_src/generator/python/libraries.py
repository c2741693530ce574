"""The Python packages that the worker unpacks, each shipped as one zip archive."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from site_src.generator.packs import Pack
from site_src.generator.python.archives import Members, deflated_archive, write_archive
from site_src.generator.python.bytecode import compiled
from site_src.generator.python.wheels import wheel_component, wheel_members
from site_src.generator.settings import PROJECT

NEVER_RUN = re.compile(r"\.pyi$|/py\.typed$|/__main__\.py$|_test\.abi3\.so$")


@dataclass(frozen=True)
class Library:
    distribution: str
    modules: tuple[str, ...]
    licence: str
    lazy: bool = False
    """Downloaded when one of its modules is first imported, not at start-up."""
    core: bool = True

    @property
    def name(self) -> str:
        return self.modules[0]

    @property
    def archive(self) -> str:
        return f"{self.name}/{self.name}.zip"

    def members(self) -> Members:
        return {
            name: content
            for name, content in wheel_members(self.distribution).items()
            if re.split("[/.]", name)[0] in self.modules and not NEVER_RUN.search(name)
        }

    def pack(self) -> Pack:
        # The LGPL lets people replace a library, so such a one ships as its own source.
        members = self.members() if "LGPL" in self.licence else compiled(self.members())
        # Inflating what start-up unpacks would add a tenth to every start.
        archive = deflated_archive(members) if self.lazy else write_archive(members)
        component = wheel_component(self.distribution, self.licence)
        return Pack({f"{self.name}.zip": archive}, components=[component], core=self.core)


LIBRARIES = (
    Library("pypdf", ("pypdf",), "BSD-3-Clause"),
    Library("msgspec", ("msgspec",), "BSD-3-Clause"),
    Library(
        "pypdfium2",
        ("pypdfium2", "pypdfium2_raw", "pypdfium2_cfg"),
        "BSD-3-Clause AND Apache-2.0",
        lazy=True,
    ),
    Library(
        "uharfbuzz", ("uharfbuzz",), "Apache-2.0 AND MIT-Modern-Variant", lazy=True, core=False
    ),
    Library("python-bidi", ("bidi",), "LGPL-3.0-or-later", lazy=True, core=False),
    Library("six", ("six",), "MIT", lazy=True, core=False),
)


@cache
def tool_members() -> Members:
    paths = (PROJECT / "tools").rglob("*")
    return {
        path.relative_to(PROJECT).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def shipped_sources() -> Iterable[bytes]:
    for members in (tool_members(), *(library.members() for library in LIBRARIES)):
        yield from (content for name, content in members.items() if name.endswith(".py"))


def python_packs() -> dict[str, Pack]:
    tools = Pack({"tools.zip": write_archive(compiled(tool_members()))}, core=True)
    return {"tools": tools} | {library.name: library.pack() for library in LIBRARIES}


def python_manifest() -> dict[str, object]:
    """The `python` of the browser's manifest."""
    startup = [library.archive for library in LIBRARIES if not library.lazy]
    lazy = {
        module: library.archive
        for library in LIBRARIES
        if library.lazy
        for module in library.modules
    }
    return {"startup": [*startup, "tools/tools.zip"], "lazy": lazy}
