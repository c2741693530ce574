import io
import zlib

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops, ImageDraw

from lembar.base.errors import InvalidInput
from tests.support.documents import noise
from tests.support.drawn_pages import SIDE, Drawing, images_in, line
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import ask, run_tool

WHOLE_PAGE = b"q 300 0 0 300 0 0 cm /I Do Q\n"
AREA = {"left": 100, "top": 50, "width": 100, "height": 100}
INSIDE = (102, 52, 198, 148)


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def redact_area(drawing, tolerance=0):
    """Checks that the first page is black in the area, and looks as before outside it."""
    result = run_tool("redact_pdf", drawing.save(), areas={"f1": [{"page": 0, "box": AREA}]})
    assert_sound(result.path)
    assert is_flat(picture(result.path).crop(INSIDE))
    difference = ImageChops.difference(picture(result.path), picture(drawing.path))
    ImageDraw.Draw(difference).rectangle((96, 46, 204, 154), "black")
    assert max(high for _, high in difference.crop((2, 2, 298, 298)).getextrema()) <= tolerance
    return result


def is_flat(image):
    return all(high - low < 12 for low, high in image.getextrema())


def uncovered(path):
    """The first page as it looks once the black boxes are taken away."""
    with pikepdf.open(path) as pdf:
        content = pdf.pages[0].Contents
        content.write(content.read_bytes().partition(b"/Artifact BMC")[0])
        pdf.save(path.with_suffix(".bare"))
    return picture(path.with_suffix(".bare"))


def test_recognised_text_and_the_pixels_under_it_are_gone(drawing):
    text = b"3 Tr " + line("hushed", 50, 140, 40) + line("kept", 50, 40)
    drawing.page(WHOLE_PAGE + text, XObject={"/I": drawing.image(noise(0, SIDE))})
    result = run_tool("redact_pdf", drawing.save(), terms=["hushed"])
    (image,) = images_in(result.path)
    assert (page_texts(result.path), result.codes) == (["kept"], {"redacted", "ocr_may_miss"})
    assert is_flat(image.crop((50, 130, 180, 165)))
    assert image.crop((0, 0, SIDE, 99)) == noise(0, SIDE).crop((0, 0, SIDE, 99))


def test_scans_are_said_to_be_unsearched_even_with_a_stamp_on_them(drawing):
    scan = {"/I": drawing.image(noise(0, 500))}
    drawing.page(line("hushed"))
    drawing.page(WHOLE_PAGE, XObject=scan)
    drawing.page(WHOLE_PAGE + line("Filed, page 3"), XObject=scan)
    drawing.page(line("word " * 70, size=1) + WHOLE_PAGE, XObject=scan)
    review = ask("redact_pdf", "find_matches", drawing.save())
    assert (review["unsearched_pages"], review["ocr_pages"]) == ([1, 2], [3])
    assert (
        "pages_not_searched"
        in run_tool("redact_pdf", drawing.path, terms=["hushed"], ocr=False).codes
    )


def test_a_soft_mask_of_another_size_is_overwritten_too(drawing):
    mask = drawing.image(noise(1, 2 * SIDE).convert("L"))
    drawing.page(WHOLE_PAGE, XObject={"/I": drawing.image(noise(0, SIDE), SMask=mask)})
    images = images_in(redact_area(drawing).path)
    assert sorted(image.width for image in images) == [SIDE, 2 * SIDE]
    assert all(is_flat(image.resize((SIDE, SIDE), Image.NEAREST).crop(INSIDE)) for image in images)


def test_a_stencil_keeps_its_colour_and_a_colour_key_its_holes(drawing):
    bits = noise(0, SIDE).convert("1")
    stencil = drawing.pdf.make_stream(bits.tobytes(), Subtype=Name.Image, ImageMask=True)
    stencil.Width, stencil.Height, stencil.Decode = SIDE, SIDE, [1, 0]
    keyed = drawing.image(noise(1, SIDE).convert("L"), Mask=[0, 128])
    content = b"1 0 0 rg 300 0 0 300 0 0 cm /Stencil Do /Keyed Do"
    drawing.page(content, XObject={"/Stencil": stencil, "/Keyed": keyed})
    images = images_in(redact_area(drawing, tolerance=100).path)
    assert [is_flat(image.crop(INSIDE)) for image in images] == [True] * 3


def test_a_jpeg_stays_a_jpeg_and_loses_its_exif_thumbnail(drawing):
    photo, jpeg = noise(0, 6).resize((SIDE, SIDE), Image.BICUBIC), io.BytesIO()
    photo.save(jpeg, "JPEG", comment="hushed")
    image = drawing.image(photo)
    image.write(jpeg.getvalue(), filter=Name.DCTDecode)
    drawing.page(WHOLE_PAGE, XObject={"/I": image})
    result = redact_area(drawing, tolerance=60)
    assert is_flat(images_in(result.path)[0].crop((116, 66, 184, 134)))
    assert (holds(result.path, "DCTDecode"), holds(result.path, "hushed")) == (True, False)


