"""The privacy rules, for every tool of the catalogue: a new tool is covered unasked."""

import json

import pytest
from playwright.sync_api import expect

from lembar.framework.fields import fields_of
from lembar.hosts.catalogue import all_tools
from tests.support.every_tool import pick_for, type_passwords
from tests.support.hosting import StaticHost
from tests.support.marked_documents import (
    MARK,
    marked,
    marked_and_rotten,
    marked_and_unreadable,
    marked_photo,
)
from tests.support.page_views import Stage

QUESTIONS = {
    "text": lambda words: words,
    "lines": lambda words: [words],
    "replacements": lambda words: [{"find": words, "replace": "x"}],
    "answers": lambda words: {words: "x"},
    "patterns": lambda words: ["email" if words == MARK else "card"],
}
"""How a searching option asks for some words, by its name or else by its widget."""
SEARCHING = [
    pytest.param(tool, field, id=f"{tool.name}-{field.name}")
    for tool in all_tools().values()
    for field in fields_of(tool.options_type)
    if field.option.searches and field.option.access != "person"
]

# What a page or a worker can keep. A cached file is reported only by its address and the mark.
STORED = """async (mark) => {
  const found = [document.cookie, {...localStorage}, {...sessionStorage}, history.state, name];
  for await (const file of (await navigator.storage.getDirectory()).keys()) found.push(mark + file);
  for (const database of await indexedDB.databases()) found.push(mark + database.name);
  for (const cache of await Promise.all((await caches.keys()).map((key) => caches.open(key)))) {
    for (const request of await cache.keys()) {
      const text = await (await cache.match(request)).text();
      found.push(request.url, text.includes(mark) && mark);
    }
  }
  return found;
}"""
REACH_OUT = """async (url) => {
  const settled = (target) => new Promise((done) => { target.onerror = target.onload = done; });
  const attempts = [
    () => fetch(url, {mode: "no-cors"}),
    () => import(url),
    () => settled(new WebSocket(url.replace("http", "ws"))),
    () => settled(new EventSource(url)),
    () => settled(Object.assign(new Image(), {src: url})),
    () => navigator.sendBeacon(url),
  ];
  await Promise.allSettled(attempts.map(async (attempt) => attempt()));
}"""


@pytest.fixture
def watched(tab):
    """A tab in which the mark must not show to an agent, in a request or in storage."""
    requests = []

    def record(request):
        requests.append((request.method, request.url))

    tab.page.context.on("request", record)
    yield tab
    tab.page.context.remove_listener("request", record)
    assert_unseen(tab, requests, tab.page.evaluate("({...localStorage, ...sessionStorage})"))
    assert all(method in ("GET", "HEAD") for method, _ in requests)
    assert all(url.startswith((tab.root, "blob:", "data:")) for _, url in requests)


def assert_unseen(tab, *more):
    seen = [
        tab.replies,
        tab.console,
        list(tab.agent.tools.values()),
        tab.page.url,
        tab.page.title(),
    ]
    assert MARK.lower() not in json.dumps([seen, more]).lower()


def attempt(tab, tool, make_pdf, make_photo):
    """Runs the tool as an agent would, with the person doing what only they can."""
    options = pick_for(tab, tool, make_pdf, make_photo)
    reply = tab.run(tool.name, **options)
    if reply.get("next") == "poll" and reply["code"] != "input_needed":
        type_passwords(tab.page)
        reply = tab.press_run()
    assert_unseen(tab)
    return reply


@pytest.mark.parametrize("tool", all_tools().values(), ids=lambda tool: tool.name)
def test_a_marked_document_goes_through_the_tool_unseen(watched, tool):
    reply = attempt(watched, tool, marked, marked_photo)
    if reply.get("code") == "input_needed":
        watched.call("cancel_job")
    elif tool.name != "view_pdf":
        assert reply["status"] == "done", reply
        assert all(file["size_bytes"] % 10_000 == 0 for file in reply["files"])
        watched.download()
        watched.files()
    attempt(watched, tool, marked_and_rotten, lambda path: marked_photo(path, rotten=True))
    assert watched.run(tool.name, no_such_option=1)["code"] == "invalid_input"


def sign(page):
    Stage(page, 200).settle()
    page.get_by_role("radio", name="Type").check()
    page.get_by_label("Your name").fill(MARK)
    page.get_by_role("button", name="Place on the page").click()
    expect(page.get_by_role("button", name="Signature", exact=True)).to_be_visible()


