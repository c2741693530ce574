"""A paragraph's text as runs, line by line, and how wide the reader's fonts set it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from lembar.office.font_metrics import text_width
from lembar.office.fonts import OfficeFonts
from lembar.office.package import hex_colour
from lembar.office.word.plan import SOFT_HYPHEN, Destination, ParagraphPlan, Run, RunFormat
from lembar.office.word.planning.line_fitting import Piece
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.spans import Span, TextStyle, line_joint, spans_of, verbatim_spans
from lembar.pdf.reading.tabs import between_tabs
from lembar.pdf.reading.words import Line

_IDEOGRAPHS = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uff9f"
_UP_TO_BREAK = re.compile(
    rf".+?(?: +|(?<=\w[-–—])(?=[^\W\d])|(?<=[{_IDEOGRAPHS}])(?=\w)|\Z)", re.DOTALL
)
"""Only where every reader breaks: one that knows more places needs no more lines."""
_MOST_FORMATS_KEPT, _MOST_WORDS_KEPT = 32, 10_000
_NARROWEST = 40
"""In percent."""
_RAISED_SIZE = 0.66
"""Of a superscript in Word. LibreOffice's is smaller."""

FootnotePlanner = Callable[[Paragraph], list[ParagraphPlan] | None]


class RunMaker:
    """For one page."""

    def __init__(self, fonts: OfficeFonts, vocabulary: Vocabulary) -> None:
        self._fonts, self._vocabulary = fonts, vocabulary
        self._formats: dict[TextStyle, RunFormat] = {}
        self.destinations: dict[str, Destination] = {}
        """By the names that stand for them among the words' links."""
        self.plan_footnote: FootnotePlanner = lambda _note: None

    def format_of(self, look: TextStyle) -> RunFormat:
        if look not in self._formats:
            self._formats[look] = RunFormat(
                self._fonts[look.typeface],
                max(look.size, 1),
                look.typeface.is_bold,
                look.typeface.is_italic,
                hex_colour(look.colour),
                shift=look.shift,
                is_underlined=look.is_underlined,
                ground=hex_colour(look.ground) if look.ground else "",
            )
        return self._formats[look]

    def lines_of(
        self, paragraph: Paragraph, lines: list[Line], forced: set[Line]
    ) -> list[list[Run]]:
        """Each ends with what joins it to the next. The `forced` ones follow a line break."""
        made = []
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            alone = Paragraph(*line.edges, [line], line, notes=paragraph.notes)
            runs = list(map(self._run, spans_of(alone, self._vocabulary)))
            if (
                paragraph.alignment == "justify"
                and any("\t" in it.text for it in runs)
                and following
                and between_tabs(line, True) == [line]
            ):
                for run in runs:
                    run.text = run.text.replace("\t", " ")
            if following:
                end_with(runs, "\n" if following in forced else self.joint(line, following))
            made.append(runs)
        return made

    def lines_of_code(self, code: Paragraph) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
        for run in map(self._run, verbatim_spans(code, whole=False)):
            for text in run.text.splitlines(keepends=True):
                lines[-1].append(replace(run, text=text))
                if text.endswith("\n"):
                    lines.append([])
        return lines

    def joint(self, line: Line, following: Line) -> str:
        joint = line_joint(line, following, self._vocabulary)
        return SOFT_HYPHEN if joint is None else joint

    def _run(self, span: Span) -> Run:
        link = self.destinations.get(span.look.link, span.look.link)
        footnote = self.plan_footnote(span.note) if span.note else None
        return Run(span.text, self.format_of(span.look), "" if footnote else link, footnote)


def end_with(runs: list[Run], joint: str) -> None:
    """A soft hyphen takes the place of the hyphen that was printed."""
    last = runs[-1]
    if joint == SOFT_HYPHEN:
        last.text = last.text[:-1] + joint
    elif joint and (last.footnote or last.format.shift):
        runs.append(Run(joint, last.format.plain))
    else:
        last.text += joint


