"""Numbering (ECMA-376 part 1, 17.9): lists that Word counts, and that show the PDF's numbers."""

from collections.abc import Iterable

from lembar.office.package import escaped
from lembar.office.word.markup import part
from lembar.pdf.reading.blocks import Block, Paragraph
from lembar.pdf.reading.list_markers import Marker

_FORMATS = {"digits": "decimal", "letters": "lowerLetter", "roman": "lowerRoman"}
_DEEPEST = 9
_LONGEST_ITEM = 120


class NumberingDefinitions:
    def __init__(self) -> None:
        self._lists: list[str] = []
        self._clauses: set[Paragraph] = set()
        self._latest: dict[tuple[int, str, str, str], tuple[int, int]] = {}
        """Each kind of list's id, and the number that it has reached."""

    def survey(self, blocks: Iterable[Block]) -> None:
        """Finds the clauses among a page's numbered items, before they are written."""
        lists: list[list[Paragraph]] = []
        latest: dict[tuple[str, str], list[Paragraph]] = {}
        for item in blocks:
            if isinstance(item, Paragraph) and (marker := item.marker) and marker.number:
                kind = marker.counting, marker.pattern
                if kind not in latest or marker.number == 1:
                    lists.append([])
                    latest[kind] = lists[-1]
                latest[kind].append(item)
        self._clauses = {it for items in lists if any(map(_is_clause, items)) for it in items}

    def counts(self, item: Paragraph) -> bool:
        """Whether Word makes its marker. Clauses are cited by number, which must not shift."""
        is_item = item.role == "item" and item not in self._clauses
        return bool(is_item and item.marker and item.marker.counting != "other")

    def properties(self, marker: Marker, level: int, look: str) -> str:
        """An item joins the last list of its kind if its number comes next there."""
        level = min(level, _DEEPEST) - 1
        form = _FORMATS.get(marker.counting, "bullet")
        form = form.replace("lower", "upper") if marker.text.isupper() else form
        text = marker.pattern or marker.shown
        list_id, number = self._latest.get((level, form, text, look), (0, 0))
        if not list_id or (form != "bullet" and marker.number != number + 1):
            self._lists.append(
                "".join(
                    _level(at, marker.number if at == level else 1, form, text, look)
                    for at in range(max(level + 1, 3))
                )
            )
            list_id = len(self._lists)
        self._latest[level, form, text, look] = list_id, marker.number
        return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'

    def xml(self) -> str:
        numbered = list(enumerate(self._lists, 1))
        kinds = (f'<w:abstractNum w:abstractNumId="{n}">{it}</w:abstractNum>' for n, it in numbered)
        lists = (
            f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>' for n, _it in numbered
        )
        return part("numbering", "".join([*kinds, *lists]))


def _is_clause(item: Paragraph) -> bool:
    return len(item.text) > _LONGEST_ITEM or item.next_part is not None


def _level(level: int, start: int, form: str, pattern: str, look: str) -> str:
    text = escaped(pattern.replace("{}", f"%{level + 1}"))
    return (
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/><w:rPr>{look}</w:rPr></w:lvl>'
    )
