import pytest
from PIL import Image

from lembar.base.errors import TooLarge
from tests.support import documents
from tests.support.pictures import album, colour_difference, flag
from tests.support.running import run_tool


@pytest.mark.parametrize(("format", "kind"), [("png", "PNG"), ("jpg", "JPEG"), ("webp", "WEBP")])
def test_a_page_becomes_an_image_that_looks_like_it(tmp_path, format, kind):
    source = album(tmp_path / "a.pdf", flag(), dpi=72)
    image = Image.open(run_tool("pdf_to_images", source, format=format, dpi=144).path)
    assert (image.format, image.size) == (kind, (240, 160))
    assert colour_difference(image, flag()) < 3
    assert format == "webp" or image.info["dpi"] == pytest.approx((144, 144), abs=0.1)


def test_images_are_named_by_page_so_that_they_sort(tmp_path):
    source = documents.numbered(tmp_path / "a.pdf", 10)
    names = run_tool("pdf_to_images", source, pages="2, last", dpi=10).names
    assert names == ["a-page-02.png", "a-page-10.png"]


def test_form_values_show(tmp_path):
    forms = (documents.form(tmp_path / f"{n}.pdf", value=v) for n, v in enumerate(["", "WWWWW"]))
    empty, filled = map(Image.open, run_tool("pdf_to_images", *forms).paths)
    assert colour_difference(empty, filled) > 1


@pytest.mark.parametrize(
    ("size", "format", "dpi"), [((7200, 7200), "png", 100), ((14400, 72), "webp", 81)]
)
def test_a_page_too_large_names_the_dpi_that_fits(tmp_path, size, format, dpi):
    source = documents.numbered(tmp_path / "a.pdf", 1, size=size)
    with pytest.raises(TooLarge, match=f"Page 1 .* {dpi} dpi or less"):
        run_tool("pdf_to_images", source, format=format, dpi=300)
