"""Plans paragraphs: their runs, line spacing and label, and the width that keeps their lines."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from lembar.office.font_metrics import FAMILIES, has_glyphs
from lembar.office.word.plan import DropCapital, Justification, ListLabel, ParagraphPlan, Run
from lembar.office.word.planning.drop_capitals import without_drop_capital
from lembar.office.word.planning.labels import marker_before
from lembar.office.word.planning.measure import Measure, distance_from, obstacles_of
from lembar.office.word.planning.regrouping import cut_at_indents, cut_round, is_address, regrouped
from lembar.office.word.planning.runs import RunMaker, split_at, united
from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.paragraphs import had_room
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.spans import style_of, tabs_in
from lembar.pdf.reading.tabs import gap_between
from lembar.pdf.reading.words import Line, Word

ABOVE_BASELINE = 0.8
"""The share of a line of exact height that Word and LibreOffice put above its baseline."""
_SINGLE, _TIGHTEST, _LOOSEST_SINGLE = 1.22, 0.95, 1.6
"""In ems: the leading of one line by itself, the least, and the most that it takes from others."""
_SAME_LEADING = 0.12
"""In points."""
_WIDEST_SPACE, _ROOM_TO_SPARE = 0.45, 1.5
"""In ems: after a label, and after a word that could have followed but for a line break."""
_STYLES = {
    "item": "ListParagraph",
    "caption": "Caption",
    "footnote": "FootnoteText",
    "code": "SourceCode",
}
_STRETCHED = 1.12
_DEEPEST_HEADING = 6
_MOST_BROKEN_LINES = 8
"""In a longer paragraph, a short line is more likely to have stood beside something."""


class ParagraphPlanner:
    """For one page."""

    def __init__(self, runs: RunMaker, page: PageLayout) -> None:
        self._runs = runs
        self.pictures: list[Extent] = []
        """Those that text may flow round."""
        self.is_in_cell = False
        self.wrapped: dict[Extent, float] = {}
        """Those that it does, with its distance from each."""
        self.planned: list[tuple[list[Word], ParagraphPlan]] = []
        """Each plan, after the words of its runs."""
        self.label_words: set[Word] = set()
        self._leadings: dict[float, Counter[float]] = {}
        for it in page.blocks:
            if isinstance(it, Paragraph) and it.leading:
                own = self._leadings.setdefault(it.size, Counter())
                own[_nearest(it.leading, own)] += len(it.lines)

    def stack(
        self, paragraphs: Sequence[Paragraph], limit: Extent, style: str = "Normal"
    ) -> list[ParagraphPlan]:
        """Of paragraphs that stand one under another. Their lines stay within the `limit`."""
        paragraphs = [part for it in regrouped(paragraphs) for part in self._parts(it, style)]
        usual = list(map(self._leading, paragraphs))
        shares = [1.0] * len(paragraphs)
        for at, (upper, lower) in enumerate(pairwise(paragraphs)):
            needed = (1 - ABOVE_BASELINE) * usual[at] + ABOVE_BASELINE * usual[at + 1]
            share = (lower.lines[0].baseline - upper.lines[-1].baseline) / needed
            shares[at], shares[at + 1] = min(shares[at], share), min(share, 1)
        return [
            self._plan(
                it, own if it.leading else max(own * share, _TIGHTEST * it.size), limit, style
            )
            for it, own, share in zip(paragraphs, usual, shares, strict=True)
        ]

    def _parts(self, paragraph: Paragraph, style: str) -> list[Paragraph]:
        if not (self.pictures and obstacles_of(paragraph, self.pictures)):
            return cut_at_indents(paragraph)
        return [paragraph] if self._may_wrap(style) else cut_round(paragraph, self.pictures)

    def _obstacles(self, paragraph: Paragraph) -> list[Extent]:
        obstacles = []
        for it in obstacles_of(paragraph, self.pictures):
            gap = self.wrapped.setdefault(it, distance_from(it, paragraph))
            obstacles.append(Extent(it.left - gap, it.top, it.right + gap, it.bottom))
        return obstacles

    def _may_wrap(self, style: str) -> bool:
        return bool(self.pictures) and style == "Normal" and not self.is_in_cell

    def _leading(self, paragraph: Paragraph) -> float:
        size, known = paragraph.size, self._leadings.get(paragraph.size, Counter())
        if paragraph.leading:
            return max(_nearest(paragraph.leading, known), _TIGHTEST * size)
        usual = max(known, key=known.__getitem__, default=_SINGLE * size)
        largest = max(word.size for word in paragraph.lines[0].words)
        return max(usual if usual < _LOOSEST_SINGLE * size else _SINGLE * size, _TIGHTEST * largest)

    def _plan(
        self, paragraph: Paragraph, leading: float, limit: Extent, style: str
    ) -> ParagraphPlan:
        paragraph, capital, dropped_lines = without_drop_capital(paragraph)
        label, lines = self._label(paragraph)
        obstacles = self._obstacles(paragraph) if self._may_wrap(style) else []
        if capital:
            right, bottom = lines[0].left, lines[dropped_lines - 1].baseline
            obstacles.append(Extent(capital.left, lines[0].top, right, bottom))
        is_reversed = paragraph.is_right_to_left
        justification = _justification(paragraph, is_reversed, label)
        if paragraph.role == "code":
            texts = self._runs.lines_of_code(paragraph)
        else:
            forced = set() if obstacles else _after_line_breaks(paragraph, lines)
            texts = self._runs.lines_of(paragraph, lines, forced)
        measure = Measure(paragraph, lines, justification, is_reversed, label, obstacles)
        fit = measure.fitted(texts, limit)
        runs = united((run for line in texts for run in line), fit.spacing)
        left, right = measure.edges(fit.least)
        plan = ParagraphPlan(
            *(left, 0, right, 0),
            runs=runs,
            style=_style_of(paragraph, style),
            leading=leading,
            line_count=len(fit.ends),
            widest=max(fit.most, fit.least),
            justification=justification,
            is_right_to_left=is_reversed,
            first_indent=measure.first_indent,
            label=label,
            list_level=paragraph.level if paragraph.role == "item" else 0,
            tabs=measure.tabs,
            is_continuation=paragraph.is_continuation,
        )
        set_leading(plan, leading, paragraph.lines[0].baseline)
        if capital:
            look = self._runs.format_of(style_of(capital, capital, lines[0]))
            plan.drop_capital = DropCapital(
                Run(capital.text, look._replace(shift=0)), dropped_lines
            )
            self.label_words.add(capital)
        if paragraph.next_part:
            plan.joint = self._runs.joint(lines[-1], paragraph.next_part.lines[0])
        self.planned.append(([word for line in lines for word in line.words], plan))
        return plan

    def _label(self, paragraph: Paragraph) -> tuple[ListLabel | None, list[Line]]:
        """With the lines, less the label."""
        first, *later = paragraph.lines
        marker = paragraph.marker if paragraph.role == "footnote" else marker_before(paragraph)
        if marker is None or len(first.words) < 2:
            return None, paragraph.lines
        word, following = first.words[:2]
        look = self._runs.format_of(style_of(word, word, first))
        look = look if paragraph.role == "footnote" else look._replace(shift=0)
        is_near = gap_between(word, following) < _WIDEST_SPACE * first.size
        hangs = bool(later) and abs(later[0].left - following.left) < 1
        is_spaced = is_near and not (hangs or (paragraph.role == "item" and not later))
        self.label_words.add(word)
        return ListLabel(marker, look, is_spaced), [Line.of(first.words[1:]), *later]


def set_leading(plan: ParagraphPlan, leading: float, baseline: float) -> None:
    """Lines may grow with their type, where it is sure that the present type leaves them so."""
    formats = {run.format for run in plan.runs} | ({plan.label.format} if plan.label else set())
    text = plan.text + (plan.label.marker.shown if plan.label else "")
    natural = max(it.size * (it.font.line_height or _LOOSEST_SINGLE) for it in formats)
    fonts = {it.font for it in formats}
    font = next(iter(fonts))
    plan.is_exact = bool(
        natural > leading + _SAME_LEADING / 2
        or len(fonts) > 1
        or font.in_office
        or any(it.shift for it in formats)
        or not has_glyphs(text.replace("\n", "").replace("\xad", ""), font.stand_in)
    )
    plan.leading = round(leading if plan.is_exact else max(leading, natural), 2)
    descent = max(it.size for it in formats) * FAMILIES[font.stand_in].descent
    plan.top = baseline - (ABOVE_BASELINE * leading if plan.is_exact else leading - descent)
    plan.bottom = plan.top + plan.line_count * plan.leading


def runs_of(plan: ParagraphPlan, words: list[Word], first: int, last: int) -> list[Run]:
    """Those that hold its words from `first` to `last`, cut off from the others."""
    return runs_between(
        plan, letters_before(plan, words, first), letters_before(plan, words, last + 1)
    )


def letters_before(plan: ParagraphPlan, words: list[Word], at: int) -> int:
    has_leaders = any(it.has_leader for it in plan.tabs)
    return sum(len(it.text) for it in words[:at] if not (it.is_leader and has_leaders))


def runs_between(plan: ParagraphPlan, start: int, stop: int) -> list[Run]:
    """The places count its letters alone, as the spaces between them are not the PDF's."""
    places = [at for at, it in enumerate(plan.text) if not it.isspace()][start:stop]
    return split_at(plan.runs, places[0], places[-1] + 1) if places else []


