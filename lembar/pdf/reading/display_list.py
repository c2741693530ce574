"""All that a page draws, gathered in one walk, in viewport space."""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from lembar.pdf.content.colours import ColourCache, Rgb
from lembar.pdf.content.glyphs import Glyph, GlyphRun, show_text
from lembar.pdf.content.inline_images import inline_image
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.marked_content import comments_in
from lembar.pdf.content.operators import BEGINS_MARKED_CONTENT, FILLS, KNOWN, SHOWS_TEXT, STROKES
from lembar.pdf.content.state import FIRST_CLIPPING_MODE, INVISIBLE, GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.geometry import Matrix, centre
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.document.stand_in import ScanStandIn
from lembar.pdf.fonts.font import FontCache
from lembar.pdf.fonts.typefaces import Typeface
from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.graphics_objects import (
    FilledPath,
    GraphicsObject,
    ImageObject,
    ShadingObject,
    StrokedPath,
    is_within,
)
from lembar.pdf.reading.marking import MarkedContentState, StreamPlace, Visibility, follow_marks
from lembar.pdf.syntax.objects import Dictionary, Stream

if TYPE_CHECKING:
    from lembar.pdf.reading.glyph_columns import GlyphColumns, Numbers

_FILL_AND_STROKE, _ONLY_CLIPS = 2, 7
_MOST_SLIPS = 3
"""Some programs write an odd operator or two. More of them are damage."""
_PAINTING = attrgetter(
    *[
        "fill",
        "stroke",
        "fill_alpha",
        "render_mode",
        "blend_mode",
        "group_blend_mode",
        "clip",
        "clipping",
    ]
)
_MARKS = frozenset((*BEGINS_MARKED_CONTENT, b"EMC", b"DP"))
_OF_INTEREST = SHOWS_TEXT | FILLS | STROKES | _MARKS | {b"Do", b"BI", b"sh"}
_PATH_KINDS = {
    painter: [kind for kind, own in ((FilledPath, FILLS), (StrokedPath, STROKES)) if painter in own]
    for painter in FILLS | STROKES
}


@dataclass(slots=True, eq=False)
class TextRun:
    """A run of glyphs, with how it is drawn."""

    run: GlyphRun
    to_viewport: Matrix
    typeface: Typeface
    colour: Rgb
    is_invisible: bool
    """As recognised text over a scan is."""
    marking: MarkedContentState
    order: int
    annotation: Dictionary | None
    state: GraphicsState
    """For its paint, blending, rendering mode and clip. Runs in a row that have the same share one,
    so the font, the spacing and the matrix are to be taken from `run`.
    """
    place: StreamPlace
    cell_width: float = 0
    """The width of each cell, in a comb field."""
    is_read_from_picture: bool = False
    """Recognised in a rendering of the page, so nothing in the page's content covers it."""
    covered: Set[Glyph] = frozenset()
    """Those that do not show, once `mark_covered` has found them."""
    confidence: float = 100
    """Of 100: how sure OCR is of a word that it has read. Such a run is one word."""

    @property
    def matrix(self) -> Matrix:
        """From the run's text space to viewport space."""
        return self.run.matrix @ self.to_viewport

    @property
    def is_shown(self) -> bool:
        """Whether any of it is."""
        covered, run = self.covered, self.run
        is_covered = bool(covered) and (
            len(covered) == run.glyph_count or all(it in covered for it in run.glyphs)
        )
        return not (self.marking.is_hidden or is_covered)

    @property
    def visibility(self) -> Visibility:
        """Of the whole. `covered` says it for each glyph."""
        if self.is_shown:
            return "invisible" if self.is_invisible else "visible"
        if self.marking.is_hidden:
            return "hidden_layer"
        middles = (centre(self.run.core_of(it))[:2] for it in self.run.glyphs)
        is_inside = any(is_within(self.state, self.state.clip, *it) for it in middles)
        return "clipped" if self.state.clip and not is_inside else "covered"


class TextFonts(FontCache):
    """A document's fonts, with all that reading them takes."""

    def __init__(self) -> None:
        super().__init__(reads_programs=True)


