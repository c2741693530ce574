"""Each page tool, run by the engine in Chromium. Their details are tested natively."""

import pytest

from tests.support import documents, readers, structured


@pytest.mark.parametrize(
    ("tool", "options", "expected"),
    [
        ("split_pdf", {"ranges": "1-2, 3"}, [[1, 2], [3]]),
        ("split_pdf", {"max_mb": 1}, [[1, 2, 3]]),
        ("extract_pages", {"pages": "3, 1"}, [[3, 1]]),
        ("delete_pages", {"pages": "2"}, [[1, 3]]),
        ("rotate_pages", {"degrees": 180}, [[1, 2, 3]]),
        ("organize_pages", {"order": "2, 2, 1", "turns": [0, 180]}, [[2, 2, 1]]),
    ],
)
def test_one_file(tab, tmp_path, tool, options, expected):
    outputs = tab.make(tool, structured.tag(documents.book(tmp_path / "a.pdf", 3)), **options)
    assert list(map(readers.page_texts, outputs)) == [[f"Leaf {n}" for n in it] for it in expected]
    for output in outputs:
        readers.assert_sound(output)


def test_merging_takes_images_and_follows_the_list_sorted_by_number(tab, tmp_path):
    documents.noise(0).save(picture := tmp_path / "3.png")
    books = [documents.book(tmp_path / f"{name}.pdf", 1, f"File {name}") for name in (10, 2)]
    tab.open("merge_pdf")
    tab.pick(*books, picture)
    tab.page.get_by_role("button", name="Sort by name").click()
    assert tab.press_run()["status"] == "done"
    (merged,) = tab.download()
    assert readers.page_texts(merged) == ["File 2 1", "", "File 10 1"]
    assert [page for *_rest, page in readers.bookmarks(merged)] == [0, 2]


def test_interleaving(tab, tmp_path):
    sides = [documents.numbered(tmp_path / f"{side}.pdf", 2, side) for side in ("Front", "Back")]
    (result,) = tab.make("interleave_pdf", *sides, reverse_second=True)
    assert readers.page_texts(result) == ["Front 1", "Back 2", "Front 2", "Back 1"]


def test_a_cut_off_file_can_still_be_repaired(tab, tmp_path):
    data = (path := documents.numbered(tmp_path / "cut.pdf")).read_bytes()
    path.write_bytes(data[: data.rindex(b"<<\n/Filter")])
    (result,) = tab.make("repair_pdf", path)
    assert readers.page_texts(result) == ["Leaf 1", "Leaf 2", ""]


def test_the_parts_of_a_long_split_arrive_whole_and_in_order(tab, tmp_path):
    """More parts than one bundle takes, and a bundle of more bytes than the worker holds."""
    source = documents.album(tmp_path / "a.pdf", pages=30, side=360)
    parts = tab.make("split_pdf", source)
    assert sum(part.stat().st_size for part in parts[:24]) > 8_000_000
    assert [readers.picture(part, dpi=20) for part in parts] == [
        readers.picture(source, page, dpi=20) for page in range(1, 31)
    ]
