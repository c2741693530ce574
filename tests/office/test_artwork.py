"""A page's artwork as pictures and shapes, judged in the PowerPoint file that holds them."""

import io

import numpy
import pikepdf
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Dictionary, Name
from PIL import Image, ImageDraw

from lembar.office.artwork.merging import MOST_DRAWINGS
from tests.support import covered_pages
from tests.support.drawings import BLUE, RED, bounds_of
from tests.support.drawn_pages import Drawing, line
from tests.support.judges import printed
from tests.support.office_validity import assert_valid
from tests.support.pictures import flag, photo
from tests.support.readers import picture
from tests.support.running import run_tool

WORDS = line("Some words", y=10)
PLACED = b"q 100 0 0 100 100 100 cm /I Do Q "
CIRCLE = (
    b"200 150 m 200 177.6 177.6 200 150 200 c 122.4 200 100 177.6 100 150 c "
    b"100 122.4 122.4 100 150 100 c 177.6 100 200 122.4 200 150 c h "
)
ROUNDED = (
    b"110 100 m 190 100 l 195.5 100 200 104.5 200 110 c 200 140 l 200 145.5 195.5 150 190 150 c "
    b"110 150 l 104.5 150 100 145.5 100 140 c 100 110 l 100 104.5 104.5 100 110 100 c h "
)
WAVES = b"100 100 m " + b"".join(
    b"%d 180 %d 200 %d 120 c " % (x + 1, x + 3, x + 4) for x in range(100, 200, 4)
)
GRADIENT = Dictionary(
    ShadingType=2,
    ColorSpace=Name.DeviceRGB,
    Coords=[100, 0, 200, 0],
    Extend=[True, True],
    Function=Dictionary(FunctionType=2, Domain=[0, 1], N=1, C0=[1, 0, 0], C1=[0, 0, 1]),
)


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def drawn(drawing, content=None, **resources):
    """All but the text on the first slide, from the back."""
    if content is not None:
        drawing.page(WORDS + content, ExtGState=covered_pages.states(), **resources)
    slide = pptx.Presentation(run_tool("pdf_to_powerpoint", drawing.save()).path).slides[0]
    return [it for it in slide.shapes if it.name.startswith(("Picture", "Shape"))]


def pixels(shape):
    return Image.open(io.BytesIO(shape.image.blob)).convert("RGBA")


def place(shape):
    return [round(it.pt) for it in (shape.left, shape.top, shape.width, shape.height)]


def first(shape, path):
    return next(iter(shape._element.xpath(path)), None)


def jpeg(drawing, image, **options):
    image.save(file := io.BytesIO(), "JPEG", quality=95, **options)
    space = Name.DeviceCMYK if image.mode == "CMYK" else Name.DeviceRGB
    stream = drawing.image(image, ColorSpace=space)
    stream.write(file.getvalue(), filter=Name.DCTDecode)
    return stream


def with_secret():
    """Blue, with a red patch that `PLACED` puts at 140 to 160 each way."""
    image = Image.new("RGB", (200, 200), BLUE)
    image.paste(RED, (80, 80, 120, 120))
    return image


@pytest.mark.parametrize(
    ("path", "geometry", "box"),
    [
        (b"100 100 100 50 re f", "rect", [100, 150, 100, 50]),
        (b"q 100 100 40 40 re W n 100 100 100 50 re f Q", "rect", [100, 160, 40, 40]),
        (CIRCLE + b"B", "ellipse", [100, 100, 100, 100]),
        (ROUNDED + b"f", "roundRect", [100, 150, 100, 50]),
        (b"100 100 m 200 150 l S", "line", [100, 150, 100, 50]),
        (b"100 100 100 1 re f", "line", [100, 200, 100, 0]),
        (b"100 100 m 200 100 l 200 150 l f", None, [100, 150, 100, 50]),
        (b"100 100 m 200 100 l 200 150 l 100 150 l S", None, [100, 150, 100, 50]),
    ],
)
def test_a_simple_path_is_a_shape(drawing, path, geometry, box):
    (shape,) = drawn(drawing, path)
    assert first(shape, ".//a:prstGeom/@prst") == geometry
    assert (first(shape, ".//a:custGeom") is None) == bool(geometry)
    assert place(shape) == box


def test_a_shape_keeps_its_colours_opacity_and_dashes(drawing):
    (shape,) = drawn(drawing, b"/Faint gs 1 0 0 rg 0 0 1 RG 2 w [6 2] 0 d 100 100 100 50 re B")
    assert (str(shape.fill.fore_color.rgb), str(shape.line.color.rgb)) == ("FF0000", "0000FF")
    assert shape._element.xpath(".//a:alpha/@val") == ["40000", "40000"]
    assert (shape.line.width.pt, first(shape, ".//a:ds/@d")) == (2, "300000")


