"""The Python API."""

import asyncio
import io
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import pikepdf
import pytest
from distributed import Client

import lembar
from tests.support import image_files
from tests.support.documents import encrypted, numbered
from tests.support.readers import page_texts, picture, rotations
from tests.support.scans import prose, recall, scan_of, typed


def test_paths_bytes_and_open_files_are_all_taken(tmp_path):
    a, b = numbered(tmp_path / "a.pdf", 1), numbered(tmp_path / "b.pdf", 1, "Back")
    with b.open("rb") as stream:
        (merged,) = lembar.run("merge_pdf", [str(a), a.read_bytes(), stream]).files
    assert (merged.name, merged.page_count) == ("a-merged.pdf", 3)
    (again,) = lembar.run("delete_pages", merged, pages=1).files
    assert page_texts(again.save(tmp_path)) == ["Leaf 1", "Back 1"]


def test_an_option_takes_a_file_and_notices_come_back(tmp_path):
    locked = encrypted(numbered(tmp_path / "a.pdf", 1))
    head = numbered(tmp_path / "head.pdf", 1, "Head", size=(595, 400))
    result = lembar.run("overlay_pdf", [locked], overlay=head.read_bytes(), password="secret")
    assert [notice.code for notice in result.notices] == ["protection_shared"]
    assert "Head 1" in page_texts(result.files[0].save(tmp_path), "secret")[0]


@pytest.mark.parametrize(
    ("tool", "name", "options", "code", "words"),
    [
        ("delete_pages", "a.pdf", {"pages": "all"}, "no_pages_left", "Keep at least one"),
        ("rotate_pages", "a.pdf", {"angle": 90}, "invalid_input", "The options are: degrees"),
        ("rotate_pages", "gone.pdf", {}, "file_not_found", "No such file"),
        ("merge_pdf", "a.pdf", {}, "invalid_input", "at least 2 files"),
        ("images_to_pdf", "a.pdf", {}, "invalid_input", "It is a PDF, and this takes an image"),
        ("make_coffee", "a.pdf", {}, "invalid_input", "no tool"),
    ],
)
def test_an_error_has_a_code_and_a_message(tmp_path, tool, name, options, code, words):
    numbered(tmp_path / "a.pdf")
    with pytest.raises(lembar.LembarError) as raised:
        lembar.run(tool, [tmp_path / name], **options)
    assert (raised.value.code, words in raised.value.message) == (code, True)


@contextmanager
def dask_executor():
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **settings) as client:
        yield client.get_executor()


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda: ProcessPoolExecutor(2, get_context("spawn")), dask_executor],
    ids=["threads", "processes", "dask"],
)
def test_a_batch_runs_in_any_executor_and_keeps_its_order(tmp_path, pool):
    files = [numbered(tmp_path / f"{n}.pdf", n) for n in (1, 2, 3)]
    files.insert(1, io.BytesIO(b"%PDF-1.4 and no more"))
    with pool() as executor:
        results = list(lembar.run_each("rotate_pages", files, executor=executor, degrees=180))
    assert [result.status for result in results] == ["done", "failed", "done", "done"]
    assert results[1].failed[0].error.code == "damaged_file"
    assert rotations(results[3].files[0].save(tmp_path)) == [180] * 3


def test_a_batch_is_read_as_it_is_needed_and_leaves_no_files(tmp_path):
    source, taken = numbered(tmp_path / "a.pdf", 1), []
    endless = (taken.append(n) or source for n in range(10**9))
    with ThreadPoolExecutor(1) as pool:
        results = lembar.run_each("rotate_pages", endless, executor=pool)
        path = next(results).files[0].path
        results.close()
    assert len(taken) < 100
    assert not path.exists()


def test_it_runs_inside_an_event_loop(tmp_path):
    async def encrypt():
        return lembar.run("encrypt_pdf", numbered(tmp_path / "a.pdf"), password="horse")

    with ThreadPoolExecutor(1) as thread:
        (locked,) = thread.submit(asyncio.run, encrypt()).result().files
    assert pikepdf.open(locked.path, password="horse").encryption.R == 6


def test_the_extras_read_scans_and_heic(tmp_path):
    card = typed(tmp_path / "card.pdf", words := prose(60), size=(360, 240), per_line=52)
    (read,) = lembar.run("ocr_pdf", scan_of(card, tmp_path / "a.pdf", turns=(0, 90, 180))).files
    assert min(recall(text, words) for text in page_texts(read.path)) > 0.93
    (photo,) = lembar.run("images_to_pdf", image_files.HEIC).files
    assert picture(photo.path).getextrema()[0] != (255, 255)


def test_a_missing_extra_is_named_with_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(lembar.LembarError, match="pip install pi-heif"):
        lembar.run("images_to_pdf", image_files.HEIC)
