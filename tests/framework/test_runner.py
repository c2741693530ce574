import zlib

import pikepdf
import pytest

from lembar.base.errors import InvalidInput
from lembar.framework.failures import as_lembar_error
from tests.support import documents
from tests.support.documents import numbered
from tests.support.readers import rotations
from tests.support.running import run_tool


def test_one_bad_file_does_not_stop_a_batch(tmp_path):
    (tmp_path / "b.pdf").write_bytes(b"no PDF")
    short, long = numbered(tmp_path / "a.pdf", 1), numbered(tmp_path / "c.pdf", 2)
    result = run_tool("rotate_pages", short, tmp_path / "b.pdf", long, pages="2")
    assert rotations(result.path) == [0, 90]
    codes = {file: problem.code for file, problem in result.failed.items()}
    assert codes == {"f1": "invalid_input", "f2": "damaged_file"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("report.pdf", "report-rotated.pdf"),
        ("請求書 2026.PDF", "請求書 2026-rotated.pdf"),
        ("report-rotated.pdf", "report-rotated.pdf"),
        ("contract v1.25", "contract v1.25-rotated.pdf"),
    ],
)
def test_an_output_is_named_after_its_input(tmp_path, name, expected):
    assert run_tool("rotate_pages", numbered(tmp_path / name, 1)).names == [expected]


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (zlib.error("Salary 90000"), "damaged_file"),
        (KeyError("Salary 90000"), "internal"),
        (MemoryError("Salary 90000"), "too_large"),
    ],
)
def test_what_a_library_says_stays_out_of_the_message(error, code):
    problem = as_lembar_error(error)
    assert problem.code == code
    assert "Salary" not in str(problem.words.as_data())


def test_a_portfolio_is_explained(tmp_path):
    with documents.editing(path := documents.numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.Root.Collection = {"/View": pikepdf.Name.D}
        pdf.attachments["invoice.txt"] = b"Paid"
    assert run_tool("pdf_to_text", path).codes == {"portfolio"}
    assert run_tool("extract_attachments", path).codes == set()


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("redact_pdf", {"terms": ["x" * 1001]}),
        ("rotate_pages", {"pages": "1," * 200_000}),
        ("add_watermark", {"text": "x" * 301}),
        ("n_up_pdf", {"margin": "1" * 101}),
    ],
)
def test_text_past_its_stated_length_is_turned_down(tmp_path, tool, options):
    with pytest.raises(InvalidInput, match=r"at most \d+ characters"):
        run_tool(tool, documents.numbered(tmp_path / "a.pdf", 1), **options)
