"""Plans a run of pages, each by itself."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.artwork.drawn_bullets import make_items_of_drawn_bullets
from lembar.office.fonts import OfficeFonts
from lembar.office.word.notices import WordLosses
from lembar.office.word.plan import (
    Band,
    DueText,
    Graphic,
    Item,
    PagePlan,
    ParagraphPlan,
    RunningText,
    paragraphs_in_flow,
)
from lembar.office.word.planning.bands import BandPlanner, has_columns
from lembar.office.word.planning.comments import COMMENTED, add_comments
from lembar.office.word.planning.decoration import Decoration
from lembar.office.word.planning.footnotes import can_be_footnotes, separators
from lembar.office.word.planning.form_fields import FormFields, field_boxes
from lembar.office.word.planning.graphics import PageGraphics
from lembar.office.word.planning.links import PageLinks
from lembar.office.word.planning.paragraphs import ParagraphPlanner, letters_before, runs_between
from lembar.office.word.planning.runs import RunMaker
from lembar.office.word.planning.tables import TablePlanner
from lembar.office.word.planning.text_boxes import TextBoxPlanner
from lembar.office.word.planning.unreadable import has_unknown_characters, replace_unreadable
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.link_targets import LinkTargets
from lembar.pdf.reading.accounting import due_stretches, paragraphs_in
from lembar.pdf.reading.blocks import Figure, PageLayout, Paragraph
from lembar.pdf.reading.extent import around
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.page_numbers import around_numerals
from lembar.pdf.reading.tags import PageTags, Tags
from lembar.pdf.reading.words import Word
from lembar.pdf.syntax.objects import dicts_in

_KEPT = ("/Link", "/Widget", "/FreeText", "/Popup", "/Redact", *COMMENTED)
_MOST_RUNNING_LINES = 4
_OVERLAP = 2.0
"""In points. Running text that reaches farther into the body's height would push it aside."""


@dataclass
class PlannedPages:
    pages: list[PagePlan] = field(default_factory=list)
    warnings: ExtractionWarnings = field(default_factory=ExtractionWarnings)
    losses: WordLosses = field(default_factory=WordLosses)


@dataclass
class _Shared:
    """What the pages of a document share."""

    document: Document
    chosen: Collection[int]
    collector: ArtworkCollector
    fields: FormFields
    targets: LinkTargets
    no_tags: PageTags
    losses: WordLosses


async def planned_pages(
    model: DocumentModel, document: Document, chosen: Iterable[int], collector: ArtworkCollector
) -> PlannedPages:
    planned = PlannedPages(warnings=model.warnings)
    shared = _Shared(
        document,
        set(chosen),
        collector,
        FormFields(document),
        LinkTargets(document),
        PageTags(Tags(document), []),
        planned.losses,
    )
    sample = OfficeFonts()
    sample.measure(model.sample_lines)
    known = sample.settled()
    for page in model.pages():
        fonts = OfficeFonts(known)
        fonts.measure(page.lines())
        had_unknown = model.warnings.unreadable[-1:] == [page.index]
        unreadable = replace_unreadable(page)
        planned.pages.append(await _PagePlanner(page, fonts, shared).plan(unreadable))
        planned.losses.fonts |= fonts.substituted
        model.warnings.has_text |= bool(page.field_values)
        if had_unknown and unreadable:
            planned.losses.with_pictured_text.add(page.index)
        if had_unknown and not has_unknown_characters(page):
            model.warnings.unreadable.pop()
        if page.line_numbers:
            model.warnings.without_line_numbers.append(page.index)
    return planned


