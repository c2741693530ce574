"""Other people's work that the site ships, with its licence."""

import json
import re
from dataclasses import dataclass

from site_src.generator.npm import npm_path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    """An SPDX expression, such as `MIT`."""
    url: str
    text: str
    """The licence and copyright notices that must travel with it. Empty if it publishes none."""


def npm_component(package: str, licence: str | None = None) -> Component:
    """`licence` replaces the package's own, where what ships from it has another."""
    folder = npm_path(package)
    about = json.loads((folder / "package.json").read_bytes())
    texts = [
        path.read_text("utf-8", "replace")
        for path in sorted(folder.iterdir())
        if path.is_file() and LICENCE_FILE.match(path.name)
    ]
    url = about.get("homepage", "")
    return Component(package, about["version"], licence or about["license"], url, "\n".join(texts))
