"""Photos of paper, tilted scans, and pictures for an upload portal."""

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from lembar.pdf.operations.ocr.orientation import OcrConfidence, has_clear_lead
from tests.support.photographs import photograph
from tests.support.pictures import photo
from tests.support.readers import page_texts, picture
from tests.support.running import run_tool
from tests.support.scans import prose, recall, scan_of, typed

WORDS = prose(110)


@pytest.fixture(scope="module")
def printout(tmp_path_factory):
    return typed(tmp_path_factory.mktemp("page") / "a.pdf", WORDS, size=(420, 400), per_line=65)


@pytest.fixture(scope="module")
def framed():
    """An A4 sheet with a frame a tenth of the way in."""
    sheet = Image.new("RGB", (700, 990), "white")
    ImageDraw.Draw(sheet).rectangle((70, 99, 630, 891), outline="black", width=8)
    return sheet


@pytest.mark.parametrize(
    ("table", "placing"),
    [
        ("dark", {}),
        ("pale", {}),
        ("gingham", {}),
        ("wood", {"shadow": True}),
        ("wood", {"shift": (0.15, 0.1)}),
    ],
)
def test_the_sheet_is_cut_out_squared_and_evenly_lit(tmp_path, framed, table, placing):
    (tmp_path / "a.jpg").write_bytes(photograph(framed, table, **placing)[0])
    result = run_tool("scan_to_pdf", tmp_path / "a.jpg")
    assert "edges_not_found" not in result.codes
    seen = picture(result.path).convert("L")
    assert seen.height / seen.width == pytest.approx(990 / 700, rel=0.05)
    inner = seen.resize((100, 100), Image.BOX).crop((4, 4, 96, 96))
    assert inner.point(lambda it: 255 * (it < 170)).getbbox() == pytest.approx(
        (6, 6, 86, 86), abs=2
    )
    assert inner.crop((15, 15, 77, 77)).getextrema()[0] > 225


def test_a_photo_with_no_sheet_is_kept_whole(tmp_path):
    photo((800, 600), 3).save(tmp_path / "a.jpg")
    result = run_tool("scan_to_pdf", tmp_path / "a.jpg")
    assert "edges_not_found" in result.codes
    seen = picture(result.path)
    assert seen.width / seen.height == pytest.approx(4 / 3, rel=0.01)


def test_pages_are_turned_and_levelled_without_recoding(tmp_path, printout):
    source = scan_of(printout, tmp_path / "a.pdf", [4, 177])
    result = run_tool("straighten_pages", source).path
    for number in (1, 2):
        seen = picture(result, number).convert("L")
        rows = seen.resize((1, seen.height), Image.BOX)
        inked = [y for y in range(seen.height) if rows.getpixel((0, y)) < 245]
        assert len(inked) < 0.75 * (inked[-1] - inked[0]), "level lines have white between them"
        assert inked[0] < seen.height - inked[-1], "the text starts at the top"
    with pikepdf.open(source) as before, pikepdf.open(result) as after:
        data = [
            [it.read_raw_bytes() for it in pdf.pages[0].images.values()] for pdf in (before, after)
        ]
    assert data[0] == data[1]


def test_a_tilted_page_is_read_in_whole_lines(tmp_path, printout):
    result = run_tool("ocr_pdf", scan_of(printout, tmp_path / "a.pdf", [2, -9])).path
    assert min(recall(text, WORDS) for text in page_texts(result)) >= 0.97
    found = run_tool("extract_pages", result, containing=" ".join(WORDS[1:6])).path
    assert len(page_texts(found)) == 2


def test_a_squeezed_scan_keeps_its_letters_sharp_even_under_a_highlight(tmp_path, printout):
    scan = picture(printout, dpi=200).convert("RGB")
    tint = Image.new("RGB", scan.size, "#eee6d2")
    ImageDraw.Draw(tint).rectangle((100, 120, 1000, 260), fill="#f08090")
    ImageChops.multiply(scan, tint).save(tmp_path / "a.pdf", resolution=200, quality=90)
    result = run_tool("compress_pdf", tmp_path / "a.pdf", target_mb=0.02)
    assert result.codes == {"scan_simplified"}
    assert recall(page_texts(run_tool("ocr_pdf", result.path).path)[0], WORDS) >= 0.95


def test_a_photo_fits_its_limit_upright_and_without_its_place(tmp_path):
    original, exif = photo((2400, 1600), 1), Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 2: (6.0, 10.0, 0.0)}
    original.save(tmp_path / "a.jpg", quality=97, exif=exif)
    result = run_tool("compress_images", tmp_path / "a.jpg", target_kb="60 KB").path
    assert 30_000 < result.stat().st_size <= 60_000
    with Image.open(result) as small:
        assert not small.getexif()
        upright = original.rotate(-90, expand=True).resize(small.size)
        assert max(ImageStat.Stat(ImageChops.difference(small, upright)).mean) < 8


def test_a_page_of_hard_print_is_upright_if_much_of_it_is_sure():
    assert OcrConfidence(sure=300, read=600).is_right_way_up
    assert not OcrConfidence(sure=60, read=600).is_right_way_up
    assert not OcrConfidence(sure=15, read=30).is_right_way_up


def test_a_turn_is_settled_early_only_by_a_clear_lead():
    assert has_clear_lead([80, 0, 7, 0])
    assert not has_clear_lead([80, 0, 40, 0])
    assert not has_clear_lead([20, 0, 0, 0])
