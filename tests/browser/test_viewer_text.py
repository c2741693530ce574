"""Selecting, copying and searching a document's words, and reading its notes."""

import pytest
from pikepdf import Dictionary, Name
from playwright.sync_api import expect

from tests.support.documents import editing, numbered
from tests.support.page_views import Stage
from tests.support.placed_text import in_columns, placed

SELECT_TO = """(word, [offset, isEnd]) => {
  const selection = getSelection();
  if (isEnd) selection.extend(word.firstChild, offset);
  else selection.setBaseAndExtent(word.firstChild, offset, word.firstChild, offset + 1);
}"""


def viewing(tab, path):
    tab.open("view_pdf")
    tab.pick(path)
    return Stage(tab.page, 595).settle()


def copied(tab):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("navigator.clipboard.writeText('')")
    tab.page.keyboard.press("Control+c")
    return tab.wait_until(lambda: tab.page.evaluate("navigator.clipboard.readText()"))


@pytest.mark.parametrize("ends", [(2, 12), (12, 2)], ids=["forwards", "backwards"])
def test_a_copy_holds_every_page_between_its_ends(tab, tmp_path, ends):
    stage = viewing(tab, numbered(tmp_path / "a.pdf", 20))
    word = stage.turn_to(ends[0]).sheet.get_by_text(f"Leaf {ends[0]}")
    tab.page.locator(".viewer-view").focus()
    word.evaluate(SELECT_TO, [2, False])
    # The wheel, as typing a page's number would take the selection away.
    height = stage.sheet.bounding_box()["height"] + 12
    tab.page.locator(".viewer-view").hover()
    tab.page.mouse.wheel(0, (ends[1] - ends[0]) * height)
    tab.page.get_by_text(f"Leaf {ends[1]}", exact=True).evaluate(SELECT_TO, [2, True])
    assert tab.page.locator(".viewer-sheet").count() < 7
    assert copied(tab).split("\n") == ["af 2", *(f"Leaf {n}" for n in range(3, 12)), "Le"]


def test_select_all_takes_the_whole_document_and_nothing_else(tab, tmp_path):
    viewing(tab, numbered(tmp_path / "a.pdf", 60))
    whole = [f"Leaf {number}" for number in range(1, 61)]
    tab.page.keyboard.press("Control+a")
    assert copied(tab).split("\n") == whole

    tab.page.evaluate(
        "getSelection().empty(); document.execCommand('selectAll')"
    )  # As a menu does.
    tab.wait_until(lambda: "Start over" not in tab.page.evaluate("String(getSelection())"))
    assert copied(tab).split("\n") == whole

    tab.page.get_by_role("searchbox").fill("typed")
    tab.page.keyboard.press("Control+a")
    assert copied(tab) == "typed"


def test_a_search_runs_no_words_or_cells_together(tab, tmp_path):
    lines = [(50, 780, "the atmosphere and the"), (50, 766, "atoms hold he-"), (50, 752, "at well")]
    viewing(tab, placed(tmp_path / "a.pdf", [*lines, *in_columns([["she", "ate", "wheat"]])]))
    tab.page.get_by_role("searchbox").fill("heat")
    expect(tab.page.locator(".viewer-search")).to_contain_text("1 of 2")
    expect(tab.page.locator(".viewer-match.current")).to_have_count(2)
    expect(tab.page.locator(".viewer-match")).to_have_count(3)


def with_notes(path):
    with editing(numbered(path, 1)) as pdf:

        def annotation(kind, rect, **entries):
            return pdf.make_indirect(Dictionary(Subtype=Name(kind), Rect=rect, **entries))

        spot, words = [300, 700, 320, 720], [70, 738, 110, 754]
        quads = [70, 754, 110, 754, 70, 738, 110, 738]
        note = annotation(
            "/Text", spot, T="Ani", Contents="<b>Check</b>\rit", M="D:20240305120000Z"
        )
        reply = annotation("/Text", spot, T="Budi", Contents="Done", IRT=note, F=34)
        pdf.pages[0].Annots = [
            note,
            reply,
            annotation("/Text", spot, T="Ani", Contents="Thanks", IRT=reply),
            annotation("/Highlight", words, QuadPoints=quads, T="Citra", Contents="Which leaf?"),
            annotation("/Square", [400, 600, 450, 650], T="Silent"),
            annotation("/Text", [400, 700, 420, 720], T="Hidden", Contents="No", F=2),
        ]
    return path


def test_notes_are_read_by_keyboard_and_pointer_with_their_replies(tab, tmp_path):
    stage = viewing(tab, with_notes(tmp_path / "a.pdf"))
    expect(tab.page.get_by_role("button", name="Note by")).to_have_count(2)
    button, card = (
        tab.page.get_by_role("button", name="Note by Ani"),
        tab.page.get_by_role("dialog"),
    )
    button.press("Enter")
    expect(card.locator("bdi")).to_have_text(["Ani", "Budi", "Ani"])
    assert card.locator("p").all_inner_texts() == ["<b>Check</b>\nit", "Done", "Thanks"]
    expect(card.locator("time")).to_have_attribute("datetime", "2024-03-05T12:00:00.000Z")
    expect(card).to_be_in_viewport(ratio=1)
    tab.page.keyboard.press("Escape")
    expect(card).to_have_count(0)
    expect(button).to_be_focused()

    tab.page.mouse.click(*stage.spot(80, 842 - 744))
    expect(card).to_contain_text("Which leaf?")
    tab.page.get_by_role("switch", name="Hide previews").first.check()
    tab.wait_until(lambda: "Which leaf" not in tab.page.content())
    tab.page.get_by_role("switch", name="Hide previews").first.uncheck()


def test_a_note_is_read_by_touch(open_tab, tmp_path):
    tab = open_tab("view-pdf/", viewport={"width": 390, "height": 780}, has_touch=True)
    tab.pick(with_notes(tmp_path / "a.pdf"))
    button = tab.page.get_by_role("button", name="Note by Citra")
    button.tap()
    expect(tab.page.get_by_role("dialog").get_by_text("Which leaf?")).to_be_in_viewport(ratio=1)
    for target in (button, *tab.page.locator(".viewer-bar :is(button, input):visible").all()):
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= 390
