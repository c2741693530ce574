"""Has the browser calculate formulas, with IronCalc."""

import re
from collections.abc import Mapping

import msgspec

from lembar.base.host import ServiceError
from lembar.base.services import call_service
from lembar.office.to_pdf.formulas.workbook import CellReference, boolean_literal
from lembar.office.to_pdf.recording import Calculation, CellInput, CellValue
from lembar.office.to_pdf.service import LayoutService

_EXCELS_DIGITS = 15


async def calculated_in_browser(
    sheets: int, formulas: Mapping[CellReference, str], values: Mapping[CellReference, CellValue]
) -> dict[CellReference, CellValue]:
    inputs = [CellInput(*cell, _typed(value)) for cell, value in values.items()]
    asked = [CellInput(*cell, text) for cell, text in formulas.items()]
    request = msgspec.json.encode(Calculation(sheets, inputs, asked)).decode()
    try:
        reply = await call_service(LayoutService.calculate, calculation=request)
    except ServiceError:
        return {}  # A circle of thousands of formulas overflows its stack.
    finally:
        await call_service(LayoutService.close)
    results = zip(formulas, msgspec.json.decode(reply, type=list[CellValue | None]), strict=True)
    return {cell: it for cell, it in results if it and not _has_unrounded_number(it)}


def _has_unrounded_number(value: CellValue) -> bool:
    """Joined to text, 0.1 + 0.2 keeps 17 digits where Excel keeps 15."""
    fractions = re.findall(r"\d+\.\d+", value.text) if value.kind == "str" else []
    return any(len(it.replace(".", "").lstrip("0")) > _EXCELS_DIGITS for it in fractions)


def _typed(value: CellValue) -> str:
    """As a person would enter it."""
    if value.kind == "b":
        return boolean_literal(value)
    return f"'{value.text}" if value.kind == "str" else value.text
