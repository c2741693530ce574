"""Cropping and redaction leave nothing behind with no option set."""

import io

from pikepdf import Name
from PIL import ImageChops, ImageStat
from playwright.sync_api import expect
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tests.support.documents import noise
from tests.support.drawn_pages import SIDE, Drawing, images_in, line
from tests.support.readers import holds, page_texts


def test_cropping_removes_text_and_pixels(tab, tmp_path):
    photo = noise(0, SIDE // 6).resize((SIDE, SIDE))  # No JPEG keeps a colour for every pixel.
    photo.save(jpeg := io.BytesIO(), "JPEG", progressive=True)
    drawing = Drawing(tmp_path / "a.pdf")
    shape = {"Width": SIDE, "Height": SIDE, "BitsPerComponent": 8, "ColorSpace": Name.DeviceRGB}
    scan = drawing.pdf.make_stream(
        jpeg.getvalue(), Subtype=Name.Image, Filter=Name.DCTDecode, **shape
    )
    content = b"q 300 0 0 300 0 0 cm /I Do Q " + line("Seen") + line("hushed", y=88)
    drawing.page(content, XObject={"/I": scan})
    (result,) = tab.make("crop_pages", drawing.save(), bottom="100pt")
    assert (page_texts(result), holds(result, "hushed")) == (["Seen"], False)
    (before,), (after,), kept = images_in(drawing.path), images_in(result), (0, 0, SIDE, 190)
    assert max(ImageStat.Stat(ImageChops.difference(after, before).crop(kept)).mean) < 6
    assert len(after.crop((0, 216, SIDE, SIDE)).getcolors()) == 1


def test_a_redaction_renames_its_file_and_tells_what_it_missed(tab, tmp_path):
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    canvas = Canvas(str(source := tmp_path / "Okafor letter.pdf"))
    canvas.setFont("Vera", 14)
    canvas.drawString(50, 700, "Dear Maren Okafor")
    canvas.save()
    tab.pick(source)
    tab.run("redact_pdf", terms=["Maren Okafor", "Steven Smith"])
    expect(tab.page.get_by_text("Not found: “Steven Smith”.")).to_be_visible()
    expect(tab.page.get_by_text("The result will be named without it.")).to_be_visible()
    codes = [notice["code"] for notice in tab.press_run()["notices"]]
    assert codes == ["redacted", "terms_not_found", "name_holds_term"]
    expect(tab.page.get_by_text("were found nowhere").first).to_be_visible()
    (file,) = tab.run("rotate_pages")["files"]
    (result,) = tab.download()
    assert file["name"] == result.name == "letter-redacted-rotated.pdf"
    assert (page_texts(result), holds(result, "<006b>")) == (["Dear"], False)
