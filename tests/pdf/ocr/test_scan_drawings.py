"""What is no print on a scan comes out as pictures and shapes, and nothing inked is lost."""

import io
import random

import numpy as np
import pikepdf
import pptx
import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps
from reportlab.lib.utils import ImageReader

from lembar.hosts.native.completing import finish
from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.artwork.drawings import Picture, Shape
from lembar.pdf.reading.extent import Extent
from tests.support.running import input_file, run_tool
from tests.support.scans import drawn, recognised_page, scanned, sentences, write

BODY = sentences(5)


def draw_letter(canvas):
    canvas.setFillColor("green")
    canvas.circle(58, 262, 18, stroke=0, fill=1)
    write(canvas, ["Northwind"], at=(84, 256), font="Helvetica-Bold", size=18)
    canvas.line(40, 234, 380, 234)
    write(canvas, BODY, at=(40, 210))
    canvas.setStrokeColor("blue")
    for x in range(40, 130, 30):
        canvas.bezier(x, 85, x + 10, 125, x + 25, 60, x + 30, 85)
    write(canvas, ["Priya Raman"], at=(40, 56))


def yellowed(sheet):
    return ImageChops.multiply(sheet, Image.new("RGB", sheet.size, "#eadfc4"))


def drawings_of(path):
    page = recognised_page(path)
    with ArtworkCollector(input_file(path)) as collector:
        return page, finish(collector.drawings(page))


def pixels_in(drawing):
    return np.asarray(Image.open(io.BytesIO(drawing.data)).convert("RGB")).astype(int)


@pytest.fixture(scope="module")
def letter(tmp_path_factory):
    return scanned(drawn(tmp_path_factory.mktemp("art") / "a.pdf", draw_letter), yellowed, tilt=1.5)


def test_a_logo_and_a_signature_are_pictures_on_white(letter):
    page, drawings = drawings_of(letter)
    assert [it.text for it in page.lines()] == ["Northwind", *BODY, "Priya Raman"]
    logo, signature = sorted(
        (it for it in drawings if isinstance(it, Picture)), key=lambda it: it.top
    )
    assert logo.edges == pytest.approx((40, 20, 76, 56), abs=3)
    assert (signature.left, signature.right) == pytest.approx((40, 130), abs=3)
    for picture, channel in ((logo, 1), (signature, 2)):
        pixels = pixels_in(picture)
        assert pixels[0, 0].tolist() == [255] * 3
        assert pixels.mean(axis=(0, 1)).argmax() == channel
    (rule,) = (it for it in drawings if isinstance(it, Shape))
    assert rule.edges == pytest.approx((40, 65.5, 380, 66.5), abs=2)


def test_text_says_that_it_left_the_pictures_out(letter):
    assert run_tool("pdf_to_text", letter).codes == {"ocr_used", "figures_left_out"}


def test_a_slide_of_a_sideways_scan_is_upright_and_has_no_picture_of_the_page(tmp_path):
    scan = scanned(drawn(tmp_path / "a.pdf", draw_letter), tilt=91)
    deck = pptx.Presentation(run_tool("pdf_to_powerpoint", scan).path)
    shapes = list(deck.slides[0].shapes)
    assert deck.slide_width > deck.slide_height
    assert {it.rotation for it in shapes} == {0}
    assert [it.width < deck.slide_width / 3 for it in shapes if hasattr(it, "image")] == [True] * 2


def test_grain_and_the_scanners_edge_are_no_pictures(tmp_path):
    def worn(sheet):
        grain = np.random.default_rng(1).normal(0, 6, (sheet.height, sheet.width, 1))
        pixels = (np.asarray(sheet) * 0.93 + grain).clip(0, 255).astype(np.uint8)
        pixels[:, :8] = 40
        return Image.fromarray(pixels)

    scan = scanned(drawn(tmp_path / "a.pdf", lambda canvas: write(canvas, BODY)), worn)
    assert drawings_of(scan)[1] == []


def test_a_band_is_a_shape_under_white_words_and_a_photograph_is_whole(tmp_path):
    noise = Image.frombytes("RGB", (30, 20), random.Random(2).randbytes(1800))
    photo = noise.resize((300, 200), Image.BICUBIC).filter(ImageFilter.GaussianBlur(3))
    sky = ImageOps.colorize(Image.linear_gradient("L"), "#e8f0fa", "#8fb4e0")
    photo.paste(sky.resize((300, 80)), (0, 0))

    def draw(canvas):
        canvas.setFillColor("navy")
        canvas.rect(30, 250, 360, 30, stroke=0, fill=1)
        write(canvas, ["Annual report"], at=(40, 260), font="Helvetica", size=14, colour="white")
        write(canvas, BODY, at=(40, 225))
        canvas.drawImage(ImageReader(photo), 40, 30, 150, 100)

    page, (band, picture) = drawings_of(scanned(drawn(tmp_path / "a.pdf", draw)))
    assert band.edges == pytest.approx((30, 20, 390, 50), abs=1.5)
    assert band.fill.colour == pytest.approx((0, 0, 0.5), abs=0.06)
    assert page.lines()[0].words[0].text_run.colour == (1, 1, 1)
    assert picture.edges == pytest.approx((40, 170, 190, 270), abs=3)


def test_words_in_a_drawing_are_erased_from_its_picture(tmp_path):
    def draw(canvas):
        write(canvas, BODY)
        canvas.ellipse(100, 40, 300, 120)
        write(canvas, ["payment schedule"], at=(160, 77))

    page, (picture,) = drawings_of(scanned(drawn(tmp_path / "a.pdf", draw)))
    assert "payment schedule" in [it.text for it in page.lines()]
    pixels = pixels_in(picture)
    height, width, _channels = pixels.shape
    assert pixels[height // 3 : -height // 3, width // 5 : -width // 5].min() > 235
    assert pixels.min() < 100


def test_an_annotation_is_kept_and_what_it_hides_is_not(letter, tmp_path):
    with pikepdf.open(letter) as pdf:
        box = [20, 60, 90, 125]
        look = pdf.make_stream(b"1 0 0 rg 20 60 70 65 re f", Subtype=pikepdf.Name.Form, BBox=box)
        square = {"/Subtype": pikepdf.Name.Square, "/Rect": box, "/AP": {"/N": look}, "/F": 4}
        pdf.pages[0].Annots = [pdf.make_indirect(pikepdf.Dictionary(square))]
        pdf.save(path := tmp_path / "a.pdf")
    _page, drawings = drawings_of(path)
    assert drawings[-1].holds(Extent(50, 200, 60, 210))
    signature = max((it for it in drawings[:-1] if isinstance(it, Picture)), key=lambda it: it.top)
    hidden = pixels_in(signature)[:, :100]
    assert (hidden == (255, 0, 0)).all()
