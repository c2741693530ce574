"""Styles (17.7). Each takes the commonest look of its paragraphs, which state only the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lembar.office.fonts import OfficeFont
from lembar.office.package import escaped
from lembar.office.word.markup.elements import only_in_word, part, shading, twips, when, wrapped
from lembar.office.word.plan import ParagraphPlan, RunFormat
from lembar.office.word.stacking import Placement

_NAMES = {
    "Normal": "Normal",
    **{f"Heading{level}": f"heading {level}" for level in range(1, 7)},
    **{f"TOC{level}": f"toc {level}" for level in range(1, 7)},
    "ListParagraph": "List Paragraph",
    "Caption": "caption",
    "FootnoteText": "footnote text",
    "CommentText": "annotation text",
    "Header": "header",
    "Footer": "footer",
}
_OWN_NAMES = {
    "SourceCode": "Source Code",
    "TableText": "Table Text",
    "TextBox": "Text Box",
    "FormField": "Form Field",
}
_ALWAYS_OFFERED = ("Heading1", "Heading2", "Heading3", "CommentText", "Header", "Footer")
_OTHER_STYLES = (
    '<w:style w:type="character" w:styleId="FootnoteReference"><w:name w:val="footnote reference"/>'
    '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/>'
    "</w:style>"
)
_SMALLEST_SIZE, _LARGEST_SIZE = 2, 3276
"""Word's limits, in half points."""
_WITHOUT_TEXT = RunFormat(OfficeFont("Arial"), 11)
_OFF = {"b": '<w:b w:val="0"/><w:bCs w:val="0"/>', "i": '<w:i w:val="0"/><w:iCs w:val="0"/>'}
_JUSTIFICATIONS = {"start": "left", "end": "right"}


class ParagraphFormat(NamedTuple):
    before: int = 0
    line: int = 240
    rule: str = "auto"
    justification: str = "start"

    @classmethod
    def of(cls, plan: ParagraphPlan, space_before: float) -> "ParagraphFormat":
        rule = "exact" if plan.is_exact else "atLeast"
        return cls(twips(space_before), max(twips(plan.leading), 1), rule, plan.justification)


class StyleSheet:
    def __init__(self, paragraphs: Iterable[ParagraphPlan], flow: Iterable[Placement]) -> None:
        """The spacing before a paragraph is known only for those of the main `flow`."""
        letters: dict[str, Counter[RunFormat]] = defaultdict(Counter)
        lines: dict[str, Counter[ParagraphFormat]] = defaultdict(Counter)
        spaces: dict[str, Counter[int]] = defaultdict(Counter)
        for plan in paragraphs:
            lines[plan.style][ParagraphFormat.of(plan, 0)] += plan.line_count
            for run in plan.runs:
                letters[plan.style][run.format] += len(run.text)
        for it in flow:
            if isinstance(it.item, ParagraphPlan):
                spaces[it.item.style][twips(it.space_before)] += 1
        self._stand_ins = {it.font.name: it.font.stand_in for own in letters.values() for it in own}
        self._letters = {style: _commonest_plain(it) for style, it in letters.items()}
        self._letters.setdefault("Normal", next(iter(self._letters.values()), _WITHOUT_TEXT))
        self._lines = {
            style: max(it, key=it.__getitem__)._replace(
                before=max(spaces[style], key=spaces[style].__getitem__, default=0)
            )
            for style, it in lines.items()
        }
        self._runs: dict[tuple[str, RunFormat], str] = {}

    def run_properties(self, style: str, look: RunFormat) -> str:
        if (style, look) not in self._runs:
            self._runs[style, look] = run_settings(look, self._letters_of(style))
        return self._runs[style, look]

    def spacing(self, style: str, own: ParagraphFormat, after: float = 0) -> str:
        return _spacing(own, self._lines.get(style, ParagraphFormat()), twips(after))

    def justification(self, style: str, own: str) -> str:
        usual = self._lines.get(style, ParagraphFormat()).justification
        return when(own != usual, _justification(own))

    def xml(self, language: str) -> str:
        stated = when(language, f'<w:lang w:val="{escaped(language)}"/>')
        defaults = (
            f"<w:docDefaults><w:rPrDefault><w:rPr>{run_settings(self._letters['Normal'])}{stated}"
            '</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:widowControl w:val="0"/>'
            '<w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/></w:pPr>'
            "</w:pPrDefault></w:docDefaults>"
        )
        used = [it for it in _NAMES | _OWN_NAMES if it in self._letters or it in _ALWAYS_OFFERED]
        return part("styles", defaults + "".join(map(self._style, used)) + _OTHER_STYLES)

    def font_table(self) -> str:
        """It tells Word what to take for a font that a machine lacks."""
        fonts = "".join(
            f'<w:font w:name="{name}">'
            + when(name != other, f'<w:altName w:val="{other}"/>')
            + "</w:font>"
            for name, other in sorted(self._stand_ins.items())
        )
        return part("fonts", fonts)

    def _letters_of(self, style: str) -> RunFormat:
        normal = self._letters["Normal"]
        return self._letters.get(style) or normal._replace(is_bold=style.startswith("Heading"))

    def _style(self, style: str) -> str:
        is_normal, is_heading = style == "Normal", style.startswith("Heading")
        lines = self._lines.get(style, ParagraphFormat())
        paragraph = (
            when(is_heading, "<w:keepNext/>")
            + _spacing(lines, None, 0)
            + _justification(lines.justification)
            + (f'<w:outlineLvl w:val="{int(style[-1]) - 1}"/>' if is_heading else "")
        )
        letters = run_settings(
            self._letters_of(style), None if is_normal else self._letters["Normal"]
        )
        kind = when(is_normal, ' w:default="1"') + when(style in _OWN_NAMES, ' w:customStyle="1"')
        return (
            f'<w:style w:type="paragraph"{kind} w:styleId="{style}">'
            f'<w:name w:val="{(_NAMES | _OWN_NAMES)[style]}"/>'
            + when(not is_normal, '<w:basedOn w:val="Normal"/>')
            + when(is_heading, '<w:next w:val="Normal"/>')
            + f"<w:qFormat/><w:pPr>{paragraph}</w:pPr>{wrapped('rPr', letters)}</w:style>"
        )


