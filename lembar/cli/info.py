"""`lembar info`: what PDFs say about themselves. An agent in a browser is told none of this."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from lembar.base.errors import LembarError
from lembar.base.host import install_host
from lembar.cli.inputs import STANDARD_STREAM, Inputs
from lembar.cli.passwords import password_for
from lembar.cli.report import CommandReport
from lembar.hosts.native.files import File, input_file
from lembar.hosts.native.host import NativeHost
from lembar.hosts.native.problems import as_native_error
from lembar.hosts.native.results import Failure
from lembar.pdf.document.fields.model import Field, FieldFlag, read_fields
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.signatures import signed_fields
from lembar.pdf.operations.facts import read_facts

_LABEL_WIDTH = 12
_LONGEST_VALUE_SHOWN = 200


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "A password comes from LEMBAR_PASSWORD or a prompt."
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input.")
    parser.add_argument("--json", action="store_true", help="Print one object, for programs.")


def run(arguments: Namespace) -> int:
    install_host(NativeHost())
    report, inputs = CommandReport(arguments.json), Inputs()
    try:
        sources = list(map(inputs.named, arguments.files))
        password = password_for(sources)
    except LembarError as error:
        report.fail(Failure("", error))
        return report.finish()
    for typed, source in zip(arguments.files, sources, strict=True):
        try:
            entry = {"path": typed, "name": source.name, **_described(source, password)}
        except Exception as error:
            report.fail(Failure(typed, as_native_error(error, password)))
        else:
            report.add_file(
                entry, source.name if typed == STANDARD_STREAM else typed, *_lines(entry)
            )
    return report.finish()


def _described(source: Path | File, password: str | None) -> dict[str, Any]:
    file = input_file(source, "info", password)
    document = open_document(file)
    facts, fields, lock = read_facts(document), read_fields(document), document.store.decryption
    widgets = [widget.entries for field in fields for widget in field.widgets]
    protection = None
    if lock:
        protection = {
            **msgspec.to_builtins(facts.protection),
            "needs_password": lock.needs_password,
        }
    others = ("creator", "producer", "created", "modified")
    metadata: dict[str, str] = {
        name: next(iter(values), "") for name, values in facts.properties.items()
    }
    metadata |= {name: getattr(facts, name) for name in others}
    return {
        "bytes": file.size,
        "page_count": len(document.pages),
        "sizes": msgspec.to_builtins(facts.sizes),
        "standards": facts.standards,
        "tagged": facts.tagged,
        "metadata": {name: value or None for name, value in metadata.items()},
        "fields": list(map(_described_field, fields)),
        "fonts": msgspec.to_builtins(facts.fonts),
        "protection": protection,
        "signature_count": len(signed_fields(document.catalog, widgets)),
        "damaged": bool(document.store.repairs),
    }


def _described_field(field: Field) -> dict[str, object]:
    """Its name, value and choices are spelled as `fill-form --values` takes them."""
    has_value = field.kind not in ("button", "signature") and not field.is_password
    choices = field.state_keys if field.is_toggle else [key for key, _shown in field.options]
    return {
        "name": field.key,
        "label": field.label,
        "kind": field.kind,
        "page": field.widgets[0].page + 1,
        "value": field.value if has_value else None,
        "choices": list(dict.fromkeys(choices)),
        "required": field.has(FieldFlag.REQUIRED),
        "read_only": field.has(FieldFlag.READ_ONLY),
    }


def _lines(entry: dict[str, Any]) -> Iterator[str]:
    rows: dict[str, list[object]] = {
        "Pages": [entry["page_count"]],
        "Page size": list(map(_size_in_words, entry["sizes"])),
        "Bytes": [f"{entry['bytes']:,}"],
        "Standards": [", ".join(entry["standards"])],
        "Tagged": ["yes" if entry["tagged"] else "no"],
        **{name.title(): [value] for name, value in entry["metadata"].items() if value},
        "Protection": [_protection_in_words(entry["protection"])],
        "Signatures": [entry["signature_count"]] if entry["signature_count"] else [],
        "Damaged": ["yes: repair-pdf makes a sound copy"] if entry["damaged"] else [],
        "Fonts": [
            it["name"] if it["embedded"] else f"{it['name']} (not embedded)"
            for it in entry["fonts"]
        ],
        "Fields": list(map(_field_in_words, entry["fields"])),
    }
    for label, values in rows.items():
        for position, value in enumerate(values):
            yield f"  {'' if position else label:{_LABEL_WIDTH}}{value}"


def _size_in_words(size: dict[str, Any]) -> str:
    paper = f" ({size['paper']})" if size["paper"] else ""
    pages = "page" if size["count"] == 1 else "pages"
    return f"{size['width']:g} x {size['height']:g} pt{paper}, {size['count']} {pages}"


def _protection_in_words(protection: dict[str, Any] | None) -> str:
    if protection is None:
        return "none"
    parts = [protection["cipher"]]
    parts.append("needs a password" if protection["needs_password"] else "opens without a password")
    if protection["forbidden"]:
        parts.append(f"forbids: {', '.join(protection['forbidden'])}")
    return "; ".join(parts)


def _field_in_words(field: dict[str, Any]) -> str:
    value = ", ".join(field["value"]) if isinstance(field["value"], list) else field["value"]
    shown = f": {textwrap.shorten(value, _LONGEST_VALUE_SHOWN, placeholder='…')}" if value else ""
    return f"{field['name']} ({field['kind']}, page {field['page']}){shown}"
