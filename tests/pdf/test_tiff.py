import numpy
import pytest
import tifffile

from lembar.base.errors import DamagedFile
from lembar.hosts.native.completing import finish
from lembar.pdf.graphics.images.frames import UnsupportedImage
from lembar.pdf.graphics.images.reading import decode_frame, read_image
from tests.support.running import run_tool
from tests.support.tiff_files import (
    COMPRESSIONS,
    LAYOUTS,
    recoded_by_libtiff,
    sample_kinds,
    write_samples,
)


def on_white(path):
    image = read_image(path.read_bytes())
    rgba = numpy.frombuffer(finish(decode_frame(image, image.frames[0])).pixels, "u1") / 255
    rgba = rgba.reshape(50, 70, 4)
    return rgba[..., :3] * rgba[..., 3:] + 1 - rgba[..., 3:]


@pytest.mark.parametrize(("colour", "bits", "alpha"), list(sample_kinds()))
def test_every_way_that_libtiff_stores_a_picture_gives_it_back(tmp_path, colour, bits, alpha):
    source, path, wrong, refused = tmp_path / "source.tif", tmp_path / "a.tif", {}, set()
    for layout in LAYOUTS:
        wanted = write_samples(source, colour, bits, alpha, planes=layout == "planes")
        plain = on_white(source)
        # Inks are shown as they print, which is duller.
        assert abs(plain - wanted).mean() < (0.15 if colour == "separated" else 0.005)
        for compression in COMPRESSIONS:
            if recoded_by_libtiff(source, path, compression, layout):
                try:
                    error = abs(on_white(path) - plain).mean()
                except UnsupportedImage:
                    refused.add(compression)
                    continue
                if error > (0.04 if "jpeg" in compression else 0):
                    wrong[compression, layout] = error
    assert wrong == {}
    assert refused <= ({"jpeg", "jpeg:r"} if alpha or colour == "rgb" else set())


@pytest.mark.parametrize("kind", ["f4", "i2", "u4"])
def test_samples_that_are_no_picture_are_refused(tmp_path, kind):
    tifffile.imwrite(path := tmp_path / "a.tif", numpy.ones((8, 8), kind))
    with pytest.raises(DamagedFile, match="kind of image that cannot be read"):
        run_tool("images_to_pdf", path)