def test_an_inline_image(drawing):
    data = zlib.compress(noise(0, SIDE).tobytes())
    drawing.page(b"300 0 0 300 0 0 cm BI /W 300/H 300/BPC 8/CS/RGB/F/Fl ID %b\nEI" % data)
    assert is_flat(uncovered(redact_area(drawing).path).crop(INSIDE))


def test_a_slanting_image_in_a_form(drawing):
    form = drawing.form(
        b"160 90 -90 160 120 60 cm /I Do", XObject={"/I": drawing.image(noise(0, 200))}
    )
    drawing.page(b"/X Do", XObject={"/X": form})
    result = redact_area(drawing)
    assert len(images_in(result.path)) == 1
    assert is_flat(uncovered(result.path).crop((110, 70, 180, 145)))


def test_one_pixel_stretched_into_a_background_stays(drawing):
    drawing.page(WHOLE_PAGE, XObject={"/I": drawing.image(Image.new("RGB", (1, 1), "gold"))})
    assert redact_area(drawing).codes == {"redacted"}


@pytest.mark.parametrize("other_page", [b"", WHOLE_PAGE])
def test_the_original_of_a_shared_image_stays_only_if_it_is_drawn(drawing, other_page):
    page = drawing.page(WHOLE_PAGE, XObject={"/I": drawing.image(noise(0, SIDE))})
    drawing.page(other_page).Resources = page.Resources = drawing.pdf.make_indirect(page.Resources)
    drawing.tag(page, Dictionary(Type=Name.OBJR, Obj=page.Resources.XObject.I), Alt="hushed")
    result = redact_area(drawing)
    assert len(images_in(result.path)) == (2 if other_page else 1)
    assert ("picture_used_elsewhere" in result.codes) == bool(other_page)
    assert picture(result.path, 2) == picture(drawing.path, 2)
    assert not holds(result.path, "hushed")


def test_an_image_that_masks_a_fill(drawing):
    entries = {"Group": Dictionary(S=Name.Transparency, CS=Name.DeviceGray)}
    group = drawing.form(
        WHOLE_PAGE, entries, XObject={"/I": drawing.image(noise(0, SIDE).convert("L"))}
    )
    masking = Dictionary(SMask=Dictionary(S=Name.Luminosity, G=group))
    drawing.page(b"/M gs 0 0 300 300 re f", ExtGState={"/M": masking})
    (image,) = images_in(redact_area(drawing).path)
    assert is_flat(image.crop(INSIDE))


def test_a_picture_painted_as_a_pattern_makes_the_page_a_picture(drawing):
    tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 300, "YStep": 300}
    photo = noise(0, 6).resize((SIDE, SIDE), Image.BICUBIC)
    tile = drawing.form(WHOLE_PAGE, tiling, XObject={"/I": drawing.image(photo)})
    drawing.page(b"/Pattern cs /P scn 0 0 300 300 re f", Pattern={"/P": tile})
    result = redact_area(drawing, tolerance=30)
    (image,) = images_in(result.path)
    assert "pages_rasterised" in result.codes
    assert is_flat(image.resize((SIDE, SIDE), Image.NEAREST).crop(INSIDE))


def test_paths_lose_what_is_under_the_mark_and_keep_their_shape_outside(drawing):
    signature = b"2 w 20 200 m 120 200 l 131.25 240 141.25 160 151.25 222 c 180 200 l 280 200 l S"
    shapes = b"0 0 1 rg 120 170 11.25 9 re 10 10 150 150 re f"
    clipped = b"q 150 220 21.25 9 re W n 1 0 0 rg 0 0 300 300 re f Q"
    drawing.page(b"\n".join((signature, shapes, clipped)))
    result = redact_area(drawing, tolerance=40)
    assert not any(holds(result.path, number) for number in ("1.25", "222"))
    assert is_flat(uncovered(result.path).crop((102, 52, 198, 97)))


def test_comments_fields_and_descriptions_under_an_area_go(drawing):
    page = drawing.page(b"/P <</MCID 0>> BDC %b EMC " % line("hushed", 110) + line("kept", y=20))
    drawing.tag(page, 0, ActualText="hushed")
    place = (110, 160, 190, 180)
    drawing.annotate(
        page, "Text", (0, 0, 0, 0), IRT=drawing.annotate(page, "FreeText", place), Contents="hushed"
    )
    field = drawing.object(FT=Name.Tx, T="who", V="hushed")
    field.Kids = [drawing.annotate(page, "Widget", place, Parent=field)]
    drawing.pdf.Root.AcroForm = Dictionary(Fields=[field])
    result = redact_area(drawing)
    assert (page_texts(result.path), holds(result.path, "hushed")) == (["kept"], False)


@pytest.mark.parametrize(
    "area", [{"page": 1, "box": AREA}, {"page": 0, "box": {**AREA, "width": 0}}]
)
def test_an_area_that_is_nowhere(drawing, area):
    drawing.page(line("kept"))
    with pytest.raises(InvalidInput):
        run_tool("redact_pdf", drawing.save(), areas={"f1": [area]})
