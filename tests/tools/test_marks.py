"""Signing and annotating, which place the same kinds of mark."""

import base64
import io

import pikepdf
import pytest
from PIL import Image

from lembar.base.errors import InvalidInput, Refusal
from tests.support.documents import claiming, editing, numbered
from tests.support.drawings import bounds_of, landmarks
from tests.support.forms import annotated, appearance, assert_tags_are_sound, changed_area, widget
from tests.support.pictures import flag
from tests.support.readers import assert_sound, page_texts, picture
from tests.support.running import ask, run_tool
from tests.support.scans import word_boxes
from tests.support.structured import tag

BOX = {"left": 160, "top": 180, "width": 120, "height": 60}
EDGES = (160, 180, 280, 240)
LOOKS = {
    "/FreeText": {"kind": "text", "text": "Wrapped words (in a box)", "size": 14},
    "/Stamp": {"kind": "image", "picture": "flag"},
    "/Highlight": {"kind": "highlight", "colour": "#ff8800"},
    "/Square": {"kind": "box", "thickness": 3},
    "/Circle": {"kind": "box", "is_round": True},
    "/Line": {"kind": "strokes", "tool": "line", "strokes": [[[0, 0], [1, 1]]]},
    "/Ink": {"kind": "strokes", "strokes": [[[0, 1], [0.2, 0], [1, 0.1]], [[0.5, 0.5]]]},
}
TYPED = {"kind": "label", "text": "Ada Lovelace", "style": "handwriting"}


@pytest.fixture
def source(tmp_path):
    return landmarks(tmp_path / "a.pdf")


def place(tool, path, *looks, pages=(0,), **options):
    marks = [{"page": page, "box": BOX, **look} for page in pages for look in looks]
    png = io.BytesIO()
    flag().save(png, "PNG")
    pictures = {"flag": base64.b64encode(png.getvalue()).decode()}
    return run_tool(tool, path, marks={"f1": marks}, pictures=pictures, **options)


@pytest.mark.parametrize("subtype", LOOKS)
def test_a_mark_looks_the_same_at_every_rotation_as_annotation_or_burnt_in(source, subtype):
    with editing(source) as pdf:
        for page in pdf.pages:
            page.Contents = pdf.make_stream(b"2 0 0 -2 0 900 cm q")
    results = [
        place("annotate_pdf", source, LOOKS[subtype], pages=range(4), burn_in=burn_in).path
        for burn_in in (False, True)
    ]
    areas = [
        changed_area(picture(source, page), picture(result, page))
        for result in results
        for page in range(1, 5)
    ]
    expected = (160, 183, 262, 215) if subtype == "/FreeText" else EDGES
    assert areas == [pytest.approx(expected, abs=2)] * 8
    with pikepdf.open(results[0]) as annotated, pikepdf.open(results[1]) as burnt:
        (annotation,) = annotated.pages[1].Annots
        assert (annotation.Subtype, annotation.F) == (subtype, 4)
        assert annotation.AP.N.read_bytes()
        assert "/Annots" not in burnt.pages[1]
    assert_sound(results[0])


def test_a_signature_picture_stands_upright_at_every_rotation_and_is_stored_once(source):
    result = place("sign_pdf", source, LOOKS["/Stamp"], pages=range(4))
    for page in range(1, 5):
        top_right = bounds_of(picture(result.path, page), (40, 160, 60))
        assert top_right == pytest.approx((220, 180, 280, 210), abs=2)
    with pikepdf.open(result.path) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert sum(stream.get("/Subtype") == "/Image" for stream in streams) == 1
    assert result.codes == {"not_certified"}


