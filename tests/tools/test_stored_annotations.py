"""Changing the annotations that a file has, and the words that markup snaps to."""

import pikepdf
import pytest
from PIL import Image

from lembar.base.errors import InvalidInput
from tests.support.drawings import bounds_of
from tests.support.drawn_pages import Drawing, line
from tests.support.forms import ink
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import ask, run_tool

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def reviewed(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    page = drawing.page(line("Two words"))
    drawing.annotate(page, "Link")
    note = drawing.annotate(page, "Text", (250, 250, 274, 274), Contents="Too harsh")
    drawing.annotate(page, "Text", (250, 250, 274, 274), Contents="I concur", IRT=note)
    look = {"C": [1, 0, 0], "BS": {"/W": 4}, "InkList": [[22, 22, 58, 58]]}
    drawing.annotate(page, "Ink", (20, 20, 60, 60), **look)
    drawing.annotate(page, "FreeText", (100, 130, 180, 150), Contents="Old", DA="/Helv 12 Tf 0 g")
    return drawing.save()


def change(path, subtype, **changes):
    found = ask("annotate_pdf", "page_annotations", path)
    stored = next(it for it in found if it["subtype"] == subtype)
    return {"kind": "stored", "page": 0, "index": stored["index"], "box": stored["box"], **changes}


def apply(path, *marks):
    result = run_tool("annotate_pdf", path, marks={"f1": list(marks)}).path
    assert_sound(result)
    return result


def test_comments_are_listed_without_links_or_replies(reviewed):
    found = ask("annotate_pdf", "page_annotations", reviewed)
    listed = [(it["subtype"], it["text"]) for it in found]
    assert listed == [("Text", "Too harsh"), ("Ink", ""), ("FreeText", "Old")]


def test_a_deleted_note_leaves_the_bytes_with_its_replies(reviewed):
    result = apply(
        reviewed, change(reviewed, "Text", is_deleted=True), change(reviewed, "Ink", text="Why?")
    )
    assert not holds(result, "harsh")
    assert not holds(result, "concur")
    with pikepdf.open(result) as pdf:
        assert [str(it.get("/Contents", "")) for it in pdf.pages[0].Annots] == ["", "Why?", "Old"]


def test_a_stroke_is_moved_resized_and_recoloured_as_previewed(reviewed):
    box = {"left": 100, "top": 20, "width": 80, "height": 40}
    mark = change(reviewed, "Ink", box=box, colour="#0000ff", is_recoloured=True)
    result = picture(apply(reviewed, mark))
    assert bounds_of(result, BLUE) == pytest.approx((102, 20, 178, 60), abs=2)
    assert not ink(result, (10, 230, 70, 290))
    patch = ask("annotate_pdf", "changed_annotations", reviewed, changes=[mark])
    shown = Image.frombytes("RGBA", (patch["width"], patch["height"]), patch["pixels"])
    left, top, *_rest = bounds_of(shown.convert("RGB"), BLUE)
    assert (left + patch["box"]["left"], top + patch["box"]["top"]) == pytest.approx(
        (102, 20), abs=2
    )


def test_a_text_box_grows_to_show_its_new_words(reviewed):
    words = "Many more words than there were, and по-русски too"
    result = apply(reviewed, change(reviewed, "FreeText", text=words))
    assert page_texts(result)[0].endswith("too")
    assert not holds(result, "(Old)")
    assert ink(picture(result), (104, 195, 176, 260))


def test_a_link_is_not_changed_by_its_number(reviewed):
    with pytest.raises(InvalidInput):
        apply(reviewed, {**change(reviewed, "Ink"), "index": 0})


def test_words_come_with_their_corners(reviewed):
    ((two, words),) = ask("annotate_pdf", "page_words", reviewed)
    left, top, right, bottom = ink(picture(reviewed), (0, 80, 150, 110))
    assert two[0] == pytest.approx((left, top), abs=2.5)
    assert words[3] == pytest.approx((right, bottom), abs=3.5)
