"""Runs a command, and ends it without a traceback whatever stops it."""

import io
import os
import signal
import sys
from typing import NoReturn

from lembar.cli import exit_status
from lembar.cli.arguments import parse_arguments

_ENDING_SIGNALS = [getattr(signal, it) for it in ("SIGTERM", "SIGHUP") if hasattr(signal, it)]


def main() -> None:
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _unwind)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            arguments = parse_arguments(sys.argv[1:])
            status = arguments.run(arguments)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        status = exit_status.SIGNALLED + signal.SIGINT
    except BrokenPipeError:
        _abandon_output()
        status = exit_status.PIPE_CLOSED
    except OSError as error:
        _abandon_output()
        sys.exit(f"lembar: {error.filename or 'standard output'}: {error.strerror or error}.")
    sys.exit(status)


def _unwind(number: int, _frame: object) -> NoReturn:
    """So that workers are ended, and drafts and temporary files removed."""
    sys.exit(exit_status.SIGNALLED + number)


def _abandon_output() -> None:
    """Python would try to write what is left as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