@pytest.mark.parametrize("inner", [b"", b"/Full gs "])
def test_the_opacity_of_a_form_counts_once(drawing, inner):
    form = covered_pages.form(inner + b"100 100 100 50 re f")(drawing)
    (shape,) = drawn(drawing, b"/Faint gs /X Do", XObject=form)
    assert first(shape, ".//a:alpha/@val") == "40000"


def test_a_plain_jpeg_is_kept_as_it_is_but_for_its_exif(drawing):
    exif = Image.Exif()
    exif[315] = "The photographer"
    (shape,) = drawn(drawing, PLACED, XObject={"/I": jpeg(drawing, photo(), exif=exif)})
    assert shape.image.blob == jpeg(drawing, photo()).read_raw_bytes()
    assert place(shape) == [100, 100, 100, 100]


def test_pictures_stand_alone_at_their_own_resolution(drawing):
    content = PLACED + b"q 100 0 0 100 100 200 cm /J Do Q"
    images = {"/I": drawing.image(photo((333, 222))), "/J": drawing.image(photo((333, 222), 2))}
    shapes = drawn(drawing, content, XObject=images)
    assert [pixels(it).convert("RGB") for it in shapes] == [photo((333, 222), n) for n in (1, 2)]


def test_strips_are_one_picture(drawing):
    content = b"".join(b"q 100 0 0 10 100 %d cm /I Do Q " % y for y in range(100, 200, 10))
    (shape,) = drawn(drawing, content, XObject={"/I": drawing.image(photo((300, 30)))})
    assert place(shape) == [100, 100, 100, 100]


def test_a_soft_mask_is_the_alpha_and_keeps_nothing_under_it(drawing):
    mask = Image.new("L", (200, 200), 255)
    mask.paste(0, (80, 80, 120, 120))
    image = drawing.image(with_secret(), SMask=drawing.image(mask))
    (shape,) = drawn(drawing, PLACED, XObject={"/I": image})
    assert pixels(shape).getchannel("A") == mask
    assert bounds_of(pixels(shape), RED) is None


@pytest.mark.parametrize("is_jpeg", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        b"q 100 100 35 100 re W n %b Q" % PLACED,
        b"q 100 100 100 100 re 135 135 30 30 re W* n %b Q" % PLACED,
        b"q 100 0 0 100 265 100 cm /I Do Q",
        PLACED + b"135 135 30 30 re f",
        PLACED + b"1 g 135 135 30 30 re f",
        PLACED + b"30 w 130 150 m 170 150 l S",
        PLACED + b"".join(b"130 %.1f m 170 %.1f l S " % (y / 2, y / 2) for y in range(270, 330)),
        PLACED + b"q 30 0 0 30 135 135 cm /Patch Do Q",
        b"/Multiply gs " + PLACED + b"135 135 30 30 re f",
    ],
    ids=["crop", "clip", "edge", "box", "white", "marker", "scribble", "sticker", "multiplied"],
)
def test_what_is_cropped_or_covered_cannot_be_got_back(drawing, content, is_jpeg):
    secret = jpeg(drawing, with_secret()) if is_jpeg else drawing.image(with_secret())
    patch = drawing.image(
        Image.new("RGB", (9, 9), "green"), SMask=drawing.image(Image.new("L", (9, 9), 255))
    )
    shapes = drawn(drawing, content, XObject={"/I": secret, "/Patch": patch})
    images = [pixels(it) for it in shapes if it.name.startswith("Picture")]
    assert bounds_of(images[0], BLUE)
    assert not any(bounds_of(it, RED) for it in images)


@pytest.mark.parametrize(
    "over", [b"100 100 100 100 re S", b"90 90 m 150 150 l S", b"/Faint gs 135 135 30 30 re f"]
)
def test_a_frame_an_arrow_and_a_tint_leave_a_picture_as_it_is(drawing, over):
    image = jpeg(drawing, with_secret())
    shape, _over = drawn(drawing, PLACED + over, XObject={"/I": image})
    assert shape.image.blob == image.read_raw_bytes()


@pytest.mark.parametrize(
    "art",
    [WAVES, b"".join(b"%d 100 2 60 re " % x for x in range(100, 200, 4))],
    ids=["curves", "bars"],
)
def test_covered_art_is_left_out(drawing, art):
    content = b"1 0 0 rg 140 140 10 20 re f %b f 0 g 90 90 70 120 re f" % art
    rest, box = drawn(drawing, content)
    assert str(box.fill.fore_color.rgb) == "000000"
    assert bounds_of(pixels(rest), RED)
    assert rest.left.pt == pytest.approx(160, abs=1)


