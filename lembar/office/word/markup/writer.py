"""Puts the parts of a Word file together, and checks that each page's text is in it."""

from collections.abc import Iterator

from lembar.office.package import PackageWriter, texts_in_markup
from lembar.office.theme import theme_xml
from lembar.office.word.markup.elements import NAMESPACES, part, plain_run, when
from lembar.office.word.markup.sections import SectionWriter
from lembar.office.word.markup.stories import Definitions, Story
from lembar.office.word.pagination.flow import Flow, PlacedPage
from lembar.office.word.plan import TablePlan, paragraphs_on, paragraphs_within
from lembar.office.word.planning.pages import PlannedPages
from lembar.pdf.document.document import Document
from lembar.pdf.reading.accounting import absent_among
from lembar.pdf.syntax.objects import as_text

_MAIN = "word/document.xml"
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr>'
    '<w:compat><w:doNotExpandShiftReturn/><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)


def as_docx(planned: PlannedPages, source: Document) -> bytes:
    """What it cannot keep is added to the pages' warnings and losses."""
    flow, package = Flow(planned.pages), PackageWriter()
    shared = Definitions(flow.pages, package)
    sections = SectionWriter(flow.papers, shared)
    body: Story = Story(shared, lambda section: sections.properties(section, body.links))
    for name in ("styles", "numbering", "footnotes", "settings", "fontTable"):
        body.links.add(name, f"{name}.xml")
    body.links.add("theme", "theme/theme1.xml")
    package.add("word/theme/theme1.xml", "theme", theme_xml())
    with package.writing(_MAIN, "wordprocessingml.document.main", body.links) as stream:
        stream.write(f"<w:document {NAMESPACES}><w:body>".encode())
        for xml in _body(flow, body, sections, planned):
            stream.write(xml.encode())
        last = sections.properties(flow.last_section, body.links)
        stream.write(f"{last}</w:body></w:document>".encode())
        if shared.comments:
            body.links.add("comments", "comments.xml")
    # Only where it is needed: with it, Word puts a blank page between two that are numbered 1.
    settings = when(sections.has_facing_pages, "<w:evenAndOddHeaders/>") + _SETTINGS
    for name, xml in {
        "styles": shared.styles.xml(as_text(source.catalog.get("/Lang"))),
        "fontTable": shared.styles.font_table(),
        "numbering": shared.numbering.xml(),
        "footnotes": shared.footnotes.xml(),
        "settings": part(
            "settings", when(flow.has_mirrored_margins, "<w:mirrorMargins/>") + settings
        ),
        **({"comments": shared.comments.xml()} if shared.comments else {}),
    }.items():
        links = shared.footnote_story.links if name == "footnotes" else None
        package.add(f"word/{name}.xml", f"wordprocessingml.{name}", xml, links)
    return package.finished(_MAIN, as_text(source.info.get("/Title")))


def _body(flow: Flow, body: Story, sections: SectionWriter, planned: PlannedPages) -> Iterator[str]:
    """Lines that are missing are put in as they are, once no paragraph or table is open."""
    shared, missing, before = body.shared, list[str](), list[str]()
    for page in flow.pages:
        shared.room, shared.has_dropped_link = page.paper.room_on(page.number), False
        earlier_notes, xml = len(shared.footnotes.written), body.xml(page.placements)
        written = texts_in_markup(xml + "".join(shared.footnotes.written[earlier_notes:]))
        running = page.paper.running
        shown = sections.texts[running.sides[running.side_of(page.number)]]
        due = page.plan.due
        texts = [*shown, *_carried(page, before), *written, *shown]
        if absent := absent_among([it.text for it in due], texts):
            missing += dict(due[at].line for at in absent).values()
            planned.warnings.with_restored_text.append(page.plan.index)
        if shared.has_dropped_link:
            planned.losses.without_links.add(page.plan.index)
        if shared.comments.are_missing_from(paragraphs_on(page.plan)):
            planned.losses.without_annotations.add(page.plan.index)
        before = written
        yield xml
        if not page.placements[-1].rest:
            yield "".join(f"<w:p>{plain_run(it)}</w:p>" for it in missing)
            missing = []


def _carried(page: PlacedPage, before: list[str]) -> list[str]:
    """A table's repeated header, and the end of a row, are written on earlier pages."""
    first = page.placements[0]
    head = first.first_part.item
    if not (first.begun_in and isinstance(head, TablePlan)):
        return []
    header = (it for cell in head.cells if cell.rows.start < head.header_rows for it in cell.items)
    is_split = isinstance(first.item, TablePlan) and first.item.has_split_row
    return [*(it.text for it in paragraphs_within(header)), *(before if is_split else ())]
