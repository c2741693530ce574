"""The host's way with Office files: a suite prints them, or else a canvas records their layout."""

from typing import Annotated, Protocol, TypedDict

from lembar.base.services import service
from lembar.office.to_pdf.recording import CellBlock, LayoutSettings, OfficeLayout


class DrawnPage(TypedDict):
    recording: str
    """A `Recording` as JSON, which Python reads far quicker than it converts objects."""
    pictures: list[bytes]
    """The files of the pictures that no earlier page drew. Marks count through all of them."""


@service("office")
class OfficeService(Protocol):
    def has_suite(self) -> bool: ...


@service("office")
class SuiteService(Protocol):
    """For a host that has a suite."""

    def convert_with_suite(self, *, file: bytes, extension: str, wanted: str) -> bytes: ...


@service("office")
class LayoutService(Protocol):
    """For a host that has none."""

    def open(self, *, file: bytes, settings: LayoutSettings) -> Annotated[object, OfficeLayout]: ...

    def draw(self, *, page: int, cells: CellBlock | None) -> DrawnPage:
        """A page or a slide, or with `cells` a part of a sheet."""

    def calculate(self, *, calculation: str) -> str:
        """Takes a `Calculation` as JSON, and gives a `CellValue` or null for each formula."""

    def close(self) -> None: ...
