"""PDF to PowerPoint in Chromium, whose codecs and numpy are not the native ones."""

import io

import pptx
from PIL import Image

from tests.support.drawings import BLUE, RED, bounds_of
from tests.support.drawn_pages import Drawing, line
from tests.support.office_validity import assert_valid


def test_a_slide_has_its_title_pictures_and_shapes(tab, tmp_path):
    drawing, photo = Drawing(tmp_path / "a.pdf"), Image.new("RGB", (200, 200), BLUE)
    photo.paste(RED, (80, 80, 120, 120))
    covered = b"q 100 0 0 100 100 100 cm /I Do Q 135 135 30 30 re f "
    waves = b"20 20 m " + b"".join(b"%d 70 %d 80 %d 30 c " % (x, x, x) for x in range(24, 99, 4))
    content = line("Harvest", y=260, size=24) + covered + b"0 0.5 0 rg %b f" % waves
    drawing.page(content, XObject={"/I": drawing.image(photo)})
    tab.pick(drawing.save())
    tab.run("pdf_to_powerpoint")
    (result,) = tab.download()
    assert_valid(result)
    (slide,) = pptx.Presentation(result).slides
    assert [it.name.split()[0] for it in slide.shapes] == ["Picture", "Shape", "Picture", "Title"]
    image, art = (Image.open(io.BytesIO(slide.shapes[at].image.blob)) for at in (0, 2))
    assert (image.size, bounds_of(image, RED)) == (photo.size, None)
    assert art.convert("RGBA").getchannel("A").getextrema() == (0, 255)