def test_user_units_do_not_change_a_marks_size(tmp_path):
    with editing(source := numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.pages[0].UserUnit = 4
    with pikepdf.open(place("annotate_pdf", source, LOOKS["/Square"]).path) as pdf:
        (square,) = pdf.pages[0].Annots
        assert (list(square.Rect), square.BS.W) == ([40, 782, 70, 797], 0.75)


@pytest.mark.parametrize("name", ["Ada Lovelace", "Иван Петров", "山田太郎"])
def test_a_typed_signature_is_text_that_fits_its_box(source, name):
    result = place("sign_pdf", source, {**TYPED, "text": name}).path
    assert page_texts(result)[0] == name
    left, top, right, bottom = changed_area(picture(source), picture(result))
    assert (left, right) == pytest.approx((160, 280), abs=10)  # Swashes overhang.
    assert 180 <= top < bottom <= 240


def test_the_editors_letters_lie_where_the_saved_ones_do(source):
    look = {"text": "TILE HALL מלה FILE LIFT", "size": 20}
    outline = ask("annotate_pdf", "letters", source, width=BOX["width"], **look)
    numbers = [float(n) for n in outline["path"].translate(str.maketrans("MLQ", "   ")).split()]
    xs, ys = [160 + x for x in numbers[::2]], [180 + y for y in numbers[1::2]]
    result = place("annotate_pdf", source, {"kind": "text", **look}).path
    saved = changed_area(picture(source), picture(result))
    assert saved == pytest.approx((min(xs), min(ys), max(xs), max(ys)), abs=1.5)


@pytest.mark.parametrize("burn_in", [False, True])
def test_marks_join_the_tags_and_claims_are_withdrawn(tmp_path, burn_in):
    source = claiming(tag(numbered(tmp_path / "a.pdf", 2)))
    result = place("annotate_pdf", source, *LOOKS.values(), pages=(0, 1), burn_in=burn_in)
    assert_tags_are_sound(result.path)
    with pikepdf.open(result.path) as pdf:
        assert len(pdf.Root.StructTreeRoot.K.K) == 2 + 2 * len(LOOKS)
    assert result.codes == {"pdfa_removed"}


def test_a_file_of_a_batch_that_was_not_signed_fails_by_itself(source):
    marks = {"f2": [{"page": 0, "box": BOX, **TYPED}]}
    result = run_tool("sign_pdf", source, source, marks=marks)
    assert (len(result.paths), list(result.failed)) == (1, ["f1"])


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ({**TYPED, "page": 9}, "outside"),
        ({**TYPED, "box": {**BOX, "left": 9000}}, "outside"),
        ({**TYPED, "box": {**BOX, "width": 0}}, "outside"),
        ({**TYPED, "text": "  "}, "Nothing is placed"),
        ({"kind": "image", "picture": "other"}, "picture is missing"),
    ],
)
def test_a_mark_that_would_not_show_is_an_error(source, look, cause):
    with pytest.raises(InvalidInput, match=cause):
        place("sign_pdf", source, look)


def test_characters_without_a_font_are_not_quoted_to_an_agent(source):
    with pytest.raises(Refusal) as refusal:
        place("annotate_pdf", source, {"kind": "text", "text": "🐕"})
    assert "🐕" in str(refusal.value.detail)
    assert "🐕" not in str(refusal.value.words)


@pytest.mark.parametrize("look", ["/MK <</BG [0.8 0.8 1]>>", ""], ids=["stated", "only drawn"])
def test_a_signature_shows_over_a_shaded_field_that_stays_a_field(tmp_path, look):
    source = annotated(
        tmp_path / "a.pdf", widget(f"/FT /Tx /T (who) /Rect [20 100 280 180] {look}")
    )
    with editing(source) as pdf:
        pdf.pages[0].Annots[0].AP = {"/N": appearance(pdf, b"0.8 0.8 1 rg 0 0 10 10 re f")}
    mark = {"page": 0, "box": {"left": 40, "top": 30, "width": 120, "height": 60}, **TYPED}
    signed = run_tool("sign_pdf", source, marks={"f1": [mark]}).path
    filled = run_tool("fill_form", signed, values={"f1": {"who": " "}}).path
    in_pdfium = Image.open(run_tool("pdf_to_images", signed, dpi=72).path).convert("RGB")
    for seen in (picture(signed), picture(filled), in_pdfium):
        assert seen.crop((40, 30, 160, 90)).convert("L").getextrema()[0] < 100
    assert picture(signed).getpixel((250, 60)) == (204, 204, 255)


def test_text_that_would_run_off_the_foot_is_moved_up_or_refused(tmp_path):
    source = numbered(tmp_path / "a.pdf", 1, size=(400, 250))
    result = place("annotate_pdf", source, {"kind": "text", "text": "a\nb\nc\nd\ne\nf\nlast"})
    assert result.codes == {"text_moved"}
    assert dict(word_boxes(result.path))["last"][3] <= 250
    with pytest.raises(InvalidInput, match="taller than its page"):
        place("annotate_pdf", source, {"kind": "text", "text": "a\n" * 30})


def test_markup_arrows_and_notes_are_standard_annotations(source):
    area = [[[0, 0], [1, 0], [0, 0.5], [1, 0.5]], [[0, 0.5], [0.5, 0.5], [0, 1], [0.5, 1]]]
    note = {"kind": "note", "text": "Проверить"}
    looks = (
        {"kind": "highlight", "markup": "underline", "areas": area},
        {"kind": "highlight", "markup": "strike_out"},
        {**LOOKS["/Line"], "tool": "arrow"},
        note,
    )
    with pikepdf.open(place("annotate_pdf", source, *looks).path) as pdf:
        underline, strike_out, arrow, comment = pdf.pages[0].Annots
        assert (underline.Subtype, len(underline.QuadPoints)) == ("/Underline", 16)
        assert strike_out.Subtype == "/StrikeOut"
        assert arrow.LE[1] == "/OpenArrow"
        assert (comment.Subtype, comment.Contents) == ("/Text", "Проверить")
    burnt = place("annotate_pdf", source, *looks, burn_in=True)
    with pikepdf.open(burnt.path) as pdf:
        assert [it.Contents for it in pdf.pages[0].Annots] == ["Проверить"]
    assert burnt.codes == {"notes_kept"}
