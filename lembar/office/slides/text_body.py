"""The paragraphs of a text box or a cell as DrawingML, each line at the height that it had."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lembar.office.artwork.drawingml import solid_fill
from lembar.office.package import emus, escaped
from lembar.office.slides.bullets import NO_BULLET, Bullets, level_of
from lembar.office.slides.runs import Run, RunMaker
from lembar.office.slides.text_boxes import alignment_of
from lembar.office.slides.wrapping import SetLine, Wrapper
from lembar.pdf.reading.blocks import Alignment, Paragraph
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.verbatim import verbatim_text
from lembar.pdf.reading.words import Line

BOUNDLESS = 1e6
"""The height of a text box's room, unlike a cell's."""
_SMALLEST_FONT, _LARGEST_FONT, _WIDEST_SPACING = 100, 400_000, 158_400
"""DrawingML's limits, in hundredths of a point."""
_WIDEST_MARGIN = 51_206_400
_RISES = {1: 30_000, -1: -25_000}
"""In thousandths of a percent of the font size."""
_SINGLE_SPACING, _CLOSEST_SPACING = 1.2, 0.8
"""In ems."""
_ALIGNMENTS = {"left": "l", "center": "ctr", "right": "r", "justify": "just"}


class TextBody(NamedTuple):
    xml: str
    top: float
    bottom: float
    """Where its first line must begin, and where its last then ends."""
    is_measured: bool
    """Whether the widths of all its fonts are known."""


class TextWriter:
    def __init__(
        self, maker: RunMaker, vocabulary: Vocabulary, scale: float, link: Callable[[str], str]
    ) -> None:
        """`scale` is from the page to the slide. `link` gives the markup of a word's link."""
        self._maker, self._wrapper = maker, Wrapper(maker, vocabulary)
        self._scale, self._link, self._is_measured = scale, link, True

    def body(
        self,
        paragraphs: Sequence[Paragraph],
        room: Extent,
        *,
        wraps: bool = True,
        align: Callable[[Paragraph], Alignment] = alignment_of,
    ) -> TextBody:
        """Lines run between the room's sides. They keep within its height if they can."""
        leadings, self._is_measured = _leadings(paragraphs, room), True
        first, bullets, parts = paragraphs[0], Bullets(), []
        top = bottom = max(first.lines[0].baseline - _ascent(first, leadings[0]), room.top)
        for paragraph, leading in zip(paragraphs, leadings, strict=True):
            before = max(paragraph.lines[0].baseline - _ascent(paragraph, leading) - bottom, 0)
            spacing = self._spacing("lnSpc", leading) + self._spacing("spcBef", before)
            parts.append(
                self._paragraph(paragraph, align(paragraph), room, bullets, spacing, wraps)
            )
            bottom += before + leading * _line_count(paragraph)
        return TextBody("".join(parts), top, bottom, self._is_measured)

    def plain(self, line: Line) -> str:
        properties = f'<a:rPr sz="{self._font_size(line.size)}"/>'
        return f"<a:p><a:r>{properties}<a:t>{escaped(line.text)}</a:t></a:r></a:p>"

    def empty_paragraph(self, size: float) -> str:
        return f'<a:p><a:endParaRPr sz="{self._font_size(size)}"/></a:p>'

    def _paragraph(
        self,
        paragraph: Paragraph,
        alignment: Alignment,
        room: Extent,
        bullets: Bullets,
        spacing: str,
        wraps: bool,
    ) -> str:
        is_reversed, first = paragraph.is_right_to_left, paragraph.lines[0]

        def start(extent: Extent) -> float:
            return max(room.right - extent.right if is_reversed else extent.left - room.left, 0)

        (marker,) = self._maker.tokens(first, first.words[:1])
        bullet = bullets.of(paragraph, marker.runs[0].style.font)
        lines = self._wrapper.lines(paragraph, has_bullet=bullet != NO_BULLET)
        margin = min(map(start, paragraph.lines[1:] or [first]))
        indent = start(first) - margin
        if bullet != NO_BULLET:
            margin = start(first.words[1])
            indent = start(first) - margin
        elif paragraph.role == "code":
            margin, indent = start(paragraph), 0
            _keep_verbatim(lines, paragraph)
        elif alignment in ("center", "left" if is_reversed else "right"):
            margin = indent = 0
        if wraps:
            rooms = [room.width - margin] * len(lines)
            rooms[0] -= indent if bullet == NO_BULLET else 0
            if room.height < BOUNDLESS:
                self._wrapper.make_room_for_fallback(lines, rooms)
            self._wrapper.fit(lines, rooms, paragraph.size)
        level = f' lvl="{level_of(paragraph)}"' if level_of(paragraph) else ""
        return (
            f'<a:p><a:pPr marL="{self._length(margin)}"{level} indent="{self._length(indent)}" '
            f'algn="{_ALIGNMENTS[alignment]}" rtl="{int(is_reversed)}">{spacing}{bullet}'
            f"</a:pPr>{''.join(map(self._run, self._wrapper.runs(lines)))}</a:p>"
        )

    def _run(self, run: Run) -> str:
        look, font, opacity = run.style
        self._is_measured &= run.is_measured or not any(map(str.isalpha, run.text))
        face, name = look.typeface, escaped(font)
        spacing = min(max(round(100 * run.spacing * self._scale), -_LARGEST_FONT), _LARGEST_FONT)
        attributes = (
            f'sz="{self._font_size(look.size)}" b="{int(face.is_bold)}" i="{int(face.is_italic)}" '
            f'u="{"sng" if look.is_underlined else "none"}" kern="0"'
            + (f' spc="{spacing}"' if spacing else "")
            + (f' baseline="{_RISES[look.shift]}"' if look.shift else "")
        )
        names = "".join(f'<a:{script} typeface="{name}"/>' for script in ("latin", "ea", "cs"))
        link = self._link(look.link) if look.link else ""
        properties = f"<a:rPr {attributes}>{solid_fill(look.colour, opacity)}{names}{link}</a:rPr>"
        lines = run.text.split("\n")
        runs = (f"<a:r>{properties}<a:t>{escaped(it)}</a:t></a:r>" if it else "" for it in lines)
        return f"<a:br>{properties}</a:br>".join(runs)

    def _font_size(self, points: float) -> int:
        return min(max(10 * round(10 * points * self._scale), _SMALLEST_FONT), _LARGEST_FONT)

    def _length(self, points: float) -> int:
        return min(max(emus(points * self._scale), -_WIDEST_MARGIN), _WIDEST_MARGIN)

    def _spacing(self, tag: str, points: float) -> str:
        hundredths = min(max(round(100 * points * self._scale), 0), _WIDEST_SPACING)
        return f'<a:{tag}><a:spcPts val="{hundredths}"/></a:{tag}>'


