"""The Python packages that the worker unpacks, each shipped as one zip archive."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import lembar

from ..components import compiled_in
from ..packs import Pack
from ..settings import PROJECT
from .archives import Members, deflated_archive, write_archive
from .bytecode import compiled
from .stdlib import module_name, split_stdlib
from .wheels import wheel_component, wheel_members

NEVER_RUN = re.compile(r"\.pyi$|/py\.typed$|/__main__\.py$|_test\.abi3\.so$")

LATER_PARTS = {
    "office": r"lembar/office/(?!(to_pdf/)?(__init__|sheet_choices)\.)",
    "reading": r"lembar/pdf/(reading/|content/(calculator|cie|colour_spaces|functions)\.)",
    "editing": r"lembar/pdf/operations/(editing|form_making|forms|annotating)/",
    "pixels": r"lembar/pdf/graphics/pixels/",
    "pictures": r"lembar/pdf/operations/(compression|ocr|scanning)/",
    "font_files": r"lembar/pdf/fonts/files/",
    "review": r"lembar/pdf/operations/(comparison|redaction)/",
    "encryption": r"lembar/pdf/syntax/(aes|decryption|file_keys|passwords|rc4)\.",
    "fonts": r"lembar/pdf/fonts/(?!(__init__|cmap_writing|dictionaries)\.)",
    "trust": r"lembar/pdf/operations/(pdfa|signing)/",
}
"""Lembar's own code that is downloaded when it is first imported, as a lazy library is."""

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

FONT_TOOLS_RARE = r"fontTools/((cff|ot[lL]|t1|tt|var)Lib|feaLib/look|misc|pens|unicodedata).*py$"
"""A document's own font may have any table, and fontTools imports each one's module by name."""

NUMPY_USED = (
    r"numpy/((?!conftest|matlib|_configtool)\w+\.py"
    r"|(_core|_typing|_utils|lib|linalg|matrixlib|typing)/(?!cversions|recfunctions)\w+\.py"
    r"|ma/(__init__|core|extras)\.py|_core/_multiarray_umath\..*\.so)$"
)
"""What `import numpy` loads, and `ma`, which `unique` and `median` do."""

NUMPY_EMPTIED = (
    "numpy/_core/_add_newdocs.py",
    "numpy/_core/_add_newdocs_scalars.py",
    "numpy/linalg/_umath_linalg.py",
)
"""Help texts, and a megabyte of LAPACK. So of `numpy.linalg` only `norm` works in the browser."""


@dataclass(frozen=True)
class Library:
    distribution: str
    modules: tuple[str, ...]
    licence: str
    lazy: bool = False
    """Downloaded when one of its modules is first imported, and only then kept for offline use."""
    reads_docstrings: bool = True
    only: str = ""
    """Matches the files that ship, of a library that is far more than is used."""
    rarely: str = "$^"
    """Matches more files, which make a download of their own."""
    emptied: tuple[str, ...] = ()
    """Modules that the library imports and Lembar has no use for. They ship with nothing in."""

    @property
    def name(self) -> str:
        return self.modules[0]

    @property
    def archive(self) -> str:
        return f"{self.name}/{self.name}.zip"

    def rare_members(self) -> Members:
        usual = self.members()
        return {name: it for name, it in self.members(self.rarely).items() if name not in usual}

    def members(self, among: str | None = None) -> Members:
        return {
            name: content
            for name, content in wheel_members(self.distribution).items()
            if re.split("[/.]", name)[0] in self.modules
            and not NEVER_RUN.search(name)
            and re.match(among or self.only, name)
        } | dict.fromkeys(self.emptied, b"")

    def pack(self) -> Pack:
        # The LGPL lets people replace a library, so such a one ships as its own source.
        members = self.members()
        if "LGPL" not in self.licence:
            members = compiled(members, keep_docstrings=self.reads_docstrings)
        # Inflating what start-up unpacks would add a tenth to every start.
        archive = deflated_archive(members) if self.lazy else write_archive(members)
        component = wheel_component(self.distribution, self.licence)
        return Pack({f"{self.name}.zip": archive}, components=[component], core=not self.lazy)


