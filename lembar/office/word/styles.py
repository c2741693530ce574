"""The styles that a converted document uses, and the formatting of its runs."""

from lembar.office.fonts import OfficeFonts
from lembar.office.package import escaped, hex_colour
from lembar.office.word.markup import part, shading, when
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.spans import TextStyle

_NAMES = {
    **{f"Heading{level}": f"heading {level}" for level in range(1, 7)},
    "ListParagraph": "List Paragraph",
    "Caption": "caption",
    "FootnoteText": "footnote text",
    "SourceCode": "Source Code",
    "Header": "header",
    "Footer": "footer",
}
_FOR_ROLE = {
    "item": "ListParagraph",
    "caption": "Caption",
    "footnote": "FootnoteText",
    "code": "SourceCode",
}
_SMALLEST_SIZE, _LARGEST_SIZE = 2, 3276
"""Word's limits, in half points."""
_OFF = {"b": '<w:b w:val="0"/><w:bCs w:val="0"/>', "i": '<w:i w:val="0"/><w:iCs w:val="0"/>'}


class StyleDefinitions:
    """Each style takes the look of its first paragraph, and a run states only how it differs."""

    def __init__(self, fonts: OfficeFonts, body: TextStyle) -> None:
        self._fonts = fonts
        self._settings = {"Normal": self._settings_of(body)}
        self._runs: dict[tuple[str, TextStyle], str] = {}

    def of(self, paragraph: Paragraph, look: TextStyle, otherwise: str = "Normal") -> str:
        if paragraph.role == "heading":
            name = f"Heading{min(paragraph.level, 6)}"
            self._settings.setdefault(
                name, self._settings_of(look._replace(is_underlined=False, shift=0, ground=None))
            )
            return name
        return _FOR_ROLE.get(paragraph.role, otherwise)

    def run_properties(self, style: str, look: TextStyle) -> str:
        if (style, look) not in self._runs:
            base = self._settings.get(style, self._settings["Normal"])
            self._runs[style, look] = "".join(
                xml or _OFF.get(key, "")
                for key, xml in self._settings_of(look).items()
                if xml != base[key]
            )
        return self._runs[style, look]

    def xml(self, language: str) -> str:
        stated = f'<w:lang w:val="{escaped(language)}"/>' if language else ""
        defaults = "".join(self._settings["Normal"].values()) + stated
        styles = [
            f"<w:docDefaults><w:rPrDefault><w:rPr>{defaults}</w:rPr></w:rPrDefault><w:pPrDefault>"
            '<w:pPr><w:widowControl w:val="0"/></w:pPr></w:pPrDefault></w:docDefaults>'
            '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
            "<w:qFormat/></w:style>"
        ]
        for style, name in _NAMES.items():
            heading = (
                f'<w:pPr><w:outlineLvl w:val="{int(style[-1]) - 1}"/></w:pPr>'
                if style[-1].isdigit()
                else ""
            )
            own = "".join(
                xml or _OFF.get(key, "") for key, xml in self._settings.get(style, {}).items()
            )
            styles.append(
                f'<w:style w:type="paragraph" w:styleId="{style}"><w:name w:val="{name}"/>'
                f'<w:basedOn w:val="Normal"/><w:qFormat/>{heading}<w:rPr>{own}</w:rPr></w:style>'
            )
        return part("styles", "".join(styles))

    def _settings_of(self, look: TextStyle) -> dict[str, str]:
        """In the order that the schema wants."""
        font = self._fonts[look.typeface]
        size = min(max(round(2 * look.size), _SMALLEST_SIZE), _LARGEST_SIZE)
        name, shift = escaped(font.name), {1: "superscript", -1: "subscript"}.get(look.shift)
        return {
            "font": (
                f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:eastAsia="{name}" w:cs="{name}"/>'
            ),
            "b": when(look.typeface.is_bold, "<w:b/><w:bCs/>"),
            "i": when(look.typeface.is_italic, "<w:i/><w:iCs/>"),
            "colour": f'<w:color w:val="{hex_colour(look.colour)}"/>',
            "width": f'<w:w w:val="{font.width}"/>',
            "size": f'<w:sz w:val="{size}"/><w:szCs w:val="{size}"/>',
            "u": when(look.is_underlined, '<w:u w:val="single"/>'),
            "ground": shading(hex_colour(look.ground)) if look.ground else "",
            "shift": f'<w:vertAlign w:val="{shift}"/>' if shift else "",
        }
