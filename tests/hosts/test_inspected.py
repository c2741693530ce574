"""A job takes over the document that was opened when its file was picked."""

import asyncio

import pytest

from lembar.base.files import InputFile
from lembar.hosts.browser import inspected
from lembar.hosts.browser.forgetting import forget_documents
from lembar.hosts.browser.operations import inspect_file
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.page_tree import rotate
from tests.support.documents import numbered


@pytest.fixture
def file(tmp_path):
    forget_documents()
    return InputFile("f1", "a.pdf", "pdf", str(numbered(tmp_path / "a.pdf", 2)))


def test_a_second_job_does_not_see_what_the_first_changed(file, monkeypatch):
    assert asyncio.run(inspect_file([file]))["pageCount"] == 2
    with monkeypatch.context() as patch:
        patch.delattr(inspected, "open_document")
        rotate(inspected.open_for_job(file).pages[0], 90)
    assert not inspected.open_for_job(file).pages[0].get("/Rotate")


def test_no_document_waits_once_a_file_has_been_removed(file):
    inspected.keep_for_first_job(file, document := open_document(file))
    forget_documents()
    assert inspected.open_for_job(file) is not document


@pytest.mark.parametrize("bound", ["_MOST_DOCUMENTS", "_MOST_OBJECTS"])
def test_a_document_past_a_bound_is_not_kept(file, monkeypatch, bound):
    monkeypatch.setattr(inspected, bound, 0)
    inspected.keep_for_first_job(file, document := open_document(file))
    assert inspected.open_for_job(file) is not document
