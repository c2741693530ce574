"""Finds every refusal in the tools' source, so that the Security page misses none."""

import ast
import re
from collections.abc import Iterator
from functools import cache

from .extraction import template_of_call
from .languages import SiteLanguage
from .settings import python_and_site_sources


@cache
def refusal_templates() -> dict[str, list[str]]:
    """The English templates that each code is raised with."""
    found: dict[str, dict[str, None]] = {}
    for name, path in python_and_site_sources():
        source = (
            "" if name.startswith("site_src/") or path.suffix != ".py" else path.read_text("utf-8")
        )
        if "Refusal" in source or "TooLarge" in source:
            for code, templates in _refusals_in(ast.parse(source)):
                found.setdefault(code, {}).update(dict.fromkeys(templates))
    return {code: list(found[code]) for code in sorted(found)}


def refusal_list(language: SiteLanguage) -> str:
    """Markdown: each code with its messages, an ellipsis standing for each blank."""
    lines = []
    for code, templates in refusal_templates().items():
        lines.append(f"- `{code}`")
        lines += [f"  - {re.sub(r'{[^}]*}', '…', language.gettext(it))}" for it in templates]
    return "\n".join(lines)


def _refusals_in(module: ast.Module) -> Iterator[tuple[str, list[str]]]:
    constants = [statement for statement in module.body if isinstance(statement, ast.Assign)]
    for block in module.body:
        bases = map(ast.unparse, block.bases if isinstance(block, ast.ClassDef) else [])
        makers = {"Refusal", "super().__init__"} if "Refusal" in bases else {"Refusal"}
        scope = [*ast.walk(block), *constants]
        for node in ast.walk(block):
            match node:
                case ast.Call(ast.Name("TooLarge"), [message]):
                    yield "too_large", _templates(message, scope)
                case ast.Call(maker, [ast.Constant(str(code)), message, *_]):
                    if ast.unparse(maker) in makers:
                        yield code, _templates(message, scope)


def _templates(message: ast.expr, scope: list[ast.AST]) -> list[str]:
    """Of a message that is written in place, or given a name first."""
    name = ast.unparse(message)
    named = [
        node.value
        for node in scope
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name
    ]
    found = filter(None, map(template_of_call, [message, *named]))
    return [template if isinstance(template, str) else template[0] for template in found]
