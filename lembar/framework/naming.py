"""What an output is called, for the person and for an agent. The page makes names safe to save."""

import re

from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.job import Output

_EXTENSION = re.compile(r"(?<=.)\.(?=\d?[A-Za-z])[A-Za-z\d]{2,5}$")


def name_for_person(source: InputFile, output: Output, suffix: str) -> str:
    return output.own_name or _joined(source.name, output.title or suffix, output)


def name_for_agent(source: InputFile, output: Output, suffix: str) -> str:
    return _joined(source.agent_name or source.name, suffix, output)


def suffix_of(output: Output, tool_suffix: str, number: int) -> str:
    """An output that is named after content is numbered instead."""
    if output.suffix is not None:
        return output.suffix
    return f"{tool_suffix}-{number}" if output.title or output.own_name else tool_suffix


def stem_of(name: str) -> str:
    return _EXTENSION.sub("", name)


def _joined(source_name: str, suffix: str, output: Output) -> str:
    stem = stem_of(source_name)
    if output.new_stem:
        stem = output.new_stem(stem) or _("document").translated()
    if suffix and not stem.endswith(f"-{suffix}"):
        stem += f"-{suffix}"
    return f"{stem}.{output.extension}"
