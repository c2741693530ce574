"""Office files that hold more, or less, than they show. Both hosts must print them alike."""

import io
import re
import subprocess
import zipfile

import docx
import pikepdf
import pptx
import xlsxwriter
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.enum.shapes import MSO_SHAPE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Pt

from tests.support.documents import noise
from tests.support.readers import links, page_texts

CHANGE = 'w:id="1" w:author="Ann"'
ENTRIES = "".join(f'<w:listEntry w:val="{it}"/>' for it in ("Ash", "Elm", "Oak &amp; Yew"))
ITEMS = (
    '<w:listItem w:displayText="Red" w:value="r"/><w:listItem w:displayText="Blue" w:value="b"/>'
)
CORE = {
    "title": "Berths",
    "subject": "b",
    "description": "2031-05-06T00:00:00Z",
    "language": "true",
}


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def deleted(text):
    return f"<w:del {CHANGE}><w:r><w:delText>{text}</w:delText></w:r></w:del>"


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


def field(code, settings="", shown=None, look=""):
    data = settings and f"<w:ffData>{settings}</w:ffData>"
    pieces = [f'<w:fldChar w:fldCharType="begin">{data}</w:fldChar>']
    pieces.append(f'<w:instrText xml:space="preserve"> {code} </w:instrText>')
    if shown:
        pieces += ['<w:fldChar w:fldCharType="separate"/>', f"{look}<w:t>{shown}</w:t>"]
    return "".join(f"<w:r>{it}</w:r>" for it in [*pieces, '<w:fldChar w:fldCharType="end"/>'])


def drop_down(choice):
    return field("FORMDROPDOWN", f"<w:ddList>{choice}{ENTRIES}</w:ddList>")


def check_box(state):
    return field("FORMCHECKBOX", f"<w:checkBox><w:sizeAuto/>{state}</w:checkBox>")


def text_field(shown):
    return field("FORMTEXT", '<w:textInput><w:default w:val="Usual"/></w:textInput>', shown)


def control(kind, content, bound_to=None):
    binding = (
        '<w:dataBinding w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}" '
        f'w:xpath="/p:coreProperties[1]/d:{bound_to}[1]" w:prefixMappings="'
        "xmlns:d='http://purl.org/dc/elements/1.1/' "
        "xmlns:p='http://schemas.openxmlformats.org/package/2006/metadata/core-properties'\"/>"
    )
    settings = f"<w:sdtPr>{binding * bool(bound_to)}{kind}</w:sdtPr>"
    return f"<w:sdt>{settings}<w:sdtContent>{content}</w:sdtContent></w:sdt>"


def row(text, settings=""):
    return f"<w:tr><w:trPr>{settings}</w:trPr><w:tc>{paragraph(run(text))}</w:tc></w:tr>"


def table(*rows):
    return f'<w:tbl><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid>{"".join(rows)}</w:tbl>'


FORM = [
    (drop_down('<w:result w:val="2"/><w:default w:val="1"/>'), "Oak & Yew"),
    (drop_down('<w:default w:val="1"/>'), "Elm"),
    (drop_down(""), "Ash"),
    (check_box('<w:default w:val="0"/><w:checked/>'), "☒"),
    (check_box('<w:default w:val="1"/><w:checked w:val="0"/>'), "☐"),
    (check_box('<w:default w:val="1"/>'), "☒"),
    (text_field("Typed"), "Typed"),
    (text_field(None), "Usual"),
    (text_field("\u2002" * 5), ""),
    (field(r'SYMBOL 169 \f "Arial"'), "©"),
    (field("MACROBUTTON NoMacro Sign here"), "Sign here"),
    (control(f'<w:dropDownList w:lastValue="b">{ITEMS}</w:dropDownList>', ""), "Blue"),
    (control(f'<w:comboBox w:lastValue="b">{ITEMS}</w:comboBox>', run("Teal")), "Teal"),
    (control(f"<w:dropDownList>{ITEMS}</w:dropDownList>", run("Red"), "subject"), "Blue"),
    (control("<w:text/>", run("Sta") + run("le"), "title"), "Berths"),
    (control("<w:text/>", run("Kept"), "absent"), "Kept"),
    (control('<w:date w:fullDate="2031-05-06T00:00:00Z"/>', run("6 Mai"), "description"), "6 Mai"),
    (control('<w:date w:fullDate="2020-01-01"/>', run("1 Jan"), "description"), "2031-05-06"),
    (control("<w14:checkbox/>", run("☐"), "language"), "☒"),
    (control("<w14:checkbox/>", run("No")), "No"),
    (control("", run("Rich", "<w:b/>") + control("<w:text/>", run(" inner"))), "Rich inner"),
    (f'<w:customXml w:element="a">{run("Marked")}</w:customXml>', "Marked"),
]
"""What a line holds, and what it shows."""


