"""Chaining, undoing, workflows and cancelling, with two hands on one page."""

import json

from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.readers import page_texts, rotations


def page_counts(tab):
    return [file["page_count"] for file in tab.files()]


def run_workflow(tab, *steps, **options):
    reply = tab.call("run_workflow", steps=list(steps), **options)
    return tab.finish() if reply["status"] == "running" else reply


def pages_field(tab):
    return tab.page.locator("main form").get_by_role("textbox", name="Pages").first


def test_tools_chain_and_undo_keeps_files_added_since(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 2), numbered(tmp_path / "b.pdf", 3))
    merge = tab.run("merge_pdf")
    tab.run("delete_pages", pages="1")
    tab.pick(numbered(tmp_path / "c.pdf", 7))
    assert tab.call("undo_last_step", job=merge["job"])["code"] == "invalid_input"
    assert page_counts(tab) == [4, 7]
    for expected in ([5, 7], [2, 3, 7]):
        assert tab.call("undo_last_step")["status"] == "done"
        assert page_counts(tab) == expected
    assert tab.call("undo_last_step")["code"] == "no_job"


def test_an_earlier_version_can_be_used_with_a_notice(tab, tmp_path):
    (original,) = tab.pick(numbered(tmp_path / "a.pdf", 3))
    tab.run("delete_pages", pages="1")
    reply = tab.run("extract_pages", pages="1", files=[original["id"]])
    assert [notice["code"] for notice in reply["notices"]] == ["earlier_version_used"]
    assert page_texts(tab.download()[0]) == ["Leaf 1"]


def test_a_workflow_is_checked_first_and_is_all_or_nothing(tab, tmp_path):
    before = tab.pick(numbered(tmp_path / "a.pdf", 2), numbered(tmp_path / "b.pdf", 1))
    for options in ({"degrees": 45}, {"pages": "9"}):
        reply = run_workflow(
            tab, {"tool": "merge_pdf"}, {"tool": "rotate_pages", "options": options}
        )
        assert (reply["code"], reply["step"]) == ("invalid_input", 2)
        assert tab.files() == before
    only_one_has_it = {"tool": "rotate_pages", "options": {"pages": "2"}}
    assert run_workflow(tab, only_one_has_it)["status"] == "error"
    assert tab.files() == before


def test_an_id_follows_its_file_through_a_workflow(tab, tmp_path):
    a, b = tab.pick(numbered(tmp_path / "a.pdf", 1), numbered(tmp_path / "b.pdf", 2))
    reply = run_workflow(
        tab,
        {"tool": "rotate_pages", "options": {"pages": "2"}, "files": [b["id"]]},
        {"tool": "merge_pdf", "files": [b["id"], a["id"]]},
        {"tool": "rotate_pages", "files": [a["id"], b["id"]]},
    )
    assert (reply["status"], reply["total_files"], reply["notices"]) == ("done", 1, [])
    assert rotations(tab.download()[0]) == [90, 180, 90]
    tab.call("undo_last_step")
    assert tab.files() == [a, b]


def test_confirming_waits_for_the_person_who_may_change_the_form(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    tab.run("rotate_pages")
    asked = tab.run("rotate_pages", degrees=180, pages="2", confirm=True)
    assert (asked["code"], asked["next"]) == ("confirm", "poll")
    assert tab.call("download_result") == asked
    expect(pages_field(tab)).to_have_value("2")
    pages_field(tab).fill("1")
    reply = tab.press_run()
    assert (reply["status"], reply["job"]) == ("done", asked["job"])
    assert rotations(tab.download()[0]) == [270, 90]


def test_a_call_shows_in_the_form_and_what_the_person_typed_can_be_restored(tab):
    tab.open("rotate_pages")
    pages_field(tab).fill("4-6")
    assert tab.run("rotate_pages", pages="2")["code"] == "no_files"
    expect(pages_field(tab)).to_have_value("2")
    tab.page.get_by_role("button", name="Restore").click()
    expect(pages_field(tab)).to_have_value("4-6")
    pages_field(tab).fill("all")


def test_leaving_the_tool_dismisses_what_was_waiting(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    job = tab.run("rotate_pages", confirm=True)["job"]
    poll = tab.begin("get_job_status")
    tab.open("split_pdf")
    assert tab.reply_to(poll) == {"status": "cancelled", "job": job}


def test_what_the_person_typed_is_not_told_to_the_agent(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    tab.open("rotate_pages")
    pages_field(tab).fill("hunter2")
    reply = tab.press_run()
    assert reply["code"] == "invalid_input"
    expect(tab.page.get_by_text("“hunter2” is not a page").first).to_be_visible()
    assert "hunter2" not in json.dumps(tab.replies)


def test_one_job_runs_at_a_time_and_can_be_cancelled(tab, tmp_path):
    before = tab.pick(numbered(tmp_path / "a.pdf", 3000))
    tab.open("split_pdf")
    first = tab.begin("split_pdf")
    second = tab.begin("split_pdf")
    cancel = tab.begin("cancel_job")
    assert tab.reply_to(second)["code"] == "busy"
    assert tab.reply_to(cancel)["status"] == tab.reply_to(first)["status"] == "cancelled"
    assert tab.files() == before

    aborted = tab.begin("split_pdf")
    tab.agent.abort(aborted)
    assert tab.finish()["status"] == "cancelled"
    assert tab.run("extract_pages", pages="last")["status"] == "done"
    assert page_texts(tab.download()[0]) == ["Leaf 3000"]


def test_starting_over_forgets_the_jobs_and_the_files(tab, tmp_path):
    (file,) = tab.pick(numbered(tmp_path / "a.pdf", 1))
    job = tab.run("rotate_pages")["job"]
    tab.start_over()
    assert tab.call("get_job_status", job=job)["code"] == "no_job"
    assert tab.call("download_result", files=[file["id"]])["code"] == "invalid_input"
