"""The tools that stand on the browser's codecs and on Tesseract, in Chromium."""

import pytest
from PIL import Image, ImageOps

from tests.support import documents, image_files, postscript_fonts, readers
from tests.support.cjk_fonts import in_cmap
from tests.support.compressible import as_shown, image_facts, showing
from tests.support.hosting import StaticHost
from tests.support.pictures import album, colour_difference, flag, seen, similarity
from tests.support.scans import prose, recall, scan_of, typed, word_boxes

CARD = (360, 240)
WORDS = prose(60)


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    return typed(tmp_path_factory.mktemp("card") / "card.pdf", WORDS, size=CARD, per_line=52)


def test_every_kind_of_image_becomes_a_page_that_looks_like_it(tab, tmp_path):
    files = [image_files.make(tmp_path, name) for name in image_files.KINDS]
    files.append((image_files.HEIC, flag()))
    for path in (image_files.turned(tmp_path / f"turned.{end}", 6) for end in ("webp", "tiff")):
        files.append((path, ImageOps.exif_transpose(Image.open(path))))
    (result,) = tab.make("images_to_pdf", *(path for path, _picture in files))
    readers.assert_sound(result)
    unlike = [
        path.name
        for page, (path, picture) in enumerate(files, 1)
        if colour_difference(seen(result, page, 120), picture) > image_files.tolerance(path.name)
    ]
    assert not unlike


def test_a_broken_image_is_named_and_the_others_stay(tab, tmp_path):
    good, broken = (image_files.make(tmp_path, name)[0] for name in ("rgb.jpg", "rgb.bmp"))
    broken.write_bytes(broken.read_bytes()[:40])
    assert [file["state"] for file in tab.pick(good, broken)] == ["ready", "unreadable"]
    tab.page.get_by_text("rgb.bmp is broken").first.wait_for()


def test_pages_and_pictures_are_exported_in_each_format(tab, tmp_path):
    tab.pick(album(tmp_path / "a.pdf", flag(), dpi=150))
    for format, kind in {"png": "PNG", "jpg": "JPEG", "webp": "WEBP"}.items():
        assert tab.run("pdf_to_images", format=format)["status"] == "done"
        image = Image.open(*tab.download())
        assert (image.format, image.size) == (kind, flag().size)
        assert colour_difference(image, flag()) < 3
    assert tab.run("extract_images")["status"] == "done"
    assert Image.open(*tab.download()).convert("RGB").tobytes() == flag().tobytes()


def test_compressed_images_look_the_same(tab, tmp_path):
    kinds = ("soft mask", "inverted grey", "cmyk")
    sources = [showing(tmp_path / f"{kind}.pdf", kind) for kind in kinds]
    for source, result in zip(sources, tab.make("compress_pdf", *sources), strict=True):
        before, after = (as_shown(path, 75) for path in (source, result))
        assert similarity(before, after) > 0.93
        assert colour_difference(before, after) < 5
        assert result.stat().st_size < source.stat().st_size / 4


def test_postscript_fonts_are_cut_and_no_pixel_changes(tab, tmp_path):
    pages = [(make(), b"Caf\xe9") for make in (postscript_fonts.type_1, postscript_fonts.cff) * 2]
    source = postscript_fonts.set_in(tmp_path / "a.pdf", *pages)
    (result,) = tab.make("compress_pdf", source)
    assert result.stat().st_size < source.stat().st_size / 8
    for page in range(1, 5):
        assert readers.picture(result, page) == readers.picture(source, page)


def test_lossless_recoding_changes_no_pixel(tab, tmp_path):
    kinds = ("inverted bilevel", "stencil", "bilevel as rgb", "profiled", "spot colour")
    sources = [showing(tmp_path / f"{kind}.pdf", kind, widths=[216]) for kind in kinds]
    results = tab.make("compress_pdf", *sources, level="lossless")
    for source, result in zip(sources, results, strict=True):
        assert as_shown(result, 300) == as_shown(source, 300)
        assert result.stat().st_size < source.stat().st_size
    assert image_facts(results[0]) == (900, "/JBIG2Decode")