def _nearest(leading: float, known: Counter[float]) -> float:
    return next((it for it in known if abs(it - leading) < _SAME_LEADING), round(20 * leading) / 20)


def _style_of(paragraph: Paragraph, otherwise: str) -> str:
    if paragraph.role == "heading":
        return f"Heading{min(paragraph.level, _DEEPEST_HEADING)}"
    is_in_body = otherwise == "Normal" or paragraph.role == "code"
    return _STYLES.get(paragraph.role, otherwise) if is_in_body else otherwise


def _justification(
    paragraph: Paragraph, is_reversed: bool, label: ListLabel | None
) -> Justification:
    """Tabs and labels need the side where lines start."""
    if paragraph.role == "code":
        return "start"
    if paragraph.alignment == "justify" or _is_stretched(paragraph):
        return "both"
    if (label and not label.is_spaced) or any(map(tabs_in, paragraph.lines)):
        return "start"
    if paragraph.alignment == "center":
        return "center"
    if len(paragraph.lines) == 1 and is_reversed:
        return "start"
    return "end" if (paragraph.alignment == "right") != is_reversed else "start"


def _is_stretched(paragraph: Paragraph) -> bool:
    """Two lines are too few to show a straight edge, but the first's spaces are wider."""
    if len(paragraph.lines) != 2 or paragraph.alignment != "left":
        return False
    full, last = (
        [gap_between(a, b) for a, b in pairwise(it.words) if b.follows_space]
        for it in paragraph.lines
    )
    return len(full) > 2 and bool(last) and median(full) > _STRETCHED * median(last)


def _after_line_breaks(paragraph: Paragraph, lines: list[Line]) -> set[Line]:
    """Also where a line ends so early that no width would break it there."""
    if is_address(paragraph):
        return set(lines[1:])
    forced, size = set(paragraph.forced_lines), paragraph.size
    for at, (line, following) in enumerate(pairwise(paragraph.lines), 1):
        is_centred = paragraph.alignment in ("center", "right") or paragraph.is_right_to_left
        room = paragraph.width if is_centred else paragraph.right - line.left
        is_whole = line.text[-1] not in "-\xad" and not is_unspaced(line.text[-1])
        is_short = len(lines) < _MOST_BROKEN_LINES and is_whole
        is_row = paragraph.alignment != "justify" and tabs_in(following)
        if is_row or (is_short and had_room(line, following, room - _ROOM_TO_SPARE * size)):
            forced.add(lines[at])
    return forced
