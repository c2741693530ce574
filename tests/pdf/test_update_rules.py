"""Our verdict on each kind of update beside pyHanko's, at each level of certification."""

from unittest.mock import patch

import pikepdf
import pytest
from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.generic import pdf_name
from pyhanko.sign import fields
from pyhanko.sign.signers.pdf_signer import PdfSigner

from tests.support.certificates import pyhanko_accepts, sign, timestamp, update
from tests.support.documents import editing, form
from tests.support.running import run_tool
from tests.support.updates import (
    add_script,
    add_widget,
    comment,
    drop_field,
    fill,
    hide_field,
    indirect,
    paint_over,
    parsed,
    retitle,
    set_in,
    set_in_field,
    set_in_page,
    stream,
    swap_font,
    white_appearance,
)

NOTHING, FORMS, COMMENTS, ORDINARY, NEVER = range(1, 6)
"""The first of the signatures, from the strictest to one that does not certify, to permit it."""
XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/">'
    b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description rdf:about=""/></rdf:RDF></x:xmpmeta>'
)
TEXT, TICK, EMPTY, SIGNED = (("/AcroForm", "/Fields", at) for at in range(4))
FONT = indirect("<</Type /Font /Subtype /Type1 /BaseFont /Courier>>")
FALSE_VALUE = indirect("<</Contents <00> /ByteRange [0 0 0 99999999]>>")
UNSEEN = "/FT /Sig /Rect [0 0 0 0]"


def store(entries="", record=None):
    def make(writer):
        made = parsed(f"<<{entries}>>")
        made.setdefault(pdf_name("/Certs"), generic.ArrayObject([stream(b"DER")(writer)]))
        if record is not None:
            made[pdf_name("/VRI")] = parsed(f"<<{record}>>")
        return writer.add_object(made)

    return set_in("/DSS", make)


def describe(packet):
    def change(writer, page):
        writer._update_meta = lambda: None  # It would write a packet of its own.
        set_in("/Metadata", stream(packet))(writer, page)

    return change


def rewrite_page(writer, page):
    writer.update_container(page)


def add_orphan(writer, _page):
    writer.add_object(parsed("<</Nothing (leads here)>>"))


def redraw_in_place(writer, page):
    picture = page["/Annots"][0]["/AP"].raw_get("/N")
    entries = parsed("<</Subtype /Form /BBox [0 0 9 9]>>")
    writer.objects[0, picture.idnum] = generic.StreamObject(entries, b"0 0 9 9 re f")


def drop_page(writer, _page):
    pages = writer.root["/Pages"]
    pages[pdf_name("/Count")] = generic.NumberObject(1)
    del pages["/Kids"][1]
    writer.update_container(pages)


def list_twice(writer, _page):
    listed = writer.root["/AcroForm"]["/Fields"]
    set_in("/Kids", lambda _writer: generic.ArrayObject([listed.raw_get(0)]), *TICK)(writer, None)


def then(*steps):
    return lambda path: [step(path) for step in steps]


def by(change):
    return lambda path: update(path, change)


def signing(name, box=None):
    spec = None if name == "buyer" else fields.SigFieldSpec(name, box=box)

    def change(path):
        with patch.object(PdfSigner, "_enforce_certification_constraints"):
            sign(path, field=name, spec=spec)

    return change


