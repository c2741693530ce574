import pytest

from lembar.base.errors import InvalidInput
from lembar.base.measures import Length
from lembar.framework.fields import as_plain_data
from lembar.framework.sizes import size_limit
from lembar.framework.validation import read_values
from lembar.hosts.catalogue import tool_named
from tests.support.documents import album
from tests.support.running import run_tool


def target(typed):
    return read_values(tool_named("compress_pdf"), {"target_mb": typed})["target_mb"]


@pytest.mark.parametrize(
    ("tool", "option"), [("compress_pdf", "target_mb"), ("split_pdf", "max_mb")]
)
def test_a_bare_size_that_the_file_fits_only_in_megabytes_needs_its_unit(tmp_path, tool, option):
    with pytest.raises(InvalidInput, match="Type 50 KB or 50 MB") as raised:
        run_tool(tool, album(tmp_path / "a.pdf", 8), **{option: "50"})
    assert raised.value.option == option


@pytest.mark.parametrize(
    ("given", "file_size", "limit"),
    [
        (500, 3e6, 500e6),
        ("500 MB", 3e6, 500e6),
        ("2", 1.5e6, 2e6),
        ("25", 40e6, 25e6),
        ("500", 0.2e6, 500e6),
        ("1.125 MB", 3e6, 1.125e6),
    ],
)
def test_a_size_that_is_in_no_doubt_is_taken(given, file_size, limit):
    assert size_limit(target(given), file_size, "target_mb") == limit


def test_a_bare_size_goes_back_to_the_form_without_a_unit():
    assert as_plain_data([target("500"), target("500 KB")]) == ["500", 0.5]


@pytest.mark.parametrize(
    ("typed", "words"),
    [("1.000 KB", "Type 1000 or 1\\."), ("1,024 kb", "Type 1024 or 1.0240"), ("50%", "a size")],
)
def test_a_size_that_is_in_doubt_is_refused(typed, words):
    with pytest.raises(InvalidInput, match=words):
        target(typed)


@pytest.mark.parametrize("typed", ["1.000 mm", "1.189mm", "1.500"])
def test_a_length_that_may_have_thousands_is_refused(typed):
    with pytest.raises(InvalidInput, match="thousands or decimals"):
        Length(typed)


@pytest.mark.parametrize("given", ["1.125 in", "1.125cm", "1.1250 mm", 1.125])
def test_a_length_that_cannot_have_thousands_has_decimals(given):
    assert Length.from_input(given).amount == 1.125
