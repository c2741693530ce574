"""A PDF whose pictures are worth sharing among two workers."""

import io
import zlib

import pikepdf
from pikepdf import Name
from PIL import ImageCms

from tests.support.pictures import photo, scanned_sheet
from tests.support.scans import prose


def picture_book(path):
    """Photos under a profile, one of them twice, a fax, an inline image, and loose content."""
    with pikepdf.new() as pdf:
        srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        profiled = pikepdf.Array([Name.ICCBased, pdf.make_stream(srgb, N=3)])

        def image(picture, data, **entries):
            size = {"Width": picture.width, "Height": picture.height}
            return pdf.make_stream(data, Subtype=Name.Image, **size, **entries)

        def add_page(content, **images):
            page = pdf.add_blank_page(page_size=(720, 480))
            page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(**images))
            page.Contents = pdf.make_stream(b"q Q\n" * 99 + b"240 0 0 160 9 9 cm " + content)

        for seed in (1, 2, 1):
            picture, jpeg = photo((1500, 1000), seed), io.BytesIO()
            picture.save(jpeg, "JPEG", quality=95)
            colours = {"ColorSpace": profiled, "BitsPerComponent": 8}
            add_page(b"/I Do", I=image(picture, jpeg.getvalue(), Filter=Name.DCTDecode, **colours))
        fax = scanned_sheet(*(" ".join(prose(9, seed)) for seed in range(20))).convert(
            "1", dither=0
        )
        grey = {"ColorSpace": Name.DeviceGray, "BitsPerComponent": 1}
        packed = zlib.compress(fax.tobytes(), 1)
        add_page(b"/I Do", I=image(fax, packed, Filter=Name.FlateDecode, **grey))
        add_page(b"BI /W 90 /H 60 /BPC 8 /CS /RGB ID %b EI" % photo((90, 60)).tobytes())
        pdf.save(path, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return path


def page_streams(path):
    """Of each page: its content and its images, as stored, with their colour spaces."""

    def described(image):
        space = image.ColorSpace
        profile = space[1].read_bytes() if isinstance(space, pikepdf.Array) else str(space)
        return image.read_raw_bytes(), str(image.Filter), int(image.Width), profile

    with pikepdf.open(path) as pdf:
        for page in pdf.pages:
            page.contents_coalesce()
        return [
            (page.Contents.read_raw_bytes(), *map(described, page.Resources.XObject.values()))
            for page in pdf.pages
        ]
