"""Text as it is edited: a row of pieces, each of which knows its glyphs. Places are in a frame."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.pdf.content.fonts import Character, Font
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.text.shaping import Run as ShippedGlyph
from lembar.pdf.reading.drawing import Setting
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.letters import ASCENT, DESCENT, Letter

SOFT_HYPHEN = "\xad"


class OwnGlyph(NamedTuple):
    """Of one of the document's fonts."""

    font: Font
    character: Character


class Imprint(NamedTuple):
    host: Setting
    """The run in whose place it is drawn."""
    glyph: OwnGlyph | ShippedGlyph
    size: float
    matrix: Matrix
    """From text space, at the glyph's origin."""

    def moved(self, x: float, y: float) -> "Imprint":
        a, b, c, d, e, f = self.matrix
        return self._replace(matrix=Matrix(a, b, c, d, e + x, f + y))


@dataclass(eq=False, slots=True)
class Piece:
    """A letter, a ligature, a shaped word or a space. A hyphen that only breaks has no text."""

    text: str
    width: float
    imprints: list[Imprint] = field(default_factory=list)
    """Relative to its left edge and its line's baseline."""
    letter: Letter | None = None
    """The letter that it is, or whose look it has taken."""
    left: float = 0
    follower: "Piece | None" = None
    gap: float = 0
    """Where the page had it, what came next, and the kerning between the two."""
    anchors: tuple["Piece", ...] = ()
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
    places: dict[Piece, float]
    """The left edge of each piece, in reading order, with the space that ends the line."""
    baseline: float
    size: float

    @property
    def extent(self) -> Extent:
        inked = [(x, x + it.width) for it, x in self.places.items() if not it.is_blank]
        edges = [x for pair in inked for x in pair] or list(self.places.values())
        top, bottom = self.baseline - ASCENT * self.size, self.baseline + DESCENT * self.size
        return Extent(min(edges), top, max(edges), bottom)


def piece_of(letter: Letter, baseline: float, to_frame: Matrix) -> Piece:
    """`to_frame` starts from viewport space."""
    imprints = []
    for part in letter.parts():
        run, start = part.setting.run, part.glyph.start
        pen = (0, start) if run.font.is_vertical else (start, 0)
        matrix = (part.setting.matrix @ to_frame).after_translation(*pen)
        glyph = OwnGlyph(run.font, part.glyph.character)
        imprints.append(
            Imprint(part.setting, glyph, run.size, matrix).moved(-letter.left, -baseline)
        )
    text = letter.text.replace(SOFT_HYPHEN, "-")
    return Piece(text, letter.right - letter.left, imprints, letter, letter.left)
