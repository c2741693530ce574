"""What a redaction does to a file's name and attachments, and what it says."""

import base64
import io
import zipfile

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.operations.redaction.file_names import without_matches
from lembar.pdf.reading.search.matcher import Matcher
from tests.support.drawn_pages import Drawing, line
from tests.support.readers import holds
from tests.support.running import ask, run_tool

NAME = "Maren Okafor"
AREA = {"f1": [{"page": 0, "box": {"left": 10, "top": 80, "width": 200, "height": 30}}]}


def letter(path, words=f"Dear {NAME}", **attachments):
    drawing = Drawing(path)
    drawing.page(line(words))
    for name, data in attachments.items():
        drawing.pdf.attachments[name] = data
    return drawing.save()


def attached(path):
    with pikepdf.open(path) as pdf:
        return list(pdf.attachments)


def zipped(words):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:t>{words}</w:t>" * 9)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("stem", "left"),
    [
        ("Maren Okafor", "document"),
        ("letter_maren_okafor_2024", "letter_2024"),
        ("Okafor, Maren - payslip", "payslip"),
        ("MarenOkafor.scan", "scan"),
        ("Maren%20Okafor%20CV", "CV"),
        ("Report (Okafor)", "Report"),
        ("to m.o@example.org today", "to today"),
        ("Ann_CV", "CV"),
        ("annual plan (draft)_", "annual plan (draft)_"),
    ],
)
def test_the_terms_leave_the_name_for_the_person_and_for_an_agent(tmp_path, stem, left):
    source = letter(tmp_path / f"{stem}.pdf")
    result = run_tool("redact_pdf", source, terms=[NAME, "Ann"], patterns=["email"])
    assert result.names == result.agent_names == [f"{left}-redacted.pdf"]
    assert ("name_holds_term" in result.codes) == (left != stem)


@given(st.lists(st.sampled_from(["Maren", "OKAFOR", "cv", "7", " ", "_", "-", ".", "(", ")"])))
def test_no_name_keeps_a_long_word_of_a_term(pieces):
    assert "okafor" not in without_matches("".join(pieces), Matcher([NAME]), [NAME]).lower()


def test_a_results_name_does_not_tell_whether_a_second_term_matched(tmp_path):
    def told(words, **attachments):
        source = letter(tmp_path / "Okafor letter.pdf", words, **attachments)
        result = run_tool("redact_pdf", source, terms=["Dear", NAME])
        return result.agent_names

    assert told("Dear Sir") == told(f"Dear {NAME}, or Maren") == told("Dear", a=NAME.encode())


def test_a_term_that_matched_nowhere_is_named_before_and_after(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(line(f"{NAME} met Stephen Smyth"))
    drawing.pdf.docinfo["/Author"] = "Ayu Lestari"
    drawing.pdf.attachments["notes.txt"] = b"Budi Santoso"
    found = [NAME, "Ayu Lestari", "Budi Santoso"]
    terms = [*found, "Steven Smith"]
    review = ask("redact_pdf", "find_matches", drawing.save(), terms=terms)
    assert (review["unmatched"], review["doomed_attachments"]) == (["Steven Smith"], 1)
    notices = {it.code: it for it in run_tool("redact_pdf", drawing.path, terms=terms).notices}
    assert str(notices["terms_not_found"].detail) == "Not found: Steven Smith."
    assert "terms_not_found" not in run_tool("redact_pdf", drawing.path, terms=found).codes


@pytest.mark.parametrize(
    "data",
    [
        zipped(NAME),
        b"%PDF-1.4 [(Ma)3(ren Oka)2(for)] TJ",
        rb"{\rtf1 Ma\b ren Oka\b0 for}",
        b"<file>%b</file>" % base64.b64encode(f"A letter to {NAME}. ".encode() * 9),
        rb'{"name": "\u004daren Okafor"}',
        b"<first>Maren</first> <last>Ok&#97;for</last>",
        b'first,last\n"Maren","Okafor"',
        NAME.encode("utf-16"),
        b". " * 10_000_001 + NAME.encode(),
    ],
    ids=lambda data: repr(data[:9]),
)
def test_an_attachment_that_could_hold_a_term_goes(tmp_path, data):
    source = letter(tmp_path / "a.pdf", risky=data, plain=b"<total>120</total>\r\n")
    result = run_tool("redact_pdf", source, terms=[NAME])
    assert (attached(result.path), "attachments_removed" in result.codes) == (["plain"], True)


def test_no_attachment_can_be_checked_for_what_was_drawn_over(tmp_path):
    result = run_tool("redact_pdf", letter(tmp_path / "a.pdf", plain=NAME.encode()), areas=AREA)
    assert not holds(result.path, NAME)


def test_attachments_that_cannot_be_checked_stay_if_that_is_asked(tmp_path):
    source = letter(tmp_path / "a.pdf", office=zipped("Prices"), plain=NAME.encode())
    result = run_tool("redact_pdf", source, terms=[NAME], keep_attachments=True)
    assert (attached(result.path), "attachments_not_redacted" in result.codes) == (["office"], True)
