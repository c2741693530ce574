"""How lines become paragraphs, headings and running text."""

from dataclasses import dataclass

from lembar.pdf.reading.params.columns import ColumnParams
from lembar.pdf.reading.params.displays import DisplayParams
from lembar.pdf.reading.params.margins import MarginParams
from lembar.pdf.reading.params.paragraphs import ParagraphParams
from lembar.pdf.reading.params.roles import RoleParams


@dataclass(kw_only=True)
class ProseParams(ColumnParams, DisplayParams, MarginParams, ParagraphParams, RoleParams):
    pass