def word_file(path, *blocks, header=""):
    made = docx.Document()
    for name, value in CORE.items():
        setattr(made.core_properties, {"description": "comments"}.get(name, name), value)
    made.styles.add_style("Hiding", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    made.styles.add_style("Heir", WD_STYLE_TYPE.CHARACTER).base_style = made.styles["Hiding"]
    made.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True

    def parsed(markup):
        return list(parse_xml(f"<w:body {nsdecls('w', 'w14')}>{markup}</w:body>"))

    made.element.body[:0] = parsed("".join(blocks))
    made.sections[0].header.paragraphs[0]._p.extend(parsed(header))
    made.save(path)
    return path


def form(path):
    """With the words that it shows."""
    lines = [paragraph(run(f"Q{at}: ") + held) for at, (held, _shown) in enumerate(FORM)]
    blocks = [control(f"<w:dropDownList>{ITEMS}</w:dropDownList>", paragraph(run("Blue")))]
    blocks.append(table(control("", row("Repeated"))))
    shown = " ".join(f"Q{at}: {shown}" for at, (_held, shown) in enumerate(FORM))
    return word_file(path, *lines, *blocks, header=drop_down("")), f"Ash {shown} Blue Repeated"


def revised(path):
    """With the words that it shows. Its one heading is `Terms`."""
    numbered, unended = '<w:pStyle w:val="ListNumber"/>', f"<w:rPr><w:del {CHANGE}/></w:rPr>"
    hidden = run("Secret", "<w:vanish/>") + run("Secret", '<w:rStyle w:val="Heir"/>')
    moved = f"<w:moveFrom {CHANGE}>{run('Secret')}</w:moveFrom>"
    blocks = [
        paragraph(run("Terms") + hidden + deleted("Secret"), '<w:pStyle w:val="Heading1"/>'),
        paragraph(run("Pay ") + deleted("900") + f"<w:ins {CHANGE}>{run('100')}</w:ins>", numbered),
        paragraph(deleted("Secret"), numbered + unended),
        paragraph(run("Sta") + moved, numbered + unended),
        paragraph(f"<w:moveTo {CHANGE}>{run('y')}</w:moveTo>", numbered),
        table(row("Kept"), row("Secret", f"<w:del {CHANGE}/>")),
        paragraph(
            run("Secret") + run("Seen", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Aside"/>'
        ),
    ]
    return word_file(path, *blocks, header=deleted("Secret")), "Terms 1. Pay 100 2. Stay Kept Seen"


def linked_letter(path):
    """Its fields lead to a program on this machine, to the web, and to its second page."""
    look = '<w:rPr><w:rStyle w:val="Strong"/></w:rPr>'
    targets = ('"b.exe"', r'"https://a.example/" \l "part"', r'\l "end"')
    fields = [paragraph(field(f"HYPERLINK {it}", shown="It", look=look)) for it in targets]
    mark = f'<w:bookmarkStart w:id="1" w:name="end"/>{run("End")}<w:bookmarkEnd w:id="1"/>'
    return word_file(path, *fields, paragraph(mark, "<w:pageBreakBefore/>"))


def link_targets(path):
    with pikepdf.open(path) as pdf:
        addresses = [
            it.get("/A", {}).get("/URI") for at in pdf.pages for it in at.get("/Annots", [])
        ]
        return {str(it or to) for it, (_page, to) in zip(addresses, links(path), strict=True)}


def shown_words(path):
    return " ".join(page_texts(path)).split()


def edited(path, part, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part], count = re.subn(old.encode(), new.encode(), parts[part])
    assert count
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


CALCULATED = {
    "=Data!B2*Data!C2": "36",
    "=SUM(Stock[Amount])": "118",
    "=Data!D2-36": "0",
    "=Total*Rate": "11.8",
    "=ROUND(1.005,2)": "1.01",
    "=1-0.9-0.1": "0",
    '=VLOOKUP("Fender",Data!A:D,4,FALSE)&"kg"': "82kg",
    '=IFERROR(1/0,"none")': "none",
    "=1/0": "#DIV/0!",
    "=B1>30": "TRUE",
    '=TEXT(DATE(2031,5,6),"yyyy-mm-dd")': "2031-05-06",
    "=IFERROR(NOSUCH(1),0)": "#N/A",
    "=IFERROR(B12+1,0)": "#N/A",
    "=COUNT(B12:B13)": "#N/A",
    "=IFERROR(Unnamed,0)": "#N/A",
    "=IFERROR([1]Other!A1,0)": "#N/A",
    "=B17+1": "#N/A",
}


def sums(path, formulas):
    """As XlsxWriter saves them, with 0 for each result. They are in column B, from row 1.

    Columns N to P, which are not printed, hold numbers, words and dates for them to read.
    """
    with xlsxwriter.Workbook(path) as book:
        sheet, data = book.add_worksheet("Sums"), book.add_worksheet("Data")
        sheet.set_column(1, 1, 30)
        for at, formula in enumerate(formulas):
            sheet.write_row(at, 0, [f"F{at}:", formula])
        sheet.print_area(0, 0, len(formulas), 1)
        sheet.write_column("N1", [1, 2, 3, 4, 10.25, "7"])
        sheet.write_column("O1", ["apple", "pear", "Apple", "avocado", "fig"])
        sheet.write_column("P1", [45322, 45330, 45360, 45400, 45500])
        columns = [{"header": it} for it in ("Item", "Count", "Price")]
        columns.append({"header": "Amount", "formula": "=Stock[@[Count]]*Stock[@[Price]]"})
        stock = [["Rope", 3, 12], ["Fender", 2, 41]]
        data.add_table("A1:D3", {"name": "Stock", "columns": columns, "data": stock})
        data.hide()
        book.define_name("Rate", "=0.1")
        book.define_name("Total", "=Sums!$B$2")
    return path


def results_in(path):
    """Of a PDF of `sums`."""
    with_layout = subprocess.run(
        ["pdftotext", "-layout", path, "-"], capture_output=True, check=True
    )
    return [it.strip() for it in re.findall(r"F\d+:(.*)", with_layout.stdout.decode())]


def charted(path):
    """It shows 777 in a cell and on a chart, and links to page 3. Each `Secret` is hidden."""
    with xlsxwriter.Workbook(path) as book:
        sheet, chart = book.add_worksheet(), book.add_chart({"type": "column"})
        sheet.write_column("A1", ["=7*111", "Secret"])
        sheet.write_url("B1", "internal:'Far off'!A3", string="On")
        sheet.set_row(1, options={"hidden": True})
        sheet.insert_textbox("A20", "Secret")
        labels = {"data_labels": {"value": True}, "name": "Sold"}
        chart.add_series({"values": "=Sheet1!$A$1:$A$1", **labels})
        chart.set_y_axis({"min": 0, "max": 1000})
        sheet.insert_chart("A3", chart)
        (far := book.add_worksheet("Far off")).write_column("A1", ["One", "Two", "Three"])
        far.set_h_pagebreaks([2])
    screen_only = '</xdr:sp><xdr:clientData fPrintsWithSheet="0"/>'
    return edited(path, "xl/drawings/drawing1.xml", "</xdr:sp><xdr:clientData/>", screen_only)


def linked_deck(path):
    """With its links: from which page, at which place, and to which page."""
    deck = pptx.Presentation()
    slides = [deck.slides.add_slide(deck.slide_layouts[5]) for _slide in range(6)]
    for at, slide in enumerate(slides):
        slide.shapes.title.text = f"Slide {at}"
        slide._element.set("show", "0" if at in (0, 3, 5) else "1")
    shapes = slides[2].shapes

    def lead(properties, where):
        link = properties.get_or_add_hlinkClick()
        if isinstance(where, str):
            link.rId, link.action = "", f"ppaction://hlinkshowjump?jump={where}"
        else:
            link.rId = slides[2].part.relate_to(slides[where].part, RELATIONSHIP_TYPE.SLIDE)
            link.action = "ppaction://hlinksldjump"

    def button(within, left, top, where):
        made = within.add_shape(MSO_SHAPE.RECTANGLE, *map(Pt, (left, top, 60, 40)))
        lead(made._element.nvSpPr.cNvPr, where)
        return made

    expected = []
    targets = {"firstslide": 0, "lastslide": 2, "nextslide": 2, "previousslide": 0, 4: 2, 3: None}
    for at, (where, page) in enumerate(targets.items()):
        button(shapes, 100 * at, 200, where)
        words = shapes.add_textbox(*map(Pt, (100 * at, 300, 60, 40))).text_frame
        words.text, words.word_wrap = "Go", True
        lead(words.paragraphs[0].runs[0]._r.get_or_add_rPr(), where)
        expected += [(1, (at, line), page) for line in (2, 3) if page is not None]
    noise(1).save(picture := io.BytesIO(), "PNG")
    lead(shapes.add_picture(picture, *map(Pt, (0, 400, 60, 40)))._element.nvPicPr.cNvPr, 1)
    group = shapes.add_group_shape()
    button(group.shapes, 0, 0, "firstslide")
    group.left, group.top = Pt(200), Pt(400)
    button(shapes, 300, 400, "firstslide")._element.nvSpPr.cNvPr.set("hidden", "1")
    lead(shapes.title._element.nvSpPr.cNvPr, "lastslide")
    deck.slide_master.shapes._spTree.append(button(shapes, 600, 400, "nextslide")._element)
    expected += [(1, (0, 4), 0), (1, (2, 4), 0), (1, (3, 0), 2), (0, (6, 4), 1), (1, (6, 4), 2)]
    deck.save(path)
    return path, sorted(expected)


def placed_links(path):
    """A place is the square of 100 points, from the top left, that a link's middle is in."""
    with pikepdf.open(path) as pdf:
        places = [
            (int((left + right) / 200), int((page.MediaBox[3] - (bottom + top) / 2) / 100))
            for page in pdf.pages
            for left, bottom, right, top in (it.Rect for it in page.get("/Annots", []))
        ]
    return sorted((page, at, to) for (page, to), at in zip(links(path), places, strict=True))
