"""Balanced compression beside Ghostscript's /ebook: size, the worst page's SSIM, and time."""

import shutil
import subprocess
import time
from functools import partial

import pikepdf

from tests.bench.harness import Timing, print_table, verdict
from tests.bench.samples import page_count
from tests.support.pictures import album, photo, scanned_sheet, seen, similarity
from tests.support.scans import prose

_FEWEST_BYTES = 400_000
_LEAST_SSIM = 0.93


def run(bench):
    if not shutil.which("gs"):
        print("Install Ghostscript to run this section.")
        return
    rows = []
    loads_its_parts = album(bench.scratch / "first.pdf", photo((900, 600), 0))
    bench.lembar("compress_pdf", [loads_its_parts])

    def measured():
        for path in _picture_heavy(bench):
            ours = partial(bench.lembar, "compress_pdf", [path])
            timings = bench.turn_about({"ours": ours, "gs": partial(_ghostscript, bench, path)})
            results = [
                (it.size, _worst_ssim(path, it.paths[0]), it.seconds) for it in timings.values()
            ]
            rows.append((path.stat().st_size, *results))
            yield path.stem, f"{rows[-1][0] / 1000:,.0f} kB", *map(_cell, results)

    print_table(["File", "Input", "Lembar", "Ghostscript"], measured())
    inputs = sum(size for size, _ours, _theirs in rows)
    ours = sum(result[0] for _size, result, _theirs in rows)
    theirs = sum(min(size, result[0]) for size, _ours, result in rows)
    print(f"- of the input: Lembar {ours / inputs:.0%}, Ghostscript {theirs / inputs:.0%}")
    verdict("size over Ghostscript's", ours / theirs, 0.68)
    worst = min(result[1] for _size, result, _theirs in rows)
    outcome = "met" if worst > _LEAST_SSIM else "MISSED"
    print(f"- worst page's SSIM: {worst:.3f} (target {_LEAST_SSIM}: {outcome})")
    seconds = sum(result[2] for _size, result, _theirs in rows)
    print(f"- Lembar in all: {ours:,} bytes, {seconds:.1f} s")


def _cell(result):
    size, ssim, seconds = result
    return f"{size / 1000:,.0f} kB, SSIM {ssim:.3f}, {seconds:.1f} s"


def _picture_heavy(bench):
    if bench.folder:
        return [path for path in sorted(bench.folder.rglob("*.pdf")) if _is_mostly_images(path)]
    lines = [" ".join(prose(10, seed)) for seed in range(28)]
    sheets = [scanned_sheet(*lines, seed=seed).resize((2550, 3300)) for seed in range(3)]
    first, *others = (sheet.convert("1", dither=0) for sheet in sheets)
    fax = bench.scratch / "fax.pdf"
    first.save(fax, resolution=300, save_all=True, append_images=others)
    photos = [photo((3000, 2000), seed) for seed in range(3)]
    return [
        album(bench.scratch / "scan.pdf", *sheets),
        fax,
        album(bench.scratch / "photos.pdf", *photos),
    ]


def _is_mostly_images(path):
    if path.stat().st_size < _FEWEST_BYTES:
        return False
    try:
        with pikepdf.open(path) as pdf:
            streams = (it for it in pdf.objects if isinstance(it, pikepdf.Stream))
            images = sum(
                len(it.read_raw_bytes()) for it in streams if it.get("/Subtype") == "/Image"
            )
    except (pikepdf.PdfError, pikepdf.PasswordError):
        return False
    return images > path.stat().st_size / 2


def _ghostscript(bench, path, _keep):
    output, started = bench.scratch / f"ghostscript-{path.name}", time.perf_counter()
    command = ["gs", "-q", "-o", output, "-sDEVICE=pdfwrite", "-dPDFSETTINGS=/ebook", path]
    subprocess.run(command, capture_output=True, check=True)
    return Timing(time.perf_counter() - started, output.stat().st_size, [output])


def _worst_ssim(original, compressed):
    pages = range(1, page_count(original) + 1)
    return min(similarity(seen(original, page), seen(compressed, page)) for page in pages)
