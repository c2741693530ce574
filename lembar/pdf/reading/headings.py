"""Which paragraphs are headings: those that stand out from the body, and head something."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from lembar.pdf.reading.alignment import are_centred
from lembar.pdf.reading.blocks import Block, Paragraph, Table
from lembar.pdf.reading.extent import edges_around
from lembar.pdf.reading.font_sizes import FontSizeStats, is_wordy
from lembar.pdf.reading.line_styles import sole_style, style_of_word
from lembar.pdf.reading.list_markers import marker_of
from lembar.pdf.reading.listings import is_fixed_pitch
from lembar.pdf.reading.paragraphs import had_room
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.titles import (
    LABELLED_VALUE,
    SECTION_NUMBER,
    STOPS,
    SUBSECTION_NUMBER,
    is_a_row,
    reads_as_title,
)


def join_title_lines(blocks: list[Block], scale: FontSizeStats) -> list[Block]:
    """A title is often broken by hand, into lines that are not full."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if (
            isinstance(last, Paragraph)
            and isinstance(block, Paragraph)
            and _go_together(last, block, scale)
        ):
            if _is_broken_by_hand(last, block):
                last.forced_lines |= {block.lines[0]}
            last.lines = [*last.lines, *block.lines]
            last.left, last.top, last.right, last.bottom = edges_around([last, block])
        else:
            joined.append(block)
    return joined


def headings_among(blocks: Sequence[Block], scale: FontSizeStats) -> set[Paragraph]:
    """The blocks are a page's, in the order of reading."""
    text = [it for it in blocks if isinstance(it, Paragraph | Table)]
    found = {
        block
        for before, block, after in zip([None, *text], text, [*text[1:], None], strict=False)
        if isinstance(block, Paragraph)
        and block.role == "body"
        and reads_as_title(block)
        and _stands_out(block, before, after, scale)
    }
    for is_found, group in groupby(text, found.__contains__):
        if is_found:
            run = [it for it in group if isinstance(it, Paragraph)]
            found -= _display_lines(run, heads_text=run[-1] is not text[-1])
    return found


def _go_together(upper: Paragraph, lower: Paragraph, scale: FontSizeStats) -> bool:
    last, line = upper.lines[-1], lower.lines[0]
    if not (
        len(upper.lines) + len(lower.lines) <= LAYOUT.most_heading_lines
        and 0 < line.baseline - last.baseline < LAYOUT.heading_leading * line.size
        and abs(last.size - line.size) < LAYOUT.same_heading_size
        and upper.role == lower.role == "body"
        and (upper.tag and upper.tag.block) == (lower.tag and lower.tag.block)
        and scale.is_prominent(upper)
        and style_of_word(last.words[-1]) == style_of_word(line.words[0])
        and scale.is_prominent(lower)
    ):
        return False
    if marker_of(line) or SECTION_NUMBER.match(line.text) or last.text[-1] in ".?!":
        return False
    if any(is_a_row(it) or LABELLED_VALUE.match(it.text) for it in (last, line)):
        return False
    if not _is_broken_by_hand(upper, lower):
        return True
    is_centred = are_centred(last, line) and abs(last.left - line.left) > 1
    return scale.is_large(upper) and (is_centred or abs(last.left - line.left) < line.size)


def _is_broken_by_hand(upper: Paragraph, lower: Paragraph) -> bool:
    last = upper.lines[-1]
    return had_room(last, lower.lines[0], upper.room.right - last.left - last.size)


def _stands_out(
    paragraph: Paragraph, before: Block | None, after: Block | None, scale: FontSizeStats
) -> bool:
    text, size = paragraph.text, paragraph.size
    is_numbered = bool(SECTION_NUMBER.match(text))
    if size < LAYOUT.smallest_heading * scale.body:
        return False
    if not is_numbered and _is_set_like_prose(paragraph, before, after):
        return False
    if scale.is_large(paragraph):
        return True
    is_fragment = text.partition(" ")[0].islower() and not _has_space_over(paragraph, before)
    if len(text) > LAYOUT.longest_small_heading or is_fragment:
        return False
    if text[-1] in STOPS and not (is_numbered and scale.is_bolder(paragraph)):
        return False
    heads_text = isinstance(after, Paragraph) and not scale.is_prominent(after)
    is_apart = _has_space_over(paragraph, before)
    if scale.is_bolder(paragraph):
        if text[-1] == ":" and not is_numbered and (scale.has_labels or not is_apart):
            return False
        return scale.is_prominent(paragraph) or (
            heads_text and is_apart and (is_numbered or len(paragraph.lines) == 1)
        )
    return is_apart and _is_plain_heading(paragraph, before, after, scale)


