"""PowerPoint files (PresentationML): each page's text in boxes, over a picture of the rest."""

from collections.abc import Iterator
from itertools import count

from lembar.office.fonts import OfficeFonts
from lembar.office.package import (
    PackageWriter,
    Relationships,
    emus,
    escaped,
    hex_colour,
    texts_in_markup,
)
from lembar.office.pictures import PictureRenderer
from lembar.office.slide_master import EMPTY_GROUP, NAMESPACES, add_master
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.accounting import missing_lines, paragraphs_in
from lembar.pdf.reading.blocks import PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.illustrations import as_figure
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.spans import Span, spans_of, style_of, tabs_in, verbatim_spans
from lembar.pdf.reading.words import Line

_SHORTEST_SIDE, _LONGEST_SIDE = 72, 4032
"""Of a slide that PowerPoint takes, in points."""
_SMALLEST_FONT, _LARGEST_FONT, _WIDEST_LINE_SPACING = 100, 400_000, 158_400
"""DrawingML's limits, in hundredths of a point."""
_MOST_TAB_STOPS = 32
_FIRST_SLIDE_ID = 256
_UNITS_PER_DEGREE = 60_000
_SUPERSCRIPT_RISE = 30_000
"""In thousandths of a percent of the font size."""
_SINGLE_SPACING = 1.2
"""In ems, for a paragraph of one line."""
_ABOVE_BASELINE = 0.8
"""The share of a line's height."""
_SPARE_WIDTH = 0.02
"""A share of a box's width, so that a line in a substitute font does not wrap."""
_MOST_UNKNOWN = 0.25
"""A page with a larger share of unmapped characters keeps its text in the picture."""
_ALIGNMENTS = {"left": "l", "center": "ctr", "right": "r", "justify": "just"}
_MAIN = "ppt/presentation.xml"


async def as_pptx(model: DocumentModel, pdf: PdfiumDocument, fonts: OfficeFonts) -> bytes:
    """All slides have one size, which is the first page's. Other pages are fitted into it."""
    package, links = PackageWriter(), Relationships()
    pictures, listed, size = PictureRenderer(pdf, package), [], None
    master = links.add("slideMaster", add_master(package))
    for number, page in enumerate(model.separate_pages(), 1):
        view = page.view
        size = size or _slide_size(view)
        fonts.measure(page.lines())
        slide = _Slide(page, fonts, Matrix.between(view.box, size.fit(view.width, view.height)))
        xml = await slide.xml(pictures, model.warnings)
        package.add(f"ppt/slides/slide{number}.xml", "presentationml.slide", xml, slide.links)
        link = links.add("slide", f"slides/slide{number}.xml")
        listed.append(f'<p:sldId id="{_FIRST_SLIDE_ID + number - 1}" r:id="{link}"/>')
    assert size
    links.add("theme", "theme/theme1.xml")
    presentation = (
        f'<p:presentation {NAMESPACES}><p:sldMasterIdLst><p:sldMasterId id="2147483648" '
        f'r:id="{master}"/>'
        f"</p:sldMasterIdLst><p:sldIdLst>{''.join(listed)}</p:sldIdLst>"
        f'<p:sldSz cx="{emus(size.width)}" cy="{emus(size.height)}"/><p:notesSz cx="6858000" '
        'cy="9144000"/>'
        "</p:presentation>"
    )
    package.add(_MAIN, "presentationml.presentation.main", presentation, links)
    return package.finished(_MAIN, model.title)


def _slide_size(view: PageView) -> Box:
    shrink = min(1, _LONGEST_SIDE / max(view.width, view.height))
    return Box(
        0, 0, max(view.width * shrink, _SHORTEST_SIDE), max(view.height * shrink, _SHORTEST_SIDE)
    )


