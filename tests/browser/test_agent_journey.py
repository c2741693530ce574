"""An agent's way through the site, over Chromium's own WebMCP."""

import json

import pikepdf
import pytest
from playwright.sync_api import expect

from tests.support.documents import book, encrypted, numbered
from tests.support.readers import assert_sound, bookmarks, page_texts, rotations

FILE_FIELDS = {"id", "name", "kind", "size_bytes", "page_count", "state"}


def size_of(reply):
    return len(json.dumps(reply, separators=(",", ":"), ensure_ascii=False))


def test_a_first_merge(new_tab, tmp_path):
    tab = new_tab
    assert "merge_pdf" in tab.call("list_pdf_tools")["categories"]["organize"]
    assert "merge_pdf" in tab.call("list_pdf_tools", category="organize")["tools"]
    assert "per_file" in tab.call("list_pdf_tools", name="merge_pdf")["options"]["bookmarks"]
    assert tab.call("get_job_status")["code"] == "no_job"
    reply = tab.run("merge_pdf")
    assert (reply["status"], reply["code"], reply["next"]) == (
        "needs_user",
        "no_files",
        "call_again",
    )
    expect(tab.page.get_by_text(reply["message"]).first).to_be_visible()

    first, second = book(tmp_path / "a.pdf", 2), book(tmp_path / "b.pdf", 1, "Back")
    a, b = tab.pick(first, second)
    assert set(a) == FILE_FIELDS
    assert (a["name"], a["size_bytes"], a["page_count"]) == ("a.pdf", first.stat().st_size, 2)
    reply = tab.run("merge_pdf", files=[b["id"], a["id"]])
    assert (reply["status"], reply["started_by"], reply["notices"]) == ("done", "agent", [])
    assert reply["files"][0]["size_bytes"] == 10_000
    assert tab.files() == reply["files"]

    (merged,) = tab.download(name="both: final")
    assert merged.name == "both_ final.pdf"
    assert_sound(merged)
    assert page_texts(merged) == ["Back 1", "Leaf 1", "Leaf 2"]
    assert [page for _, _, page in bookmarks(merged)] == [0, 1, 2]
    assert tab.call("download_result")["code"] == "click_download"


def test_each_page_registers_its_own_tool_as_published(tab, site):
    published = json.loads((site / "agents/webmcp.json").read_text())
    for tool in published["pdf_tools"]:
        tab.open(tool["name"])
        expected = {t["name"]: t["inputSchema"] for t in [*published["site_tools"], tool]}
        assert {name: t["inputSchema"] for name, t in tab.agent.tools.items()} == expected
        assert size_of(tab.call("list_pdf_tools", name=tool["name"])) <= 1500
        assert size_of(tab.call("list_pdf_tools", category=tool["category"])) <= 1500


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"pages": "1, abc"}, "“abc”"),
        ({"pages": 9}, "3 pages"),
        ({"degrees": 45}, "degrees: "),
        ({"angel": 90}, "angel"),
        ({"files": ["nope"]}, "nope"),
        ({"confirm": "perhaps"}, "confirm"),
    ],
)
def test_a_bad_call_says_what_to_mend(tab, tmp_path, options, named):
    before = tab.pick(numbered(tmp_path / "a.pdf", 3))
    reply = tab.run("rotate_pages", **options)
    assert (reply["status"], reply["code"]) == ("error", "invalid_input")
    assert named in reply["message"]
    assert tab.files() == before


def test_what_models_commonly_send_is_forgiven(tab, tmp_path):
    (file,) = tab.pick(numbered(tmp_path / "a.pdf", 3))
    tab.run("rotate_pages", degrees="180", pages=[1, 3], files=f'["{file["id"]}"]', confirm=None)
    assert rotations(tab.download()[0]) == [180, 0, 180]


