"""What a text file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.pdf.graphics.text import Align


class InlineText(NamedTuple):
    text: str
    """A line feed in it ends the line."""
    is_bold: bool = False
    is_italic: bool = False
    is_code: bool = False
    is_struck: bool = False
    link: str | None = None
    is_note_mark: bool = False


@dataclass
class ParagraphBlock:
    spans: list[InlineText]
    level: int = 0
    """From 1 to 6 for a heading."""


@dataclass
class PreformattedBlock:
    """Text whose spaces and empty lines are kept: a plain file's, or a block of code."""

    text: str
    is_monospaced: bool
    is_code: bool = False


@dataclass
class BlockQuote:
    blocks: list["SourceBlock"]


@dataclass
class ListBlock:
    items: list[tuple[str, list["SourceBlock"]]]
    """Each with its bullet or number."""
    is_tight: bool
    are_notes: bool = False
    """Then the marks in the text lead to them: see `note_address`."""


@dataclass
class TableBlock:
    rows: list[list[list[InlineText]]]
    """The first is the header."""
    aligns: list[Align] = field(default_factory=list)


@dataclass
class ImageBlock:
    file: bytes
    description: str


class ThematicBreak:
    pass


class PageBreak:
    pass


SourceBlock = (
    ParagraphBlock
    | PreformattedBlock
    | BlockQuote
    | ListBlock
    | TableBlock
    | ImageBlock
    | ThematicBreak
    | PageBreak
)


def note_address(mark: str) -> str:
    return f"#note {mark}"
