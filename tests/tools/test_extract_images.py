import pikepdf
import pytest
from PIL import Image, ImageCms, ImageOps

from lembar.base.errors import Refusal
from tests.support import documents
from tests.support.compressible import as_shown, showing
from tests.support.drawn_pages import Drawing
from tests.support.pictures import album, colour_difference, fading, flag, photo
from tests.support.running import run_tool


def test_a_jpeg_is_extracted_as_its_own_bytes_once(tmp_path):
    photo((90, 60)).save(jpeg := tmp_path / "a.jpg")
    twice = run_tool("images_to_pdf", jpeg, jpeg).path
    assert run_tool("extract_images", twice).path.read_bytes() == jpeg.read_bytes()


def test_an_extracted_image_keeps_its_pixels_and_its_transparency(tmp_path):
    source = album(tmp_path / "a.pdf", fading(flag()))
    assert Image.open(run_tool("extract_images", source).path).tobytes() == fading(flag()).tobytes()


@pytest.mark.parametrize("kind", ["inverted grey", "indexed", "stencil mask", "colour key"])
def test_an_extracted_image_looks_as_it_does_on_the_page(tmp_path, kind):
    source = showing(tmp_path / "a.pdf", kind, widths=[216])
    image = Image.open(run_tool("extract_images", source).path).convert("RGBA")
    on_yellow = Image.alpha_composite(Image.new("RGBA", image.size, "#ffff99"), image)
    assert colour_difference(on_yellow, as_shown(source, 300)) < 3


def test_images_that_are_inline_or_in_annotations_are_found(tmp_path):
    with documents.editing(source := showing(tmp_path / "a.pdf", "photo")) as pdf:
        page = pdf.pages[0]
        look = pdf.make_stream(b"/Picture Do", BBox=[0, 0, 1, 1], Resources=page.Resources)
        page.Annots = [{"/Subtype": pikepdf.Name.Stamp, "/Rect": [0, 0, 9, 9], "/AP": {"/N": look}}]
        inline = b"BI /W 120 /H 80 /BPC 8 /CS /RGB ID %b EI" % flag().tobytes()
        page.Contents = pdf.make_stream(inline)
    images = [Image.open(path) for path in run_tool("extract_images", source).paths]
    assert [image.size for image in images] == [(120, 80), (900, 600)]


def test_nothing_to_extract_is_explained(tmp_path):
    with pytest.raises(Refusal, match="hold no images"):
        run_tool("extract_images", documents.numbered(tmp_path / "a.pdf"))
    with pytest.raises(Refusal, match="under the smallest size"):
        run_tool("extract_images", album(tmp_path / "b.pdf", flag()), min_pixels=81)


def test_an_extracted_jpeg_has_its_colour_profile(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes().ljust(150_000)
    photo((90, 60)).save(jpeg := tmp_path / "a.jpg", icc_profile=profile)
    extracted = Image.open(run_tool("extract_images", run_tool("images_to_pdf", jpeg).path).path)
    assert extracted.info["icc_profile"] == profile
    assert extracted.tobytes() == Image.open(jpeg).tobytes()


@pytest.mark.parametrize(
    ("matrix", "undo"),
    [(b"120 0 0 -80 0 90", ImageOps.flip), (b"-120 0 0 80 130 0", ImageOps.mirror)],
)
def test_an_image_that_the_page_mirrors_comes_out_as_it_is_seen(tmp_path, matrix, undo):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(matrix + b" cm /I Do", XObject={"/I": drawing.image(undo(flag()))})
    extracted = Image.open(run_tool("extract_images", drawing.save()).path)
    assert extracted.convert("RGB").tobytes() == flag().tobytes()