class _PagePlanner:
    def __init__(self, page: PageLayout, fonts: OfficeFonts, shared: _Shared) -> None:
        self._page, self._shared = page, shared
        self._annotations = dicts_in(shared.document.pages[page.index].get("/Annots"))
        self._to_frame = page.view.to_viewport @ page.frame.from_viewport
        self._sheet = ReadingFrame.turned(0, page.view) if page.is_vertical else page.frame
        self._runs = RunMaker(fonts, page.vocabulary)
        self._paragraphs = ParagraphPlanner(self._runs, page)
        self._tables = TablePlanner(self._paragraphs, page)
        self._boxes = TextBoxPlanner(self._paragraphs, page, self._sheet, shared.no_tags)
        self._graphics = PageGraphics(page, self._sheet, self._boxes)
        self._numbers = [
            it for it in page.numbers if it.format and it.format == page.numbers[0].format
        ]

    async def plan(self, unreadable: list[Figure]) -> PagePlan:
        page, graphics = self._page, self._graphics
        links = PageLinks(page, self._annotations, self._shared.targets, self._shared.chosen)
        self._runs.destinations = links.destinations
        bullets = make_items_of_drawn_bullets(page)
        decoration = Decoration(page)
        decoration.replaced += bullets
        has_footnotes = can_be_footnotes(page) and not has_columns(page)
        if has_footnotes:
            decoration.replaced += separators(page)
            self._runs.plan_footnote = self._footnote
        await graphics.collect(self._shared.collector, decoration.replaced, unreadable)
        links.give_to_pictures(graphics.all)
        self._paragraphs.pictures = [] if page.is_vertical else [*graphics.all]
        planner = BandPlanner(page, self._paragraphs, self._tables, graphics, decoration)
        bands = planner.bands(() if has_footnotes else page.footnotes)
        self._paragraphs.pictures, boxed = [], planner.boxed
        for graphic in (it for it in graphics.all if it in self._paragraphs.wrapped):
            graphic.wrap_distance, graphic.is_behind_text = self._paragraphs.wrapped[graphic], False
        header, footer = self._running_text(bands, boxed)
        plan = PagePlan(
            page.index,
            page.frame.page,
            page.is_vertical,
            bands,
            self._floats(boxed),
            header,
            footer,
            self._wording(),
            around(page.footnotes) if has_footnotes else None,
            self._due(),
        )
        self._mark_page_numbers()
        self._add_comments(plan)
        self._note_losses(links)
        return plan

    def _footnote(self, note: Paragraph) -> list[ParagraphPlan]:
        return self._paragraphs.stack(list(note.parts()), self._page.frame.page)

    def _running_text(
        self, bands: list[Band], boxed: list[list[Item]]
    ) -> tuple[list[Item], list[Item]]:
        page, paper = self._page, self._page.frame.page
        items = [item for band in bands for column in band for item in column]
        header: list[Item] = [*self._paragraphs.stack(page.header, paper, "Header")]
        footer: list[Item] = [*self._paragraphs.stack(page.footer, paper, "Footer")]
        for running in (header, footer):
            if running and items and around(running).shared_height(around(items)) > _OVERLAP:
                boxed.append(running.copy())
                running.clear()
        return header, footer

    def _floats(self, boxed: list[list[Item]]) -> list[Graphic]:
        page, boxes = self._page, self._boxes
        turned = [line for it in self._tables.left_over for line in it.lines]
        asides = [
            boxes.of_aside(it, aside.frame) for aside in page.asides for it in aside.paragraphs
        ]
        texts = [
            *map(boxes.of_items, boxed),
            *boxes.of_lines(turned),
            *field_boxes(self._shared.fields.on(page), page, self._paragraphs, boxes),
        ]
        graphics = [*self._graphics.all, *asides, *map(Graphic.of, texts)]
        return sorted(graphics, key=lambda it: not it.is_behind_text)

    def _wording(self) -> RunningText:
        page, first = self._page, next(iter(self._numbers), None)
        header, footer = (
            tuple(around_numerals(it.lines, self._numbers) for it in paragraphs)
            for paragraphs in (page.header, page.footer)
        )
        is_page_bound = page.starts_afresh or bool(page.counters)
        number, number_format = (first.value, first.format) if first else (None, None)
        return RunningText((header, footer), number, number_format, is_page_bound)

    def _due(self) -> list[DueText]:
        page = self._page
        replaced = {it.word for it in self._numbers} | self._paragraphs.label_words
        values = (line for it in page.field_values.values() for line in it.phrases)
        due = (*paragraphs_in(page.in_order()), *map(Paragraph.of_line, values))
        stretches = (
            stretch
            for it in due
            for stretch in due_stretches(it, replaced if _may_hold(it, replaced) else ())
        )
        return [DueText(text, (id(line), line.text)) for line, text in stretches]

    def _mark_page_numbers(self) -> None:
        for numeral in self._numbers:
            for words, plan in (it for it in self._paragraphs.planned if numeral.word in it[0]):
                start = letters_before(plan, words, words.index(numeral.word)) + numeral.start
                runs = runs_between(plan, start, start + len(numeral.text))
                for run in runs if len(runs) == 1 else ():
                    run.is_page_number = True

    def _add_comments(self, plan: PagePlan) -> None:
        if not any(subtype_of(it) in COMMENTED for it in self._annotations):
            return
        hosts = set(paragraphs_in_flow(plan.items))
        if not add_comments(self._annotations, self._to_frame, self._paragraphs.planned, hosts):
            self._shared.losses.without_annotations.add(plan.index)

    def _note_losses(self, links: PageLinks) -> None:
        losses, index = self._shared.losses, self._page.index
        for pages, applies in (
            (losses.with_rendered_figures, self._graphics.has_rendered_figure),
            (losses.without_links, links.has_losses),
            (losses.with_split_tables, self._tables.has_split),
            (
                losses.without_annotations,
                any(subtype_of(it) not in _KEPT for it in self._annotations),
            ),
            (losses.with_fields, bool(self._shared.fields.on(self._page))),
        ):
            if applies:
                pages.add(index)


def _may_hold(paragraph: Paragraph, words: set[Word]) -> bool:
    """A label begins a paragraph, and a page's number stands in a short one."""
    lines = paragraph.lines[:_MOST_RUNNING_LINES]
    return bool(words) and any(not words.isdisjoint(it.words) for it in lines)
