"""Finds the pages that need recognising, and lays the recognised words over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.recognition.languages import Language
from lembar.pdf.operations.recognition.recognising import recognise_pages
from lembar.pdf.operations.recognition.text_layer import Recognised, TextLayer
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.sheet import Sheet
from lembar.pdf.syntax.objects import Rectangle, put

_STAMP_SHARE = 0.06
"""Text over less of a scan than this is a stamp, a heading or a notice, and not its content."""

Scans = Mapping[int, list[Rectangle]]
"""Pages to read, each with the places of what little text it has."""


def scans_among(document: Document, indices: Iterable[int], *, all_of_them: bool = False) -> Scans:
    sheets = map(Reader(document, annotations=False).sheet, indices)
    return {
        sheet.index: [word.rectangle for line in sheet.all_phrases() for word in line.words]
        for sheet in sheets
        if all_of_them or is_unread(sheet)
    }


def is_unread(sheet: Sheet) -> bool:
    phrases = sheet.all_phrases()
    if any(setting.is_invisible for setting in sheet.drawing.settings) and phrases:
        return False
    is_stamped = sum(it.area for it in phrases) < _STAMP_SHARE * sheet.frame.page.area
    return not phrases or (is_stamped and is_scan(sheet.page))


async def add_recognised_text(
    document: Document,
    pdf: PdfiumDocument,
    scans: Scans,
    languages: Sequence[Language],
    progress: Callable[[int, int], None],
    *,
    turn_upright: bool = False,
) -> set[int]:
    """Gives the pages on which words were found."""
    layer = TextLayer(document)
    has_words: dict[int, bool] = {}

    def take(index: int, recognised: Recognised) -> None:
        page = document.pages[index]
        has_words[index] = layer.add(page, recognised, scans[index])
        if turn_upright and has_words[index] and recognised.quarter_turns:
            put(page, {"/Rotate": (PageView(page).rotation + 90 * recognised.quarter_turns) % 360})
        progress(len(has_words), len(scans))

    if scans:
        progress(0, len(scans))
        await recognise_pages(pdf, list(scans), list(dict.fromkeys(languages)), take)
    if any(has_words.values()):
        layer.embed_font()
    return {index for index, found in has_words.items() if found}
