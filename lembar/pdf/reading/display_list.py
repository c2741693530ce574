"""All that a page draws, gathered in one walk, in viewport space."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lembar.pdf.content.colours import Paint, Rgb
from lembar.pdf.content.glyphs import Glyph, GlyphRun, show_text
from lembar.pdf.content.inline_images import inline_image
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.marked_content import (
    comments_in,
    marked_content_texts,
    mcid_of,
    optional_content_of,
)
from lembar.pdf.content.operators import BEGINS_MARKED_CONTENT, FILLS, KNOWN, SHOWS_TEXT, STROKES
from lembar.pdf.content.state import FIRST_CLIPPING_MODE, INVISIBLE, GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.fonts.font import Font, FontCache
from lembar.pdf.fonts.typefaces import Typeface, typeface_of
from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.graphics_objects import (
    GraphicsObject,
    ImageObject,
    PathObject,
    ShadingObject,
)
from lembar.pdf.syntax.objects import Dictionary

_FILL_AND_STROKE, _ONLY_CLIPS = 2, 7
_MOST_SLIPS = 3
"""Some programs write an odd operator or two. More of them are damage."""
_MARKS = frozenset((*BEGINS_MARKED_CONTENT, b"EMC", b"DP"))
_OF_INTEREST = SHOWS_TEXT | FILLS | STROKES | _MARKS | {b"Do", b"BI", b"sh"}


class ActualText:
    """An ActualText (ISO 32000, 14.9.4), which stands for all the glyphs of its span."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spells_unseen = False
        """Whether any of those glyphs does not show, once `covering` has found them."""


class MarkedContentState(NamedTuple):
    """What the open marked content says of all that is drawn in it."""

    mcid: int | None = None
    is_artifact: bool = False
    is_hidden: bool = False
    """It is on a layer that is off."""
    replacement: ActualText | None = None


@dataclass(slots=True, eq=False)
class TextRun:
    """A run of glyphs, with how it is drawn."""

    run: GlyphRun
    matrix: Matrix
    """From the run's text space to viewport space."""
    typeface: Typeface
    colour: Rgb
    is_invisible: bool
    """As recognised text over a scan is."""
    marking: MarkedContentState
    order: int
    annotation: Dictionary | None
    state: GraphicsState
    cell_width: float = 0
    """The width of each cell, in a comb field."""
    is_read_from_picture: bool = False
    """Recognised in a rendering of the page, so nothing in the page's content covers it."""
    covered: frozenset[Glyph] = frozenset()
    """Those that do not show, once `covering` has found them."""

    @property
    def is_shown(self) -> bool:
        """Whether any of it is."""
        is_covered = bool(self.covered) and self.covered.issuperset(self.run.glyphs)
        return not (self.marking.is_hidden or is_covered)


class TextFonts(FontCache):
    """A document's fonts, with all that reading them takes."""

    def __init__(self) -> None:
        super().__init__(reads_programs=True)
        self._typefaces: dict[Font, Typeface] = {}

    def typeface(self, font: Font) -> Typeface:
        if font not in self._typefaces:
            self._typefaces[font] = typeface_of(font.dictionary)
        return self._typefaces[font]


