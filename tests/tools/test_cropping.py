"""What is cut off leaves the file, and what stays looks as it did."""

import io
import random
import zlib

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops, ImageFilter

from lembar.pdf.content import rewriter
from tests.support.documents import editing
from tests.support.drawn_pages import SIDE, Drawing, helvetica, images_in, line
from tests.support.readers import assert_sound, field_values, holds, page_texts, picture
from tests.support.running import run_tool

CUT = {"left": "100pt", "bottom": "100pt"}
WHOLE_PAGE = b"q 300 0 0 300 0 0 cm /I Do Q"


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def difference(one, other):
    return max(high for _low, high in ImageChops.difference(one, other).getextrema())


def uncropped(path, *, unclipped=False):
    with pikepdf.open(path) as pdf:
        page = pdf.pages[0]
        page.MediaBox = page.CropBox = [0, 0, SIDE, SIDE]
        if unclipped:
            page.Contents[0].write(b"q")
        pdf.save(whole := path.with_suffix(".whole.pdf"))
    return picture(whole)


def is_blank_beyond_the_cut(image, slack=1):
    strips = (0, 0, 100 - slack, SIDE), (0, 200 + slack, SIDE, SIDE)
    return all(image.crop(strip).convert("L").getextrema()[0] > 240 for strip in strips)


def cropped(path, tolerance=0, **options):
    """Checks that it looks as if only hidden, and that uncropping it shows nothing new."""
    result = run_tool("crop_pages", path, **CUT, **options)
    hidden = run_tool("crop_pages", path, **CUT, **options, hide_only=True)
    assert_sound(result.path)
    assert difference(picture(result.path), picture(hidden.path)) <= tolerance
    assert is_blank_beyond_the_cut(uncropped(result.path))
    return result


def photo(mode="RGB", side=SIDE):
    noise = Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))
    return noise.filter(ImageFilter.GaussianBlur(1)).convert(mode)


def coded_image(drawing, data, filter_name, space=Name.DeviceRGB, bits=8, **entries):
    shape = {"Width": SIDE, "Height": SIDE, "BitsPerComponent": bits, "ColorSpace": space}
    return drawing.pdf.make_stream(data, Subtype=Name.Image, Filter=filter_name, **shape, **entries)


def saved(image, *arguments, **options):
    image.save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


def test_only_hiding_leaves_it_in_the_file_and_says_so(drawing):
    drawing.page(line("hushed", y=20))
    result = run_tool("crop_pages", drawing.save(), **CUT, hide_only=True)
    assert (result.codes, holds(result.path, "hushed")) == ({"content_hidden"}, True)


@pytest.mark.parametrize(
    "content",
    [
        line("hushed Seen", x=61),
        line("Seen", 150) + line("hushed", 150, y=90),
        line("Seen", 150) + b"3 Tr " + line("hushed", 150, y=95),
        line("Seen", 150) + b"/Span <</ActualText (hushed)>> BDC %b EMC" % line("abc", y=20),
        b"BT /F 12 Tf 20 200 Td (hushed) Tj [-4000 (Seen)] TJ ET",
        line("Seen", 150) + b"q 7 Tr %b 0 0 300 300 re f Q" % line("hushed", y=20),
    ],
)
def test_text_that_is_cut_off_goes(drawing, content):
    drawing.page(content)
    result = cropped(drawing.save())
    assert (page_texts(result.path), holds(result.path, "hushed")) == (["Seen"], False)
    assert not result.codes


def test_only_the_glyphs_whose_ink_reaches_over_the_edge_stay(drawing):
    drawing.page(line("ankle", 150, y=82, size=30))
    with pikepdf.open(cropped(drawing.save()).path) as pdf:
        (shown,) = (it.operands[0] for it in pikepdf.parse_content_stream(pdf.pages[0], "TJ"))
        assert [str(it) for it in shown if isinstance(it, pikepdf.String)] == ["kl"]


def test_a_page_whose_text_would_move_becomes_a_picture(drawing, monkeypatch):
    glyphs = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType0, BaseFont=Name("/HeiseiMin-W3"))
    glyphs.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="Japan1", Supplement=2)
    font = helvetica()
    font.Subtype, font.Encoding, font.DescendantFonts = Name.Type0, Name("/90ms-RKSJ-H"), [glyphs]
    drawing.page(line("hushed" + " " * 30 + "Seen"), Font={"/F": font})
    monkeypatch.setattr(rewriter, "with_only_glyphs", lambda *arguments: b"(Seen) Tj")
    result = run_tool("crop_pages", drawing.save(), **CUT)
    assert (result.codes, holds(result.path, "hushed")) == ({"pages_rasterised"}, False)


