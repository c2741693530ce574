"""A document that the person has removed does not stay alive in the worker."""

import gc

import pytest

from lembar.hosts.browser.forgetting import forget_documents
from lembar.pdf.syntax.byte_source import ByteSource
from tests.support.documents import form
from tests.support.running import ask, run_tool

USES = {
    "search": lambda path: ask("redact_pdf", "find_matches", path, terms=["Leaf"]),
    "tables": lambda path: ask("pdf_to_excel", "tables_on_page", path, page=0),
    "labels": lambda path: ask("fill_form", "placed_answers", path, answers={"Name": "Sari"}),
    "retyping": lambda path: ask(
        "replace_text", "proposal", path, replacements=[{"find": "Leaf", "replace": "Page"}]
    ),
    "a job": lambda path: run_tool("rotate_pages", path),
}


def sources():
    gc.collect()
    return {id(it) for it in gc.get_objects() if type(it) is ByteSource}


@pytest.mark.parametrize("use", USES)
def test_nothing_keeps_hold_of_its_bytes(tmp_path, use):
    forget_documents()
    before = sources()
    USES[use](form(tmp_path / "a.pdf"))
    assert sources() - before, "a cache holds it"
    forget_documents()
    assert not sources() - before
