"""Applies the marks to a document, then searches what it made."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lembar.base.errors import Refusal
from lembar.base.host import Track
from lembar.base.messages import _
from lembar.pdf.content.resource_usage import drawn_content, readable_scope
from lembar.pdf.document.document import Document
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.document.signatures import remove_signatures
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.rendering import PdfiumDocument, open_pdfium
from lembar.pdf.operations.redaction import off_page
from lembar.pdf.operations.redaction.editor import RedactionTarget, Redactor
from lembar.pdf.operations.redaction.fonts import prune_removed_glyphs
from lembar.pdf.operations.redaction.hidden_copies import remove_hidden_copies
from lembar.pdf.operations.redaction.marks import RedactionMarks, UnsafeToEdit
from lembar.pdf.operations.redaction.page_text import page_text
from lembar.pdf.operations.redaction.rasterising import rasterise
from lembar.pdf.operations.redaction.strings import StringScrubber
from lembar.pdf.operations.redaction.verification import (
    GlyphPositions,
    is_cleanly_edited,
    matches_in,
)
from lembar.pdf.reading.display_list import TextFonts
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.patterns import UNMISTAKABLE
from lembar.pdf.reading.search.search import Match, search_content
from lembar.pdf.syntax.objects import Rectangle

_SAME_MATCH_OVERLAP = 0.4
"""The share of a mark that another must cover for the two to be of one match."""


@dataclass(frozen=True)
class RedactionPlan:
    matcher: Matcher
    matches: list[Match]
    spared: list[Match]
    """The matches that the person dropped."""
    areas: Mapping[int, RedactionMarks]
    pages_with_asides: set[int]
    pages_with_unseen: set[int]


@dataclass
class RedactionReport:
    elsewhere: int = 0
    annotations: int = 0
    rasterised: list[int] = field(default_factory=list)
    has_uncovered_copies: bool = False
    """Whether a picture that was covered in one place is still whole in another."""


class Redaction:
    def __init__(self, document: Document, plan: RedactionPlan, track: Track) -> None:
        self._document, self._plan, self._track = document, plan, track
        self._redactor = Redactor(document, plan.matcher)
        self._matched = _by_page(plan.matches)
        pages = sorted({*self._matched, *plan.areas, *plan.pages_with_asides})
        self._targets = {
            page: RedactionTarget(
                RedactionMarks((*self._matched.get(page, ()), *plan.areas.get(page, ())))
            )
            for page in pages
        }
        self._before: dict[int, GlyphPositions] = {}
        self._unsafe: set[int] = set()
        self.report = RedactionReport()

    async def apply(self, original: PdfiumDocument) -> None:
        document = self._document
        remove_signatures(document)
        remove_xfa(document)
        for index in self._track(list(self._targets)):
            await self._clear_page(original, index)
        self.report.annotations = off_page.remove_covered_annotations(
            document, self._plan.areas, self._matched
        )
        remove_hidden_copies(document)
        self._redactor.finish()
        if self._plan.matcher:
            await self._clear_elsewhere()
        prune_removed_glyphs(document, self._redactor.losses)

    async def verified_bytes(self) -> bytes:
        data = document_bytes(self._document)
        with open_pdfium(data) as pdf:
            copy = open_bytes(data)
            doubtful = self._doubtful_pages(copy, pdf)
            for index in self._track(sorted(doubtful)):
                await rasterise(self._document, pdf, index, doubtful[index])
        if doubtful:
            data = self._with_rasterised(sorted(doubtful))
            copy = open_bytes(data)
        if self._holds_match_elsewhere(copy):
            raise _unverified()
        self.report.has_uncovered_copies = self._has_uncovered_copies()
        return data

    async def _clear_page(self, original: PdfiumDocument, index: int) -> None:
        target = self._targets[index]
        with page_text(original, index) as text:
            self._before[index] = GlyphPositions.of(text, target.marks)
        target.origins = RedactionMarks(self._before[index].covered_origins)
        try:
            await self._redactor.clear(
                readable_scope(self._document.pages[index]), target, paint=True
            )
        except UnsafeToEdit:
            self._unsafe.add(index)

    async def _clear_elsewhere(self) -> None:
        document, matcher = self._document, self._plan.matcher
        off_page.remove_photo_data_with_matches(document, matcher)
        cleared = await off_page.clear_off_page_content(self._redactor)
        if cleared:
            # The letters on either side of what has gone may now spell a term.
            self._redactor.finish()
            cleared |= await off_page.clear_off_page_content(self._redactor)
            self._redactor.finish()
        strings = StringScrubber(document, matcher)
        findings = list(strings.findings())
        strings.remove(findings)
        off_page.drop_stale_appearances(
            document, {id(finding.holder) for finding in findings}, cleared
        )
        self.report.elsewhere = len(findings) + len(cleared) + len(self._plan.pages_with_asides)

    def _doubtful_pages(self, copy: Document, pdf: PdfiumDocument) -> dict[int, RedactionMarks]:
        """Each with all that has to be painted out of it."""
        if len(pdf) != len(self._document.pages):
            raise _unverified()
        # Once a number is gone, the figures around it may add up to another.
        matcher, fonts = self._plan.matcher.only(UNMISTAKABLE), TextFonts()
        spared, doubtful = _by_page(self._plan.spared), {}
        for index in self._track(list(range(len(pdf)) if matcher else self._targets)):
            target = self._targets.get(index)
            with page_text(pdf, index) as text:
                is_clean = not target or is_cleanly_edited(self._before[index], text, target)
                found = list(matches_in(text, matcher))
            if index in self._plan.pages_with_unseen:
                unseen, _asides = search_content(readable_scope(copy.pages[index]), fonts, matcher)
                found += [list(match.marks) for match in unseen]
            kept = spared.get(index, RedactionMarks())
            left = [mark for marks in found if not _is_among(marks, kept) for mark in marks]
            if left or not is_clean or index in self._unsafe:
                doubtful[index] = RedactionMarks((*(target.marks if target else ()), *left))
        return doubtful

    def _with_rasterised(self, pages: list[int]) -> bytes:
        self.report.rasterised = pages
        self._redactor.tagged |= {(id(self._document.pages[index]), None) for index in pages}
        self._redactor.finish()
        data = document_bytes(self._document)
        with open_pdfium(data) as pdf:
            for index in pages:
                with page_text(pdf, index) as text:
                    if text.text.strip():
                        raise _unverified()
        return data

    def _holds_match_elsewhere(self, copy: Document) -> bool:
        matcher = self._plan.matcher
        if not matcher:
            return False
        redactor = Redactor(copy, matcher)
        marks = (off_page.marks_in(scope, redactor) for scope in off_page.off_page_content(copy))
        return any(StringScrubber(copy, matcher).findings()) or any(
            found is not None for found in marks
        )

    def _has_uncovered_copies(self) -> bool:
        changed = self._redactor.successors
        return bool(changed) and any(
            id(image) in changed and image.get("/Subtype") == "/Image"
            for scope, names, _is_on_page in drawn_content(self._document)
            for name in names
            if (image := scope.resources.find("/XObject", name))
        )


def _by_page(matches: Iterable[Match]) -> dict[int, RedactionMarks]:
    marks: dict[int, list[Rectangle]] = {}
    for match in matches:
        marks.setdefault(match.page, []).extend(match.marks)
    return {page: RedactionMarks(dict.fromkeys(some)) for page, some in marks.items()}


def _is_among(marks: list[Rectangle], others: RedactionMarks) -> bool:
    return any(others.share_of(mark) > _SAME_MATCH_OVERLAP for mark in marks)


def _unverified() -> Refusal:
    return Refusal(
        "redaction_unverified",
        _(
            "The redacted file could not be proved clean, so no file was made. Turn the pages "
            "into images, make a PDF of those, and draw areas on that."
        ),
    )