KEY = "/" + "A" * 40
# Where the two differ, a comment says why.
RULES = {
    # The file's structure
    "an object rewritten as it was": (by(rewrite_page), NOTHING, NOTHING),
    "an object that nothing leads to": (by(add_orphan), NOTHING, NOTHING),
    # The catalog
    "a version": (by(set_in("/Version", "/2.0")), NOTHING, NOTHING),
    "extensions": (by(set_in("/Extensions", "<</ESIC <<>> >>")), NOTHING, NOTHING),
    "mark information": (by(set_in("/MarkInfo", "<</Marked true>>")), NOTHING, NOTHING),
    "a script": (by(add_script), NEVER, NEVER),
    "layers": (by(set_in("/OCProperties", "<</OCGs []>>")), NEVER, NEVER),
    # Metadata
    "an XMP packet": (by(describe(XMP)), NOTHING, NOTHING),
    "XMP that is not XML": (by(describe(b"<x")), NEVER, NEVER),
    "a title": (by(retitle), NEVER, NOTHING),  # Viewers show it above the pages.
    # The security store
    "certificates": (by(store()), NOTHING, NOTHING),
    "a record of validation": (by(store(record=f"{KEY} <</TU (D:2020)>>")), NOTHING, NOTHING),
    "something else in the store": (by(store("/Other 1")), NEVER, NEVER),
    "certificates that are no streams": (by(store("/CRLs [1]")), NEVER, NEVER),
    "something else in a record": (by(store(record=f"{KEY} <</Other 1>>")), NEVER, NEVER),
    # It is judged against the file before it, and pyHanko's against the signed one.
    "a record taken out": (then(by(store(record=f"{KEY} <<>>")), by(store())), NEVER, NOTHING),
    "an odd name for a record": (by(store(record="/odd <<>>")), NOTHING, NEVER),  # Harmless.
    # The form. Its defaults say how values look, so they count as filling in.
    "the form's style": (by(set_in("/DA", "(/Helv 9 Tf 1 g)", "/AcroForm")), FORMS, NOTHING),
    "the form's alignment": (by(set_in("/Q", "1", "/AcroForm")), FORMS, NOTHING),
    "a call to redraw": (by(set_in("/NeedAppearances", "true", "/AcroForm")), FORMS, NOTHING),
    "a font for the form": (by(set_in("/Cour", FONT, "/AcroForm", "/DR", "/Font")), FORMS, FORMS),
    "an order of calculation": (by(set_in("/CO", "[]", "/AcroForm")), NEVER, NEVER),
    "XFA": (by(set_in("/XFA", stream(b"<xdp/>"), "/AcroForm")), NEVER, NEVER),
    "signature flags": (by(set_in("/SigFlags", "1", "/AcroForm")), NOTHING, NEVER),  # Only a hint.
    # Fields that were there
    "a value": (by(fill), FORMS, FORMS),
    "no value": (by(set_in("/V", None, *TEXT)), FORMS, FORMS),
    "a tick's state": (by(set_in("/AS", "/Off", *TICK)), FORMS, FORMS),
    "an appearance": (by(set_in("/AP", white_appearance, *TEXT)), FORMS, FORMS),
    "an appearance redrawn in place": (by(redraw_in_place), FORMS, FORMS),
    "an appearance that is none": (by(set_in_field("/AP", "7")), NEVER, NEVER),
    "a field's style": (by(set_in_field("/DA", "(/Helv 9 Tf 0 g)")), FORMS, FORMS),
    "a field's alignment": (by(set_in_field("/Q", "2")), FORMS, FORMS),
    "read-only": (by(set_in_field("/Ff", "1")), FORMS, FORMS),
    "required": (by(set_in_field("/Ff", "2")), FORMS, FORMS),
    "a locked widget": (by(set_in_field("/F", "132")), FORMS, FORMS),
    "a masked value": (by(set_in_field("/Ff", "8192")), NEVER, FORMS),  # These two hide a value
    "a hidden field": (by(hide_field), NEVER, FORMS),  # that is still there.
    "another type of object": (by(set_in_field("/Type", "/Page")), NEVER, NEVER),
    "another type of field": (by(set_in_field("/FT", "/Ch")), NEVER, NEVER),
    "another name": (by(set_in_field("/T", "(other)")), NEVER, NEVER),
    "a second name": (by(list_twice), NEVER, NEVER),
    "another place": (by(set_in_field("/Rect", "[0 0 99 99]")), NEVER, NEVER),
    "an action": (by(set_in_field("/AA", "<<>>")), NEVER, NEVER),
    "a field taken off its page": (by(drop_field), NEVER, NEVER),
    "a new text field": (by(add_widget("/FT /Tx /T (new) /Rect [0 0 0 0]")), NEVER, NEVER),
    # Signature fields
    "a timestamp": (timestamp, NOTHING, NOTHING),
    "an unseen signature": (signing("new"), FORMS, FORMS),
    "a signature in its field": (signing("buyer"), FORMS, FORMS),
    "a signature in a new box": (signing("new", (140, 60, 190, 110)), ORDINARY, ORDINARY),
    "a new empty box": (
        by(add_widget("/FT /Sig /T (n) /Rect [140 60 190 99]")),
        ORDINARY,
        ORDINARY,
    ),
    # The standard permits nothing but validation data at the first level.
    "a new unseen field": (by(add_widget(f"{UNSEEN} /T (new)")), FORMS, NOTHING),
    "a read-only signature": (by(set_in("/Ff", "1", *SIGNED)), FORMS, NOTHING),
    "a field that is not listed": (by(add_widget(f"{UNSEEN} /T (n)", listed=False)), NEVER, NEVER),
    "a name that is taken": (by(add_widget(f"{UNSEEN} /T (name1)")), NEVER, NEVER),
    "an empty field redrawn": (by(set_in("/AP", white_appearance, *EMPTY)), NEVER, NEVER),
    "a signature redrawn": (by(set_in("/AP", white_appearance, *SIGNED)), NEVER, NEVER),
    "a signature's reason": (by(set_in("/Reason", "(No)", *SIGNED, "/V")), NEVER, NEVER),
    # pyHanko leaves it to its caller to find that the later signature is false.
    "a false signature": (by(set_in("/V", FALSE_VALUE, *EMPTY)), NEVER, None),
    # Pages
    "content": (by(paint_over), NEVER, NEVER),
    "a font": (by(swap_font), NEVER, NEVER),
    "a turn": (by(set_in_page("/Rotate", "90")), NEVER, NEVER),
    "an order for the Tab key": (by(set_in_page("/Tabs", "/S")), NEVER, NEVER),
    "a page less": (by(drop_page), NEVER, NEVER),
    "a comment": (by(comment), COMMENTS, NEVER),  # pyHanko has no rule for comments.
}