LIBRARIES = (
    Library("pypdf", ("pypdf",), "BSD-3-Clause", lazy=True, reads_docstrings=False),
    Library("msgspec", ("msgspec",), "BSD-3-Clause"),
    Library(
        "pypdfium2",
        ("pypdfium2", "pypdfium2_raw", "pypdfium2_cfg"),
        "BSD-3-Clause AND Apache-2.0",
        lazy=True,
    ),
    Library(
        "numpy",
        ("numpy",),
        "BSD-3-Clause AND 0BSD AND MIT AND CC0-1.0",
        lazy=True,
        reads_docstrings=False,
        only=NUMPY_USED,
        emptied=NUMPY_EMPTIED,
    ),
    Library("uharfbuzz", ("uharfbuzz",), "Apache-2.0 AND MIT-Modern-Variant", lazy=True),
    Library("python-bidi", ("bidi",), "LGPL-3.0-or-later", lazy=True),
    Library(
        "fonttools", ("fontTools",), "MIT", lazy=True, only=FONT_TOOLS_USED, rarely=FONT_TOOLS_RARE
    ),
    Library("uniseg", ("uniseg",), "MIT", lazy=True, only=r"uniseg/\w+\.py"),
    Library("xlsxwriter", ("xlsxwriter",), "BSD-2-Clause", lazy=True),
    Library("asn1crypto", ("asn1crypto",), "MIT", lazy=True),
    Library("six", ("six",), "MIT", lazy=True),
    Library("openpyxl", ("openpyxl",), "MIT", lazy=True),
    Library("et-xmlfile", ("et_xmlfile",), "MIT AND PSF-2.0", lazy=True),
    Library("xlfmt", ("xlfmt",), "MIT", lazy=True),
    Library("charset-normalizer", ("charset_normalizer",), "MIT", lazy=True),
    Library("markdown-it-py", ("markdown_it",), "MIT", lazy=True),
    Library(
        "mdit-py-plugins",
        ("mdit_py_plugins",),
        "MIT",
        lazy=True,
        only=r"mdit_py_plugins/(__init__|utils|footnote/\w+)\.py",
    ),
    Library("mdurl", ("mdurl",), "MIT", lazy=True),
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


def _parts_of(members: Members) -> dict[str, Members]:
    """By the keys of `LATER_PARTS`. The rest, which start-up unpacks, is `tools`."""
    parts: dict[str, dict[str, bytes]] = {name: {} for name in ("tools", *LATER_PARTS)}
    for file, content in members.items():
        part = next((name for name, it in LATER_PARTS.items() if re.match(it, file)), "tools")
        parts[part][file] = content
    return dict(parts)


@cache
def stdlib_parts() -> tuple[Members, Members]:
    def sources(groups: Iterable[Members]) -> list[bytes]:
        return [text for it in groups for name, text in it.items() if name.endswith(".py")]

    core, *later = _parts_of(tool_members()).values()
    return split_stdlib(
        sources([core, *(it.members() for it in LIBRARIES if not it.lazy)]),
        sources([*later, *(it.members() for it in LIBRARIES if it.lazy), *_rare_parts().values()]),
    )


def _later_archives() -> dict[str, Members]:
    _core, *later = _parts_of(compiled(tool_members())).items()
    rare = [(name, compiled(members)) for name, members in _rare_parts().items()]
    return {f"{name}.zip": it for name, it in [*later, *rare, ("stdlib", stdlib_parts()[1])]}


def _rare_parts() -> dict[str, Members]:
    return {it.name: members for it in LIBRARIES if (members := it.rare_members())}


def python_packs() -> dict[str, Pack]:
    tools = write_archive(_parts_of(compiled(tool_members()))["tools"])
    later = {name: deflated_archive(members) for name, members in _later_archives().items()}
    own = {
        "tools": Pack({"tools.zip": tools}, core=True),
        "later": Pack(later, components=[compiled_in("CLDR"), compiled_in("Core14")]),
    }
    return own | {library.name: library.pack() for library in LIBRARIES}


def python_manifest() -> dict[str, object]:
    """The `python` of the browser's manifest."""
    startup = [library.archive for library in LIBRARIES if not library.lazy]
    lazy = {module: it.archive for it in LIBRARIES if it.lazy for module in it.modules}
    for name, members in _later_archives().items():
        modules = sorted(map(module_name, members))
        # A package is imported before its modules, so they need no entry.
        lazy |= {it: f"later/{name}" for it in modules if it.rpartition(".")[0] not in modules}
    return {"startup": [*startup, "tools/tools.zip"], "lazy": lazy}
