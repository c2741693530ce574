"""Text as it is edited: a row of pieces, each of which knows its glyphs. Places are in a frame."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.font import DecodedCharacter, Font
from lembar.pdf.graphics.text.shaping import ShapedRun as ShippedGlyph
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.letters import ASCENT, DESCENT, Letter

SOFT_HYPHEN = "\xad"


class DocumentGlyph(NamedTuple):
    """Of one of the document's fonts."""

    font: Font
    character: DecodedCharacter


class PlacedGlyph(NamedTuple):
    host: TextRun
    """The run in whose place it is drawn."""
    glyph: DocumentGlyph | ShippedGlyph
    size: float
    matrix: Matrix
    """From text space, at the glyph's origin."""

    def moved(self, x: float, y: float) -> "PlacedGlyph":
        a, b, c, d, e, f = self.matrix
        return self._replace(matrix=Matrix(a, b, c, d, e + x, f + y))


@dataclass(eq=False, slots=True)
class TextCluster:
    """A letter, a ligature, a shaped word or a space. A hyphen that only breaks has no text."""

    text: str
    width: float
    placed_glyphs: list[PlacedGlyph] = field(default_factory=list)
    """Relative to its left edge and its line's baseline."""
    letter: Letter | None = None
    """The letter that it is, or whose look it has taken."""
    left: float = 0
    follower: "TextCluster | None" = None
    gap: float = 0
    """Where the page had it, what came next, and the kerning between the two."""
    anchors: tuple["TextCluster", ...] = ()
    """For a new piece: it is part of any link or underline that all of these are part of."""

    @property
    def is_blank(self) -> bool:
        return self.text.isspace()

    @property
    def initial(self) -> str:
        """What stands for it in the rules of line breaking and of direction."""
        return self.text[:1] or SOFT_HYPHEN


@dataclass(eq=False)
class TextLine:
    places: dict[TextCluster, float]
    """The left edge of each piece, in reading order, with the space that ends the line."""
    baseline: float
    size: float

    @property
    def extent(self) -> Extent:
        inked = [(x, x + it.width) for it, x in self.places.items() if not it.is_blank]
        edges = [x for pair in inked for x in pair] or list(self.places.values())
        top, bottom = self.baseline - ASCENT * self.size, self.baseline + DESCENT * self.size
        return Extent(min(edges), top, max(edges), bottom)


def cluster_of(letter: Letter, baseline: float, to_frame: Matrix) -> TextCluster:
    """`to_frame` starts from viewport space."""
    placed_glyphs = []
    for part in letter.parts():
        run, start = part.text_run.run, part.glyph.start
        pen = (0, start) if run.font.is_vertical else (start, 0)
        matrix = (part.text_run.matrix @ to_frame).after_translation(*pen)
        glyph = DocumentGlyph(run.font, part.glyph.character)
        placed_glyphs.append(
            PlacedGlyph(part.text_run, glyph, run.size, matrix).moved(-letter.left, -baseline)
        )
    text = letter.text.replace(SOFT_HYPHEN, "-")
    return TextCluster(text, letter.right - letter.left, placed_glyphs, letter, letter.left)
