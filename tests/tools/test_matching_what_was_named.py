"""The tools that work by words act on those words, and on nothing that resembles them."""

import pikepdf
import pytest
from reportlab.platypus import SimpleDocTemplate, Table

from lembar.base.errors import Refusal
from tests.support.drawn_pages import Drawing, line, word_places
from tests.support.readers import page_texts
from tests.support.running import ask, run_tool


@pytest.fixture
def written(tmp_path):
    """A row is its text, or its cells."""

    def write(*pages):
        drawing = Drawing(tmp_path / "a.pdf")
        for rows in pages:
            cells = (
                line(cell, 20 + 100 * column, 260 - 14 * at, 10)
                for at, row in enumerate(rows)
                for column, cell in enumerate([row] if isinstance(row, str) else row)
            )
            drawing.page(b"".join(cells))
        return drawing.save()

    return write


def replaced(path, *words):
    pairs = zip(words[::2], words[1::2], strict=True)
    asked = [{"find": old, "replace": new} for old, new in pairs]
    return run_tool("replace_text", path, replacements=asked)


def lengths(result):
    return [len(page_texts(path)) for path in result.paths]


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("Balance -500 and fee 500", ("-500", "-750"), "Balance -750 and fee 500"),
        ("Was -500, is 500", ("-500", "0", "500", "-1"), "Was 0, is -1"),
        ("In 2024, on 20-24 May", ("2024", "2025"), "In 2025, on 20-24 May"),
        ("US or us or Us", ("us", "them", "US", "UK"), "UK or them or Them"),
        ("Acme Ltd pays", ("Ltd ", "Limited "), "Acme Limited pays"),
    ],
)
def test_replacing_goes_by_what_was_typed(written, before, words, after):
    assert page_texts(replaced(written([before]), *words).path) == [after]


def test_a_part_of_a_compound_is_left_and_told(written):
    result = replaced(written(["In 2024, see INV-2024-7"]), "2024", "2025")
    assert page_texts(result.path) == ["In 2025, see INV-2024-7"]
    assert "compounds_left" in result.codes
    with pytest.raises(Refusal, match="type all of it"):
        replaced(written(["See INV-2024-7"]), "2024", "2025")


