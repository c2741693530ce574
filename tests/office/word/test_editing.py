"""What makes a Word file pleasant to edit: styles, numbers that Word counts, links and fields."""

import re
import zipfile

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from tests.support.forms import parsed, widget
from tests.support.office_files import sentence
from tests.support.office_validity import assert_valid
from tests.support.page_layouts import BOLD, LEFT, MORE_PROSE, PROSE, Text, wrapped
from tests.support.readers import page_texts
from tests.support.table_pages import RED, STOCK, WHITE, fill, line, pdf_of, picture, ruled, text
from tests.support.word_files import Converted, W

TITLES = ["Tides", "Harbours", "Ferries", "Winds", "Charts"]
BODY = [*wrapped(600, PROSE), *wrapped(670, MORE_PROSE)]


def labelled(labels):
    """A page of clauses, each after a tab."""
    return [
        it
        for at, label in enumerate(labels)
        for it in (Text(LEFT, 90 + 24 * at, label), Text(LEFT + 40, 90 + 24 * at, sentence(7, at)))
    ]


def annotated(folder, pages, *annotations):
    """They are on the first page. `{n}` stands for the page with that index."""
    (path := folder / "plain.pdf").write_bytes(pdf_of(*pages))
    with pikepdf.open(path) as pdf:
        made = [pdf.make_indirect(parsed(it)) for it in annotations]
        for link in (it for it in made if "/Dest" in it):
            link.Dest[0] = pdf.pages[int(link.Dest[0])].obj
        pdf.pages[0].Annots = made
        font = "/DR <</Font <</Helv <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >>"
        pdf.Root.AcroForm = parsed(f"/DA (/Helv 10 Tf 0 g) {font}")
        pdf.Root.AcroForm.Fields = [it for it in made if it.Subtype == "/Widget"]
        pdf.save(folder / "a.pdf")
    return folder / "a.pdf"


def test_word_counts_clauses_and_prints_the_same_numbers(tmp_path):
    labels = [
        "3.",
        "3.1",
        "3.2",
        "(a)",
        "(b)",
        "3.3",
        "3.3.1",
        "4.",
        "4.1",
        "(h)",
        "(i)",
        "6.2",
        "6.3",
    ]
    made = Converted(tmp_path, pdf_of([*labelled(labels), *BODY]))
    assert made.texts[: len(labels)] == [sentence(7, at) for at in range(len(labels))]
    lists = [it.get(f"{W}val") for it in made.found("numId")]
    assert len({lists[at] for at in (0, 1, 2, 5, 6, 7, 8)}) == 1
    assert lists[9] == lists[10]
    printed = re.findall(r"\d[\d.]*|\(\w\)", page_texts(made.print)[0])
    assert printed == labels


def counted_by_word(made):
    """The labels, worked out by the rules of ECMA-376 part 1, 17.9."""
    definitions = {it.get(f"{W}abstractNumId"): it for it in made.found("abstractNum", "numbering")}
    counters = {}
    for numbering in made.found("numPr"):
        level, name = (it.get(f"{W}val") for it in numbering)
        levels, level = definitions[name].findall(f"{W}lvl"), int(level)
        starts = [int(it.find(f"{W}start").get(f"{W}val")) for it in levels]
        own = counters.get(name, [])
        own = (
            [*own[:level], own[level] + 1]
            if len(own) > level
            else own + starts[len(own) : level + 1]
        )
        counters[name] = own
        pattern = levels[level].find(f"{W}lvlText").get(f"{W}val")
        yield re.sub(r"%(\d)", lambda it, own=own: str(own[int(it[1]) - 1]), pattern)


@settings(max_examples=25)
@given(st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=3), min_size=2, max_size=12))
def test_any_clause_numbers_come_out_as_they_were(tmp_path_factory, clauses):
    labels = [".".join(map(str, it)) + "." * (len(it) == 1) for it in clauses]
    made = Converted(tmp_path_factory.mktemp("clauses"), pdf_of([*labelled(labels), *BODY]))
    if not made.document.tables:
        assert list(counted_by_word(made)) == labels


