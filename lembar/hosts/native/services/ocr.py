"""Text recognition, from Tesseract's own library and the models that the site ships."""

import gzip
import os
import tempfile
from pathlib import Path
from typing import Any

from lembar.base.host import host
from lembar.hosts.native.packages import extra
from lembar.pdf.graphics.bitmap import Bitmap

_engines: list[Any] = []


def start(languages: list[str], page_count: int) -> int:
    tesserocr = extra("tesserocr", "ocr")
    # Tesseract reads its models from files, and only as it starts.
    with tempfile.TemporaryDirectory() as folder:
        for code in languages:
            model = gzip.decompress(host().asset(f"ocr/{code}.bin"))
            Path(folder, f"{code}.traineddata").write_bytes(model)
        _engines[:] = [tesserocr.PyTessBaseAPI(folder, "+".join(languages))]
    _engines[0].SetVariable("debug_file", os.devnull)
    _engines[0].SetVariable("preserve_interword_spaces", "1")
    return 1


def stop() -> None:
    _engines.clear()


def read(worker: int, scan: Bitmap, dpi: int, layout: str) -> list[dict[str, Any]]:
    from tesserocr import PSM, RIL, iterate_level

    engine = _engines[worker]
    engine.SetPageSegMode(PSM.AUTO if layout == "page" else PSM.SINGLE_BLOCK)
    engine.SetImageBytes(bytes(scan.pixels), scan.width, scan.height, 1, scan.width)
    engine.SetSourceResolution(dpi)
    engine.Recognize()
    # tesserocr keeps to `preserve_interword_spaces` only in the text of the whole page.
    texts = {"".join(it.split()): it for it in engine.GetUTF8Text().splitlines()}
    lines: list[dict[str, Any]] = []
    for word in iterate_level(engine.GetIterator(), RIL.WORD):
        if word.Empty(RIL.WORD) or word.Orientation()[0]:  # Tesseract reads sideways text too.
            continue
        if not lines or word.IsAtBeginningOf(RIL.TEXTLINE):
            start, end = word.Baseline(RIL.TEXTLINE)
            height = word.RowAttributes()["row_height"]
            spaced = texts.get("".join(word.GetUTF8Text(RIL.TEXTLINE).split()), "")
            lines.append(
                {"baseline": (*start, *end), "height": height, "words": [], "text": spaced}
            )
        if text := word.GetUTF8Text(RIL.WORD).strip():
            place = {
                "rectangle": word.BoundingBox(RIL.WORD),
                "confidence": word.Confidence(RIL.WORD),
            }
            lines[-1]["words"].append({"text": text, **place})
    return lines
