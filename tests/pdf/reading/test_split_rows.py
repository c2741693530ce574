"""A row that runs over a page break, and rows that only look as if they did."""

import docx
import openpyxl
import pytest

import lembar
from tests.support.table_pages import XS, fill, pdf_of, ruled, tables

HEAD = ["Task", "Done by", "Approved"]
BEFORE = [HEAD, ["Check the pontoon", "Staff", "Yes"], ["Sweep the quay", "Staff", "No"]]
AFTER = [["Paint the tower", "County", "No"], ["Dredge the basin", "County", "Yes"]]
BEGUN = "Replace the mooring rings all\nalong the eastern breakwater"
WHOLE = "Replace the mooring rings all along the eastern breakwater before the winter"


def pages(last, first, head=(HEAD,)):
    return (
        ruled([*BEFORE, last], top=660),
        ruled([*head, first, *AFTER], top=90, head=head and "Helvetica-Bold"),
    )


SPLIT = pages([BEGUN, "Divers", "Yes"], ["before the winter", "", ""])


@pytest.mark.parametrize("head", [[HEAD], []])
@pytest.mark.parametrize("rest", ["before the winter", "North Pier", "Use steel."])
def test_the_rest_of_a_cell_joins_its_row(rest, head):
    found = tables(*pages([BEGUN, "Divers", "Yes"], [rest, "", ""], head))
    assert found == [[*BEFORE, [f"{' '.join(BEGUN.split())} {rest}", "Divers", "Yes"], *AFTER]]


def test_the_rests_of_several_cells_join_their_row():
    (table,) = tables(*pages([BEGUN, "Divers and", "Yes"], ["before the winter", "pilots", ""]))
    assert table[3:] == [[WHOLE, "Divers and pilots", "Yes"], *AFTER]


@pytest.mark.parametrize(
    ("last", "first"),
    [
        ([BEGUN, "Divers", "Yes"], ["", "Pilots", "No"]),
        ([BEGUN, "Divers", "Yes"], ("Outer harbour", "", "")),
        (["Oil the crane", "Divers", "Yes"], ["Outer harbour", "", ""]),
        ([BEGUN + ".", "Divers", "Yes"], ["Outer harbour", "", ""]),
        ([BEGUN, "Divers", "Yes"], ["1200", "", ""]),
        ([BEGUN, "Divers", "Yes"], ["mend the nets", "Staff", "No"]),
    ],
    ids=["empty first cell", "bold section", "after a short cell", "after a stop", "number", "row"],
)
def test_a_row_of_its_own_stays_one(last, first):
    (table,) = tables(*pages(last, first))
    assert table[4:] == [list(first), *AFTER]


@pytest.mark.parametrize("is_shaded", [False, True])
def test_a_shaded_section_row_stays_one_in_markdown_too(is_shaded):
    first, second = pages([BEGUN, "Divers", "Yes"], ["Outer harbour", "", ""])
    band = [fill(XS[0], 110, XS[-1], 130, (0.8, 0.8, 0.8))] * is_shaded
    result = lembar.run("pdf_to_text", pdf_of(first, band + second), format="markdown")
    assert ("\n| Outer harbour |" in result.files[0].read().decode()) == is_shaded


def test_a_section_row_like_others_stays_one():
    first = ruled([*BEFORE, [BEGUN, "Divers", "Yes"]], top=660)
    rows = [["Outer harbour", "", ""], AFTER[0], ["Inner harbour", "", ""], AFTER[1]]
    assert tables(first, ruled([HEAD, *rows], top=90))[0][4:] == rows


def test_the_rest_may_be_all_that_is_left_of_the_table():
    (table,) = tables(SPLIT[0], ruled([HEAD, ["before the winter", "", ""]], top=90))
    assert table[3:] == [[WHOLE, "Divers", "Yes"]]


def converted(tmp_path, tool, **options):
    (source := tmp_path / "a.pdf").write_bytes(pdf_of(*SPLIT))
    (file,) = lembar.run(tool, source, **options).files
    (result := tmp_path / f"made-{file.name}").write_bytes(file.read())
    return result


def test_it_is_one_row_in_excel(tmp_path):
    rows = openpyxl.load_workbook(converted(tmp_path, "pdf_to_excel")).active.values
    assert list(map(list, rows))[3:] == [[WHOLE, "Divers", "Yes"], *AFTER]


def test_it_is_one_row_in_word(tmp_path):
    document = docx.Document(converted(tmp_path, "pdf_to_word"))
    rows = [[it.text for it in row.cells] for table in document.tables for row in table.rows]
    assert [it for it in rows if it != HEAD][2:] == [[WHOLE, "Divers", "Yes"], *AFTER]
    assert not any(it.text for it in document.paragraphs)


def test_it_is_one_row_in_markdown(tmp_path):
    markdown = converted(tmp_path, "pdf_to_text", format="markdown").read_text()
    assert f"| {WHOLE} | Divers | Yes |\n| Paint the tower |" in markdown
    assert markdown.count("winter") == 1


def test_plain_text_has_the_rest_once(tmp_path):
    assert converted(tmp_path, "pdf_to_text").read_text().count("winter") == 1
