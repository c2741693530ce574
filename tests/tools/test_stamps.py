from datetime import date

import msgspec
import pikepdf
import pytest
from PIL import Image

from lembar.base.errors import DamagedFile, InvalidInput, Refusal
from tests.support import readers
from tests.support.documents import book, claiming, editing, form, numbered
from tests.support.drawn_pages import Drawing
from tests.support.marked_pages import BLUE, RED, awkward, changed_box, colour_box, spotted
from tests.support.readers import assert_sound, bookmarks, links, page_texts, picture
from tests.support.running import run_tool


def test_numbers_are_upright_and_inside_the_crop_box_at_every_rotation(tmp_path):
    source = awkward(tmp_path / "a.pdf")
    options = {"format": "Page {n} of {total}", "position": "bottom_right"}
    result = run_tool("add_page_numbers", source, **options).path
    assert page_texts(result) == [f"Page {n} of 4" for n in range(1, 5)]
    for page in range(1, 5):
        left, top, right, bottom = changed_box(source, result, page)
        assert 0.7 < left < right < 0.96
        assert 0.9 < top < bottom < 0.96
        assert right - left > 3 * (bottom - top)


@pytest.mark.parametrize(
    "content",
    [
        b"1 0 0 -1 0 1400 cm",
        b"0 1 1 0 0 0 cm q 3 0 0 3 0 0 cm q 0 0 1 1 re W n",
        b"Q Q 1 0 0 -1 0 1400 cm q",
        b"0.1 0 0 0.1 0 0 cm q BT 3 Tr 50 Tz",
        b"/OC /Off BDC",
        b"2 0 0 2 0 0 cm q /Span <</Alt ( Q (\\) Q ) )>> BDC EMC /Q MP % Q",
        b"2 0 0 2 0 0 cm q BI /W 4 /H 1 /BPC 8 /CS /G ID  Q (\nEI",
        b"2 0 0 2 0 0 cm BT (cut off in a stri",
        b"2 0 0 2 0 0 cm ) ] Tc Tc",
    ],
)
def test_nothing_that_a_page_leaves_open_reaches_a_stamp(tmp_path, content):
    source = awkward(tmp_path / "a.pdf", content, [0])
    with editing(source) as pdf:
        layer = pdf.make_indirect({"/Type": pikepdf.Name.OCG, "/Name": "Off"})
        pdf.Root.OCProperties = {"/OCGs": [layer], "/D": {"/OFF": [layer]}}
        pdf.pages[0].Resources = {"/Properties": {"/Off": layer}}
    plain = awkward(tmp_path / "plain.pdf", b"", [0])
    stamped, expected = (run_tool("add_watermark", it, text="Up").path for it in (source, plain))
    assert picture(stamped).tobytes() == picture(expected).tobytes()


def test_sizes_are_in_points_whatever_the_user_unit(tmp_path):
    small = numbered(tmp_path / "small.pdf", 1, size=(300, 400))
    with editing(small) as pdf:
        pdf.pages[0].UserUnit = 2
    large = numbered(tmp_path / "large.pdf", 1, size=(600, 800))
    boxes = [
        changed_box(it, run_tool("add_page_numbers", it, size="60", position="top_right").path)
        for it in (small, large)
    ]
    assert boxes[0] == pytest.approx(boxes[1], abs=0.01)


def test_stamping_leaves_streams_and_structure_alone_and_is_an_artifact(tmp_path):
    source = book(tmp_path / "a.pdf")
    result = run_tool("add_page_numbers", source).path
    assert_sound(result)
    assert (bookmarks(result), links(result)) == (bookmarks(source), links(source))
    with pikepdf.open(source) as before, pikepdf.open(result) as after:
        _opening, own, stamp = after.pages[0].Contents
        assert own.read_raw_bytes() == before.pages[0].Contents.read_raw_bytes()
        assert b"/Artifact" in stamp.read_bytes()


def test_a_stamped_file_can_be_stamped_again(tmp_path):
    once = run_tool("add_page_numbers", numbered(tmp_path / "a.pdf", 1), format="one {n}").path
    twice = run_tool("add_page_numbers", once, format="two {n}", position="top_right").path
    assert page_texts(twice) == ["two 1 Leaf 1 one 1"]


def test_numbering_starts_on_the_first_chosen_page(tmp_path):
    source = numbered(tmp_path / "a.pdf")
    result = run_tool("add_page_numbers", source, pages="3-2", start=5, format="{{{ N }/{total}}}")
    assert page_texts(result.path) == ["Leaf 1", "Leaf 2 {5/6}", "Leaf 3 {6/6}"]


