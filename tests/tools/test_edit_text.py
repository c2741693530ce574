"""Retyping paragraphs, and moving pictures."""

import base64
import io

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from lembar.base.errors import InvalidInput, Refusal
from lembar.pdf.operations.editing.splices import splices_between
from tests.support.documents import editing
from tests.support.drawings import bounds_of
from tests.support.drawn_pages import Drawing, images_in, line, word_places
from tests.support.forms import changed_area, ink
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import ask, run_tool

WORDS = (
    "The tenant shall pay the <b>monthly rent</b> on the first day of each month, and shall keep "
    "the <font color='red'>garden</font> in good order, as the "
    "<a href='https://example.org/'><u>house rules</u></a> say, until the lease has ended."
)
RED, BLUE = (255, 0, 0), (0, 0, 255)


def lease(path, alignment=0, rotation=0):
    """A paragraph from 50 to 300 across, between a heading and a last line."""
    canvas = Canvas(str(path), pagesize=(400, 400))
    canvas.drawString(50, 360, "Heading")
    style = ParagraphStyle("", fontName="Times-Roman", fontSize=12, leading=15, alignment=alignment)
    paragraph = Paragraph(WORDS, style)
    paragraph.drawOn(canvas, 50, 330 - paragraph.wrap(250, 400)[1])
    canvas.drawString(50, 220, "Signed below")
    canvas.save()
    with editing(path) as pdf:
        pdf.pages[0].Rotate = rotation
    return path


def passages(path):
    return ["".join(text for text, _look in it["spans"]) for it in parts(path)["passages"]]


def parts(path):
    return ask("edit_text", "page_parts", path)


def retyping(path, old, new, **more):
    index, text = next(it for it in enumerate(passages(path)) if old in it[1])
    return {"kind": "text", "page": 0, "index": index, "text": text.replace(old, new), **more}


def apply(path, *edits, **options):
    result = run_tool("edit_text", path, edits={"f1": list(edits)}, **options)
    assert_sound(result.path)
    return result


def retype(path, old, new, **more):
    return apply(path, retyping(path, old, new, **more))


def drawn(tmp_path, content):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(content)
    return drawing.save()


@pytest.mark.parametrize("alignment", [0, 1, 2, 4], ids=["left", "centred", "right", "justified"])
def test_a_paragraph_reflows_in_its_box_and_nothing_else_changes(tmp_path, alignment):
    source = lease(tmp_path / "a.pdf", alignment)
    result = retype(source, "tenant", "person who rents the house at the corner")
    expected = page_texts(source)[0].replace("tenant", "person who rents the house at the corner")
    assert page_texts(result.path) == [expected]
    assert not result.codes
    after = picture(result.path)
    left, top, right, bottom = changed_area(picture(source), after)
    assert left >= 48
    assert right <= 302
    assert top >= 68
    assert bottom <= 148
    rows = [ink(after, (0, y, 400, y + 12)) for y in (72, 87, 102)]
    edges = {0: [0], 2: [2], 4: [0, 2]}.get(alignment, [])
    for side in edges:
        assert [row[side] for row in rows] == pytest.approx([50 + 125 * side] * 3, abs=2)
    if alignment == 1:
        assert [row[0] + row[2] for row in rows] == pytest.approx([350] * 3, abs=3)


@pytest.mark.parametrize("rotation", [0, 90])
def test_styles_links_and_underlines_stay_with_their_words(tmp_path, rotation):
    source = lease(tmp_path / "a.pdf", rotation=rotation)
    edit = retyping(source, "tenant", "lodger and guests")
    edit["text"] = edit["text"].replace("monthly", "weekly").replace("garden", "gardens")
    result = apply(source, edit).path
    with editing(result) as pdf:
        pdf.pages[0].Rotate = 0
        (link,) = pdf.pages[0].Annots
        assert link.A.URI == "https://example.org/"
        areas = [float(it) for it in link.get("/QuadPoints", link.Rect)]
    spans = {text.strip(): look for text, look in parts(result)["passages"][1]["spans"]}
    assert spans["weekly rent"]["is_bold"]
    assert spans["gardens"]["colour"] == (1, 0, 0)
    x, y = word_places(result)["house"]
    assert x != word_places(lease(source))["house"][0]
    assert areas[0] == pytest.approx(x, abs=1)
    stripe = picture(result, dpi=144).crop((2 * x + 2, 2 * y + 18, 2 * x + 50, 2 * y + 24))
    assert any(
        max(stripe.convert("L").crop((0, at, 48, at + 1)).tobytes()) < 160 for at in range(6)
    )


