"""Poppler judges what each colour looks like."""

import gc
import weakref
from functools import partial

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pikepdf import Array, Dictionary, Name
from PIL import ImageStat

from lembar.pdf.content import calculator
from lembar.pdf.content.colours import Paint
from lembar.pdf.content.functions import FUNCTION_ERRORS, read_function
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.syntax import objects
from lembar.pdf.syntax.streams import new_stream
from tests.support.drawn_pages import Drawing, line
from tests.support.readers import picture
from tests.support.running import run_tool

D65, D50 = [0.9505, 1, 1.089], [0.9642, 1, 0.8249]
PRIMARIES = [0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505]
LAB = [Name.Lab, Dictionary(WhitePoint=D50, Range=[-128, 127] * 2)]


def ramp(start, end, exponent=1):
    return Dictionary(FunctionType=2, Domain=[0, 1], C0=start, C1=end, N=exponent)


def stitched(*parts):
    return Dictionary(
        FunctionType=3, Domain=[0, 1], Functions=parts, Bounds=[0.25], Encode=[0, 1, 1, 0]
    )


def sampled(pdf, data, size, bits=8):
    entries = {"Domain": [0, 1] * len(size), "Range": [0, 1] * 3, "BitsPerSample": bits}
    return pdf.make_stream(bytes.fromhex(data), FunctionType=0, Size=size, **entries)


def calculated(pdf, source, inputs=1):
    return pdf.make_stream(source, FunctionType=4, Domain=[0, 1] * inputs, Range=[0, 1] * 3)


def spot(function, alternate=Name.DeviceRGB):
    return [Name.Separation, Name.Spot, alternate, function]


def two_inks(function):
    return [Name.DeviceN, [Name.One, Name.Two], Name.DeviceRGB, function]


def axial(function):
    shading = Dictionary(ShadingType=2, ColorSpace=Name.DeviceRGB, Coords=[0, 0, 300, 0])
    shading.Function = function
    return Dictionary(PatternType=2, Shading=shading)


COLOURS = {
    "a spot colour": (lambda pdf: spot(ramp([1, 1, 1], [0.9, 0, 0.1], 2)), "0.8"),
    "its initial tint": (lambda pdf: spot(ramp([1, 1, 1], [0, 0, 1])), ""),
    "one in CMYK": (lambda pdf: spot(ramp([0] * 4, [0, 1, 1, 0]), Name.DeviceCMYK), "1"),
    "one in Lab": (lambda pdf: spot(ramp([100, 0, 0], [50, 60, 40]), LAB), "1"),
    "sampled": (lambda pdf: spot(sampled(pdf, "ffffff 00ff00 ff0000", [3])), "0.8"),
    "in 12 bits": (lambda pdf: spot(sampled(pdf, "fffffffff100800e00", [2], 12)), "0.9"),
    "in two inks": (
        lambda pdf: two_inks(sampled(pdf, "ffffffff00000000ff004000", [2, 2])),
        ".9 .3",
    ),
    "stitched": (
        lambda pdf: spot(stitched(ramp([1, 1, 1], [0, 0, 0]), ramp([1, 0, 0], [0, 1, 0]))),
        "0.4",
    ),
    "calculated": (
        lambda pdf: two_inks(
            calculated(pdf, b"{2 copy gt {0.5} {0} ifelse 3 1 roll 1 exch sub}", inputs=2)
        ),
        "0.7 0.2",
    ),
    "Lab": (lambda pdf: LAB, "60 -40 30"),
    "CalRGB": (
        lambda pdf: [Name.CalRGB, Dictionary(WhitePoint=D65, Gamma=[1.8] * 3, Matrix=PRIMARIES)],
        "0.8 0.3 0.5",
    ),
    "a profile": (lambda pdf: [Name.ICCBased, pdf.make_stream(b"", N=4)], "1 0.2 0 0"),
    "a palette": (lambda pdf: [Name.Indexed, Name.DeviceRGB, 1, b"\0\0\0\x20\x80\xf0\n"], "1"),
    "a palette in Lab": (lambda pdf: [Name.Indexed, LAB, 0, b"\x80\xc0\x60"], "0"),
    "CMYK": (lambda pdf: Name.DeviceCMYK, "0.6 0.3 0 0.2"),
}


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def last_fill(path):
    *_before, (_instruction, state) = ContentScope.of(
        open_bytes(path.read_bytes()).pages[0]
    ).steps()
    return state.fill


