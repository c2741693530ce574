"""Ships only the parts of the standard library that shipped code can import."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..npm import npm_path
from .archives import Members, read_archive
from .bytecode import compiled

# Read as text, because the Python that builds may be too old to parse the one that ships.
IMPORT = re.compile(
    r"^(?P<indent>[ \t]*)(?:from[ \t]+(?P<origin>[\w.]+)[ \t]+)?"
    r"import[ \t]+(?P<names>\((?:#.*|[^)#])*\)|(?:\\\n|[^\n#;])+)",
    re.MULTILINE,
)

# Imported by the interpreter, by its C modules or by a computed name, which no scan can see.
IMPLICIT = re.compile(
    r"encodings(\.(aliases|ascii|latin_1|utf_.*|cp1252|cp437|mac_roman|charmap|.*unicode_escape))?"
    r"|(_pyodide|_sysconfigdata_.*)(\..*)?|pyodide(\.(ffi|code|webloop|_package_loader))?"
    r"|site|sysconfig|zipimport|warnings|traceback|linecache|copyreg|_strptime|_pylong|stringprep"
    r"|importlib(\.(abc|machinery|util))?|concurrent\.futures\.thread|annotationlib|numbers"
    r"|ctypes\._layout|string\.templatelib|_ast_unparse"
)

# The standard library reaches these only from inside functions that serve a terminal, a debugger,
# a self-test, a network or a SAX parser, or as the fallback for a C module that Pyodide has.
UNREACHED = re.compile(
    r"(argparse|optparse|getopt|doctest|unittest|pdb|pydoc|_pyrepl|rlcompleter|code|pickletools"
    r"|py_compile|tarfile|multiprocessing|http|ftplib|netrc|getpass|webbrowser|mimetypes|statistics"
    r"|_pyio|_pydatetime|tracemalloc|email|tomllib)(\..*)?|urllib\.request"
    r"|concurrent\.(interpreters.*|futures\.(process|interpreter))|xml\.dom\.pulldom"
)


def split_stdlib(core: Iterable[bytes], later: Iterable[bytes]) -> tuple[Members, Members]:
    """What the `core` sources need, and what only the `later` ones, or a rare codec, do."""
    library = read_archive(npm_path("pyodide/python_stdlib.zip"))
    first = reachable_files(library, core)
    codecs = [f"import {module_name(it)}".encode() for it in library if it.startswith("encodings/")]
    second = reachable_files(library, [*later, *codecs]) - first
    # Pyodide's C code reads the docstrings of its own Python modules.
    own = {
        name: text for name, text in library.items() if name.startswith(("pyodide/", "_pyodide/"))
    }
    rest = {name: text for name, text in library.items() if name not in own}
    members = {**compiled(own), **compiled(rest, keep_docstrings=False)}

    def among(files: set[str]) -> Members:
        return {name: code for name, code in members.items() if name.removesuffix("c") in files}

    return among(first), among(second)


def reachable_files(library: Members, sources: Iterable[bytes]) -> set[str]:
    """The files of `library` that the sources import, directly or not."""
    files = {module_name(file): file for file in library if file.endswith(".py")}
    waiting = [module for module in files if IMPLICIT.fullmatch(module)]
    waiting += [module for source in sources for module, _ in _imports(source, package="-")]
    reached: set[str] = set()
    while waiting:
        module = waiting.pop()
        if module in reached or module not in files:
            continue
        reached.add(module)
        package = ".".join(Path(files[module]).parent.parts)
        waiting.append(module.rpartition(".")[0])
        waiting += [
            imported
            for imported, is_nested in _imports(library[files[module]], package)
            if not (is_nested and UNREACHED.fullmatch(imported) and not UNREACHED.fullmatch(module))
        ]
    return {files[module] for module in reached}


def module_name(file: str) -> str:
    return re.sub(r"\.pyc?$", "", file).removesuffix("/__init__").replace("/", ".")


def _imports(source: bytes, package: str) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module, and whether it is imported inside a block."""
    for found in IMPORT.finditer(source.decode(errors="replace")):
        names = re.findall(r"[\w.]+", re.sub(r"#.*|\bas\s+\w+", "", found["names"]))
        if origin := found["origin"]:
            origin = _absolute(origin, package)
            names = [origin, *(f"{origin}.{name}" for name in names)]
        yield from ((name, bool(found["indent"])) for name in names)


def _absolute(origin: str, package: str) -> str:
    name = origin.lstrip(".")
    if name == origin:
        return name
    parent = package.rsplit(".", len(origin) - len(name) - 1)[0]
    return f"{parent}.{name}" if name else parent
