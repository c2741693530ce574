import io
import re

import pikepdf
import pytest
from fontTools import ttLib
from hypothesis import given
from hypothesis import strategies as st
from pikepdf import Dictionary, Name
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import Refusal
from lembar.pdf.content import rewriter
from lembar.pdf.document.geometry import touches
from lembar.pdf.operations.redaction import applying, editor
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.strings import StringScrubber
from tests.support.drawn_pages import Drawing, helvetica, line, word_places
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import ask, run_tool

BLACK = (0, 0, 0)


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def redacted(path, term="hushed", kept=("Before", "after")):
    """Checks that the term is gone, and that the words around it are text and have not moved."""
    result = run_tool("redact_pdf", path, terms=[term])
    assert_sound(result.path)
    assert "pages_rasterised" not in result.codes
    before, after = word_places(path), word_places(result.path)
    assert after == {word: before[word] for word in kept}
    assert not holds(result.path, term)
    return result


def to_unicode(drawing):
    return drawing.pdf.make_stream(
        b"begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange"
        b" 1 beginbfrange <0020> <007E> <0020> endbfrange endcmap"
    )


@pytest.mark.parametrize(
    "text",
    [
        b"(Before Hushed after) Tj",
        b"[(Before)-400(Hu)20(sh)-15<6564>-400(after)] TJ",
        b"(Before Hus) Tj (hed after) Tj",
        b"0.7 Tc 6 Tw 80 Tz 3 Ts (Before HUSHED after) Tj",
        b"14 TL (Before) ' 4 0.5 (hushed after) \"",
        b"(Before hus-) Tj 0 -14 Td (hed after) Tj",
        b"(Before ) Tj (hushed) Tj ( after) Tj",
        b"(Before ) Tj 3 Tr (hushed) Tj 0 Tr ( after) Tj",
        b"(Before ) Tj /F 0 Tf (hushed) Tj /F 12 Tf ( after) Tj",
        b"0 1 -1 0 100 20 Tm (Before hushed after) Tj",
        b"(Before hushed after) Tj 0.3 0 Td (Before hushed after) Tj",
        b"(Before ) Tj /Span <</ActualText (hushed)>> BDC (abc) Tj (def) Tj EMC ( after) Tj",
        b"(Before ) Tj /Span <</ActualText (other)>> BDC (hushed) Tj EMC ( after) Tj",
        b"(Before hu) Tj /Span <</ActualText (sh)>> BDC (X) Tj EMC (ed after) Tj",
        b"/Figure <</Alt (A hushed thing)>> BDC EMC % hushed\n (Before after) Tj",
    ],
)
def test_the_term_goes_and_its_neighbours_stay_in_place(drawing, text):
    drawing.page(b"BT /F 12 Tf 20 200 Td %b ET" % text)
    redacted(drawing.save())


def test_a_replacement_text_for_a_whole_line_does_not_blur_the_mark(drawing):
    words = line("Before hushed after")
    drawing.page(b"/Span <</ActualText (Before hushed after)>> BDC %b EMC" % words)
    result = run_tool("redact_pdf", drawing.save(), terms=["hushed"])
    assert (page_texts(result.path), holds(result.path, "hushed")) == (["Before after"], False)


def test_tightly_set_lines_above_and_below_stay(drawing):
    drawing.page(line("Before", y=212) + line("hushed", y=200) + line("after", y=188))
    redacted(drawing.save())


def test_a_ligature(drawing):
    font = helvetica()
    font.Encoding = Dictionary(Differences=[1, Name("/fi")])
    drawing.page(line("Before con\x01dent after"), Font={"/F": font})
    redacted(drawing.save(), "confident")


def test_a_term_over_a_page_break(drawing):
    drawing.page(line("Before hus-"))
    drawing.page(line("hed after"))
    redacted(drawing.save())


