"""Puts the parts of a Word file together."""

from collections.abc import Iterable, Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.base.page_ranges import describe_pages
from lembar.office.fonts import OfficeFonts
from lembar.office.package import PackageWriter, Relationships
from lembar.office.pictures import PictureRenderer
from lembar.office.word.body import BodyWriter
from lembar.office.word.figures import FigureWriter
from lembar.office.word.markup import NAMESPACES, part, when
from lembar.office.word.paragraphs import ParagraphWriter
from lembar.office.word.section_breaks import with_section_positions
from lembar.pdf.fonts.typefaces import Typeface
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.spans import TextStyle
from lembar.pdf.reading.survey import text_areas_in
from lembar.pdf.syntax.objects import as_text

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
    reader: Reader, pages: Iterable[PageLayout], pdf: PdfiumDocument, fonts: OfficeFonts
) -> tuple[bytes, list[Notice]]:
    package, links, document, scale = (
        PackageWriter(),
        Relationships(),
        reader.document,
        reader.scale,
    )
    fonts.measure(scale.specimen)
    face = (
        scale.specimen[0].words[0].letters[0].text_run.typeface
        if scale.specimen
        else Typeface("Arial", "sans", False, False)
    )
    usual = TextStyle(
        face._replace(is_bold=False, is_italic=False),
        round(2 * scale.body) / 2,
        (0, 0, 0),
        0,
        False,
        "",
    )
    paragraphs = ParagraphWriter(reader.vocabulary, fonts, usual)
    for name in ("styles", "numbering", "footnotes", "settings"):
        links.add(name, f"{name}.xml")
    with package.writing(_MAIN, "wordprocessingml.document.main", links) as stream:
        stream.write(f"<w:document {NAMESPACES}><w:body>".encode())
        figures = FigureWriter(PictureRenderer(pdf, package), paragraphs, links)
        body = BodyWriter(
            lambda xml: stream.write(xml.encode()),
            paragraphs,
            figures,
            links,
            text_areas_in(reader.samples),
        )
        for page, place in with_section_positions(pages):
            fonts.measure(page.lines())
            paragraphs.numbering.survey(page.blocks)
            await body.add(page, place)
        body.finish()
        stream.write(b"</w:body></w:document>")
    for header_or_footer in body.headers_footers:
        header_or_footer.add_parts(package)
    # A PDF's lines are often hyphenated, and without that its text would take more room.
    settings = when(reader.vocabulary.is_hyphenated, "<w:autoHyphenation/>")
    # Only where it is needed: with it, Word puts a blank page between two that are numbered 1.
    if any(header_or_footer.has_facing_pages for header_or_footer in body.headers_footers):
        settings += "<w:evenAndOddHeaders/>"
    for name, xml in {
        "styles": paragraphs.styles.xml(as_text(document.catalog.get("/Lang"))),
        "numbering": paragraphs.numbering.xml(),
        "footnotes": part("footnotes", _SEPARATORS + "".join(paragraphs.footnotes)),
        "settings": part("settings", settings + _SETTINGS),
    }.items():
        own_links = paragraphs.footnote_links if name == "footnotes" else None
        package.add(f"word/{name}.xml", f"wordprocessingml.{name}", xml, own_links)
    data = package.finished(_MAIN, as_text(document.info.get("/Title")))
    return data, list(_notices(figures))


def _notices(figures: FigureWriter) -> Iterator[Notice]:
    for code, pages, message in (
        (
            "figures_as_pictures",
            figures.drawn,
            _("The lines and shapes of charts and drawings became pictures."),
        ),
        (
            "artwork_left_out",
            figures.without_artwork,
            _("Some pictures that lie under the text, such as a scan’s own, were left out."),
        ),
        (
            "turned_text_once",
            figures.without_asides,
            _("Sideways text that repeats, such as a watermark, stands only once."),
        ),
    ):
        if pages:
            yield Notice(code, message, _("Pages: {pages}.", pages=describe_pages(pages)))
