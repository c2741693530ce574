import io

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

from lembar.base.errors import InvalidInput
from tests.support.documents import noise
from tests.support.drawn_pages import Drawing, images_in, line, word_places
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import run_tool

NONE = dict.fromkeys(("scripts", "attachments", "metadata", "hidden_layers", "covered_text"), False)


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def sanitized(drawing, **options):
    assert holds(drawing.save(), "hushed")
    result = run_tool("sanitize_pdf", drawing.path, **options)
    assert_sound(result.path)
    assert not holds(result.path, "hushed")
    assert not any("hushed" in str(notice.message) for notice in result.notices)
    return result


def script(**entries):
    return Dictionary(S=Name.JavaScript, JS="hushed()", **entries)


def test_scripts_go_from_every_place_and_harmless_actions_stay(drawing):
    page, root = drawing.page(line("Body")), drawing.pdf.Root
    root.OpenAction = script(Next=Dictionary(S=Name.GoTo, D=[page, Name.Fit], Next=script()))
    root.AA, page.AA = Dictionary(WC=script()), Dictionary(O=script())
    root.Names = Dictionary(JavaScript=Dictionary(Names=["hushed name", script()]))
    root.Outlines = drawing.object(First=drawing.object(Title="Mark", A=script()))
    drawing.annotate(page, "Widget", FT=Name.Tx, T="kept", AA=Dictionary(K=script()))
    root.AcroForm.XFA = drawing.pdf.make_stream(b"<script>hushed")
    drawing.annotate(page, "Link", A=Dictionary(S=Name.Launch, F="hushed.exe"))
    drawing.annotate(page, "Link", A=Dictionary(S=Name.URI, URI=" JavaScript:hushed()"))
    drawing.annotate(page, "Link", A=Dictionary(S=Name.URI, URI="https://example.org"))
    rendition = Dictionary(S=Name.Rendition, JS=drawing.pdf.make_stream(b"hushed()"))
    drawing.annotate(page, "Screen", A=rendition)
    result = sanitized(drawing)
    assert result.codes == {"scripts_removed", "xfa_removed", "links_left"}
    with pikepdf.open(result.path) as pdf:
        assert pdf.Root.OpenAction.S == "/GoTo"
        assert [one.Subtype for one in pdf.pages[0].Annots] == ["/Widget", "/Link", "/Screen"]


def test_attachments_go_from_every_place_and_the_person_learns_their_names(drawing):
    page = drawing.page(line("Body"))

    def file(name):
        return drawing.object(F=name, EF=Dictionary(F=drawing.pdf.make_stream(b"hushed")))

    drawing.pdf.attachments["hushed.txt"] = b"hushed"
    drawing.pdf.Root.AF, page.AF = [file("invoice.xml")], [file("source.doc")]
    drawing.tag(page, 0, AF=file("formula.tex"))
    drawing.annotate(page, "FileAttachment", FS=file("pinned.zip"), Contents="hushed")
    drawing.annotate(page, "Sound", Sound=drawing.pdf.make_stream(b"hushed"))
    (notice,) = sanitized(drawing).notices
    assert all(part in str(notice.detail) for part in ("6", "hushed.txt", "formula.tex"))


def test_metadata_goes_from_the_document_its_pages_its_photos_and_its_comments(drawing):
    exif, jpeg = Image.Exif(), io.BytesIO()
    exif[0x013B] = "hushed"
    noise(1).save(jpeg, "JPEG", exif=exif, comment="hushed", progressive=True)
    photo = drawing.image(noise(1))
    photo.write(jpeg.getvalue() + b"hushed", filter=Name.DCTDecode)
    page = drawing.page(b"200 0 0 200 0 0 cm /I Do", XObject={"/I": photo})
    for holder in (drawing.pdf.Root, page, photo):
        holder.Metadata = drawing.pdf.make_stream(b"<x>hushed</x>")
    page.PieceInfo = Dictionary(Editor=Dictionary(Private="hushed"))
    drawing.pdf.docinfo["/Author"] = drawing.pdf.docinfo["/Own"] = "hushed"
    drawing.annotate(page, "Text", T="hushed", Contents="A remark")
    result = sanitized(drawing)
    assert holds(result.path, "A remark")
    assert picture(result.path) == picture(drawing.path)


