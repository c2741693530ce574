"""The licences of all that ships: a table for the page, and the full texts beside it."""

import re

from .assets import Assets
from .components import Component, standard_text
from .settings import PROJECT

_GPL_PREAMBLE = "The GNU General Public License is a free, copyleft license"


_RETIRED = ("pako", "utif2")
"""Their addresses were published, so they stay."""


def licence_path(component: Component) -> str:
    return f"licences/{re.sub(r'[^a-z0-9]+', '-', component.name.lower()).strip('-')}.txt"


def licence_files(assets: Assets) -> dict[str, str]:
    files = {"licences/lembar.txt": (PROJECT / "LICENSE").read_text("utf-8")}
    files |= {f"licences/{name}.txt": f"This site does not ship {name}.\n" for name in _RETIRED}
    for component in assets.components():
        heading = f"{component.name} {component.version}\n{component.licence}\n{component.url}"
        path = licence_path(component)
        files[path] = files.get(path, "") + f"{heading}\n\n{component.text}\n"
        # Version 3 of the LGPL is a rider to the GPL, and must travel with it.
        if "LGPL-3" in component.licence and _GPL_PREAMBLE not in " ".join(component.text.split()):
            files[path] += f"\n{standard_text('GPL-3.0-only')}\n"
    return files
