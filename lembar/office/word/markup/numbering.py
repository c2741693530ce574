"""Numbering (17.9): lists and clauses that Word counts, and that show the PDF's own numbers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.office.package import escaped
from lembar.office.word.markup.elements import part, twips, when
from lembar.office.word.markup.styles import run_settings
from lembar.office.word.plan import ListLabel, ParagraphPlan, RunFormat
from lembar.office.word.planning.labels import CLAUSE_NUMBER
from lembar.pdf.reading.list_markers import Marker, roman_value

_FORMATS = {"digits": "decimal", "letters": "lowerLetter", "roman": "lowerRoman"}
_FIELD_FORMATS = {
    "decimal": "ARABIC",
    "lowerLetter": "alphabetic",
    "upperLetter": "ALPHABETIC",
    "lowerRoman": "roman",
    "upperRoman": "ROMAN",
}
_LONGEST_ITEM = 100
"""In characters: about a line."""
_LEVELS = 9
_MOST_LISTS = 2000
"""Word grows unreliable with more, so later labels are typed."""
_OPEN_LISTS = 12
"""An item may go on from any of so many lists before it."""
_LEVEL_INDENT = 18
"""In points, for a level that the PDF does not use."""


class _Level(NamedTuple):
    format: str
    text: str
    is_spaced: bool
    letters: RunFormat
    is_heading: bool


class _Count(NamedTuple):
    """What a label says."""

    level: int
    numbers: tuple[int, ...]
    """From the outermost that it shows."""
    look: _Level


@dataclass(eq=False)
class _List:
    levels: dict[int, _Level] = field(default_factory=dict)
    starts: dict[int, int] = field(default_factory=dict)
    indents: dict[int, float] = field(default_factory=dict)
    numbers: tuple[int, ...] = ()
    marker: Marker | None = None
    members: list[tuple[ParagraphPlan, int]] = field(default_factory=list)

    def takes(self, count: _Count, marker: Marker) -> bool:
        """Whether Word would give it that label, as the list's next."""
        level, look = self.levels.get(count.level), count.look
        if look.format == "bullet":
            return level == look
        if look.format != "decimal":
            is_next = self.marker is not None and marker.follows(self.marker)
            return (
                is_next
                and level is not None
                and level[1:] == look[1:]
                and self._is_next(marker, level)
            )
        *outer, own = count.numbers
        depth = len(outer)
        if level not in (None, look) or self.numbers[:depth] != tuple(outer):
            return False
        if len(self.numbers) > depth:
            return level is not None and own == self.numbers[depth] + 1
        return (
            count.level == depth > 0 and own == self.starts.get(depth, 1) and min(self.starts) == 0
        )

    def add(self, plan: ParagraphPlan, count: _Count, marker: Marker) -> None:
        if not self.members:
            self.starts = dict(enumerate(count.numbers, count.level + 1 - len(count.numbers)))
        is_lettered = self.members and count.look.format != "decimal"
        self.numbers = (self.numbers[-1] + 1,) if is_lettered else count.numbers
        self.levels.setdefault(count.level, count.look)
        self.indents.setdefault(count.level, -plan.first_indent)
        self.marker = marker
        self.members.append((plan, count.level))

    def _is_next(self, marker: Marker, level: _Level) -> bool:
        """`i` follows `h` only among letters, and `v` follows `iv` only among Roman numbers."""
        own, expected = marker.text.strip("([.)]").lower(), self.numbers[-1] + 1
        if level.format.endswith("Letter"):
            return len(own) == 1 and ord(own) - ord("a") + 1 == expected
        return not own.strip("ivx") and roman_value(own) == expected