@pytest.mark.parametrize("encoding", ["/Identity-H", "/Identity-V"])
def test_composite_fonts(drawing, encoding):
    glyphs = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=Name.Arial,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        W=[32, [400], 65, 122, 600],
        W2=[104, [-900, 300, 880], 117, 117, -1300, 300, 880],
    )
    font = Dictionary(Type=Name.Font, Subtype=Name.Type0, BaseFont=Name.Arial)
    font.Encoding, font.DescendantFonts, font.ToUnicode = (
        Name(encoding),
        [glyphs],
        to_unicode(drawing),
    )
    codes = "X hushed Y".encode("utf-16-be").hex().encode()
    drawing.page(b"BT /F 12 Tf 20 250 Td <%b> Tj ET" % codes, Font={"/F": font})
    redacted(drawing.save(), kept=("X", "Y"))


@pytest.mark.parametrize(
    ("font", "term"),
    [(TTFont("Vera", "Vera.ttf"), "hushéd"), (UnicodeCIDFont("HeiseiMin-W3"), "秘密ab")],
)
def test_an_embedded_subset_and_a_predefined_cmap(tmp_path, font, term):
    pdfmetrics.registerFont(font)
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFont(font.fontName, 14)
    canvas.drawString(50, 700, f"Before {term} after")
    canvas.save()
    result = run_tool("redact_pdf", tmp_path / "a.pdf", terms=[term])
    assert result.codes == {"redacted"}
    (match,) = ask("redact_pdf", "find_matches", result.path, terms=["before after"])["places"]
    (original,) = ask("redact_pdf", "find_matches", tmp_path / "a.pdf", terms=["after"])["places"]
    ends = [one["boxes"][-1]["left"] + one["boxes"][-1]["width"] for one in (match, original)]
    assert ends[0] == pytest.approx(ends[1], abs=0.1)


def test_a_subset_font_forgets_the_letters_that_only_the_term_had(tmp_path):
    pdfmetrics.registerFont(TTFont("Close", "Vera.ttf", asciiReadable=False))
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFont("Close", 14)
    canvas.drawString(50, 700, "Before Quixy after")
    canvas.save()
    result = redacted(tmp_path / "a.pdf", "Quixy").path
    word = 50, 125, 95, 150
    assert picture(result).crop(word).tobytes() == picture(tmp_path / "a.pdf").crop(word).tobytes()
    with pikepdf.open(result) as pdf:
        (font,) = (it for it in pdf.pages[0].Resources.Font.values() if "/ToUnicode" in it)
        listed = re.findall(r"<..> <(....)>", font.ToUnicode.read_bytes().decode())
        program = ttLib.TTFont(io.BytesIO(font.FontDescriptor.FontFile2.read_bytes()))
    assert {chr(int(it, 16)) for it in listed} == set("Before after")
    drawn = [name for name in program.getGlyphOrder()[1:] if program["glyf"][name].numberOfContours]
    assert len(drawn) <= len(set("Beforeafter")) + 1


def test_a_type_3_font(drawing):
    letters = [chr(code) for code in range(97, 123)]
    shape = drawing.pdf.make_stream(b"60 0 0 0 50 70 d1 0 0 50 70 re f")
    font = Dictionary(Type=Name.Font, Subtype=Name.Type3, FirstChar=97, LastChar=122)
    font.FontBBox, font.FontMatrix, font.Widths = (
        [0, 0, 60, 80],
        [0.01, 0, 0, 0.01, 0, 0],
        [60] * 26,
    )
    font.CharProcs = {f"/{letter}": shape for letter in letters}
    font.Encoding = Dictionary(Differences=[97, *(Name(f"/{letter}") for letter in letters)])
    drawing.page(b"BT /F 12 Tf 20 200 Td [(omen)-600(hushed)-600(two)] TJ ET", Font={"/F": font})
    with pikepdf.open(redacted(drawing.save(), kept=("omen", "two")).path) as pdf:
        assert set(pdf.pages[0].Resources.Font.F.CharProcs) == {f"/{it}" for it in "omentwo"}


