"""The fonts that text is set in, and an index of the characters that each of them has."""

import json
from pathlib import Path

import uharfbuzz

from site_src.generator.components import npm_component
from site_src.generator.npm import npm_path
from site_src.generator.packs import Pack
from tools.core.text.fonts import COVERAGE_FILE, FONTS, Font


def pack() -> Pack:
    coverage = {font.name: _coverage_edges(_source(font)) for font in FONTS}
    return Pack(
        {
            **{font.file: _source(font) for font in FONTS},
            COVERAGE_FILE: json.dumps(coverage, separators=(",", ":")).encode(),
        },
        components=[npm_component(_package(font), "OFL-1.1") for font in FONTS],
    )


def _package(font: Font) -> str:
    return f"@expo-google-fonts/{font.family.lower().replace(' ', '-')}"


def _source(font: Font) -> Path:
    return npm_path(f"{_package(font)}/400Regular/{font.family.replace(' ', '')}_400Regular.ttf")


def _coverage_edges(path: Path) -> list[int]:
    covered = set(uharfbuzz.Face(path.read_bytes()).unicodes)
    return sorted(covered ^ {code + 1 for code in covered})
