import math
from collections.abc import AsyncIterator
from typing import Annotated

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.host import ServiceError
from lembar.base.messages import _
from lembar.framework.declaration import Preset, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.graphics.images.photos import decode_photo, has_transparency, unchanged_copy
from lembar.pdf.graphics.images.reading import explaining_failure, read_image
from lembar.pdf.graphics.pixels.colour import on_white
from lembar.pdf.operations.compression.photos import PhotoEncoder, PhotoFormat

_BYTES_PER_KB = 1000
_NOTICES = (
    Notice(
        "already_small",
        _("The picture was small enough already, so its pixels are unchanged."),
        tone="info",
    ),
    Notice(
        "not_smaller", _("In this format the picture is larger than it was. Type a target size.")
    ),
    Notice("transparency_removed", _("A JPG cannot be transparent, so those parts are now white.")),
    Notice("first_frame_only", _("Only the first frame of the animation was kept.")),
    Notice(
        "target_not_reached",
        _("The picture does not fit the target size, and any smaller would spoil it."),
        headline=_("Larger than the target size"),
    ),
)


class Options(ToolOptions):
    target_kb: Annotated[
        float | None,
        Option(
            _("Target size, in KB"),
            "Find the best picture that fits this size. 1 KB is 1,000 bytes.",
            hint=_("Optional, such as 200. You get the best quality that fits."),
            kilobytes=True,
            minimum=1,
            maximum=100_000,
        ),
    ] = None
    longest_side: Annotated[
        int | None,
        Option(
            _("Longest side, in pixels"),
            "Scale it down until neither side is longer. It is never enlarged.",
            hint=_("Optional, such as 1200."),
            minimum=16,
            maximum=20_000,
        ),
    ] = None
    format: Annotated[
        PhotoFormat,
        Option(
            _("Format"),
            "Upload portals nearly always take jpg. png and webp keep transparency.",
            choices={"jpg": _("JPG"), "png": _("PNG"), "webp": _("WebP")},
        ),
    ] = "jpg"


@tool(
    title=_("Compress images"),
    summary=_("Make photos fit an upload limit, as JPG, PNG or WebP."),
    action=_("Compress"),
    how_to=(
        _("Add your images: JPEG, PNG, HEIC, WebP, AVIF, TIFF, GIF or BMP."),
        _("Type the size that each must fit, such as 200 KB."),
        _("Press Compress and download the result."),
    ),
    keywords=_("photo, picture, shrink, resize, smaller, upload limit, kb, heic to jpg, gps"),
    icon="image-down",
    suffix=_("compressed"),
    rank=15,
    presets=(
        Preset(_("Under 100 KB"), {"target_kb": 100}),
        Preset(_("Under 200 KB"), {"target_kb": 200}),
        Preset(_("Under 500 KB"), {"target_kb": 500}),
    ),
    accepts=("image",),
    shares_batches=True,
    preloads=("numpy",),
)
async def compress_images(file: InputFile, options: Options, job: Job) -> AsyncIterator[Output]:
    """Make image files smaller, or convert them, for an upload portal. Each comes out upright, in
    sRGB, and without its GPS and camera data. Notice target_not_reached means that it is still
    over target_kb. For a PDF, use compress_pdf.
    """
    most_bytes = int(options.target_kb * _BYTES_PER_KB) if options.target_kb else None
    with explaining_failure(file):
        image = read_image(file)
    for frame in job.track(image.frames):
        with explaining_failure(file):
            photo = await decode_photo(image, frame)
        is_transparent = has_transparency(photo, image)
        encoder = PhotoEncoder(options.format, is_transparent and options.format != "jpg")
        is_flattened = is_transparent and not encoder.keeps_alpha
        small = encoder.shrunk(
            on_white(photo) if is_flattened else photo, options.longest_side or math.inf
        )
        try:
            made = await (
                encoder.fitted(small, most_bytes) if most_bytes else encoder.encode(small)
            )
        except ServiceError as error:
            message = _("This browser cannot write that format at this size. Choose PNG.")
            raise Refusal("format_unavailable", message) from error
        copy = unchanged_copy(image, options.format) if small.shape == photo.shape else None
        if copy and len(copy) <= (most_bytes or len(made)):
            made = copy
        happened = {
            "already_small": made is copy,
            "not_smaller": not most_bytes and len(made) > file.size,
            "transparency_removed": is_flattened,
            "first_frame_only": frame.is_animated,
            "target_not_reached": len(made) > (most_bytes or math.inf),
        }
        for notice in _NOTICES:
            if happened[notice.code]:
                job.notify(notice)
        yield Output(made, extension=options.format)
