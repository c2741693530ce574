"""Chooses the glyphs of a changed text block. A letter that stays keeps its glyph and its style."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.font import Font
from lembar.pdf.fonts.substitutes import substitute_family
from lembar.pdf.graphics.text.fonts import CharacterStyle, is_invisible
from lembar.pdf.graphics.text.layout import lay_out_paragraph
from lembar.pdf.graphics.text.shaping import graphemes
from lembar.pdf.operations.editing.pieces import DocumentGlyph, PlacedGlyph, TextCluster
from lembar.pdf.operations.editing.splices import Splice
from lembar.pdf.operations.editing.text_blocks import TextBlock
from lembar.pdf.reading.scripts import is_unspaced

FindGlyph = Callable[[Font, str], DocumentGlyph | None]

_SHAPED = re.compile("[\u0590-\u0eff\ufb1d-\ufdff\ufe70-\ufefc]")
"""In these scripts a letter's glyph and place depend on its neighbours."""
_WORD = re.compile(r"\S+")
_WIDEST_TRACKING = 0.35
"""In ems. Wider character spacing only carries the pen to another place."""
_SUPERSCRIPT_SIZE, _DROP_CAPITAL_SIZE = 0.85, 1.5
"""Of the block's usual size. Ordinary text lies between them."""
_JOINERS = "\u200c\u200d"
"""ZWNJ and ZWJ, which are invisible but change how their neighbours are shaped."""
_NOTHING = TextCluster("", 0)
"""What lies beyond either end of a passage, and so under no link."""


@dataclass(slots=True)
class _Slot:
    """A character of the new text."""

    character: str
    model: TextCluster
    """The piece that it was part of, or whose look it takes."""
    offset: int | None = None
    """In the old text, if its glyph can stay."""
    anchors: tuple[TextCluster, ...] = ()


