"""A password comes from a variable or a prompt. An argument would show in the list of processes."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from lembar.base.errors import InvalidInput, LembarError, PasswordNeeded
from lembar.base.messages import _
from lembar.framework.fields import OptionField, fields_of
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.files import File, input_file, label_of
from lembar.pdf.document.opener import open_document


def password_for(files: Iterable[Path | File], steps: Sequence[Step] = ()) -> str | None:
    """The one that a step asks for, or else that of the first locked file."""
    if password := os.environ.get("LEMBAR_PASSWORD"):
        return password
    asked = [it for step in steps for it in _password_fields(step) if not it.option.advanced]
    if not (sys.stdin and sys.stdin.isatty()):
        if asked:
            raise PasswordNeeded(
                _("Give the password in LEMBAR_PASSWORD, or run this in a terminal.")
            )
        return None
    typed = {_prompt(str(field.option.label)) for field in asked}
    if len(typed) > 1:
        raise InvalidInput(_("The two passwords differ. Type them again."))
    if typed:
        return typed.pop()
    locked = next(filter(_is_locked, files), None)
    return _prompt(f"Password of {label_of(locked)}") if locked else None


def with_own_passwords(step: Step) -> Step:
    """Each may have a variable of its own, such as LEMBAR_OWNER_PASSWORD."""
    own = {it.name: os.environ.get(f"LEMBAR_{it.name.upper()}") for it in _password_fields(step)}
    return Step(step.tool, step.options | {name: value for name, value in own.items() if value})


def _prompt(label: str) -> str:
    from getpass import getpass

    try:
        return getpass(f"{label}: ")
    except EOFError:
        raise PasswordNeeded(_("No password was typed.")) from None


def _password_fields(step: Step) -> list[OptionField]:
    return [it for it in fields_of(tool_named(step.tool).options_type) if it.widget == "password"]


def _is_locked(source: Path | File) -> bool:
    try:
        file = input_file(source, "locked")
        if file.kind == "pdf":
            open_document(file)
    except LembarError as error:
        return isinstance(error, PasswordNeeded)
    return False
