"""What a split or extracted part carries of the whole document."""

import pikepdf
import pytest

from tests.support.documents import editing, form, numbered
from tests.support.readers import holds
from tests.support.running import run_tool

PARTS = [("split_pdf", {}), ("extract_pages", {"pages": "1"})]


@pytest.fixture
def payroll(tmp_path):
    with editing(path := numbered(tmp_path / "a.pdf", 2)) as pdf:
        pdf.attachments["payroll.csv"] = b"all salaries"
        pdf.Root.AF = [pdf.attachments["payroll.csv"].obj]
        pinned = pikepdf.AttachedFileSpec(pdf, b"own receipt", filename="receipt.txt").obj
        pin = {"/Subtype": pikepdf.Name.FileAttachment, "/Rect": [0, 0, 20, 20], "/FS": pinned}
        pdf.pages[0].Annots = [pdf.make_indirect(pikepdf.Dictionary(pin))]
    return path


@pytest.mark.parametrize(("tool", "options"), PARTS)
def test_a_part_has_only_the_files_pinned_to_its_pages(payroll, tool, options):
    result = run_tool(tool, payroll, **options)
    assert not any(holds(part, "all salaries") for part in result.paths)
    assert [it for it in result.paths if holds(it, "own receipt")] == result.paths[:1]
    assert result.codes == {"attachments_left_out"}


@pytest.mark.parametrize(("tool", "options"), PARTS)
def test_the_attachments_can_be_asked_for(payroll, tool, options):
    result = run_tool(tool, payroll, keep_attachments=True, **options)
    assert all(holds(part, "all salaries") for part in result.paths)
    assert result.codes == set()


def test_deleting_a_page_makes_no_part(payroll):
    assert holds(run_tool("delete_pages", payroll, pages="2").path, "all salaries")


@pytest.mark.parametrize(("tool", "options"), PARTS)
def test_a_part_has_no_value_of_a_field_that_is_on_no_page(tmp_path, tool, options):
    with editing(path := form(tmp_path / "a.pdf", 2)) as pdf:
        orphan = pikepdf.Dictionary(FT=pikepdf.Name.Tx, T="bonus", V="ninety thousand")
        pdf.Root.AcroForm.Fields.append(pdf.make_indirect(orphan))
    result = run_tool(tool, path, **options)
    assert not any(holds(part, "ninety thousand") for part in result.paths)
    assert (holds(result.paths[0], "Filled in"), result.codes) == (True, {"hidden_fields_left_out"})
    assert holds(run_tool("delete_pages", path, pages="2").path, "ninety thousand")
