"""WordprocessingML that every part shares: namespaces, lengths and small elements."""

from lembar.office.package import DRAWING, RELATIONSHIPS, SCHEMAS

WORD_2010 = "http://schemas.microsoft.com/office/word/2010/wordprocessing"
NAMESPACES = (
    f'xmlns:wpg="{WORD_2010}Group" xmlns:wps="{WORD_2010}Shape" '
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONSHIPS}" '
    f'xmlns:wp="{DRAWING}/wordprocessingDrawing" xmlns:a="{DRAWING}/main" '
    f'xmlns:pic="{DRAWING}/picture"'
)
_LONGEST = 31680
"""Word takes no length over 22 inches."""
_TWIPS_PER_POINT = 20


def when(condition: bool, xml: str) -> str:
    """An element or an attribute that is optional."""
    return xml if condition else ""


def twips(points: float) -> int:
    return max(min(round(_TWIPS_PER_POINT * points), _LONGEST), -_LONGEST)


def part(root: str, content: str) -> str:
    return f"<w:{root} {NAMESPACES}>{content}</w:{root}>"


def spacer(
    height: float, properties: str = "", *, runs: str = "", on_new_page: bool = False
) -> str:
    """An empty paragraph, where Word wants one: after a table, or to end a section."""
    spacing = f'<w:spacing w:line="{max(twips(height), twips(1))}" w:lineRule="exact"/>'
    page_break = when(on_new_page, "<w:pageBreakBefore/>")
    return f"<w:p><w:pPr>{page_break}{spacing}{properties}</w:pPr>{runs}</w:p>"


def shading(colour: str) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{colour}"/>'
