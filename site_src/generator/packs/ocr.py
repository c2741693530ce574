"""Tesseract and its languages. A browser fetches one build, and the languages that it uses."""

from lembar.base.ocr_languages import INCLUDED_LANGUAGES, LANGUAGE_LABELS
from lembar.hosts.native.packages import read_asset

from ..components import compiled_in, npm_component
from ..npm import npm_path
from . import Content, Pack

_BUILT_IN = ("Leptonica", "libpng", "libtiff", "libwebp", "libjpeg", "giflib", "zlib")
BUILDS = ("simd", "relaxedsimd")


def pack() -> Pack:
    files: dict[str, Content] = {}
    for build in BUILDS:
        script = npm_path(f"tesseract.js-core/tesseract-core-{build}-lstm.js")
        files[f"{build}.js"] = script.read_bytes() + b"\nexport default TesseractCore;\n"
        files[f"{build}.wasm"] = script.with_suffix(".wasm")
    for code in LANGUAGE_LABELS:
        # Not ".gz", which some hosts serve for the browser to unpack, and others do not.
        files[f"{code}.bin"] = read_asset(f"ocr/{code}.bin", npm_path)
    packaged = (it for it in LANGUAGE_LABELS if it not in INCLUDED_LANGUAGES)
    models = [npm_component(f"@tesseract.js-data/{code}", "Apache-2.0") for code in packaged]
    models.append(compiled_in("tessdata_fast", "4.1.0"))
    return Pack(
        files,
        components=[npm_component("tesseract.js-core"), *map(compiled_in, _BUILT_IN), *models],
    )
