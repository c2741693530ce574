"""What the person unticks or joins in a split's review."""

import pytest

from lembar.base.errors import LembarError
from tests.support.drawn_pages import Drawing, line
from tests.support.readers import page_texts
from tests.support.running import ask, run_tool

PAGES = [
    "Cover",
    "Payslip Employee: Ana",
    "Payslip Employee: Budi",
    "Notes",
    "Payslip Employee: Cy",
]
BY_WORDS = [
    {"text": "Payslip", "mode": "text"},
    {"text": "Payslip", "mode": "text", "name_after": "Employee:"},
    {"mode": "text", "name_after": "Employee:"},
]


@pytest.fixture
def payslips(tmp_path):
    drawing = Drawing(tmp_path / "pay.pdf")
    for text in PAGES:
        rows = text.split(" ", 1)
        drawing.page(b"".join(line(row, y=260 - 30 * at) for at, row in enumerate(rows)))
    return drawing.save()


def pages_in(result):
    return [[PAGES.index(text) for text in page_texts(path)] for path in result.paths]


@pytest.mark.parametrize(
    "options", [*BY_WORDS, {"mode": "ranges", "ranges": "1, 2, 3-4, 5", "name_after": "Employee:"}]
)
def test_an_unticked_payslip_is_in_no_file(payslips, options):
    parts = ask("split_pdf", "proposal", payslips, **options)["parts"]
    assert [part["pages"] for part in parts] == [[0], [1], [2, 3], [4]]
    result = run_tool("split_pdf", payslips, dropped={"f1": [parts[2]["id"]]}, **options)
    assert pages_in(result) == [[0], [1], [4]]
    assert "pages_left_out" in result.codes


@pytest.mark.parametrize("options", BY_WORDS)
def test_a_part_is_joined_only_when_that_is_asked_for(payslips, options):
    options = {**options, "joined": {"f1": [4]}}
    last = ask("split_pdf", "proposal", payslips, **options)["parts"][-1]
    assert (last["pages"], last["possible_cuts"]) == ([2, 3, 4], [2, 4])
    result = run_tool("split_pdf", payslips, **options)
    assert pages_in(result) == [[0], [1], [2, 3, 4]]
    assert "pages_left_out" not in result.codes


def test_unticking_every_part_is_refused(payslips):
    parts = ask("split_pdf", "proposal", payslips, **BY_WORDS[0])["parts"]
    with pytest.raises(LembarError, match="No part is ticked"):
        run_tool("split_pdf", payslips, dropped={"f1": [it["id"] for it in parts]}, **BY_WORDS[0])
