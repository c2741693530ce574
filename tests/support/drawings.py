"""PDFs whose look is known exactly, and ways to find things in a picture of them."""

import pikepdf
from PIL import ImageChops
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
_CJK = {
    "chinese": ("STSong-Light", "季度报告"),
    "japanese": ("HeiseiMin-W3", "日本語版"),
    "korean": ("HYSMyeongJo-Medium", "한국어판"),
}


def landmarks(path, rotations=(0, 90, 180, 270)):
    """A red and a blue block on 400 by 600 pages that are cropped, off the origin and turned."""
    with pikepdf.new() as pdf:
        for rotation in rotations:
            page = pdf.add_blank_page()
            page.MediaBox, page.CropBox = [100, 200, 900, 1200], [150, 500, 550, 1100]
            page.Rotate = rotation
            blocks = b"1 0 0 rg 210 900 120 80 re f 0 0 1 rg 420 580 60 60 re f"
            page.Contents = pdf.make_stream(blocks)
        pdf.save(path)
    return path


def cjk_without_font(path, language):
    """Four large characters, in a font that is only named."""
    font, text = _CJK[language]
    pdfmetrics.registerFont(UnicodeCIDFont(font))
    canvas = Canvas(str(path), pagesize=(200, 70))
    canvas.setFont(font, 45)
    canvas.drawString(10, 18, text)
    canvas.save()
    return path


def bounds_of(image, colour):
    """Left, top, right and bottom of the pixels that have about this colour, or None."""
    bands = [
        band.point(lambda value, wanted=wanted: 255 * (abs(value - wanted) < 40))
        for band, wanted in zip(image.convert("RGB").split(), colour, strict=True)
    ]
    return ImageChops.darker(ImageChops.darker(bands[0], bands[1]), bands[2]).getbbox()