class _Slide:
    def __init__(self, page: PageLayout, fonts: OfficeFonts, to_slide: Matrix) -> None:
        self._page, self._fonts, self._to_slide = page, fonts, to_slide
        self.links, self._ids = Relationships(), count(2)
        self.links.add("slideLayout", "../slideLayouts/slideLayout1.xml")

    async def xml(self, pictures: PictureRenderer, warnings: ExtractionWarnings) -> str:
        page, view = self._page, self._page.view
        text = "".join(line.text for line in page.lines())
        is_legible = text.count(UNKNOWN) <= _MOST_UNKNOWN * len(text)
        boxes = list(_boxes(page)) if is_legible else []
        # A scan's own words would show under their boxes.
        blanks = [
            Extent(
                *frame.to_viewport.rectangle(
                    (line.left - 1, line.top - 1, line.right + 1, line.bottom + 1)
                )
            )
            for paragraph, frame in boxes
            for line in paragraph.lines
            if page.is_recognised
        ]
        whole = Extent(*view.box.edges)
        address = await pictures.add(page, whole, with_text=not is_legible, turn=0, blanks=blanks)
        shapes = self._picture(address, whole, "Artwork", "")
        title = next((it for it, _frame in boxes if it.role == "heading"), None)
        for paragraph, frame in boxes:
            if frame is page.frame and (formula := as_figure(paragraph, page)):
                seen = Extent(*frame.to_viewport.rectangle(formula.edges))
                address = await pictures.add(page, seen, with_text=True, turn=0)
                shapes += self._picture(address, seen, "Formula", formula.description)
            else:
                shapes += self._box(paragraph, frame, paragraph is title)
        due = [*paragraphs_in(page.in_order()), *map(Paragraph.of_line, page.line_numbers)]
        if is_legible and (missing := missing_lines(due, texts_in_markup(shapes))):
            shapes += "".join(map(self._as_it_is, missing))
            warnings.with_restored_text.append(page.index)
        return (
            f"<p:sld {NAMESPACES}><p:cSld><p:spTree>{EMPTY_GROUP}{shapes}</p:spTree></p:cSld>"
            "</p:sld>"
        )

    def _picture(self, address: str, place: Extent, name: str, description: str) -> str:
        box = self._to_slide.box(Box.from_edges(place.edges))
        return (
            f'<p:pic><p:nvPicPr><p:cNvPr id="{next(self._ids)}" name="{name}" '
            f'descr="{escaped(description)}"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr>'
            f'<p:blipFill><a:blip r:embed="{self.links.add("image", address)}"/><a:stretch>'
            f"<a:fillRect/></a:stretch></p:blipFill>{_geometry(box, 0)}</p:pic>"
        )

    def _as_it_is(self, line: Line) -> str:
        page, number = self._page, next(self._ids)
        asides = (it.frame for it in page.asides if any(line in at.lines for at in it.paragraphs))
        frame = page.turned.get(line) or next(asides, page.frame)
        box = (frame.to_viewport @ self._to_slide).box(Box.from_edges(line.edges))
        run = self._run(Span(line.text, style_of(line.words[0], line.words[0], line)))
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="Text {number}"/><p:cNvSpPr txBox="1"/>'
            f'<p:nvPr/></p:nvSpPr>{_geometry(box, 0)}<p:txBody><a:bodyPr wrap="none" lIns="0" '
            f'tIns="0"/><a:p>{run}</a:p></p:txBody></p:sp>'
        )

    def _box(self, paragraph: Paragraph, frame: ReadingFrame, is_title: bool) -> str:
        scale, size, lines = self._to_slide.a, paragraph.size, paragraph.lines
        leading = paragraph.leading or _SINGLE_SPACING * size
        is_code = paragraph.role == "code"
        wraps = len(lines) > 1 and not is_code
        is_aligned = wraps or (paragraph.alignment == "center" and not is_code)
        alignment = paragraph.alignment if is_aligned else "left"
        spare = 0 if alignment == "justify" else _SPARE_WIDTH * paragraph.width + 1
        left = paragraph.left - spare * {"center": 0.5, "right": 1}.get(alignment, 0)
        top = lines[0].baseline - _ABOVE_BASELINE * leading
        width, height = paragraph.width + spare, lines[-1].baseline - lines[0].baseline + leading
        x, y = (frame.to_viewport @ self._to_slide).point(left + width / 2, top + height / 2)
        box = Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)
        first = lines[0].left - paragraph.left
        rest = min((line.left for line in lines[1:]), default=lines[0].left) - paragraph.left
        bullet = "<a:buNone/>"
        if paragraph.marker and paragraph.role == "item":
            rest, bullet = lines[0].words[1].left - paragraph.left, _bullet(paragraph)
        if alignment in ("center", "right") or paragraph.is_right_to_left or is_code:
            first = rest = 0
        stops = sorted(
            {emus((word.left - left) * scale) for line in lines for word in tabs_in(line)}
        )
        tabs = "".join(f'<a:tab pos="{it}" algn="l"/>' for it in stops[:_MOST_TAB_STOPS])
        line_spacing = min(round(100 * leading * scale), _WIDEST_LINE_SPACING)
        properties = (
            f'<a:pPr marL="{emus(max(rest, 0) * scale)}" indent="{emus((first - rest) * scale)}" '
            f'algn="{_ALIGNMENTS[alignment]}" rtl="{int(paragraph.is_right_to_left)}">'
            f'<a:lnSpc><a:spcPts val="{line_spacing}"/></a:lnSpc>'
            f"{bullet}<a:tabLst>{tabs}</a:tabLst></a:pPr>"
        )
        if is_code:
            spans = verbatim_spans(paragraph, whole=False)
        else:
            is_marked = bullet == "<a:buNone/>"
            spans = spans_of(
                paragraph, self._page.vocabulary, whole=False, marked=is_marked, breaks=True
            )
        number = next(self._ids)
        placeholder = '<p:ph type="title"/>' if is_title else ""
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="Text {number}"/><p:cNvSpPr '
            f'txBox="{int(not is_title)}"/>'
            f"<p:nvPr>{placeholder}</p:nvPr></p:nvSpPr>{_geometry(box, frame.degrees)}<p:txBody>"
            f'<a:bodyPr wrap="{"square" if wraps else "none"}" lIns="0" tIns="0" '
            'rIns="0" bIns="0" anchor="t">'
            f"<a:noAutofit/></a:bodyPr><a:p>{properties}{''.join(map(self._run, spans))}</a:p>"
            "</p:txBody></p:sp>"
        )

    def _run(self, span: Span) -> str:
        look = span.look
        font, size = self._fonts[look.typeface], look.size * self._to_slide.a
        # PowerPoint cannot narrow a font, but it can set the letters closer.
        spacing = round(size * (font.width - 100) / 2)
        link = (
            f'<a:hlinkClick r:id="{self.links.add("hyperlink", look.link)}"/>' if look.link else ""
        )
        names = "".join(
            f'<a:{script} typeface="{escaped(font.name)}"/>' for script in ("latin", "ea", "cs")
        )
        properties = (
            f'<a:rPr sz="{min(max(round(100 * size), _SMALLEST_FONT), _LARGEST_FONT)}" '
            f'b="{int(look.typeface.is_bold)}" '
            f'i="{int(look.typeface.is_italic)}" u="none" spc="{spacing}" '
            f'baseline="{_SUPERSCRIPT_RISE * look.shift}">'
            f'<a:solidFill><a:srgbClr val="{hex_colour(look.colour)}"/></a:solidFill>'
            f"{names}{link}</a:rPr>"
        )
        lines = span.text.split("\n")
        runs = (f"<a:r>{properties}<a:t>{escaped(it)}</a:t></a:r>" if it else "" for it in lines)
        return f"<a:br>{properties}</a:br>".join(runs)