def _ascent(paragraph: Paragraph, leading: float) -> float:
    """PowerPoint puts four fifths of a line over its baseline, and LibreOffice all but the font's
    descent. At single spacing these agree.
    """
    return (0.8 * leading + leading - 0.22 * paragraph.size) / 2


def _line_count(paragraph: Paragraph) -> int:
    if paragraph.role == "code":
        return verbatim_text([paragraph.lines]).count("\n") + 1
    return len(paragraph.lines)


def _leadings(paragraphs: Sequence[Paragraph], room: Extent) -> list[float]:
    """A line by itself is single-spaced, unless its neighbours or its room are closer."""
    leadings = []
    for at, paragraph in enumerate(paragraphs):
        size, first, last = paragraph.size, paragraph.lines[0], paragraph.lines[-1]
        steps = [first.baseline - it.lines[-1].baseline for it in paragraphs[max(at - 1, 0) : at]]
        steps += [it.lines[0].baseline - last.baseline for it in paragraphs[at + 1 : at + 2]]
        closest = max(min([_SINGLE_SPACING * size, *steps]), _CLOSEST_SPACING * size)
        leading = paragraph.leading
        leadings.append(leading if leading and leading > 0 else closest)
    height = sum(it * _line_count(own) for it, own in zip(leadings, paragraphs, strict=True))
    return [it * min(room.height / height, 1) for it in leadings] if height else leadings


def _keep_verbatim(lines: list[SetLine], code: Paragraph) -> None:
    """With its indents as spaces, and its blank lines."""
    text, done = verbatim_text([code.lines]), 0
    for line in lines:
        line.end = ""
        for at, token in enumerate(line.tokens):
            found = text.index(token.word.plain, done)
            first, *rest = token.runs
            line.tokens[at] = token._replace(
                runs=[first._replace(text=text[done:found] + first.text), *rest], joint=""
            )
            done = found + len(token.word.plain)
