"""The drawings of a page whose text was recognised in a scan."""

from collections.abc import Sequence

from lembar.office.artwork.drawings import Drawing, Picture
from lembar.office.pictures import render_part
from lembar.pdf.document.geometry import grown
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame


async def scan_drawings(
    page: PageLayout, pdf: PdfiumDocument, replaced: Sequence[Extent], frame: ReadingFrame
) -> list[Drawing]:
    """The scan without its words. `replaced` is in the page's own frame, the result in `frame`."""
    frames = {line: it.frame for it in page.asides for part in it.paragraphs for line in part.lines}
    blanks = []
    for line in page.lines():
        own = page.turned.get(line) or frames.get(line) or page.frame
        to_frame = own.to_viewport @ frame.from_viewport
        blanks.append(Extent(*to_frame.rectangle(grown(line.edges, 1, 1))))
    file = await render_part(
        pdf, page, frame.page, with_text=False, turn=frame.degrees, blanks=blanks
    )
    return [Picture(*frame.page.edges, *file)]
