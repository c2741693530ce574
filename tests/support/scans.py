"""Generated prose, as a PDF with text and as a scan of it."""

import random
import re
import subprocess
import textwrap
from collections import Counter

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tests.support.readers import picture

VOCABULARY = """
    account agreement amount annual between board budget change committee company contract council
    customer decision delivery department during each estimate figure following general government
    however include increase letter market meeting member minutes notice number office payment
    period policy present project proposal public quarter question receipt report request result
    review schedule section service should statement supplier their through total under which year
"""


def prose(count, seed=1):
    return random.Random(seed).choices(VOCABULARY.split(), k=count)


def typed(path, *pages, size=(595, 842), per_line=85):
    """Each page is a list of words."""
    canvas = Canvas(str(path), pagesize=size)
    for words in pages:
        text = canvas.beginText(50, size[1] - 60)
        text.setFont("Times-Roman", 12, 16)
        text.textLines(textwrap.wrap(" ".join(words), per_line))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return path


def scan_of(pdf, path, turns=(0,)):
    """The first page at 300 dpi, once for each anticlockwise turn in degrees."""
    sheet = picture(pdf, dpi=300).convert("L")
    first, *rest = (sheet.rotate(turn, Image.BICUBIC, True, fillcolor=255) for turn in turns)
    first.save(path, resolution=300, append_images=rest, save_all=True)
    return path


def recall(text, words):
    """The share of the words that the text has."""
    found, wanted = Counter(re.findall(r"\w+", text.lower())), Counter(words)
    return (found & wanted).total() / wanted.total()


def word_boxes(path, page=1):
    """Each word with its left, top, right and bottom, as Poppler would select it."""
    command = ["pdftotext", "-bbox", "-cropbox", "-f", str(page), "-l", str(page), str(path), "-"]
    html = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.findall(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', html)
    return [(word, tuple(map(float, edges))) for *edges, word in found]
