"""Generated prose, as a PDF with text and as a scan of it."""

import random
import re
import subprocess
import textwrap
from collections import Counter

from PIL import Image, ImageFilter
from reportlab.pdfgen.canvas import Canvas

from lembar.framework.scans import ScanReading
from lembar.hosts.native.completing import finish
from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.reader import Reader
from tests.support.readers import picture
from tests.support.running import input_file, run_tool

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


def scanned(pdf, change=None, *, tilt=0.0, dpi=200):
    """The first page as an office scanner gives it: in colour, a little blurred, as a JPEG."""
    sheet = picture(pdf, dpi=dpi).convert("RGB")
    sheet = sheet.rotate(tilt, Image.BICUBIC, abs(tilt) > 45, fillcolor="white")
    sheet = sheet.filter(ImageFilter.GaussianBlur(0.4))
    path = pdf.with_name(f"{pdf.stem}-scan.pdf")
    (change(sheet) if change else sheet).save(path, resolution=dpi, quality=85)
    return path


def drawn(path, draw, size=(420, 300)):
    """A page on which `draw` has used ReportLab's canvas."""
    canvas = Canvas(str(path), pagesize=size)
    draw(canvas)
    canvas.save()
    return path


def write(canvas, lines, *, at=(40, 250), font="Times-Roman", size=11, colour="black"):
    canvas.setFillColor(colour)
    canvas.setFont(font, size)
    for number, line in enumerate(lines):
        canvas.drawString(at[0], at[1] - 1.4 * size * number, line)


def sentences(count, length=7):
    return [" ".join(prose(length, seed)) for seed in range(count)]


def recognised_page(path, *, illustrated=True, language="eng"):
    """The layout of a scan's first page."""
    document = open_document(input_file(path))
    reading = ScanReading(document, [language], pictures=False, illustrated=illustrated)
    finish(reading.read([0], {}, lambda _done, _total: None))
    document.recognised_text = reading.text
    return Reader(document).page(0)


LANGUAGE_SAMPLES = {
    "hin": "भारत एक विशाल देश है और यहाँ अनेक भाषाएँ बोली जाती हैं। किसान अपनी फसल बाजार में बेचते हैं "
    "और बच्चे सुबह विद्यालय जाते हैं। सरकार ने इस वर्ष नई योजना की घोषणा की है।",
    "kor": "우리 회사는 다음 달에 새로운 제품을 출시할 예정입니다. 고객 여러분의 많은 관심을 "
    "부탁드립니다. 자세한 내용은 담당 부서로 문의하시기 바랍니다. 회의는 오전에 시작합니다.",
    "pol": "Szanowni Państwo, dziękujemy za zamówienie. Przesyłka zostanie wysłana w ciągu "
    "pięciu dni roboczych, a faktura będzie dołączona do paczki. Życzymy miłego dnia.",
    "rus": "Уважаемый покупатель, благодарим вас за заказ. Посылка будет отправлена в течение "
    "пяти рабочих дней, а счёт придёт по почте. Желаем вам хорошего дня и приятных покупок.",
    "tur": "Değerli müşterimiz, siparişiniz için teşekkür ederiz. Ürünler beş iş günü içinde "
    "İstanbul şubemizden gönderilecek ve faturanız ayrıca hazırlanacaktır.",
    "vie": "Kính gửi quý khách, chúng tôi đã nhận được đơn đặt hàng của bạn. Sản phẩm sẽ được giao "
    "trong vòng năm ngày làm việc. Xin chân thành cảm ơn sự tin tưởng của quý khách.",
}


def scan_of_text(folder, text):
    """Set in the shipped fonts, which shape every script."""
    (source := folder / "text.txt").write_text(text, "utf-8")
    page = run_tool("text_to_pdf", source).path
    sheet = picture(page, dpi=300).convert("L")
    sheet.crop((0, 0, sheet.width, sheet.height // 4)).save(
        path := folder / "scan.pdf", resolution=300
    )
    return path


def share_of_words(text, expected):
    """By spaces alone, as `recall` would cut a word at a vowel sign."""
    wanted = Counter(expected.split())
    return (Counter(text.split()) & wanted).total() / wanted.total()
