"""Sets what was read of each scan as typed text and drawn artwork, for `Reader` to take as such."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.document.stand_in import ScanStandIn
from lembar.pdf.fonts.typefaces import Genre
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.operations.ocr.baselines import phrases_in
from lembar.pdf.operations.ocr.blank_font import renamed
from lembar.pdf.operations.ocr.ink import ScanInk
from lembar.pdf.operations.ocr.lettering import BULLET, begins_with_bullet, row_size
from lembar.pdf.operations.ocr.marks import with_margin
from lembar.pdf.operations.ocr.orientation import OcrConfidence
from lembar.pdf.operations.ocr.scans import Scans
from lembar.pdf.operations.ocr.text_layer import OcrResult, ScannedLine, ScannedWord, TextLayer
from lembar.pdf.operations.ocr.typesetting import InkedWord, Look, Phrase, choose_type
from lembar.pdf.syntax.objects import Name, Reference, as_dict, put, resolve

_GEOMETRY = ("/MediaBox", "/CropBox", "/Rotate", "/UserUnit")
_FAMILIES: dict[Genre, str] = {"serif": "TimesNewRoman", "sans": "Arial", "mono": "CourierNew"}
_BLANK_IMAGE = {
    "/Subtype": Name.Image,
    "/Width": 1,
    "/Height": 1,
    "/BitsPerComponent": 8,
    "/ColorSpace": Name.DeviceGray,
}


class RecognisedScan(msgspec.Struct):
    recognised: OcrResult
    ink: ScanInk
    skew_matrix: Matrix
    """From the page as it was read, level, to the page as it lies."""
    is_paper: bool
    is_own_layer: bool = False
    """The words are from an earlier recognition, which the page holds."""


def stand_ins(
    document: Document,
    scans: Scans,
    read: Mapping[int, RecognisedScan],
    *,
    illustrated: bool,
    for_covering: bool,
) -> dict[int, ScanStandIn]:
    """For the scans in which there were words, and not just the specks of a photograph.

    If `illustrated`, what is better kept as a picture is one, and is not among the words.
    `for_covering` sets no word smaller than its line, so that a box on it hides all its ink.
    """
    pages = {
        index: _ScanPage(document.pages[index], read[index], illustrated)
        for index in scans
        if OcrConfidence.of(read[index].recognised.lines).has_real_words
    }
    choose_type([(list(it.phrases), it.to_points.d) for it in pages.values()])
    scratch, made = Document.blank(), {}
    layer = _StyledLayer(scratch, for_covering)
    for index, it in pages.items():
        words = scratch.new_page(1, 1)
        put(words, {key: it.page.get(key) for key in _GEOMETRY})
        places = [with_margin(word.rectangle) for line in it.kept.lines for word in line.words]
        layer.begin(dict(it.looks()), it.to_points.d)
        has_words = layer.add(words, it.kept, scans[index], it.scan.skew_matrix)
        if has_words and OcrConfidence.of(it.kept.lines).has_real_words:
            made[index] = ScanStandIn(
                words,
                layer.confidences,
                it.artwork(scratch),
                it.to_points.inverse() @ it.kept.to_viewport(it.view) @ it.scan.skew_matrix,
                list(map(it.to_points.rectangle, places)),
                list(map(it.to_points.rectangle, it.scan.ink.pictures)),
                it.scan.is_own_layer,
            )
    layer.embed_font()
    return made


class _ScanPage:
    def __init__(self, page: Page, scan: RecognisedScan, illustrated: bool) -> None:
        self.page, self.view, self.scan = page, PageView(page), scan
        self._illustrated = illustrated
        result = scan.recognised
        self._size = (self.view.width, self.view.height)[:: -1 if result.quarter_turns % 2 else 1]
        self.to_points = Matrix.between(
            Box(0, 0, result.width, result.height), Box(0, 0, *self._size)
        )
        self.kept = msgspec.structs.replace(result, lines=[])
        self.phrases: dict[Phrase, list[ScannedWord]] = {}
        for line, inks in zip(result.lines, scan.ink.words, strict=True):
            pairs = list(zip(line.words, inks, strict=True))
            if pairs and begins_with_bullet(line, inks[0].lettering):
                pairs[0] = ScannedWord(BULLET, line.words[0].rectangle, 100), inks[0]
            pairs = [it for it in pairs if not (illustrated and it[1].is_picture)]
            own = ScannedLine(line.baseline, line.height, [word for word, _ink in pairs])
            inked = [InkedWord(word.text, ink.lettering, ink.colour) for word, ink in pairs]
            for part in phrases_in(own):
                phrase = Phrase([inked[at] for at in part], row_size(line))
                self.phrases[phrase] = [own.words[at] for at in part]
            self.kept.lines.append(own)

    def looks(self) -> Iterator[tuple[int, Look]]:
        """By the identity of each word."""
        for phrase, words in self.phrases.items():
            yield from zip(map(id, words), phrase.looks(), strict=True)

    def artwork(self, scratch: Document) -> Page:
        page, ink = scratch.new_page(*self._size), self.scan.ink
        with Stamper(scratch).on(page) as canvas:
            for edges, colour in ink.fills:
                canvas.set_colour(_shares(colour))
                canvas.rectangle(self.to_points.box(Box.from_edges(edges)), "f")
            for edges in ink.pictures if self._illustrated else ():
                place = Matrix.onto(self.to_points.box(Box.from_edges(edges)))
                canvas.place(scratch.add_stream(b"\0", _BLANK_IMAGE), place)
        return page


class _StyledLayer(TextLayer):
    """Its fonts are the blank one, under the names of the families that they stand for."""

    def __init__(self, document: Document, fills_lines: bool) -> None:
        super().__init__(document)
        self._fills_lines = fills_lines
        self._faces: dict[str, Reference] = {}
        self.begin({}, 1)

    def begin(self, looks: Mapping[int, Look], points_to_a_pixel: float) -> None:
        self._looks, self._scale = looks, points_to_a_pixel
        self.confidences: list[float] = []

    def embed_font(self) -> None:
        super().embed_font()
        for name, face in self._faces.items():
            put(resolve(face), renamed(self._document, as_dict(self._font), Name(name)))

    def _select_font(self, canvas: Canvas, line: ScannedLine, word: ScannedWord) -> float:
        look = self._looks[id(word)]
        style = "Bold" * look.is_bold + "Italic" * look.is_italic
        name = f"/{_FAMILIES[look.genre]}-{style or 'Regular'}"
        if name not in self._faces:
            self._faces[name] = self._document.add({"/Type": Name.Font})
        canvas.set_colour(_shares(look.colour))
        size = max(look.size / self._scale, round(line.height) if self._fills_lines else 0)
        canvas.write("Tf", canvas.name_of("/Font", self._faces[name]), size)
        self.confidences.append(word.confidence)
        return size


def _shares(colour: Sequence[int]) -> list[float]:
    return [it / 255 for it in colour]
