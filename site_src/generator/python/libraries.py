"""The Python packages that the worker unpacks, each shipped as one zip archive."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import lembar

from ..packs import Pack
from ..settings import PROJECT
from .archives import Members, deflated_archive, write_archive
from .bytecode import compiled
from .wheels import wheel_component, wheel_members

NEVER_RUN = re.compile(r"\.pyi$|/py\.typed$|/__main__\.py$|_test\.abi3\.so$")


FONT_TOOLS_USED = (
    r"fontTools/((__init__|agl|cffLib/__init__|config/__init__|encodings/\w+|fontBuilder|unicode)"
    r"|misc/(__init__|arrayTools|bezierTools|configTools|cython|filenames|fixedTools|loggingTools|roundTools"
    r"|eexec|psCharStrings|sstruct|textTools|timeTools|transform|vector|xmlWriter|encodingTools)"
    r"|pens/(__init__|basePen|boundsPen|pointPen|recordingPen|filterPen|transformPen|ttGlyphPen)"
    r"|ttLib/(__init__|sfnt|ttCollection|ttFont|ttGlyphSet)"
    r"|ttLib/tables/(__init__|DefaultTable|ttProgram|_g_l_y_f|_h_e_a_d|_h_h_e_a|_h_m_t_x|_l_o_c_a|_m_a_x_p"
    r"|_c_m_a_p|O_S_2f_2|D_S_I_G_)"
    r")\.py$"
)


@dataclass(frozen=True)
class Library:
    distribution: str
    modules: tuple[str, ...]
    licence: str
    lazy: bool = False
    """Downloaded when one of its modules is first imported, not at start-up."""
    core: bool = True
    only: str = ""
    """Matches the files that ship, of a library that is far more than is used."""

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
            if re.split("[/.]", name)[0] in self.modules
            and not NEVER_RUN.search(name)
            and re.match(self.only, name)
        }

    def pack(self) -> Pack:
        # The LGPL lets people replace a library, so such a one ships as its own source.
        members = self.members() if "LGPL" in self.licence else compiled(self.members())
        # Inflating what start-up unpacks would add a tenth to every start.
        archive = deflated_archive(members) if self.lazy else write_archive(members)
        component = wheel_component(self.distribution, self.licence)
        return Pack({f"{self.name}.zip": archive}, components=[component], core=self.core)


LIBRARIES = (
    Library("pypdf", ("pypdf",), "BSD-3-Clause", lazy=True),
    Library("msgspec", ("msgspec",), "BSD-3-Clause"),
    Library(
        "pypdfium2",
        ("pypdfium2", "pypdfium2_raw", "pypdfium2_cfg"),
        "BSD-3-Clause AND Apache-2.0",
        lazy=True,
        core=False,
    ),
    Library(
        "uharfbuzz", ("uharfbuzz",), "Apache-2.0 AND MIT-Modern-Variant", lazy=True, core=False
    ),
    Library("python-bidi", ("bidi",), "LGPL-3.0-or-later", lazy=True, core=False),
    Library("fonttools", ("fontTools",), "MIT", lazy=True, core=False, only=FONT_TOOLS_USED),
    Library("uniseg", ("uniseg",), "MIT", lazy=True, core=False, only=r"uniseg/\w+\.py"),
    Library("xlsxwriter", ("xlsxwriter",), "BSD-2-Clause", lazy=True, core=False),
    Library("asn1crypto", ("asn1crypto",), "MIT", lazy=True, core=False),
    Library("six", ("six",), "MIT", lazy=True, core=False),
    Library("openpyxl", ("openpyxl",), "MIT", lazy=True, core=False),
    Library("et-xmlfile", ("et_xmlfile",), "MIT AND PSF-2.0", lazy=True, core=False),
    Library("charset-normalizer", ("charset_normalizer",), "MIT", lazy=True, core=False),
    Library("markdown-it-py", ("markdown_it",), "MIT", lazy=True, core=False),
    Library("mdurl", ("mdurl",), "MIT", lazy=True, core=False),
)


@cache
def tool_members() -> Members:
    """Under the names that they have in a checkout, without what only a process can run."""
    library = Path(lembar.__file__).parent
    folders = {f"lembar/{name}": library / name for name in ("base", "framework", "office", "pdf")}
    folders |= {"lembar/hosts/browser": library / "hosts/browser", "tools": PROJECT / "tools"}
    loose = ("__init__.py", "hosts/__init__.py", "hosts/catalogue.py")
    return {f"lembar/{name}": (library / name).read_bytes() for name in loose} | {
        f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for name, folder in folders.items()
        for path in folder.rglob("*.py")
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
