"""Notes and text markup, as Word's comments and as the look of the words that they mark."""

from collections.abc import Iterator, Sequence

from lembar.office.package import hex_colour
from lembar.office.word.plan import Comment, ParagraphPlan, Run, RunFormat
from lembar.office.word.planning.paragraphs import runs_of
from lembar.pdf.content.device_colours import device_rgb
from lembar.pdf.document.annotations.entries import TEXT_MARKUP, is_shown, subtype_of
from lembar.pdf.document.geometry import Matrix, bounds, pairs, read_numbers, read_rectangle
from lembar.pdf.document.metadata.dates import read_date
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.words import Word
from lembar.pdf.syntax.objects import Dictionary, as_number, as_text

_DRAWN = ("/Ink", "/Line", "/Square", "/Circle", "/Polygon", "/PolyLine", "/Stamp")
COMMENTED = ("/Text", "/Caret", *TEXT_MARKUP, *_DRAWN)
_YELLOW = (1.0, 1.0, 0.0)

Planned = Sequence[tuple[list[Word], ParagraphPlan]]


def add_comments(
    annotations: Sequence[Dictionary], to_frame: Matrix, planned: Planned, hosts: set[ParagraphPlan]
) -> bool:
    """Only the `hosts` can hold a comment. Gives whether each found one."""
    is_all = True
    for annotation in (it for it in annotations if subtype_of(it) in COMMENTED and is_shown(it)):
        areas, ranges = list(_areas(annotation, to_frame)), list[Run]()
        for words, plan in planned if subtype_of(annotation) in TEXT_MARKUP else ():
            covered = [at for at, it in enumerate(words) if any(box.holds(it) for box in areas)]
            runs = runs_of(plan, words, covered[0], covered[-1]) if covered else []
            for run in runs:
                run.format = _marked(run.format, annotation)
            ranges += runs if plan in hosts else ()
        if comment := _comment(annotation):
            ranges = ranges or _nearest_word(areas[0], [it for it in planned if it[1] in hosts])
            is_all &= bool(ranges)
            for run in ranges:
                run.comments += (comment,)
    return is_all


def _areas(annotation: Dictionary, to_frame: Matrix) -> Iterator[Extent]:
    points = pairs(read_numbers(annotation.get("/QuadPoints")))
    quadrilaterals = [bounds(points[at : at + 4]) for at in range(0, len(points) - 3, 4)]
    for box in quadrilaterals or [read_rectangle(annotation.get("/Rect")) or (0, 0, 0, 0)]:
        yield Extent(*to_frame.rectangle(box))


def _comment(annotation: Dictionary) -> Comment | None:
    if not (text := as_text(annotation.get("/Contents")).strip()):
        return None
    date = read_date(as_text(annotation.get("/M") or annotation.get("/CreationDate")))
    # Word shows the time as it is written, whatever zone follows.
    written = date.replace(tzinfo=None).isoformat() + "Z" if date else ""
    return Comment(as_text(annotation.get("/T")), written, text)


def _marked(look: RunFormat, annotation: Dictionary) -> RunFormat:
    subtype = subtype_of(annotation)
    if subtype == "/StrikeOut":
        return look._replace(is_struck=True)
    if subtype != "/Highlight":
        return look._replace(is_underlined=True)
    opacity = min(max(as_number(annotation.get("/CA"), 1), 0), 1)
    colour = device_rgb(read_numbers(annotation.get("/C")) or _YELLOW)
    red, green, blue = (1 - opacity * (1 - it) for it in colour)
    return look._replace(ground=hex_colour((red, green, blue)))


def _nearest_word(place: Extent, planned: Planned) -> list[Run]:
    def distance(found: tuple[list[Word], ParagraphPlan, int]) -> float:
        word = found[0][found[2]]
        return max(-word.shared_width(place), 0) / 4 + abs(word.top - place.top)

    found = [(words, plan, at) for words, plan in planned for at in range(len(words))]
    if not found:
        return []
    words, plan, at = min(found, key=distance)
    return runs_of(plan, words, at, at) or plan.runs[:1]
