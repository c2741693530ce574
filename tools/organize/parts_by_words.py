"""The pages at which words start a part, and the names that a label gives the parts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lembar.framework.proposals import Finder, Place
from lembar.pdf.document.geometry import PageView
from lembar.pdf.operations.splitting import Part

_LONGEST_NAME = 80


def labelled_pages(finder: Finder, label: str) -> list[Place]:
    """Each page that has the label, with its value as the outcome."""
    from lembar.pdf.reading.search.surroundings import value_after

    places = []
    for index in finder.pages():
        view = PageView(finder.document.pages[index])
        if found := value_after(label, finder.search.readings(index), view):
            name = found.value[:_LONGEST_NAME].strip()
            places.append(Place(f"name {index}", index, [found.label, found.box], label, name))
    return places


def where_it_changes(labelled: list[Place]) -> list[Place]:
    names = ["".join(place.outcome.casefold().split()) for place in labelled]
    return [it for at, it in enumerate(labelled) if not at or names[at] != names[at - 1]]


def first_in_each(parts: Iterable[Part], labelled: list[Place]) -> Iterator[Place | None]:
    by_page = {place.page: place for place in labelled}
    for part in parts:
        yield next((by_page[page] for page in part.pages if page in by_page), None)


def named(parts: list[Part], labelled: list[Place]) -> list[Part]:
    firsts = zip(parts, first_in_each(parts, labelled), strict=True)
    return [replace(part, title=place.outcome if place else None) for part, place in firsts]
