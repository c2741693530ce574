"""Article threads: rings of beads, each an area of a page, that lead a reader through a story."""

from collections import defaultdict
from collections.abc import Sequence

from lembar.pdf.document.selection import PageSelection, PageSource
from lembar.pdf.syntax.objects import Dictionary, as_dict, dicts_in, put


class _Threads:
    def __init__(self, source: PageSource) -> None:
        self.threads = dicts_in(source.catalog.get("/Threads"))
        self.beads: list[tuple[int, Dictionary]] = []
        """In reading order, each with the position of its thread."""
        self.by_page: dict[int | None, list[int]] = defaultdict(list)
        seen = set()
        for position, thread in enumerate(self.threads):
            source.page_bound.add(source.number(thread))
            bead = as_dict(thread.get("/F"))
            while bead and id(bead) not in seen:
                seen.add(id(bead))
                source.page_bound.add(source.number(bead))
                self.by_page[source.page_index(bead.get("/P"))].append(len(self.beads))
                self.beads.append((position, bead))
                bead = as_dict(bead.get("/N"))


def join_threads(selections: Sequence[PageSelection]) -> None:
    threads = [thread for selection in selections for thread in _kept_threads(selection)]
    put(
        selections[0].output.catalog,
        {"/Threads": selections[0].output.add(threads) if threads else None},
    )


def _kept_threads(selection: PageSelection) -> list[Dictionary]:
    index = selection.source.index(_Threads)
    rings: dict[int, list[Dictionary]] = defaultdict(list)
    for place in sorted(at for page in selection.pages for at in index.by_page.get(page, ())):
        position, bead = index.beads[place]
        rings[position].append(selection.edit(bead))
    for page_index, page in selection.pages.items():
        if "/B" not in page and page_index not in index.by_page:
            continue
        beads = [selection.edit(index.beads[at][1]) for at in index.by_page.get(page_index, ())]
        put(page, {"/B": beads or None})
    threads = []
    for position, ring in rings.items():
        thread = selection.edit(index.threads[position])
        put(thread, {"/F": ring[0]})
        for at, bead in enumerate(ring):
            put(bead, {"/T": thread, "/V": ring[at - 1], "/N": ring[(at + 1) % len(ring)]})
        threads.append(thread)
    return threads
