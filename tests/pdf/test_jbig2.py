"""What the JBIG2 encoder writes, Poppler and PDFium read back bit for bit."""

import subprocess

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image

from lembar.pdf.graphics.pixels.jbig2 import encode_jbig2


def pictures():
    chance = np.random.default_rng(0)
    yield from (
        np.full(shape, it) for shape in [(1, 1), (1, 9), (40, 3000)] for it in (False, True)
    )
    for share in (0.0005, 0.02, 0.5, 0.98):
        yield chance.random((700, 801)) < share
    for _ in range(120):
        blots = chance.random(chance.integers(1, 30, 2)) < chance.random()
        yield blots.repeat(chance.integers(1, 5), 0).repeat(chance.integers(1, 9), 1)


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    with pikepdf.new() as pdf:
        for is_black in pictures():
            height, width = is_black.shape
            image = pdf.make_stream(
                encode_jbig2(is_black),
                Subtype=pikepdf.Name.Image,
                Width=width,
                Height=height,
                BitsPerComponent=1,
                ColorSpace=pikepdf.Name.DeviceGray,
                Filter=pikepdf.Name.JBIG2Decode,
            )
            page = pdf.add_blank_page()
            page.Contents = pdf.make_stream(b"99 0 0 99 0 0 cm /Image Do")
            page.Resources = {"/XObject": {"/Image": image}}
        pdf.save(path := tmp_path_factory.mktemp("jbig2") / "a.pdf")
    return path


def test_poppler_reads_every_pixel(album):
    finished = subprocess.run(["pdfimages", album, album.with_name("seen")], capture_output=True)
    assert not finished.stderr
    for is_black, path in zip(pictures(), sorted(album.parent.glob("seen*")), strict=True):
        with Image.open(path) as seen:
            assert np.array_equal(~np.array(seen), is_black)


def test_pdfium_reads_every_pixel(album):
    with pypdfium2.PdfDocument(album) as pdf:
        for is_black, page in zip(pictures(), pdf, strict=True):
            seen = next(page.get_objects()).get_bitmap().to_pil().convert("L")
            assert np.array_equal(np.array(seen) == 0, is_black)


def test_blank_paper_takes_next_to_no_bytes():
    page = np.zeros((3500, 2500), bool)
    page[:, 1200] = page[::700, 9] = True
    assert len(encode_jbig2(page)) < 200
