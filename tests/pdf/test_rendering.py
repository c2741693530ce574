import zlib

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from lembar.base import limits
from lembar.base.errors import DamagedFile, LembarError, PasswordNeeded, TooLarge
from lembar.base.files import InputFile
from lembar.base.host import host
from lembar.base.messages import _
from lembar.hosts.browser import previews
from lembar.hosts.native.completing import finish
from lembar.pdf.graphics import substitute_fonts
from lembar.pdf.graphics.rendering import open_pdfium, page_size, pixel_size, render_page
from tests.support import documents, readers
from tests.support.drawings import cjk_without_font, landmarks
from tests.support.drawn_pages import Drawing
from tests.support.running import run_tool


def as_input(path, password=None):
    return InputFile(str(path), path.name, "pdf", str(path), password)


def rendered(path, index=0, scale=1, password=None, **settings):
    with open_pdfium(as_input(path, password)) as pdf:
        bitmap = render_page(pdf, index, scale, **settings)
    mode = "L" if bitmap.channels == 1 else "RGBA"
    return Image.frombytes(mode, (bitmap.width, bitmap.height), bitmap.pixels).convert("RGB")


def difference(one, other):
    assert one.size == other.size
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def ink(image):
    return ImageStat.Stat(ImageOps.invert(image.convert("L"))).mean[0]


@pytest.mark.parametrize("index", range(4))
def test_a_turned_and_cropped_page_looks_as_it_does_in_poppler(tmp_path, index):
    path = landmarks(tmp_path / "a.pdf")
    assert difference(rendered(path, index), readers.picture(path, index + 1)) < 1


def test_grey_rows_have_no_padding(tmp_path):
    path = landmarks(tmp_path / "a.pdf")
    grey, colour = rendered(path, scale=0.253, grey=True), rendered(path, scale=0.253)
    assert grey.width % 4
    assert difference(grey, colour.convert("L").convert("RGB")) < 1


def test_user_unit_counts_for_its_own_page_only(tmp_path):
    path = documents.numbered(tmp_path / "a.pdf", size=(100, 200))
    with documents.editing(path) as pdf:
        pdf.pages[1].UserUnit = 2.5
    with open_pdfium(path.read_bytes()) as pdf:
        assert [page_size(pdf, index) for index in range(2)] == [(100, 200), (250, 500)]
    assert rendered(path, 1, scale=2).size == (500, 1000)


def test_field_values_show_unless_annotations_are_left_out(tmp_path):
    filled, empty = documents.form(tmp_path / "a.pdf"), documents.form(tmp_path / "b.pdf", value="")
    assert ink(rendered(filled)) > ink(rendered(empty))
    assert ink(rendered(filled, annotations=False)) == 0


def test_too_large_a_page_names_the_largest_dpi_that_fits(tmp_path):
    path = documents.numbered(tmp_path / "a.pdf", size=(5000, 7000))
    with open_pdfium(as_input(path)) as pdf:
        with pytest.raises(TooLarge) as refusal:
            render_page(pdf, 0, 300 / 72)
        dpi = refusal.value.words.placeholders["dpi"]
        width, height = pixel_size(pdf, 0, dpi / 72)
        assert width * height <= 100_000_000
        with pytest.raises(TooLarge):
            pixel_size(pdf, 0, (dpi + 1) / 72)


def test_a_locked_file_needs_its_password(tmp_path):
    path = documents.encrypted(documents.numbered(tmp_path / "a.pdf"), user="sëcret")
    assert ink(rendered(path, password="sëcret")) > 0
    with pytest.raises(PasswordNeeded):
        rendered(path)


def test_a_file_that_is_no_pdf_is_damaged():
    with pytest.raises(DamagedFile):
        open_pdfium(b"%PDF-1.7 and nothing more")


@pytest.mark.parametrize("language", ["chinese", "japanese", "korean"])
def test_cjk_text_shows_without_an_embedded_font(tmp_path, language):
    assert ink(rendered(cjk_without_font(tmp_path / "a.pdf", language))) > 10


def test_a_font_that_cannot_be_fetched_fails_the_page_that_needs_it(tmp_path, monkeypatch):
    def offline(_path):
        raise LembarError("engine_unavailable", _("Offline."))

    substitute_fonts._font_file.cache_clear()
    monkeypatch.setattr(host(), "asset", offline)
    path = cjk_without_font(tmp_path / "a.pdf", "korean")
    with pytest.raises(LembarError, match="Offline"):
        rendered(path)
    assert ink(rendered(documents.numbered(tmp_path / "latin.pdf"))) > 0


def test_the_viewer_is_given_the_pages_that_the_tools_see_when_the_page_tree_miscounts(tmp_path):
    path = landmarks(tmp_path / "a.pdf")
    path.write_bytes(path.read_bytes().replace(b"/Count 4", b"/Count 2"))
    path.write_bytes(finish(previews.as_sound_pdf([as_input(path)])))
    with pikepdf.open(path) as pdf:
        assert pdf.Root.Pages.Count == len(pdf.pages) == 4


@pytest.mark.parametrize("place", ["content", "form", "twice packed"])
@pytest.mark.parametrize("tool", ["pdf_to_text", "pdf_to_images", "remove_blank_pages"])
def test_what_unpacks_past_the_limit_never_reaches_pdfium(tmp_path, monkeypatch, place, tool):
    monkeypatch.setattr(limits, "MAX_STREAM_BYTES", 100_000)
    drawing = Drawing(tmp_path / "a.pdf")
    form = drawing.form(b"")
    page = drawing.page(b"/X Do", XObject={"/X": form})
    bomb, filters = zlib.compress(b"0 0 m 1 1 l S " * 10_000), [pikepdf.Name.FlateDecode]
    if place == "twice packed":
        bomb, filters = zlib.compress(bomb), filters * 2
    (page.Contents if place == "content" else form).write(bomb, filter=filters)
    drawing.pdf.save(
        drawing.path, stream_decode_level=pikepdf.StreamDecodeLevel.none, compress_streams=False
    )
    with pytest.raises(TooLarge, match="unpacks"):
        run_tool(tool, drawing.path)
