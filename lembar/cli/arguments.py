"""Reads the command line, and imports no more than the command that it names."""

import importlib
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import NoReturn

from lembar.base.spelling import nearest_name
from lembar.cli import exit_status
from lembar.cli.commands import COMMANDS
from lembar.hosts.native import functions

_TOOL_COMMAND = "lembar.cli.tool"


def parse_arguments(words: Sequence[str]) -> Namespace:
    """Its `run` is the command's function."""
    name = words[0] if words else ""
    summaries = _summaries()
    if name not in summaries:
        _answer_without_command(words, summaries)
    module = importlib.import_module(COMMANDS[name].module if name in COMMANDS else _TOOL_COMMAND)
    parser = _Parser(prog=f"lembar {name}", description=summaries[name], allow_abbrev=False)
    parser.set_defaults(command=name, run=module.run)
    module.add_arguments(parser)
    arguments, unknown = parser.parse_known_args(words[1:])
    if unknown:
        parser.refuse(unknown)
    return arguments


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(exit_status.WRONG_USAGE, f"{self.prog}: {message}\nSee: {self.prog} --help\n")

    def refuse(self, unknown: list[str]) -> NoReturn:
        """A flag's value is not repeated: it may be a password."""
        flag = next((it.partition("=")[0] for it in unknown if it.startswith("-")), None)
        if flag is None:
            self.error(f"unrecognized arguments: {' '.join(unknown)}. Name the files together.")
        flags = {it.lstrip("-"): it for action in self._actions for it in action.option_strings}
        nearest = nearest_name(flag.lstrip("-"), flags)
        self.error(f"unrecognized option {flag}." + _suggestion(nearest and flags[nearest]))


def _summaries() -> dict[str, str]:
    """From the generated functions, as importing every tool's declaration takes a second."""
    tools = {
        name.replace("_", "-"): (getattr(functions, name).__doc__ or "").partition("\n")[0]
        for name in functions.__all__
    }
    return tools | {name: command.summary for name, command in COMMANDS.items()}


def _answer_without_command(words: Sequence[str], summaries: dict[str, str]) -> NoReturn:
    width = max(map(len, summaries))
    listing = "".join(f"  {name:{width}}  {summary}\n" for name, summary in summaries.items())
    parser = _Parser(
        prog="lembar",
        usage="lembar COMMAND [FILE ...] [OPTION ...]",
        description=f"PDF tools. Each command has its own --help.\n\ncommands:\n{listing}",
        epilog=exit_status.IN_WORDS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if parser.parse_known_args(words[:1])[0].version:
        from lembar import __version__

        print(f"lembar {__version__}")
        sys.exit(exit_status.DONE)
    if not words or words[0].startswith("-"):
        parser.error("Name a command first.")
    typed = words[0].replace("_", "-")
    completed = next((it for it in summaries if it.startswith(f"{typed}-")), None)
    nearest = completed or nearest_name(typed, summaries)
    parser.error(f"There is no command “{words[0]}”." + _suggestion(nearest))


def _suggestion(nearest: str | None) -> str:
    return f" Did you mean {nearest}?" if nearest else ""
