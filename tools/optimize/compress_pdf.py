from typing import Annotated, Literal

from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Division, Preset, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.framework.sizes import size_limit
from lembar.pdf.operations.compression import greying
from lembar.pdf.operations.compression.compressing import CompressionGoal, compress_document
from lembar.pdf.operations.compression.workload import shares_that_pay

_ALREADY_SMALL = Notice(
    "already_small",
    _("These settings would not make the file smaller, so the result is the original, unchanged."),
    tone="info",
    headline=_("No smaller than it was"),
)
_LARGER_IN_GREY = Notice(
    "not_smaller",
    _("The file is now grey, but no smaller: there was nothing left to save."),
    tone="info",
)
_TARGET_NOT_REACHED = Notice(
    "target_not_reached",
    _(
        "The file does not fit the target size, and any smaller would spoil it. "
        "Split it by size, or remove some pages."
    ),
    headline=_("Larger than the target size"),
)
_TARGET_NEEDS_LOSS = Notice(
    "target_not_reached",
    _("The file does not fit the target size without loss. Choose another level."),
    headline=_("Larger than the target size"),
)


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
    presets=(
        Preset(_("Under 200 KB"), {"target_mb": 0.2}),
        Preset(_("Under 500 KB"), {"target_mb": 0.5}),
        Preset(_("Under 2 MB"), {"target_mb": 2}),
        Preset(_("For e-mail, under 10 MB"), {"target_mb": 10}),
    ),
    result_panel="before_after",
    report=str,
    # The search for a size goes through all the images several times, each pass after the last.
    divides=Division(
        lambda options: not options.target_mb or options.level == "lossless",
        least_pages=1,
        by_content=shares_that_pay,
    ),
    shares_batches=True,
    preloads=("lembar.pdf.operations.compression.recoding",),
)
async def compress_pdf(file: InputFile, options: Options, job: Job) -> Output:
    """Make a PDF smaller by resampling its images and dropping waste. Text, links, bookmarks and
    forms stay. For a size limit give target_mb. Unless made grey it is never larger: notice
    already_small means it is unchanged, and target_not_reached that it is still over the target.
    """
    document = job.open(file)
    most_bytes = (
        size_limit(options.target_mb, file.size, "target_mb") if options.target_mb else None
    )
    goal = CompressionGoal(options.level, most_bytes, options.greyscale)
    compressed = await compress_document(document, goal, job.track, job.gather_async)
    if len(compressed) >= file.size and options.greyscale and greying.shows_colour(file):
        job.notify(_LARGER_IN_GREY)
    elif len(compressed) >= file.size:
        compressed = file.read()
        document.notices[:] = [_ALREADY_SMALL]
    if most_bytes and len(compressed) > most_bytes:
        job.notify(_TARGET_NEEDS_LOSS if options.level == "lossless" else _TARGET_NOT_REACHED)
    job.reports.append(file.id)
    return Output(compressed)