@dataclass
class DisplayList:
    fonts: TextFonts
    to_viewport: Matrix = field(default_factory=Matrix)
    visibility: OptionalContentVisibility | None = None
    settings: list[TextRun] = field(default_factory=list)
    """In the order drawn, with those that are hidden."""
    coats: list[GraphicsObject] = field(default_factory=list)
    """All but text that is painted, in the order drawn."""
    asides: list[str] = field(default_factory=list)
    """Words that are not drawn: descriptions of marked content, and comments."""
    _colour: tuple[Paint, Rgb] = (Paint(), (0, 0, 0))
    _nonsense: list[tuple[int, int]] = field(default_factory=list)
    """How many runs and coats came before each operator that is none."""

    @cached_property
    def artwork(self) -> Artwork:
        """Once all has been added."""
        return Artwork.of(self.coats, self.to_viewport)

    @property
    def has_text_on_top(self) -> bool:
        """Whether any text comes after the largest picture."""
        largest = max(reversed(self.artwork.pictures), key=lambda it: it.area, default=None)
        return len(self.settings) > (largest.source.runs_before if largest else 0)

    @property
    def is_garbled(self) -> bool:
        return len(self._nonsense) > _MOST_SLIPS

    def sound_part(self) -> tuple[list[TextRun], list[GraphicsObject]]:
        """Damage turns figures into huge shapes, which viewers give up before they draw."""
        if not self.is_garbled:
            return self.settings, self.coats
        runs, coats = self._nonsense[0]
        return self.settings[:runs], [
            *self.coats[:coats],
            *(it for it in self.coats[coats:] if it.annotation),
        ]

    def add_recognised(self, stand_in: ContentScope) -> None:
        first = len(self.settings)
        self.add(stand_in)
        for text_run in self.settings[first:]:
            text_run.is_read_from_picture = True

    def add(
        self, root: ContentScope, annotation: Dictionary | None = None, *, with_text: bool = True
    ) -> None:
        """Of an annotation's appearance, only the text and the coats count."""
        self.asides += comments_in(root.content)
        passed_over = KNOWN - _OF_INTEREST | (frozenset() if with_text else SHOWS_TEXT)
        self._walk(
            root,
            MarkedContentState(is_hidden=self._is_on_hidden_layer(annotation)),
            annotation,
            passed_over,
        )

    def _walk(
        self,
        scope: ContentScope,
        outer: MarkedContentState,
        annotation: Dictionary | None,
        passed_over: frozenset[bytes],
    ) -> None:
        markings = [outer]
        for instruction, state in scope.steps():
            operator = instruction.operator
            if operator in passed_over:
                continue
            marking, drawn = markings[-1], scope.drawn_by(instruction)
            if drawn and self._is_on_hidden_layer(drawn):
                marking = marking._replace(is_hidden=True)
            if operator in SHOWS_TEXT:
                self._add_text(instruction, state, marking, annotation)
            elif operator in _MARKS:
                self._follow_marks(instruction, scope, markings)
            elif drawn and is_form(drawn):
                if inner := scope.enter(drawn, state):
                    self._walk(inner, marking, annotation, passed_over)
            elif operator not in KNOWN:
                self._nonsense.append((len(self.settings), len(self.coats)))
            elif not marking.is_hidden:
                self._add_paint(instruction, scope, state, annotation)

    def _is_on_hidden_layer(self, drawn: Dictionary | None) -> bool:
        return bool(drawn and self.visibility and self.visibility.hides(drawn.get("/OC")))

    def _follow_marks(
        self, instruction: Instruction, scope: ContentScope, markings: list[MarkedContentState]
    ) -> None:
        if instruction.operator in BEGINS_MARKED_CONTENT:
            markings.append(
                self._marking(instruction, scope, markings[-1], len(scope.ancestors) <= 1)
            )
        elif instruction.operator == b"EMC":
            del markings[max(len(markings) - 1, 1) :]
        else:
            self.asides += marked_content_texts(instruction, scope).values()

    def _marking(
        self, opening: Instruction, scope: ContentScope, outer: MarkedContentState, on_page: bool
    ) -> MarkedContentState:
        texts, layer = (
            marked_content_texts(opening, scope),
            optional_content_of(opening, scope.resources),
        )
        self.asides += texts.values()
        mcid = mcid_of(opening, scope.resources) if on_page else None
        return MarkedContentState(
            outer.mcid if mcid is None else mcid,
            outer.is_artifact or opening.source.lstrip().startswith(b"/Artifact"),
            outer.is_hidden or bool(layer and self.visibility and self.visibility.hides(layer)),
            outer.replacement
            or (ActualText(texts["/ActualText"]) if "/ActualText" in texts else None),
        )

    def _add_text(
        self,
        instruction: Instruction,
        state: GraphicsState,
        marking: MarkedContentState,
        annotation: Dictionary | None,
    ) -> None:
        font = self.fonts[state.font]
        run = show_text(instruction, state, font)
        if not run.strings:
            return
        typeface, mode = self.fonts.typeface(font), state.render_mode
        if mode == _FILL_AND_STROKE:
            typeface = typeface._replace(is_bold=True)
        if state.fill is not self._colour[0]:
            self._colour = state.fill, state.fill.rgb
        state.is_clipped_by_text |= mode >= FIRST_CLIPPING_MODE
        is_invisible = mode == INVISIBLE or (not state.fill_alpha and mode != _ONLY_CLIPS)
        self.settings.append(
            TextRun(
                run,
                run.matrix @ self.to_viewport,
                typeface,
                self._colour[1],
                is_invisible,
                marking,
                len(self.settings),
                annotation,
                state.copy(),
            )
        )

    def _add_paint(
        self,
        instruction: Instruction,
        scope: ContentScope,
        state: GraphicsState,
        annotation: Dictionary | None,
    ) -> None:
        operator, when = instruction.operator, (len(self.settings), state.copy(), annotation)
        if operator == b"sh":
            self.coats.append(
                ShadingObject(*when, scope.resources.find("/Shading", instruction.name))
            )
        elif operator == b"BI":
            self.coats.append(ImageObject(*when, inline_image(instruction.source, scope.resources)))
        elif operator != b"Do":
            self.coats += PathObject.each_of(*when, scope.path, operator)
        elif drawn := scope.drawn_by(instruction):
            self.coats.append(ImageObject(*when, drawn))
