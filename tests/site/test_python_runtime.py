"""The Python that ships: its versions, its bytecode and its standard library."""

import importlib.metadata
import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from site_src.generator.npm import npm_path
from site_src.generator.python import bytecode, compiler, wheels
from site_src.generator.python.stdlib import reachable_files
from site_src.generator.settings import PROJECT


def test_the_browser_runs_the_versions_that_native_tests_do():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    ranges = {it.name.lower(): it.specifier for it in map(Requirement, project["dependencies"])}
    pins = re.findall(r"(?m)^([\w-]+)==(\S+) --hash=sha256:\w{64}$", wheels.PINS.read_text())
    assert pins
    for name, version in pins:
        assert version in ranges.get(name, [version])
        # Pyodide's numpy is too new for Python 3.11.
        assert name == "numpy" or importlib.metadata.version(name) == version


def test_bytecode_and_wheels_suit_the_pinned_pyodide():
    about = json.loads(npm_path("pyodide/pyodide-lock.json").read_bytes())["info"]
    assert about["python"].startswith(f"{compiler.PYTHON_VERSION}.")
    assert about["abi_version"] in wheels.PLATFORM


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setattr(bytecode, "find_compiler", lambda: None)
    bytecode._compiler.cache_clear()
    yield
    bytecode._compiler.cache_clear()


@pytest.mark.usefixtures("no_compiler")
def test_without_the_right_python_source_ships_and_the_build_says_so(caplog):
    assert bytecode.compiled({"a.py": b"x = 1"}) == {"a.py": b"x = 1"}
    assert "start-up will be slower" in caplog.text


def test_imports_are_followed_however_they_are_written():
    library = {
        "plain.py": b"import first as one, second  # , unused\ndef f():\n    import late",
        "package/__init__.py": b"from . import (\n    sibling,  # (a remark)\n    other,\n)",
        "package/inner/__init__.py": b"",
        "package/inner/leaf.py": b"from ..cousin import name",
        **dict.fromkeys(
            ["first.py", "second.py", "late.py", "unused.py", "package/unused.py"], b""
        ),
        **dict.fromkeys(["package/sibling.py", "package/other.py", "package/cousin.py"], b""),
    }
    reached = reachable_files(library, [b"import plain\nfrom package.inner import leaf"])
    assert library.keys() - reached == {"unused.py", "package/unused.py"}


def test_a_self_test_of_the_standard_library_is_dropped_unless_a_tool_imports_it():
    library = {"heapq.py": b"if __name__ == '__main__':\n    import doctest", "doctest.py": b""}
    assert reachable_files(library, [b"import heapq"]) == {"heapq.py"}
    assert reachable_files(library, [b"def f():\n    import doctest"]) == {"doctest.py"}