def united(runs: Iterable[Run], spacing: int) -> list[Run]:
    """With that spacing, and as few as can be."""
    kept: list[Run] = []
    for run in runs:
        if spacing:
            run.format = run.format._replace(spacing=spacing)
        last = kept[-1] if kept and not (run.footnote or kept[-1].footnote) else None
        if last and last.format == run.format and last.link == run.link:
            last.text += run.text
        else:
            kept.append(run)
    return kept


def split_at(runs: list[Run], start: int, stop: int) -> list[Run]:
    """Cuts the runs at those places in their text, and gives the ones between."""
    cut, between, reached = [], [], 0
    for run in runs:
        length = len(run.text)
        inner = () if run.footnote else (start - reached, stop - reached)
        edges = sorted({0, length, *(it for it in inner if 0 < it < length)})
        for first, last in pairwise(edges):
            cut.append(replace(run, text=run.text[first:last]))
            if start <= reached + first < stop:
                between.append(cut[-1])
        reached += length
    runs[:] = cut
    return between


def condensed(look: RunFormat, times: float, *, in_word_too: bool) -> RunFormat:
    """Word's own fonts have scripts for which other readers fall back on wider ones.

    Letters are never made wider than they are by nature.
    """
    font = look.font
    width = min(max(int(font.stand_in_width / times), _NARROWEST), max(font.stand_in_width, 100))
    in_office = font.in_office if in_word_too or width == font.stand_in_width else font.name
    return look._replace(font=font._replace(stand_in_width=width, in_office=in_office))


def width_of(text: str, look: RunFormat) -> float:
    """Without letter spacing."""
    return _scale_of(look) * text_width(text, look.font.stand_in, look.is_bold, look.is_italic)


class _Pieces(dict[str, Piece]):
    """Those of one format, by their text. Words come again, and each is measured once."""

    def __init__(self, look: RunFormat) -> None:
        self._look = look

    def __missing__(self, text: str) -> Piece:
        word, last, look = text.rstrip(" \n" + SOFT_HYPHEN), text[-1], self._look
        space = width_of(text[len(word) :], look) if last == " " else 0
        hyphen = width_of("-", look) if last == SOFT_HYPHEN else 0
        if len(self) > _MOST_WORDS_KEPT:
            self.clear()
        self[text] = Piece(width_of(word, look), len(word), space, hyphen, last == "\n")
        return self[text]


_pieces_in = lru_cache(_MOST_FORMATS_KEPT)(_Pieces)


def pieces_of(runs: Iterable[Run]) -> list[Piece]:
    """Of one line, or of the part of it after its last tab."""
    pieces: list[Piece] = []
    for run in runs:
        own = list(map(_pieces_in(run.format).__getitem__, _UP_TO_BREAK.findall(run.text)))
        if own and pieces and not pieces[-1].space:
            own[0] = glued(pieces.pop(), own[0])
        pieces += own
    return pieces or [Piece(0, 0)]


def may_break(line: list[Run], following: list[Run]) -> bool:
    """Not after the slash of an address, say, though the PDF's line ends there."""
    end, start = line[-1].text[-2:], following[0].text[:1]
    if end[-1:] in (" ", "\n", SOFT_HYPHEN):
        return True
    return any(it.end() == len(end) for it in _UP_TO_BREAK.finditer(end + start))


def glued(first: Piece, second: Piece) -> Piece:
    return second._replace(width=first.width + second.width, letters=first.letters + second.letters)


def split_at_tabs(runs: list[Run]) -> list[list[Run]]:
    stretches: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split("\t")
        stretches[-1].append(Run(first, run.format))
        stretches += [[Run(text, run.format)] for text in others]
    return stretches


def _scale_of(look: RunFormat) -> float:
    return look.size * look.font.stand_in_width / 100 * (_RAISED_SIZE if look.shift else 1)
