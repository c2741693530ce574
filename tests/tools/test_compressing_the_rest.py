"""Compression of fonts, and of pictures that are inline, in a pattern, keyed or in CMYK."""

import io

import pikepdf
import pytest
from fontTools.ttLib import TTFont
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops, ImageDraw, ImageStat

from lembar.base.host import host
from lembar.pdf.graphics.text.fonts import FONTS
from tests.support.documents import editing
from tests.support.pictures import photo
from tests.support.readers import assert_sound, page_texts, picture
from tests.support.running import run_tool

FILL = b"200 0 0 200 0 0 cm "
SIDE = 1500


def page_with(path, content, resources=lambda pdf: {}):
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page(page_size=(200, 200))
        page.Contents, page.Resources = pdf.make_stream(content), Dictionary(**resources(pdf))
        pdf.save(path)
    return path


def raw_image(pdf, image, **entries):
    space = Name.DeviceCMYK if image.mode == "CMYK" else Name.DeviceRGB
    shape = {"Width": image.width, "Height": image.height, "BitsPerComponent": 8}
    return pdf.make_stream(
        image.tobytes(), Subtype=Name.Image, ColorSpace=space, **shape, **entries
    )


def shrunk(source, share, tolerance=3):
    result = run_tool("compress_pdf", source).path
    assert_sound(result)
    assert result.stat().st_size < share * source.stat().st_size
    difference = ImageChops.difference(picture(source), picture(result))
    assert max(ImageStat.Stat(difference).mean) <= tolerance
    return result


def only_image(pdf):
    (image,) = pdf.pages[0].Resources.XObject.values()
    return image


def test_an_inline_picture(tmp_path):
    photo((SIDE, SIDE), 1).save(jpeg := io.BytesIO(), "JPEG", quality=98)
    header = b"BI /W %d /H %d /BPC 8 /CS /RGB /F /DCT ID " % (SIDE, SIDE)
    shrunk(page_with(tmp_path / "a.pdf", FILL + header + jpeg.getvalue() + b"\nEI"), 0.4)


def test_a_picture_in_a_pattern_is_resampled_for_the_size_of_its_tile(tmp_path):
    def resources(pdf):
        tile = pdf.make_stream(b"/Photo Do", PatternType=1, PaintType=1, TilingType=1)
        tile.BBox, tile.XStep, tile.YStep, tile.Matrix = [0, 0, 1, 1], 1, 1, [100, 0, 0, 100, 0, 0]
        tile.Resources = {"/XObject": {"/Photo": raw_image(pdf, photo((SIDE, SIDE), 1))}}
        return {"Pattern": {"/P": tile}}

    source = page_with(tmp_path / "a.pdf", b"/Pattern cs /P scn 0 0 200 200 re f", resources)
    with pikepdf.open(shrunk(source, 0.1)) as pdf:
        assert pdf.pages[0].Resources.Pattern.P.Resources.XObject.Photo.Width == 750


def test_a_colour_key_still_lets_the_ground_show(tmp_path):
    keyed = photo((SIDE, SIDE), 1)
    ImageDraw.Draw(keyed).ellipse((400, 400, 1100, 1100), fill=(255, 0, 255))
    source = page_with(
        tmp_path / "a.pdf",
        b"0 1 0 rg 0 0 200 200 re f " + FILL + b"/I Do",
        lambda pdf: {"XObject": {"/I": raw_image(pdf, keyed, Mask=[255, 255, 0, 0, 255, 255])}},
    )
    assert picture(shrunk(source, 0.2)).getpixel((100, 100)) == (0, 255, 0)


