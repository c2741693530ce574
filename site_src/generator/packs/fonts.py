"""The fonts that text is set in, each with an index of the characters that it has."""

from lembar.hosts.native.packages import font_package, read_asset
from lembar.pdf.graphics.text.fonts import FONTS

from ..components import npm_component
from ..npm import npm_path
from . import Pack


def pack() -> Pack:
    paths = [path for font in FONTS for path in (font.asset, font.coverage_asset)]
    packages = sorted(set(map(font_package, FONTS)))
    return Pack(
        {path.removeprefix("fonts/"): read_asset(path, npm_path) for path in paths},
        components=[npm_component(package, "OFL-1.1") for package in packages],
    )
