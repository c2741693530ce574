import random

import pikepdf
import pytest

from lembar.base.errors import Refusal
from tests.support.documents import claiming, editing, numbered
from tests.support.forms import parsed
from tests.support.readers import assert_sound
from tests.support.running import ask, run_tool


@pytest.fixture
def source(tmp_path):
    return numbered(tmp_path / "report.pdf", 2)


def written(path, data):
    path.write_bytes(data)
    return path


def attached(path):
    with pikepdf.open(path) as pdf:
        return {name: file.get_file().read_bytes() for name, file in pdf.attachments.items()}


def test_files_of_any_kind_go_in_and_come_out_unchanged(source, tmp_path):
    files = {
        "Årsrapport (2026).csv": b"a;b\r\n" * 500,
        "請求書.bin": random.Random(1).randbytes(5000),
        "empty.txt": b"",
        "inner.pdf": source.read_bytes(),
    }
    paths = [written(tmp_path / name, data) for name, data in files.items()]
    result = run_tool("add_attachments", source, attachments=paths).path
    assert attached(result) == files
    assert_sound(result)
    extracted = run_tool("extract_attachments", result)
    assert (
        dict(zip(extracted.names, (p.read_bytes() for p in extracted.paths), strict=True)) == files
    )


def test_an_attachment_never_replaces_one_of_the_same_name(source, tmp_path):
    with editing(source) as pdf:
        pdf.attachments["notes.txt"] = b"old"
    result = run_tool(
        "add_attachments", source, attachments=[written(tmp_path / "notes.txt", b"new")]
    )
    assert attached(result.path) == {"notes.txt": b"old", "notes (2).txt": b"new"}
    assert result.codes == {"attachments_renamed"}


def test_only_the_third_part_of_pdfa_keeps_its_claim(source, tmp_path):
    invoice = [written(tmp_path / "invoice.xml", b"<invoice/>")]
    assert run_tool("add_attachments", claiming(source, "2"), attachments=invoice).codes == {
        "pdfa_removed"
    }
    result = run_tool("add_attachments", claiming(source, "3"), attachments=invoice)
    assert not result.codes
    with pikepdf.open(result.path) as pdf:
        (file,) = pdf.Root.AF
        assert (file.AFRelationship, str(file.EF.F.Subtype)[-4:]) == ("/Unspecified", "/xml")


def test_pinned_files_come_out_too_under_names_that_an_agent_does_not_see(source):
    with editing(source) as pdf:
        pdf.attachments["Secret.Diagnosis"] = b"listed"
        pinned = pikepdf.AttachedFileSpec(pdf, b"pinned", filename="..\\..\\up/Secret.txt").obj
        pins = [parsed("/Subtype /FileAttachment /Rect [0 0 9 9]") for _ in range(2)]
        pins[0].FS, pins[1].FS = pinned, pdf.attachments["Secret.Diagnosis"].obj
        pdf.pages[1].Annots = pins
    result = run_tool("extract_attachments", source)
    assert result.names == ["Secret.Diagnosis", "Secret.txt"]
    assert result.agent_names == ["report-attachment-1.bin", "report-attachment-2.bin"]
    assert [path.read_bytes() for path in result.paths] == [b"listed", b"pinned"]
    assert [file["page"] for file in ask("extract_attachments", "attachments", source)] == [None, 1]


def test_an_attachment_that_was_cut_short_is_reported(source):
    with editing(source) as pdf:
        pdf.attachments["notes.txt"] = b"half"
        pdf.attachments["notes.txt"].get_file().obj.Params.Size = 8
    assert run_tool("extract_attachments", source).codes == {"attachments_damaged"}


def test_a_file_without_attachments_is_refused(source):
    with pytest.raises(Refusal, match="no attachments"):
        run_tool("extract_attachments", source)
