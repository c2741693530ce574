"""Reports, statements and Office files, as other programs write them."""

import datetime
import io

import docx
import openpyxl
import pptx
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from tests.support.documents import noise
from tests.support.scans import prose

STYLES = getSampleStyleSheet()
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


def sentence(words, seed):
    return " ".join(prose(words, seed)).capitalize() + "."


def flowed(path, *story):
    """Text becomes paragraphs, and `# ` starts a heading. Pages have a header and a number."""

    def furniture(canvas, _document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(78, 810, "Harbour Trust")
        canvas.drawCentredString(297, 30, str(canvas.getPageNumber()))

    def flowable(part):
        if not isinstance(part, str):
            return part
        style = STYLES["Heading1" if part.startswith("# ") else "BodyText"]
        return Paragraph(part.removeprefix("# "), style)

    template = SimpleDocTemplate(str(path))
    template.build(list(map(flowable, story)), onFirstPage=furniture, onLaterPages=furniture)
    return path


def table(rows, *style, widths=None):
    return Table(rows, widths, style=list(style), repeatRows=1, spaceBefore=12, spaceAfter=12)


def letter(path, paragraphs=3):
    made = docx.Document()
    made.sections[0].header.paragraphs[0].text = "Harbour Trust"
    made.add_heading("Curriculum vitae", 1)
    made.add_paragraph("Привет Ελλάδα").add_run(" in bold").bold = True
    made.add_paragraph("First duty", "List Bullet")
    for cell, text in zip(made.add_table(1, 2).rows[0].cells, ("Year", "2020"), strict=True):
        cell.text = text
    noise(1).save(picture := io.BytesIO(), "PNG")
    made.add_picture(picture)
    for seed in range(paragraphs):
        made.add_paragraph(sentence(90, seed))
    made.save(path)
    return path


def ledger(path, rows=120, columns=3):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Day", "Amount", *(f"Note{it}" for it in range(columns - 2))])
    for row in range(rows):
        sheet.append([datetime.date(2030, 1, 1) + datetime.timedelta(row), 1234.5 + row])
        sheet.cell(row + 2, 2).number_format = "#,##0.00"
    sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 14
    sheet.print_title_rows = "1:1"
    book.save(path)
    return path


def deck(path):
    made = pptx.Presentation()
    for title in ("Welcome", "Sales"):
        slide = made.slides.add_slide(made.slide_layouts[5])
        slide.shapes.title.text = title
    data = CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Units", (3, 5))
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *map(Inches, (1, 2, 6, 4)), data)
    made.save(path)
    return path
