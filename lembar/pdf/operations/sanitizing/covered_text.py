"""Text that does not show, as `reading/covering` finds it, and what a box hides of a scan."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from lembar.base.errors import DamagedFile, Notice, Tone
from lembar.base.messages import Message, _
from lembar.base.page_ranges import describe_pages
from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.hit_testing import FillRegion
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.rewriter import ContentRewriter, RewrittenStream
from lembar.pdf.content.state import FIRST_CLIPPING_MODE, GraphicsState
from lembar.pdf.document.annotations.entries import TEXT_MARKUP, subtype_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, PageView, centre, contains, read_rectangle, touches
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.operations.sanitizing.covered_scans import CoveredScans
from lembar.pdf.reading.annotation_appearances import add_appearance
from lembar.pdf.reading.display_list import DisplayList, TextFonts, TextRun
from lembar.pdf.reading.occlusion import has_words, lost_texts, mark_covered
from lembar.pdf.reading.picture_samples import PictureSamples
from lembar.pdf.syntax.objects import Dictionary, Stream, dicts_in, put


@dataclass
class HiddenTextReport:
    """Each is a list of pages."""

    text_removed: list[int] = field(default_factory=list)
    scans_cleared: list[int] = field(default_factory=list)
    still_covered: list[int] = field(default_factory=list)
    invisible: list[int] = field(default_factory=list)
    unchecked: list[int] = field(default_factory=list)

    def removed(self) -> Iterator[Notice]:
        return _notices(
            (
                "covered_text_removed",
                self.text_removed,
                _("Words that were painted over or cropped off were removed."),
            ),
            (
                "covered_scan_cleared",
                self.scans_cleared,
                _("The parts of scans that lay under a box were removed."),
            ),
            tone="success",
        )

    def left(self) -> Iterator[Notice]:
        return _notices(
            (
                "covered_text_left",
                self.still_covered,
                _(
                    "Some covered words could not be removed, as they are part of a field, a "
                    "comment or a picture. Use Redact PDF on them."
                ),
            ),
            (
                "invisible_text_left",
                self.invisible,
                _(
                    "Invisible text, such as OCR lays over a scan for searching, was "
                    "left in the file."
                ),
            ),
            (
                "pages_not_checked",
                self.unchecked,
                _(
                    "Some pages are damaged, and may still hold covered text. "
                    "Repair the file first."
                ),
            ),
        )


def _notices(*kinds: tuple[str, list[int], Message], tone: Tone = "warning") -> Iterator[Notice]:
    for code, pages, message in kinds:
        if pages:
            yield Notice(code, message, _("Pages: {pages}.", pages=describe_pages(pages)), tone)


async def remove_covered_text(document: Document, indices: Iterable[int]) -> HiddenTextReport:
    eraser, unseen = _CoveredTextEraser(document), HiddenTextReport()
    visibility, samples = OptionalContentVisibility(document), PictureSamples()
    for index in indices:
        page = document.pages[index]
        display_list = _drawing_of(page, DisplayList(eraser.fonts, visibility=visibility), samples)
        if display_list is None:
            unseen.unchecked.append(index)
            continue
        lost = lost_texts(display_list.text_runs)
        gone = _to_remove(lost)
        scans = CoveredScans(display_list, PageView(page))
        if gone or scans.has_work:
            await eraser.erase(page, gone, scans)
            _clear_annotations(document, page, display_list)
        stays = (text for text_run, text in lost.items() if not _is_removable(text_run))
        if gone:
            unseen.text_removed.append(index)
        if scans.has_work:
            unseen.scans_cleared.append(index)
        if has_words(stays) or scans.has_leftovers:
            unseen.still_covered.append(index)
        if any(run.is_invisible and run.is_shown for run in display_list.text_runs):
            unseen.invisible.append(index)
    if unseen.text_removed or unseen.scans_cleared:
        eraser.finish()
    return unseen


def _drawing_of(
    page: Dictionary, display_list: DisplayList, samples: PictureSamples
) -> DisplayList | None:
    """None if it is damaged. What lies outside the crop box counts as clipped away."""
    view = PageView(page)
    try:
        scope = ContentScope.of(page)
        scope.initial.clip_to(FillRegion.around(view.visible, Matrix()))
        display_list.add(scope)
    except DamagedFile:
        return None
    for annotation in dicts_in(page.get("/Annots")):
        add_appearance(display_list, annotation, view, with_text=True)
    mark_covered(display_list, view, samples)
    return None if display_list.is_garbled else display_list


def _to_remove(lost: dict[TextRun, str]) -> list[TextRun]:
    """A run that is drawn again stays, as a slice of it may show. Blanks give away word lengths."""
    texts = {text_run: text for text_run, text in lost.items() if _is_removable(text_run)}
    if not has_words(texts.values()):
        return []
    return [
        text_run
        for text_run, text in texts.items()
        if text.strip() or all(glyph.character.text.isspace() for glyph in text_run.covered)
    ]


def _is_removable(text_run: TextRun) -> bool:
    """A field or a comment keeps its words elsewhere too. Glyphs that clip shape what follows."""
    return text_run.annotation is None and text_run.state.render_mode < FIRST_CLIPPING_MODE


def _clear_annotations(document: Document, page: Dictionary, display_list: DisplayList) -> None:
    """A link often spells the address that it lies on, and a highlight the words that it marks."""
    covered_links = []
    for annotation in dicts_in(page.get("/Annots")):
        subtype, box = subtype_of(annotation), read_rectangle(annotation.get("/Rect"))
        if box is None or subtype not in ("/Link", *TEXT_MARKUP):
            continue
        are_covered = [
            glyph in it.covered
            for it in display_list.text_runs
            for glyph in (it.run.glyphs if touches(it.run.body, box) else ())
            if glyph.character.text.isalnum() and contains(box, centre(it.run.core_of(glyph)))
        ]
        if subtype == "/Link":
            is_mostly_covered = sum(are_covered) > len(are_covered) / 2
            if is_mostly_covered:
                covered_links.append(annotation)
        elif any(are_covered):
            put(annotation, {"/Contents": None, "/RC": None})
    remove_annotations(document, covered_links)


class _CoveredTextEraser(ContentRewriter):
    """It counts runs as the drawing of the page did, which is how it knows them."""

    enters_masks = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.fonts: TextFonts = TextFonts()

    async def erase(self, page: Dictionary, text_runs: list[TextRun], scans: CoveredScans) -> None:
        self._covered = {it.order: it.covered for it in text_runs}
        self._scans, self._run_count = scans, 0
        self.rewrite(ContentScope.of(page))
        await scans.overwrite(self.document)

    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> Sequence[Glyph] | None:
        if run.strings:
            self._run_count += 1
        covered = self._covered.get(self._run_count - 1)
        return [glyph for glyph in run.glyphs if glyph not in covered] if covered else None

    def new_xobject(self, drawn: Stream, state: GraphicsState, at: RewrittenStream) -> bytes | None:
        copy = self._scans.copy_to_clear(drawn, state.ctm)
        return None if copy is None else self.replace_xobject(drawn, copy, at)
