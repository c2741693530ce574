import pytest

from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.search import Search
from tests.support.drawn_pages import Drawing, line
from tests.support.readers import page_texts
from tests.support.running import input_file, run_tool

NAME = "Ilse Varga"


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def reader_of(drawing):
    return Reader(open_document(input_file(drawing.save())))


def found(drawing, term=NAME, patterns=(), **how):
    reader = reader_of(drawing)
    pages = range(len(reader.document.pages))
    matches = Search(reader).find(Matcher([term], patterns), pages, **how)
    return [(match.page, match.text, len(match.marks)) for match in matches]


def redacted(drawing):
    result = run_tool("redact_pdf", drawing.save(), terms=[NAME])
    assert result.codes == {"redacted"}
    return page_texts(result.path)


def test_a_name_that_wraps_in_a_cell(drawing):
    drawing.page(line("Ilse") + line("3 May", x=120) + line("Paid", x=220) + line("Varga", y=186))
    assert found(drawing) == [(0, NAME, 2)]
    assert redacted(drawing) == ["3 May Paid"]


def test_a_name_across_columns_that_are_drawn_row_by_row(drawing):
    left = ["one two three four five six seven"] * 7 + ["and it was then signed by our Ilse"]
    right = ["Varga on a day in the late spring"] + ["eight nine ten eleven and twelve"] * 7
    drawing.page(
        b"".join(
            line(one, 20, 250 - 10 * row, 8) + line(other, 160, 250 - 10 * row, 8)
            for row, (one, other) in enumerate(zip(left, right, strict=True))
        )
    )
    assert found(drawing) == [(0, NAME, 2)]


def test_a_name_over_a_page_break_past_a_footer_and_a_header(drawing):
    for number, words in enumerate(["Signed by Ilse", "Varga today"], 1):
        drawing.page(line("Yearly report", y=280) + line(words) + line(f"Page {number}", y=15))
    assert found(drawing) == [(0, "Ilse", 1), (1, "Varga", 1)]
    assert redacted(drawing) == ["Yearly report Signed by Page 1", "Yearly report today Page 2"]


def test_letters_that_are_each_drawn_twice_are_one_match_and_all_go(drawing):
    doubled = b"".join(
        line(letter, 20 + 7 * at + shift) for at, letter in enumerate(NAME) for shift in (0.6, 0)
    )
    drawing.page(doubled + line("stays", y=100))
    assert len(found(drawing)) == 1
    assert redacted(drawing) == ["stays"]


def test_text_that_is_cropped_off_is_found_only_on_request(drawing):
    drawing.page(line("Seen") + line(NAME, y=10)).CropBox = [0, 100, 300, 300]
    assert (found(drawing), found(drawing, unseen=True)) == ([], [(0, NAME, 1)])


def test_an_account_number_under_its_label(drawing):
    heads = line("Account number") + line("Branch", x=200)
    drawing.page(heads + line("55512345", y=184) + line("Bogor", x=200, y=184))
    assert found(drawing, "", ["account"]) == [(0, "55512345", 1)]
