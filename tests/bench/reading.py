"""Word, Excel, text and redaction of a long document, and of a tenth of it."""

import re

import pikepdf

from tests.bench.harness import print_table, verdict
from tests.bench.memory import process_ids, resident, with_peak
from tests.bench.samples import long_documents, page_count
from tests.support.readers import page_texts

PAGES = 200


def run(bench):
    source = min(long_documents(bench), key=lambda path: abs(page_count(path) - PAGES - 100))
    count = min(PAGES, page_count(source))
    short, long = (_first_pages(source, bench.scratch, pages) for pages in (count // 10, count))
    bench.lembar("pdf_to_word", [short])  # Its parts load on first use.
    seconds, rows = {}, []
    for tool in ("pdf_to_word", "pdf_to_excel", "pdf_to_text", "redact_pdf"):
        (few, little), (seconds[tool], much) = (_measured(bench, tool, it) for it in (short, long))
        rows.append(
            (tool, f"{few:.1f} s, {little:.0f} MB", f"{seconds[tool]:.1f} s, {much:.0f} MB")
        )
    print_table([source.stem, f"{count // 10} pages", f"{count} pages"], rows)
    for tool in ("pdf_to_word", "pdf_to_excel"):
        verdict(f"{tool}, seconds a page", seconds[tool] / count, 0.25)
    verdict("redacting over extracting the text", seconds["redact_pdf"] / seconds["pdf_to_text"], 2)


def _measured(bench, tool, path):
    """The time from the press, and the memory added at the peak."""
    tab = bench.tab
    tab.start_over()
    tab.open("view_pdf")
    tab.pick(path)
    bench.settle()
    before, step = resident(process_ids(bench)), {"tool": tool}
    if tool == "redact_pdf":
        step["options"] = {"terms": [_a_word_of(path)]}
    seconds, peak = with_peak(process_ids(bench), lambda: bench.time_job(step))
    return seconds, peak - before


def _a_word_of(path):
    return max(re.findall(r"[A-Za-z]+", " ".join(page_texts(path)[:10])), key=len)


def _first_pages(source, folder, count):
    with pikepdf.open(source) as pdf, pikepdf.new() as part:
        part.pages.extend(pdf.pages[:count])
        part.save(path := folder / f"first-{count}.pdf")
    return path
