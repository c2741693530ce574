"""Words that do not show stay out of conversions and of a sanitized file, in Chromium."""

import zipfile

from tests.support import readers
from tests.support.covered_pages import COVERS, SECRET
from tests.support.drawn_pages import Drawing

KINDS = (
    "white box",
    "square",
    "text box",
    "picture with an opaque mask",
    "box over a scan",
    "hidden layer",
)


def test_covered_words_are_left_out_and_removed(tab, tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    for kind in KINDS:
        COVERS[kind](drawing)
    tab.pick(drawing.save())
    assert "covered_text_left_out" in str(tab.run("pdf_to_powerpoint"))
    with zipfile.ZipFile(*tab.download()) as package:
        slides = b"".join(package.read(it) for it in package.namelist() if "slides/slide" in it)
    assert (slides.count(b"salary"), SECRET.encode() in slides) == (len(KINDS), False)

    reply = str(tab.run("sanitize_pdf"))
    assert all(
        it in reply for it in ("covered_text_removed", "covered_scan_cleared", "layers_removed")
    )
    (result,) = tab.download()
    assert not readers.holds(result, SECRET)
    assert all("salary" in it for it in readers.page_texts(result))
    assert SECRET not in str(tab.replies)
