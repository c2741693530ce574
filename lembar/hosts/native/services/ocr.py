"""Text recognition, from Tesseract's own library and the models that the site ships."""

import gzip
import os
from pathlib import Path
from typing import Any

from PIL import Image

from lembar.base.host import host
from lembar.hosts.native.cache import cached_folder, digest
from lembar.hosts.native.packages import extra
from lembar.hosts.native.services.images import Pixels, as_image

_CONFIDENT = 75
_SURELY_UPRIGHT = 0.6

_engines: list[Any] = []


def start(languages: list[str], page_count: int) -> int:
    tesserocr = extra("tesserocr", "ocr")
    models = {code: host().asset(f"ocr/{code}.bin") for code in languages}

    def unpack(folder: Path) -> None:
        for code, model in models.items():
            (folder / f"{code}.traineddata").write_bytes(gzip.decompress(model))

    folder = cached_folder("tessdata", digest(*models.values()), unpack)
    _engines[:] = [tesserocr.PyTessBaseAPI(str(folder), "+".join(languages))]
    _engines[0].SetVariable("debug_file", os.devnull)
    return 1


def recognise(worker: int, scan: Pixels, dpi: int) -> dict[str, Any]:
    """It is read at each quarter turn until most of it makes sense."""
    readings = []
    for turns in (0, 1, 3, 2):
        upright = as_image(scan).rotate(-90 * turns, expand=True)
        lines = _read(_engines[worker], upright, dpi)
        words = [word for line in lines for word in line["words"]]
        sure = sum(
            len(it["text"])
            for it in words
            if it["confidence"] >= _CONFIDENT and len(it["text"]) > 2
        )
        size = {"width": upright.width, "height": upright.height}
        readings.append((sure, {"quarter_turns": turns, **size, "lines": lines}))
        if sure > _SURELY_UPRIGHT * sum(len(it["text"]) for it in words):
            break
    return max(readings, key=lambda reading: reading[0])[1]


def stop() -> None:
    _engines.clear()


def _read(engine: Any, image: Image.Image, dpi: int) -> list[dict[str, Any]]:
    from tesserocr import RIL, iterate_level

    engine.SetImage(image)
    engine.SetSourceResolution(dpi)
    engine.Recognize()
    lines: list[dict[str, Any]] = []
    for word in iterate_level(engine.GetIterator(), RIL.WORD):
        if word.Empty(RIL.WORD) or word.Orientation()[0]:  # Tesseract reads sideways text too.
            continue
        if not lines or word.IsAtBeginningOf(RIL.TEXTLINE):
            start, end = word.Baseline(RIL.TEXTLINE)
            height = word.RowAttributes()["row_height"]
            lines.append({"baseline": (*start, *end), "height": height, "words": []})
        if text := word.GetUTF8Text(RIL.WORD).strip():
            place = {
                "rectangle": word.BoundingBox(RIL.WORD),
                "confidence": word.Confidence(RIL.WORD),
            }
            lines[-1]["words"].append({"text": text, **place})
    return lines