@pytest.mark.parametrize("words", [7, 30], ids=["items", "paragraphs"])
def test_numbered_paragraphs_are_counted_by_a_field_and_items_by_a_list(tmp_path, words):
    page = [
        it
        for at, label in enumerate(["c.", "d.", "e."])
        for it in (
            Text(LEFT, 100 + 70 * at, label),
            *wrapped(100 + 70 * at, sentence(words, at), x=LEFT + 30, measure=420),
        )
    ]
    made = Converted(tmp_path, pdf_of([*page, *BODY]))
    assert (len(made.found("numPr")), len(made.found("instrText"))) == (
        (3, 0) if words == 7 else (0, 3)
    )
    assert re.findall(r"\b\w\.", page_texts(made.print)[0]) == ["c.", "d.", "e."]


def test_a_figure_that_begins_a_sentence_is_not_counted(tmp_path):
    made = Converted(
        tmp_path, pdf_of([Text(LEFT, 100, "2.5 million people took the ferry."), *BODY])
    )
    assert made.texts[0] == "2.5 million people took the ferry."
    assert not made.found("numPr")


def contents(titles):
    entries = [
        it
        for at, title in enumerate(titles)
        for it in (Text(LEFT, 120 + 20 * at, title), Text(510, 120 + 20 * at, str(at + 2)))
    ]
    return pdf_of(
        entries, *([Text(LEFT, 100, it, BOLD, 20), *wrapped(140, PROSE)] for it in TITLES)
    )


def test_a_contents_page_becomes_a_table_of_contents(tmp_path):
    made = Converted(tmp_path, contents(TITLES))
    assert [it.style.name for it in made.paragraphs[:6]] == ["toc 1"] * 5 + ["Heading 1"]
    assert made.found("instrText")[0].text.split()[:3] == ["TOC", "\\o", '"1-1"']
    targets = {it.get(f"{W}name"): it.getparent() for it in made.found("bookmarkStart")}
    led_to = ["".join(targets[it.get(f"{W}anchor")].itertext()) for it in made.found("hyperlink")]
    assert led_to == TITLES
    assert page_texts(made.print)[0].split()[1::2] == list("23456")


def test_a_list_of_counts_is_no_table_of_contents(tmp_path):
    assert not Converted(tmp_path, contents(["Apples", "Pears", "Plums", "Figs", "Dates"])).found(
        "instrText"
    )


@pytest.mark.parametrize("pages", ["1-2", "1"])
def test_a_link_leads_to_its_paragraph_if_that_was_chosen(tmp_path, pages):
    link = "/Subtype /Link /Rect [70 738 95 754] /Dest [1 /XYZ 0 255 null]"
    source = annotated(tmp_path, [[Text(LEFT, 100, "See the timetable.")], BODY], link)
    made = Converted(tmp_path, source, pages=pages)
    assert ["".join(it.itertext()) for it in made.found("hyperlink")] == ["See"] * (pages != "1")
    starts = ["".join(it.getparent().itertext()) for it in made.found("bookmarkStart")]
    assert starts == [PROSE] * (pages != "1")
    assert ("links_left_out" in made.codes) == (pages == "1")


def test_a_picture_keeps_its_link_and_its_own_pixels(tmp_path):
    link = "/Subtype /Link /Rect [72 542 272 742] /A <</S /URI /URI (https://example.org/a b)>>"
    made = Converted(tmp_path, annotated(tmp_path, [[picture(72, 100, 272, 300), *BODY]], link))
    assert "<wp:inline" in made.xml()
    assert "hlinkClick" in made.xml()
    addresses = [it.target_ref for it in made.document.part.rels.values() if it.is_external]
    assert addresses == ["https://example.org/a%20b"]
    assert_valid(made.path)