def test_bates_numbers_run_on_through_a_batch(tmp_path):
    files = numbered(tmp_path / "a.pdf", 2), numbered(tmp_path / "b.pdf", 1)
    options = {"prefix": "ACME-", "digits": 4, "format": "{n} of {total}"}
    result = run_tool("add_page_numbers", *files, run_on=True, **options)
    assert page_texts(result.paths[1]) == ["Leaf 1 ACME-0003 of 0003"]
    assert msgspec.to_builtins(result.reports) == [
        {"name": "a.pdf", "first": "ACME-0001", "last": "ACME-0002"},
        {"name": "b.pdf", "first": "ACME-0003", "last": "ACME-0003"},
    ]
    apart = run_tool("add_page_numbers", *files, **options)
    assert page_texts(apart.paths[1]) == ["Leaf 1 ACME-0001 of 0001"]


def test_a_bad_file_stops_numbers_that_run_on(tmp_path):
    (bad := tmp_path / "bad.pdf").write_bytes(b"%PDF-1.7 and no more")
    files = numbered(tmp_path / "a.pdf"), bad, numbered(tmp_path / "b.pdf")
    assert len(run_tool("add_page_numbers", *files).paths) == 2
    with pytest.raises(DamagedFile):
        run_tool("add_page_numbers", *files, run_on=True, format="{n}/{total}")


def test_six_slots_with_their_blanks(tmp_path):
    source = numbered(tmp_path / "報告.pdf", 2)
    top = {"top_left": "{file}", "top_center": "Plan", "top_right": "{date}"}
    bottom = {"bottom_left": "L", "bottom_center": "{page}/{total}", "bottom_right": "R"}
    before = date.today()
    words = set(page_texts(run_tool("add_header_footer", source, **top, **bottom).path)[1].split())
    assert words >= {"報告.pdf", "Plan", "L", "2/2", "R"}
    assert words & {before.isoformat(), date.today().isoformat()}


def test_long_headers_wrap_instead_of_meeting(tmp_path):
    source = awkward(tmp_path / "a.pdf", b"", [0])
    result = run_tool("add_header_footer", source, top_left="left " * 40, top_right="right " * 40)
    assert sorted(page_texts(result.path)[0].split()) == ["left"] * 40 + ["right"] * 40
    assert picture(result.path).crop((247, 0, 253, 650)).getcolors() == [(3900, (255, 255, 255))]


def test_a_file_name_that_cannot_be_set_is_not_quoted_to_an_agent(tmp_path):
    with pytest.raises(Refusal) as refusal:
        run_tool("add_header_footer", numbered(tmp_path / "ሰ.pdf"), top_left="{file}")
    assert refusal.value.code == "missing_glyphs"
    assert "ሰ" not in str(refusal.value.words)


def test_a_watermark_is_centred_on_what_is_seen(tmp_path):
    source = awkward(tmp_path / "a.pdf")
    result = run_tool("add_watermark", source, text="DRAFT", angle=0).path
    for page in range(1, 5):
        left, top, right, bottom = changed_box(source, result, page)
        assert (left + right, top + bottom) == pytest.approx((1, 1), abs=0.03)
        assert right - left > 2 * (bottom - top)