def test_a_refusal_reaches_both_and_says_not_to_retry(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    reply = tab.run("delete_pages", pages="all")
    assert (reply["status"], reply["code"], reply["retry"]) == ("refused", "no_pages_left", False)
    expect(tab.page.get_by_text(reply["message"]).first).to_be_visible()


@pytest.mark.parametrize(
    "spoil",
    [lambda pdf: b"", lambda pdf: b"<html>Not found</html>", lambda pdf: pdf[:300]],
    ids=["empty", "web page", "cut off"],
)
def test_an_unreadable_file_is_named_and_the_others_stay(tab, tmp_path, spoil):
    good = numbered(tmp_path / "good.pdf", 1)
    (tmp_path / "bad.pdf").write_bytes(spoil(good.read_bytes()))
    before = tab.pick(good, tmp_path / "bad.pdf")
    assert [file["state"] for file in before] == ["ready", "unreadable"]
    reply = tab.run("merge_pdf")
    assert reply["code"] == "damaged_file"
    assert reply["message"].startswith("bad.pdf: ")
    assert tab.files() == before
    reply = tab.run("rotate_pages")
    assert (reply["status"], reply["total_files"]) == ("partial", 1)
    assert [failure["id"] for failure in reply["failed"]] == [before[1]["id"]]


def test_a_files_kind_is_read_from_its_bytes(tab, tmp_path):
    (tmp_path / "notes.txt").write_text("Notes")
    files = tab.pick(numbered(tmp_path / "scan.jpg", 2), tmp_path / "notes.txt")
    assert [(f["kind"], f["page_count"]) for f in files] == [("pdf", 2), ("other", None)]


def test_a_name_with_only_latin_1_accents_arrives_whole(tab, tmp_path):
    assert [file["name"] for file in tab.pick(numbered(tmp_path / "café.pdf", 1))] == ["café.pdf"]


def test_a_locked_file_waits_for_the_person(tab, tmp_path):
    tab.pick(encrypted(numbered(tmp_path / "a.pdf", 1)))
    assert tab.run("rotate_pages")["code"] == "password_needed"
    assert tab.run("rotate_pages", password="secret")["code"] == "password_from_agent"
    field = tab.page.locator("input[type=password]:visible").first
    field.fill("wrong")
    field.press("Enter")
    expect(tab.page.get_by_text("That password is wrong").first).to_be_visible()
    tab.unlock("secret")
    assert tab.run("rotate_pages")["notices"] == []
    assert [file["state"] for file in tab.run("compress_pdf")["files"]] == ["ready"]
    assert tab.run("add_page_numbers")["status"] == "done"
    (result,) = tab.download()
    assert page_texts(result, "secret") == ["Leaf 1 1"]
    with pytest.raises(pikepdf.PasswordError):
        pikepdf.open(result)
    assert "secret" not in json.dumps(tab.replies) + tab.page.content()


def test_long_lists_are_cut_to_fit_and_can_be_paged(tab, tmp_path):
    tab.pick(numbered(tmp_path / f"{'long name ' * 20}.pdf", 30))
    reply = tab.run("split_pdf")
    assert 0 < len(reply["files"]) < reply["total_files"] == 30
    assert "list_loaded_files" in reply["more"]
    assert len({file["name"] for file in tab.files()}) == 30
    assert tab.call("list_loaded_files", name_contains="30.PDF")["total_files"] == 1
    assert max(map(size_of, tab.replies)) <= 1500


def test_a_part_named_after_a_chapter_stays_neutral_for_the_agent(tab, tmp_path):
    tab.pick(book(tmp_path / "report.pdf", 2, "Layoffs"))
    tab.run("split_pdf", mode="bookmarks")
    tab.run("rotate_pages")
    assert ["Layoffs chapter" in part.name for part in tab.download()] == [True, True]
    assert tab.call("list_loaded_files", name_contains="Layoffs")["total_files"] == 0
    assert "Layoffs" not in json.dumps(tab.replies)
