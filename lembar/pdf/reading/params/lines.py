"""How glyphs become words and lines."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class LetterParams:
    glyph_min_size: float = 0.1
    """In points. Some programs leave marks of their own in type too small to see."""
    tracking_max: float = 0.35
    """In ems. Less character spacing is part of a spaced-out heading's letters. Distiller sets the
    columns of a table with more.
    """
    replaced_max_glyphs: int = 24
    """An ActualText stands for a ligature or a word. One for a whole paragraph has no places."""
    same_direction: float = 6
    """In degrees. The lines of a tilted scan differ by so much, and are still read together."""
    stacked_min_glyphs: int = 4
    """Ideographs placed one under another are vertical writing. Fewer may be a table's cells."""
    stacked_step: tuple[float, float] = (0.3, 1.15)
    """In ems, from one of those to the next. Level lines of one ideograph lie further apart."""
    stacked_max_offset: float = 0.7
    """In ems, sideways. Vertical writing sets its commas and small kana to the right."""


@dataclass(kw_only=True)
class OverlapParams:
    copy_max_offset: float = 0.2
    """In ems. Printer drivers make text bold, or give it a shadow, by drawing it again."""
    copy_max_width_share: float = 0.6
    """Of the letter's width, so that the second of two narrow letters, as in "ll", is no copy."""
    mark_max_rise: float = 0.7
    """In ems. Arabic and Thai fonts move a combining mark so far from its letter's baseline."""
    mark_slack: float = 0.1
    """In ems. A combining mark has no width, and may stand just past its letter."""
    collision_max_rise: float = 0.4
    """In ems. Letters further apart, as a superscript over a subscript, do not collide."""
    collision_min_overlap: float = 0.5
    """Of the narrower letter's width. With more, two texts are printed over each other."""


@dataclass(kw_only=True)
class WordParams:
    word_gap: float = 0.14
    """In ems. TeX draws no spaces, and its thinnest is 0.17."""
    space_min_width: float = 0.03
    """In ems. A space that is squeezed to less only kerns."""
    unspaced_gap: float = 0.55
    """In ems. Justified Chinese and Japanese spread their glyphs by less, and have no spaces."""
    script_max_size: float = 0.88
    """Of the line's size. A larger word is no superscript, even on a tilted line."""
    superscript_min_rise: float = 0.17
    """In ems of the line: the mark of a footnote, an exponent."""
    subscript_min_drop: float = 0.09
    """In ems of the line: the 2 of H₂O. A change of size with less of a step is inside a word."""


@dataclass(kw_only=True)
class OcclusionParams:
    cover_min_breadth: float = 1.2
    """In points. Thinner strokes and fills are rules, outlines or hatching, and hide nothing."""
    redrawn_max_offset: float = 0.3
    """In ems. A covered glyph that shows again so near, as on a banded print, is not lost."""


@dataclass(kw_only=True)
class LineParams(OcclusionParams, LetterParams, OverlapParams, WordParams):
    space_max_width: float = 0.68
    """In ems. A wider gap ends a phrase, as it may part cells or columns."""
    monospaced_space_max: float = 1.0
    """In ems. The same in a typewriter's font and in recognised text, whose spaces are wider."""
    plain_kern: float = 0.5
    """In points. Level glyphs of one size may overlap so far, however narrow they are."""
    kern_max: float = 0.16
    """In ems, as in "AV". A glyph that goes further back is an accent, or a copy."""
    kern_max_width_share: float = 0.45
    """Of the glyph before, so that the copy of a narrow letter is not taken for the next one."""
    baseline_tolerance: float = 0.3
    """In ems. The words of a scanned line, and symbols from another font, stray so far."""
    script_size_range: tuple[float, float] = (0.48, 0.9)
    """Of the larger glyph's size: a superscript or a subscript. Less is text by a drop capital."""
    superscript_max_rise: float = 0.62
    """In ems. Small type that is higher belongs to the line above."""
    subscript_max_drop: float = 0.42
    """In ems. Small type that is lower belongs to the line below."""
    small_capital_min_size: float = 0.4
    """Of the larger glyph's size. Type so small goes on a raised initial's word, if it is level."""
    exact_baseline_tolerance: float = 0.02
    """In ems: how level that is."""
    row_max_step: float = 0.42
    """In ems of the larger phrase. Cells in different sizes are centred, on different baselines."""
    row_max_size_ratio: float = 1.6
    """A phrase counts as at most so much larger, so that a title draws in no two lines by it."""
