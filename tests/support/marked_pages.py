"""Pages with awkward geometry, and ways to see where things ended up on them."""

import pikepdf
from PIL import ImageChops

from tests.support.readers import picture

ROTATIONS = (0, 90, 180, 270)
RED, BLUE = (255, 0, 0), (0, 0, 255)
SPOT = (200, 1000, 280, 1040)
"""Where `spotted` draws, in user space."""


def awkward(path, content=b"1 0 0 -1 0 1400 cm q", rotations=ROTATIONS):
    """A page at each rotation, cropped and off the origin. By default it leaves a flip open."""
    pdf = pikepdf.new()
    for rotation in rotations:
        page = pdf.add_blank_page()
        page.MediaBox, page.CropBox = [100, 200, 900, 1200], [150, 500, 650, 1150]
        page.Rotate = rotation
        page.Contents = pdf.make_stream(content)
    pdf.save(path)
    return path


def spotted(path, rotations=ROTATIONS):
    """Awkward pages with a red rectangle at `SPOT`."""
    return awkward(path, b"1 0 0 rg 200 1000 80 40 re f", rotations)


def shares(box, image):
    """Left, top, right and bottom as shares of the picture."""
    return box and tuple(edge / side for edge, side in zip(box, image.size * 2, strict=True))


def changed_box(before, after, page=1):
    """Where two files look different."""
    old, new = picture(before, page), picture(after, page)
    difference = ImageChops.difference(old, new).convert("L")
    return shares(difference.point(lambda level: 255 * (level > 12)).getbbox(), new)


def colour_box(image, colour):
    """The pixels round everything of that colour."""
    red, green, blue = (
        band.point(lambda level, wanted=wanted: 255 * (abs(level - wanted) < 60))
        for band, wanted in zip(image.split(), colour, strict=True)
    )
    return ImageChops.multiply(ImageChops.multiply(red, green), blue).getbbox()
