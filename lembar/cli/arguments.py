"""A subcommand for each tool, derived from its declaration."""

import argparse
import json
from pathlib import Path
from typing import Any, get_origin

from lembar.framework.declaration import Tool
from lembar.framework.fields import Field, as_plain_data, fields_of
from lembar.framework.options import FileId
from lembar.hosts.catalogue import all_tools

_EPILOGUE = (
    "A password comes from LEMBAR_PASSWORD or a prompt. "
    "Exit status: 0 done, 1 refused or some files failed, 2 wrong usage."
)


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lembar", description="PDF tools.", epilog=_EPILOGUE)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for tool in all_tools().values():
        _add_tool(commands, tool)

    workflow = commands.add_parser("run", help="Run a workflow that the site exported.")
    workflow.add_argument("workflow", type=Path, metavar="NAME.lembar.json")
    _add_common(workflow)
    workflow.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="Give an option that the workflow does not keep, such as a file.",
    )

    site = argparse.ArgumentParser(add_help=False)
    site.add_argument(
        "--out", type=Path, default=Path("public"), metavar="DIR", help="default: public"
    )
    site.add_argument("--base-url", metavar="URL", help="the address of the published site")
    site.add_argument("--contact", help="an email or https address for security.txt")
    site.add_argument("--origin-trial-token", metavar="TOKEN", help="turns WebMCP on for visitors")
    site.add_argument("--name", help="what the site calls itself, in place of Lembar")
    site.add_argument("--logo", type=Path, metavar="FILE", help="a square SVG or PNG picture")
    site.add_argument("--colour", "--color", help="such as '#0a6e4f'")
    site.add_argument("--tools", nargs="+", metavar="NAME", help="only these tools or categories")
    site.add_argument("--languages", nargs="+", metavar="CODE", help="only English and these")
    commands.add_parser("build", parents=[site], help="Build the site.")
    serve = commands.add_parser("serve", parents=[site], help="Build it and serve it on loopback.")
    serve.add_argument("--port", type=int, help="default: 8000, or any free port")
    return parser


def flag_of(option: str) -> str:
    return "--" + option.replace("_", "-")


def _add_tool(commands: Any, tool: Tool) -> None:
    summary = str(tool.summary)
    parser = commands.add_parser(
        tool.url.rstrip("/"),
        help=summary,
        description=summary,
        epilog=_EPILOGUE,
        allow_abbrev=False,
    )
    parser.set_defaults(tool=tool.name)
    _add_common(parser)
    for field in fields_of(tool.options_type):
        if field.widget != "password":
            destination = f"option:{field.name}"
            parser.add_argument(
                flag_of(field.name), dest=destination, help=_help(field), **_reading(field)
            )


def _add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "-o", "--output", default="./", metavar="PATH", help="A file, or a folder/. Default: here."
    )
    parser.add_argument("--force", dest="overwrite", action="store_true", help="Overwrite files.")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="Processes for a batch.")
    parser.add_argument("--json", action="store_true", help="Print one object, for programs.")


def _reading(field: Field) -> dict[str, Any]:
    """Values stay as they are typed: the tool reads them as it does the page's."""
    if field.type is bool:
        return {"action": argparse.BooleanOptionalAction}
    if (
        field.widget == "panel"
        or get_origin(field.type) is dict
        or hasattr(field.item_type, "__struct_fields__")
    ):
        return {"type": json.loads, "metavar": "JSON"}
    choices = "{" + ",".join(map(str, field.choices)) + "}"
    shown = {
        "metavar": choices if field.choices else "FILE" if field.item_type is FileId else "VALUE"
    }
    if field.is_list and field.choices:
        return {**shown, "action": "extend", "type": lambda typed: typed.split(",")}
    return {**shown, "action": "append" if field.is_list else "store"}


def _help(field: Field) -> str:
    words = field.option.description if field.item_type is not FileId else ""
    default = as_plain_data(field.default)
    parts = [
        words or f"{field.option.label}.",
        "Repeat it for several." * (_reading(field).get("action") == "append"),
        f"Default: {default}." * (default not in (None, "", [], {}, False)),
    ]
    return " ".join(filter(None, parts)).replace("%", "%%")
