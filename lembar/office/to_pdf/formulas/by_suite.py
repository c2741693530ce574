"""Has an installed office suite calculate formulas."""

import io
import re
import zipfile
from collections.abc import Collection

from lembar.base.services import call_service
from lembar.office.to_pdf.formulas.workbook import CellReference, Workbook
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.recording import CellValue
from lembar.office.to_pdf.service import SuiteService
from lembar.office.to_pdf.sheet_choices import SheetPrintOptions
from lembar.office.to_pdf.suite import copy_for_suite

_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_UNKNOWN_FUNCTION = re.compile(r"[a-z]\d*\(")
"""LibreOffice writes back in small letters the functions that it does not know."""


async def calculated_by_suite(
    package: PackageReader,
    asked: Collection[CellReference],
    settled: dict[CellReference, CellValue | None],
) -> dict[CellReference, CellValue]:
    """It calculates just the formulas that have no value. `settled` ones become plain values."""
    book = Workbook(package)
    for cell in asked:
        book.set_value(cell, None, keeps_formula=True)
    for cell, value in settled.items():
        book.set_value(cell, value, keeps_formula=False)
    copy = copy_for_suite(package.with_parts(book.edited_parts()), SheetPrintOptions())
    saved = await call_service(
        SuiteService.convert_with_suite, file=copy, extension="xlsx", wanted="xlsx"
    )
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        book = Workbook(PackageReader(archive))
    return {
        cell: book.values[cell]
        for cell in asked
        if cell in book.values and cell in book.formulas
        if not _UNKNOWN_FUNCTION.search(_QUOTED.sub("", book.formulas[cell].text))
    }
