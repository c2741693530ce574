"""A page that cannot hold a term gets no layout, and no match is lost by that."""

import random

import pytest

from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.search import search as searching
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.search import Search
from tests.support.drawn_pages import Drawing, line
from tests.support.running import input_file

FILLER = ["the", "yearly", "report", "was", "read", "by", "all", "of", "us", "in", "May", "12"]
TERMS = ["Ilse Varga", "Marguerite", "office", "Ann", "4111 2222", "ann@mail.org", "well-known"]


def document_of(drawing):
    return open_document(input_file(drawing.save()))


def pages_read_in_full(document, matcher, monkeypatch):
    read, original = set(), searching.Readings.of
    monkeypatch.setattr(
        searching.Readings,
        "of",
        lambda text_page, layout: read.add(text_page.index) or original(text_page, layout),
    )
    matches = Search(Reader(document)).find(matcher, range(len(document.pages)))
    return sorted(read), [it.page for it in matches]


def test_only_the_page_with_the_word_is_read_in_full(tmp_path, monkeypatch):
    drawing = Drawing(tmp_path / "a.pdf")
    # Each page has all of the term's letters, and words that end and begin with its halves.
    for words in ["a size of branch or two"] * 2 + ["one zebra here"] + ["branch size too"] * 2:
        drawing.page(line(words))
    assert pages_read_in_full(document_of(drawing), Matcher(["zebra"]), monkeypatch) == ([2], [2])


def test_a_pattern_is_sought_on_every_page(tmp_path, monkeypatch):
    drawing = Drawing(tmp_path / "a.pdf")
    for words in ("nothing", "ann@mail.org"):
        drawing.page(line(words))
    matcher = Matcher(["zebra"], ["email"])
    assert pages_read_in_full(document_of(drawing), matcher, monkeypatch) == ([0, 1], [1])


def test_a_page_without_the_word_still_says_whether_it_could_be_searched(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(line("nothing"))
    drawing.page(b"")
    drawing.page(b"3 Tr " + line("recognised words"))
    search = Search(Reader(document_of(drawing)))
    assert not search.find(Matcher(["zebra"]), range(3))
    assert search.kinds == {0: "text", 1: "unsearchable", 2: "recognised"}


def shown(words, x, y, chance):
    """In one of the ways that programs set words."""
    way = chance.randrange(12)
    if way == 0:  # Twice, for boldness.
        return line(words, x, y, 8) + line(words, x, y, 8)
    if way == 1:
        return b"/Span <</ActualText (%b)>> BDC %b EMC\n" % (words.encode(), line("x", x, y, 8))
    if way == 2:  # Letter by letter, in any order.
        letters = [line(it, x + 5 * at, y, 8) for at, it in enumerate(words)]
        return b"".join(chance.sample(letters, len(letters)))
    if way == 3:  # Off the page.
        return line(words, x - 600, y, 8)
    if way == 4:  # With StandardEncoding's ligature, and its acute accent over a letter.
        return line(words.replace("fi", "\xae"), x, y, 8) + line("\xc2", x + 1, y, 8)
    if way == 5:
        return line(words[:1], x - 12, y - 9, 20) + line(words[1:], x, y, 8)
    return line(words, x, y, 8)


def pieces_of(term, chance):
    """The term as the end of one line and the start of the next, or as one line."""
    term = chance.choice([term, term, term.upper(), " ".join(term), f"un{term}s", f"My{term}2"])
    cut = chance.choice([chance.randrange(1, len(term)), term.find(" ") % len(term), len(term)])
    hyphen = chance.choice(["", "-", "-", " -"]) * (cut < len(term))
    return term[:cut] + hyphen, term[cut:].strip()


def random_document(path, chance):
    """Each page has two columns of four lines, and a term may wrap from any line to the next."""
    lines = [[" ".join(chance.sample(FILLER, 3))] for _ in range(4 * 8)]
    for at in [chance.choice([7, 15, 23]), *chance.sample(range(len(lines) - 1), 3)]:
        end, start = pieces_of(chance.choice(TERMS), chance)
        lines[at].append(end)
        lines[at + 1].insert(0, start)
    drawing = Drawing(path)
    for first in range(0, len(lines), 8):
        parts = [
            shown(" ".join(words).strip(), 20 + 150 * (at // 4), 200 - 10 * (at % 4), chance)
            for at, words in enumerate(lines[first : first + 8])
        ]
        drawing.page(b"".join(chance.sample(parts, 8) if chance.random() < 0.5 else parts))
    return document_of(drawing)


@pytest.mark.parametrize("seed", range(6))
def test_screening_loses_no_match(tmp_path, monkeypatch, seed):
    chance, found, turned_away = random.Random(seed), 0, 0
    for _round in range(8):
        document = random_document(tmp_path / "a.pdf", chance)
        remembers = chance.random() < 0.7
        screened, whole = (Search(Reader(document), remembers=remembers) for _ in range(2))
        monkeypatch.setattr(whole, "may_hold", lambda index, matcher: True)
        for term in TERMS:
            for matcher in (Matcher([term]), NamedMatcher([term], whole_words=seed % 2)):
                matches = whole.find(matcher, range(4), unseen=True)
                passed = {it for it in range(4) if screened.may_hold(it, matcher)}
                assert {it.page for it in matches} <= passed, term
                kept = screened.find(matcher, range(4), unseen=True)
                assert [(it.id, it.marks) for it in kept] == [(it.id, it.marks) for it in matches]
                found, turned_away = found + len(matches), turned_away + 4 - len(passed)
    assert found > 20
    assert turned_away > 150


@pytest.mark.parametrize(
    ("term", "first", "second"),
    [
        ("שלום עולם", "םלוע", "םולש"),
        ("山田太郎", "昨日山", "田太郎さん"),
        ("Müller", "MUL-", "LER"),
    ],
)
def test_other_scripts_pass_when_they_wrap(tmp_path, term, first, second):
    drawing = Drawing(tmp_path / "a.pdf")
    spans = [
        b"/Span <</ActualText <feff%b>>> BDC %b EMC "
        % (text.encode("utf-16-be").hex().encode(), line("xxxx", y=y))
        for text, y in ((second, 186), ("1", 20), (first, 200))
    ]
    drawing.page(b"".join(spans))
    assert Search(Reader(document_of(drawing))).find(Matcher([term]), [0])
