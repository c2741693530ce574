"""Link addresses, and the judge that the writers' tests rely on."""

import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.office.package import link_target
from tests.support import office_files
from tests.support.office_validity import assert_valid
from tests.support.running import run_tool


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("https://example.org/a?b=c&d=%20#e", "https://example.org/a?b=c&d=%20#e"),
        (" HTTP://Example.org/two words/é ", "http://example.org/two%20words/%C3%A9"),
        ("https://example.org/100%/%zz", "https://example.org/100%25/%25zz"),
        ("https://example.org/a#b#c[1]", "https://example.org/a#b%23c%5B1%5D"),
        ("https://bücher.example:8080", "https://xn--bcher-kva.example:8080"),
        ("mailto:ana@example.org?subject=Hi there", "mailto:ana@example.org?subject=Hi%20there"),
        ("tel:+62 21 555", "tel:+62%2021%20555"),
        ("https://example.org:99999/", None),
        ("https://example..org/", None),
        ("https://exa mple.org/", None),
        ("https://", None),
        ("mailto:ana@@example.org", None),
        ("mailto:ana@example.org%20or%20call", None),
        ("https://example.org/" + "a" * 2100, None),
        ("file:///report.docx", None),
        ("javascript:void(0)", None),
        ("report.pdf", None),
    ],
    ids=lambda it: str(it)[:40],
)
def test_an_address_becomes_a_uri_or_no_link(address, target):
    assert link_target(address) == target


@given(st.sampled_from(["https://example.org/", "http://", "mailto:", "tel:", ""]), st.text())
def test_any_target_is_a_uri_that_stays_as_it_is(start, rest):
    if target := link_target(start + rest):
        assert re.fullmatch(r"(?:[\w\-.~:/?#\[\]@!$&'()*+,;=]|%[0-9A-Fa-f]{2})+", target, re.ASCII)
        assert link_target(target) == target


def changed(path, part, old, new):
    source, made = zipfile.ZipFile(path), io.BytesIO()
    assert old in source.read(part)
    with zipfile.ZipFile(made, "w") as package:
        for name in source.namelist():
            data = source.read(name)
            package.writestr(name, data.replace(old, new, 1) if name == part else data)
    return made.getvalue()


@pytest.mark.parametrize(
    ("part", "old", "new", "fault"),
    [
        ("word/document.xml", b"<w:b/>", b"<w:i/><w:b/>", "rPr"),
        ("word/document.xml", b'w:w="12240"', b'w:w="42240"', "22 inches"),
        ("word/document.xml", b'r:embed="', b'r:embed="lost', "no relationship"),
        ("word/_rels/document.xml.rels", b"media/", b"lost/", "is missing"),
        ("[Content_Types].xml", b'Extension="png"', b'Extension="gif"', "no content type"),
    ],
)
def test_the_judge_finds_what_word_refuses(tmp_path, part, old, new, fault):
    letter = office_files.letter(tmp_path / "letter.docx")
    with pytest.raises(AssertionError, match=fault):
        assert_valid(changed(letter, part, old, new))


def test_the_judge_passes_a_workbook_of_a_table(tmp_path):
    rows = [["Day", "Amount"], *([f"2030-01-0{day}", f"{day}.50"] for day in range(1, 6))]
    source = office_files.flowed(tmp_path / "a.pdf", office_files.table(rows, *office_files.GRID))
    assert_valid(run_tool("pdf_to_excel", source).path)
