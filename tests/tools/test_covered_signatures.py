"""Boxes that are laid over a signed contract, by forgers and by real signers."""

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyhanko.sign import fields
from pyhanko.sign.signers.cms_embedder import SigAppearanceSetup
from reportlab.pdfgen.canvas import Canvas

from tests.support.certificates import holder, sign, timestamp, update
from tests.support.documents import editing, encrypted
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.updates import add_widget, indirect, parsed, set_in, white_appearance

PRICE, BLANK, ON_THE_LINE = (118, 296, 160, 314), (200, 180, 290, 220), (60, 90, 200, 130)
INTACT = {"signatures_intact"}
COVERED = {"changed_after_signing", "signed_content_covered"}
ADDED_TO = {"signatures_intact", "changed_after_signing", "change_permitted"}
STAMP = "<</SubFilter /ETSI.RFC3161 /ByteRange [0 0 0 99999999]>>"


def contract(path, tint=None, size=(300, 400)):
    canvas = Canvas(str(path), pagesize=size)
    if tint:
        canvas.setFillGray(tint)
        canvas.rect(0, 0, *size, stroke=0, fill=1)
        canvas.setFillGray(0)
    canvas.drawString(50, 300, "Price:")
    canvas.drawString(120, 300, "100")
    canvas.line(50, 100, 250, 100)
    canvas.save()
    return path


@pytest.fixture
def plain(tmp_path):
    return contract(tmp_path / "a.pdf")


def codes(path, **options):
    return run_tool("check_signatures", path, **options).codes - {"signer_not_verified"}


def rect(box):
    return f"/Rect [{' '.join(map(str, box))}]"


def prepare(path, entries):
    """Gives the file one field, before it is signed."""
    with editing(path) as pdf:
        widget = pikepdf.Object.parse(f"<</Subtype /Widget {entries}>>".encode())
        pdf.pages[0].Annots = [pdf.make_indirect(widget)]
        pdf.Root.AcroForm = pikepdf.Dictionary(Fields=list(pdf.pages[0].Annots))


def countersign(path, box, name="Second", **options):
    spec = fields.SigFieldSpec(name, box=box)
    return sign(path, holder("Mallory"), name, spec=spec, **options)


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("box", [PRICE, BLANK, (0, 0, 0, 0), ("null", *PRICE[1:]), PRICE[:3]])
@pytest.mark.parametrize("value", [STAMP, "<</ByteRange [0 0 0 99999999]>>"])
def test_a_box_that_only_poses_as_a_signature_is_never_intact(plain, listed, box, value):
    entries = f"/FT /Sig /T (x) {rect(box)}"
    update(sign(plain), add_widget(entries, listed=listed, V=indirect(value), AP=white_appearance))
    found = codes(plain)
    assert "changed_after_signing" in found
    assert not found & {"signatures_intact", "change_permitted"}
    assert ("signed_content_covered" in found) == (box == PRICE)


def test_a_widget_is_known_by_a_type_that_is_written_apart(plain):
    def change(writer, page):
        widget = parsed(f"<</FT /Tx /F 4 {rect((0, 0, 0, 0))}>>")
        widget["/Subtype"] = writer.add_object(parsed("/Widget"))
        page["/Annots"].append(writer.add_object(widget))
        writer.update_container(page["/Annots"])

    assert "change_forbidden" in codes(update(sign(plain), change))


def test_a_later_signature_that_is_broken_is_a_forbidden_change_to_the_first(plain):
    data = sign(sign(plain), field="Second", reason="Agreed").read_bytes()
    plain.write_bytes(data.replace(b"Agreed", b"Denied"))
    assert codes(plain) == {"signature_broken", "changed_after_signing", "change_forbidden"}


def test_a_later_signature_of_an_unknown_kind_leaves_the_first_not_checked(plain):
    sign(sign(plain), holder(kind="k1"), "Second")
    (text,) = page_texts(run_tool("check_signatures", plain).path)
    assert "Signature 1: Not checked" in text


