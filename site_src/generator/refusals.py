"""Finds every refusal in the tools' source, so that the Security page misses none."""

import ast
import re
from collections.abc import Iterator
from functools import cache

from site_src.generator.extraction import template_of_call
from site_src.generator.languages import Language
from site_src.generator.settings import PROJECT


@cache
def refusal_templates() -> dict[str, list[str]]:
    """The English templates that each code is raised with."""
    found: dict[str, dict[str, None]] = {}
    for path in sorted((PROJECT / "tools").rglob("*.py")):
        source = path.read_text("utf-8")
        if "Refusal" in source or "TooLarge" in source:
            for code, template in _refusals_in(ast.parse(source)):
                found.setdefault(code, {}).update({template: None} if template else {})
    return {code: list(found[code]) for code in sorted(found)}


def refusal_list(language: Language) -> str:
    """Markdown: each code with its messages, an ellipsis standing for each blank."""
    lines = []
    for code, templates in refusal_templates().items():
        lines.append(f"- `{code}`")
        lines += [f"  - {re.sub(r'{[^}]*}', '…', language.gettext(it))}" for it in templates]
    return "\n".join(lines)


def _refusals_in(module: ast.Module) -> Iterator[tuple[str, str | None]]:
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in module.body
        if isinstance(node, ast.Assign)
    }
    for node in ast.walk(module):
        match node:
            case ast.Call(ast.Name("Refusal"), [ast.Constant(str(code)), message, *_]):
                yield code, _template(constants.get(ast.unparse(message), message))
            case ast.Call(ast.Name("TooLarge"), [message]):
                yield "too_large", _template(constants.get(ast.unparse(message), message))


def _template(message: ast.expr) -> str | None:
    template = template_of_call(message)
    return template[0] if isinstance(template, tuple) else template
