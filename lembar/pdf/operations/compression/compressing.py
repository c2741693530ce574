"""Compresses a document, at a level or to a size."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from lembar.base.host import Gather, Track
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import document_bytes, write_document
from lembar.pdf.operations.compression import greying
from lembar.pdf.operations.compression.deflating import deflate_afresh
from lembar.pdf.operations.compression.fonts.subsetting import compress_fonts
from lembar.pdf.operations.compression.images import CompressibleImage, compressible_images
from lembar.pdf.operations.compression.inline_images import hoist_inline_images
from lembar.pdf.operations.compression.replacing import Recoding
from lembar.pdf.operations.compression.settings import LEVELS, CompressionSettings, under_pressure
from lembar.pdf.operations.compression.target_size import gentlest_fit
from lembar.pdf.operations.compression.tidying import distinct_streams, drop_editing_data, tidy
from lembar.pdf.operations.compression.workload import cost_of
from lembar.pdf.syntax.objects import Reference, Stream, resolve
from lembar.pdf.syntax.streams import encoded_data
from lembar.pdf.syntax.writer import SaveOptions

if TYPE_CHECKING:
    from lembar.pdf.operations.compression.recoding import Recoder

Recodings = dict[Reference | None, Recoding]
"""By the stream that each is to replace."""

_TIGHT_EFFORT = 6


class CompressionGoal(NamedTuple):
    level: str
    most_bytes: int | None
    greyscale: bool


async def compress_document(
    document: Document, goal: CompressionGoal, track: Track, gather: Gather
) -> bytes:
    """With no size to fit, each stream is shortened by itself, so `gather` can share them out."""
    if goal.level != "lossless":
        drop_editing_data(document)
    hoist_inline_images(document)
    compress_fonts(document)
    duplicates = tidy(document)
    # With the costliest first, only small ones lie where one share ends and the next begins.
    streams = sorted(distinct_streams(document, duplicates), key=cost_of, reverse=True)

    def recoders_among(run: Sequence[Stream]) -> list["Recoder"]:
        pictures = compressible_images(document, duplicates, run, track)
        return [_recoder(picture, goal) for picture in pictures]

    async def shortened(run: Sequence[Stream]) -> Recodings:
        deflated = {it.reference: _as_it_is(it) for it in run if deflate_afresh(it)}
        return deflated | await _recoded(recoders_among(run), LEVELS.get(goal.level), track)

    if goal.most_bytes and goal.level != "lossless":
        for stream in streams:
            deflate_afresh(stream)
        pieces = [await _fitted(document, recoders_among(streams), goal.most_bytes, goal, track)]
    else:
        pieces = await gather(streams, shortened, cost_of)
    recodings = [it for piece in pieces for it in piece.items()]
    if not any(recoding.converts_colours for _stream, recoding in recodings):
        document.kept_claims.add("PDF/A")
    for reference, recoding in recodings:
        await recoding.replace(resolve(reference), document)
    if goal.greyscale:
        greying.grey_coloured_pages(document, document_bytes(document))
    return document_bytes(document, _save_options(document))


def _as_it_is(stream: Stream) -> Recoding:
    entries = {key: stream.get(key) for key in ("/Filter", "/DecodeParms")}
    return Recoding(encoded_data(stream), entries)


def _recoder(picture: CompressibleImage, goal: CompressionGoal) -> "Recoder":
    """At a shell, a file with no pictures is spared importing numpy."""
    from lembar.pdf.operations.compression.recoding import Recoder

    return Recoder(picture, greyscale=goal.greyscale)


def _save_options(document: Document) -> SaveOptions:
    """With the file's own lock, which counts towards its size."""
    return SaveOptions(encryption=document.store.decryption, effort=_TIGHT_EFFORT)


async def _recoded(
    recoders: list["Recoder"], settings: CompressionSettings | None, track: Track
) -> Recodings:
    return {
        recoder.picture.image.reference: recoding
        for recoder in track(recoders)
        if (recoding := await recoder.smallest(settings))
    }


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
        sizes = (recodings.get(it.picture.image.reference, it.picture) for it in recoders)
        return sum(it.byte_count for it in sizes), recodings

    size, lossless = await attempt(None)
    if size <= budget or not recoders:
        return lossless
    return await gentlest_fit(lambda pressure: attempt(under_pressure(pressure)), budget, size)
