"""What the page says of a covered contract, and what becomes of signatures and e-invoices."""

import pikepdf
from playwright.sync_api import expect
from pyhanko.sign import fields

from tests.support.archives import archived_form, e_invoice
from tests.support.certificates import sign, update
from tests.support.documents import form, numbered
from tests.support.judges import pdfa_faults
from tests.support.readers import page_texts
from tests.support.updates import add_widget, fill, indirect, white_appearance


def test_each_later_change_has_its_verdict(tab, tmp_path):
    box = fields.SigFieldSpec("Second", box=(60, 720, 260, 780))
    covered = sign(sign(numbered(tmp_path / "covered.pdf", 1)), field="Second", spec=box)
    false = indirect("<</ByteRange [0 0 0 99999999]>>")
    entries = "/FT /Sig /T (x) /Rect [60 720 260 780]"
    forgery = add_widget(entries, listed=False, V=false, AP=white_appearance)
    forged = update(sign(numbered(tmp_path / "forged.pdf", 1)), forgery)
    filled = update(sign(form(tmp_path / "filled.pdf")), fill)
    wanted = [
        ("signed_content_covered", "Partly covered after signing"),
        ("change_forbidden", "Changed after signing"),
        ("change_permitted", "Intact, with permitted additions"),
    ]
    files = tab.pick(covered, forged, filled)
    for file, (code, standing) in zip(files, wanted, strict=True):
        reply = tab.run("check_signatures", files=[file["id"]])
        assert code in {it["code"] for it in reply["notices"]}
        expect(tab.page.locator(".signature-summary .badge").first).to_have_text(standing)
    tab.run("merge_pdf", files=[it["id"] for it in files])
    assert "Digitally signed by Ayu" in page_texts(tab.download()[0])[0]


def test_an_e_invoice_keeps_its_xml(tab, tmp_path):
    tab.pick(e_invoice(tmp_path / "invoice.pdf"))
    tab.run("pdf_to_pdfa")
    with pikepdf.open(result := tab.download()[0]) as pdf:
        assert list(pdf.attachments) == ["factur-x.xml"]
    assert pdfa_faults(result, level="3b") == {}


def test_a_filled_archive_is_still_one(tab, tmp_path):
    tab.pick(archived_form(tmp_path / "form.pdf"))
    tab.run("fill_form", answers={"Town": "Bogor"})
    assert tab.press_run()["status"] == "done"
    assert pdfa_faults(tab.download()[0]) == {}
