"""Pictures of pages, with their blocks, roles and order drawn on them."""

from html import escape

import pypdfium2
from PIL import ImageDraw

from lembar.pdf.reading.blocks import Paragraph
from tests.score.measures import worst_pages

SCALE = 1.5
PAGES_A_FILE = 2
COLOURS = {"heading": "red", "body": "blue", "item": "green", "table": "purple", "running": "gray"}


def write_sheet(scores, folder):
    sections = []
    for number, score in enumerate(scores):
        for page in worst_pages(score, PAGES_A_FILE):
            name = f"{number}-{score.path.stem}-{page.index + 1}.png"
            picture_of(score.path, page).save(folder / name)
            faults = [it for it in score.faults if it.page == page.index]
            items = "".join(f"<li><b>{it.kind}</b>: {escape(it.text)}" for it in faults)
            sections.append(
                f"<h2>{escape(score.path.name)}, page {page.index + 1}</h2>"
                f'<div style="display:flex"><img src="{escape(name)}" alt=""><ul>{items}</ul></div>'
            )
    sheet = folder / "index.html"
    sheet.write_text(f'<!doctype html><meta charset="utf-8">{"".join(sections)}', encoding="utf-8")
    return sheet


def picture_of(path, page):
    with pypdfium2.PdfDocument(path) as pdf:
        picture = pdf[page.index].render(SCALE).to_pil().convert("RGB")
    pen, running = ImageDraw.Draw(picture), [*page.header, *page.footer]
    for order, block in enumerate([*page.blocks, *page.footnotes, *running], 1):
        role = block.role if isinstance(block, Paragraph) else type(block).__name__.lower()
        role = "running" if block in running else role
        colour = COLOURS.get(role, "darkorange")
        box = [SCALE * it for it in page.frame.to_viewport.rectangle(block.edges)]
        pen.rectangle(box, outline=colour)
        label = f"{order} {role}{' (goes on)' * getattr(block, 'is_continuation', False)}"
        pen.text((box[2] + 2, box[1]), label, fill=colour)
    return picture
