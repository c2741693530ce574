from typing import Annotated, Literal

from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.files import InputFile
from tools.core.job import Job, Output
from tools.core.messages import _
from tools.core.options import Option, ToolOptions
from tools.core.outcomes import Notice
from tools.core.writer import document_bytes, write_document
from tools.optimize.compression import greying
from tools.optimize.compression.pictures import pictures_of
from tools.optimize.compression.recoding import Recoder, Recoding
from tools.optimize.compression.settings import LEVELS, Settings, under_pressure
from tools.optimize.compression.target import gentlest_fit
from tools.optimize.compression.tidying import drop_editing_data, tidy

_BYTES_PER_MB = 1_000_000
_ALREADY_SMALL = Notice(
    "already_small",
    _("These settings would not make the file smaller, so the result is the original, unchanged."),
)
_LARGER_IN_GREY = Notice(
    "not_smaller", _("The file is now grey, but no smaller: there was nothing left to save.")
)
_TARGET_NOT_REACHED = Notice(
    "target_not_reached",
    _(
        "The file does not fit the target size, and any smaller would spoil it. "
        "Split it by size, or remove some pages."
    ),
)
_TARGET_NEEDS_LOSS = Notice(
    "target_not_reached",
    _("The file does not fit the target size without loss. Choose another level."),
)

Recodings = list[tuple[Recoder, Recoding]]


class Options(ToolOptions):
    level: Annotated[
        Literal["lossless", "balanced", "strong"],
        Option(
            _("Compression"),
            "balanced: images at 150 dpi. lossless: no pixel changes. strong: images at 96 dpi.",
            hint=_("Balanced looks the same on a screen. Lossless changes no pixel."),
            choices={"lossless": _("Lossless"), "balanced": _("Balanced"), "strong": _("Strong")},
        ),
    ] = "balanced"
    target_mb: Annotated[
        float | None,
        Option(
            _("Target size"),
            "Find the best quality that fits this size, whatever the level, unless it is "
            "lossless. 1 MB is 1,000,000 bytes.",
            hint=_("Optional, such as 2 MB or 500 KB. You get the best quality that fits."),
            megabytes=True,
            minimum=0.001,
            maximum=1000,
        ),
    ] = None
    greyscale: Annotated[
        bool, Option(_("Convert to greyscale"), "Take the colour out of the pages.")
    ] = False


@tool(
    title=_("Compress PDF"),
    summary=_("Make a PDF smaller, or make it fit a size limit."),
    action=_("Compress"),
    how_to=(
        _("Add one PDF or several."),
        _("Choose a level, or type the size that it must fit."),
        _("Press Compress, compare before and after, and download."),
    ),
    keywords=_("shrink, reduce, smaller, optimise, optimize, size, email, upload limit, mb, kb"),
    icon="minimize-2",
    suffix=_("compressed"),
    keeps=("PDF/UA",),
    rank=10,
    popular=True,
    result_panel="before_after",
)
async def compress_pdf(file: InputFile, options: Options, job: Job) -> Output:
    """Make a PDF smaller by resampling its images and dropping waste. Text, links, bookmarks and
    forms stay. For a size limit give target_mb. Unless made grey it is never larger: notice
    already_small means it is unchanged, and target_not_reached that it is still over the target.
    """
    document = job.open(file)
    compressed = await _compressed(document, options, job)
    if len(compressed) >= file.size and options.greyscale and greying.shows_colour(file):
        job.notify(_LARGER_IN_GREY)
    elif len(compressed) >= file.size:
        compressed = file.read()
        document.notices[:] = [_ALREADY_SMALL]
    if options.target_mb and len(compressed) > options.target_mb * _BYTES_PER_MB:
        job.notify(_TARGET_NEEDS_LOSS if options.level == "lossless" else _TARGET_NOT_REACHED)
    job.reports.append(file.id)
    return Output(compressed)


async def _compressed(document: Document, options: Options, job: Job) -> bytes:
    if options.level != "lossless":
        drop_editing_data(document)
    pictures = pictures_of(document, tidy(document), job)
    recoders = [Recoder(picture, greyscale=options.greyscale) for picture in pictures]
    if options.target_mb and options.level != "lossless":
        recodings = await _fitted(document, recoders, options.target_mb, options, job)
    else:
        recodings = await _recoded(recoders, LEVELS.get(options.level), job)
    for recoder, recoding in recodings:
        await recoder.apply(recoding, document)
    if not any("/ColorSpace" in new.entries and not old.samples.are_raw for old, new in recodings):
        document.kept_claims.add("PDF/A")
    saved = document_bytes(document)
    if options.greyscale and greying.grey_coloured_pages(document, saved):
        return document_bytes(document)
    return saved


async def _recoded(recoders: list[Recoder], settings: Settings | None, job: Job) -> Recodings:
    return [
        (recoder, recoding)
        for recoder in job.track(recoders)
        if (recoding := await recoder.smallest(settings))
    ]


async def _fitted(
    document: Document, recoders: list[Recoder], target_mb: float, options: Options, job: Job
) -> Recodings:
    """Only the images change from pass to pass, so the file is measured once."""
    images = sum(recoder.picture.byte_count for recoder in recoders)
    rest = sum(map(len, write_document(document))) - images
    rest += options.greyscale * greying.BYTES_PER_PAGE * len(document.pages)
    budget = int(target_mb * _BYTES_PER_MB) - rest

    async def attempt(settings: Settings | None) -> tuple[int, Recodings]:
        recodings = await _recoded(recoders, settings, job)
        saved = sum(old.picture.byte_count - new.byte_count for old, new in recodings)
        return images - saved, recodings

    size, lossless = await attempt(None)
    if size <= budget or not recoders:
        return lossless
    return await gentlest_fit(lambda pressure: attempt(under_pressure(pressure)), budget, size)