def test_comments_go_with_their_pop_ups_and_tags_while_fields_stay(drawing):
    page = drawing.page(line("Body"))
    note = drawing.annotate(page, "Text", Contents="hushed")
    note.Popup = drawing.annotate(page, "Popup", Parent=note)
    drawing.annotate(page, "Widget", FT=Name.Tx, T="kept")
    drawing.tag(page, Dictionary(Type=Name.OBJR, Obj=note), Alt="hushed")
    with pikepdf.open(sanitized(drawing, comments=True).path) as pdf:
        assert [one.Subtype for one in pdf.pages[0].Annots] == ["/Widget"]


def test_external_links_go_and_internal_ones_stay(drawing):
    page = drawing.page(line("Body"))
    drawing.annotate(page, "Link", A=Dictionary(S=Name.URI, URI="https://hushed.example"))
    drawing.annotate(page, "Link", A=Dictionary(S=Name.GoToR, F="hushed.pdf", D=[0, Name.Fit]))
    drawing.annotate(page, "Link", Dest=[page, Name.Fit])
    send = Dictionary(S=Name.SubmitForm, F=Dictionary(FS=Name.URL, F="https://hushed.example"))
    drawing.annotate(page, "Widget", FT=Name.Btn, T="send", A=send)
    with pikepdf.open(sanitized(drawing, external_links=True).path) as pdf:
        assert [one.Subtype for one in pdf.pages[0].Annots] == ["/Link", "/Widget"]


def test_hidden_layers_go_with_their_content_and_the_page_looks_the_same(drawing):
    on, off = (drawing.object(Type=Name.OCG, Name=name) for name in ("Shown", "hushed layer"))
    drawing.pdf.Root.OCProperties = Dictionary(
        OCGs=[on, off], D=Dictionary(OFF=[off], Order=[on, off])
    )
    unless = drawing.object(Type=Name.OCMD, OCGs=[on, off], P=Name.AnyOff)
    both = drawing.object(Type=Name.OCMD, VE=[Name.And, on, off])
    page = drawing.page(
        b"BT /F 12 Tf 20 250 Td (Before ) Tj /OC /Off BDC /P <</MCID 0>> BDC 1 0 0 rg (hushed) Tj"
        b" EMC EMC ( after) Tj ET /OC /Both BDC 0 0 99 99 re f /Image Do EMC /Form Do /Nested Do"
        b" /OC /Unless BDC %b EMC" % line("Alternative", y=150),
        Properties={"/Off": off, "/Both": both, "/Unless": unless},
        XObject={
            "/Image": drawing.image(noise(1)),
            "/Form": drawing.form(line("hushed"), {"OC": off}),
            "/Nested": drawing.form(b"/OC /L BDC %b EMC" % line("hushed"), Properties={"/L": off}),
        },
    )
    drawing.annotate(page, "FreeText", Contents="hushed", OC=off)
    drawing.tag(page, 0, ActualText="hushed")
    result = sanitized(drawing)
    assert images_in(result.path) == []
    assert word_places(result.path) == word_places(drawing.path)
    assert picture(result.path) == picture(drawing.path)
    with pikepdf.open(result.path) as pdf:
        assert [layer.Name for layer in pdf.Root.OCProperties.OCGs] == ["Shown"]


def test_only_what_was_chosen_goes(drawing):
    page = drawing.page(line("Body"))
    page.AA, drawing.pdf.docinfo["/Author"] = Dictionary(O=script()), "Kept author"
    drawing.pdf.attachments["a.txt"] = b"Kept file"
    result = sanitized(drawing, **{**NONE, "scripts": True})
    assert all(holds(result.path, kept) for kept in ("Kept author", "Kept file"))
    assert result.codes == {"scripts_removed", "attachments_left", "metadata_left"}


def test_a_clean_file_is_said_to_be_clean(drawing):
    drawing.page(line("Body"))
    result = run_tool("sanitize_pdf", drawing.save())
    assert (result.codes, page_texts(result.path)) == ({"nothing_found"}, ["Body"])
    with pytest.raises(InvalidInput):
        run_tool("sanitize_pdf", drawing.path, **NONE)