def _boxes(page: PageLayout) -> Iterator[tuple[Paragraph, ReadingFrame]]:
    for block in (*page.header, *page.blocks, *page.footnotes, *page.footer):
        if isinstance(block, Paragraph):
            yield block, page.frame
        elif isinstance(block, Table):
            yield from (
                (it, page.frame)
                for cell in block.cells
                for it in cell.paragraphs
                if not it.is_turned
            )
        else:
            yield from (
                (Paragraph.of_line(line), page.frame)
                for line in block.lines
                if line not in page.turned
            )
    yield from ((Paragraph.of_line(line), page.frame) for line in page.line_numbers)
    yield from ((Paragraph.of_line(line), frame) for line, frame in page.turned.items())
    yield from ((it, aside.frame) for aside in page.asides for it in aside.paragraphs)


def _geometry(box: Box, degrees: float) -> str:
    return (
        f'<p:spPr><a:xfrm rot="{round(_UNITS_PER_DEGREE * degrees)}"><a:off x="{emus(box.left)}" '
        f'y="{emus(box.top)}"/>'
        f'<a:ext cx="{emus(box.width)}" cy="{emus(box.height)}"/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>'
    )


def _bullet(item: Paragraph) -> str:
    """Each box holds one item, so a number stays text."""
    if not item.marker or item.marker.counting != "bullet":
        return "<a:buNone/>"
    colour = hex_colour(item.lines[0].words[0].text_run.colour)
    return (
        f'<a:buClr><a:srgbClr val="{colour}"/></a:buClr><a:buFont typeface="Arial"/><a:buChar '
        f'char="{escaped(item.marker.shown)}"/>'
    )
