"""The library's C, compiled by Zig for this machine or for the browser, and kept in the cache."""

import subprocess
import sys
from pathlib import Path
from sysconfig import get_platform
from typing import Literal

from lembar.base.errors import LembarError
from lembar.base.messages import _
from lembar.hosts.native.cache import cached_folder, digest

SOURCES = {
    "pixels": Path(__file__).parents[2] / "pdf/graphics/pixels/c",
    "syntax": Path(__file__).parents[2] / "pdf/syntax/c",
}

_ZIG_PINS = Path(__file__).with_name("zig.txt")
_FREESTANDING = ["-O3", "-fPIC", "-nostdlib", "-ffreestanding", "-fno-math-errno"]
_SAME_ARITHMETIC = "-ffp-contract=off"
_NATIVE = ["cc", "-shared", "-s", "-mcpu=baseline", "-fno-stack-protector", "-fno-sanitize=all"]
_WASM = ["clang", "--target=wasm32-unknown-emscripten", "-msimd128", "-c"]
_WASM_LINK = [
    "wasm-ld",
    "-shared",
    "--experimental-pic",
    "--strip-all",
    "--unresolved-symbols=import-dynamic",
]


def compiled_library(name: str, target: Literal["native", "wasm"]) -> Path:
    """A shared library: for `ctypes.CDLL`, or in the case of `syntax` a Python module."""
    files, library = sorted(SOURCES[name].iterdir()), f"{name}.so"
    units = [file for file in files if file.suffix == ".c"]

    def build(folder: Path) -> None:
        if target == "native":
            _zig(folder, *_NATIVE, *_FREESTANDING, _SAME_ARITHMETIC, *units, "-o", library)
        else:
            _zig(folder, *_WASM, *_FREESTANDING, _SAME_ARITHMETIC, *units)
            _zig(folder, *_WASM_LINK, *(f"{unit.stem}.o" for unit in units), "-o", library)

    sources = (file.read_bytes() for file in [*files, Path(__file__), _ZIG_PINS])
    key = digest(target, get_platform(), *sources)
    return cached_folder(f"compiled-{name}", key, build) / library


def _zig(folder: Path, *arguments: str | Path) -> None:
    packages = cached_folder("zig", digest(get_platform(), _ZIG_PINS.read_bytes()), _fetch_zig)
    command = [packages / "ziglang/zig", *arguments]
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if finished.returncode:
        message = _(
            "A part of Lembar could not be compiled for this machine. Install it afresh. "
            "The compiler said: {error}",
            error=finished.stderr.strip(),
        )
        raise LembarError("engine_unavailable", message)


def _fetch_zig(folder: Path) -> None:
    """It takes 400 MB, which someone who only merges and splits is spared."""
    pip = [sys.executable, "-m", "pip", "install", "--no-compile", "--require-hashes"]
    command = [*pip, "--requirement", str(_ZIG_PINS), "--target", str(folder)]
    if subprocess.run(command, capture_output=True).returncode:
        message = _(
            "The compiler that work on pictures needs could not be fetched. That is done once, "
            "with pip: check that you are online and have 400 MB free."
        )
        raise LembarError("engine_unavailable", message)
