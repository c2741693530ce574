"""Sets a paragraph so that its lines break where the page's do, and yet it flows when edited.

Letter spacing takes up what the reader's font differs by. A line gets its own only if it would else
be too long, or have room for the next word.
"""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter

from lembar.office.slides.runs import EM_SPACE, Run, RunMaker, RunStyle, Token
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.spans import line_joint
from lembar.pdf.reading.words import Line

_TIGHTEST, _LOOSEST, _UNNOTICED = -0.05, 0.8, 0.004
"""Letter spacing, in ems. Type that would be tighter is set smaller."""
_TIGHTEST_LINE = -0.2
_LETTER_WIDTH, _SMALLEST_SHARE = 0.5, 0.6
_FALLBACK_WIDTH = 1.25
"""A font that only the reader's machine knows may be so much wider than the PDF's."""
_MOST_LOOSENING = 0.05
"""In ems. A line that needs more to keep the next word out ends in a line break."""
_LONGER, _SHORTER, _LEAST_SAFETY = 0.022, 0.012, 1.2
"""By these shares of a line, or so many points, programs may measure it as longer or shorter."""
_LEAST_LONGER = 0.012
"""The safety that is kept where more would let a short word in."""
_UP_TO_A_BREAK = re.compile(r".[^-‐–—]*.?", re.DOTALL)


@dataclass
class SetLine:
    line: Line
    tokens: list[Token]
    end: str = ""
    """What joins it to the next: a space, a line break or nothing."""
    spacing: float = 0


