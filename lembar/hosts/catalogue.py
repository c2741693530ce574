"""Finds the tools: each is a module in a category's folder, named as its function is."""

import importlib.util
import pkgutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from lembar.base.errors import InvalidInput
from lembar.base.messages import Message, UserText, _
from lembar.framework.declaration import Tool
from lembar.framework.unknown_keys import LONGEST_NAME, suggesting

CATEGORY_NAMES = ("organize", "layout", "edit", "convert", "optimize", "secure")


@dataclass(frozen=True)
class Category:
    name: str
    title: Message
    summary: Message
    tools: tuple[Tool, ...]


_offered: ContextVar[Collection[str]] = ContextVar("offered", default=CATEGORY_NAMES)


def categories() -> tuple[Category, ...]:
    def trimmed(category: Category) -> Category:
        offered = _offered.get()
        tools = [it for it in category.tools if it.name in offered or it.category in offered]
        return replace(category, tools=tuple(tools))

    return tuple(it for name in CATEGORY_NAMES if (it := trimmed(_read_category(name))).tools)


@contextmanager
def offering(names: Collection[str]) -> Iterator[None]:
    """Meanwhile, the catalogue lists only these tools and categories."""
    token = _offered.set(names)
    try:
        yield
    finally:
        _offered.reset(token)


def tool_named(name: str) -> Tool:
    """Imports that one module only, so that a tool's libraries load when it is first used."""
    tools = beside_library("tools")
    for category in CATEGORY_NAMES if name.isidentifier() else ():
        if importlib.util.find_spec(module := f"{tools}.{category}.{name}"):
            declared = getattr(importlib.import_module(module), name, None)
            if isinstance(declared, Tool):
                return declared
    message = _("There is no tool “{name}”.", name=UserText(name[:LONGEST_NAME]))
    raise InvalidInput(suggesting(message, name, all_tools()))


def all_tools() -> dict[str, Tool]:
    return {tool.name: tool for category in categories() for tool in category.tools}


def beside_library(package: str) -> str:
    """The name to import `tools` or `site_src` by. Installed, they lie inside `lembar`."""
    return f"lembar.{package}" if Path(__file__).parent.with_name(package).is_dir() else package


@cache
def _read_category(name: str) -> Category:
    package = importlib.import_module(f"{beside_library('tools')}.{name}")
    declared = (
        getattr(importlib.import_module(f"{package.__name__}.{module.name}"), module.name, None)
        for module in pkgutil.iter_modules(package.__path__)
        if not module.ispkg
    )
    tools = sorted((t for t in declared if isinstance(t, Tool)), key=lambda t: (t.rank, t.name))
    return Category(name, package.TITLE, package.SUMMARY, tuple(tools))
