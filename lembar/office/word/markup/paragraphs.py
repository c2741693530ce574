"""Paragraphs (17.3.1): of text, of one picture, and empty ones."""

from typing import TYPE_CHECKING

from lembar.office.word.markup import drawings
from lembar.office.word.markup.elements import border_sides, shading, twips, when, wrapped
from lembar.office.word.markup.runs import content_of, field, text_runs
from lembar.office.word.markup.styles import ParagraphFormat, run_settings
from lembar.office.word.plan import Gap, Graphic, ParagraphPlan
from lembar.office.word.stacking import Placement
from lembar.pdf.reading.extent import Extent

if TYPE_CHECKING:
    from lembar.office.word.markup.stories import Story

_NO_INDENT, _CENTRED = 0.6, 3.0
"""In points. Less is no indent, and no shift from the middle."""
_ABOVE_LAST_BASELINE = 0.2
"""Of each further line that a drop capital's frame spans, so much lies under its baseline."""
_TINY_MARK = '<w:sz w:val="2"/>'
"""The line of a picture is then as high as the picture."""


def text_paragraph(placement: Placement, plan: ParagraphPlan, story: "Story") -> str:
    """Or the part of one that the placement is."""
    head = placement.first_part.item
    style = head.style if isinstance(head, ParagraphPlan) else plan.style
    opening = ""
    if not placement.begun_in:
        opening = (
            f"{_drop_capital(placement, plan, story)}<w:p>{_properties(placement, plan, story)}"
        )
    content = story.marks(placement) + _label(plan, story) + content_of(plan, style, story)
    return opening + content + when(not placement.rest, "</w:p>")


def picture_paragraph(placement: Placement, graphic: Graphic, story: "Story") -> str:
    before, after = graphic.left - placement.room.left, placement.room.right - graphic.right
    is_centred = abs(before - after) < _CENTRED and after >= 0
    indents = _indents(0 if is_centred else before, min(after - 1, 0), 0)
    lines = ParagraphFormat(
        twips(placement.space_before), justification="center" if is_centred else "start"
    )
    drawing = f"<w:r><w:rPr>{_TINY_MARK}</w:rPr>{drawings.inline(graphic, story)}</w:r>"
    return _bare(placement, lines, indents, drawing, story)


def empty_paragraph(placement: Placement, gap: Gap, story: "Story") -> str:
    lines = ParagraphFormat(twips(placement.space_before), twips(gap.height), "exact")
    return _bare(
        placement, lines, "", when(gap.is_column_break, '<w:r><w:br w:type="column"/></w:r>'), story
    )


def _bare(
    placement: Placement, lines: ParagraphFormat, indents: str, content: str, story: "Story"
) -> str:
    styles = story.shared.styles
    properties = (
        when(placement.starts_page, "<w:pageBreakBefore/>")
        + styles.spacing("Normal", lines, placement.space_after)
        + indents
        + when(content, styles.justification("Normal", lines.justification))
        + f"<w:rPr>{_TINY_MARK}</w:rPr>"
        + story.section_ended_by(placement)
    )
    return f"<w:p><w:pPr>{properties}</w:pPr>{story.marks(placement)}{content}</w:p>"


def _properties(placement: Placement, plan: ParagraphPlan, story: "Story") -> str:
    styles, last = story.shared.styles, placement.last_part
    numbering = story.shared.numbering.properties(plan)
    start, end = _side_indents(plan, placement.room)
    is_apart = placement.stands_free or placement.space_after
    mark = styles.run_properties(plan.style, plan.runs[-1].format.plain)
    return wrapped(
        "pPr",
        "".join(
            (
                when(plan.style != "Normal", f'<w:pStyle w:val="{plan.style}"/>'),
                when(is_apart and plan.style.startswith("Heading"), '<w:keepNext w:val="0"/>'),
                when(placement.starts_page, "<w:pageBreakBefore/>"),
                when(placement.keeps_two_lines, "<w:widowControl/>"),
                numbering,
                wrapped("pBdr", border_sides(plan.borders)),
                shading(plan.shading),
                _tab_stops(plan, start),
                when(plan.is_right_to_left, "<w:bidi/>"),
                styles.spacing(
                    plan.style, ParagraphFormat.of(plan, placement.space_before), last.space_after
                ),
                _indents(start, end, plan.first_indent, is_whole=bool(numbering)),
                styles.justification(plan.style, plan.justification),
                wrapped("rPr", mark),
                story.section_ended_by(last),
            )
        ),
    )