def test_nested_forms_that_inherit_their_font_and_resources(drawing):
    inner = drawing.form(b"BT 10 50 Td (Before hushed after) Tj ET")
    del inner["/Resources"]
    outer = drawing.form(b"/In Do", {"Matrix": [2, 0, 0, 2, 10, 10]}, XObject={"/In": inner})
    unused = drawing.form(line("hushed"))
    drawing.page(b"/F 9 Tf /Out Do", XObject={"/Out": outer, "/Unused": unused})
    redacted(drawing.save())


@pytest.mark.parametrize("matrix", [[0.9, 0, 0, 0.9, 10, 10], [0, 1, -1, 0, 290, 0]])
def test_a_replacement_text_in_a_nested_form_leaves_the_page_its_text(drawing, matrix):
    span = b"/Span <</ActualText (hushed)>> BDC %b EMC" % line("hushed", x=99)
    outer = drawing.form(b"/X Do", XObject={"/X": drawing.form(line("Before") + span)})
    outer.Matrix = matrix
    drawing.page(b"/X Do", XObject={"/X": outer})
    redacted(drawing.save(), kept=("Before",))


def test_a_replacement_text_in_a_form_is_not_taken_to_be_under_a_mark_elsewhere(drawing):
    form = drawing.form(b"/Span <</ActualText (after)>> BDC %b EMC" % line("after", x=60))
    drawing.page(line("Before hushed") + b"1 0 0 1 0 -99 cm /X Do", XObject={"/X": form})
    redacted(drawing.save())


def test_a_mark_takes_whole_words_or_none_on_the_page_and_off_it(drawing):
    words = "Ann did annual planning for jhalloran today"
    page = drawing.page(line(words))
    drawing.annotate(page, "Stamp", AP=Dictionary(N=drawing.form(line(words))), Contents=words)
    result = run_tool("redact_pdf", drawing.save(), terms=["Ann", "Halloran"])
    assert result.codes == {"redacted"}
    with pikepdf.open(result.path) as pdf:
        assert pdf.pages[0].Annots[0].Contents == "___ did annual planning for ___ today"
        assert b"annual planning".hex().encode() in pdf.pages[0].Annots[0].AP.N.read_bytes()
    assert page_texts(result.path)[0].startswith("did annual planning for today")
    assert not holds(result.path, "alloran")


def test_a_dropped_match_stays_though_its_form_is_shared(drawing):
    form = drawing.form(line("Before hushed after"))
    drawing.page(b"/X Do", XObject={"/X": form})
    drawing.page(b"/X Do", XObject={"/X": form})
    _, second = ask("redact_pdf", "find_matches", drawing.save(), terms=["hushed"])["places"]
    result = run_tool("redact_pdf", drawing.path, terms=["hushed"], dropped={"f1": [second["id"]]})
    assert page_texts(result.path) == ["Before after", "Before hushed after"]


def test_text_in_a_pattern_a_soft_mask_and_an_appearance(drawing):
    tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 300, "YStep": 300}
    tile = drawing.form(line("hushed", y=20), tiling)
    del tile["/Subtype"]
    group = drawing.form(b"1 g " + line("hushed", y=60), {"Group": Dictionary(S=Name.Transparency)})
    page = drawing.page(
        line("Before after") + b"q /M gs 0 50 99 30 re f Q /Pattern cs /P scn 0 0 99 40 re f",
        Pattern={"/P": tile},
        ExtGState={"/M": Dictionary(SMask=Dictionary(S=Name.Luminosity, G=group))},
    )
    drawing.annotate(page, "Stamp", AP=Dictionary(N=drawing.form(line("hushed"))))
    redacted(drawing.save())


