import io
import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lembar.pdf.graphics.images.frames import BrokenImage, UnsupportedImage
from lembar.pdf.graphics.pixels.jpeg_blocks import blanked_jpeg

SIZES = st.tuples(st.integers(1, 70), st.integers(1, 70))
OPTIONS = st.fixed_dictionaries(
    {
        "quality": st.integers(1, 100),
        "subsampling": st.integers(0, 2),
        "progressive": st.booleans(),
        "restart_marker_blocks": st.integers(0, 3),
    }
)


def jpeg_of_noise(size, mode, options):
    noise = random.Random(1).randbytes(size[0] * size[1] * len(mode))
    Image.frombytes(mode, size, noise).save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def pixels(jpeg):
    with Image.open(io.BytesIO(jpeg)) as image:
        return image.tobytes()


@settings(deadline=None, derandomize=True)
@given(SIZES, st.sampled_from(["L", "RGB"]), OPTIONS)
def test_a_jpeg_of_which_all_stays_keeps_every_pixel(size, mode, options):
    jpeg = jpeg_of_noise(size, mode, options)
    assert pixels(blanked_jpeg(jpeg, size, [(0, size[0])] * size[1])) == pixels(jpeg)


@settings(deadline=None, derandomize=True)
@given(OPTIONS, st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=4))
def test_a_damaged_jpeg_is_declined_or_comes_out_as_one(options, faults):
    jpeg = bytearray(jpeg_of_noise((40, 30), "RGB", options))
    for place, byte in faults:
        jpeg[place % len(jpeg)] = byte
    with suppress(BrokenImage, UnsupportedImage):
        assert blanked_jpeg(bytes(jpeg), (40, 30), [(9, 20)] * 30).endswith(b"\xff\xd9")
