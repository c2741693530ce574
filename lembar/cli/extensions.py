"""The output's extension chooses its format, and never names a format that the file is not."""

from collections.abc import Sequence
from pathlib import Path

from lembar.base.errors import InvalidInput
from lembar.base.formats import UNKNOWN_FORMAT, format_of
from lembar.base.messages import _
from lembar.framework.fields import fields_of
from lembar.framework.validation import read_values
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named

_FORMAT_OPTION = "format"
_USUAL_SPELLINGS = {
    "jpeg": "jpg",
    "jpe": "jpg",
    "tiff": "tif",
    "markdown": "md",
    "text": "txt",
    "log": "txt",
    "htm": "html",
}


def with_format_for(step: Step, output: Path) -> Step:
    """Refuses before the work whatever can be known before it."""
    tool, wanted = tool_named(step.tool), extension_of(output.name)
    field = next((it for it in fields_of(tool.options_type) if it.name == _FORMAT_OPTION), None)
    if not (field and field.choices):
        if tool.makes:
            _check(wanted, tool.makes)
        return step
    formats = {_usual(choice): choice for choice in field.choices}
    _check(wanted, list(formats))
    if wanted not in formats:
        return step
    given = read_values(tool, {field.name: step.options.get(field.name)}).get(field.name)
    if given not in (None, formats[wanted]):
        message = _(
            "The format is {format}, but the name ends in {extension}. Change one of them.",
            format=given,
            extension=output.suffix,
        )
        raise InvalidInput(message, option="output")
    return Step(step.tool, step.options | {field.name: formats[wanted]})


def check_extension(made: str, output: Path) -> None:
    """For after the work: a document decides what its images and attachments are."""
    if own := extension_of(made):
        _check(extension_of(output.name), [own])


def extension_of(name: str) -> str:
    return _usual(Path(name).suffix.removeprefix(".").lower())


def _usual(extension: str) -> str:
    return _USUAL_SPELLINGS.get(extension, extension)


def _check(wanted: str, possible: Sequence[str]) -> None:
    if wanted not in possible and _names_a_format(wanted):
        message = _(
            "This makes {possible}, not .{wanted}. Change the name’s ending.",
            possible=" or ".join(f".{it}" for it in possible),
            wanted=wanted,
        )
        raise InvalidInput(message, option="output")


def _names_a_format(extension: str) -> bool:
    """`.tmp`, `.part` and `.v2` do not, so any file may end in them."""
    import mimetypes

    media_type = mimetypes.types_map.get(f".{extension}", "application/octet-stream")
    return (
        media_type != "application/octet-stream"
        or f".{extension}" in mimetypes.encodings_map
        or extension == "epub"
        or format_of(b"", f".{extension}") is not UNKNOWN_FORMAT
    )