def assert_as_poppler_draws(drawing, setting, **resources):
    drawing.page(setting + b" 0 0 300 300 re f", **resources)
    path = drawing.save()
    drawn = ImageStat.Stat(picture(path, dpi=20).convert("RGB").crop((1, 1, 82, 82))).mean
    assert [255 * it for it in last_fill(path).rgb] == pytest.approx(drawn, abs=8)


@pytest.mark.parametrize("name", COLOURS)
def test_a_colour_is_what_a_viewer_draws(drawing, name):
    make, components = COLOURS[name]
    space = make(drawing.pdf)
    setting = b"/C cs " + (f"{components} scn".encode() if components else b"")
    space = Array(space) if isinstance(space, list) else space
    assert_as_poppler_draws(drawing, setting, ColorSpace={"/C": space})


def test_calibrated_grey_is_as_light_as_a_viewer_draws_it(drawing):
    """Poppler gives it a cast, which other viewers do not."""
    grey = Array([Name.CalGray, Dictionary(WhitePoint=D65, Gamma=1.6)])
    drawing.page(b"/C cs 0.4 sc 0 0 300 300 re f", ColorSpace={"/C": grey})
    drawn = picture(drawing.save(), dpi=20).convert("L").getpixel((9, 9))
    assert [255 * it for it in last_fill(drawing.path).rgb] == pytest.approx([drawn] * 3, abs=8)


def test_a_shading_has_its_mean_colour(drawing):
    pattern = axial(ramp([1, 0, 0], [0, 0.5, 1], 2))
    assert_as_poppler_draws(drawing, b"/Pattern cs /P scn", Pattern={"/P": pattern})


def test_an_uncoloured_pattern_has_the_colour_that_it_is_given(drawing):
    entries = {"PatternType": 1, "PaintType": 2, "TilingType": 1, "XStep": 300, "YStep": 300}
    tile = drawing.pdf.make_stream(b"0 0 300 300 re f", BBox=[0, 0, 300, 300], **entries)
    tile.Resources = Dictionary()
    spaces = {"/C": Array([Name.Pattern, Name.DeviceRGB])}
    assert_as_poppler_draws(
        drawing, b"/C cs 0 .5 1 /P scn", Pattern={"/P": tile}, ColorSpace=spaces
    )
    assert not last_fill(drawing.path).is_plain


def test_black_ink_alone_is_neutral():
    greys = [Paint(objects.Name.DeviceCMYK, (0, 0, 0, black)).rgb for black in (0, 0.5, 1)]
    assert greys == [(1, 1, 1), (0.5, 0.5, 0.5), (0, 0, 0)]


def test_red_spot_colour_text_is_red_in_word(drawing):
    red = Array(spot(calculated(drawing.pdf, b"{1 exch 1 exch sub dup}")))
    drawing.page(b"/C cs 1 scn " + line("Overdue since March"), ColorSpace={"/C": red})
    written = docx.Document(run_tool("pdf_to_word", drawing.save()).path)
    (paragraph,) = (it for it in written.paragraphs if it.text)
    assert {str(it.font.color.rgb or paragraph.style.font.color.rgb) for it in paragraph.runs} == {
        "FF0000"
    }


def own_space(family, *parameters):
    return objects.build([objects.Name(family), *parameters])


def own_spot(function):
    return own_space("/Separation", objects.Name.Spot, objects.Name.DeviceRGB, function)


def own_calculator(source):
    return new_stream(source, {"/FunctionType": 4, "/Domain": [0, 1], "/Range": [0, 1] * 3})


