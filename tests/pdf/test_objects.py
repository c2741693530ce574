import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.syntax.objects import (
    LostWriteError,
    Name,
    as_array,
    as_dict,
    as_name,
    as_text,
    build,
    put,
    text,
)


def test_text_that_looks_like_a_name_is_never_taken_for_one():
    with pytest.raises(TypeError, match="a name or a string"):
        build({"/Title": "/some text"})
    entries = build({"/Title": text("/some text"), "/Type": Name.Page})
    assert (as_name(entries["/Title"]), as_text(entries["/Type"])) == ("", "")


def test_a_write_to_what_is_missing_is_an_error():
    with pytest.raises(LostWriteError):
        put(as_dict(None), {"/Count": 1})
    with pytest.raises(LostWriteError):
        as_array(None).append(1)


@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("þÿï»¿€•\0")))
def test_any_text_comes_back(words):
    assert as_text(text(words)) == words