def test_a_watermark_rises_at_its_angle_with_its_colour_and_opacity(tmp_path):
    source = awkward(tmp_path / "a.pdf", b"", [90])
    image = picture(
        run_tool("add_watermark", source, text="IIIIIII", colour="blue", opacity=50).path
    )
    assert image.getextrema()[0][0] == pytest.approx(128, abs=2)
    left_side = image.crop((0, 0, image.width // 3, image.height))
    assert colour_box(left_side, (128, 128, 255))[1] > image.height / 2 - 30


def test_a_tiled_watermark_reaches_every_edge(tmp_path):
    source = awkward(tmp_path / "a.pdf", b"", [0])
    result = run_tool("add_watermark", source, text="COPY", tiled=True).path
    assert changed_box(source, result) == pytest.approx((0, 0, 1, 1), abs=0.04)


@pytest.mark.parametrize(("layer", "colour"), [("over", BLUE), ("under", RED)])
def test_an_image_goes_over_or_under(tmp_path, layer, colour):
    Image.new("RGB", (50, 65), BLUE).save(logo := tmp_path / "logo.png")
    options = {"image": logo, "opacity": 100, "angle": 0, "size": 100, "layer": layer}
    image = picture(run_tool("add_watermark", spotted(tmp_path / "a.pdf"), **options).path)
    assert (image.getpixel((90, 130)), image.getpixel((250, 325))) == (colour, BLUE)


@pytest.mark.parametrize(
    ("tool", "part", "channels", "options", "is_kept"),
    [
        ("add_page_numbers", "1", 4, {}, True),
        ("add_page_numbers", "2", 4, {"colour": "red"}, False),
        ("add_watermark", "2", 3, {"text": "A", "colour": "red"}, True),
        ("add_watermark", "1", 3, {"text": "A"}, False),
    ],
)
def test_a_pdfa_claim_stays_only_while_true(tmp_path, tool, part, channels, options, is_kept):
    source = claiming(numbered(tmp_path / "a.pdf", 1), part)
    with editing(source) as pdf:
        pdf.Root.OutputIntents = [{"/DestOutputProfile": pdf.make_stream(b"", N=channels)}]
    result = run_tool(tool, source, **options)
    with pikepdf.open(result.path) as pdf:
        assert bool(pdf.open_metadata().pdfa_status) == is_kept
    assert ("pdfa_removed" in result.codes) != is_kept


@pytest.mark.parametrize(("repeat", "heads"), [("last", "1222"), ("all", "1212"), ("none", "12")])
def test_an_overlay_repeats_as_asked(tmp_path, repeat, heads):
    overlay = numbered(tmp_path / "head.pdf", 2, word="Head")
    result = run_tool("overlay_pdf", awkward(tmp_path / "a.pdf"), overlay=overlay, repeat=repeat)
    assert page_texts(result.path) == [f"Head {n}" for n in heads] + [""] * (4 - len(heads))


def test_an_overlay_lies_as_it_is_seen(tmp_path):
    overlay = spotted(tmp_path / "head.pdf")
    source = awkward(tmp_path / "a.pdf", rotations=[180, 270, 0, 90])
    result = run_tool("overlay_pdf", source, overlay=overlay).path
    for page in range(1, 5):
        expected = colour_box(picture(overlay, page), RED)
        assert colour_box(picture(result, page), RED) == pytest.approx(expected, abs=1)


def test_an_overlay_keeps_its_look_and_its_hidden_layers(tmp_path):
    overlay = form(tmp_path / "head.pdf")
    with editing(overlay) as pdf:
        layer = pdf.make_indirect({"/Type": pikepdf.Name.OCG, "/Name": "Off"})
        pdf.Root.OCProperties = {"/OCGs": [layer], "/D": {"/OFF": [layer]}}
        pdf.pages[0].Resources.Properties = {"/Off": layer}
        pdf.pages[0].contents_add(b"/OC /Off BDC 1 0 0 rg 0 0 200 120 re f EMC")
    result = run_tool("overlay_pdf", numbered(tmp_path / "a.pdf", 1), overlay=overlay)
    assert "Filled in 1" in page_texts(result.path)[0]
    assert colour_box(picture(result.path), RED) is None
    assert result.codes == {"overlay_flattened"}


@pytest.mark.parametrize(
    ("tool", "options", "at_fault"),
    [
        ("add_page_numbers", {"format": "Page"}, "format"),
        ("add_page_numbers", {"format": "{n} {n.__class__}"}, "format"),
        ("add_page_numbers", {"size": "2"}, "size"),
        ("add_page_numbers", {"colour": "pale"}, "colour"),
        ("add_header_footer", {"top_right": " "}, "top_left"),
        ("add_header_footer", {"bottom_left": "{author}"}, "bottom_left"),
        ("add_watermark", {}, "text"),
        ("add_watermark", {"text": "\u200b"}, "text"),
        ("add_watermark", {"kind": "image"}, "image"),
        ("overlay_pdf", {}, "overlay"),
    ],
)
def test_a_mistake_names_its_option(tmp_path, tool, options, at_fault):
    with pytest.raises(InvalidInput) as mistake:
        run_tool(tool, numbered(tmp_path / "a.pdf", 1), **options)
    assert mistake.value.option == at_fault


@pytest.mark.parametrize(
    "backdrop", [b"1 g 0 0 300 300 re f 0 g ", b"q 300 0 0 300 0 0 cm /I Do Q "]
)
def test_a_watermark_under_a_scan_or_a_background_still_shows(tmp_path, backdrop):
    drawing = Drawing(tmp_path / "a.pdf")
    paper = drawing.image(Image.new("L", (8, 8), 255))
    drawing.page(backdrop + b"140 0 20 300 re f", XObject={"/I": paper})
    options = {"text": "MMMM", "layer": "under", "colour": "red", "opacity": 100, "angle": 0}
    result = run_tool("add_watermark", drawing.save(), **options)
    seen = readers.picture(result.path)
    assert result.codes == {"blended_into_page"}
    assert (255, 0, 0) in {colour for _count, colour in seen.getcolors(90_000)}
    assert seen.crop((142, 0, 158, 300)).getextrema() == ((0, 0),) * 3
