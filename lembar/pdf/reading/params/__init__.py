"""Every threshold by which a page is read, with its unit and the kind of page that needs it.

There is one instance, as no tool or option varies them: only the scoreboard and the tests do.
"""

from dataclasses import dataclass

from lembar.pdf.reading.params.figures import FigureParams
from lembar.pdf.reading.params.lines import LineParams
from lembar.pdf.reading.params.prose import ProseParams
from lembar.pdf.reading.params.tables import TableParams


@dataclass(kw_only=True)
class LayoutParams(LineParams, ProseParams, TableParams, FigureParams):
    pass


LAYOUT = LayoutParams()
