"""What OCR made of a scanned page. It is read with the page, and never saved."""

from typing import NamedTuple

from lembar.pdf.document.geometry import Matrix
from lembar.pdf.document.page_tree import Page
from lembar.pdf.syntax.objects import Rectangle


class ScanStandIn(NamedTuple):
    words: Page
    """It lies as the scanned page does, and its invisible words lie over their ink."""
    confidences: list[float]
    """Tesseract's, from 0 to 100, for each of its runs of text."""
    artwork: Page
    """The scan when it is level and upright: its fills, its rules, and a blank for each picture."""
    to_viewport: Matrix
    """From the viewport space of `artwork`, in which the next two are, to the scanned page's."""
    word_places: list[Rectangle]
    """The ink that the words stand for."""
    pictures: list[Rectangle]
    """The ink that nothing stands for. `artwork` has them only for a format that shows pictures."""
    replaces_own_layer: bool = False
    """Its words are those of the page's own invisible text, which is therefore not read."""
