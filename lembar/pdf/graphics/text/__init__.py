"""Text in any script: `lay_out` shapes, wraps and measures it, and a `Typesetter` draws it."""

from lembar.pdf.graphics.text.fonts import CharacterStyle, MissingGlyphs, require_glyphs
from lembar.pdf.graphics.text.layout import ShapedText, lay_out
from lembar.pdf.graphics.text.typesetter import Align, Typesetter

__all__ = [
    "Align",
    "CharacterStyle",
    "MissingGlyphs",
    "ShapedText",
    "Typesetter",
    "lay_out",
    "require_glyphs",
]
