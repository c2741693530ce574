"""Makes the slides of a run of pages, and joins the runs into a presentation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.fonts import OfficeFonts
from lembar.office.package import PackageWriter, Relationships, emus
from lembar.office.slides.links import SlideLinks
from lembar.office.slides.losses import SlideLosses
from lembar.office.slides.master import NAMESPACES, add_master, layout_address
from lembar.office.slides.runs import RunMaker
from lembar.office.slides.slide import Slide, SlideWriter
from lembar.pdf.document.document import Document, viewport_size
from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.model import DocumentModel, Tracker
from lembar.pdf.reading.reader import Reader
from lembar.pdf.syntax.objects import as_text

_SHORTEST_SIDE, _LONGEST_SIDE = 72, 4032
"""Of a slide that PowerPoint takes, in points."""
_UNNOTICED_SCALING = 0.02
_SMALLEST_SLIDE_TYPE = 14
"""In points. A document whose body is smaller is too dense for a font that may be missing."""
_FIRST_SLIDE_ID = 256
_MAIN = "ppt/presentation.xml"


@dataclass
class SlideRun:
    slides: list[Slide] = field(default_factory=list)
    warnings: ExtractionWarnings = field(default_factory=ExtractionWarnings)
    losses: SlideLosses = field(default_factory=SlideLosses)

    def extend(self, later: "SlideRun") -> None:
        self.slides += later.slides
        self.warnings.extend(later.warnings)
        self.losses.extend(later.losses)


class Deck:
    """All slides have one size, which is that of most pages. The others are fitted into it."""

    def __init__(self, document: Document, indices: Sequence[int]) -> None:
        self._document, self._indices = document, indices
        upright = {index: it.artwork for index, it in document.recognised_text.items()}
        sizes = Counter(viewport_size(upright.get(it, document.pages[it])) for it in indices)
        ((width, height), _count), *_rarer = sizes.most_common()
        shrink = min(1, _LONGEST_SIDE / max(width, height))
        self._size = Box(0, 0, *(max(it * shrink, _SHORTEST_SIDE) for it in (width, height)))

    async def slides(
        self, run: Sequence[int], collector: ArtworkCollector, track: Tracker
    ) -> SlideRun:
        reader, links = Reader(self._document), SlideLinks(self._document, self._indices)
        model, sampled = DocumentModel(reader, self._indices, track, run), OfficeFonts()
        sampled.measure(line for page in reader.samples for line in page.all_phrases())
        made, settled = SlideRun([], model.warnings), sampled.settled()
        has_room = reader.scale.body >= _SMALLEST_SLIDE_TYPE
        for page in model.separate_pages():
            # No choice rests on an earlier page, which another worker may have.
            fonts, view = OfficeFonts(settled), page.view
            fonts.measure(page.lines())
            maker = RunMaker(fonts, has_room=has_room, shows_invisible=page.is_recognised)
            own = links.on(page.index, view.to_viewport @ page.frame.from_viewport)
            writer = SlideWriter(page, maker, self._size, own)
            made.slides.append(await writer.slide(collector))
            made.losses.fonts |= fonts.substituted
            if writer.has_restored_text and not page.has_restored_text:
                model.warnings.with_restored_text.append(page.index)
            if writer.has_pictured_text:
                made.losses.with_pictured_text.add(page.index)
            scale = self._size.fit(view.width, view.height).width / view.width
            if abs(scale - 1) > _UNNOTICED_SCALING:
                made.losses.scaled.add(page.index)
        made.losses.without_links = links.pages_with_losses
        return made

    def as_pptx(self, slides: Sequence[Slide]) -> bytes:
        package, links, listed = PackageWriter(), Relationships(), []
        masters = add_master(package, self._size, links)
        for number, slide in enumerate(slides, 1):
            related = Relationships()
            for kind, target, data in slide.targets:
                related.add(kind, package.add_picture(data, target) if data else target)
            related.add("slideLayout", layout_address(slide.layout))
            package.add(f"ppt/slides/slide{number}.xml", "presentationml.slide", slide.xml, related)
            link = links.add("slide", f"slides/slide{number}.xml")
            listed.append(f'<p:sldId id="{_FIRST_SLIDE_ID + number - 1}" r:id="{link}"/>')
        presentation = (
            f"<p:presentation {NAMESPACES}>{masters}<p:sldIdLst>{''.join(listed)}</p:sldIdLst>"
            f'<p:sldSz cx="{emus(self._size.width)}" cy="{emus(self._size.height)}"/>'
            '<p:notesSz cx="6858000" cy="9144000"/></p:presentation>'
        )
        package.add(_MAIN, "presentationml.presentation.main", presentation, links)
        return package.finished(_MAIN, as_text(self._document.info.get("/Title")))
