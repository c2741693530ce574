"""`lembar build` and `lembar serve`."""

import importlib
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lembar.cli import exit_status
from lembar.hosts.catalogue import beside_library


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, default=Path("public"), metavar="DIR", help="default: public")
    add("--base-url", metavar="URL", help="the address of the published site")
    add("--contact", help="an email or https address for security.txt")
    add("--origin-trial-token", metavar="TOKEN", help="turns WebMCP on for visitors")
    add("--name", help="what the site calls itself, in place of Lembar")
    add("--logo", type=Path, metavar="FILE", help="a square SVG or PNG picture")
    add("--colour", "--color", help="such as '#0a6e4f'")
    add("--tools", nargs="+", metavar="NAME", help="only these tools or categories")
    add("--languages", nargs="+", metavar="CODE", help="only English and these")
    if parser.get_default("command") == "serve":
        add("--port", type=int, help="default: 8000, or any free port")


def run(arguments: Namespace) -> int:
    generator = importlib.import_module(f"{beside_library('site_src')}.generator.command")
    generator.build_or_serve(arguments)
    return exit_status.DONE
