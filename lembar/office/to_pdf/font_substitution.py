"""Font substitution: which shipped font is used for each that an Office file names."""

from lembar.office.to_pdf.recording import FontPlan, FontSubstitution, PlannedFace
from lembar.pdf.fonts.substitutes import SUBSTITUTES
from lembar.pdf.graphics.text.fonts import FONTS, CharacterStyle, fallbacks


def font_plan(style: CharacterStyle) -> FontPlan:
    return FontPlan(
        [
            PlannedFace(it.family, it.is_bold, it.is_italic, it.asset, it.coverage_asset)
            for it in FONTS
        ],
        list(dict.fromkeys(font.family for font in fallbacks("", style))),
        [
            FontSubstitution(it.names, it.family, it.extent, it.has_same_widths, it.stretch)
            for it in SUBSTITUTES
        ],
    )
