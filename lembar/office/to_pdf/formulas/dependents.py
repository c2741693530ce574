"""Which formulas read which cells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from lembar.office.to_pdf.formulas.tokens import FormulaToken
from lembar.office.to_pdf.formulas.workbook import CellReference, RangeReference

_READ_ANYWHERE = ("INDIRECT", "OFFSET")
_SMALL_AREA = 64
"""In cells: up to this each is indexed. Larger areas are looked through."""


def with_dependents(
    cells: Iterable[CellReference], formulas: Mapping[CellReference, list[FormulaToken]]
) -> set[CellReference]:
    """What reads a cell that has no value has none: IFERROR or COUNT would only hide that."""
    waiting = list(cells)
    if not waiting:
        return set()
    of_cell: dict[CellReference, list[CellReference]] = defaultdict(list)
    of_area: dict[RangeReference, list[CellReference]] = defaultdict(list)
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


def in_dependency_order(
    formulas: Mapping[CellReference, list[FormulaToken]],
) -> list[CellReference]:
    """Each after the single cells that it reads, so that no calculator recurses down a chain."""
    needs = {
        cell: [next(it.area.cells()) for it in terms if it.area and it.area.size == 1]
        for cell, terms in formulas.items()
    }
    try:
        return [it for it in TopologicalSorter(needs).static_order() if it in formulas]
    except CycleError:
        return list(formulas)


def _reads_anywhere(term: FormulaToken) -> bool:
    return term.kind == "somewhere" or (term.kind == "function" and term.text in _READ_ANYWHERE)
