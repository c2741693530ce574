"""Word, Excel, text, search and redaction of a long document, and its text beside other engines."""

import re
import sys
from collections import Counter
from functools import partial

import pikepdf

import lembar
from tests.bench.batch import COMMAND, execute, medians
from tests.bench.harness import Timing, print_table, verdict
from tests.bench.memory import process_ids, resident, with_peak
from tests.bench.samples import long_documents, page_count
from tests.support.readers import page_texts

PAGES = 200
_INSPECTOR = "import sys, pdf_inspector; print(pdf_inspector.process_pdf(sys.argv[1]).markdown)"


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
    verdict("Word over extracting the text", seconds["pdf_to_word"] / seconds["pdf_to_text"], 2)
    verdict("redacting over extracting the text", seconds["redact_pdf"] / seconds["pdf_to_text"], 2)
    print()
    _in_the_browser(bench, long, count)
    print()
    _natively(bench, long, count)


def _in_the_browser(bench, path, count):
    word = _rare_word_of(path)
    contenders = {
        "Text": lambda _keep: bench.lembar("pdf_to_text", [path]),
        "Markdown": lambda _keep: bench.lembar("pdf_to_text", [path], format="markdown"),
        "Extracting the pages with a rare word": lambda _keep: _search(bench, path, word),
        "pdf.js's `getTextContent`": lambda _keep: bench.rival("pdfjs", "text", [path]),
    }
    seconds = {name: it.seconds for name, it in bench.turn_about(contenders).items()}
    _print_seconds(f"In the browser, {count} pages", seconds)
    ratio = seconds["Text"] / seconds["pdf.js's `getTextContent`"]
    verdict("text in the browser, over pdf.js's", ratio, 1.5)


def _search(bench, path, word):
    _pick_alone(bench, path)
    return Timing(bench.time_job({"tool": "extract_pages", "options": {"containing": word}}), 0)


def _natively(bench, path, count):
    import pdf_inspector  # Only `make bench` installs it.

    shell = [*COMMAND, "pdf-to-text", path, "-o", bench.scratch / "text.md", "--force"]
    jobs = {
        "Markdown from Python": partial(lembar.pdf_to_text, path, format="markdown"),
        "pdf-inspector from Python": partial(pdf_inspector.process_pdf, str(path)),
        "Markdown from the shell": partial(execute, *shell),
        "Markdown from the shell, `--jobs 1`": partial(execute, *shell, "--jobs", "1"),
        "pdf-inspector in a new Python": partial(execute, sys.executable, "-c", _INSPECTOR, path),
        "Extracting the pages with a rare word": partial(
            lembar.extract_pages, path, containing=_rare_word_of(path)
        ),
    }
    seconds = medians(jobs, bench.rounds)
    _print_seconds(f"Natively, {count} pages", seconds)
    for ours, theirs in (
        ("Markdown from Python", "pdf-inspector from Python"),
        ("Markdown from the shell", "pdf-inspector in a new Python"),
    ):
        verdict(f"{ours}, over pdf-inspector's", seconds[ours] / seconds[theirs], 4)


def _print_seconds(title, seconds):
    print_table([title, "Seconds"], [(name, f"{it:.2f}") for name, it in seconds.items()])


def _rare_word_of(path):
    """Of those on the fewest pages, the one of middling length."""
    words = (re.findall(r"(?<!\S)\w{3,}(?!\S)", text) for text in page_texts(path))
    pages = Counter(word for some in words for word in dict.fromkeys(map(str.lower, some)))
    fewest = min(pages.values())
    rare = sorted((word for word, count in pages.items() if count == fewest), key=len)
    return rare[len(rare) // 2]


def _measured(bench, tool, path):
    """The time from the press, and the memory added at the peak."""
    _pick_alone(bench, path)
    before, step = resident(process_ids(bench)), {"tool": tool}
    if tool == "redact_pdf":
        step["options"] = {"terms": [_a_word_of(path)]}
    seconds, peak = with_peak(process_ids(bench), lambda: bench.time_job(step))
    return seconds, peak - before


def _pick_alone(bench, path):
    """On a page that has no panel to work beside the job."""
    bench.tab.start_over()
    bench.tab.open("view_pdf")
    bench.tab.pick(path)
    bench.settle()


def _a_word_of(path):
    return max(re.findall(r"[A-Za-z]+", " ".join(page_texts(path)[:10])), key=len)


def _first_pages(source, folder, count):
    with pikepdf.open(source) as pdf, pikepdf.new() as part:
        part.pages.extend(pdf.pages[:count])
        part.save(path := folder / f"first-{count}.pdf")
    return path
