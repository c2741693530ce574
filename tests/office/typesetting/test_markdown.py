"""Nothing that is typed in a Markdown file goes missing from its PDF, but its comments."""

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lembar.base.errors import LembarError
from tests.support.forms import assert_tags_are_sound
from tests.support.office_files import sentence
from tests.support.readers import bookmarks, links, page_texts
from tests.support.running import run_tool


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    path = tmp_path_factory.mktemp("markdown") / "a.md"

    def convert(text):
        path.write_text(text, "utf-8")
        return run_tool("text_to_pdf", path)

    return convert


def words_of(result):
    return " ".join(" ".join(page_texts(result.path)).split())


def test_footnotes_are_numbered_as_cited_and_their_marks_lead_to_them(convert):
    body = "\n\n".join(sentence(150, seed) for seed in range(4))
    notes = "[^a]: Ibid.\n[^b]: Net, see also[^c]\n\n    And more.\n\n[^c]: Gross"
    result = convert(f"# Fees[^b]\n\n{notes}\n\nPay 100[^a][^b].\n\n{body}")
    first, last = (" ".join(page.split()) for page in page_texts(result.path))
    assert "100[2][1]." in first.replace(" ", "")
    assert "[1]Net,seealso[3]Andmore.[2]Ibid.[3]Gross" in last.replace(" ", "")
    assert links(result.path) == [(0, 1)] * 3 + [(1, 1)]
    assert bookmarks(result.path) == [(0, "Fees", 0)]
    assert_tags_are_sound(result.path)
    with pikepdf.open(result.path) as pdf:
        assert [it.S for it in pikepdf.NameTree(pdf.Root.StructTreeRoot.IDTree).values()] == [
            "/Note"
        ] * 3


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Text\n\n[^lost]: Uncited", "Text • [^lost]: Uncited"),
        ("A [^1]\n\n[^1]: One\n\n[^1]: Two", "A [1] [1] One Two"),
        ("Match ^[a-z] or [^0-9]", "Match ^[a-z] or [^0-9]"),
        ("[Total]: 500", "[Total]: 500"),
        ('> [Anna]: Да "really"', '[Anna]: Да "really"'),
        ("See [1].\n\n[1]: Smith (2019)", "See [1]. [1]: Smith (2019)"),
        ("[spare]: https://example.org/a", "[spare]: https://example.org/a"),
        ("See [it][a].\n\n[a]: https://example.org/", "See it."),
        ("[a]\n\n[a]: https://a.example\n[a]: https://b.example", "a [a]: https://b.example"),
        ("Shown\n\n[//]: # (secret)\n[comment]: <> (secret)\n\n<!-- secret -->", "Shown"),
        ("[](https://example.org/)", "https://example.org/"),
        ("---\n# Draft\ntitle: A\nuse: |\n  ```\n...\n*Body*", "# Draft title: A use: | ``` Body"),
        ("~~~ mind the gap\ncode\n~~~", "mind the gap code"),
        ("```python\ncode\n```", "code"),
        ("3. Ash\n7. Elm\n8. Oak", "3. Ash 7. Elm 8. Oak"),
        ("1) Ash\n1) Elm", "1) Ash 2) Elm"),
        ("2024. Ash\n2024. Elm", "2024. Ash 2024. Elm"),
        ("1. [x] Ash\n2. [ ] Elm", "1. ☑ Ash 2. ☐ Elm"),
        ("- [x] **Ash**\n- `[x] Elm`", "☑ Ash • [x] Elm"),
        ("![Plan](data:image/png;base64,AAAA)", "[Plan]"),
    ],
)
def test_what_is_typed_is_printed(convert, typed, printed):
    assert words_of(convert(typed)).replace(" ", "") == printed.replace(" ", "")


def test_cells_past_the_header_get_columns_of_their_own(convert):
    result = convert("> | A | B |\n> |-|-|\n> | 1 | 2 | *late* | x\\|y | |\n> | 3 |")
    assert sorted(words_of(result).split()) == ["1", "2", "3", "A", "B", "late", "x|y"]
    with pikepdf.open(result.path) as pdf:
        assert [len(row.K) for row in pdf.Root.StructTreeRoot.K[0].K[0].K[0].K] == [4] * 3


def test_a_link_to_another_file_is_told_of(convert):
    assert convert("[Guide](docs/guide.md)").codes == {"parts_not_drawn"}
    assert not convert("# Top\n\n[Up](#top) [out](https://example.org/)").codes


def test_what_lies_too_deep_to_be_read_is_refused(convert):
    assert words_of(convert(">" * 40 + " a")) == "a"
    with pytest.raises(LembarError, match="too deep"):
        convert("Top\n\n" + ">" * 120 + " a")


SHAPES = ["{}", "[^{}]: x", "[^n]: {}", "[a]: {}", "[{}]: b", "[a] [^n] {}", "- [x] {}", "7. {}"]
SHAPES += ["> {}", "|h|\n|-|\n|c|{}|", "# {}", "    {}", "---\n{}", "![{}](b.png)"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(SHAPES), st.sampled_from(["\n", "\n\n"])), min_size=1))
def test_no_word_is_lost_whatever_it_stands_in(convert, lines):
    typed = "".join(shape.format(f"w{at}w") + end for at, (shape, end) in enumerate(lines))
    printed = words_of(convert(typed))
    assert [at for at in range(len(lines)) if f"w{at}w" not in printed] == []
