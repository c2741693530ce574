"""PDFs whose one image is of a kind that compressors spoil."""

import io
import zlib

import pikepdf
from pikepdf import Array, Name
from PIL import Image, ImageCms, ImageDraw, ImageOps

from tests.support.pictures import photo
from tests.support.readers import picture
from tests.support.scans import prose

SIZE = (900, 600)


def lettering():
    """Black on white, in one bit."""
    sheet = Image.new("1", SIZE, 255)
    pen = ImageDraw.Draw(sheet)
    for row in range(12):
        pen.text((40, 30 + 45 * row), " ".join(prose(6, row)), font_size=36)
    return sheet


def _raw(pdf, picture, space, **entries):
    bits = 1 if picture.mode == "1" else 8
    if space:
        entries["ColorSpace"] = space
    shape = {"Width": picture.width, "Height": picture.height, "BitsPerComponent": bits}
    data = zlib.compress(picture.tobytes(), 1)
    return pdf.make_stream(data, Subtype=Name.Image, Filter=Name.FlateDecode, **shape, **entries)


def _jpeg(pdf, picture, space, **entries):
    picture.save(file := io.BytesIO(), "JPEG", quality=97)
    image = _raw(pdf, picture, space, **entries)
    image.write(file.getvalue(), filter=Name.DCTDecode)
    return image


def _indexed(pdf):
    picture = photo().quantize(200)
    return _raw(pdf, picture, [Name.Indexed, Name.DeviceRGB, 199, bytes(picture.getpalette())])


def _profiled(pdf, picture):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return _raw(pdf, picture.convert("RGB"), [Name.ICCBased, pdf.make_stream(profile, N=3)])


def _soft_masked(pdf):
    mask = _raw(pdf, Image.radial_gradient("L").resize(SIZE), Name.DeviceGray)
    return _jpeg(pdf, photo(), Name.DeviceRGB, SMask=mask)


def _matted(pdf):
    opacity = Image.radial_gradient("L").resize(SIZE)
    blended = Image.composite(photo(), Image.new("RGB", SIZE), opacity)
    mask = _raw(pdf, opacity, Name.DeviceGray, Matte=[0, 0, 0])
    return _jpeg(pdf, blended, Name.DeviceRGB, SMask=mask)


def _colour_keyed(pdf):
    picture = photo()
    picture.paste("black", (0, 0, 450, 600))
    return _raw(pdf, picture, Name.DeviceRGB, Mask=[0] * 6)


def _spot_colour(pdf):
    tint = pikepdf.Dictionary(FunctionType=2, Domain=[0, 1], C0=[1, 1, 1], C1=[0, 0.3, 0.8], N=1)
    return _raw(pdf, photo().convert("L"), [Name.Separation, Name.Blue, Name.DeviceRGB, tint])


IMAGES = {
    "photo": lambda pdf: _jpeg(pdf, photo(), Name.DeviceRGB),
    "inverted grey": lambda pdf: _jpeg(pdf, photo().convert("L"), Name.DeviceGray, Decode=[1, 0]),
    "cmyk": lambda pdf: _jpeg(pdf, photo().convert("CMYK"), Name.DeviceCMYK, Decode=[1, 0] * 4),
    "indexed": _indexed,
    "profiled": lambda pdf: _profiled(pdf, photo()),
    "spot colour": _spot_colour,
    "soft mask": _soft_masked,
    "matte": _matted,
    "stencil mask": lambda pdf: _jpeg(
        pdf, photo(), Name.DeviceRGB, Mask=_raw(pdf, lettering(), None, ImageMask=True)
    ),
    "colour key": _colour_keyed,
    "bilevel": lambda pdf: _raw(pdf, lettering(), Name.DeviceGray),
    "inverted bilevel": lambda pdf: _raw(
        pdf, ImageOps.invert(lettering()), Name.DeviceGray, Decode=[1, 0]
    ),
    "bilevel as rgb": lambda pdf: _profiled(pdf, lettering()),
    "stencil": lambda pdf: _raw(pdf, lettering(), None, ImageMask=True),
}


def showing(path, kind, widths=(144,)):
    """The image on yellow, once for each width in points. At 216 it has 300 dpi."""
    pdf = pikepdf.new()
    image = IMAGES[kind](pdf)
    for width in widths:
        page = pdf.add_blank_page(page_size=(720, 144))
        page.Resources.XObject = pikepdf.Dictionary(Picture=image)
        backdrop = b"1 1 .6 rg 0 0 720 144 re f .5 0 0 rg "
        placed = b"%d 0 0 %d 0 0 cm /Picture Do" % (width, width * 2 // 3)
        page.Contents = pdf.make_stream(backdrop + placed)
    pdf.save(path, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return path


def as_shown(path, dpi):
    """The part of the first page that can hold the image."""
    return picture(path, dpi=dpi).crop((0, 0, 3 * dpi, 2 * dpi))


def image_facts(path):
    """The width and the filter of the first page's image."""
    with pikepdf.open(path) as pdf:
        (image,) = pdf.pages[0].Resources.XObject.values()
        filters = image.Filter
        return int(image.Width), str(filters[-1] if isinstance(filters, Array) else filters)
