"""A Word file prints what Word shows: its forms' values, and nothing deleted or hidden."""

from xml.etree import ElementTree

import pytest

from lembar.base.errors import DamagedFile
from lembar.office.to_pdf.markup import XmlPart
from tests.support import office_cases as cases
from tests.support.readers import bookmarks, holds
from tests.support.running import run_tool


def test_each_kind_of_field_and_control_shows_its_value(tmp_path):
    source, shown = cases.form(tmp_path / "a.docx")
    result = run_tool("office_to_pdf", source)
    assert cases.shown_words(result.path) == shown.split()
    assert not result.codes


def test_deleted_and_hidden_text_is_in_neither_pages_nor_bookmarks(tmp_path):
    source, shown = cases.revised(tmp_path / "a.docx")
    result = run_tool("office_to_pdf", source)
    assert cases.shown_words(result.path) == shown.split()
    assert [title.strip() for _depth, title, _page in bookmarks(result.path)] == ["Terms"]
    assert not holds(result.path, "Secret")
    assert result.codes == {"parts_not_drawn"}


def test_a_link_to_a_file_on_this_machine_is_dropped(tmp_path):
    result = run_tool("office_to_pdf", cases.linked_letter(tmp_path / "a.docx"))
    assert cases.link_targets(result.path) == {"https://a.example/#part", "1"}


def test_markup_that_is_too_deep_to_write_is_refused():
    with pytest.raises(DamagedFile):
        XmlPart(b"<a>" * 5000 + b"</a>" * 5000).written()


def test_markup_is_written_back_with_its_prefixes_even_where_they_clash():
    source = b'<a xmlns="1" xmlns:p="2" xmlns:idle="3"><p:b xmlns:p="4" p:c="d" xml:space="e"/></a>'
    written = XmlPart(source).written()
    before, after = (
        [(it.tag, it.attrib) for it in ElementTree.fromstring(markup).iter()]
        for markup in (source, written)
    )
    assert after == before
    assert b'xmlns:idle="3"' in written
