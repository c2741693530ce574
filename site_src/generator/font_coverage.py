"""Stores which characters the fonts have that the wheel leaves out. `make generated` runs it."""

from pathlib import Path

from lembar.hosts.native.packages import coverage, font_package, read_asset, stored_coverage
from lembar.hosts.native.registry import locked_packages
from lembar.pdf.graphics.text.fonts import FONTS

from .npm import npm_path
from .settings import PROJECT


def coverage_files() -> dict[Path, bytes]:
    packages = locked_packages(PROJECT)
    return {
        stored_coverage(font): coverage(read_asset(font.asset, npm_path))
        for font in FONTS
        if packages[font_package(font)].is_rare
    }


if __name__ == "__main__":
    for path, content in coverage_files().items():
        path.write_bytes(content)