def _drop_capital(placement: Placement, plan: ParagraphPlan, story: "Story") -> str:
    if not plan.drop_capital:
        return ""
    (run, lines), styles = plan.drop_capital, story.shared.styles
    tall = ParagraphFormat(twips(placement.space_before), twips(lines * plan.leading), "exact")
    lowered = run_settings(run.format, lowered_by=_ABOVE_LAST_BASELINE * (lines - 1) * plan.leading)
    return (
        '<w:p><w:pPr><w:keepNext/><w:framePr w:dropCap="drop" '
        f'w:lines="{lines}" w:wrap="around" w:vAnchor="text" w:hAnchor="text"/>'
        f"{styles.spacing('Normal', tall)}{_indents(_side_indents(plan, placement.room)[0], 0, 0)}"
        f'<w:textAlignment w:val="baseline"/></w:pPr>{text_runs(run.text, lowered)}</w:p>'
    )


def _label(plan: ParagraphPlan, story: "Story") -> str:
    """Unless Word makes it."""
    if not plan.label or story.shared.numbering.properties(plan):
        return ""
    marker, look, is_spaced = plan.label
    gap, letters = " " if is_spaced else "\t", story.shared.styles.run_properties(plan.style, look)
    if sequence := story.shared.numbering.sequences.get(plan):
        return field(sequence, marker.text[:-1], letters) + text_runs(f".{gap}", letters)
    if story.shared.footnotes.is_counted(plan):
        return f"<w:r>{wrapped('rPr', letters)}<w:footnoteRef/></w:r>{text_runs(gap, letters)}"
    return text_runs((marker.shown if marker.counting == "bullet" else marker.text) + gap, letters)


def _side_indents(plan: ParagraphPlan, room: Extent) -> tuple[float, float]:
    """At the start of its lines and at their end. It takes as much of the room as keeps them."""
    start, end, spare = plan.left - room.left, room.right - plan.right, plan.widest - plan.width
    if plan.is_right_to_left:
        start, end = end, start
    if plan.justification == "center":
        shift = 0 if abs(start - end) < _CENTRED else start - end
        both = _beyond(start + end - abs(shift), spare) / 2
        return both + max(shift, 0), both + max(-shift, 0)
    if plan.justification == "end":
        return (
            (_beyond(start + end, spare), 0)
            if abs(end) < _NO_INDENT
            else (_beyond(start, spare), end)
        )
    return (
        (0, _beyond(start + end, spare))
        if abs(start) < _NO_INDENT
        else (start, _beyond(end, spare))
    )


def _beyond(gap: float, spare: float) -> float:
    """The indent that leaves no more of a gap than the paragraph can spare."""
    return gap if gap < 0 else 0 if gap <= spare else gap - spare / 2


def _indents(start: float, end: float, first: float, *, is_whole: bool = False) -> str:
    """In a right-to-left paragraph, Word's left is the side where lines start."""
    lengths = {"left": start, "right": end, "hanging" if first < 0 else "firstLine": abs(first)}
    stated = "".join(
        f' w:{name}="{twips(it)}"' for name, it in lengths.items() if twips(it) or is_whole
    )
    return when(stated, f"<w:ind{stated}/>")


def _tab_stops(plan: ParagraphPlan, start: float) -> str:
    stops = {twips(start + it.offset): it for it in plan.tabs}
    return wrapped(
        "tabs",
        "".join(
            f'<w:tab w:val="{"right" if it.is_flush_end else "left"}"'
            + when(it.has_leader, ' w:leader="dot"')
            + f' w:pos="{place}"/>'
            for place, it in sorted(stops.items())
        ),
    )
