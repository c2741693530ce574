"""What a person may choose about the printing of sheets."""

from typing import Literal, NamedTuple

Fit = Literal["auto", "width", "page", "actual"]


class SheetPrintOptions(NamedTuple):
    paper: str = "own"
    fit: Fit = "auto"
