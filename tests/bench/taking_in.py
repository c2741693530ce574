"""A Word file of 20 pages, and a photo of 12 megapixels."""

from functools import partial

from tests.bench.harness import verdict
from tests.bench.samples import page_count
from tests.support.office_files import letter
from tests.support.photographs import photograph
from tests.support.readers import picture
from tests.support.scans import prose, typed


def run(bench):
    sheet = picture(typed(bench.scratch / "sheet.pdf", prose(500)), dpi=300)
    (photo := bench.scratch / "photo.jpg").write_bytes(photograph(sheet, size=(3000, 4000))[0])
    contenders = {
        "word": partial(bench.lembar, "office_to_pdf", [letter(bench.scratch / "a.docx", 100)]),
        "photo": partial(bench.lembar, "scan_to_pdf", [photo]),
        "bilevel": partial(bench.lembar, "scan_to_pdf", [photo], look="black_white"),
    }
    for load_its_parts in contenders.values():
        load_its_parts(False)
    word, scan, bilevel = bench.turn_about(contenders).values()
    verdict(f"seconds for {page_count(word.paths[0])} pages of Word", word.seconds, 10)
    verdict("seconds for the photo", scan.seconds, 2)
    verdict("seconds for the photo in black and white", bilevel.seconds, 2)
    print(f"- bytes of the photo's page: {scan.size:,}, and {bilevel.size:,} in black and white")
