"""Generated pictures, and how alike two pictures look."""

import io
import subprocess

import numpy
from PIL import Image, ImageDraw, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

WINDOW = 7


def similarity(one, other):
    """Mean SSIM over square windows: 1 if they look the same."""
    a, b = (_windows(picture) for picture in (one, other.resize(one.size)))
    if not a.size:
        return 1.0
    mean_a, mean_b = a.mean(axis=1), b.mean(axis=1)
    covariance = (a * b).mean(axis=1) - mean_a * mean_b
    light = (2 * mean_a * mean_b + 2.55**2) / (mean_a**2 + mean_b**2 + 2.55**2)
    structure = (2 * covariance + 7.65**2) / (a.var(axis=1) + b.var(axis=1) + 7.65**2)
    return float((light * structure).mean())


def colour_difference(one, other):
    """The mean difference, out of 255, between small copies of both."""
    a, b = (numpy.asarray(on_white(p).resize((32, 32), Image.BOX), float) for p in (one, other))
    return float(numpy.abs(a - b).mean())


def on_white(picture):
    paper = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB")


def seen(pdf, page=1, size=700):
    """A page as Poppler draws it."""
    pages = ["-f", str(page), "-l", str(page)]
    command = ["pdftoppm", "-cropbox", "-scale-to", str(size), *pages, str(pdf)]
    return Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))


def photo(size=(900, 600), seed=1):
    """Smooth colours with fine detail and grain, as a camera gives."""
    random = numpy.random.default_rng(seed)
    coarse, fine = (
        Image.fromarray(random.integers(0, 256, shape, numpy.uint8)).resize(size, Image.BICUBIC)
        for shape in ((4, 6, 3), (40, 60, 3))
    )
    grain = random.integers(-3, 4, (size[1], size[0], 1), numpy.int16)
    pixels = numpy.asarray(Image.blend(coarse, fine, 0.25)) + grain
    return Image.fromarray(pixels.clip(0, 255).astype(numpy.uint8))


def flag(size=(120, 80)):
    """Four flat colours, so that any turn, mirroring or inversion shows."""
    picture = Image.new("RGB", (2, 2))
    picture.putdata([(220, 40, 40), (40, 160, 60), (40, 60, 200), (240, 220, 80)])
    return picture.resize(size, Image.NEAREST)


def fading(picture):
    """With an alpha channel that runs from clear to opaque."""
    faded = picture.convert("RGBA")
    faded.putalpha(Image.linear_gradient("L").resize(picture.size))
    return faded


def scanned_sheet(*lines, size=(850, 1100), seed=1):
    """Off-white paper with grain, dust and a shadow at its edge, at 100 dpi."""
    random = numpy.random.default_rng(seed)
    grain = random.normal(232, 5, size[::-1]).clip(0, 255)
    sheet = Image.fromarray(grain.astype(numpy.uint8))
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((0, 0, 12, size[1]), fill=40)
    for x, y in random.integers(0, size, (25, 2)).tolist():
        pen.point((x, y), fill=60)
    for row, line in enumerate(lines):
        pen.text((100, 150 + 30 * row), line, fill=30, font_size=16)
    return sheet.filter(ImageFilter.GaussianBlur(0.4))


def album(path, *pictures, dpi=300):
    """A page for each picture or JPEG file, which fills it."""
    canvas = Canvas(str(path))
    for picture in map(ImageReader, pictures):
        width, height = (side * 72 / dpi for side in picture.getSize())
        canvas.setPageSize((width, height))
        canvas.drawImage(picture, 0, 0, width, height, mask="auto")
        canvas.showPage()
    canvas.save()
    return path


def _windows(picture):
    values = numpy.asarray(picture.convert("RGB"), float).mean(axis=2)
    rows, columns = (side // WINDOW for side in values.shape)
    grid = values[: rows * WINDOW, : columns * WINDOW].reshape(rows, WINDOW, columns, WINDOW)
    return grid.swapaxes(1, 2).reshape(-1, WINDOW * WINDOW)
