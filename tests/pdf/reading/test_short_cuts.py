"""What is read by a short cut is what the long way gives."""

import random
import re
from types import SimpleNamespace

import pytest

from lembar.pdf.content.text_operands import CharacterTable
from lembar.pdf.document.struct_tree.element_links import links_of
from lembar.pdf.fonts.font import FontCache
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.syntax.objects import Name, build
from lembar.pdf.syntax.store import ObjectStore

ENTRIES = [
    [b"/S/P", b"/S /S ", b"/S/H#31", b"/S/My-Head.1", b"/S/A+B", b"/S null", b""],
    [b"/P 7 0 R", b"/P\n8 0 R ", b"/P 9  0 R", b"/P<</S/Div>>", b""],
    [b"/K 5 0 R", b"/K 5", b"/K[1 6 0 R]", b"/K<</Type/MCR/P 3 0 R>>", b"/K[<</S/X>>]", b""],
    [b"/Pg 2 0 R", b"/C/S", b"/C/P", b"/SS/X", b"/A<</S/X/K 4 0 R>>", b"/C[/S/X]", b""],
    [b"/Alt(/S/X)", b"/Alt(a(/P 1 0 R))", rb"/T(\)/S/X)", b"/ID<00>", b"%/S/X\n", b""],
]


@pytest.mark.parametrize("seed", range(5))
def test_an_elements_links_are_those_of_its_parse(seed):
    chance, store = random.Random(seed), ObjectStore()
    for _ in range(200):
        entries = [chance.choice(it) for it in chance.sample(ENTRIES, len(ENTRIES))]
        reference = store.add_verbatim(b"<<%b>>" % b"".join(entries))
        scanned = links_of(reference)
        assert reference.number not in store.parsed
        assert scanned == links_of(store.get_object(reference.number)), entries


@pytest.mark.parametrize("seed", range(5))
def test_a_vocabulary_holds_whole_words_only(seed):
    chance, vocabulary = random.Random(seed), Vocabulary()
    text = "".join(chance.choices("aab -.", k=60))
    vocabulary.learn([SimpleNamespace(text=text, order=0)])
    words = set(re.findall(r"\w+(?:-\w+)*", text))
    pieces = {text[start : start + length] for start in range(60) for length in range(1, 61)}
    assert {it for it in pieces if it in vocabulary} == words != set()


def test_the_halves_of_a_broken_word_are_no_words():
    lines = [SimpleNamespace(text=it, order=0) for it in ("The har-", "bour wall")]
    (vocabulary := Vocabulary()).learn(lines)
    assert [it for it in ("the", "har", "bour", "wall") if it in vocabulary] == ["the", "wall"]


@pytest.mark.parametrize("string", [b"\0 \1\2 \0", b"\0A\0", b" "])
def test_two_byte_codes_are_cut_as_the_cmap_cuts_them(string):
    font = FontCache()[build({"/Subtype": Name.Type0, "/Encoding": Name("/Identity-H")})]
    table = CharacterTable.of(font)
    keys = table.shown(b"<%b>" % string.hex().encode()).keys
    assert [table.characters[it].code for it in keys] == font.cmap.split(string)
