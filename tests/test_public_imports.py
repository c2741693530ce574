"""Dependencies have ranges, so a library's private module may be gone in any release."""

import ast

from site_src.generator.settings import python_and_site_sources


def imported_names(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_private(name):
    library, *_rest = parts = name.split(".")
    hidden = (it == "internal" or (it.startswith("_") and not it.endswith("__")) for it in parts)
    return library != "lembar" and any(hidden)


def test_the_check_tells_private_from_public():
    source = "import a._b, c\nfrom re import _parser, sub\nfrom d import __version__"
    assert list(filter(is_private, imported_names(source))) == ["a._b", "re._parser"]


def test_nothing_private_is_imported():
    sources = [(name, path) for name, path in python_and_site_sources() if path.suffix == ".py"]
    found = [(name, it) for name, path in sources for it in imported_names(path.read_bytes())]
    assert [(name, it) for name, it in found if is_private(it)] == []
