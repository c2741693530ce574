"""veraPDF judges every result."""

import pikepdf
import pytest
from PIL import ImageChops, ImageStat
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import Refusal
from tests.support import documents
from tests.support.archives import FACTUR_X, INVOICE_XML, e_invoice
from tests.support.compressible import IMAGES, showing
from tests.support.judges import pdfa_faults
from tests.support.marked_documents import marked, marked_notes
from tests.support.readers import holds, page_texts, picture
from tests.support.running import run_tool
from tests.support.scans import prose, scan_of, typed
from tests.support.structured import tag


def made(tool, source, **options):
    return run_tool(tool, source, **options).path


def standard_fonts(path):
    canvas = Canvas(str(path))
    for row, font in enumerate(
        ("Times-Italic", "Courier-Bold", "Helvetica", "Symbol", "ZapfDingbats")
    ):
        canvas.setFont(font, 14)
        canvas.setFillColorCMYK(0, 1, 1, 0.2, alpha=0.8)
        canvas.drawString(72, 700 - 30 * row, ("Café “one” ﬁn", "αβγ", "✓✗")[max(row - 2, 0)])
    canvas.save()
    return path


SOURCES = {
    "standard fonts": standard_fonts,
    "tags and links": lambda path: tag(documents.book(path)),
    "a form": documents.form,
    "scripts, layers and attachments": marked,
    "an empty password": lambda path: documents.encrypted(documents.numbered(path), user=""),
    "a watermark": lambda path: made("add_watermark", documents.numbered(path), text="مسودة 草案"),
    "numbers": lambda path: made("add_page_numbers", documents.numbered(path)),
    "markdown": lambda path: made("text_to_pdf", marked_notes(path.with_suffix(".md"))),
    "ocr": lambda path: made("ocr_pdf", scan_of(typed(path, prose(20), size=(595, 150)), path)),
    **{kind: lambda path, kind=kind: showing(path, kind) for kind in IMAGES},
}


def test_every_kind_of_file_passes_and_looks_and_reads_the_same(tmp_path):
    results = []
    for name, make in SOURCES.items():
        source = make(tmp_path / f"{name}.pdf")
        result = made("pdf_to_pdfa", source, level="2b").rename(tmp_path / f"{name}, archived.pdf")
        difference = ImageChops.difference(picture(source), picture(result))
        assert max(ImageStat.Stat(difference).mean) < 6, name
        assert sorted(page_texts(result)[0].split()) == sorted(page_texts(source)[0].split()), name
        results.append(result)
    assert pdfa_faults(*results) == {}
    assert pdfa_faults(tmp_path / "a form.pdf"), "veraPDF does find faults"


def test_level_3_keeps_the_attachments_that_level_2_drops_with_a_notice(tmp_path):
    two, three = (
        run_tool("pdf_to_pdfa", marked(tmp_path / "a.pdf"), level=it) for it in ("2b", "3b")
    )
    with pikepdf.open(two.path) as without, pikepdf.open(three.path) as kept:
        assert (len(without.attachments), len(kept.attachments)) == (0, 1)
    assert two.codes > three.codes
    assert pdfa_faults(three.path, level="3b") == {}


def test_what_cannot_be_checked_is_refused(tmp_path):
    with documents.editing(source := documents.numbered(tmp_path / "a.pdf")) as pdf:
        pdf.pages[0].Contents = pdf.make_stream(b"?", Filter=pikepdf.Name.Unknown)
    with pytest.raises(Refusal) as refusal:
        run_tool("pdf_to_pdfa", source)
    assert refusal.value.code == "pdfa_not_reached"


def test_an_e_invoice_is_still_one(tmp_path):
    result = run_tool("pdf_to_pdfa", e_invoice(tmp_path / "a.pdf"))
    assert "attachments_kept" in result.codes
    with pikepdf.open(result.path) as pdf:
        metadata, attached = pdf.open_metadata(), pdf.attachments["factur-x.xml"]
        assert metadata.pdfa_status == "3B"
        assert metadata[f"{{{FACTUR_X}}}ConformanceLevel"] == "EN 16931"
        assert metadata[f"{{{FACTUR_X}}}DocumentType"] == "INVOICE"
        packet = pdf.Root.Metadata.read_bytes()
        assert all(it in packet for it in (b"<fx:", b"Factur-X PDFA Ext", b"Of the XML schema"))
        assert attached.get_file().read_bytes() == INVOICE_XML
        assert attached.get_file().mime_type == "text/xml"
        assert [it.AFRelationship for it in pdf.Root.AF] == ["/Alternative"]
    assert pdfa_faults(result.path, level="3b") == {}


def test_an_e_invoice_at_level_2_no_longer_says_that_it_is_one(tmp_path):
    result = run_tool("pdf_to_pdfa", e_invoice(tmp_path / "a.pdf"), level="2b")
    assert "attachments_removed" in result.codes
    assert not holds(result.path, "factur-x")


def test_a_file_without_attachments_becomes_level_2(tmp_path):
    with pikepdf.open(made("pdf_to_pdfa", documents.numbered(tmp_path / "a.pdf"))) as pdf:
        assert pdf.open_metadata().pdfa_status == "2B"