def test_white_on_bare_paper_is_nothing_but_white_on_a_colour_is_a_shape(drawing):
    white = {"/I": drawing.image(Image.new("RGB", (50, 50), "white"))}
    white["/J"] = jpeg(drawing, Image.new("RGB", (400, 400), "white"))
    backdrops = b"1 g 0 30 300 270 re f %b f %b q 90 0 0 90 0 40 cm /J Do Q " % (WAVES, PLACED)
    shapes = drawn(
        drawing, backdrops + b"0 g 200 200 80 80 re f 1 g 220 220 20 20 re f", XObject=white
    )
    assert [str(it.fill.fore_color.rgb) for it in shapes] == ["000000", "FFFFFF"]


def test_intricate_art_is_a_clear_picture_without_the_text(drawing):
    (shape,) = drawn(drawing, b"1 0 0 rg %b f 0 0 1 rg %b" % (WAVES, line("Label", 110, 130)))
    assert pixels(shape).getchannel("A").getextrema() == (0, 255)
    assert bounds_of(pixels(shape), RED)
    assert bounds_of(pixels(shape), BLUE) is None


def test_a_stamp_lies_over_the_text_and_a_panel_under_it(drawing):
    page = drawing.page(b"0.9 g 10 180 200 50 re f 0 g " + line("The salary is"))
    look = drawing.form(b"1 0 0 RG 12 192 76 16 re S", {"BBox": [10, 190, 90, 210]})
    drawing.annotate(page, "Stamp", (10, 190, 90, 210), AP=Dictionary(N=look))
    drawing.annotate(page, "Highlight", (10, 190, 90, 210), C=[1, 1, 0])
    (slide,) = pptx.Presentation(run_tool("pdf_to_powerpoint", drawing.save()).path).slides
    assert [it.name.split()[0] for it in slide.shapes] == ["Shape", "Title", "Shape"]


def test_a_field_keeps_its_box(drawing):
    look = Dictionary(BC=[0, 0, 1])
    drawing.annotate(
        drawing.page(WORDS), "Widget", (100, 100, 200, 120), FT=Name.Tx, T="a", F=4, MK=look
    )
    assert [str(it.line.color.rgb) for it in drawn(drawing)] == ["0000FF"]


def test_a_picture_has_the_alternative_text_of_its_tag(drawing):
    content = WORDS + b"/Figure <</MCID 0>> BDC %b EMC" % PLACED
    page = drawing.page(content, XObject={"/I": drawing.image(flag())})
    element, page.StructParents = drawing.tag(page, 0, Alt='A "flag" <1>'), 0
    drawing.pdf.Root.StructTreeRoot.ParentTree = Dictionary(Nums=[0, [element]])
    (shape,) = drawn(drawing)
    assert first(shape, ".//p:cNvPr/@descr") == 'A "flag" <1>'


@settings(max_examples=8)
@given(st.randoms(use_true_random=False), st.integers(1, 300))
def test_a_page_has_a_bounded_number_of_drawings(tmp_path_factory, random, colours):
    content = b"".join(
        b"%.3f 0 0 rg %d %d 3 3 re f " % (random.randrange(colours) / 300, x, y)
        for x in range(10, 290, 14)
        for y in range(40, 290, 14)
    )
    assert (
        0 < len(drawn(Drawing(tmp_path_factory.mktemp("many") / "a.pdf"), content)) <= MOST_DRAWINGS
    )


