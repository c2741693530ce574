"""Only what repeats is running text, and every page keeps its own."""

import csv
import zipfile

import docx
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.judges import printed
from tests.support.office_files import sentence
from tests.support.placed_text import in_columns, placed
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.scans import prose

NAMES = ["Ayu", "Budi", "Citra", "Dewi", "Eko", "Fajar"]


@pytest.fixture
def source(tmp_path):
    return tmp_path / "a.pdf"


def note(n):
    return (50, 600, f"{NAMES[n]} was here.")


def running_on(n):
    """A page of one paragraph that neither begins nor ends on it."""
    words = prose(600, n)
    return [
        (50, 740 - 14 * at, " ".join(words[20 * at : 20 * at + 20]).lower()[:84] + "x")
        for at in range(30)
    ]


def markdown(path):
    return run_tool("pdf_to_text", path, format="markdown").path.read_text("utf-8")


def word_pages(path):
    return page_texts(printed(run_tool("pdf_to_word", path).path))


def word_body(path):
    return [
        it.text for it in docx.Document(run_tool("pdf_to_word", path).path).paragraphs if it.text
    ]


def csv_tables(path):
    files = run_tool("pdf_to_excel", path, format="csv").paths
    return [list(csv.reader(it.read_text("utf-8-sig").splitlines())) for it in files]


def assert_each_page_keeps_its_words(source):
    assert [sorted(it.split()) for it in word_pages(source)] == [
        sorted(it.split()) for it in page_texts(source)
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Invoice no. 48113", "Invoice no. 20977", "Invoice no. 73402"],
        ["Invoice no. 1", "Invoice no. 2", "Invoice no. 3"],
        ["INV-2026-001", "INV-2026-002", "INV-2026-003"],
        ["Kvitto 101", "Kvitto 102", "Kvitto 103"],
        ["P101", "P102", "P103"],
        ["70411", "70412", "70413"],
        ["01/2026", "02/2026", "03/2026"],
        ["1 March 2026", "2 March 2026", "3 March 2026"],
        ["Total due: 100.00", "Total due: 100.00", "Total due: 100.00"],
        ["Employee: Ann", "Employee: Bob", "Employee: Ann"],
        ["Account 111", "Account 111", "Account 222", "Account 222", "Account 111"],
    ],
    ids=lambda lines: lines[-1],
)
@pytest.mark.parametrize("y", [790, 50], ids=["top", "foot"])
def test_markdown_says_when_a_line_at_the_edge_changes(source, lines, y):
    placed(source, *([(50, y, line), note(n)] for n, line in enumerate(lines)))
    kept = [line for n, line in enumerate(lines) if "Total" in line or [line] != lines[n - 1 : n]]
    assert [it for it in markdown(source).splitlines() if it in lines] == kept


@settings(max_examples=15)
@given(st.lists(st.integers(1, 4), min_size=2, max_size=6), st.sampled_from([0, 1000]))
def test_any_invoices_keep_their_numbers_in_order(tmp_path_factory, numbers, base):
    lines = [f"Invoice no. {base + it}" for it in numbers]
    pages = ([(50, 790, line), note(n)] for n, line in enumerate(lines))
    text = markdown(placed(tmp_path_factory.mktemp("invoices") / "a.pdf", *pages))
    for name, line in zip(NAMES, lines, strict=False):
        earlier = text.partition(name)[0].splitlines()
        assert [it for it in earlier if it.startswith("Invoice")][-1] == line


@pytest.mark.parametrize("place", [(400, 776), (480, 790)], ids=["under", "beside"])
def test_a_number_apart_from_its_label_is_no_page_number(source, place):
    numbers = ["101", "102", "103"]
    pages = ([(400, 790, "Invoice no."), (*place, it), note(n)] for n, it in enumerate(numbers))
    assert [it for it in markdown(placed(source, *pages)).split() if it.isdigit()] == numbers


def test_invoices_keep_their_numbers_and_totals_in_word_and_powerpoint(source):
    facts = [(f"Invoice no. {1001 + n}", f"Total due: {n + 1},250.00") for n in range(4)]
    pages = [
        [(50, 790, "Harbour Trust"), (400, 790, number), note(n), (50, 80, total)]
        for n, (number, total) in enumerate(facts)
    ]
    assert_each_page_keeps_its_words(placed(source, *pages))
    assert all(it in " ".join(word_body(source)) for pair in facts for it in pair)
    slides = pptx.Presentation(run_tool("pdf_to_powerpoint", source).path).slides
    for slide, pair in zip(slides, facts, strict=True):
        text = " ".join(it.text_frame.text for it in slide.shapes if it.has_text_frame)
        assert all(it in text for it in pair)


def test_merged_documents_keep_their_own_headers_footers_and_counts(source):
    def document(name, count):
        return [
            [(50, 790, f"Account {name}"), note(n), (50, 40, f"1 May, page {n + 1} of {count}")]
            for n in range(count)
        ]

    loose = [[note(5)]]
    placed(source, *document(111, 3), *document(222, 2), *loose, *document(111, 2))
    assert_each_page_keeps_its_words(source)
    accounts = [it for it in markdown(source).splitlines() if it.startswith("Account")]
    assert accounts == ["Account 111", "Account 222", "Account 111"]


