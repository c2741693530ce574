"""The licences of all that ships: a table for the page, and the full texts beside it."""

import re

from site_src.generator.assets import Assets
from site_src.generator.components import Component
from site_src.generator.settings import PROJECT


def licence_path(component: Component) -> str:
    return f"licences/{re.sub(r'[^a-z0-9]+', '-', component.name.lower()).strip('-')}.txt"


def licence_files(assets: Assets) -> dict[str, str]:
    files = {"licences/lembar.txt": (PROJECT / "LICENSE").read_text("utf-8")}
    for component in assets.components():
        heading = f"{component.name} {component.version}\n{component.licence}\n{component.url}"
        path = licence_path(component)
        files[path] = files.get(path, "") + f"{heading}\n\n{component.text}\n"
    return files
