"""OCR of 20 clean pages at 300 dpi, beside one tesseract.js."""

import shutil
from functools import partial
from pathlib import Path

from site_src.generator.npm import npm_path
from tests.bench.harness import RIVAL_PACKAGES, Timing, print_table, verdict
from tests.support.hosting import StaticHost
from tests.support.readers import page_texts, picture
from tests.support.scans import prose, recall, scan_of, typed

WORDS = prose(520)
PAGES = 20


def run(bench):
    page = typed(bench.scratch / "page.pdf", WORDS, per_line=100)
    scan = scan_of(page, bench.scratch / "scan.pdf", [0] * PAGES)
    with StaticHost(_lay_out_rival(bench.scratch / "tesseract", scan)) as host:
        rival = bench.browser.new_page()
        rival.goto(host.url + "tesseract.html")
        contenders = {
            "Lembar": partial(bench.lembar, "ocr_pdf", [scan]),
            "tesseract.js": partial(_tesseract, bench, rival),
        }
        timings = bench.turn_about(contenders)
        rival.close()
    recalls = {name: recall(_text(timing.paths[0]), WORDS) for name, timing in timings.items()}
    rows = [(name, f"{recalls[name]:.1%}", f"{it.seconds:.1f} s") for name, it in timings.items()]
    print_table(["Engine", "Words found", "Time"], rows)
    ours, theirs = (timing.seconds for timing in timings.values())
    verdict("time over tesseract.js's", ours / theirs, 0.75)


def _tesseract(bench, page, _keep):
    bench.settle()
    seconds, text = page.evaluate("pages => recognise(pages)", PAGES)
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