@pytest.mark.parametrize(
    "numbers",
    [
        ["1", "2", "3"],
        ["41", "42", "43"],
        ["- 7 -", "- 8 -", "- 9 -"],
        ["3 of 12", "4 of 12", "5 of 12"],
        ["Page 1204", "Page 1205", "Page 1206"],
        ["Halaman 1", "Halaman 2", "Halaman 1"],
        ["iii", "iv", "v"],
        ["ii", "iii", "1", "2"],
    ],
    ids=" ".join,
)
def test_page_numbers_are_fields_in_word_and_absent_from_markdown(source, numbers):
    pages = ([(50, 790, "Harbour Trust"), note(n), (290, 40, it)] for n, it in enumerate(numbers))
    assert_each_page_keeps_its_words(placed(source, *pages))
    notes = [note(n)[2] for n in range(len(numbers))]
    assert word_body(source) == notes
    with zipfile.ZipFile(run_tool("pdf_to_word", source).path) as package:
        assert package.read("word/footer1-default.xml").count(b'"PAGE"') == 1
    assert [it for it in markdown(source).splitlines() if it not in ("", "Harbour Trust")] == notes


@pytest.mark.parametrize("footer", ["Page 4-{}", "Page {} - 2026"])
def test_a_number_beside_the_pages_own_does_not_cut_a_paragraph(source, footer):
    placed(source, *([*running_on(n), (270, 40, footer.format(n + 1))] for n in range(3)))
    assert len(word_body(source)) == 1


def test_a_number_beside_a_name_counts_the_pages_if_the_text_runs_on(source):
    placed(source, *([(450, 790, f"Smith {345 + n}"), *running_on(n)] for n in range(3)))
    assert markdown(source).count("Smith") == 1
    assert len(word_body(source)) == 1


def test_bates_numbers_stay_on_their_pages_and_out_of_the_text(source):
    stamps = [f"ACME{n:06}" for n in range(98, 101)]
    placed(source, *([*running_on(n), (450, 40, it)] for n, it in enumerate(stamps)))
    assert_each_page_keeps_its_words(source)
    _paragraph, *rest = markdown(source).split("\n\n")
    assert [it.strip() for it in rest] == stamps


def test_a_title_beside_the_page_number_does_not_cut_a_paragraph_and_is_kept(source):
    titles = ["Methods", "Results", "Outlook", "Sources"]
    pages = ([(50, 790, it), (530, 790, str(n + 1)), *running_on(n)] for n, it in enumerate(titles))
    paragraphs = markdown(placed(source, *pages)).split("\n\n")
    assert [it.split()[0] for it in paragraphs if len(it) < 20] == titles
    assert len(paragraphs) == len(titles) + 1
    assert [it.split()[0] for it in word_pages(source)] == titles


def test_a_full_invoice_does_not_take_in_the_top_of_the_next(source):
    def invoice(n):
        rows = [(f"Thing {it}", "2", "3.50") for it in range(29)]
        return [(50, 790, f"Invoice no. {7 * n}"), *in_columns(rows, 760)]

    pages = word_pages(placed(source, *map(invoice, range(1, 4))))
    assert [it.split()[:3] for it in pages] == [["Invoice", "no.", it] for it in ("7", "14", "21")]


@pytest.mark.parametrize(
    "row",
    [
        lambda n: [f"A-{n * 7919}", f"{n + 11}.50"],
        lambda n: ["Monthly service charge", "Waived for this month"],
        lambda n: [f"Fee {n % 30}", "12.50"],
        lambda n: [f"Lot {n // 30 + 1}", str(n // 30 + 1), "kg"],
    ],
    ids=["alike", "identical", "first on each page", "rising with the page"],
)
def test_a_list_keeps_the_rows_at_the_edges_of_its_pages(source, row):
    rows = [row(n) for n in range(90)]
    text = markdown(placed(source, *(in_columns(rows[n : n + 30], 790) for n in (0, 30, 60))))
    assert [it.strip("| ").split(" | ") for it in text.splitlines() if "---" not in it] == rows


def test_a_price_list_keeps_all_its_rows_in_one_table(source):
    rows = [[f"A-{n * 7919}", f"{n + 11}.50"] for n in range(90)]
    assert csv_tables(
        placed(source, *(in_columns(rows[n : n + 30], 790) for n in (0, 30, 60)))
    ) == [rows]


@pytest.mark.parametrize("pitch", [14, 26])
def test_the_same_first_line_of_each_letter_is_no_header(source, pitch):
    def letter(n):
        lines = ["We are sorry to write again.", *(sentence(6, 9 * n + it) for it in range(5))]
        return [(50, 790 - pitch * at, it) for at, it in enumerate(lines)]

    assert markdown(placed(source, *map(letter, range(3)))).count("We are sorry") == 3


def test_a_sum_carried_forward_stays_and_does_not_part_the_table(source):
    rows = [[f"Thing {n}", f"{n}.50", "kg"] for n in range(20)]
    head = ["Item", "Price", "Unit"]
    pages = [
        [*in_columns([head, *rows[:10]]), (50, 80, "Carried forward 50.00"), (290, 30, "1")],
        [(50, 790, "Brought forward 50.00"), *in_columns([head, *rows[10:]]), (290, 30, "2")],
    ]
    assert csv_tables(placed(source, *pages)) == [[head, *rows]]
    assert markdown(source).count("forward 50.00") == 2


def test_tables_of_two_statements_stay_apart(source):
    rows = [["Item", "Price", "Unit"], *([f"Thing {n}", f"{n}.50", "kg"] for n in range(5))]
    pages = ([*in_columns(rows), (290, 30, f"Page {it}")] for it in (1, 2, 1, 2))
    assert [len(it) for it in csv_tables(placed(source, *pages))] == [11, 11]


def test_sideways_numbers_stay_with_their_pages(source):
    labels = ["Batch 17", "Batch 52", "Batch 52"]
    placed(source, *([(50, 600, sentence(9, n)), (30, 300, it, 90)] for n, it in enumerate(labels)))
    assert all(it in page for it, page in zip(labels, word_pages(source), strict=True))
    assert all(it in markdown(source) for it in labels)
