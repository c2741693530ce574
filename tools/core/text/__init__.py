"""Text in any script: `lay_out` shapes, wraps and measures it, and a `Typesetter` draws it."""

from tools.core.text.fonts import MissingGlyphs, Style, require_glyphs
from tools.core.text.layout import TextBlock, lay_out
from tools.core.text.typesetter import Align, Typesetter

__all__ = [
    "Align",
    "MissingGlyphs",
    "Style",
    "TextBlock",
    "Typesetter",
    "lay_out",
    "require_glyphs",
]
