"""Lines of a fixed-pitch font as text, with the spaces and blank lines that their places show."""

from itertools import pairwise
from statistics import median

from lembar.pdf.reading.words import Line


def verbatim_text(parts: list[list[Line]]) -> str:
    """Each part is in another column or on another page, and is measured from its own left edge."""
    return "\n".join(map(_text_of_part, parts))


def _text_of_part(lines: list[Line]) -> str:
    advance = median(word.width / len(word.text) for line in lines for word in line.words) or 1
    left = min(line.left for line in lines)
    steps = [lower.baseline - upper.baseline for upper, lower in pairwise(lines)]
    size = lines[0].size
    # Where every line is followed by a blank one, no step shows the leading.
    leading = min((it for it in steps if size / 2 < it < 2 * size), default=1.2 * size)
    texts = [_spaced(lines[0], left, advance)]
    for line, step in zip(lines[1:], steps, strict=True):
        texts += [""] * (round(step / leading) - 1) + [_spaced(line, left, advance)]
    return "\n".join(texts)


def _spaced(line: Line, left: float, advance: float) -> str:
    pieces: list[str] = []
    end = left
    for word in line.words:
        least = word.follows_space and word is not line.words[0]
        pieces += " " * max(round((word.left - end) / advance), least), word.plain
        end = word.right
    return "".join(pieces)
