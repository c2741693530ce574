"""Saving a result loses nothing that is on the disk."""

import os
import stat
from pathlib import Path

import pytest

import lembar
from tests.support.documents import encrypted, numbered
from tests.support.readers import page_texts


@pytest.fixture
def parts(tmp_path):
    return lembar.run("split_pdf", numbered(tmp_path / "a.pdf", 3)).files


def texts_in(folder):
    return sorted(page_texts(it)[0] for it in folder.iterdir())


def test_a_slash_names_a_folder_that_is_then_made(parts, tmp_path):
    for part in parts:
        part.save(f"{tmp_path}/book/chapters/")
    assert texts_in(tmp_path / "book/chapters") == ["Leaf 1", "Leaf 2", "Leaf 3"]


def test_a_path_that_forgot_its_slash_does_not_swallow_the_parts(parts, tmp_path):
    folder = Path(f"{tmp_path}/chapters/")
    parts[0].save(folder)
    with pytest.raises(lembar.LembarError, match="slash"):
        parts[1].save(folder)
    assert page_texts(parts[1].save(folder, overwrite=True)) == ["Leaf 2"]


def test_results_with_one_name_both_stay_in_a_folder(tmp_path):
    for word in ("North", "South"):
        (tmp_path / word).mkdir()
        source = numbered(tmp_path / word / "report.pdf", 1, word)
        file = lembar.run("rotate_pages", source).files[0]
        file.save(f"{tmp_path}/out/")
    assert texts_in(tmp_path / "out") == ["North 1", "South 1"]
    file.save(tmp_path / "out", overwrite=True)
    assert texts_in(tmp_path / "out") == ["South 1", "South 1"]


def test_a_replaced_file_keeps_its_mode_and_a_link_stays_one(parts, tmp_path):
    private = numbered(tmp_path / "private.pdf", 1, "Old")
    private.chmod(0o640)
    (link := tmp_path / "link.pdf").symlink_to(private)
    parts[0].save(link)
    assert (link.is_symlink(), page_texts(private)) == (True, ["Leaf 1"])
    assert stat.S_IMODE(private.stat().st_mode) == 0o640


def test_a_pipe_is_written_to_and_not_replaced(parts, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    parts[0].save(pipe)
    assert (os.read(reader, 5), pipe.is_fifo()) == (b"%PDF-", True)
    os.close(reader)


def test_a_locked_result_goes_into_the_next_tool_without_its_password_again(tmp_path):
    source = encrypted(numbered(tmp_path / "a.pdf", 2))
    turned = lembar.run("rotate_pages", source, password="secret").files
    (last,) = lembar.run("delete_pages", turned, pages=1).files
    assert (last.page_count, page_texts(last.save(tmp_path), "secret")) == (1, ["Leaf 2"])
    assert "secret" not in repr(last)