def annotate(page):
    page.mouse.click(*Stage(page, 200).settle().spot(30, 60))
    page.get_by_role("textbox", name="Text").fill(MARK)
    page.keyboard.press("Escape")


def fill_in(page):
    page.mouse.click(*Stage(page, 200).whole().spot(60, 165))
    page.keyboard.insert_text(MARK)


def rename_a_bookmark(page):
    page.locator(".bookmark-title").first.fill(f"New {MARK}")


BY_HAND = {
    "sign_pdf": sign,
    "annotate_pdf": annotate,
    "fill_form": fill_in,
    "edit_bookmarks": rename_a_bookmark,
}


@pytest.mark.parametrize("tool", BY_HAND)
def test_what_the_person_puts_in_by_hand_stays_unseen(watched, tmp_path, tool):
    watched.pick(marked(tmp_path / "a.pdf"))
    assert watched.run(tool)["code"] == "input_needed"
    BY_HAND[tool](watched.page)
    reply = watched.press_run()
    assert reply["status"] == "done", reply


def test_names_taken_from_content_stay_hidden_in_later_steps(watched, tmp_path):
    watched.pick(marked(tmp_path / "a.pdf"))
    steps = [{"tool": "split_pdf", "options": {"mode": "bookmarks"}}, {"tool": "rotate_pages"}]
    watched.call("run_workflow", steps=steps)
    assert watched.finish()["status"] == "done"
    assert all(MARK in path.name for path in watched.download())
    assert watched.call("list_loaded_files", name_contains=MARK[:6])["files"] == []
    assert watched.run("merge_pdf")["status"] == "done"
    assert watched.call("undo_last_step")["status"] == "done"


def test_a_file_that_cannot_be_read_is_not_quoted(watched, tmp_path):
    (file,) = watched.pick(marked_and_unreadable(tmp_path / "a.pdf"))
    assert file["state"] == "unreadable"
    for tool in ("rotate_pages", "repair_pdf"):
        assert watched.run(tool, files=[file["id"]])["code"] == "damaged_file"


@pytest.mark.parametrize(("tool", "field"), SEARCHING)
def test_a_question_reads_the_same_whether_or_not_it_matches(watched, tmp_path, tool, field):
    (document,) = watched.pick(marked(tmp_path / "a.pdf"))

    def options(words):
        if field.widget == "file":
            (sheet := tmp_path / f"{len(watched.files())}.csv").write_text(f"{words}\nx\n")
            value = watched.pick(sheet)[-1]["id"]
        else:
            value = (QUESTIONS.get(field.name) or QUESTIONS[field.widget])(words)
        return {field.name: value} | ({"text": "Draft"} if tool.name == "add_text" else {})

    asked = [options(MARK), options("absent")]
    files = [document["id"]]
    alone = [watched.run(tool.name, files=files, **it) for it in asked]
    steps = [[{"tool": tool.name, "options": it, "files": files}] for it in asked]
    in_workflow = [watched.run("run_workflow", steps=one) for one in steps]
    for present, absent in (alone, in_workflow):
        assert (present["status"], present["next"]) == ("needs_user", "poll"), present
        assert {**present, "job": None} == {**absent, "job": None}


def test_nothing_reaches_another_origin_or_stays_in_the_browser(new_tab, host, site, tmp_path):
    started = [worker.url for worker in new_tab.page.workers]
    new_tab.page.on("worker", lambda worker: started.append(worker.url))
    new_tab.pick(marked(tmp_path / f"{MARK}.pdf"))
    for tool in ("ocr_pdf", "compress_pdf"):
        assert new_tab.run(tool)["status"] == "done"
    new_tab.run("encrypt_pdf")
    type_passwords(new_tab.page)
    assert new_tab.press_run()["status"] == "done"
    new_tab.download()

    workers = new_tab.page.workers
    assert len(workers) >= 2, "the engine and the previews"
    # The page's policy binds a worker only if it starts from a blob. OCR's has ended by now.
    assert all(url.startswith("blob:") for url in started)
    with StaticHost(site) as other:
        for scope in (new_tab.page, *workers):
            scope.evaluate(REACH_OUT, other.url)
        assert other.requests == []
    assert {request.method for request in host.requests} <= {"GET", "HEAD"}
    kept = [new_tab.page.evaluate(STORED, MARK), [request.path for request in host.requests]]
    assert MARK not in json.dumps(kept)