class Numbering:
    def __init__(self) -> None:
        self._bullets: list[_List] = []
        self._numbers: dict[_List, int] = {}
        self.sequences: dict[ParagraphPlan, str] = {}
        """The instructions of the fields that count paragraphs."""
        self._properties: dict[ParagraphPlan, str] = {}

    def survey(self, story: Iterable[ParagraphPlan]) -> None:
        """Of paragraphs that Word counts in one go: the body's, or one text box's."""
        recent: list[_List] = []
        found: dict[_List, None] = {}
        for plan in story:
            if (
                plan.label
                and plan.style != "FootnoteText"
                and (count := _count_of(plan, plan.label))
            ):
                marker, others = (
                    plan.label.marker,
                    self._bullets if count.look.format == "bullet" else recent,
                )
                own = (
                    next((it for it in others[:_OPEN_LISTS] if it.takes(count, marker)), None)
                    or _List()
                )
                others[:] = [own, *(it for it in others[:_OPEN_LISTS] if it is not own)]
                own.add(plan, count, marker)
                found[own] = None
        for own in filter(_is_evident, found):
            if _is_of_cited_paragraphs(own):
                self._number_by_field(own)
                continue
            if own in self._numbers or len(self._numbers) < _MOST_LISTS:
                number = self._numbers.setdefault(own, len(self._numbers) + 1)
                for plan, level in own.members:
                    self._properties[plan] = (
                        f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
                    )
                own.members = own.members[-1:]

    def _number_by_field(self, found: _List) -> None:
        name, (level,) = f"List{len(self.sequences) + 1}", found.levels.items()
        instruction = f"SEQ {name} \\* {_FIELD_FORMATS[level[1].format]}"
        for at, (plan, _level) in enumerate(found.members):
            self.sequences[plan] = instruction + when(not at, f" \\r {found.starts[level[0]]}")

    def properties(self, plan: ParagraphPlan) -> str:
        """Empty if its label is to be typed."""
        return self._properties.get(plan, "")

    def xml(self) -> str:
        kinds = (
            f'<w:abstractNum w:abstractNumId="{number}"><w:nsid w:val="{number:08X}"/>'
            f'<w:multiLevelType w:val="multilevel"/>{_levels(it)}</w:abstractNum>'
            for it, number in self._numbers.items()
        )
        lists = (
            f'<w:num w:numId="{it}"><w:abstractNumId w:val="{it}"/></w:num>'
            for it in self._numbers.values()
        )
        return part("numbering", "".join([*kinds, *lists]))


def _count_of(plan: ParagraphPlan, label: ListLabel) -> _Count | None:
    marker, level = label.marker, min(max(plan.list_level, 1), _LEVELS) - 1
    numbers: tuple[int, ...] = (marker.number,)
    if found := CLAUSE_NUMBER.fullmatch(marker.text):
        numbers = tuple(map(int, found[1].split(".")))
        level, form = len(numbers) - 1, "decimal"
        text = ".".join(f"%{at + 1}" for at in range(len(numbers))) + found[2]
    elif marker.counting == "bullet":
        form, text = "bullet", marker.shown
    elif marker.counting == "other" or marker.text.strip("([").startswith("0"):
        return None
    else:
        level = 0 if marker.counting == "digits" else level
        form, text = _FORMATS[marker.counting], marker.pattern.replace("{}", f"%{level + 1}")
        form = form.replace("lower", "upper") if marker.text.isupper() else form
    is_heading = plan.style.startswith("Heading")
    return _Count(level, numbers, _Level(form, text, label.is_spaced, label.format, is_heading))


def _is_of_cited_paragraphs(found: _List) -> bool:
    """Whole paragraphs, numbered in one plain row, are cited by number elsewhere. A field counts
    them, and unlike a list renumbers only when asked to.
    """
    look, *deeper = found.levels.values()
    is_plain = not (deeper or look.is_heading) and re.fullmatch(r"%\d\.", look.text)
    is_counted = look.format in _FIELD_FORMATS
    return (
        bool(is_plain)
        and is_counted
        and any(len(it.text) > _LONGEST_ITEM for it, _ in found.members)
    )


def _is_evident(found: _List) -> bool:
    """By itself, a figure that begins a paragraph may be a price or a version."""
    first, _level = found.members[0]
    is_set_off = bool(first.label and not first.label.is_spaced)
    return len(found.members) > 1 or bool(first.list_level) or is_set_off


def _levels(found: _List) -> str:
    like = found.levels[max(found.levels)]
    levels = []
    for at in range(_LEVELS):
        own = found.levels.get(at)
        unused = (
            like.text if like.format == "bullet" else ".".join(f"%{it + 1}" for it in range(at + 1))
        )
        form = own.format if own else "bullet" if like.format == "bullet" else "decimal"
        suffix = when((own or like).is_spaced, '<w:suff w:val="space"/>')
        letters = run_settings((own or like).letters)
        hanging = twips(max(found.indents.get(at, _LEVEL_INDENT), 0))
        levels.append(
            f'<w:lvl w:ilvl="{at}"><w:start w:val="{found.starts.get(at, 1)}"/>'
            f'<w:numFmt w:val="{form}"/>{suffix}'
            f'<w:lvlText w:val="{escaped(own.text if own else unused)}"/>'
            f'<w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{twips(_LEVEL_INDENT * at) + hanging}" '
            f'w:hanging="{hanging}"/></w:pPr><w:rPr>{letters}</w:rPr></w:lvl>'
        )
    return "".join(levels)