@pytest.mark.parametrize(
    "content",
    [
        b"20 20 m 20 280 280 280 280 20 c f",
        b"3 w 10 10 m 50 90 l 20 150 l 250 250 l 280 20 l 200 10 l S",
        b"10 10 m 280 150 l 20 280 l B",
        b"20 20 200 200 re 60 60 100 100 re f*",
        b"20 20 m 280 60 l 150 290 l W n 0 0 1 rg 10 10 280 250 re f",
        b"10 10 m 60 10 l 60 60 l W n 0 0 300 300 re f",
        b"20 w 20 92 m 280 92 l S",
        b"[9 5] 0 d 2 w 10 200 m 40 250 l 60 150 l 80 200 l 200 210 l 190 20 l 260 280 l S",
    ],
)
def test_a_shape_keeps_the_part_that_shows(drawing, content):
    drawing.page(content + b" 1 w 31.25 31.25 m 41 77 l 55 20 l S")
    assert not holds(cropped(drawing.save(), tolerance=70).path, "31.25")


def test_a_line_that_leaves_the_page_loses_its_course_out_there(drawing):
    drawing.page(b"140 150 m 150 60 l 170 20 l 190 70 l 210 20 l 230 60 l 240 150 l S")
    result = cropped(drawing.save(), tolerance=70)
    assert is_blank_beyond_the_cut(uncropped(result.path, unclipped=True), 8)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.integers(5, 295), min_size=6, max_size=6), min_size=1, max_size=3),
    st.sampled_from([b"f", b"f*", b"S", b"b"]),
)
def test_any_curve_looks_the_same(tmp_path_factory, curves, painter):
    drawing = Drawing(tmp_path_factory.mktemp("curve") / "a.pdf")
    drawn = b" ".join(b"%d %d %d %d %d %d c" % tuple(it) for it in curves)
    drawing.page(b"1 j 50 150 m %b %b" % (drawn, painter))
    results = (run_tool("crop_pages", drawing.save(), **CUT, hide_only=it) for it in (True, False))
    assert difference(*(picture(it.path).reduce(4) for it in results)) < 40


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_jpeg_is_cut_and_keeps_its_colour_space(drawing, mode):
    jpeg, space = saved(photo(mode), "JPEG"), Name(f"/Device{ {'L': 'Gray'}.get(mode, mode) }")
    drawing.page(WHOLE_PAGE, XObject={"/I": coded_image(drawing, jpeg, Name.DCTDecode, space)})
    result = cropped(drawing.save(), tolerance=45)
    assert len(images_in(result.path)[0].crop((0, 0, 78, SIDE)).getcolors()) == 1
    with pikepdf.open(result.path) as pdf:
        assert [it.ColorSpace for it in pdf.pages[0].Resources.XObject.values()] == [space]
    assert result.codes == {"pictures_recoded"}


def test_nothing_is_left_in_the_blocks_that_the_edge_runs_through(drawing):
    sheet = Image.new("L", (SIDE, SIDE), 255)
    sheet.paste(0, (0, 204, SIDE, SIDE))
    image = coded_image(drawing, saved(sheet, "JPEG", quality=95), Name.DCTDecode, Name.DeviceGray)
    drawing.page(WHOLE_PAGE, XObject={"/I": image})
    (left,) = images_in(cropped(drawing.save(), tolerance=9).path)
    assert left.convert("L").getextrema()[0] > 240


def png_rows(image):
    png = saved(image, "PNG", optimize=False)
    start = png.index(b"IDAT") + 4
    data = b""
    while png[start - 4 : start] == b"IDAT":
        length = int.from_bytes(png[start - 8 : start - 4])
        data, start = data + png[start : start + length], start + length + 12
    return data


def fax(image):
    tiff = saved(image, "TIFF", compression="group4", strip_size=1 << 20)
    with Image.open(io.BytesIO(tiff)) as file:
        return tiff[file.tag_v2[273][0] :][: file.tag_v2[279][0]]


@pytest.mark.parametrize("kind", ["plain", "predicted", "one bit", "fax", "masked"])
def test_other_pictures_keep_their_very_samples(drawing, kind):
    if kind == "predicted":
        rows = Dictionary(Predictor=15, Colors=3, Columns=SIDE)
        image = coded_image(drawing, png_rows(photo()), Name.FlateDecode, DecodeParms=rows)
    elif kind == "one bit":
        data = zlib.compress(photo("1").tobytes())
        image = coded_image(drawing, data, Name.FlateDecode, Name.DeviceGray, 1)
    elif kind == "fax":
        image = coded_image(drawing, fax(photo("1")), Name.CCITTFaxDecode, Name.DeviceGray, 1)
        image.DecodeParms = Dictionary(K=-1, Columns=SIDE, BlackIs1=True)
    else:
        masks = {"SMask": drawing.image(photo("L", 150))} if kind == "masked" else {}
        image = drawing.image(photo(), **masks)
    drawing.page(WHOLE_PAGE, XObject={"/I": image})
    result = cropped(drawing.save())
    beyond = uncropped(result.path, unclipped=True).crop((0, 0, 90, SIDE))
    assert len(beyond.getcolors()) == 1
    if kind == "masked":
        assert all(len(it.crop((0, 0, 40, 99)).getcolors()) == 1 for it in images_in(result.path))


