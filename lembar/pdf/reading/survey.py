"""What a few sample pages say of the whole document."""

from collections.abc import Iterator, Sequence

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.font_sizes import FontSizeStats
from lembar.pdf.reading.layout import LayoutAnalyser
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.paragraphs import paragraphs_of
from lembar.pdf.reading.tags import Tags
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line


def font_sizes_in(samples: Sequence[TextPage], tags: Tags) -> FontSizeStats:
    scale = FontSizeStats.of([line for sheet in samples for line in sheet.phrases])
    scale.learn([it for sheet in samples for it in _prominent(sheet, samples, scale, tags)])
    return scale


def text_areas_in(
    samples: Sequence[TextPage], scale: FontSizeStats, tags: Tags
) -> Iterator[tuple[Extent, Extent]]:
    """Each page's size, and the area of its blocks. Only a layout tells figures from backdrops."""
    for sheet in samples:
        analyser = LayoutAnalyser(sheet, tags.on(sheet.page, sheet.phrases), None)
        layout = analyser.layout([it for it in samples if it is not sheet], scale)
        if layout.blocks:
            yield sheet.frame.page, layout.text_area


def _prominent(
    sheet: TextPage, samples: Sequence[TextPage], scale: FontSizeStats, tags: Tags
) -> Iterator[Paragraph]:
    """The paragraphs that the large and the bold lines would make by themselves."""
    by_size: dict[int, list[Line]] = {}
    for line in _body_lines(sheet, samples):
        if round(line.size) > round(scale.body) or line.is_bold:
            by_size.setdefault(round(line.size), []).append(line)
    page_tags = tags.on(sheet.page, sheet.phrases)
    for lines in by_size.values():
        yield from paragraphs_of(rows_of(lines), around(sheet.phrases), page_tags)


def _body_lines(sheet: TextPage, samples: Sequence[TextPage]) -> list[Line]:
    others = [it for it in samples if it is not sheet]
    running = {
        line
        for side, edge in enumerate(sheet.edges)
        for line in edge.running([it.edges[side] for it in others])
    }
    return [it for it in sheet.phrases if it not in running]