def test_words_are_pulled_up_and_the_old_ones_leave_the_bytes(tmp_path):
    source = lease(tmp_path / "a.pdf")
    result = retype(source, " on the first day of each month, and shall keep the garden", "").path
    assert word_places(result)["good"][1] == word_places(result)["tenant"][1]
    assert holds(source, "garden")
    assert not holds(result, "garden")


def test_a_link_goes_with_its_words_and_says_so(tmp_path):
    result = retype(lease(tmp_path / "a.pdf"), ", as the house rules say", "")
    assert result.codes == {"annotations_removed"}
    assert not holds(result.path, "example.org")


def test_a_letter_that_the_font_lacks_is_set_in_a_similar_one(tmp_path):
    source = drawn(tmp_path, line("Signed at Bogor"))
    result = retype(source, "Bogor", "Łódź and Київ")
    assert result.codes == {"font_substituted"}
    assert page_texts(result.path) == ["Signed at Łódź and Київ"]
    assert holds(result.path, "Arimo")
    with pytest.raises(Refusal, match="no font here"):
        retype(source, "Bogor", "🙂")


def test_a_subset_is_not_asked_for_glyphs_that_it_lacks(tmp_path):
    from reportlab.pdfbase import pdfmetrics, ttfonts

    pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf", asciiReadable=False))
    canvas = Canvas(str(source := tmp_path / "a.pdf"))
    canvas.setFont("Vera", 12)
    canvas.drawString(50, 700, "a late note")
    canvas.save()
    assert not retype(source, "late", "neat").codes
    assert retype(source, "late", "quick").codes == {"font_substituted"}


def test_arabic_is_shaped_and_runs_from_the_right(tmp_path):
    result = retype(drawn(tmp_path, line("Please say hello now")), "hello", "مرحبا بكم").path
    places = sorted(word_places(result), key=word_places(result).get)
    assert len(places) == 5
    assert passages(result) == ["Please say مرحبا بكم now"]


def test_text_that_no_longer_fits_escapes_its_clip_and_is_reported(tmp_path):
    cell = b"q 15 195 80 18 re W n 0 0 1 rg\n%b 1 0 0 rg 20 150 200 70 re f Q\n"
    content = b"15 195 80 18 re S " + line("Next", 100) + line("Under", 20, 184)
    source = drawn(
        tmp_path, content + cell.replace(b"20 150 200 70", b"90 150 99 70") % line("Cell")
    )
    result = retype(source, "Cell", "Cell with far too many words for it")
    assert result.codes == {"text_overflows"}
    assert bounds_of(picture(result.path, dpi=144), BLUE)[3] > 2 * 125
    assert bounds_of(picture(result.path), RED) == bounds_of(picture(source), RED)


def test_the_rest_of_a_text_object_stays_to_the_pixel(tmp_path):
    content = (
        b"BT /F 10 Tf 14 TL 90 Tz 0.3 Tc 2 Tw 20.1 250 Td [(Item one) -9000 (12.50)] TJ "
        b"(Second line here) ' 0 -60 TD (Far below) Tj T* (and further) Tj ET"
    )
    source = drawn(tmp_path, content)
    result = retype(source, "one", "number 1").path
    changed = ImageChops.difference(picture(source, dpi=144), picture(result, dpi=144)).getbbox()
    assert changed[0] > 80
    assert changed[2] < 180
    assert changed[3] < 106
    assert "Item number 1" in page_texts(result)[0]


