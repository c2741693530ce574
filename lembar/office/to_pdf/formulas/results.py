"""Gives each formula that awaits calculation its result, or else shows that it has none."""

import re
from collections.abc import Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.office.to_pdf.formulas.by_suite import calculated_by_suite
from lembar.office.to_pdf.formulas.dependents import in_dependency_order, with_dependents
from lembar.office.to_pdf.formulas.in_browser import calculated_in_browser
from lembar.office.to_pdf.formulas.ironcalc import IronCalcRewriter
from lembar.office.to_pdf.formulas.staleness import (
    calculation_settings,
    has_full_calc_on_load,
    may_hold_only_placeholders,
)
from lembar.office.to_pdf.formulas.tokens import FormulaToken, FormulaTokenizer
from lembar.office.to_pdf.formulas.workbook import CellReference, Workbook, boolean_literal
from lembar.office.to_pdf.markup import XmlPart, local_name
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.recording import CellValue

_NO_RESULT = CellValue("e", "#N/A")
_SURE_ERRORS = ("#DIV/0!", "#N/A")
"""Any other may only mean that the calculator lacks something which Excel has."""
_ZERO = re.compile(r"0(\.0*)?")
_WRITERS_CALCULATOR = "124519"
"""The `calcId` that XlsxWriter and openpyxl state, though they calculate nothing."""
_ASKS_THE_MACHINE = ("DDE", "INFO", "RTD", "WEBSERVICE")
_MOST_CELLS_NAMED = 12


async def with_results(
    package: PackageReader, *, has_suite: bool
) -> tuple[PackageReader, list[Notice]]:
    book = Workbook(package)
    stale = _stale_results(book)
    results = await _calculated(book, stale, has_suite=has_suite) if stale else {}
    for cell, saved in stale.items():
        # The suite makes a link of that formula.
        is_link = cell in results and book.formulas[cell].text.startswith("HYPERLINK(")
        value = results.get(cell) or saved or _NO_RESULT
        if has_suite and value.kind == "b":  # Among numbers, it would print 1 or 0.
            value = CellValue("str", boolean_literal(value))
        book.set_value(cell, value, keeps_formula=is_link)
    left = {cell: saved for cell, saved in stale.items() if cell not in results}
    charts = _charts_without_copies(package) if stale else {}
    return package.with_parts(book.edited_parts() | charts), list(_notices(book, left))


def _stale_results(book: Workbook) -> dict[CellReference, CellValue | None]:
    """The formulas to calculate, each with its saved result unless that only holds the place."""
    saved = {cell: book.values.get(cell) for cell in book.formulas}
    if not has_full_calc_on_load(book.package):
        are_doubtful = may_hold_only_placeholders(book.package)
        return {cell: value for cell, value in saved.items() if are_doubtful or not value}
    zeros = [cell for cell, it in saved.items() if not it or _is_zero_or_empty(it)]
    is_from_writer = calculation_settings(book.package).get("calcId") == _WRITERS_CALCULATOR
    zeros_are_placeholders = is_from_writer or len(zeros) == len(saved)
    return saved | dict.fromkeys(zeros) if zeros_are_placeholders else saved


def _is_zero_or_empty(value: CellValue) -> bool:
    return not value.text or (value.kind != "b" and bool(_ZERO.fullmatch(value.text)))


async def _calculated(
    book: Workbook, stale: dict[CellReference, CellValue | None], *, has_suite: bool
) -> dict[CellReference, CellValue]:
    """Only the results that are sure."""
    reader = FormulaTokenizer(book)
    read = {cell: reader.terms(book.formulas[cell].text, cell) for cell in stale}
    asked = {cell: terms for cell, terms in read.items() if _is_self_contained(terms)}
    if not has_suite:
        rewrite = IronCalcRewriter(book).rewritten
        single = (cell for cell in in_dependency_order(asked) if not book.formulas[cell].is_array)
        texts = {cell: text for cell in single if (text := rewrite(asked[cell]))}
        asked = {cell: asked[cell] for cell in texts}
    settled = {cell: saved for cell, saved in stale.items() if cell not in asked}
    unknown = [cell for cell, saved in settled.items() if not saved]
    if not asked:
        return {}
    if has_suite:
        results = await calculated_by_suite(book.package, asked, settled)
    else:
        values = {cell: value for cell, value in book.values.items() if cell not in asked}
        unknown += [cell for cell, value in values.items() if value.kind == "d"]
        results = await calculated_in_browser(len(book.sheets), texts, values)
    sure = {cell for cell, it in results.items() if it.kind != "e" or it.text in _SURE_ERRORS}
    unsure = with_dependents([*unknown, *(asked.keys() - sure)], asked)
    return {cell: results[cell] for cell in sure - unsure}


def _is_self_contained(terms: list[FormulaToken]) -> bool:
    return not any(
        it.kind == "absent" or (it.kind == "function" and it.text in _ASKS_THE_MACHINE)
        for it in terms
    )


def _charts_without_copies(package: PackageReader) -> dict[str, bytes]:
    """A chart keeps a copy of its cells' values, placeholders too. Without one it reads them."""
    charts = {
        name: XmlPart(package.read(name)) for name in package.names(r"/charts/chart\d*\.xml$")
    }
    for chart in charts.values():
        for source in chart.root.iter():
            if local_name(source).endswith("Ref") and "[" not in source.findtext("{*}f", "["):
                source[:] = [it for it in source if not local_name(it).endswith("Cache")]
    return {name: chart.written() for name, chart in charts.items()}


def _notices(book: Workbook, left: dict[CellReference, CellValue | None]) -> Iterator[Notice]:
    without = _(
        "Some formulas were saved without results and cannot be calculated here, so they show "
        "#N/A. Open the file in Excel and save it, then try again."
    )
    old = _(
        "Some formulas cannot be calculated here, so they show their saved results, which may be "
        "out of date. Open the file in Excel and save it, then try again."
    )
    kinds = (("formulas_not_calculated", without, False), ("formulas_not_updated", old, True))
    for code, message, has_result in kinds:
        cells = sorted(cell for cell, saved in left.items() if bool(saved) == has_result)
        shown = [it for it in cells if book.sheets[it.sheet].is_shown][:_MOST_CELLS_NAMED]
        if names := ", ".join(f"{book.sheets[it.sheet].name}!{it.address}" for it in shown):
            yield Notice(code, message, _("Among them: {cells}.", cells=names))
