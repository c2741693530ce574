import pikepdf
import pytest

from lembar.base.errors import InvalidInput
from tests.support.documents import book, editing, form, numbered, signed
from tests.support.forms import (
    COMBO,
    FIELD,
    PUSH_BUTTON,
    annotated,
    appearance,
    assert_tags_are_sound,
    changed_area,
    ink,
    parsed,
    widget,
)
from tests.support.pictures import similarity
from tests.support.readers import assert_sound, field_values, holds, links, page_texts, picture
from tests.support.running import run_tool
from tests.support.structured import tag

AREA = "/F 4 /Rect [40 60 200 140]"
QUAD = "/QuadPoints [50 110 190 110 50 90 190 90]"
CORNER_FLAG = b"1 0 0 rg 0 0 10 10 re f 0 0 1 rg 0 6 3 4 re f"


@pytest.fixture
def source(tmp_path):
    return tmp_path / "a.pdf"


def flatten(path, **options):
    return run_tool("flatten_pdf", path, **options)


def subtypes(path):
    with pikepdf.open(path) as pdf:
        return [str(each.Subtype) for page in pdf.pages for each in page.get("/Annots", [])]


def stamped(path, entries=AREA, rotate=0, **form_entries):
    with editing(annotated(path, f"/Subtype /Stamp {entries}", rotate=rotate)) as pdf:
        pdf.pages[0].Annots[0].AP = {"/N": appearance(pdf, CORNER_FLAG, **form_entries)}
    return path


def test_values_and_ticks_look_identical_with_no_fields_left(source):
    result = flatten(form(source)).path
    assert changed_area(picture(source), picture(result)) is None
    assert ink(picture(result), (16, 76, 44, 104)), "the tick is gone"
    assert (field_values(result), subtypes(result)) == ({}, [])
    assert page_texts(result)[0].startswith("Filled in 1")
    assert_sound(result)


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("flags", [4, 4 | 16], ids=["turning", "upright"])
def test_an_appearance_lands_where_viewers_put_it(source, rotate, flags):
    stamped(source, f"/F {flags} /Rect [100 80 160 120]", rotate, Matrix=[0, 2, -2, 0, 30, 7])
    with editing(source) as pdf:
        pdf.pages[0].CropBox = [10, 10, 290, 190]
        pdf.pages[0].Contents = pdf.make_stream(b"1 0 0 -1 0 200 cm q")
    assert ink(picture(source))
    assert changed_area(picture(source), picture(flatten(source).path)) is None


@pytest.mark.parametrize(
    "entries",
    [
        f"/FT /Tx /V (Ada Lovelace) /MK <</BC [0] /BG [1 1 0.8]>> /BS <</W 1>> {FIELD}",
        f"/FT /Ch /Ff {COMBO} /Opt [(Ada Lovelace)] /V (Ada Lovelace) {FIELD}",
        f"/FT /Btn /Ff {PUSH_BUTTON} /MK <</CA (Ada Lovelace)>> {FIELD}",
    ],
)
def test_fields_without_appearances_are_drawn_in_their_own_font(source, entries):
    result = flatten(annotated(source, widget(f"/T (who) {entries}"))).path
    assert page_texts(result) == ["Ada Lovelace"]
    assert ink(picture(result)) == pytest.approx(ink(picture(source)), abs=2)


def test_a_tick_without_an_appearance_is_drawn(source):
    boxes = [("/V /Yes", 20), ("/V /Off", 60)]
    annotated(
        source, *(widget(f"/FT /Btn /T ({x}) {v} /Rect [{x} 20 {x + 20} 40]") for v, x in boxes)
    )
    assert ink(picture(flatten(source).path)) == pytest.approx((23, 164, 37, 176), abs=2)


def test_a_stale_appearance_gives_way_to_the_value(source):
    with editing(form(source, value="Former")) as pdf:
        pdf.Root.AcroForm.NeedAppearances = True
        pdf.pages[0].Annots[0].V = "Ελένη"
    result = flatten(source).path
    assert "Ελένη" in page_texts(result)[0]
    assert not holds(result, "Former")


@pytest.mark.parametrize(
    "entries",
    [
        f"/Highlight /C [1 0.5 0] {QUAD}",
        f"/Underline /C [1 0 0] {QUAD}",
        f"/StrikeOut /C [1 0 0] {QUAD}",
        f"/Squiggly /C [1 0 0] {QUAD}",
        "/Square /C [1 0 0] /IC [0 0 1] /BS <</W 4>> /CA 0.5",
        "/Circle /C [1 0 0] /BS <</W 4>>",
        "/Line /C [1 0 0] /L [60 70 180 130] /BS <</W 2>> /LE [/None /ClosedArrow]",
        "/Polygon /C [1 0 0] /Vertices [50 70 190 70 120 130]",
        "/PolyLine /C [1 0 0] /Vertices [50 70 190 70 120 130]",
        "/Ink /C [0 0 1] /InkList [[50 70 120 130 190 70]]",
        "/FreeText /DA (/Helv 14 Tf 0 g) /Contents (Some words that wrap round)",
    ],
    ids=lambda entries: entries.split()[0],
)
def test_annotations_without_appearances_are_drawn_as_viewers_do(source, entries):
    result = flatten(annotated(source, f"{AREA} /Subtype {entries}")).path
    assert subtypes(result) == []
    assert ink(picture(result)) == pytest.approx(ink(picture(source)), abs=5)
    assert similarity(picture(source), picture(result)) > 0.9