def test_new_words_are_under_the_old_tag_and_a_shared_form_is_copied(tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    footer = {"/X": drawing.form(line("Old footer", y=20))}
    tagged = b"/P <</MCID 0>> BDC " + line("Due in March") + b"EMC /X Do"
    drawing.tag(drawing.page(tagged, XObject=footer), 0, ActualText="Due in March")
    drawing.page(b"/X Do", XObject=footer)
    source = drawing.save()
    result = apply(source, retyping(source, "March", "June"), retyping(source, "Old", "New")).path
    assert page_texts(result) == ["Due in June New footer", "Old footer"]
    assert not holds(result, "March")
    with pikepdf.open(result) as pdf:
        operators = [str(it.operator) for it in pikepdf.parse_content_stream(pdf.pages[0])]
        assert pdf.Root.StructTreeRoot.K[0].K == 0
    assert "TJ" not in operators[operators.index("EMC") :]


def test_a_broken_word_is_made_whole_and_a_real_hyphen_stays(tmp_path):
    rows = [
        "The committee has made a well-",
        "known choice for the whole commit-",
        "tee to follow.",
    ]
    content = b"".join(line(row, y=200 - 14 * n) for n, row in enumerate(rows))
    source = drawn(tmp_path, content + line("It is well-known.", y=100))
    result = retype(source, "The committee has", "We").path
    assert "We made a well-known choice for the whole committee to follow." in page_texts(result)[0]


def test_a_paragraph_can_be_moved_and_narrowed(tmp_path):
    source = lease(tmp_path / "a.pdf")
    box = {"left": 200, "top": 200, "width": 150, "height": 60}
    result = picture(retype(source, "tenant", "tenant", box=box).path)
    assert not ink(result, (0, 60, 400, 160))
    left, top, right, _bottom = ink(result, (0, 190, 400, 400))
    assert (left, top) == pytest.approx((200, 201), abs=2)
    assert right <= 351


def test_the_preview_is_what_is_saved(tmp_path):
    source = lease(tmp_path / "a.pdf", rotation=270)
    edit = retyping(source, "tenant", "lodger, with Ω,")
    patch = ask("edit_text", "edited_page", source, edits=[edit], scale=1)["patch"]
    shown = Image.frombytes("RGBA", (patch["width"], patch["height"]), patch["pixels"])
    left, top = (round(patch["box"][key]) for key in ("left", "top"))
    saved = picture(apply(source, edit).path).crop(
        (left, top, left + shown.width, top + shown.height)
    )
    assert bounds_of(shown.convert("RGB"), RED) == pytest.approx(bounds_of(saved, RED), abs=6)
    assert ink(shown.convert("RGB")) == pytest.approx(ink(saved), abs=2)


@pytest.fixture
def illustrated(tmp_path):
    """Half of a picture is clipped off, and a black bar is drawn after it."""
    drawing = Drawing(tmp_path / "a.pdf")
    image = drawing.image(Image.new("RGB", (4, 4), RED))
    content = b"/Figure <</MCID 0>> BDC q 20 200 40 80 re W n 80 0 0 80 20 200 cm /I Do Q EMC"
    drawing.tag(drawing.page(content + b" 0 80 300 10 re f", XObject={"/I": image}), 0, Alt="Barn")
    return drawing.save()


def test_a_picture_keeps_its_crop_its_depth_and_its_description(illustrated):
    assert parts(illustrated)["pictures"] == [{"left": 20, "top": 20, "width": 40, "height": 80}]
    box = {"left": 150, "top": 150, "width": 60, "height": 120}
    result = apply(illustrated, {"kind": "picture", "page": 0, "index": 0, "box": box}).path
    assert bounds_of(picture(result), RED) == pytest.approx((150, 150, 210, 270), abs=1)
    assert picture(result).getpixel((180, 215)) == (0, 0, 0)
    assert holds(result, "Barn")


def test_a_replaced_or_deleted_picture_is_gone(illustrated):
    edit = {"kind": "picture", "page": 0, "index": 0}
    assert images_in(apply(illustrated, {**edit, "is_deleted": True}).path) == []
    Image.new("RGB", (8, 8), BLUE).save(png := io.BytesIO(), "PNG")
    pictures = {"new": base64.b64encode(png.getvalue()).decode()}
    result = apply(illustrated, {**edit, "picture": "new"}, pictures=pictures).path
    assert [it.size for it in images_in(result)] == [(8, 8)]
    assert bounds_of(picture(result), BLUE) == pytest.approx((20, 40, 60, 80), abs=1)


def test_what_cannot_be_edited_is_refused(tmp_path):
    source = drawn(tmp_path, line("Shown") + b"3 Tr " + line("Recognised", y=100))
    assert passages(source) == ["Shown"]
    for edits in ([], [{"kind": "text", "page": 0, "index": 1, "text": "x"}]):
        with pytest.raises(InvalidInput):
            apply(source, *edits)
    with pytest.raises(InvalidInput, match="taller than its page"):
        retype(source, "Shown", "word\n" * 40)


SENTENCES = st.lists(st.sampled_from(["a", "an", "tan", "é", " ", " ", ",", "\n"])).map("".join)


@given(SENTENCES, SENTENCES)
def test_splices_turn_one_text_into_the_other(old, new):
    text = old
    for start, end, typed in reversed(list(splices_between(old, new))):
        text = text[:start] + typed + text[end:]
    assert text == new


@settings(max_examples=15)
@given(st.data())
def test_any_retyping_reads_back(tmp_path_factory, data):
    source = lease(tmp_path_factory.mktemp("lease") / "a.pdf", alignment=4)
    edit = retyping(source, "tenant", "tenant")
    start, end = sorted(data.draw(st.integers(0, len(edit["text"]))) for _end in range(2))
    edit["text"] = (
        edit["text"][:start] + data.draw(SENTENCES)[:20].replace("\n", " ") + edit["text"][end:]
    )
    read = page_texts(run_tool("edit_text", source, edits={"f1": [edit]}).path)[0]
    assert read.replace(" ", "") == f"Heading{edit['text']}Signedbelow".replace(" ", "")
