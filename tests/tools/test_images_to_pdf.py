import contextlib
import io

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps

from lembar.base.errors import DamagedFile, InvalidInput, TooLarge
from lembar.hosts.native.completing import finish
from lembar.pdf.graphics.images import check_image
from lembar.pdf.graphics.images.reading import explaining_failure, read_image
from tests.support import image_files
from tests.support.pictures import colour_difference, flag, seen
from tests.support.readers import assert_sound
from tests.support.running import input_file, run_tool


def page_sizes(path):
    with pikepdf.open(path) as pdf:
        return [tuple(round(float(side)) for side in page.MediaBox[2:]) for page in pdf.pages]


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "tiff"])
def test_every_orientation_matches_a_photo_viewer(tmp_path, extension):
    paths = [image_files.turned(tmp_path / f"{n}.{extension}", n) for n in range(1, 9)]
    result = run_tool("images_to_pdf", *paths).path
    for number, path in enumerate(paths, 1):
        page, upright = seen(result, number, 120), ImageOps.exif_transpose(Image.open(path))
        assert page.size == upright.size
        assert colour_difference(page, upright) < 6


@pytest.mark.parametrize("name", image_files.KINDS)
def test_a_page_looks_like_its_image(tmp_path, name):
    path, picture = image_files.make(tmp_path, name)
    result = run_tool("images_to_pdf", path).path
    assert_sound(result)
    assert colour_difference(seen(result, size=120), picture) < image_files.tolerance(name)


def test_a_jpeg_keeps_its_pixels_and_one_profile_and_loses_its_exif(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif = Image.Exif()
    exif[0x8825] = {1: "S", 2: (6.0, 10.0, 30.0)}
    flag().save(path := tmp_path / "a.jpg", icc_profile=profile, exif=exif, progressive=True)
    path.write_bytes(path.read_bytes() + b"a second picture, as phones append")
    flag().save(bare := tmp_path / "bare.jpg", progressive=True)
    with pikepdf.open(run_tool("images_to_pdf", path).path) as pdf:
        (image,) = pdf.pages[0].Resources.XObject.values()
        assert image.read_raw_bytes() == bare.read_bytes()
        assert image.ColorSpace[1].read_bytes() == profile


def test_every_page_of_a_fax_keeps_its_real_size(tmp_path):
    sheet = Image.new("1", (1728, 1078), 1)
    sheet.save(path := tmp_path / "fax.tiff", append_images=[sheet] * 2, dpi=(204, 98))
    assert page_sizes(run_tool("images_to_pdf", path).path) == [(610, 792)] * 3


def test_a_photo_gets_a_page_of_ordinary_size(tmp_path):
    flag((4000, 3000)).save(path := tmp_path / "a.jpg", dpi=(72, 72))
    assert page_sizes(run_tool("images_to_pdf", path).path) == [(794, 595)]


def test_paper_turns_to_suit_the_image_inside_the_margin(tmp_path):
    flag().save(path := tmp_path / "a.png")
    result = run_tool("images_to_pdf", path, paper="letter", margin="1in").path
    assert ImageOps.invert(seen(result, size=792)).getbbox() == pytest.approx(
        (72, 90, 720, 522), abs=1
    )
    upright = run_tool("images_to_pdf", path, paper="a4", orientation="portrait").path
    assert page_sizes(upright) == [(595, 842)]
    with pytest.raises(InvalidInput, match="no room"):
        run_tool("images_to_pdf", path, paper="a4", margin="11cm")


def test_an_animation_gives_its_first_frame_and_says_so(tmp_path):
    flag().save(path := tmp_path / "a.gif", append_images=[flag().rotate(180)], duration=100)
    result = run_tool("images_to_pdf", path)
    assert result.codes == {"first_frame_only"}
    assert colour_difference(seen(result.path), flag()) < 3


@pytest.mark.parametrize("name", ["rgb.jpg", "rgb.png", "lossy.webp", "rgb.bmp", "rgb.avif"])
def test_a_file_that_is_cut_short_is_named(tmp_path, name):
    path, _picture = image_files.make(tmp_path, name)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(DamagedFile, match=f"{name} is broken"):
        finish(check_image(input_file(path)))


def test_an_unsupported_kind_is_named(tmp_path):
    flag().save(path := tmp_path / "big.tiff", big_tiff=True)
    with pytest.raises(DamagedFile, match=r"big\.tiff is a kind of image"):
        run_tool("images_to_pdf", path)


def test_too_many_pixels_are_refused_before_decoding(tmp_path):
    Image.new("1", (10_001, 10_000)).save(path := tmp_path / "a.png")
    with pytest.raises(TooLarge, match="100 megapixels"):
        run_tool("images_to_pdf", path)


@given(st.sampled_from(["JPEG", "PNG", "TIFF", "WEBP"]), st.integers(0, 250), st.binary(max_size=4))
def test_mangled_headers_are_read_or_explained(format, position, junk):
    flag((8, 8)).save(file := io.BytesIO(), format, exif=image_files.exif(6))
    data = file.getvalue()[:position] + junk + file.getvalue()[position + len(junk) :]
    with contextlib.suppress(DamagedFile, TooLarge), explaining_failure(data):
        assert 1 <= read_image(data).frames[0].orientation <= 8


@pytest.mark.parametrize("dpi", [(96_000, 96_000), (300, 1)])
def test_an_absurd_resolution_is_ignored(tmp_path, dpi):
    flag((480, 320)).save(path := tmp_path / "a.png", dpi=dpi)
    with pikepdf.open(run_tool("images_to_pdf", path).path) as pdf:
        assert list(pdf.pages[0].MediaBox) == [0, 0, 360, 240]