def test_all_kinds_of_artwork_print_as_they_look(drawing):
    dot = Image.new("L", (64, 64))
    ImageDraw.Draw(dot).ellipse((8, 8, 56, 56), 255)
    tile = drawing.pdf.make_stream(
        b"0 0.5 0 rg 0 0 10 10 re f",
        PatternType=1, PaintType=1, TilingType=1, BBox=[0, 0, 24, 24], XStep=24, YStep=24,
        Resources={},
    )  # fmt: skip
    patterns = {"/T": tile, "/G": Dictionary(PatternType=2, Shading=GRADIENT)}
    luminosity = drawing.form(
        CIRCLE.join([b"1 g ", b"f"]), {"Group": {"/S": Name.Transparency, "/CS": Name.DeviceGray}}
    )
    states = {
        **covered_pages.states(),
        "/M": Dictionary(SMask=Dictionary(S=Name.Luminosity, G=luminosity)),
    }
    stencil = drawing.pdf.make_stream(
        dot.convert("1").tobytes(), Subtype=Name.Image, Width=64, Height=64, ImageMask=True
    )
    objects = {
        "/I": drawing.image(flag()),
        "/Cmyk": jpeg(drawing, flag().convert("CMYK")),
        "/Stencil": stencil,
        "/Tiled": drawing.form(b"/Pattern cs /T scn 100 100 100 100 re f", Pattern=patterns),
    }
    objects["/Cmyk"].Decode = [1, 0] * 4
    pages = [
        b"q 0 150 -200 0 250 50 cm /I Do Q",
        b"q -200 0 0 150 250 50 cm /I Do Q",
        b"q 120 60 -60 120 120 50 cm /I Do Q",
        b"q 200 0 0 200 50 50 cm /Cmyk Do Q",
        b"1 0 0 rg q 200 0 0 200 50 50 cm /Stencil Do Q",
        CIRCLE + b"W n " + PLACED,
        CIRCLE + b"W n /S sh",
        b"/Pattern cs /G scn 50 50 200 200 re f",
        b"1.5 0 0 1.5 -70 -70 cm /Tiled Do",
        b"1 0 0 1 40 0 cm /M gs 1 0 0 1 -40 0 cm 0 0 1 rg 50 50 200 200 re f",
        PLACED + b"/Multiply gs 0 1 1 rg 50 50 100 200 re f",
        b"50 50 200 200 re 100 100 100 100 re f* 1 0 0 RG 8 w 50 50 m 250 200 l S",
        b"50 50 150 150 re 100 100 150 150 re f",
        b"0 0 1 rg 0 30 300 270 re f 1 1 0 rg /Faint gs %b f" % WAVES,
    ]
    for content in pages:
        shared = {"XObject": objects, "Pattern": patterns, "Shading": {"/S": GRADIENT}}
        drawing.page(WORDS + content, ExtGState=states, **shared)
    drawing.page(WORDS + PLACED + b"50 50 m 90 50 l 50 250 l f", XObject=objects).Rotate = 90
    source = drawing.save()
    result = run_tool("pdf_to_powerpoint", source).path
    assert_valid(result)
    again = printed(result)
    for page in range(1, len(pikepdf.open(source).pages) + 1):
        one, other = (
            numpy.asarray(
                picture(it, page, dpi=288).convert("RGB").resize((30, 30), Image.BOX), int
            )
            for it in (source, again)
        )
        assert (abs(one - other).max(axis=2) > 70).mean() < 0.02, page


NUMBERS = st.sampled_from([0, 1, -1, 0.001, 0.5, 40, 100, 150, 299, -300, 1e7])


def operation(name, count):
    numbers = st.lists(NUMBERS, min_size=count, max_size=count)
    return numbers.map(lambda it: b"%b %b" % (b" ".join(b"%f" % n for n in it), name))


SETTINGS = st.one_of(
    *(
        operation(*it)
        for it in ((b"cm", 6), (b"w", 1), (b"J", 1), (b"j", 1), (b"rg", 3), (b"K", 4))
    ),
    st.sampled_from(
        b"q,Q,/Faint gs,/Multiply gs,/Odd gs,[0 0] 1 d,[-3] 0 d,[2 1 4] 9 d,/Pattern cs /None scn,"
        b"/I Do,/Empty Do,/X Do,/S sh,/None sh,q 90 0 0 90 99 99 cm /I Do Q".split(b",")
    ),
)
STEPS = st.one_of(
    *(operation(*it) for it in ((b"m", 2), (b"l", 2), (b"c", 6), (b"re", 4), (b"h", 0)))
)
PATHS = st.tuples(st.lists(STEPS, max_size=5), st.sampled_from(b"f,f*,S,s,B,b*,W n".split(b",")))


@given(st.lists(SETTINGS | PATHS.map(lambda it: b" ".join([*it[0], it[1]])), max_size=12))
def test_any_artwork_gives_a_valid_file(tmp_path_factory, operations):
    drawing = Drawing(tmp_path_factory.mktemp("any") / "a.pdf")
    odd = Dictionary(ca=7, CA=-1, BM=5, SMask=Dictionary(S=Name.Alpha))
    objects = {"/I": drawing.image(flag()), "/Empty": drawing.image(flag(), Decode=[9])}
    objects["/Empty"].Width = 0
    objects |= covered_pages.form(b"50 50 99 99 re B")(drawing)
    drawing.page(
        b"q %b Q %b" % (WORDS, b" ".join(operations)),
        ExtGState={**covered_pages.states(), "/Odd": odd},
        XObject=objects,
        Shading={"/S": GRADIENT},
    )
    drawing.page(WORDS)
    assert_valid(run_tool("pdf_to_powerpoint", drawing.save()).path)
