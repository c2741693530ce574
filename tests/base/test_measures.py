from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput
from lembar.base.measures import POINTS_PER_UNIT, Colour, FontSize, Length


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("25.4mm", 72),
        ("25,4", 72),
        ("1,27 cm", 36),
        (" 2.54\u00a0CM ", 72),
        ("0.5in", 36),
        ('.5"', 36),
        ("0,125 in.", 9),
        ("3/4 inch", 54),
        ("1 1/2″", 108),
        ("1½ inches", 108),
        ("12pt", 12),
        ("１２ｐｔ", 12),
        ("١٢ pt", 12),
        ("2,54 sentimeter", 72),
        ("0", 0),
    ],
)
def test_lengths_as_people_type_them(typed, points):
    assert Length(typed).points == pytest.approx(points)


def test_a_bare_number_takes_the_unit_that_fits():
    assert FontSize("12").points == 12
    assert FontSize("1in").points == 72
    assert Length("2").points_with("in") == 144


@pytest.mark.parametrize(
    "typed", ["", "mm", "-3mm", "ten", "1e3", "nan", "1.2.3", "1/0", "10 px", "5%", "1 2", "1,000"]
)
def test_what_is_no_length_is_quoted_back(typed):
    with pytest.raises(InvalidInput, match=f"“{typed}”"):
        Length(typed)


@given(
    st.decimals(0, 5000, places=2),
    st.sampled_from(list(POINTS_PER_UNIT)),
    st.sampled_from(".,"),
    st.sampled_from(["", " ", "\u00a0"]),
    st.sampled_from([str.lower, str.upper]),
)
def test_every_spelling_of_a_length_is_the_same_length(amount, unit, mark, space, case):
    typed = case(f"{amount}{space}{unit}").replace(".", mark)
    assert Length(typed).points == pytest.approx(float(amount) * POINTS_PER_UNIT[unit])


@given(st.text() | st.text('0123456789.,/ -½"cmintp#abef'))
def test_any_text_is_read_or_explained(typed):
    with suppress(InvalidInput):
        assert 0 <= Length(typed).points < float("inf")
    with suppress(InvalidInput):
        assert all(0 <= channel <= 1 for channel in Colour(typed).rgb)


@pytest.mark.parametrize(
    "typed", ["red", " RED ", "Merah", "#f00", "#FF0000", "ff0000", "0xFF0000"]
)
def test_colours_by_name_and_hex(typed):
    assert Colour(typed).rgb == (1, 0, 0)


@given(st.binary(min_size=3, max_size=3))
def test_hex_gives_its_channels(channels):
    assert Colour(f"#{channels.hex()}").rgb == tuple(channel / 255 for channel in channels)


@pytest.mark.parametrize("typed", ["", "reddish", "#12", "#12345", "#ff000080"])
def test_what_is_no_colour_is_quoted_back(typed):
    with pytest.raises(InvalidInput, match=f"“{typed}”"):
        Colour(typed)
