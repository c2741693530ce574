"""Crops the content of pages to their visible areas, and checks what was not sure."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from lembar.base.errors import DamagedFile, Notice
from lembar.base.host import Track
from lembar.base.messages import _
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.resource_usage import readable_scope
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.signatures import remove_signatures, signed_fields
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.operations.imposition.annotations import unshare_annotations
from lembar.pdf.operations.redaction.cropping.annotations import crop_annotations
from lembar.pdf.operations.redaction.cropping.editor import Cropper, TextCropper
from lembar.pdf.operations.redaction.cropping.glyph_visibility import GlyphVisibility
from lembar.pdf.operations.redaction.cropping.verification import CropVerifier
from lembar.pdf.operations.redaction.hidden_copies import remove_hidden_copies
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.rasterising import pages_rasterised, rasterise
from lembar.pdf.syntax.objects import put

_ANNOTATIONS_REMOVED = Notice(
    "annotations_removed",
    _(
        "Links, comments and form fields that were cut off are removed. Where the edge ran "
        "through one’s text or drawing, the part that shows can no longer be edited."
    ),
)
_DESCRIPTIONS_REMOVED = Notice(
    "descriptions_removed",
    _("The descriptions for screen readers of what was cut, wholly or in part, are removed."),
)
_PICTURES_RECODED = Notice(
    "pictures_recoded",
    _("Photos and scans that the edge runs through were saved anew, which costs a little quality."),
)


class Cropping:
    """Set the pages' boxes first. Tags may be seen to between `cut` and `finish`."""

    def __init__(self, document: Document) -> None:
        self._document, self._cropper = document, Cropper(document)
        self._has_removed_annotations = False

    async def cut(self, indices: Sequence[int], track: Track) -> None:
        document, cropper = self._document, self._cropper
        is_as_read = document.has_stored_pages and not signed_fields(document.catalog)
        remove_signatures(document)  # What they show becomes content, which is then cut.
        pages = [document.pages[index] for index in indices]
        with CropVerifier(document, is_as_read=is_as_read) as survey:
            if failed := _crop_pages(indices, cropper, survey, track):
                await self._rasterise(survey, failed)
        stamper = Stamper(document)
        for page in pages:
            left, bottom, right, top = PageView(page).visible
            clip = serialize_operands(left, bottom, right - left, top - bottom)
            if "/Contents" in page:
                stamper.enclose(page, b"q %b re W n\n" % clip, b"Q\n")
        if any("/Annots" in page for page in pages):
            unshare_annotations(document)
            self._has_removed_annotations = crop_annotations(document, pages, cropper)
        await cropper.pictures.blank(track)

    def finish(self) -> None:
        document, cropper = self._document, self._cropper
        if not (cropper.has_cut or self._has_removed_annotations):
            return
        remove_xfa(document)
        remove_hidden_copies(document)
        if cropper.finish():
            document.notify(_DESCRIPTIONS_REMOVED)
            document.kept_claims.discard("PDF/UA")
        if self._has_removed_annotations:
            document.notify(_ANNOTATIONS_REMOVED)
            document.kept_claims.discard("PDF/UA")
        if cropper.pictures.has_recoded:
            document.notify(_PICTURES_RECODED)
            document.kept_claims.discard("PDF/A")

    async def _rasterise(self, survey: CropVerifier, indices: list[int]) -> None:
        pdf = survey.snapshot()
        for index in indices:
            await rasterise(self._document, pdf, index, RedactionMarks())
            self._cropper.tagged.add((id(self._document.pages[index]), None))
        self._document.notify(pages_rasterised(indices))
        self._document.kept_claims.clear()


def remove_cropped_text(document: Document, indices: Sequence[int]) -> None:
    """Before pages are laid on other paper, where a search would find text that a clip hides."""
    cropper, is_as_read = TextCropper(document), document.has_stored_pages
    with suppress(DamagedFile), CropVerifier(document, is_as_read=is_as_read) as survey:
        _crop_pages(indices, cropper, survey, lambda items: iter(items))
        if cropper.has_cut:
            cropper.finish()


def _crop_pages(
    indices: Sequence[int], cropper: TextCropper, survey: CropVerifier, track: Track
) -> list[int]:
    """Gives those that are left whole, as widths had to be guessed and their text would move."""
    pages, doubtful = cropper.document.pages, {}
    for index in track(indices):
        if survey.is_all_inside(index):
            continue
        page, guessed = pages[index], cropper.guessed_widths
        whole = {key: page.get(key) for key in ("/Contents", "/Resources")}
        ink = GlyphVisibility(PageView(page).visible, partial(survey.letters_near_the_edge, index))
        cropper.crop(readable_scope(page), ink)
        if cropper.guessed_widths > guessed:
            doubtful[index] = whole
    failed = [index for index in doubtful if not survey.is_cleanly_cropped(index)]
    for index in failed:
        put(pages[index], doubtful[index])
    return failed