def run_settings(look: RunFormat, base: RunFormat | None = None, lowered_by: float = 0) -> str:
    """Those in which it differs from the base."""
    inherited = _settings_of(base) if base else {}
    return "".join(
        xml or _OFF.get(key, "")
        for key, xml in _settings_of(look, lowered_by).items()
        if xml != inherited.get(key)
    )


def _settings_of(look: RunFormat, lowered_by: float = 0) -> dict[str, str]:
    """In the order that the schema wants."""
    font, shift = look.font, {1: "superscript", -1: "subscript"}.get(look.shift)
    size = min(max(round(2 * look.size), _SMALLEST_SIZE), _LARGEST_SIZE)
    names, width = _font_names(font.stand_in), f'<w:w w:val="{font.stand_in_width}"/>'
    if font.in_office:
        names = only_in_word(_font_names(font.in_office), names)
        width = only_in_word('<w:w w:val="100"/>', width) if font.stand_in_width != 100 else width
    return {
        "font": names,
        "b": when(look.is_bold, "<w:b/><w:bCs/>"),
        "i": when(look.is_italic, "<w:i/><w:iCs/>"),
        "strike": when(look.is_struck, "<w:strike/>"),
        "colour": f'<w:color w:val="{look.colour}"/>',
        "spacing": when(look.spacing, f'<w:spacing w:val="{look.spacing}"/>'),
        "width": width,
        "position": when(lowered_by, f'<w:position w:val="{round(-2 * lowered_by)}"/>'),
        "size": f'<w:sz w:val="{size}"/><w:szCs w:val="{size}"/>',
        "u": when(look.is_underlined, '<w:u w:val="single"/>'),
        "ground": shading(look.ground),
        "shift": when(shift, f'<w:vertAlign w:val="{shift}"/>'),
    }


def _font_names(name: str) -> str:
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:eastAsia="{name}" w:cs="{name}"/>'


def _commonest_plain(letters: Counter[RunFormat]) -> RunFormat:
    plain: Counter[RunFormat] = Counter()
    for look, count in letters.items():
        plain[look.plain] += count
    return max(plain, key=plain.__getitem__)


def _spacing(own: ParagraphFormat, base: ParagraphFormat | None, after: int) -> str:
    stated = when(not base or own.before != base.before, f' w:before="{own.before}"')
    stated += when(after, f' w:after="{after}"')
    if not base or (own.line, own.rule) != (base.line, base.rule):
        stated += f' w:line="{own.line}" w:lineRule="{own.rule}"'
    return when(stated, f"<w:spacing{stated}/>")


def _justification(name: str) -> str:
    return f'<w:jc w:val="{_JUSTIFICATIONS.get(name, name)}"/>'
