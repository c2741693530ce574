"""A page's text in the order drawn.

It holds what a person cannot see: glyphs that are hidden, cropped off, of no size, or behind a
replacement text.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby

from lembar.pdf.content.glyphs import GlyphRun
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.search.passages import NO_GLYPH, MappedText

_WORD_GAP = 0.15


def as_drawn(text_runs: Sequence[TextRun]) -> Iterator[MappedText]:
    """By its glyphs; and again by its replacement texts, if it has any."""
    yield _read(text_runs, replacing=False)
    if any(text_run.marking.replacement for text_run in text_runs):
        yield _read(text_runs, replacing=True)


def drawn_texts(display_list: DisplayList) -> list[str]:
    """The texts of `as_drawn` without their gaps, which is far quicker."""
    if not display_list.text_runs:
        return [""]
    glyphs = display_list.glyphs
    distinct = [it.text for it in glyphs.characters]
    texts = list(map(distinct.__getitem__, glyphs.character.tolist()))
    if not any(text_run.marking.replacement for text_run in display_list.text_runs):
        return ["".join(texts)]
    replaced: list[str] = []
    for replacement, span in groupby(display_list.text_runs, lambda it: it.marking.replacement):
        own = (text for it in span for text in texts[glyphs.rows_of(it.order)])
        replaced += [replacement.text] if replacement else own
    return ["".join(texts), "".join(replaced)]


def _read(text_runs: Sequence[TextRun], replacing: bool) -> MappedText:
    texts: list[str] = []
    glyphs: list[int] = []
    others: dict[int, Sequence[int]] = {}
    number, previous = 0, None
    for replacement, span in groupby(text_runs, lambda it: replacing and it.marking.replacement):
        first = number
        for text_run in span:
            run, is_first = text_run.run, number == first
            if previous and (is_first or not replacement) and (gap := _gap_between(previous, run)):
                texts.append(gap)
                glyphs.append(NO_GLYPH)
            if not replacement:
                _spell(run, number, texts, glyphs)
            number, previous = number + run.glyph_count, run
        if replacement:
            texts.append(replacement.text)
            glyphs += [first] * len(replacement.text)
            others[first] = range(first + 1, number)
    return MappedText("".join(texts), array("i", glyphs), others)


def _spell(run: GlyphRun, number: int, texts: list[str], glyphs: list[int]) -> None:
    """Each string comes after a space if the pen skipped ahead to it."""
    word_gap, pen = abs(run.em) * _WORD_GAP, run.strings[0][1]
    for string, start, end in run.strings:
        if (start - pen) * (1 if end >= start else -1) > word_gap:
            texts.append(" ")
            glyphs.append(NO_GLYPH)
        texts.append(string.text)
        if len(string.text) == len(string.characters):
            glyphs += range(number, number + len(string.text))
        else:
            glyphs += [at for at, it in enumerate(string.characters, number) for _ in it.text]
        number, pen = number + len(string.characters), end


def _gap_between(previous: GlyphRun, run: GlyphRun) -> str:
    em = abs(run.em)
    if not (em and run.matrix.determinant):
        return ""
    x, y = run.matrix.inverse().point(*previous.point(previous.strings[-1][2]))
    start = run.strings[0][1]
    ahead, aside = (y - start, x) if run.font.is_vertical else (start - x, y)
    if abs(aside) > em / 2:
        return "\n"
    return "" if -em < ahead < em * _WORD_GAP else " "
