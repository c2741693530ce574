"""The wheels for the browser, downloaded from PyPI and checked against their hashes."""

import email
import logging
from functools import cache
from pathlib import Path

from lembar.hosts.native.cache import cached_folder, digest

from ..components import LICENCE_FILE, Component
from .archives import Members, read_archive
from .compiler import PYTHON_VERSION
from .installing import run_pip

PINS = Path(__file__).with_name("wheels.txt")
PLATFORM = "pyemscripten_2026_0_wasm32"


def wheel_path(distribution: str) -> Path:
    folder = cached_folder("wheels", digest(PINS.read_bytes(), PLATFORM), _download)
    return next(folder.glob(f"{distribution.replace('-', '_')}-*.whl"))


@cache
def wheel_members(distribution: str) -> Members:
    return read_archive(wheel_path(distribution))


def wheel_component(distribution: str, licence: str) -> Component:
    about = {
        name.partition("/")[2]: content.decode(errors="replace")
        for name, content in sorted(wheel_members(distribution).items())
        if ".dist-info/" in name
    }
    metadata = email.message_from_string(about["METADATA"])
    texts = [f"--- {name}\n\n{text}" for name, text in about.items() if LICENCE_FILE.match(name)]
    links = dict(link.lower().split(", ", 1) for link in metadata.get_all("Project-URL", []))
    home = (
        links.get("source") or links.get("homepage") or links.get("code") or metadata["Home-page"]
    )
    url = home.replace("http://", "https://")
    return Component(distribution, metadata["Version"], licence, url, "\n".join(texts))


def _download(folder: Path) -> None:
    logging.info("Downloading Python wheels")
    target = ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON_VERSION]
    run_pip("download the Python wheels", ["download", *target, "--dest", folder], PINS)
