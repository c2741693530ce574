"""The findings as a PDF."""

from datetime import UTC, datetime

from lembar.base.errors import Tone
from lembar.base.measures import PAPERS
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.graphics.text import CharacterStyle, Typesetter
from lembar.pdf.graphics.text.fonts import printable
from lembar.pdf.graphics.text.layout import ShapedText, lay_out_paragraph
from lembar.pdf.operations.signing.findings import LIMITS, NO_SIGNATURES, SignatureReport

_SHEET = Box(0, 0, *PAPERS["a4"])
_TYPE_AREA = _SHEET.inset(56)
_LABEL_WIDTH = 120
_INKS: dict[Tone, tuple[float, ...]] = {
    "success": (0.05, 0.42, 0.22),
    "warning": (0.55, 0.33, 0),
    "danger": (0.72, 0.1, 0.1),
    "info": (0.1, 0.1, 0.1),
}
_QUIET = CharacterStyle(9, colour=(0.35, 0.35, 0.35))


def write_report(report: SignatureReport, name: str, sha256: str) -> Document:
    document = Document.blank()
    with Typesetter(document) as typesetter:
        sheets = _Sheets(document, typesetter)
        sheets.write(_("Signature report").translated(), CharacterStyle(20, is_bold=True))
        sheets.write(name, CharacterStyle(12))
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
        about = _("Checked by Lembar on {time}. The file’s SHA-256: {hash}", time=now, hash=sha256)
        sheets.write(about.translated(), _QUIET)
        for signature in report.signatures:
            heading = f"{signature.title}: {signature.standing}"
            sheets.write(
                heading, CharacterStyle(14, is_bold=True, colour=_INKS[signature.tone]), above=20
            )
            for finding in signature.findings:
                sheets.write(
                    finding.text, CharacterStyle(10, colour=_INKS[finding.tone]), finding.label
                )
        closing = LIMITS if report.signatures else NO_SIGNATURES
        sheets.write(closing.translated(), CharacterStyle(10), above=20)
    return document


class _Sheets:
    def __init__(self, document: Document, typesetter: Typesetter) -> None:
        self._document, self._typesetter, self._stamper = document, typesetter, Stamper(document)
        self._top = _TYPE_AREA.bottom

    def write(self, words: str, style: CharacterStyle, label: str = "", above: float = 5) -> None:
        indent = _LABEL_WIDTH if label else 0
        cells = (
            [(0, _block(label, CharacterStyle(10, is_bold=True), _LABEL_WIDTH - 8))]
            if label
            else []
        )
        cells.append((indent, _block(words, style, _TYPE_AREA.width - indent)))
        height = max(block.height for _left, block in cells)
        self._top += above
        if self._top + height > _TYPE_AREA.bottom:
            page = self._document.new_page(_SHEET.width, _SHEET.height)
            self._document.set_pages([*self._document.pages, page])
            self._top = _TYPE_AREA.top
        with self._stamper.on(self._document.pages[-1]) as canvas:
            for left, block in cells:
                box = Box(_TYPE_AREA.left + left, self._top, _TYPE_AREA.width - left, height)
                self._typesetter.draw(canvas, block, box, "left")
        self._top += height


def _block(words: str, style: CharacterStyle, width: float) -> ShapedText:
    one_line = printable(" ".join(words.split()))
    return ShapedText(lay_out_paragraph([(one_line, style)], width), style.size)
