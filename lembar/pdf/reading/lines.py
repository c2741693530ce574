"""Letters gathered into phrases, which end at any gap wider than a space, and phrases into rows.

Whether such a gap parts columns, cells or only words is for the later steps to say.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.overlaps import is_mark, merged
from lembar.pdf.reading.words import Line, line_of

# In ems.
_WIDEST_SPACE = 0.68
_WIDEST_MONOSPACED = 1.0
_DEEPEST_KERN = 0.16
_SAME_LINE = 0.3
_HIGHEST_SCRIPT, _LOWEST_SCRIPT = 0.62, 0.42
_SAME_ROW = 0.42
_BAND = 8.0
"""In points. Open phrases are filed by bands of this height."""
_MOST_BANDS = 12

Row = list[Line]


def phrases_of(letters: list[Letter]) -> list[Line]:
    """Whatever the order of drawing."""
    phrases: list[list[Letter]] = []
    by_band: dict[int, list[list[Letter]]] = defaultdict(list)
    for strip in sorted(_strips(letters), key=lambda strip: strip[0].left):
        first = strip[0]
        band, reach = int(first.baseline // _BAND), min(int(first.size / _BAND) + 1, _MOST_BANDS)
        nearby = [
            it for at in range(band - reach, band + reach + 1) for it in by_band.get(at, ())[-3:]
        ]
        nearby.sort(key=lambda phrase: abs(phrase[-1].baseline - first.baseline))
        phrase = next((it for it in nearby if _takes(it, strip)), None)
        if phrase is None:
            phrases.append(phrase := strip)
        filed = by_band[int(phrase[-1].baseline // _BAND)]
        if not filed or filed[-1] is not phrase:
            filed.append(phrase)
    return [line_of(phrase) for phrase in phrases]


def rows_of(lines: Iterable[Line]) -> list[Row]:
    """From the top, each from the left."""
    rows: list[Row] = []
    lead: Line | None = None
    for line in sorted(lines, key=lambda line: line.baseline):
        if lead is None or not _are_level(lead, line):
            rows.append([])
            lead = line
        elif len(line.text) * line.size > len(lead.text) * lead.size and line.size > lead.size:
            lead = line
        rows[-1].append(line)
    for row in rows:
        row.sort(key=lambda line: line.left)
    return rows


def _are_level(line: Line, lower: Line) -> bool:
    step, (small, large) = lower.baseline - line.baseline, sorted((line.size, lower.size))
    if line.shared_width(lower) > small and step > _SAME_LINE * small:
        return False
    return step <= _SAME_ROW * min(large, 1.6 * small)


def _strips(letters: list[Letter]) -> Iterator[list[Letter]]:
    """Letters that are drawn one after another, in their order. Most lines are just one."""
    if not letters:
        return
    start, last = 0, letters[0]
    for at, letter in enumerate(letters[1:], 1):
        gap, size = letter.left - last.right, letter.size
        is_plain = (
            letter.baseline == last.baseline and size == last.size and 0 <= gap + 0.5 < size / 2
        )
        if not (is_plain or _follows(last, letter)):
            yield letters[start:at]
            start = at
        last = letter
    yield letters[start:]


def _follows(last: Letter, letter: Letter) -> bool:
    gap, size = letter.left - last.right, max(letter.size, last.size)
    deepest = min(_DEEPEST_KERN * size, 0.45 * (last.right - last.left)) + 0.01
    if letter.text_run.is_invisible and letter.left > last.left:
        deepest = size
    return -deepest <= gap <= _widest_space(last) * size and _share_a_line(last, letter)


def _widest_space(letter: Letter) -> float:
    is_wide = letter.text_run.typeface.generic_family == "mono" or letter.text_run.is_invisible
    return _WIDEST_MONOSPACED if is_wide else _WIDEST_SPACE


def _share_a_line(one: Letter, other: Letter) -> bool:
    small, large = (one, other) if one.size < other.size else (other, one)
    rise, ratio = (large.baseline - small.baseline) / large.size, small.size / large.size
    if ratio > 0.9:
        return abs(rise) <= _SAME_LINE
    if ratio > 0.48:
        return -_LOWEST_SCRIPT <= rise <= _HIGHEST_SCRIPT
    return ratio > 0.4 and abs(rise) < 0.02


def _takes(phrase: list[Letter], strip: list[Letter]) -> bool:
    """Adds the strip to the phrase, if it belongs there."""
    last, first = phrase[-1], strip[0]
    if first.left - last.right > max(first.size, last.size):
        return False
    if _follows(last, first):
        phrase += strip
        return True
    under = next((it for it in reversed(phrase) if it.left <= first.left), last)
    is_above = is_mark(first) and abs(first.baseline - under.baseline) < under.size * 0.7
    if first.left > last.right or not (is_above or _share_a_line(under, first)):
        return False
    both = merged(phrase, strip)
    if both:
        phrase[:] = both
    return bool(both)
