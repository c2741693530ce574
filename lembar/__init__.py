"""PDF tools.

result = lembar.run("merge_pdf", ["a.pdf", "b.pdf"], bookmarks="per_file")
result.files[0].save("both.pdf")
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lembar.base.errors import LembarError
    from lembar.hosts.native.api import run, run_each, run_workflow
    from lembar.hosts.native.files import File
    from lembar.hosts.native.running import Result

__all__ = ["File", "LembarError", "Result", "run", "run_each", "run_workflow"]


def __getattr__(name: str) -> Any:
    """The browser imports this package too, and has no native host."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(importlib.import_module("lembar.hosts.native.api"), name)
