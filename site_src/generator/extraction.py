"""Finds every translatable string, and brings the catalogues up to date: `make translations`."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from lembar.base.messages import CONTEXT_END

from .branding import PRODUCT_NAME
from .languages import LOCALES, read_catalogue
from .settings import python_and_site_sources

Template = str | tuple[str, ...]
"""A plural is the pair of its English forms."""

# Babel's JavaScript extractor loses its place in TypeScript's generics and in JSX.
_STRING = r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_TEXT = rf"({_STRING}(?:\s*\+\s*{_STRING})*)"
_CALL = re.compile(
    rf"(?<![\w.$])(?:(?:_|phrase)\(\s*{_TEXT}|([np])gettext\(\s*{_TEXT}\s*,\s*{_TEXT})"
)


def templates_in_script(source: str) -> Iterator[Template]:
    for only, kind, first, second in _CALL.findall(source):
        pair = _joined(first), _joined(second)
        yield _joined(only) if only else pair if kind == "n" else CONTEXT_END.join(pair)


def _joined(literals: str) -> str:
    return "".join(map(ast.literal_eval, re.findall(_STRING, literals)))


def template_of_call(node: ast.AST) -> Template | None:
    match node:
        case ast.Call(ast.Name("_"), [ast.Constant(str(template))]):
            return template
        case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
            return one, many
        case ast.Call(ast.Name("pgettext"), [ast.Constant(str(context)), ast.Constant(str(text))]):
            return context + CONTEXT_END + text
    return None


def _templates_in(path: Path) -> Iterable[Template]:
    match path.suffix:
        case ".ts" | ".tsx":
            return templates_in_script(path.read_text("utf-8"))
        case ".py":
            calls = [
                it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Call)
            ]
            calls.sort(key=lambda call: (call.lineno, call.col_offset))
            return filter(None, map(template_of_call, calls))
        case ".html":
            found = extract_from_file("jinja2.ext:babel_extract", path, options={"silent": "false"})
            return (template for _, template, *_ in found)
    return ()


def source_catalogue() -> Catalog:
    """Each string with the files that use it. Line numbers would only churn."""
    catalogue = Catalog(project=PRODUCT_NAME)
    for name, path in python_and_site_sources():
        if not name.startswith(("lembar/cli/", "lembar/hosts/native/")):  # A shell speaks English.
            for template in _templates_in(path):
                context = None
                if isinstance(template, str) and CONTEXT_END in template:
                    context, template = template.split(CONTEXT_END)
                catalogue.add(template, locations=[(name, 0)], context=context)
    return catalogue


def update_catalogues(new_codes: list[str]) -> None:
    source = source_catalogue()
    for code in sorted({path.stem for path in LOCALES.glob("*.po")} | set(new_codes)):
        catalogue = read_catalogue(code)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        with (LOCALES / f"{code}.po").open("wb") as file:
            write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
        missing = sum(not (entry.string and all(entry.string)) for entry in catalogue)
        print(f"site_src/locales/{code}.po: {len(catalogue)} strings, {missing} to translate")


if __name__ == "__main__":
    update_catalogues(sys.argv[1:])