def test_ocr_reads_turned_scans_and_leaves_them_as_they_are(tab, tmp_path, card):
    scan = scan_of(card, tmp_path / "scan.pdf", turns=(0, 90, 180, 270, 2))
    (result,) = tab.make("ocr_pdf", scan)
    readers.assert_sound(result)
    assert min(recall(text, WORDS) for text in readers.page_texts(result)) > 0.93
    assert readers.picture(result, 2) == readers.picture(scan, 2)
    for found, printed in zip(word_boxes(result)[:8], word_boxes(card), strict=False):
        assert found == (printed[0], pytest.approx(printed[1], abs=2.5))
    assert tab.run("pdf_to_text", pages="3")["status"] == "done"
    assert recall(tab.download()[0].read_text(), WORDS) > 0.93
    assert not tab.console


def test_ocr_reads_a_scan_with_a_line_of_text_and_can_be_told_to_read_it_again(tab, tmp_path, card):
    tab.pick(scan_of(card, tmp_path / "scan.pdf"))
    tab.run("add_header_footer", bottom_center="Received by the registry " * 6, size=5)
    assert tab.run("ocr_pdf")["status"] == "done"
    (once,) = readers.page_texts(tab.download()[0])
    assert recall(once, WORDS) > 0.93
    assert tab.run("ocr_pdf", redo=True)["status"] == "done"
    (again,) = readers.page_texts(tab.download()[0])
    assert "registry" in again
    assert len(again) == pytest.approx(len(once), rel=0.05)


def test_engines_download_when_first_used_and_a_failure_can_be_retried(
    new_tab, host, tmp_path, card
):
    def fetched(*parts):
        return [request for request in map(str, host.requests) if any(p in request for p in parts)]

    new_tab.pick(
        scan_of(card, tmp_path / "scan.pdf", turns=[90]), documents.numbered(tmp_path / "a.pdf")
    )
    assert new_tab.run("merge_pdf")["status"] == "done"
    assert not fetched("assets/ocr-", "assets/heic-", "assets/jpeg-", "assets/numpy-")

    host.failing = {"ind.bin"}
    failed = new_tab.run("ocr_pdf", languages=["ind"])
    assert (failed["code"], "could not be downloaded" in failed["message"]) == (
        "engine_unavailable",
        True,
    )
    host.failing = set()
    done = new_tab.run("ocr_pdf", languages=["ind"], turn_upright=True)
    assert [notice["code"] for notice in done["notices"]] == ["pages_skipped"]
    assert readers.rotations(*new_tab.download()) == [90, 0, 0, 0]
    assert not fetched("eng.bin")


def test_an_ocr_worker_reaches_no_other_origin_and_ends_on_cancel(tab, tmp_path, card):
    with documents.editing(scan := scan_of(card, tmp_path / "scan.pdf")) as pdf:
        pdf.pages.extend([pdf.pages[0]] * 300)
    tab.open("ocr_pdf")
    tab.pick(scan)
    tab.page.locator("main canvas:visible").first.wait_for()  # The previews' worker has started.
    with StaticHost(tmp_path) as elsewhere:
        with tab.page.expect_worker() as started:
            tab.begin("ocr_pdf")
        reach = "url => fetch(url, {mode: 'no-cors'}).then(() => true, () => false)"
        assert started.value.evaluate(reach, tab.root)
        assert not started.value.evaluate(reach, elsewhere.url)
        assert not elsewhere.requests
    tab.call("cancel_job")
    tab.wait_until(lambda: started.value not in tab.page.workers)
    assert tab.call("get_job_status")["status"] == "cancelled"


def test_a_predefined_cmap_is_downloaded_for_reading_and_for_pdfa(tab, tmp_path):
    source = in_cmap(tmp_path / "a.pdf", "90ms-RKSJ-V", "Japan1", "「日本語」".encode("cp932"))
    (text,) = tab.make("pdf_to_text", source)
    assert "".join(text.read_text("utf-8").split()) == "「日本語」"
    archived = tab.make("pdf_to_pdfa", source)[-1]
    assert "日本語" in "".join(readers.page_texts(archived)[0].split())
