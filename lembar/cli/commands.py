"""The commands that are not tools. Only the module of the one that is run is imported.

A command's module has `add_arguments(parser)`, and `run(arguments)`, which gives the exit status.
"""

from typing import NamedTuple


class Command(NamedTuple):
    module: str
    summary: str


COMMANDS = {
    "info": Command("lembar.cli.info", "Tell a PDF’s pages, metadata, fields, fonts and locks."),
    "run": Command("lembar.cli.workflow", "Run a workflow that the site exported."),
    "fetch": Command("lembar.cli.fetch", "Get the rarer fonts and OCR data ahead of time."),
    "build": Command("lembar.cli.site", "Build the site."),
    "serve": Command("lembar.cli.site", "Build the site, and serve it on loopback."),
}