class Wrapper:
    def __init__(self, maker: RunMaker, vocabulary: Vocabulary) -> None:
        self._maker, self._vocabulary = maker, vocabulary

    def lines(self, paragraph: Paragraph, *, has_bullet: bool) -> list[SetLine]:
        lines = [
            SetLine(it, self._maker.tokens(it, it.words[has_bullet and not at :]))
            for at, it in enumerate(paragraph.lines)
        ]
        size, spacing = paragraph.size, self._usual_spacing(lines, paragraph)
        if spacing < _TIGHTEST * size:
            _shrink(lines, 1 + (spacing / size - _TIGHTEST) / _LETTER_WIDTH)
            spacing = max(self._usual_spacing(lines, paragraph), _TIGHTEST * size)
        tabbed = {it.line for it in lines if any(token.joint == "\t" for token in it.tokens)}
        for line in lines:
            line.spacing = spacing
            for at, (before, token) in enumerate(pairwise(line.tokens), 1):
                is_marked = paragraph.marker and before.word is paragraph.lines[0].words[0]
                if is_marked or token.joint == "\t":
                    line.tokens[at] = self._spaced_from(before, token)
        for upper, lower in pairwise(lines):
            is_code = paragraph.role == "code"
            joint = "" if is_code else line_joint(upper.line, lower.line, self._vocabulary)
            if joint is None:
                _mend_broken_word(upper, lower)
            is_forced = lower.line in paragraph.forced_lines or tabbed & {upper.line, lower.line}
            upper.end = " " if joint is None else "\n" if is_forced else joint
        return [it for it in lines if it.tokens]

    def fit(self, lines: list[SetLine], rooms: list[float], size: float) -> None:
        """Each into the room that it has."""
        for at, (line, room) in enumerate(zip(lines, rooms, strict=True)):
            runs = self._joined(line.tokens)
            letters = sum([len(it.text) for it in runs if it.is_measured])
            width = sum([it.spaced_width(line.spacing) for it in runs])
            # Some programs put no spacing after the last letter.
            free = room - width + min(line.spacing, 0)
            safety = max(_LONGER * room, _LEAST_SAFETY)
            change = min(free - safety, 0) * letters / max(letters - 1, 1)
            if at + 1 < len(lines) and line.end != "\n":
                spare = room - width - self._next_word(line, lines[at + 1])
                spare += max(_SHORTER * room, 2 * _LEAST_SAFETY)
                if spare > _MOST_LOOSENING * size * letters + safety:
                    line.end = "\n"
                elif spare > change:
                    change = min(spare, free - max(_LEAST_LONGER * room, _LEAST_SAFETY))
            if letters:
                line.spacing = max(line.spacing + change / letters, _TIGHTEST_LINE * size)

    def _spaced_from(self, before: Token, token: Token) -> Token:
        """With spaces for a wide gap, as LibreOffice ignores a slide's tab stops."""

        def spaces(text: str) -> Run:
            run = self._maker.joint(text, before.runs[-1], token.runs[0])
            return run._replace(is_measured=False)  # So they get no letter spacing.

        gap = max(-token.word.shared_width(before.word), 0)
        em, space = (spaces(it).width for it in (EM_SPACE, " "))
        ems, rest = divmod(gap, em)
        text = EM_SPACE * int(ems) + " " * max(round(rest / space), not ems)
        return token._replace(runs=[spaces(text), *token.runs], joint="")

    def make_room_for_fallback(self, lines: list[SetLine], rooms: list[float]) -> None:
        """In a cell, whose row would grow with another line."""
        shares = [1.0]
        for line, room in zip(lines, rooms, strict=True):
            runs = self._joined(line.tokens)
            if not all(it.is_measured or it.text.strip().isascii() for it in runs):
                shares.append(room / (_FALLBACK_WIDTH * sum([it.width for it in runs]) or 1))
        if min(shares) < 1:
            _shrink(lines, max(min(shares), 1 / _FALLBACK_WIDTH))

    def runs(self, lines: list[SetLine]) -> list[Run]:
        """Those that are alike are one."""
        spaced: list[tuple[tuple[RunStyle, float], Run]] = []
        for at, line in enumerate(lines):
            own = self._joined(line.tokens)
            if line.end and at + 1 < len(lines):
                own.append(self._maker.joint(line.end, own[-1], lines[at + 1].tokens[0].runs[0]))
            usual = round(line.spacing, 2)
            spaced += [((it.style, it.spacing + usual * it.is_measured), it) for it in own]
        runs = []
        for (style, spacing), group in groupby(spaced, itemgetter(0)):
            alike = [run for _look, run in group]
            text, is_measured = (
                "".join([it.text for it in alike]),
                all(it.is_measured for it in alike),
            )
            runs.append(Run(text, style, sum([it.width for it in alike]), is_measured, spacing))
        return runs

    def _joined(self, tokens: list[Token]) -> list[Run]:
        runs: list[Run] = []
        for token in tokens:
            if runs and token.joint:
                runs.append(self._maker.joint(token.joint, runs[-1], token.runs[0]))
            runs += token.runs
        return runs

    def _usual_spacing(self, lines: list[SetLine], paragraph: Paragraph) -> float:
        """The spaces of a justified line say nothing of its font."""
        lacking, letters = 0.0, 0
        is_justified = paragraph.alignment == "justify" and len(lines) > 1
        for line in lines:
            before = None
            for token in line.tokens:
                word, runs = token.word, token.runs
                if word.is_leader or not all(it.is_measured for it in runs):
                    before = None
                    continue
                lacking += word.width - sum([it.width for it in runs])
                letters += len(word.text)
                if before and token.joint == " " and not is_justified:
                    space = self._maker.joint(" ", runs[0], runs[0]).width
                    lacking += min(-word.shared_width(before), paragraph.size) - space
                    letters += 1
                before = word
        ems = lacking / letters / paragraph.size if letters and paragraph.size else 0
        return 0 if abs(ems) < _UNNOTICED else min(ems, _LOOSEST) * paragraph.size

    def _next_word(self, line: SetLine, following: SetLine) -> float:
        """The least that this line would have to take from the next."""
        first = following.tokens[0]
        text = "".join([it.text for it in first.runs])
        found = _UP_TO_A_BREAK.match(text)
        taken = 1 if not found or is_unspaced(text[0]) else len(found[0])
        width = sum([it.spaced_width(following.spacing) for it in first.runs])
        space = self._maker.joint(line.end, first.runs[0], first.runs[0]).width
        return space + width * taken / max(len(text), 1)


def _shrink(lines: list[SetLine], factor: float) -> None:
    for token in (it for line in lines for it in line.tokens):
        token.runs[:] = [it.shrunk(max(factor, _SMALLEST_SHARE)) for it in token.runs]


def _mend_broken_word(upper: SetLine, lower: SetLine) -> None:
    """It goes whole to the line that has more of it."""
    if not (upper.tokens and lower.tokens):
        return
    head, tail = upper.tokens.pop(), lower.tokens.pop(0)
    last = head.runs[-1]
    hyphen = last.style.look.size / 3
    shortened = last._replace(text=last.text[:-1], width=last.width - hyphen)
    whole = head._replace(runs=[*head.runs[:-1], shortened, *tail.runs])
    if head.word.width - hyphen > tail.word.width or not upper.tokens:
        upper.tokens.append(whole)
    else:
        lower.tokens.insert(0, whole._replace(joint=""))
