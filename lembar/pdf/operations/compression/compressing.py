"""Compresses a document, at a level or to a size."""

from typing import TYPE_CHECKING, NamedTuple

from lembar.base.host import Track
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import document_bytes, write_document
from lembar.pdf.operations.compression import greying
from lembar.pdf.operations.compression.fonts.subsetting import compress_fonts
from lembar.pdf.operations.compression.images import CompressibleImage, compressible_images
from lembar.pdf.operations.compression.inline_images import hoist_inline_images
from lembar.pdf.operations.compression.settings import LEVELS, CompressionSettings, under_pressure
from lembar.pdf.operations.compression.target_size import gentlest_fit
from lembar.pdf.operations.compression.tidying import drop_editing_data, tidy
from lembar.pdf.syntax.writer import SaveOptions

if TYPE_CHECKING:
    from lembar.pdf.operations.compression.recoding import Recoder, Recoding

Recodings = list[tuple["Recoder", "Recoding"]]

_TIGHT_EFFORT = 6


class CompressionGoal(NamedTuple):
    level: str
    most_bytes: int | None
    greyscale: bool


async def compress_document(document: Document, goal: CompressionGoal, track: Track) -> bytes:
    if goal.level != "lossless":
        drop_editing_data(document)
    hoist_inline_images(document)
    compress_fonts(document)
    pictures = compressible_images(document, tidy(document), track)
    recoders = [_recoder(picture, goal) for picture in pictures]
    if goal.most_bytes and goal.level != "lossless":
        recodings = await _fitted(document, recoders, goal.most_bytes, goal, track)
    else:
        recodings = await _recoded(recoders, LEVELS.get(goal.level), track)
    converts_colours = any(
        "/ColorSpace" in recoding.entries and not recoder.samples.are_raw
        for recoder, recoding in recodings
    )
    if not converts_colours:
        document.kept_claims.add("PDF/A")
    for recoder, recoding in recodings:
        await recoder.apply(recoding, document)
    if goal.greyscale:
        greying.grey_coloured_pages(document, document_bytes(document))
    return document_bytes(document, _save_options(document))


def _recoder(picture: CompressibleImage, goal: CompressionGoal) -> "Recoder":
    """A file with no pictures is spared loading numpy."""
    from lembar.pdf.operations.compression.recoding import Recoder

    return Recoder(picture, greyscale=goal.greyscale)


def _save_options(document: Document) -> SaveOptions:
    """With the file's own lock, which counts towards its size."""
    return SaveOptions(encryption=document.store.decryption, effort=_TIGHT_EFFORT)


async def _recoded(
    recoders: list["Recoder"], settings: CompressionSettings | None, track: Track
) -> Recodings:
    return [
        (recoder, recoding)
        for recoder in track(recoders)
        if (recoding := await recoder.smallest(settings))
    ]


async def _fitted(
    document: Document,
    recoders: list["Recoder"],
    most_bytes: int,
    goal: CompressionGoal,
    track: Track,
) -> Recodings:
    """Only the images change from pass to pass, so the file is measured once."""
    images = sum(recoder.picture.byte_count for recoder in recoders)
    rest = sum(map(len, write_document(document, _save_options(document)))) - images
    if goal.greyscale:
        rest += greying.BYTES_PER_PAGE * len(document.pages)
    budget = most_bytes - rest

    async def attempt(settings: CompressionSettings | None) -> tuple[int, Recodings]:
        recodings = await _recoded(recoders, settings, track)
        saved = sum(old.picture.byte_count - new.byte_count for old, new in recodings)
        return images - saved, recodings

    size, lossless = await attempt(None)
    if size <= budget or not recoders:
        return lossless
    return await gentlest_fit(lambda pressure: attempt(under_pressure(pressure)), budget, size)
