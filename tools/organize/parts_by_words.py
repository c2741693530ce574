"""The pages at which words start a part, and the names that a label gives the parts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from lembar.framework.proposals import Finder, ProposedPlace
from lembar.pdf.operations.first_pages import PageFeatures, verdicts
from lembar.pdf.operations.splitting import SplitPart

_LONGEST_NAME = 80


@dataclass
class SplitPoints:
    starts: list[ProposedPlace] = field(default_factory=list)
    labelled: list[ProposedPlace] = field(default_factory=list)
    """Each page that has the label, with its value as the outcome."""
    unclear: list[int] = field(default_factory=list)
    """Pages that repeat a name, and may or may not start another part."""


def by_label(finder: Finder, label: str) -> SplitPoints:
    """A part starts where the name changes, and where another document has the same one."""
    labelled, sketches = _read(finder, label)
    repeats = [it.page for before, it in pairwise(labelled) if _name(it) == _name(before)]
    known = sorted({it.page for it in labelled}.difference(repeats))
    opens = dict(zip(repeats, verdicts(sketches, known, repeats), strict=True)) if repeats else {}
    starts = [it for it in labelled if opens.get(it.page, True)]
    return SplitPoints(
        starts, labelled, [page for page, verdict in opens.items() if verdict is None]
    )


def first_in_each(
    parts: Iterable[SplitPart], labelled: list[ProposedPlace]
) -> Iterator[ProposedPlace | None]:
    by_page = {place.page: place for place in labelled}
    for part in parts:
        yield next((by_page[page] for page in part.pages if page in by_page), None)


def named(parts: list[SplitPart], labelled: list[ProposedPlace]) -> list[SplitPart]:
    """A name that comes again is numbered, so that no part is saved over another."""
    seen: Counter[str] = Counter()

    def title(place: ProposedPlace) -> str:
        seen[name := _name(place)] += 1
        return f"{place.outcome} ({seen[name]})" if seen[name] > 1 else place.outcome

    firsts = zip(parts, first_in_each(parts, labelled), strict=True)
    return [replace(part, title=title(place) if place else None) for part, place in firsts]


def _read(finder: Finder, label: str) -> tuple[list[ProposedPlace], list[PageFeatures]]:
    """Words that only resemble the label count if no page has the label itself."""
    from lembar.pdf.reading.search.labels import value_after

    places: dict[int, list[ProposedPlace]] = {}
    sketches = []
    for index in finder.pages():
        sketches.append(PageFeatures.of(finder.search.readings(index).stacks.text))
        page = finder.search.labelled(index)
        if found := value_after(label, page):
            name = found.value.text[:_LONGEST_NAME].strip()
            boxes = [page.box_of(found.label), page.box_of(found.value)]
            place = ProposedPlace(f"name {index}", index, boxes, label, name)
            places.setdefault(found.doubt, []).append(place)
    return places[min(places)] if places else [], sketches


def _name(place: ProposedPlace) -> str:
    return "".join(place.outcome.casefold().split())