def test_fields_become_content_controls_with_their_values(tmp_path):
    source = annotated(
        tmp_path,
        [[Text(LEFT, 100, "Name")]],
        widget("/FT /Tx /T (name) /TU (Your <name>) /V (Ayu & Budi) /Rect [150 735 350 755]"),
        widget("/FT /Tx /T (town) /Rect [150 700 350 720]"),
        widget("/FT /Tx /Ff 8192 /T (pin) /V (secret) /Rect [150 670 350 690]"),
        widget("/FT /Btn /T (agreed) /V /Yes /AS /Yes /Rect [150 640 162 652]"),
        widget("/FT /Ch /Ff 131072 /T (size) /V (M) /Opt [(S) (M)] /Rect [150 600 250 620]"),
    )
    made = Converted(tmp_path, source)
    controls = {it.find(f".//{W}tag").get(f"{W}val"): it for it in made.found("sdt")}
    values = {name: "".join(it.itertext()) for name, it in controls.items()}
    assert values == {"name": "Ayu & Budi", "town": "", "pin": "", "agreed": "☒", "size": "M"}
    assert controls["name"].find(f".//{W}alias").get(f"{W}val") == "Your <name>"
    assert [it.get(f"{W}value") for it in made.found("listItem")] == ["S", "M"]
    assert made.texts == ["Name"]
    assert page_texts(made.print)[0].split() == ["Name", "Ayu", "&", "Budi", "☒", "M"]


def test_a_value_that_is_painted_over_stays_out(tmp_path):
    source = annotated(
        tmp_path,
        [BODY],
        widget("/FT /Tx /T (name) /V (Hidden) /Rect [150 735 350 755]"),
        "/Subtype /Square /F 4 /IC [0 0 0] /Rect [140 725 360 765]",
    )
    assert "Hidden" not in Converted(tmp_path, source).xml()


def test_notes_and_markup_become_comments_on_their_words(tmp_path):
    source = annotated(
        tmp_path,
        [[Text(LEFT, 100, "Pay within thirty days."), *BODY]],
        "/Subtype /Highlight /C [1 1 0] /Rect [123 738 151 754] /T (Ayu) /Contents (Or <60>?)"
        " /M (D:20300102030405Z)",
        "/Subtype /StrikeOut /Rect [70 738 92 754]",
        "/Subtype /Text /Rect [40 232 60 252] /Contents (Check\\nthis)",
    )
    made = Converted(tmp_path, source)
    comments = [
        (it.author, it.text, it.timestamp and it.timestamp.year) for it in made.document.comments
    ]
    assert comments == [("Ayu", "Or <60>?", 2030), ("", "Check\nthis", None)]
    marked = ["".join(it.getnext().itertext()) for it in made.found("commentRangeStart")]
    assert marked == ["thirty", "The"]
    assert [it.text for it in made.paragraphs[0].runs if it.font.strike] == ["Pay"]
    assert 'w:fill="FFFF00"' in made.xml()
    assert "annotations_left_out" not in made.codes
    assert_valid(made.path)


def test_an_address_keeps_its_lines_and_narrow_prose_does_not(tmp_path):
    address = ["Northwind Logistics", "14 Harbor Way", "Seattle, WA 98101"]
    lines = [Text(LEFT, 100 + 14 * at, it) for at, it in enumerate(address)]
    made = Converted(tmp_path, pdf_of([*lines, *wrapped(200, PROSE, measure=130), *BODY]))
    assert made.texts[:2] == ["\n".join(address), PROSE]


def test_a_broken_word_is_whole_and_may_break_there_again(tmp_path):
    first = "The captain judges the weather and the state of the tide from the har-"
    page = [Text(LEFT, 100, first), Text(LEFT, 114, "bour wall."), Text(LEFT, 200, "A harbour.")]
    made = Converted(tmp_path, pdf_of(page))
    assert made.texts[0].endswith("the harbour wall.")
    assert len(made.found("softHyphen")) == 1


def test_borders_keep_their_colour_and_width(tmp_path):
    made = Converted(tmp_path, pdf_of([*ruled(STOCK, colour=RED), *BODY]))
    sides = {
        (it.get(f"{W}color"), it.get(f"{W}sz")) for own in made.found("tcBorders") for it in own
    }
    assert sides == {("FF0000", "4")}
    assert not made.found("drawing")