def _is_plain_heading(
    paragraph: Paragraph, before: Block | None, after: Block | None, scale: FontSizeStats
) -> bool:
    """It is neither large nor bold, so what follows must bear it out."""
    text = paragraph.text
    if len(text) > LAYOUT.longest_plain_heading or ends_a_sentence(text.rstrip("?")):
        return False
    marks = _marks_of(paragraph, scale)
    # Capitals and numbers are typed, in lists too. Beside styled headings, space must tell.
    if marks or not scale.headings or _is_nearer_to_next(paragraph, before, after):
        marks += text.isupper() + bool(SUBSECTION_NUMBER.match(text))
    if not marks:
        return False
    if SECTION_NUMBER.match(text):
        return text.isupper() or _heads_section(paragraph, after)
    heads_text = isinstance(after, Paragraph) and not scale.is_prominent(after)
    return _opens_prose(after, scale) or (marks > 1 and heads_text)


def _is_nearer_to_next(paragraph: Paragraph, before: Block | None, after: Block | None) -> bool:
    if before is None or after is None or not before.top < paragraph.top < after.top:
        return before is None or before.top > paragraph.top
    return paragraph.top - before.bottom > after.top - paragraph.bottom + LAYOUT.flush_margin


def _marks_of(paragraph: Paragraph, scale: FontSizeStats) -> int:
    """In how many ways its type differs from the body, though it is neither bold nor large."""
    style, body = sole_style(paragraph.lines), scale.style
    if style is None or body is None or any(it.link for it in paragraph.lines[0].words):
        return 0
    if paragraph.size < LAYOUT.small_print * scale.body and style.has_colour_of(body):
        return 0
    if paragraph.lines[0].words[0].text_run.is_invisible or (
        is_fixed_pitch(paragraph.lines[0]) and not scale.is_typewritten
    ):
        return 0
    return sum(
        (
            not style.has_colour_of(body),
            style.is_italic and not body.is_italic,
            style.is_underlined,
            style.family != body.family and paragraph.text.isascii(),
            paragraph.size >= LAYOUT.marked_heading_size * scale.body,
        )
    )


def _is_set_like_prose(paragraph: Paragraph, before: Block | None, after: Block | None) -> bool:
    """A foreword or an annex may have a larger or bolder body than the document's."""
    return any(
        isinstance(it, Paragraph)
        and len(it.text) > LAYOUT.longest_heading
        and abs(it.size - paragraph.size) < LAYOUT.same_heading_size
        and style_of_word(it.lines[1 % len(it.lines)].words[0]) == sole_style(paragraph.lines)
        and it.text.isupper() == paragraph.text.isupper()
        for it in (before, after)
    )


def _has_space_over(paragraph: Paragraph, before: Block | None) -> bool:
    if before is None or before.top > paragraph.top:
        return True
    leading = before.leading if isinstance(before, Paragraph) else None
    between_lines = leading - before.lines[-1].height if leading else 0
    return (
        paragraph.top - before.bottom - between_lines > LAYOUT.space_over_heading * paragraph.size
    )


def _opens_prose(after: Block | None, scale: FontSizeStats) -> bool:
    return (
        isinstance(after, Paragraph)
        and abs(after.size - scale.body) < LAYOUT.same_type_size * scale.body
        and not after.is_bold
        and is_wordy(after.lines[0])
        and (len(after.lines) > 1 or ends_a_sentence(after.text))
    )


def _heads_section(paragraph: Paragraph, after: Block | None) -> bool:
    """An item, a clause or an entry of the contents is followed by the next, or by bullets."""
    if len(paragraph.lines) > 1 or paragraph.text[-1].isdigit():
        return False
    if not isinstance(after, Paragraph):
        return True
    if SECTION_NUMBER.match(after.text):
        return len(after.lines) > 1 and _outranks(paragraph, after)
    is_inner_item = marker_of(after.lines[0]) and after.left > paragraph.left + paragraph.size / 2
    return bool(SUBSECTION_NUMBER.match(paragraph.text)) or not is_inner_item


def _display_lines(run: list[Paragraph], heads_text: bool) -> set[Paragraph]:
    """Those of a run of prominent lines that head nothing, as on a cover. Its title stays."""
    if len(run) <= LAYOUT.most_stacked_headings and (heads_text or len(run) == 1):
        return set()
    descends = all(_outranks(*pair) for pair in pairwise(run))
    if heads_text and descends:
        return set()
    title = max(run, key=lambda it: it.size)
    peers = [it for it in run if title.size - it.size < LAYOUT.same_heading_size]
    kept = peers[:1] if len(peers) <= LAYOUT.most_stacked_headings else []
    if heads_text:
        kept += run[-2:] if _outranks(*run[-2:]) else run[-1:]
    return set(run) - set(kept)


def _outranks(upper: Paragraph, lower: Paragraph) -> bool:
    numbers = [SECTION_NUMBER.match(it.text) for it in (upper, lower)]
    if numbers[0] and numbers[1]:
        return numbers[0][0].rstrip(". ").count(".") < numbers[1][0].rstrip(". ").count(".")
    if abs(upper.size - lower.size) > LAYOUT.same_heading_size:
        return upper.size > lower.size
    styles = [(sole_style(it.lines), it.text.isupper(), it.alignment) for it in (upper, lower)]
    return styles[0] != styles[1]
