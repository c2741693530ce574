"""What a few sample pages say of the whole document."""

from collections.abc import Iterator, Sequence

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import around
from lembar.pdf.reading.font_sizes import FontSizeStats
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.paragraphs import paragraphs_of
from lembar.pdf.reading.tags import Tags
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line


def font_sizes_in(samples: Sequence[TextPage], tags: Tags) -> FontSizeStats:
    scale = FontSizeStats.of([line for text_page in samples for line in text_page.phrases])
    scale.learn([it for text_page in samples for it in _prominent(text_page, samples, scale, tags)])
    return scale


def _prominent(
    text_page: TextPage, samples: Sequence[TextPage], scale: FontSizeStats, tags: Tags
) -> Iterator[Paragraph]:
    """The paragraphs that the large and the bold lines would make by themselves."""
    by_size: dict[int, list[Line]] = {}
    for line in _body_lines(text_page, samples):
        if round(line.size) > round(scale.body) or line.is_bold:
            by_size.setdefault(round(line.size), []).append(line)
    page_tags = tags.on(text_page.page, text_page.phrases)
    for lines in by_size.values():
        yield from paragraphs_of(rows_of(lines), around(text_page.phrases), page_tags)


def _body_lines(text_page: TextPage, samples: Sequence[TextPage]) -> list[Line]:
    others = [it for it in samples if it is not text_page]
    running = {
        line
        for side, edge in enumerate(text_page.edges)
        for line in edge.running([it.edges[side] for it in others])
    }
    return [it for it in text_page.phrases if it not in running]
