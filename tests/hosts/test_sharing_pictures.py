"""Compressing and scanning give the same in two workers as in one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lembar
from lembar.framework.job import Job, Share
from lembar.hosts.native import sharing
from lembar.hosts.native.sharing import usable_cores
from lembar.pdf.operations.compression import workload
from tests.hosts.test_sharing import Counting, shared, started, workers_of
from tests.support.documents import numbered
from tests.support.photographs import photograph
from tests.support.picture_book import page_streams, picture_book
from tests.support.pictures import album, photo, scanned_sheet


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(sharing, "usable_cores", lambda: 2)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return picture_book(tmp_path_factory.mktemp("pictures") / "book.pdf")


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """The last shows no sheet."""
    paths = [tmp_path_factory.mktemp("photos") / f"{number}.jpg" for number in range(3)]
    for path, word in zip(paths, ("First", "Second"), strict=False):
        path.write_bytes(photograph(scanned_sheet(word).convert("RGB"), "dark")[0])
    photo().save(paths[2])
    return paths


@pytest.mark.parametrize("options", [{}, {"level": "lossless"}, {"greyscale": True}])
def test_every_stream_is_compressed_as_by_one_worker(book, options):
    both, alone = shared("compress_pdf", book, **options), lembar.compress_pdf(book, **options)
    (file,), (expected,) = both.files, alone.files
    assert both.notices == alone.notices
    assert len(file.read()) == pytest.approx(len(expected.read()), abs=20)
    assert len(file.read()) < 0.8 * book.stat().st_size
    if "greyscale" not in options:
        assert page_streams(file.path) == page_streams(expected.path)
        assert page_streams(file.path)[3][1][1] == "/JBIG2Decode"


def test_what_would_not_gain_is_not_shared(book, tmp_path, monkeypatch):
    executor = Counting()
    one_picture = album(tmp_path / "a.pdf", photo((2400, 1600)), photo((90, 60)))
    small_ones = album(tmp_path / "b.pdf", photo((90, 60), 1), photo((90, 60), 2))
    for source in (one_picture, small_ones, numbered(tmp_path / "c.pdf", 90)):
        lembar.compress_pdf(source, executor=executor)
    assert len(lembar.compress_pdf(book, target_mb=0.2, executor=executor).files[0].read()) <= 2e5
    monkeypatch.setattr(workload, "_LARGEST_FILE", book.stat().st_size - 1)
    lembar.compress_pdf(book, executor=executor)
    assert executor.tasks == 0


@pytest.mark.parametrize("look", ["colour", "black_white"])
def test_a_scan_keeps_its_order_and_names_the_right_photo(photos, look):
    both, alone = shared("scan_to_pdf", photos, look=look), lembar.scan_to_pdf(photos, look=look)
    assert page_streams(both.files[0].path) == page_streams(alone.files[0].path)
    assert both.notices == alone.notices
    assert "in photo 3," in both.notices[0].message


def test_a_broken_photo_is_named_whichever_worker_has_it(photos, tmp_path):
    (broken := tmp_path / "broken.jpg").write_bytes(photos[0].read_bytes()[:30])
    errors = []
    for executor in (None, Counting()):
        with pytest.raises(lembar.LembarError, match=r"broken\.jpg") as raised:
            lembar.scan_to_pdf([photos[2], broken], executor=executor)
        errors.append(str(raised.value))
    assert errors[0] == errors[1]


@pytest.mark.parametrize(("tool", "has_workers"), [("compress-pdf", True), ("rotate-pages", False)])
def test_the_shell_shares_only_a_slow_batch_by_default(book, tmp_path, tool, has_workers):
    other = numbered(tmp_path / "b.pdf", 2)
    with started(tool, book, other, "-o", f"{tmp_path}/out/", folder=tmp_path) as process:
        workers = workers_of(process)
        assert len(process.communicate()[0].splitlines()) == 2
    assert bool(workers) == (has_workers and usable_cores() > 1)


@given(st.lists(st.integers(0, 1000), max_size=30), st.integers(2, 6))
def test_runs_by_cost_are_the_whole_and_about_even(costs, workers):
    runs = [Job(share=Share(at, workers)).share_of(costs, int) for at in range(workers)]
    assert [cost for run in runs for cost in run] == costs
    assert max(map(sum, runs)) <= sum(costs) / workers + max(costs, default=0) + len(costs)