@pytest.mark.parametrize("has_margins", [False, True])
def test_jpeg_2000_is_saved_anew_only_if_something_is_cut_off(drawing, has_margins):
    sheet = Image.new("RGB", (SIDE, SIDE), "white")
    sheet.paste(photo(), (120, -120) if has_margins else (0, 0))
    image = coded_image(drawing, saved(sheet, "JPEG2000"), Name.JPXDecode)
    drawing.page(WHOLE_PAGE, XObject={"/I": image})
    result = cropped(drawing.save(), tolerance=0 if has_margins else 60)
    assert ("pictures_recoded" in result.codes) != has_margins
    assert is_blank_beyond_the_cut(images_in(result.path)[0], 16)


def test_a_turned_picture_loses_its_corners(drawing):
    drawing.page(b"200 200 -200 200 150 -50 cm /I Do", XObject={"/I": drawing.image(photo())})
    assert is_blank_beyond_the_cut(uncropped(cropped(drawing.save()).path, unclipped=True), 6)


def test_what_another_page_shares_stays_whole_there(drawing):
    shared = {"/X": drawing.form(line("hushed Seen", x=61)), "/I": drawing.image(photo())}
    for _page in range(2):
        drawing.page(WHOLE_PAGE + b" /X Do", XObject=shared)
    result = cropped(drawing.save(), pages="1").path
    assert page_texts(result) == ["Seen", "hushed Seen"]
    assert difference(picture(result, 2), picture(drawing.path, 2)) == 0
    assert not holds(run_tool("extract_pages", result, pages="1").path, "hushed")


def test_pages_that_share_a_form_and_a_background_share_their_copies(drawing):
    shared = {"/X": drawing.form(line("hushed Seen", x=61)), "/I": drawing.image(photo())}
    for number in range(12):
        drawing.page(b"q 1 0 0 1 %d 0 cm %b Q /X Do" % (number, WHOLE_PAGE), XObject=shared)
    with pikepdf.open(cropped(drawing.save()).path) as pdf:
        streams = [it for it in pdf.objects if isinstance(it, pikepdf.Stream) and "/Subtype" in it]
        assert sorted(str(it.Subtype) for it in streams) == ["/Form", "/Image"]


@pytest.mark.parametrize("painted", [b"0 0 300 300", b"0 0 300 50"])
def test_a_pattern_of_one_tile_and_a_soft_mask_are_cut_too(drawing, painted):
    tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 300, "YStep": 300}
    tile = drawing.form(line("hushed", y=20) + line("Seen", 150), tiling)
    del tile["/Subtype"]
    group = drawing.form(b"1 g " + line("hushed", y=60), {"Group": Dictionary(S=Name.Transparency)})
    drawing.page(
        b"q /M gs 0 0 300 300 re f Q /Pattern cs /P scn %b re f" % painted,
        Pattern={"/P": tile},
        ExtGState={"/M": Dictionary(SMask=Dictionary(S=Name.Luminosity, G=group))},
    )
    assert not holds(cropped(drawing.save()).path, "hushed")


def test_comments_fields_descriptions_and_thumbnails_go_with_what_is_cut_off(drawing):
    page = drawing.page(b"/P <</MCID 0>> BDC %b EMC" % line("abc", y=20))
    page.Thumb = page.PieceInfo = drawing.pdf.make_stream(b"hushed")
    drawing.tag(page, 0, ActualText="hushed")
    drawing.annotate(page, "Text", Contents="hushed")
    gone = drawing.annotate(page, "Widget", FT=Name.Tx, T="gone", V="hushed")
    kept = drawing.annotate(page, "Widget", (150, 150, 250, 170), FT=Name.Tx, T="kept", V="Seen")
    drawing.pdf.Root.AcroForm = Dictionary(Fields=[gone, kept], XFA=page.Thumb)
    result = cropped(drawing.save())
    assert (holds(result.path, "hushed"), field_values(result.path)) == (False, {"kept": "Seen"})
    assert result.codes == {"annotations_removed", "descriptions_removed", "xfa_removed"}


@pytest.mark.parametrize(
    ("kind", "entries"),
    [
        ("Widget", {"FT": Name.Tx, "T": "who", "V": "hushed Seen"}),
        ("FreeText", {"Contents": "hushed"}),
    ],
)
def test_one_whose_words_the_edge_runs_through_keeps_only_its_look(drawing, kind, entries):
    look = Dictionary(N=drawing.form(line("hushed Seen", x=58)))
    drawing.annotate(drawing.page(b""), kind, (0, 0, SIDE, SIDE), AP=look, F=4, **entries)
    result = cropped(drawing.save())
    assert (page_texts(result.path), holds(result.path, "hushed")) == (["Seen"], False)


