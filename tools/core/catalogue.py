"""Finds the tools: each is a module in a category's folder, named as its function is."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache

from tools.core.declaration import Tool
from tools.core.messages import Message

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


def all_tools() -> dict[str, Tool]:
    return {tool.name: tool for category in categories() for tool in category.tools}


def _read_category(name: str) -> Category:
    package = importlib.import_module(f"tools.{name}")
    declared = (
        getattr(importlib.import_module(f"tools.{name}.{module.name}"), module.name, None)
        for module in pkgutil.iter_modules(package.__path__)
        if not module.ispkg
    )
    tools = sorted((t for t in declared if isinstance(t, Tool)), key=lambda t: (t.rank, t.name))
    return Category(name, package.TITLE, package.SUMMARY, tuple(tools))
