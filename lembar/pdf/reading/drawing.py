"""All that a page draws, gathered in one walk, in viewport space."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.pdf.content.colours import Paint, Rgb
from lembar.pdf.content.fonts import Font, Fonts
from lembar.pdf.content.glyphs import Run, show
from lembar.pdf.content.marked_content import comments_in, layer_of, span_id, span_texts
from lembar.pdf.content.operators import FILLS, OPENS_SPAN, SHOWS_TEXT, STROKES
from lembar.pdf.content.state import INVISIBLE, GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.content.walker import Scope, is_form
from lembar.pdf.document.geometry import UNIT_SQUARE, Matrix, touches
from lembar.pdf.document.layers import Visibility
from lembar.pdf.graphics.font_programs import FontPrograms
from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.typefaces import Typeface, typeface_of
from lembar.pdf.syntax.objects import Dictionary

_FILL_AND_STROKE, _ONLY_CLIPS = 2, 7
_OF_INTEREST = SHOWS_TEXT | FILLS | STROKES | {*OPENS_SPAN, b"EMC", b"DP", b"Do", b"BI", b"sh"}


class Replacement:
    """An ActualText (ISO 32000, 14.9.4), which stands for all the glyphs of its span."""

    def __init__(self, text: str) -> None:
        self.text = text


class Marking(NamedTuple):
    """What the open marked content says of all that is drawn in it."""

    content_id: int | None = None
    is_artifact: bool = False
    is_hidden: bool = False
    replacement: Replacement | None = None


@dataclass(slots=True, eq=False)
class Setting:
    """A run of glyphs, with how it is drawn."""

    run: Run
    matrix: Matrix
    """From the run's text space to viewport space."""
    typeface: Typeface
    colour: Rgb
    is_invisible: bool
    """As recognised text over a scan is."""
    marking: Marking
    order: int
    annotation: Dictionary | None
    pitch: float = 0
    """The width of each cell, in a comb field."""


class TextFonts(Fonts):
    """A document's fonts, with all that reading them takes."""

    def __init__(self) -> None:
        super().__init__(FontPrograms().text_of)
        self._typefaces: dict[Font, Typeface] = {}

    def typeface(self, font: Font) -> Typeface:
        if font not in self._typefaces:
            self._typefaces[font] = typeface_of(font.dictionary)
        return self._typefaces[font]


@dataclass
class Drawing:
    fonts: TextFonts
    to_viewport: Matrix = field(default_factory=Matrix)
    visibility: Visibility | None = None
    settings: list[Setting] = field(default_factory=list)
    """In the order drawn, with those that are hidden."""
    artwork: Artwork = field(default_factory=Artwork)
    asides: list[str] = field(default_factory=list)
    """Words that are not drawn: descriptions of marked content, and comments."""
    has_text_on_top: bool = False
    """Whether any text comes after the largest picture."""
    _colour: tuple[Paint, Rgb] = (Paint(), (0, 0, 0))

    def add(self, root: Scope, annotation: Dictionary | None = None) -> None:
        """Of an annotation's appearance, only the text counts."""
        self.asides += comments_in(root.content)
        markings = [Marking()]
        for scope, instruction, state in root.walk():
            operator = instruction.operator
            if operator not in _OF_INTEREST:
                continue
            if operator in SHOWS_TEXT:
                self._add_text(instruction, state, markings[-1], annotation)
            elif operator in OPENS_SPAN:
                markings.append(self._marking(instruction, scope, markings[-1], scope is root))
            elif operator == b"EMC":
                del markings[max(len(markings) - 1, 1) :]
            elif operator == b"DP":
                self.asides += span_texts(instruction, scope).values()
            elif annotation is None and not markings[-1].is_hidden:
                self._add_artwork(instruction, scope, state)

    def _marking(
        self, opening: Instruction, scope: Scope, outer: Marking, on_page: bool
    ) -> Marking:
        texts, layer = span_texts(opening, scope), layer_of(opening, scope.resources)
        self.asides += texts.values()
        content_id = span_id(opening, scope.resources) if on_page else None
        return Marking(
            outer.content_id if content_id is None else content_id,
            outer.is_artifact or opening.source.lstrip().startswith(b"/Artifact"),
            outer.is_hidden or bool(layer and self.visibility and self.visibility.hides(layer)),
            outer.replacement
            or (Replacement(texts["/ActualText"]) if "/ActualText" in texts else None),
        )

    def _add_text(
        self,
        instruction: Instruction,
        state: GraphicsState,
        marking: Marking,
        annotation: Dictionary | None,
    ) -> None:
        font = self.fonts[state.font]
        run = show(instruction, state, font)
        if not run.strings:
            return
        typeface, mode = self.fonts.typeface(font), state.render_mode
        if mode == _FILL_AND_STROKE:
            typeface = typeface._replace(is_bold=True)
        if state.fill is not self._colour[0]:
            self._colour = state.fill, state.fill.rgb
        if state.clip and _is_clipped_away(run, state):
            marking = marking._replace(is_hidden=True)
        is_invisible = mode == INVISIBLE or (not state.fill_alpha and mode != _ONLY_CLIPS)
        self.has_text_on_top = True
        self.settings.append(
            Setting(
                run,
                run.matrix @ self.to_viewport,
                typeface,
                self._colour[1],
                is_invisible,
                marking,
                len(self.settings),
                annotation,
            )
        )

    def _add_artwork(self, instruction: Instruction, scope: Scope, state: GraphicsState) -> None:
        operator, to_viewport = instruction.operator, self.to_viewport
        clip = to_viewport.rectangle(state.clip) if state.clip else None
        matrix = state.ctm @ to_viewport
        if operator == b"sh":
            self.artwork.add_shape(clip, None)
        elif operator not in (b"Do", b"BI"):
            self.artwork.add_path(scope.path, operator, state, matrix, clip)
        elif operator == b"BI" or ((drawn := scope.drawn_by(instruction)) and not is_form(drawn)):
            is_largest = self.artwork.add_picture(matrix.rectangle(UNIT_SQUARE), clip)
            self.has_text_on_top &= not is_largest


def _is_clipped_away(run: Run, state: GraphicsState) -> bool:
    left, bottom, right, top = clip = state.clip or (0, 0, 0, 0)
    starts_inside = left <= run.matrix.e <= right and bottom <= run.matrix.f <= top
    return not (starts_inside or touches(clip, run.core))
