"""The two halves of a conversion: one that workers may share, and one that joins their pieces."""

from collections.abc import Sequence

from lembar.base.files import InputFile
from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.word.planning.pages import PlannedPages, planned_pages
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.reading.model import DocumentModel, Tracker
from lembar.pdf.reading.reader import Reader
from lembar.pdf.syntax.objects import put

_LARGEST_PAGE = 1584
"""In points: 22 inches, which is Word's limit."""


async def plan_run(
    file: InputFile, document: Document, chosen: Sequence[int], run: Sequence[int], track: Tracker
) -> PlannedPages:
    """`run` is a slice of the chosen pages. It changes the document, which must not be saved."""
    with ArtworkCollector(file) as collector:
        scaled = _scale_down(document, chosen, collector)
        model = DocumentModel(Reader(document, fields_apart=True), chosen, track, run)
        planned = await planned_pages(model, document, chosen, collector)
    planned.losses.scaled.update(scaled)
    return planned


def joined(runs: Sequence[PlannedPages]) -> PlannedPages:
    whole = PlannedPages()
    for run in runs:
        whole.pages += run.pages
        whole.warnings.extend(run.warnings)
        whole.losses.extend(run.losses)
    return whole


def _scale_down(
    document: Document, chosen: Sequence[int], collector: ArtworkCollector
) -> list[int]:
    """A smaller unit makes all on a page smaller, before any of it is read."""
    scaled = []
    for index in chosen:
        view = PageView(document.pages[index])
        if (longest := max(view.width, view.height)) > _LARGEST_PAGE:
            unit = collector.pdf.user_units[index] = view.unit * _LARGEST_PAGE / longest
            put(document.pages[index], {"/UserUnit": unit})
            scaled.append(index)
    return scaled
