"""A result that still claims to be PDF/A is, by veraPDF. One that does not has said so."""

import io
import shutil

import pikepdf
import pytest
from PIL import Image

from tests.support.archives import archived_form
from tests.support.certificates import PASSWORD, issued
from tests.support.documents import editing
from tests.support.judges import pdfa_faults
from tests.support.running import run_tool

BOX = {"left": 300, "top": 300, "width": 200, "height": 80}
STROKE = {"kind": "strokes", "page": 0, "box": BOX, "strokes": [[[0, 0], [1, 1]]], "colour": "red"}
PICTURE = {"kind": "image", "page": 0, "box": BOX, "picture": "p"}


def pictured(mode):
    Image.new(mode, (9, 9), (200, 0, 0, 99)).save(data := io.BytesIO(), "PNG")
    return {"pictures": {"p": data.getvalue()}, "place": {"f1": {"box": BOX, "drawing": PICTURE}}}


KEEPING = [
    ("certify_pdf", {}),
    ("certify_pdf", {"place": {"f1": {"field": "buyer", "drawing": STROKE}}}),
    ("certify_pdf", pictured("RGB")),
    ("fill_form", {"values": {"f1": {"name": "Ayu", "town": "Ωμέγα"}}}),
    ("flatten_pdf", {}),
    ("edit_bookmarks", {"outline": "Start 1"}),
    ("edit_metadata", {"title": "Title", "author": "A; B", "keywords": "a, b"}),
    ("add_page_numbers", {}),
    ("crop_pages", {"left": 20}),
    ("make_booklet", {}),
    ("halve_pages", {}),
    ("resize_pages", {"paper": "a5"}),
    ("n_up_pdf", {"border": True}),
    ("organize_pages", {"order": "2, 1, 1, blank"}),
    ("repair_pdf", {}),
    ("compress_pdf", {}),
]
DOUBTFUL = [
    ("certify_pdf", pictured("RGBA")),
    ("annotate_pdf", {"marks": {"f1": [STROKE]}}),
    ("add_watermark", {"text": "Draft", "colour": "red"}),
]


@pytest.mark.parametrize("level", ["1b", "2b"])
def test_no_tool_keeps_a_claim_that_it_breaks(tmp_path, level):
    key = {"certificate": issued().p12(tmp_path / "key.p12"), "certificate_password": PASSWORD}
    rgb, cmyk = (archived_form(tmp_path / f"{it}.pdf", level, it) for it in (False, True))
    signed = run_tool("certify_pdf", cmyk, place={"f1": {"box": BOX}}, **key).path
    claiming = []
    for source in (rgb, cmyk, signed):
        for number, (tool, options) in enumerate(KEEPING + DOUBTFUL):
            result = run_tool(tool, source, **options, **(key if tool == "certify_pdf" else {}))
            with pikepdf.open(result.path) as pdf:
                claims = bool(pdf.open_metadata().pdfa_status)
            assert claims == ("pdfa_removed" not in result.codes), tool
            assert claims or number >= len(KEEPING), tool
            if claims:
                name = tmp_path / f"{source.stem}-{number}-{tool}.pdf"
                claiming.append(shutil.copy(result.path, name))
    assert pdfa_faults(*claiming, level=level) == {}


def test_a_form_without_an_output_intent_is_filled_in_calibrated_colours(tmp_path):
    with editing(path := archived_form(tmp_path / "a.pdf")) as pdf:
        del pdf.Root.OutputIntents
        for page in pdf.pages:
            page.Contents = pdf.make_stream(b"")
    result = run_tool("fill_form", path, values={"f1": {"name": "Ayu", "town": "Bogor"}})
    assert "pdfa_removed" not in result.codes
    assert pdfa_faults(result.path) == {}