class GlyphSelector:
    def __init__(self, passage: TextBlock, find_glyph: FindGlyph) -> None:
        self._passage, self._find_glyph = passage, find_glyph
        self._old = [piece for piece in passage.pieces for _character in piece.text]
        self._styles = Counter(_style_of(piece) for piece in passage.pieces if piece.letter)
        self.substituted: set[str] = set()
        """The typefaces that lacked a letter."""

    def pieces(self, splices: Iterable[Splice]) -> list[TextCluster]:
        """The splices are in order, and do not overlap."""
        slots, done = [], 0
        for splice in splices:
            slots += [*self._kept(done, splice.start), *self._typed(splice)]
            done = splice.end
        slots += self._kept(done, len(self._old))
        self._loosen(slots)
        pieces: list[TextCluster] = []
        for is_new, group in groupby(slots, lambda slot: slot.offset is None):
            some = list(group)
            pieces += self._set(some) if is_new else _unchanged(some)
        return pieces

    def _kept(self, start: int, end: int) -> Iterator[_Slot]:
        text = self._passage.text
        return (_Slot(text[at], self._old[at], at) for at in range(start, end))

    def _typed(self, splice: Splice) -> Iterator[_Slot]:
        start, end, text = splice
        gone = [it for it in self._old[start:end] if it.letter]
        before = next((it for it in reversed(self._old[:start]) if it.letter), None)
        after = next((it for it in self._old[end:] if it.letter), None)
        joins_before = start > 0 and self._old[start - 1] is before and text[:1].isalnum()
        joins_after = self._old[end : end + 1] == [after] and text[-1:].isalnum()
        beside = [it for it in (before, after) if it]
        joined = [
            it
            for it, joins in zip((before, after), (joins_before, joins_after), strict=True)
            if it and joins
        ]
        # Between two styles, and next to a footnote's mark or a drop capital, it is ordinary text.
        fitting = [it for it in joined if text.isdigit() or not self._is_odd(it)] or beside
        model = gone[0] if gone else max(fitting, key=lambda piece: self._styles[_style_of(piece)])
        anchors = (model,) if gone or joined else (before or _NOTHING, after or _NOTHING)
        shown = (it for it in text.replace("\t", " ") if it == "\n" or _shows(it))
        return (_Slot(character, model, None, anchors) for character in shown)

    def _is_odd(self, piece: TextCluster) -> bool:
        if not piece.letter:
            return True
        return not _SUPERSCRIPT_SIZE < piece.letter.size / self._passage.size < _DROP_CAPITAL_SIZE

    def _loosen(self, slots: list[_Slot]) -> None:
        """Glyphs that cannot stay beside a change: parts of a ligature, and of a shaped word."""
        offsets = [-1, *(slot.offset for slot in slots), len(self._old)]
        seams = [
            at
            for at, (one, other) in enumerate(pairwise(offsets))
            if one is None or other != one + 1
        ]
        loose: set[int] = set()
        for at in {at + step for at in seams for step in (-1, 0)} & set(range(len(slots))):
            piece, offset = slots[at].model, slots[at].offset
            is_replaced = piece.letter and piece.letter.text_run.marking.replacement
            if offset is not None and (len(piece.text) > 1 or is_replaced):
                loose |= {other for other, slot in enumerate(slots) if slot.model is piece}
        for word in _WORD.finditer("".join(slot.character for slot in slots)):
            if _SHAPED.search(word[0]) and any(self._cuts(slots, at, word) for at in seams):
                loose.update(range(*word.span()))
        for at in loose:
            slots[at].offset, slots[at].anchors = None, slots[at].anchors or (slots[at].model,)

    def _cuts(self, slots: list[_Slot], seam: int, word: re.Match[str]) -> bool:
        """Whether the word is no longer what it was, for a change at this place."""
        if seam not in word.span():
            return word.start() < seam < word.end()
        is_at_start = seam == word.start()
        offset = slots[seam if is_at_start else seam - 1].offset
        if offset is None:
            return True
        beyond = offset - 1 if is_at_start else offset + 1
        old_neighbour = self._passage.text[max(beyond, 0) : beyond + 1]
        return bool(old_neighbour.strip())

    def _set(self, slots: list[_Slot]) -> Iterator[TextCluster]:
        at = 0
        for part in re.findall(r"\S+|\s", "".join(slot.character for slot in slots)):
            is_one = _SHAPED.search(part) and not is_unspaced(part)
            for unit in [part] if is_one else graphemes(part):
                piece = self._piece(unit, slots[at].model)
                piece.anchors = slots[at].anchors
                yield piece
                at += len(unit)

    def _piece(self, text: str, model: TextCluster) -> TextCluster:
        if text.isspace():
            return TextCluster(text, 0 if text == "\n" else self._passage.space)
        letter, like = model.letter, model.placed_glyphs[0]
        assert letter
        run, (a, b, c, d, _x, y) = like.host.run, like.matrix
        tracking = run.spacing * a if abs(run.spacing * a) < _WIDEST_TRACKING * letter.size else 0
        own = None if _SHAPED.search(text) else self._find_glyph(run.font, text)
        if own:
            placed_glyph = PlacedGlyph(like.host, own, run.size, Matrix(a, b, c, d, 0, y))
            return TextCluster(
                text, own.character.advance * run.size * a + tracking, [placed_glyph], letter
            )
        face = like.host.typeface
        self.substituted.add(face.family)
        size = run.size
        if "/CharProcs" in run.font.dictionary:  # A Type 3 font has an em of its own.
            size = letter.size
            a, b, c, d = 1, 0, 0, -1
        style = CharacterStyle(size, substitute_family(face), face.is_bold, face.is_italic)
        placed_glyphs, width = [], 0.0
        for shaped in lay_out_paragraph([(text, style)])[0].runs:
            placed_glyphs.append(PlacedGlyph(like.host, shaped, size, Matrix(a, b, c, d, width, y)))
            width += shaped.width * a
        return TextCluster(text, width + tracking, placed_glyphs, letter)


def _style_of(piece: TextCluster) -> object:
    host = piece.placed_glyphs[0].host
    return host.run.font, host.run.size, host.colour


def _shows(character: str) -> bool:
    return character in _JOINERS or not is_invisible(character)


def _unchanged(slots: Iterable[_Slot]) -> Sequence[TextCluster]:
    """With the hyphens that broke their words."""
    pieces: list[TextCluster] = []
    for piece, _same in groupby(slots, lambda slot: slot.model):
        hyphen = pieces[-1].follower if pieces else None
        if hyphen and not hyphen.text and hyphen.follower is piece:
            pieces.append(hyphen)
        pieces.append(piece)
    return pieces
