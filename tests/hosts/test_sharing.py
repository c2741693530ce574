"""A long file that is shared among workers gives what one worker gives."""

import json
import os
import pickle
import signal
import subprocess
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pikepdf
import pytest

import lembar
from lembar.hosts.native import sharing
from tests.support.long_report import PAGES, long_report
from tests.support.readers import page_texts
from tests.support.shell import COMMAND, ENVIRONMENT, is_running


class Counting(Executor):
    """Runs each task at once, on a copy, as another process would."""

    tasks = 0

    def submit(self, task):
        self.tasks += 1
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(task))())))
        return future


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return long_report(tmp_path_factory.mktemp("sharing") / "report.pdf")


def seen(result):
    def content(file):
        return page_texts(file.path) if file.page_count else file.read()

    files = [(file.name, file.page_count, content(file)) for file in result.files]
    return files, result.notices


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(sharing, "usable_cores", lambda: 2)


def shared(tool, source, **options):
    result = lembar.run(tool, source, executor=(executor := Counting()), **options)
    assert executor.tasks == 2
    return result


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("pdf_to_text", {"format": "txt"}),
        ("pdf_to_text", {"format": "markdown"}),
        ("pdf_to_text", {"format": "json"}),
        ("pdf_to_powerpoint", {}),
        ("pdf_to_word", {}),
        ("redact_pdf", {"terms": ["Ilse Varga", "Nowhere"]}),
        ("extract_pages", {"containing": "Ilse Varga"}),
        ("delete_pages", {"containing": "Ilse Varga"}),
        ("split_pdf", {"text": "Ilse Varga"}),
        ("split_pdf", {"every": 30}),
    ],
)
def test_the_result_and_its_notices_are_the_same(report, tool, options):
    alone = lembar.run(tool, report, **options)
    assert seen(shared(tool, report, **options)) == seen(alone)
    assert alone.notices or "every" in options  # Each half has a page without text.


def test_a_paragraph_and_a_match_run_over_the_cut(report):
    text = shared("pdf_to_text", report, format="markdown").files[0].read().decode()
    assert text.count("signed by Ilse Varga on the") == 1
    marked = shared("highlight_text", report, terms=["Ilse Varga"]).files[0]
    with pikepdf.open(marked.path) as pdf:
        pages = [at for at, page in enumerate(pdf.pages) if "/Annots" in page]
    assert pages == [PAGES // 2 - 1, PAGES // 2]


def test_a_table_runs_over_the_cut(tmp_path):
    source = long_report(tmp_path / "a.pdf", table_over_cut=True)
    text = shared("pdf_to_text", source, format="markdown").files[0].read()
    assert text == lembar.run("pdf_to_text", source, format="markdown").files[0].read()
    assert text.count(b"Amount") == 1
    sheets = shared("pdf_to_excel", source, format="csv")
    assert seen(sheets) == seen(lembar.pdf_to_excel(source, format="csv"))
    assert [len(it.read().splitlines()) for it in sheets.files] == [1 + 8 * 11]


def test_few_pages_and_other_options_are_not_shared(report):
    executor = Counting()
    lembar.pdf_to_text(report, pages="1-5", executor=executor)
    lembar.extract_pages(report, pages="1-80", executor=executor)
    lembar.run("rotate_pages", report, executor=executor)
    assert executor.tasks == 0


def test_a_locked_file_given_as_bytes(report, tmp_path):
    with pikepdf.open(report) as pdf:
        pdf.save(locked := tmp_path / "a.pdf", encryption=pikepdf.Encryption(user="u", owner="o"))
    parts = shared("split_pdf", locked.read_bytes(), password="u", every=40).files
    assert [it.password for it in parts] == ["u", "u"]
    assert b"Varga" in shared("pdf_to_text", locked, password="u").files[0].read()
    with pytest.raises(lembar.LembarError, match="LEMBAR_PASSWORD"):
        lembar.pdf_to_text(locked, executor=Counting())


def test_a_scan_is_recognised_once(tmp_path, monkeypatch):
    from lembar.pdf.operations.ocr import scanned_pages

    source, read = long_report(tmp_path / "a.pdf", scan_at=PAGES - 5), []
    render = scanned_pages.RenderedScan
    monkeypatch.setattr(
        scanned_pages, "RenderedScan", lambda pdf, index: read.append(index) or render(pdf, index)
    )
    result = shared("pdf_to_text", source)
    assert read == [PAGES - 5]
    assert b"Scanned letter" in result.files[0].read()
    assert seen(result) == seen(lembar.pdf_to_text(source))


def test_a_refusal_is_the_same(report):
    with pytest.raises(lembar.LembarError) as raised:
        shared("extract_pages", report, containing="Nowhere")
    assert raised.value.code == "no_match"


def test_a_share_that_fails_fails_the_file(report, monkeypatch):
    def second_half_fails(job, items):
        if job.share.position:
            raise MemoryError
        return items[:1]

    monkeypatch.setattr(sharing.Job, "share_of", second_half_fails)
    with pytest.raises(lembar.LembarError, match="not enough memory"):
        shared("pdf_to_text", report)


def test_processes_that_start_afresh(report):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        result = lembar.extract_pages(report.read_bytes(), containing="Varga", executor=pool)
    assert result.files[0].page_count == 1


def test_a_broken_executor(report):
    with (
        ProcessPoolExecutor(1, get_context("spawn"), os._exit, (1,)) as pool,
        pytest.raises(lembar.LembarError) as raised,
    ):
        lembar.pdf_to_text(report, executor=pool)
    assert raised.value.code == "worker_killed"


def started(*words, folder):
    variables = ENVIRONMENT | {"TMPDIR": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *words], env=variables, **pipes)


def workers_of(process):
    """As soon as it has any. None if it ends first."""
    while process.poll() is None:
        if children := Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text():
            return list(map(int, children.split()))
        time.sleep(0.002)
    return None


@pytest.mark.parametrize(("flags", "count"), [("2", 1), ("1", None), ("2 --pages 1-9", None)])
def test_the_shell_starts_processes_only_for_a_long_file(report, tmp_path, flags, count):
    words = ["pdf-to-text", report, "-o", tmp_path / "a.txt", "--json", "--jobs", *flags.split()]
    with started(*words, folder=tmp_path) as process:
        workers = workers_of(process)
        said = json.loads(process.communicate()[0])
    assert (workers and len(workers), process.returncode) == (count, 0), said
    alone = lembar.pdf_to_text(report, pages="1-9" if "pages" in flags else "all")
    assert (tmp_path / "a.txt").read_bytes() == alone.files[0].read()
    assert os.listdir(tmp_path) == ["a.txt"]  # noqa: PTH208


@pytest.mark.parametrize("victim", ["command", "worker"])
def test_ending_either_process_ends_both_and_saves_nothing(report, tmp_path, victim):
    words = ["pdf-to-text", report, "-o", tmp_path / "a.txt", "--jobs", "2"]
    with started(*words, folder=tmp_path) as process:
        (worker,) = workers_of(process)
        os.kill(worker, signal.SIGSTOP if victim == "command" else signal.SIGKILL)
        if victim == "command":
            time.sleep(0.2)
            process.terminate()
        said = process.communicate()[1]
    assert process.returncode == (143 if victim == "command" else 1)
    assert (b"was killed" in said) == (victim == "worker")
    assert not is_running(worker)
    assert not list(tmp_path.iterdir())
