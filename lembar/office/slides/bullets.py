"""The bullets and numbers that PowerPoint draws and counts by itself."""

from lembar.office.package import escaped, hex_colour
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.list_markers import Marker

NO_BULLET = "<a:buNone/>"
DEEPEST_LEVEL = 9
_PATTERNS = {"{}.": "Period", "{})": "ParenR", "({})": "ParenBoth"}
_HIGHEST_START = 32_767


class Bullets:
    """For the paragraphs of one box, in order."""

    def __init__(self) -> None:
        self._counts: dict[int, tuple[str, int, int]] = {}
        """By level: the scheme of the open list, its first number and its latest."""

    def of(self, paragraph: Paragraph, font: str) -> str:
        """`NO_BULLET` if its marker has to stay text."""
        level, marker = level_of(paragraph), paragraph.marker
        open_list = self._counts.get(level)
        self._counts = {at: it for at, it in self._counts.items() if at < level}
        if not marker or paragraph.role != "item" or len(paragraph.lines[0].words) < 2:
            return NO_BULLET
        colour = hex_colour(paragraph.lines[0].words[0].text_run.colour)
        look = f'<a:buClr><a:srgbClr val="{colour}"/></a:buClr>'
        if marker.counting == "bullet":
            shown = escaped("•" if marker.shown.isalnum() else marker.shown[0])
            return f'{look}<a:buFont typeface="Arial"/><a:buChar char="{shown}"/>'
        if not (numbering := _numbering(marker, open_list)):
            return NO_BULLET
        scheme, first, _latest = self._counts[level] = numbering
        start = f' startAt="{first}"' if first > 1 else ""
        return f'{look}<a:buFont typeface="{escaped(font)}"/><a:buAutoNum type="{scheme}"{start}/>'


def level_of(paragraph: Paragraph) -> int:
    """From 0."""
    return min(max(paragraph.level, 1), DEEPEST_LEVEL) - 1 if paragraph.role == "item" else 0


def _numbering(
    marker: Marker, open_list: tuple[str, int, int] | None
) -> tuple[str, int, int] | None:
    """PowerPoint counts on while the scheme and the start stay the same."""
    case, ending = "Uc" if marker.text.isupper() else "Lc", _PATTERNS.get(marker.pattern)
    kind = {"digits": "arabic", "letters": f"alpha{case}", "roman": f"roman{case}"}.get(
        marker.counting
    )
    is_padded = marker.text.lstrip("(").startswith("0")
    if not (kind and ending) or is_padded or not 1 <= marker.number <= _HIGHEST_START:
        return None
    scheme = kind + ending
    if open_list and open_list[0] == scheme:
        if marker.number == open_list[2] + 1:
            return scheme, open_list[1], marker.number
        if marker.number == open_list[1]:
            return None
    return scheme, marker.number, marker.number
