"""Puts the parts of a Word file together."""

from collections.abc import Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.office.fonts import OfficeFonts
from lembar.office.package import PackageWriter, Relationships, texts_in_markup
from lembar.office.pictures import PictureRenderer
from lembar.office.word.body import BodyWriter
from lembar.office.word.figures import FigureWriter
from lembar.office.word.markup import NAMESPACES, part, when
from lembar.office.word.paragraphs import ParagraphWriter
from lembar.office.word.section_breaks import with_section_positions
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.accounting import (
    missing_lines,
    notes_called_in,
    parts_begun_in,
    uncalled_notes,
)
from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.extraction_warnings import notices_by_page
from lembar.pdf.reading.model import DocumentModel

_MAIN = "word/document.xml"
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:pPr><w:spacing w:line="120" '
    f'w:lineRule="exact"/></w:pPr><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in enumerate(("separator", "continuationSeparator"), -1)
)
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/>'
    "</w:footnotePr>"
    '<w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)


async def as_docx(
    model: DocumentModel, pdf: PdfiumDocument, fonts: OfficeFonts
) -> tuple[bytes, list[Notice]]:
    package, links = PackageWriter(), Relationships()
    fonts.measure(model.specimen)
    paragraphs = ParagraphWriter(fonts, model.body_style)
    for name in ("styles", "numbering", "footnotes", "settings"):
        links.add(name, f"{name}.xml")
    with package.writing(_MAIN, "wordprocessingml.document.main", links) as stream:
        stream.write(f"<w:document {NAMESPACES}><w:body>".encode())
        figures = FigureWriter(PictureRenderer(pdf, package), paragraphs, links)
        body = BodyWriter(paragraphs, figures, links, model.text_areas)
        for page, place in with_section_positions(model.pages()):
            fonts.measure(page.lines())
            paragraphs.vocabulary, earlier_notes = page.vocabulary, len(paragraphs.footnotes)
            paragraphs.numbering.survey(page.blocks)
            xml = await body.page(page, place)
            written = texts_in_markup(xml + "".join(paragraphs.footnotes[earlier_notes:]))
            due = _due_on(page, figures.repeated_asides)
            if missing := [*missing_lines(due, written), *body.unshown_running_text]:
                xml += body.as_they_are(missing)
                model.warnings.with_restored_text.append(page.index)
            if page.line_numbers:
                model.warnings.without_line_numbers.append(page.index)
            stream.write(xml.encode())
        stream.write(f"{body.finish()}</w:body></w:document>".encode())
    for header_or_footer in body.headers_footers:
        header_or_footer.add_parts(package)
    # A PDF's lines are often hyphenated, and without that its text would take more room.
    settings = when(model.is_hyphenated, "<w:autoHyphenation/>")
    # Only where it is needed: with it, Word puts a blank page between two that are numbered 1.
    if any(header_or_footer.has_facing_pages for header_or_footer in body.headers_footers):
        settings += "<w:evenAndOddHeaders/>"
    for name, xml in {
        "styles": paragraphs.styles.xml(model.language),
        "numbering": paragraphs.numbering.xml(),
        "footnotes": part("footnotes", _SEPARATORS + "".join(paragraphs.footnotes)),
        "settings": part("settings", settings + _SETTINGS),
    }.items():
        own_links = paragraphs.footnote_links if name == "footnotes" else None
        package.add(f"word/{name}.xml", f"wordprocessingml.{name}", xml, own_links)
    return package.finished(_MAIN, model.title), list(_notices(figures))


def _due_on(page: PageLayout, repeated_asides: list[Paragraph]) -> list[Paragraph]:
    """All but the running text."""
    asides = [it for aside in page.asides for it in aside.paragraphs if it not in repeated_asides]
    blocks = [*asides, *page.blocks, *uncalled_notes(page)]
    return [part for it in (*blocks, *notes_called_in(blocks)) for part in parts_begun_in(it)]


def _notices(figures: FigureWriter) -> Iterator[Notice]:
    return notices_by_page(
        (
            "figures_as_pictures",
            _("The lines and shapes of charts and drawings became pictures."),
            figures.drawn,
        ),
        (
            "artwork_left_out",
            _("Some pictures or shapes, such as a scan’s own picture, were left out."),
            figures.without_artwork,
        ),
        (
            "turned_text_once",
            _("Sideways text that repeats, such as a watermark, stands only once."),
            figures.without_asides,
        ),
    )
