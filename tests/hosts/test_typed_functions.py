"""The generated function of each tool, and what is said of a name that it does not know."""

import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lembar
from lembar.base.errors import InvalidInput
from lembar.framework.unknown_keys import refuse_unknown_keys
from lembar.framework.validation import parse_options
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.packages import PROJECT
from lembar.pdf.operations.annotating.marks import Mark
from site_src.generator.typed_api import FUNCTIONS_FILE, typed_functions
from tests.support.documents import numbered
from tests.support.readers import page_texts, rotations

BOX = {"left": 50, "top": 300, "width": 200, "height": 20}
MARK = {"kind": "text", "page": 0, "box": BOX, "text": "Seen"}
PROGRAM = """import lembar
lembar.rotate_pages("a.pdf", degrees=180, pages=[1, 2]).files[0].save("b.pdf")
lembar.edit_text(b"", edits=[{"kind": "text", "page": 0, "index": 0, "text": "A"}])
lembar.rotate_pages("a.pdf", degree=180)  # wrong
lembar.rotate_pages("a.pdf", degrees=45)  # wrong
lembar.rotate_page("a.pdf")  # wrong
lembar.encrypt_pdf("a.pdf")  # wrong
lembar.edit_text(b"", edits=[{"kind": "text", "page": 0, "index": 0, "txt": "A"}])  # wrong
"""


def test_the_functions_are_those_of_the_declarations():
    assert FUNCTIONS_FILE.read_text("utf-8") == typed_functions(), "Run `make generated`."


def test_a_function_runs_its_tool(tmp_path):
    source = numbered(tmp_path / "a.pdf", 3)
    (turned,) = lembar.rotate_pages(source, degrees=180, pages=[1, 3]).files
    assert rotations(turned.path) == [180, 0, 180]
    (marked,) = lembar.annotate_pdf(source, marks=[MARK], burn_in=True).files
    assert "Seen" in page_texts(marked.path)[0]
    assert "rotate_pages" in dir(lembar)


def test_a_default_does_not_undo_what_another_option_implies(tmp_path):
    assert len(lembar.split_pdf(numbered(tmp_path / "a.pdf", 3), ranges="1-2").files) == 1


@pytest.mark.slow
def test_mypy_finds_each_slip_and_nothing_else(monkeypatch):
    monkeypatch.chdir(PROJECT)
    # In a process of its own, as mypy raises the recursion limit for good.
    mypy = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "-c"]
    report = subprocess.run([*mypy, PROGRAM], capture_output=True, text=True).stdout
    wrong = {at for at, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"(?m)^<string>:(\d+): error", report))) == wrong, report


@pytest.mark.parametrize(
    ("tool", "options", "nearest"),
    [
        ("rotate_pages", {"degree": 90}, "degrees"),
        ("annotate_pdf", {"marks": [MARK | {"color": "red"}]}, "colour"),
        ("annotate_pdf", {"marks": [MARK | {"box": BOX | {"hieght": 1}}]}, "height"),
        ("replace_text", {"replacements": '[{"find": "a", "replaces": "b"}]'}, "replace"),
        ("redact_pdf", {"areas": [{"pages": 0, "box": BOX}]}, "page"),
        ("rotate_page", {}, "rotate_pages"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(tmp_path, tool, options, nearest):
    with pytest.raises(lembar.LembarError, match=f"Did you mean “{nearest}”"):
        lembar.run(tool, numbered(tmp_path / "a.pdf"), **options)


def test_the_pages_editors_may_keep_their_own_keys_beside_a_mark():
    options = parse_options(tool_named("annotate_pdf"), {"marks": {"f1": [MARK | {"id": "7"}]}})
    assert options.marks["f1"][0].text == "Seen"


@given(st.text(max_size=8) | st.sampled_from(["size", "colour", "thickness", "picture"]))
def test_a_mark_takes_the_keys_of_its_own_kind_alone(key):
    marks = [{key: 1} | MARK]
    if key in {*MARK, "size", "colour"}:
        refuse_unknown_keys(marks, list[Mark])
    else:
        with pytest.raises(InvalidInput, match="There is no key"):
            refuse_unknown_keys(marks, list[Mark])
