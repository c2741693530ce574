"""OCR of one clean 300 dpi page, beside tesseract.js by itself."""

import shutil
from functools import partial
from pathlib import Path

from site_src.generator.npm import npm_path
from tests.bench.harness import RIVAL_PACKAGES, Timing, print_table, verdict
from tests.support.hosting import StaticHost
from tests.support.readers import page_texts, picture
from tests.support.scans import prose, recall, scan_of, typed

WORDS = prose(520)
_LEAST_RECALL = 0.93


def run(bench):
    page = typed(bench.scratch / "page.pdf", WORDS, per_line=100)
    scans = {turn: scan_of(page, bench.scratch / f"scan-{turn}.pdf", [turn]) for turn in (0, 90)}
    with StaticHost(_lay_out_rival(bench.scratch / "tesseract", scans[0])) as host:
        rival = bench.browser.new_page()
        rival.goto(host.url + "tesseract.html")
        contenders = {
            "Lembar, upright": partial(bench.lembar, "ocr_pdf", [scans[0]]),
            "Lembar, on its side": partial(bench.lembar, "ocr_pdf", [scans[90]]),
            "tesseract.js, upright": partial(_tesseract, bench, rival),
        }
        timings = bench.turn_about(contenders)
        rival.close()
    recalls = {name: recall(_text(timing.paths[0]), WORDS) for name, timing in timings.items()}
    rows = [(name, f"{recalls[name]:.1%}", f"{it.seconds:.1f} s") for name, it in timings.items()]
    print_table(["Engine", "Words found", "Time"], rows)
    upright, sideways, theirs = (timing.seconds for timing in timings.values())
    verdict("time over tesseract.js's, upright", upright / theirs, 1.2)
    verdict("time over tesseract.js's, on its side", sideways / theirs, 1.2)
    verdict(
        "share of words missed", 1 - min(list(recalls.values())[:2]), round(1 - _LEAST_RECALL, 2)
    )


def _tesseract(bench, page, _keep):
    bench.settle()
    seconds, text = page.evaluate("recognise()")
    (path := bench.scratch / "tesseract.txt").write_text(text, "utf-8")
    return Timing(seconds, len(text), [path])


def _text(path):
    return page_texts(path)[0] if path.suffix == ".pdf" else path.read_text("utf-8")


def _lay_out_rival(folder, scan):
    shutil.copytree(RIVAL_PACKAGES / "tesseract.js/dist", folder)
    shutil.copytree(npm_path("tesseract.js-core"), folder / "core")
    shutil.copy(npm_path("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz"), folder)
    shutil.copy(Path(__file__).with_name("rivals") / "tesseract.html", folder)
    picture(scan, dpi=300).convert("L").save(folder / "scan.png")
    return folder
