"""Which formulas read which cells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from lembar.office.printing.formulas.terms import Term
from lembar.office.printing.formulas.workbook import Area, Cell

_READ_ANYWHERE = ("INDIRECT", "OFFSET")
_SMALL_AREA = 64
"""In cells: up to this each is indexed. Larger areas are looked through."""


def with_dependents(cells: Iterable[Cell], formulas: Mapping[Cell, list[Term]]) -> set[Cell]:
    """What reads a cell that has no value has none: IFERROR or COUNT would only hide that."""
    waiting = list(cells)
    if not waiting:
        return set()
    of_cell: dict[Cell, list[Cell]] = defaultdict(list)
    of_area: dict[Area, list[Cell]] = defaultdict(list)
    for reader, terms in formulas.items():
        if any(map(_reads_anywhere, terms)):
            waiting.append(reader)
        for area in (it.area for it in terms if it.area):
            if area.size > _SMALL_AREA:
                of_area[area].append(reader)
            else:
                for cell in area.cells():
                    of_cell[cell].append(reader)
    found = set()
    while waiting:
        if (cell := waiting.pop()) not in found:
            found.add(cell)
            waiting += of_cell.pop(cell, [])
            for area in [it for it in of_area if it.holds(cell)]:
                waiting += of_area.pop(area)
    return found


def in_order_of_need(formulas: Mapping[Cell, list[Term]]) -> list[Cell]:
    """Each after the single cells that it reads, so that no calculator recurses down a chain."""
    needs = {
        cell: [next(it.area.cells()) for it in terms if it.area and it.area.size == 1]
        for cell, terms in formulas.items()
    }
    try:
        return [it for it in TopologicalSorter(needs).static_order() if it in formulas]
    except CycleError:
        return list(formulas)


def _reads_anywhere(term: Term) -> bool:
    return term.kind == "somewhere" or (term.kind == "function" and term.text in _READ_ANYWHERE)
