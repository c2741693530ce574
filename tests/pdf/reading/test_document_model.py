"""A page is the same whichever pages were read before it."""

import pytest

from lembar.pdf.document.opener import open_bytes
from lembar.pdf.reading import reader as reader_module
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.text_formats import joined, piece_of
from tests.support.mixed_pages import mixed_pages, with_footnote
from tests.support.page_layouts import LEFT, PROSE, Text, pdf_of, wrapped


def written(data, text_format, runs):
    chosen = [index for run in runs for index in run]
    models = (DocumentModel(Reader(open_bytes(data)), chosen, run=run) for run in runs)
    return joined([piece_of(it, text_format) for it in models], text_format)


def page_by_page(count):
    return [[index] for index in range(count)]


@pytest.mark.parametrize(
    ("text_format", "seed"), [("txt", 0), ("json", 1), *(("markdown", it) for it in range(5))]
)
def test_pages_written_apart_join_to_the_whole(text_format, seed):
    data = pdf_of(*mixed_pages(seed, 9))
    whole = written(data, text_format, [range(9)])
    assert written(data, text_format, page_by_page(9)) == whole
    assert not whole.warnings.with_restored_text


def test_pages_chosen_out_of_order_join_to_the_whole():
    data, runs = pdf_of(*mixed_pages(7, 9)), [[6, 7], [], [0, 1, 2], [4]]
    assert written(data, "markdown", runs) == written(data, "markdown", [[6, 7, 0, 1, 2, 4]])


def test_footnotes_with_the_same_mark_get_labels_of_their_own():
    data = pdf_of(with_footnote("pier"), with_footnote("mill"))
    text = written(data, "markdown", page_by_page(2)).text
    for label, word in (("[^1-1]", "pier"), ("[^2-1]", "mill")):
        assert f"The {word} was rebuilt after the storm of that winter{label}" in text
        assert f"{label}: See the minutes on the {word}." in text


def test_a_hyphen_does_not_depend_on_a_page_read_long_before():
    pages = [[Text(LEFT, 200, f"Leaf {'x' * index}")] for index in range(21)]
    pages[1] = wrapped(200, f"{PROSE} They co-operate.")
    pages[18] = [
        Text(LEFT, 200, "The two harbour boards agreed to co-"),
        Text(LEFT, 214, "operate."),
    ]
    data = pdf_of(*pages)
    assert written(data, "txt", [range(10), range(10, 21)]) == written(data, "txt", [range(21)])


def counted(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or original(*given))
    return calls


def test_one_page_is_all_that_is_laid_out_to_read_it(monkeypatch):
    layouts = counted(monkeypatch, reader_module.LayoutAnalyser, "layout")
    Reader(open_bytes(pdf_of(*mixed_pages(0, 12)))).page(5)
    assert len(layouts) == 1


def test_each_page_is_parsed_once_and_few_are_held(monkeypatch):
    reads = counted(monkeypatch, Reader, "_read")
    reader = Reader(open_bytes(pdf_of(*mixed_pages(0, 30))))
    assert [it.index for it in reader.pages(range(30))] == list(range(30))
    assert sorted(index for _reader, index in reads) == list(range(30))
    assert len(reader._vocabularies) < 20
