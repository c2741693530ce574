"""Many photos, many pages as images, and a long scan: time, and the memory that each adds."""

import shutil
from functools import partial

import pikepdf

from tests.bench.harness import print_table
from tests.bench.memory import process_ids, resident, with_peak
from tests.support.pictures import photo
from tests.support.scans import prose, scan_of, typed


def run(bench):
    jobs = {
        "30 photos of 12 megapixels to PDF": ("images_to_pdf", _photos, {}),
        "300 pages to PNG at 300 dpi": ("pdf_to_images", _book, {"dpi": 300}),
        "OCR of 10 pages": ("ocr_pdf", partial(_scan, pages=10), {}),
        "OCR of 100 pages": ("ocr_pdf", partial(_scan, pages=100), {}),
    }
    rows = ((name, *_measure(bench, *job)) for name, job in jobs.items())
    print_table(["Job", "Input", "Output", "Time", "Memory added at the peak"], rows)


def _measure(bench, tool, make_inputs, options):
    paths = make_inputs(bench.scratch)
    bench.tab.page.context.close()
    bench.tab = bench.new_tab()
    bench.tab.open(tool)
    bench.tab.pick(*paths)
    bench.settle()
    before = resident(process_ids(bench))
    seconds, peak = with_peak(process_ids(bench), lambda: bench.time_call(tool, **options))
    sizes = (sum(path.stat().st_size for path in files) for files in (paths, bench.tab.download()))
    return (
        *(f"{size / 1e6:.1f} MB" for size in sizes),
        f"{seconds:.0f} s",
        f"{peak - before:.0f} MB",
    )


def _photos(folder):
    photo((4000, 3000)).save(first := folder / "photo-0.jpg", quality=95)
    return [first, *(shutil.copy(first, folder / f"photo-{n}.jpg") for n in range(1, 30))]


def _book(folder):
    return [typed(folder / "book.pdf", *(prose(450, seed) for seed in range(300)))]


def _scan(folder, pages):
    """Each page has an image of its own, as a scanner's do."""
    sheet = scan_of(typed(folder / "sheet.pdf", prose(150)), folder / "sheet-scan.pdf")
    with pikepdf.new() as pdf:
        copies = [pikepdf.open(sheet) for _page in range(pages)]
        pdf.pages.extend(copy.pages[0] for copy in copies)
        pdf.save(path := folder / f"scan-{pages}-pages.pdf")
    return [path]