def test_a_term_that_removal_brings_together_in_an_appearance_goes_too(drawing):
    look = Dictionary(N=drawing.form(line("Ann Ann Lee Lee", y=20)))
    drawing.annotate(drawing.page(line("Before after")), "Stamp", AP=look)
    redacted(drawing.save(), "Ann Lee")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_marks_are_where_the_page_is_seen(drawing, rotation):
    content = line("Before hushed after", 110, 300, 20) + b"1 0 0 -1 0 700 cm q 0 0 1 1 re W n"
    page = drawing.page(content)
    page.MediaBox, page.CropBox, page.Rotate = [50, 100, 450, 600], [100, 250, 400, 450], rotation
    (match,) = ask("redact_pdf", "find_matches", drawing.save(), terms=["hushed"])["places"]
    (box,) = match["boxes"]
    result = run_tool("redact_pdf", drawing.path, areas={"f1": [{"page": 0, "box": box}]})
    assert sorted(page_texts(result.path)[0].split()) == ["Before", "after"]
    inside = (
        box["left"] + 1,
        box["top"] + 1,
        box["left"] + box["width"] - 1,
        box["top"] + box["height"] - 1,
    )
    assert [colour for _, colour in picture(result.path).crop(inside).getcolors()] == [BLACK]


def test_text_outside_the_crop_box(drawing):
    drawing.page(line("Before after") + line("hushed", y=10)).CropBox = [0, 100, 300, 300]
    assert not holds(run_tool("redact_pdf", drawing.save(), terms=["hushed"]).path, "hushed")


def test_patterns_and_the_link_over_one(drawing):
    page = drawing.page(
        line("a@example.org or 202-555-0143") + line("4111 1111 1111 1111 paid", y=99)
    )
    drawing.annotate(page, "Link", (20, 197, 99, 210), A=Dictionary(S=Name.URI, URI="https://x/u7"))
    result = run_tool("redact_pdf", drawing.save(), patterns=["email", "phone", "card"])
    assert page_texts(result.path) == ["or paid"]
    assert not holds(result.path, "x/u7")


def test_the_term_goes_from_everything_off_the_pages(drawing):
    page, root = drawing.page(line("Before after")), drawing.pdf.Root
    targets = [
        "Hushed",
        [page, Name.Fit],
        "Middle",
        [page, Name.FitB],
        "hushed",
        [page, Name.FitH, 9],
    ]
    root.Names = Dictionary(Dests=Dictionary(Names=targets))
    root.Outlines = drawing.object(First=drawing.object(Title="On Hushed 秘", Dest="hushed"))
    root.Metadata = drawing.pdf.make_stream(b'<a b="HUSHED"><c>hu&#115;hed &amp; co</c></a>')
    root.PageLabels = Dictionary(Nums=[0, Dictionary(P="hushed-")])
    page.Thumb = page.PieceInfo = drawing.pdf.make_stream(b"hushed")
    drawing.pdf.docinfo["/Title"] = drawing.pdf.docinfo["/hushed"] = "About hushed"
    drawing.tag(page, 0, Alt="A hushed photo")
    drawing.annotate(page, "Text", Contents="Ask Hushed", RC="<p><b>hus</b>hed</p>")
    drawing.annotate(page, "Link", A=Dictionary(S=Name.URI, URI="https://x/%68ushed"))
    states = Dictionary(N=Dictionary(hushed=drawing.form(b""), Off=drawing.form(b"")))
    box = drawing.annotate(page, "Widget", FT=Name.Btn, T="hushed", V=Name.hushed, AP=states)
    box.AS = Name.hushed
    root.AcroForm = Dictionary(Fields=[box], XFA=drawing.pdf.make_stream(b"hushed"))
    drawing.pdf.attachments["notes.txt"] = b"it is hushed"
    drawing.pdf.attachments["hushed.zip"] = b"PK"
    result = redacted(drawing.save())
    assert {"xfa_removed", "attachments_removed"} < result.codes
    assert not any(holds(result.path, part) for part in ("hed<", "ushed"))
    with pikepdf.open(result.path) as pdf:
        bookmark, (box,) = pdf.Root.Outlines.First, pdf.Root.AcroForm.Fields
        assert (bookmark.Title, pdf.docinfo.Title) == ("On ___ 秘", "About ___")
        assert pikepdf.NameTree(pdf.Root.Names.Dests)[str(bookmark.Dest)][1] == "/FitH"
        assert box.V == box.AS
        assert box.AS in box.AP.N
        assert list(pdf.attachments) == ["___.zip"]