@pytest.fixture(scope="module")
def signed(tmp_path_factory):
    """By level: a text field, a tick, an empty signature field and the signature."""
    with editing(path := form(tmp_path_factory.mktemp("rules") / "a.pdf")) as pdf:
        entries = b"<</Type /Annot /Subtype /Widget /FT /Sig /T (buyer) /F 4 /Rect [90 5 190 55]>>"
        empty = pdf.make_indirect(pikepdf.Object.parse(entries))
        pdf.pages[0].Annots.append(empty)
        pdf.Root.AcroForm.Fields.append(empty)
        pdf.Root.AcroForm.DR = pikepdf.Dictionary(Font={"/Helv": pdf.pages[0].Resources.Font.F1})
        pdf.add_blank_page()
    plain, files = path.read_bytes(), {}
    for level in (NOTHING, FORMS, COMMENTS, ORDINARY):
        path.write_bytes(plain)
        permissions = fields.MDPPerm(min(level, COMMENTS))
        sign(path, certify=level != ORDINARY, docmdp_permissions=permissions)
        files[level] = path.read_bytes()
    return files


def is_intact(path):
    return "signatures_intact" in run_tool("check_signatures", path).codes


@pytest.mark.parametrize("name", RULES)
def test_each_rule_beside_pyhankos(signed, tmp_path, name):
    (change, ours, theirs), path = RULES[name], tmp_path / "a.pdf"
    for level, data in signed.items():
        path.write_bytes(data)
        change(path)
        assert is_intact(path) == (level >= ours), level
        assert theirs is None or pyhanko_accepts(path)[0] == (level >= theirs), level


@pytest.mark.parametrize(
    ("action", "change", "is_permitted"),
    [
        ("INCLUDE", by(fill), False),
        ("EXCLUDE", by(fill), True),
        ("INCLUDE", by(set_in("/AS", "/Off", *TICK)), True),
        ("INCLUDE", by(set_in_field("/DA", "(/Helv 9 Tf 1 g)")), False),
        ("ALL", by(set_in_field("/Ff", "1")), True),
        ("ALL", timestamp, True),
        ("ALL", signing("new"), False),
    ],
)
def test_locks_are_judged_as_pyhanko_judges_them(tmp_path, action, change, is_permitted):
    lock = fields.FieldMDPSpec(fields.FieldMDPAction[action], ["name1"])
    with editing(path := form(tmp_path / "a.pdf")) as pdf:
        del pdf.Root.AcroForm.Fields[0].AP  # pyHanko takes a locked one for changed.
    change(sign(path, spec=fields.SigFieldSpec("First", field_mdp_spec=lock)))
    assert is_intact(path) == pyhanko_accepts(path)[0] == is_permitted
