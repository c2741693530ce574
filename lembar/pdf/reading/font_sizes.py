"""The type of a document's body, against which its headings and its small print are told."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.line_styles import LineStyle, style_of_word
from lembar.pdf.reading.listings import is_fixed_pitch
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.titles import SECTION_NUMBER, reads_as_title
from lembar.pdf.reading.words import Line, usual_size

_DEEPEST = 6


@dataclass
class FontSizeStats:
    """The type of a document's body, and the sizes of its headings."""

    body: float
    style: LineStyle | None
    is_typewritten: bool
    headings: list[float] = field(default_factory=list)
    """Rising."""
    has_labels: bool = False
    """Its headings have no colon, so a bold line that ends in one only labels what follows."""

    @classmethod
    def of(cls, lines: list[Line]) -> "FontSizeStats":
        prose = [it for it in lines if is_wordy(it)]
        has_prose = _length(prose) > LAYOUT.least_prose_share * _length(lines)
        body = usual_size(prose if has_prose else lines)
        own = [it for it in (prose if has_prose else lines) if abs(it.size - body) < 0.1]
        styles: Counter[LineStyle] = Counter()
        for line in own:
            styles[style_of_word(line.words[len(line.words) // 2])] += len(line.text)
        return cls(
            body,
            max(styles, key=styles.__getitem__, default=None),
            2 * _length(filter(is_fixed_pitch, own)) > _length(own),
        )

    def learn(self, paragraphs: Iterable[Paragraph]) -> None:
        found = [it for it in paragraphs if reads_as_title(it) and self.is_prominent(it)]
        self.headings = sorted({round(it.size * 2) / 2 for it in found})
        labels = {it.text for it in found if it.text.endswith(":")}
        sure = {it.text for it in found if self.is_large(it) or SECTION_NUMBER.match(it.text)}
        self.has_labels = len(sure - labels) > max(len(labels) / 2, 1)

    def is_large(self, paragraph: Paragraph) -> bool:
        return paragraph.size >= LAYOUT.heading_size * self.body

    def is_bolder(self, paragraph: Paragraph) -> bool:
        return paragraph.is_bold and not (self.style and self.style.is_bold)

    def is_prominent(self, paragraph: Paragraph) -> bool:
        """By its type alone."""
        is_full_size = paragraph.size > LAYOUT.small_print * self.body
        return self.is_large(paragraph) or (is_full_size and self.is_bolder(paragraph))

    def level_of(self, heading: Paragraph) -> int:
        """By its size. Of two in one size, `2.1.3` is the deeper."""
        size = heading.size + LAYOUT.same_heading_size
        level = len(self.headings) - bisect_right(self.headings, size) + 1
        number = SECTION_NUMBER.match(heading.text)
        depth = number[0].rstrip(". ").count(".") + 1 if number else 1
        return min(max(level, depth), _DEEPEST)


def is_wordy(line: Line) -> bool:
    """As a line of prose is, and few of a table or a diagram."""
    is_long = line.width > LAYOUT.narrow_column * line.size
    return is_long and (
        len(line.words) > LAYOUT.fewest_words_in_full_line or is_unspaced(line.text)
    )


def _length(lines: Iterable[Line]) -> int:
    return sum(len(it.text) for it in lines)
