"""PDF tools. Each is a function here, and `run` takes any of them by name.

result = lembar.merge_pdf(["a.pdf", "b.pdf"], bookmarks="per_file")
result.files[0].save("both.pdf")
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "1.0.0"
__all__ = ["File", "Finding", "LembarError", "Result", "run", "run_each", "run_workflow"]

if TYPE_CHECKING:
    from lembar.base.errors import LembarError
    from lembar.hosts.native.api import run, run_each, run_workflow
    from lembar.hosts.native.files import File
    from lembar.hosts.native.functions import *  # noqa: F403
    from lembar.hosts.native.results import Finding, Result
else:
    # Nothing is imported until it is used: the browser imports this package too, and has no
    # native host. A type checker must not see `__getattr__`, or it would let any name pass.
    _HOMES = {
        "File": "hosts.native.files",
        "Finding": "hosts.native.results",
        "LembarError": "base.errors",
        "Result": "hosts.native.results",
        **dict.fromkeys(("run", "run_each", "run_workflow"), "hosts.native.api"),
    }

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(importlib.import_module(f"lembar.{_HOMES[name]}"), name)
        if not name.startswith("_") and name in _tool_functions():
            return _tool_functions()[name]
        raise AttributeError(f"module 'lembar' has no attribute {name!r}", name=name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES, *_tool_functions()]

    def _tool_functions() -> dict[str, object]:
        functions = importlib.import_module("lembar.hosts.native.functions")
        return {name: getattr(functions, name) for name in functions.__all__}
