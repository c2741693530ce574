"""Replacing words wherever they are printed."""

import pytest

from lembar.base.errors import InvalidInput, Refusal
from tests.support.drawn_pages import Drawing, line, word_places
from tests.support.readers import assert_sound, holds, page_texts
from tests.support.running import ask, run_tool


def written(tmp_path, *pages):
    drawing = Drawing(tmp_path / "a.pdf")
    for rows in pages:
        drawing.page(b"".join(line(row, y=260 - 14 * at) for at, row in enumerate(rows)))
    return drawing.save()


def pairs(*words):
    return [{"find": old, "replace": new} for old, new in zip(words[::2], words[1::2], strict=True)]


def replace(path, *words, **options):
    result = run_tool("replace_text", path, replacements=pairs(*words), **options)
    assert_sound(result.path)
    return result


def test_the_new_words_make_room_on_their_line(tmp_path):
    source = written(tmp_path, ["Tenant: Rina", "Starts on 1 March 2026", "Signature:"])
    result = replace(source, "1 march", "21 September")
    assert page_texts(result.path) == ["Tenant: Rina Starts on 21 September 2026 Signature:"]
    assert word_places(result.path)["Signature:"] == word_places(source)["Signature:"]
    assert not holds(result.path, "March")
    assert result.codes == {"text_replaced"}


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("Acme, ACME and acme", ("acme", "zenith"), "Zenith, ZENITH and zenith"),
        ("On 1 May or 21 May", ("1 May", "2 June"), "On 2 June or 21 May"),
        ("Pay 50 of 50.25 or 1,50", ("50", "75"), "Pay 75 of 50.25 or 1,50"),
        ("art is a party", ("art", "law"), "law is a party"),
        ("a part falls apart", ("apart", "down"), "a part falls down"),
        ("Ann meets Bob", ("Ann", "Bob", "Bob", "Ann"), "Bob meets Ann"),
        ("New York or York", ("York", "Leeds", "New York", "Boston"), "Boston or Leeds"),
        ("A draft plan, a draft.", ("draft", ""), "A plan, a."),
        ("An IPHONE", ("iphone", "iPhone"), "An iPhone"),
    ],
)
def test_only_what_was_meant_is_replaced(tmp_path, before, words, after):
    assert page_texts(replace(written(tmp_path, [before]), *words).path) == [after]


def test_parts_of_words_can_be_asked_for(tmp_path):
    result = replace(written(tmp_path, ["colours"]), "our", "or", whole_words=False)
    assert page_texts(result.path) == ["colors"]


def test_a_phrase_is_replaced_over_a_line_break_and_a_page_break(tmp_path):
    first = [
        "The lease of the flat begins on the first",
        "of March, and the rent is due on the first",
    ]
    source = written(tmp_path, first, ["of March as well."])
    result = replace(source, "first of March", "day")
    assert page_texts(result.path) == [
        "The lease of the flat begins on the day, and the rent is due on the day",
        "as well.",
    ]


def test_what_is_proposed_can_be_left_out(tmp_path):
    source = written(tmp_path, ["Ana"], ["ANA"], ["Ana"])
    options = {"replacements": pairs("Ana", "Eva", "Budi", "Cai"), "pages": "1-2"}
    proposal = ask("replace_text", "proposal", source, **options)
    assert [(it["page"], it["outcome"]) for it in proposal["places"]] == [(0, "Eva"), (1, "EVA")]
    assert proposal["unmatched"] == ["Budi"]
    result = run_tool(
        "replace_text", source, dropped={"f1": [proposal["places"][0]["id"]]}, **options
    )
    assert page_texts(result.path) == ["Ana", "EVA", "Ana"]
    assert result.codes == {"text_replaced", "terms_not_found"}


def test_words_that_stay_are_reported(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.annotate(drawing.page(line("Ana")), "Text", Contents="Ask Ana")
    drawing.page(b"3 Tr " + line("Ana"))
    source = drawing.save()
    assert {"not_replaced", "also_off_the_pages"} <= replace(source, "Ana", "Eva").codes
    with pytest.raises(Refusal, match="scan"):
        replace(source, "Ana", "Eva", pages="2")
    with pytest.raises(Refusal, match="Nothing matches"):
        replace(source, "Budi", "Eva")
    with pytest.raises(InvalidInput):
        replace(source, " ", "Eva")