@pytest.mark.parametrize(("header", "rgb"), [(b"RGB ", (1, 0.5, 0)), (b"????", (0, 0, 0))])
def test_a_profile_that_does_not_count_its_components_is_asked(header, rgb):
    paint = Paint(own_space("/ICCBased", new_stream(bytes(16) + header, {})), (1, 0.5, 0))
    assert (paint.rgb, paint.is_plain) == (rgb, False)
    assert Paint(own_space("/ICCBased", 7), (1,)).rgb == (0, 0, 0)


def test_only_colours_that_viewers_agree_on_are_plain():
    profile = partial(own_space, "/ICCBased")
    assert Paint(profile(new_stream(b"", {"/N": 3})), (1, 1, 1)).is_plain
    lab = Paint(profile(new_stream(b"", {"/N": 3, "/Range": [0, 100, *[-128, 127] * 2]})), (1,) * 3)
    assert not lab.is_plain
    assert max(lab.rgb) < 0.1
    assert not Paint(profile(new_stream(b"", {"/N": 4})), ()).is_plain
    assert not Paint(own_spot(own_calculator(b"{dup dup}")), (1,)).is_plain


@pytest.mark.parametrize(
    "source",
    [
        b"{0 div}",
        b"{pop pop}",
        b"{nonsense}",
        b"{" * 5000,
        b"{" + b" ".join(b"%d copy" % 2**power for power in range(40)) + b"}",
        b"{pop 9" + b" dup mul" * 60 + b" cvi}",
        b"{1 true if}",
    ],
)
def test_ink_whose_transform_fails_is_black(source):
    assert Paint(own_spot(own_calculator(source)), (0.75,)).rgb == (0.25, 0.25, 0.25)


def test_functions_and_spaces_that_hold_themselves_end():
    function = objects.build({"/FunctionType": 3, "/Domain": [0, 1], "/Encode": [0, 1] * 50})
    function["/Functions"] = objects.Array([function] * 50)
    with pytest.raises(FUNCTION_ERRORS):
        read_function(function)
    palette = own_space("/Indexed", None, 0, b"\0")
    palette[1] = palette
    assert Paint(palette, (0,)).rgb == (0, 0, 0)


def test_a_table_that_claims_to_be_vast_costs_nothing():
    entries = {"/FunctionType": 0, "/Size": [10**9] * 32, "/BitsPerSample": 32}
    table = new_stream(b"\0" * 64, entries | {"/Domain": [0, 1] * 32, "/Range": [0, 1] * 3})
    with pytest.raises(FUNCTION_ERRORS):
        read_function(table)([0.3] * 32)


@pytest.mark.parametrize(
    ("source", "stack"),
    [
        ("1 2 3 3 -1 roll", [2, 3, 1]),
        ("1 2 3 2 index", [1, 2, 3, 1]),
        ("-7 2 idiv -7 2 mod", [-3, -1]),
        ("-1 0 atan 2 3 exp % a note\n", [270, 8]),
        ("-2.5 round 7 3 bitshift 142 -3 bitshift", [-2, 56, 17]),
        ("1 2 lt not {5} if 6 3 and", [2]),
    ],
)
def test_the_calculator_follows_postscript(source, stack):
    calculator.run(calculator.parse(b"{%b}" % source.encode()), found := [])
    assert found == stack


WORDS = "0 -1 2.5 1e308 nan { } if ifelse dup roll copy index mul exp ln not bitshift cvi true mod"


@given(st.lists(st.sampled_from(WORDS.split())), st.floats(-2, 2))
def test_any_program_gives_a_colour(words, tint):
    space = own_spot(own_calculator(b"{dup dup %b}" % " ".join(words).encode()))
    assert all(0 <= level <= 1 for level in Paint(space, (tint,)).rgb)


def test_a_space_that_was_read_is_not_kept():
    space = own_spot(own_calculator(b"{dup dup}"))
    assert Paint(space, (1,)).rgb == (1, 1, 1)
    held = weakref.ref(space[3])
    del space
    gc.collect()
    assert held() is None