def test_a_highlight_leaves_its_text_readable(source):
    with editing(annotated(source, f"{AREA} /Subtype /Highlight /C [1 1 0] {QUAD}")) as pdf:
        pdf.pages[0].Contents = pdf.make_stream(b"60 95 10 10 re f")
    shown = picture(flatten(source).path)
    assert [shown.getpixel((x, 100)) for x in (65, 100)] == [(0, 0, 0), (255, 255, 0)]


@pytest.mark.parametrize("flags", [2, 32])
def test_what_was_hidden_stays_unseen(source, flags):
    result = flatten(stamped(source, f"/F {flags} /Rect [40 60 200 140]"))
    assert ink(picture(result.path)) is None
    assert result.codes == {"hidden_removed"}


@pytest.mark.parametrize(("flags", "codes"), [(0, {"now_printed"}), (4, set())])
def test_it_tells_of_what_did_not_print_before(source, flags, codes):
    assert flatten(stamped(source, f"/F {flags} /Rect [40 60 200 140]")).codes == codes


def test_an_annotation_stays_on_its_layer(source):
    with editing(stamped(source)) as pdf:
        layer = pdf.pages[0].Annots[0].OC = pdf.make_indirect(parsed("/Type /OCG /Name (Notes)"))
        pdf.Root.OCProperties = {"/OCGs": [layer], "/D": {"/OFF": [layer]}}
    result = flatten(source).path
    assert ink(picture(result)) is None
    with editing(result) as pdf:
        pdf.Root.OCProperties.D.OFF = []
    assert ink(picture(result))


def test_links_stay_and_a_button_that_leads_somewhere_becomes_one(source):
    with editing(book(source, 2)) as pdf:
        button = parsed(widget(f"/FT /Btn /Ff {PUSH_BUTTON} /T (next) {FIELD}"))
        button.A = {"/S": pikepdf.Name.GoTo, "/D": [pdf.pages[1].obj, pikepdf.Name.Fit]}
        pdf.pages[0].Annots.append(pdf.make_indirect(button))
        pdf.Root.AcroForm = {"/Fields": [pdf.pages[0].Annots[-1]]}
    assert links(flatten(source).path) == [(0, 1), (0, 1), (1, 0)]


def test_forms_and_annotations_can_be_flattened_apart(source):
    annotated(source, widget(f"/FT /Tx /T (who) /V (Ada) {FIELD}"), f"/Subtype /Square {AREA}")
    assert subtypes(flatten(source, annotations=False).path) == ["/Square"]
    assert field_values(flatten(source, forms=False).path) == {"who": "Ada"}
    with pytest.raises(InvalidInput, match="Choose"):
        flatten(source, forms=False, annotations=False)


def test_tags_follow_their_annotations_into_the_page(source):
    with editing(form(source, pages=2)) as pdf:
        pdf.pages[1].Annots[0].F = 2
    result = flatten(tag(source)).path
    assert_tags_are_sound(result)
    with pikepdf.open(result) as pdf:
        assert len(pdf.Root.StructTreeRoot.K.K) == 2 + 3


def test_what_no_page_can_show_is_saved_or_reported(source):
    annotated(
        source,
        "/Subtype /Text /F 4 /Contents (A remark) /Rect [10 10 30 30]",
        "/Subtype /FileAttachment /F 4 /Rect [50 10 70 30]",
        f"/Subtype /Redact {AREA}",
    )
    with editing(source) as pdf:
        pinned = pikepdf.AttachedFileSpec(pdf, b"figures", filename="data.csv")
        pdf.pages[0].Annots[1].FS = pinned.obj
    result = flatten(source)
    assert result.codes == {"comments_removed", "attachments_moved", "annotations_kept"}
    assert subtypes(result.path) == ["/Redact"]
    with pikepdf.open(result.path) as pdf:
        assert pdf.attachments["data.csv"].get_file().read_bytes() == b"figures"


def test_a_digital_signature_does_not_go_in_silence(source):
    assert "signature_removed" in flatten(signed(numbered(source))).codes


def test_a_plain_file_is_said_to_have_nothing_to_flatten(source):
    assert flatten(numbered(source)).codes == {"nothing_to_flatten"}