def test_a_field_keeps_the_rest_of_its_value_in_view(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.acroForm.textfield(name="who", value="Before hushed after", x=10, y=70, width=200)
    canvas.showPage()
    canvas.save()
    with pikepdf.open(redacted(tmp_path / "a.pdf").path) as pdf:
        assert pdf.Root.AcroForm.Fields[0].V == "Before ___ after"


def test_no_mark_is_a_refusal(drawing):
    drawing.page(line("Before after"))
    for options in ({}, {"terms": ["hushed"]}):
        with pytest.raises(Refusal) as raised:
            run_tool("redact_pdf", drawing.save(), **options)
        assert raised.value.code == "nothing_marked"


def test_what_an_agent_reads_does_not_depend_on_how_much_matched(drawing):
    drawing.page(line("one two two"))
    one, two = (run_tool("redact_pdf", drawing.save(), terms=[term]) for term in ("one", "two"))
    assert [notice.message for notice in one.notices] == [notice.message for notice in two.notices]
    assert one.notices != two.notices


def test_a_page_that_keeps_its_text_is_rasterised(drawing, monkeypatch):
    monkeypatch.setattr(editor, "_is_covered", lambda *arguments: False)
    drawing.page(
        b"/P <</MCID 0>> BDC /X Do EMC", XObject={"/X": drawing.form(line("Before hushed"))}
    )
    drawing.page(line("after"))
    result = run_tool("redact_pdf", drawing.save(), terms=["hushed"])
    assert "pages_rasterised" in result.codes
    assert page_texts(result.path) == ["", "after"]
    assert not holds(result.path, "hushed")
    assert picture(result.path).crop((20, 88, 55, 102)).getextrema()[0][0] < 128


def test_a_page_whose_other_text_would_move_is_rasterised(drawing, monkeypatch):
    monkeypatch.setattr(rewriter, "with_only_glyphs", lambda *arguments: b"(Before after) Tj")
    drawing.page(line("Before after hushed and so on"))
    assert "pages_rasterised" in run_tool("redact_pdf", drawing.save(), terms=["hushed"]).codes


@pytest.mark.parametrize("fault", ["strings", "picture"])
def test_what_cannot_be_proved_clean_is_refused(drawing, monkeypatch, fault):
    async def rasterise_nothing(*arguments):
        pass

    drawing.page(line("hushed"))
    drawing.pdf.docinfo["/Title"] = "hushed"
    if fault == "strings":
        monkeypatch.setattr(StringScrubber, "remove", lambda *arguments: None)
    else:
        monkeypatch.setattr(editor, "_is_covered", lambda *arguments: False)
        monkeypatch.setattr(applying, "rasterise", rasterise_nothing)
    with pytest.raises(Refusal) as raised:
        run_tool("redact_pdf", drawing.save(), terms=["hushed"])
    assert raised.value.code == "redaction_unverified"


def test_leftover_words_of_a_term_are_offered_and_reported(drawing):
    drawing.page(line("Ask Marguerite Okonkwo") + line("Dear Ms Okonkwo, or Okonkwos", y=100))
    source, terms = drawing.save(), ["Marguerite Okonkwo"]
    (possible,) = ask("redact_pdf", "find_matches", source, terms=terms)["possible"]
    assert "parts_of_terms_remain" in run_tool("redact_pdf", source, terms=terms).codes
    result = run_tool("redact_pdf", source, terms=terms, added={"f1": [possible["id"]]})
    assert "parts_of_terms_remain" not in result.codes
    assert page_texts(result.path) == ["Ask Dear Ms , or Okonkwos"]


@given(st.lists(st.lists(st.floats(-900, 900), min_size=4, max_size=4), min_size=18, max_size=60))
def test_indexed_marks_find_what_a_look_at_each_would(corners):
    extent, *marks = [(x, y, x + abs(w) / 3, y + abs(h) / 3) for x, y, w, h in corners]
    assert list(RedactionMarks(marks).touching(extent)) == [
        it for it in marks if touches(it, extent)
    ]