@dataclass
class DisplayList:
    fonts: TextFonts
    to_viewport: Matrix = field(default_factory=Matrix)
    visibility: OptionalContentVisibility | None = None
    text_runs: list[TextRun] = field(default_factory=list)
    """In the order drawn, with those that are hidden."""
    graphics_objects: list[GraphicsObject] = field(default_factory=list)
    """All but text that is painted, in the order drawn."""
    hidden_objects: list[GraphicsObject] = field(default_factory=list)
    """The same on layers that are off."""
    asides: list[str] = field(default_factory=list)
    """Words that are not drawn: descriptions of marked content, and comments."""
    scan: ScanStandIn | None = None
    """What OCR made of the page, if it is a scan."""
    _colours: ColourCache = field(default_factory=ColourCache)
    _painting: object = None
    _text_state: GraphicsState = field(default_factory=GraphicsState)
    _text_colour: Rgb = (0, 0, 0)
    """These three are those of the latest run."""
    _nonsense: list[tuple[int, int]] = field(default_factory=list)
    """How many runs and objects came before each operator that is none."""

    @cached_property
    def artwork(self) -> Artwork:
        """Once all has been added."""
        return Artwork.of(self.graphics_objects, self.to_viewport)

    @cached_property
    def glyphs(self) -> "GlyphColumns":
        """Those of all the runs, once all has been added."""
        from lembar.pdf.reading.glyph_columns import GlyphColumns

        return GlyphColumns([it.run for it in self.text_runs])

    @cached_property
    def run_matrices(self) -> "Numbers":
        """The six parts of each run's `matrix`, as columns."""
        return self.glyphs.transformed(self.glyphs.matrices, self.to_viewport)

    @property
    def has_text_on_top(self) -> bool:
        """Whether any text comes after the largest picture."""
        largest = max(reversed(self.artwork.pictures), key=lambda it: it.area, default=None)
        return len(self.text_runs) > (largest.source.runs_before if largest else 0)

    @property
    def is_garbled(self) -> bool:
        return len(self._nonsense) > _MOST_SLIPS

    def items(self) -> list[TextRun | GraphicsObject]:
        """All that is painted, in order, but for the objects on layers that are off."""
        return sorted([*self.graphics_objects, *self.text_runs], key=_runs_before)

    def sound_part(self) -> tuple[list[TextRun], list[GraphicsObject]]:
        """Damage turns figures into huge shapes, which viewers give up before they draw."""
        if not self.is_garbled:
            return self.text_runs, self.graphics_objects
        runs, graphics_objects = self._nonsense[0]
        return self.text_runs[:runs], [
            *self.graphics_objects[:graphics_objects],
            *(it for it in self.graphics_objects[graphics_objects:] if it.annotation),
        ]

    def add_recognised(self, scan: ScanStandIn) -> None:
        if scan.replaces_own_layer:
            self.text_runs.clear()
            for graphics_object in self.graphics_objects:
                graphics_object.runs_before = 0
        self.scan, first = scan, len(self.text_runs)
        self.add(ContentScope.of(scan.words))
        for text_run, confidence in zip(self.text_runs[first:], scan.confidences, strict=True):
            text_run.is_read_from_picture, text_run.confidence = True, confidence

    def add(
        self, root: ContentScope, annotation: Dictionary | None = None, *, with_text: bool = True
    ) -> None:
        """Of an annotation's appearance, only the text and the objects count."""
        self.asides += comments_in(root.content)
        passed_over = KNOWN - _OF_INTEREST | (frozenset() if with_text else SHOWS_TEXT)
        layer = annotation and annotation.get("/OC")
        self._walk(
            root, MarkedContentState().on_layer(layer, self.visibility), annotation, passed_over
        )

    def _walk(
        self,
        scope: ContentScope,
        outer: MarkedContentState,
        annotation: Dictionary | None,
        passed_over: frozenset[bytes],
    ) -> None:
        markings, painted = [outer], 0
        for instruction, state in scope.steps(passed_over):
            operator, marking = instruction.operator, markings[-1]
            if operator in _MARKS:
                self.asides += follow_marks(instruction, scope, markings, self.visibility)
                continue
            if operator not in KNOWN:
                self._nonsense.append((len(self.text_runs), len(self.graphics_objects)))
                continue
            place, painted = (scope.owner, painted), painted + 1
            if operator in SHOWS_TEXT:
                self._add_text(instruction, state, marking, annotation, place)
                continue
            if drawn := scope.drawn_by(instruction):
                marking = marking.on_layer(drawn.get("/OC"), self.visibility)
            if not (drawn and is_form(drawn)):
                kept = self.hidden_objects if marking.is_hidden else self.graphics_objects
                for it in self._objects_of(instruction, scope, state, annotation, drawn):
                    it.marking, it.place = marking, place
                    kept.append(it)
            elif inner := scope.enter(drawn, state):
                self._walk(inner, marking, annotation, passed_over)

    def _add_text(
        self,
        instruction: Instruction,
        state: GraphicsState,
        marking: MarkedContentState,
        annotation: Dictionary | None,
        place: StreamPlace,
    ) -> None:
        font = self.fonts[state.font]
        run = show_text(instruction, state, font)
        if not run.glyph_count:
            return
        typeface, mode = font.typeface, state.render_mode
        if mode == _FILL_AND_STROKE:
            typeface = typeface._replace(is_bold=True)
        if mode >= FIRST_CLIPPING_MODE:
            state.is_clipped_by_text = True
        if (painting := _PAINTING(state)) != self._painting:
            self._painting, self._text_state = painting, state.copy()
            self._text_colour = self._colours.of(state.fill)
        is_invisible = mode == INVISIBLE or (not state.fill_alpha and mode != _ONLY_CLIPS)
        self.text_runs.append(
            TextRun(
                run,
                self.to_viewport,
                typeface,
                self._text_colour,
                is_invisible,
                marking,
                len(self.text_runs),
                annotation,
                self._text_state,
                place,
            )
        )

    def _objects_of(
        self,
        instruction: Instruction,
        scope: ContentScope,
        state: GraphicsState,
        annotation: Dictionary | None,
        image: Stream | None,
    ) -> list[GraphicsObject]:
        operator, when = instruction.operator, (len(self.text_runs), state.copy(), annotation)
        if kinds := _PATH_KINDS.get(operator):
            return [kind(*when, scope.bare_path, operator) for kind in kinds]
        if operator == b"sh":
            return [ShadingObject(*when, scope.resources.find("/Shading", instruction.name))]
        if operator == b"BI":
            image = inline_image(instruction.source, scope.resources)
        return [] if image is None else [ImageObject(*when, image)]


def _runs_before(item: TextRun | GraphicsObject) -> int:
    return item.order if isinstance(item, TextRun) else item.runs_before