@pytest.mark.parametrize("tint", [None, 0.8])
@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(("box", "wanted"), [(PRICE, COVERED), (BLANK, INTACT)])
def test_a_real_signers_box_is_a_change_only_on_print(tmp_path, tint, rotation, box, wanted):
    with editing(path := contract(tmp_path / "a.pdf", tint)) as pdf:
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = rotation, [30, 40, 300, 400]
    assert codes(countersign(sign(path), box)) == wanted


def test_the_report_names_the_covered_page(plain):
    (text,) = page_texts(run_tool("check_signatures", countersign(sign(plain), PRICE)).path)
    assert "Signature 1: Partly covered after signing" in text
    assert "these pages: 1." in " ".join(text.split())


def test_a_locked_file_is_looked_at_too(plain):
    countersign(sign(encrypted(plain), password="secret"), PRICE, password="secret")
    assert codes(plain, password="secret") == COVERED


def test_small_boxes_that_fill_a_blank_page_are_additions(tmp_path):
    path = sign(contract(tmp_path / "a.pdf", size=(595, 842)))
    assert codes(countersign(path, (0, 400, 595, 490))) == INTACT
    assert codes(countersign(path, (0, 500, 595, 590), "Third")) == ADDED_TO


@pytest.mark.parametrize(
    ("box", "flags", "wanted"),
    [(ON_THE_LINE, 4, INTACT), (PRICE, 4, COVERED), (ON_THE_LINE, 2, COVERED)],
    ids=["on its line", "over the price", "hidden until it is signed"],
)
def test_a_field_that_was_there_may_be_signed_unless_that_hides_print(
    plain, monkeypatch, box, flags, wanted
):
    prepare(plain, f"/FT /Sig /T (buyer) /F {flags} {rect(box)}")

    def show_white(_setup, sig_annot, writer):
        sig_annot["/AP"], sig_annot["/F"] = white_appearance(writer), parsed("4")
        writer.update_container(sig_annot)

    sign(plain)
    monkeypatch.setattr(SigAppearanceSetup, "apply", show_white)
    assert codes(sign(plain, field="buyer")) == wanted


@pytest.mark.parametrize(
    ("entries", "wanted"),
    [
        ("/Subtype /Square /IC [1 1 1] /C []", COVERED),
        ("/Subtype /Square /IC [0 0 0]", COVERED),
        ("/Subtype /Ink /C [0 0 0] /InkList [[118 304 160 304]]", ADDED_TO),
        ("/Subtype /Highlight /C [1 1 0] /QuadPoints [118 314 160 314 118 296 160 296]", ADDED_TO),
    ],
)
def test_a_comment_covers_only_what_it_hides(plain, entries, wanted):
    def change(writer, page):
        page["/Annots"].append(writer.add_object(parsed(f"<<{entries} /F 4 {rect(PRICE)}>>")))
        writer.update_container(page["/Annots"])

    assert codes(update(sign(plain), change)) == wanted


@pytest.mark.parametrize(("box", "wanted"), [(PRICE, COVERED), (BLANK, ADDED_TO)])
def test_a_value_may_replace_its_fields_own_words_but_not_the_pages(plain, box, wanted):
    prepare(plain, f"/FT /Tx /T (sum) /V (Old) /DA (/Helv 9 Tf) {rect(box)}")
    update(sign(plain), set_in("/AP", white_appearance, "/AcroForm", "/Fields", 0))
    assert codes(plain) == wanted


def test_a_timestamp_that_shows_is_forbidden_where_no_change_is_permitted(plain):
    prepare(plain, f"/FT /Sig /T (time) /F 4 {rect(BLANK)}")
    sign(plain, certify=True, docmdp_permissions=fields.MDPPerm.NO_CHANGES)
    assert "change_forbidden" in codes(timestamp(plain, "time"))


@settings(max_examples=15)
@given(st.integers(0, 110), st.integers(0, 290), st.integers(124, 300), st.integers(304, 400))
def test_no_signers_box_on_the_first_digit_passes(tmp_path_factory, left, bottom, right, top):
    path = sign(contract(tmp_path_factory.mktemp("box") / "a.pdf"))
    assert codes(countersign(path, (left, bottom, right, top))) == COVERED
