"""The files that a command names. A dash is standard input."""

import sys
from pathlib import Path

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.messages import _
from lembar.framework.fields import fields_of
from lembar.framework.options import FileId
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.files import UNNAMED, File, in_hand

STANDARD_STREAM = "-"


class Inputs:
    def __init__(self) -> None:
        self._has_read_standard_input = False

    def named(self, typed: str, *, is_text: bool = False) -> Path | File:
        """Plain text has no signature, so only `is_text` can say that a pipe holds it."""
        if typed != STANDARD_STREAM:
            return in_hand(typed)
        if self._has_read_standard_input:
            raise InvalidInput(_("Only one file can come from standard input."), option="files")
        if not sys.stdin or sys.stdin.isatty():
            message = _("“-” reads a file from a pipe, and there is none. Name the file instead.")
            raise InvalidInput(message, option="files")
        self._has_read_standard_input = True
        file = File.from_stream(sys.stdin.buffer, f"{UNNAMED}.txt" if is_text else UNNAMED)
        if not file.path.stat().st_size:
            message = _("Nothing came on standard input. Check the command before this one.")
            raise LembarError("damaged_file", message)
        return file

    def with_supporting_files(self, step: Step) -> Step:
        options = dict(step.options)
        for field in fields_of(tool_named(step.tool).options_type):
            if field.item_type is FileId and (given := options.get(field.name)):
                listed = given if isinstance(given, list) else [given]
                options[field.name] = [self.named(str(it)) for it in listed]
        return Step(step.tool, options)
