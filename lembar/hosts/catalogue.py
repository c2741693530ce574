"""Finds the tools: each is a module in a category's folder, named as its function is."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lembar.base.errors import InvalidInput
from lembar.base.messages import Message, Typed, _
from lembar.framework.declaration import Tool

CATEGORY_NAMES = ("organize", "layout", "edit", "convert", "optimize", "secure")


@dataclass(frozen=True)
class Category:
    name: str
    title: Message
    summary: Message
    tools: tuple[Tool, ...]


@cache
def categories() -> tuple[Category, ...]:
    return tuple(found for name in CATEGORY_NAMES if (found := _read_category(name)).tools)


def tool_named(name: str) -> Tool:
    """Imports that one module only, so that a tool's libraries load when it is first used."""
    tools = beside_library("tools")
    for category in CATEGORY_NAMES if name.isidentifier() else ():
        if importlib.util.find_spec(module := f"{tools}.{category}.{name}"):
            declared = getattr(importlib.import_module(module), name, None)
            if isinstance(declared, Tool):
                return declared
    raise InvalidInput(_("There is no tool “{name}”.", name=Typed(name[:40])))


def all_tools() -> dict[str, Tool]:
    return {tool.name: tool for category in categories() for tool in category.tools}


def beside_library(package: str) -> str:
    """The name to import `tools` or `site_src` by. Installed, they lie inside `lembar`."""
    return f"lembar.{package}" if Path(__file__).parent.with_name(package).is_dir() else package


def _read_category(name: str) -> Category:
    package = importlib.import_module(f"{beside_library('tools')}.{name}")
    declared = (
        getattr(importlib.import_module(f"{package.__name__}.{module.name}"), module.name, None)
        for module in pkgutil.iter_modules(package.__path__)
        if not module.ispkg
    )
    tools = sorted((t for t in declared if isinstance(t, Tool)), key=lambda t: (t.rank, t.name))
    return Category(name, package.TITLE, package.SUMMARY, tuple(tools))