@pytest.mark.parametrize("bottom", [118, 300], ids=["bar", "panel"])
def test_a_headings_own_bar_moves_with_it(tmp_path, bottom):
    page = [fill(66, 94, 522, bottom), text(LEFT, 111, "Timetable", BOLD, 16, WHITE), *BODY]
    made = Converted(tmp_path, pdf_of(page))
    assert (len(made.found("shd")), len(made.found("drawing"))) == (
        (1, 0) if bottom == 118 else (0, 1)
    )


@pytest.mark.parametrize("left", [LEFT, 20])
def test_a_rule_that_starts_with_its_heading_is_its_border(tmp_path, left):
    page = [text(LEFT, 111, "Timetable", BOLD, 16), line(left, 118, 522, 118), *BODY]
    assert bool(Converted(tmp_path, pdf_of(page)).found("pBdr")) == (left == LEFT)


@pytest.mark.parametrize("step", [0, 30])
def test_only_what_every_page_draws_alike_goes_into_the_header(tmp_path, step):
    pages = (
        [fill(400, 20 + step * at, 522, 50 + step * at), *wrapped(200, sentence(60, at))]
        for at in range(3)
    )
    made = Converted(tmp_path, pdf_of(*pages))
    assert len(made.found("drawing")) == (3 if step else 0)
    assert step or len(made.found("drawing", "header1-default")) == 1


def test_a_watermark_is_pale_and_behind_the_text(tmp_path):
    def watermark(canvas):
        canvas.setFillAlpha(0.2)
        canvas.setFont("Helvetica", 60)
        canvas.rotate(45)
        canvas.drawString(400, 100, "DRAFT")

    made = Converted(tmp_path, pdf_of([*BODY, watermark]))
    assert made.boxed_texts() == ["DRAFT"]
    assert 'behindDoc="1"' in made.xml()
    assert 'w:val="CCCCCC"' in made.xml("styles")


def test_a_font_of_offices_own_is_named_and_has_a_stand_in(tmp_path):
    with pikepdf.open(annotated(tmp_path, [BODY]), allow_overwriting_input=True) as pdf:
        for font in pdf.pages[0].Resources.Font.values():
            font.BaseFont = pikepdf.Name.Verdana
        pdf.save()
    made = Converted(tmp_path, tmp_path / "a.pdf")
    assert re.search(
        'Requires="w15"><w:rFonts w:ascii="Verdana".*?Fallback><w:rFonts w:ascii="Arial"',
        made.xml("styles"),
    )
    assert "fonts_substituted" not in made.codes
    assert_valid(made.path)


@pytest.mark.parametrize("first", [1, 65], ids=["numbered as they came", "in ASCII"])
def test_text_that_cannot_be_read_becomes_a_picture(tmp_path, first):
    canvas = Canvas(str(source := tmp_path / "a.pdf"))
    canvas.drawString(72, 700, PROSE[:60])
    canvas.save()
    with pikepdf.open(source, allow_overwriting_input=True) as pdf:
        names = " ".join(f"/g{300 + 7 * at}" for at in range(9))
        entries = f"/FirstChar {first} /Widths [{'600 ' * 9}]"
        entries += f" /Encoding <</Differences [{first} {names}]>>"
        pdf.pages[0].Resources.Font.Odd = parsed(
            f"/Type /Font /Subtype /Type1 /BaseFont /Odd {entries}"
        )
        pdf.pages[0].contents_add(
            b"BT /Odd 12 Tf 72 500 Td <%s> Tj ET" % bytes(range(first, first + 9)).hex().encode()
        )
        pdf.save()
    made = Converted(tmp_path, source)
    assert made.texts[1:] == ([] if first == 1 else ["ABCDEFGHI"])
    assert ("text_as_pictures" in made.codes) == (first == 1)
    with zipfile.ZipFile(made.path) as package:
        assert any("media/" in it for it in package.namelist()) == (first == 1)
