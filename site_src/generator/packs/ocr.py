"""Tesseract and its languages. A browser fetches one build, and the languages that it uses."""

from site_src.generator.components import compiled_in, npm_component
from site_src.generator.npm import npm_path
from site_src.generator.packs import Content, Pack
from tools.convert.recognition.languages import LANGUAGE_LABELS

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
        model = f"@tesseract.js-data/{code}/4.0.0_best_int/{code}.traineddata.gz"
        files[f"{code}.bin"] = npm_path(model)
    models = [npm_component(f"@tesseract.js-data/{code}", "Apache-2.0") for code in LANGUAGE_LABELS]
    return Pack(
        files,
        components=[npm_component("tesseract.js-core"), *map(compiled_in, _BUILT_IN), *models],
    )
