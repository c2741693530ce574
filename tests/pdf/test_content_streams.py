import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pikepdf import Name

from lembar.base.errors import TooLarge
from lembar.pdf.content.operands import parse_operands, serialize_operands
from lembar.pdf.content.placements import image_placements
from lembar.pdf.content.tokenizer import instructions
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.fonts.cmaps import CMap
from lembar.pdf.syntax.streams import new_stream
from tests.support.documents import noise
from tests.support.drawn_pages import Drawing

names = st.text("ab #/(é", max_size=4).map(lambda letters: "/" + letters)
scalars = st.one_of(st.integers(-999, 999), st.binary(max_size=8), names, st.booleans(), st.none())
operands = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(names, inner))


def read(content):
    return [(one.operator, one.operands) for one in instructions(content)]


@given(st.lists(operands, max_size=4))
def test_operands_survive_being_spelt_and_read(values):
    assert read(serialize_operands(*values) + b" op") == [(b"op", values)]


@given(
    st.lists(
        st.sampled_from(
            [*b"BI ID EI /W /H /F /Fl 9 -.e Tj".split(), *map(str.encode, "()<>[]\\% \n")]
        )
    )
)
def test_any_bytes_are_read_to_their_end(pieces):
    content = b"".join(pieces)
    found = list(instructions(content))
    assert sum(len(one.source) for one in found) <= len(content)
    assert all(isinstance(one.operands, list) for one in found)


def test_strings_may_nest_escape_and_look_like_operators():
    content = b"(a (b (c) Tj) \\) \\101\\\n) Tj % (not a string\n[<41 4>-5(%)]TJ"
    assert read(content) == [(b"Tj", [b"a (b (c) Tj) ) A"]), (b"TJ", [[b"A@", -5, b"%"]])]


def test_sloppy_numbers_are_read_as_viewers_read_them():
    assert parse_operands(b"--1 1.5-3 . 4.") == [-1, 1.5, 0, 4]


@pytest.mark.parametrize("filter_name", [b"", b"/F/Fl"])
def test_samples_that_spell_the_end_of_an_inline_image(filter_name):
    samples = b" EI (fake text) Tj  "
    data = zlib.compress(samples, 0) if filter_name else samples
    content = b"BI /W 20/H 1/BPC 8/CS/G%b ID %b\nEI Q" % (filter_name, data)
    assert [one.operator for one in instructions(content)] == [b"BI", b"Q"]


def test_a_cmap_with_codes_of_two_lengths():
    program = b"""2 begincodespacerange <00> <7F> <8000> <FFFF> endcodespacerange
        1 begincidrange <8000> <80FF> 100 endcidrange 1 beginbfchar <41> <00660069> endbfchar"""
    cmap = CMap.read(new_stream(program))
    assert cmap.split(b"A\x80\x05B") == [b"A", b"\x80\x05", b"B"]
    assert (cmap.cid(b"\x80\x05"), cmap.text(b"A")) == (105, "fi")


def test_images_are_placed_through_nested_forms_and_a_form_that_draws_itself(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    inner = drawing.form(
        b"10 0 0 20 0 0 cm /I Do /Me Do", XObject={"/I": drawing.image(noise(1, 2))}
    )
    inner.Resources.XObject[Name.Me] = inner
    outer = drawing.form(b"/X Do", {"Matrix": [2, 0, 0, 2, 5, 7]}, XObject={"/X": inner})
    drawing.page(b"q 9 0 0 9 0 0 cm Q /X Do", XObject={"/X": outer})
    (placement,) = image_placements(open_bytes(drawing.save().read_bytes()).pages[0])
    assert (placement.matrix, placement.size) == ((20, 0, 0, 40, 5, 7), (20, 40))


def test_forms_nested_beyond_reason_are_refused(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    form = drawing.form(b"")
    for _ in range(70):
        form = drawing.form(b"/X Do", XObject={"/X": form})
    drawing.page(b"/X Do", XObject={"/X": form})
    with pytest.raises(TooLarge):
        list(image_placements(open_bytes(drawing.save().read_bytes()).pages[0]))