@pytest.mark.parametrize("as_jpeg", [False, True])
def test_cmyk_keeps_its_inks(tmp_path, as_jpeg):
    inks = Image.merge("CMYK", [*photo((SIDE, SIDE), 1).split(), photo((SIDE, SIDE), 2).split()[0]])
    inks.paste((0, 0, 0, 255), (0, 0, 400, 400))
    inks.paste((200, 100, 50, 20), (400, 0, 800, 400))

    def resources(pdf):
        image = raw_image(pdf, inks)
        if as_jpeg:
            inks.save(jpeg := io.BytesIO(), "JPEG", quality=98)
            image.write(jpeg.getvalue(), filter=Name.DCTDecode)
            image.Decode = [1, 0] * 4
        return {"XObject": {"/I": image}}

    with pikepdf.open(
        shrunk(page_with(tmp_path / "a.pdf", FILL + b"/I Do", resources), 0.5)
    ) as pdf:
        assert only_image(pdf).ColorSpace == "/DeviceCMYK"
        # Pillow takes any CMYK JPEG to be inverted.
        stored = ImageChops.invert(Image.open(io.BytesIO(only_image(pdf).read_raw_bytes())))
    assert stored.getpixel((200, 200)) == pytest.approx((0, 0, 0, 255), abs=2)
    assert stored.getpixel((600, 200)) == pytest.approx((200, 100, 50, 20), abs=2)


def test_a_palette_of_inks_stays_inks(tmp_path):
    palette = bytes(ink for index in range(256) for ink in (index, 255 - index, index // 2, 30))
    indices = photo((SIDE, SIDE), 1).convert("L")

    def resources(pdf):
        image = raw_image(pdf, indices)
        image.ColorSpace = [Name.Indexed, Name.DeviceCMYK, 255, palette]
        return {"XObject": {"/I": image}}

    source = page_with(tmp_path / "a.pdf", FILL + b"/I Do", resources)
    with pikepdf.open(shrunk(source, 0.5)) as pdf:
        assert only_image(pdf).ColorSpace == "/DeviceCMYK"


def set_in_a_whole_font(path, words, is_composite):
    data = host().asset(FONTS[0].asset)
    font = TTFont(io.BytesIO(data))
    glyphs = [font.getGlyphID(font.getBestCmap()[ord(letter)]) for letter in words]
    codes = b"".join(it.to_bytes(2) for it in glyphs) if is_composite else words.encode("cp1252")

    def resources(pdf):
        about = Dictionary(FontName=Name.Whole, Flags=32, FontFile2=pdf.make_stream(data))
        entries = Dictionary(
            Type=Name.Font, BaseFont=Name.Whole, FontDescriptor=pdf.make_indirect(about)
        )
        if is_composite:
            entries.Subtype, entries.DW = Name.CIDFontType2, 600
            entries.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
            entries = Dictionary(Type=Name.Font, Subtype=Name.Type0, DescendantFonts=[entries])
            entries.BaseFont, entries.Encoding = Name.Whole, Name("/Identity-H")
        else:
            entries.Subtype, entries.Encoding = Name.TrueType, Name.WinAnsiEncoding
            entries.FirstChar, entries.LastChar, entries.Widths = 0, 255, [600] * 256
        return {"Font": {"/F": pdf.make_indirect(entries)}}

    return page_with(path, b"BT /F 20 Tf 10 99 Td <%b> Tj ET" % codes.hex().encode(), resources)


@pytest.mark.parametrize("is_composite", [False, True])
def test_a_whole_font_is_cut_down_and_no_pixel_changes(tmp_path, is_composite):
    source = set_in_a_whole_font(tmp_path / "a.pdf", "Café “Ångström” €", is_composite)
    assert page_texts(shrunk(source, 0.25, tolerance=0)) == page_texts(source)


def test_a_font_that_fields_use_stays_whole(tmp_path):
    with editing(source := set_in_a_whole_font(tmp_path / "a.pdf", "Name", True)) as pdf:
        pdf.Root.AcroForm = {"/Fields": [], "/DR": {"/Font": {"/F": pdf.pages[0].Resources.Font.F}}}
    assert run_tool("compress_pdf", source).path.stat().st_size > 0.9 * source.stat().st_size


def test_subsets_of_one_font_become_one(tmp_path):
    parts = []
    for number, words in enumerate(("Alpha beta", "Beta Ω gamma")):
        part = run_tool("compress_pdf", set_in_a_whole_font(tmp_path / "a.pdf", words, True)).path
        parts.append(part.rename(tmp_path / f"{number}.pdf"))
    merged = run_tool("merge_pdf", *parts).path
    result = shrunk(merged, 0.8, tolerance=0)
    assert picture(result, 2) == picture(merged, 2)
    with pikepdf.open(result) as pdf:
        fonts = [page.Resources.Font.F.DescendantFonts[0] for page in pdf.pages]
        assert len({font.FontDescriptor.FontFile2.objgen for font in fonts}) == 1
