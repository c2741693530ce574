"""WordprocessingML that every part shares: namespaces, lengths and small elements."""

from lembar.office.package import DRAWING, RELATIONSHIPS, SCHEMAS, escaped
from lembar.office.word.plan import Borders

_MICROSOFT = "http://schemas.microsoft.com/office/word"
WORD_2010 = f"{_MICROSOFT}/2010/wordprocessing"
NAMESPACES = (
    f'xmlns:wpg="{WORD_2010}Group" xmlns:wps="{WORD_2010}Shape" '
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONSHIPS}" '
    f'xmlns:wp="{DRAWING}/wordprocessingDrawing" xmlns:a="{DRAWING}/main" '
    f'xmlns:pic="{DRAWING}/picture" xmlns:mc="{SCHEMAS}/markup-compatibility/2006" '
    f'xmlns:w14="{_MICROSOFT}/2010/wordml" xmlns:w15="{_MICROSOFT}/2012/wordml" '
    'mc:Ignorable="w14 w15"'
)
_LONGEST = 31680
"""Word takes no length over 22 inches."""
_TWIPS_PER_POINT = 20
_THINNEST_BORDER, _THICKEST_BORDER = 2, 96
"""In eighths of a point."""


def when(condition: object, xml: str) -> str:
    """An element or an attribute that is optional."""
    return xml if condition else ""


def twips(points: float) -> int:
    return max(min(round(_TWIPS_PER_POINT * points), _LONGEST), -_LONGEST)


def part(root: str, content: str) -> str:
    return f"<w:{root} {NAMESPACES}>{content}</w:{root}>"


def wrapped(tag: str, content: str) -> str:
    """Nothing, if it would be empty."""
    return f"<w:{tag}>{content}</w:{tag}>" if content else ""


def plain_run(text: str) -> str:
    return f'<w:r><w:t xml:space="preserve">{escaped(text)}</w:t></w:r>'


def shading(colour: str) -> str:
    return when(colour, f'<w:shd w:val="clear" w:color="auto" w:fill="{colour}"/>')


def border_sides(borders: Borders) -> str:
    left, top, right, bottom = borders
    return "".join(
        f'<w:{side} w:val="single" w:sz="{_eighths(it.width)}" w:space="{it.space}" '
        f'w:color="{it.colour}"/>'
        for side, it in (("top", top), ("left", left), ("bottom", bottom), ("right", right))
        if it
    )


def only_in_word(own: str, otherwise: str) -> str:
    """Word 2013 and later take the first, and other readers the second: ECMA-376 part 3."""
    return (
        f'<mc:AlternateContent><mc:Choice Requires="w15">{own}</mc:Choice>'
        f"<mc:Fallback>{otherwise}</mc:Fallback></mc:AlternateContent>"
    )


def _eighths(points: float) -> int:
    return min(max(round(8 * points), _THINNEST_BORDER), _THICKEST_BORDER)