@pytest.mark.parametrize("style", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
@pytest.mark.parametrize("words", ["New York", "NewYork", "10 12", "1012", "York 10", "New 10"])
def test_two_cells_are_not_one_phrase(tmp_path, style, words):
    rows = [["State", "City"], ["New", "York"], ["10", "12"], ["Old", "Hull"]]
    table = Table(rows, colWidths=60, style=style)
    SimpleDocTemplate(str(path := tmp_path / "a.pdf")).build([table])
    for run in (
        lambda: replaced(path, words, "x"),
        lambda: run_tool("extract_pages", path, containing=words),
        lambda: run_tool("highlight_text", path, terms=[words]),
        lambda: run_tool("add_text", path, text="x", near=words),
    ):
        with pytest.raises(Refusal, match="Nothing matches"):
            run()
    assert not ask("sign_pdf", "proposal", path, near=words)["places"]


@pytest.mark.parametrize(
    "rows",
    [
        [("New", "York")],
        [("New", "3 May"), ("York", "4 May")],
        [("a", "New"), ("York", "b")],
        [("a", "New"), "York"],
    ],
)
def test_words_that_are_set_apart_are_not_one_phrase(written, rows):
    with pytest.raises(Refusal, match="Nothing matches"):
        replaced(written(rows), "New York", "Boston")


def test_the_cells_on_each_side_of_a_page_break_are_not_one_phrase(written):
    rows = [("York", "1", "a"), ("Hull", "2", "b"), ("Bath", "3", "New")]
    with pytest.raises(Refusal, match="Nothing matches"):
        run_tool("extract_pages", written(rows, rows), containing="New York")


def test_a_phrase_that_wraps_in_its_cell_is_found(written):
    result = replaced(written([("New", "3 May", "Paid"), "York"]), "New York", "Boston")
    assert sorted(word_places(result.path)) == ["3", "Boston", "May", "Paid"]


def test_a_phrase_is_found_over_double_spaced_lines_of_uneven_size(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    first = line("The company has had its offices in the city of New", size=10)
    drawing.page(first + line("York since it was founded.", y=178, size=11))
    assert lengths(run_tool("extract_pages", drawing.save(), containing="New York")) == [1]


def test_the_end_of_a_word_at_the_top_of_a_column_is_no_word(tmp_path):
    left = ["one two three four five six seven"] * 7 + ["and so it was that they were limi-"]
    right = ["ted on a day in the late spring to"] + ["eight nine ten eleven and twelve"] * 7
    drawing = Drawing(tmp_path / "a.pdf")
    columns = ((20, left), (160, right))
    drawing.page(
        b"".join(line(it, x, 250 - 10 * at, 8) for x, rows in columns for at, it in enumerate(rows))
    )
    source = drawing.save()
    assert lengths(run_tool("extract_pages", source, containing="limited")) == [1]
    with pytest.raises(Refusal, match="Nothing matches"):
        run_tool("extract_pages", source, containing="Ted")


def test_a_value_is_replaced_in_its_own_cell_beside_its_label(written):
    source = written([("Due:", "1 May")])
    places = word_places(replaced(source, "Due: 1 May", "Due: 2 June").path)
    assert (places["Due:"][0], places["2"][0]) == (20, 120)
    with pytest.raises(Refusal, match="Nothing matches"):
        replaced(source, "Due: 1 May", "Paid")


def test_pages_are_chosen_and_cut_by_whole_words_and_numbers(written):
    source = written(["Page 1", "Paid"], ["Page 10", "Unpaid"], ["Page 1.5"], ["page 1 of 2"])
    assert lengths(run_tool("split_pdf", source, text="Page 1")) == [3, 1]
    assert lengths(run_tool("delete_pages", source, containing="paid")) == [3]


@pytest.mark.parametrize(("options", "count"), [({}, 2), ({"whole_words": False}, 3)])
def test_a_highlight_marks_the_word_and_the_patterns(written, options, count):
    source = written(["art, a party, ann@example.org"])
    result = run_tool("highlight_text", source, terms=["art"], patterns=["email"], **options)
    with pikepdf.open(result.path) as pdf:
        assert len(pdf.pages[0].Annots) == count


def by_name(source, label="Employee:"):
    return run_tool("split_pdf", source, mode="text", name_after=label)


@pytest.mark.parametrize("label", ["Employee:", "Employee"])
@pytest.mark.parametrize(
    "rows",
    [
        ["Note that each employee must sign."],
        ["Employee handbook"],
        ["Employee Handbook"],
        ["To be signed by the employee: Yes"],
        ["Previous Employee: Cai"],
        ["Employee", "Signature"],
    ],
)
def test_the_words_of_a_label_elsewhere_start_no_part(written, label, rows):
    result = by_name(written(["Employee: Ana"], rows, [("Employee", ": Budi")]), label)
    assert lengths(result) == [2, 1]
    assert ["Ana" in result.names[0], "Budi" in result.names[1]] == [True, True]


def test_a_sentence_is_no_label_even_if_nothing_else_is(written):
    with pytest.raises(Refusal, match="Nothing matches"):
        by_name(written(["Note that each employee must sign."]))


def test_a_label_may_head_a_column(written):
    pages = ([("Employee", "Unit", "Grade"), (name, "Sales", "B")] for name in ("Ana", "Budi"))
    assert "Budi" in by_name(written(*pages)).names[1]


def slip(name, *rows):
    return ["Payslip", f"Employee: {name}", *(rows or ["Salary 90", "Net pay 80"])]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ([slip("Ana"), slip("Ana"), slip("Budi")], [1, 1, 1]),
        ([["May 2026", *slip("Ana")], ["June 2026", *slip("Ana")]], [1, 1]),
        ([slip("Ana"), ["Notes"], slip("Ana"), ["Notes"]], [2, 2]),
        ([slip("Ana", f"Page {number} of 2") for number in (1, 2, 1, 2)], [2, 2]),
        ([slip(name, f"Page {at}") for at, name in enumerate("AAB", 1)], [1, 1, 1]),
        ([slip("Ana"), [*slip("Ana"), "(continued)"], slip("Budi")], [2, 1]),
    ],
)
def test_another_payslip_with_the_same_name_is_another_file(written, pages, expected):
    result = by_name(written(*pages))
    assert lengths(result) == expected
    assert "same_name_kept_together" not in result.codes


def test_parts_with_one_name_are_told_apart(written):
    result = by_name(written(slip("Ana"), slip("Budi"), slip("ANA")))
    assert [name.rsplit("-")[-1] for name in result.names] == ["Ana.pdf", "Budi.pdf", "ANA (2).pdf"]


@pytest.mark.parametrize(
    "pages",
    [
        [slip("Ana", "Salary 90"), slip("Ana"), slip("Budi")],
        [slip("Ana"), ["Employee: Ana", "Leave 3"], slip("Budi")],
        [["Employee: Ana", "Dear Ana"], ["Employee: Ana", "Yours"], ["Employee: Budi", "Hello"]],
    ],
)
def test_a_second_page_that_repeats_the_name_stays_with_the_first(written, pages):
    result = by_name(written(*pages))
    assert lengths(result) == [2, 1]
    assert "same_name_kept_together" in result.codes