def test_so_does_one_that_viewers_draw_from_its_value(drawing):
    entries = {"FT": Name.Tx, "T": "who", "V": "hushed Seen", "DA": "/Helv 12 Tf 0 g"}
    drawing.annotate(drawing.page(b""), "Widget", (56, 150, 250, 170), **entries)
    result = run_tool("crop_pages", drawing.save(), **CUT).path
    assert (page_texts(result), holds(result, "hushed")) == (["Seen"], False)


def test_a_field_whose_words_all_show_stays_a_field(drawing):
    look = Dictionary(N=drawing.form(b"0.5 g 0 0 300 300 re f 0 g " + line("Seen", 150)))
    entries = {"FT": Name.Tx, "T": "who", "V": "Seen", "AP": look}
    drawing.annotate(drawing.page(b""), "Widget", (0, 0, SIDE, SIDE), **entries)
    assert field_values(cropped(drawing.save()).path) == {"who": "Seen"}


def test_neither_half_holds_the_other_and_each_has_its_own_tags(drawing):
    spans = (
        b"/P <</MCID %d>> BDC %b EMC" % it for it in enumerate([line("left"), line("right", 200)])
    )
    page = drawing.page(
        WHOLE_PAGE + b" " + b" ".join(spans), XObject={"/I": drawing.image(photo())}
    )
    tags = [drawing.tag(page, at, Alt=f"said {it}") for at, it in enumerate(["left", "right"])]
    root = drawing.pdf.Root.StructTreeRoot
    root.K, root.ParentTree, page.StructParents = tags, Dictionary(Nums=[0, tags]), 0
    tags[0].P = tags[1].P = root
    result = run_tool("halve_pages", drawing.save())
    assert not result.codes
    for number, (own, other) in enumerate([("left", "right"), ("right", "left")], 1):
        half = run_tool("extract_pages", result.path, pages=str(number)).path
        assert (page_texts(half), holds(half, other), holds(half, f"said {own}")) == (
            [own],
            False,
            True,
        )
        (image,) = images_in(half)
        assert (
            len(image.crop((160, 0, 300, 300) if number == 1 else (0, 0, 140, 300)).getcolors())
            == 1
        )


def test_a_field_across_the_middle_shows_on_both_halves(drawing):
    look = Dictionary(N=drawing.form(line("left") + line("right", 200)))
    entries = {"FT": Name.Tx, "T": "who", "V": "left right", "AP": look}
    drawing.annotate(drawing.page(b""), "Widget", (0, 0, SIDE, SIDE), **entries)
    assert page_texts(run_tool("halve_pages", drawing.save()).path) == ["left", "right"]


@pytest.mark.parametrize("tool", ["resize_pages", "n_up_pdf", "make_booklet", "overlay_pdf"])
def test_what_another_program_cropped_away_can_be_neither_seen_nor_found(drawing, tmp_path, tool):
    page = drawing.page(line("hushed Seen", x=61) + b"1 0 0 rg 0 0 300 90 re f")
    look = Dictionary(N=drawing.form(b"1 0 0 rg 0 0 300 90 re f"))
    drawing.annotate(page, "Stamp", (0, 0, SIDE, SIDE), AP=look)
    page.CropBox = [100, 100, SIDE, SIDE]
    if tool == "overlay_pdf":
        with editing(blank := Drawing(tmp_path / "b.pdf").save()) as pdf:
            pdf.add_blank_page()
        result = run_tool(tool, blank, overlay=drawing.save()).path
    else:
        result = run_tool(tool, drawing.save()).path
    red, green, _blue = picture(result).split()
    assert ImageChops.difference(red, green).getbbox() is None
    assert (page_texts(result)[0], holds(result, "hushed")) == ("Seen", False)


@pytest.mark.parametrize(("tool", "options"), [("crop_pages", CUT), ("halve_pages", {})])
def test_a_locked_file_is_cut_too(drawing, tool, options):
    drawing.page(
        WHOLE_PAGE + b" " + line("hushed Seen", x=61), XObject={"/I": drawing.image(photo())}
    )
    drawing.pdf.save(drawing.path, encryption=pikepdf.Encryption(user="horse", owner="stable"))
    result = run_tool(tool, drawing.path, password="horse", **options)
    with pikepdf.open(result.path, password="horse") as pdf:
        del pdf.pages[:-1]
        pdf.save(drawing.path)
    assert not holds(drawing.path, "hushed")
    assert len(images_in(drawing.path)[0].crop((0, 0, 95, SIDE)).getcolors()) == 1
