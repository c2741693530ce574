import math

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageStat

from lembar.hosts.native.completing import finish
from lembar.pdf.operations.compression.target_size import MOST_PASSES, gentlest_fit
from tests.support import documents, readers
from tests.support.compressible import IMAGES, as_shown, image_facts, showing
from tests.support.forms import annotated
from tests.support.pictures import album, colour_difference, photo, similarity
from tests.support.readers import picture
from tests.support.running import run_tool


def size(path):
    return path.stat().st_size


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    return album(tmp_path_factory.mktemp("photos") / "a.pdf", photo(seed=1), photo(seed=2), dpi=90)


@pytest.mark.parametrize("kind", IMAGES)
def test_every_kind_of_image_looks_the_same_afterwards(tmp_path, kind):
    source = showing(tmp_path / "a.pdf", kind)
    result = run_tool("compress_pdf", source).path
    readers.assert_sound(result)
    before, after = as_shown(source, 75), as_shown(result, 75)
    assert colour_difference(before, after) < 2
    assert similarity(before, after) > 0.93
    assert size(result) < size(source) * 0.85


@pytest.mark.parametrize("kind", IMAGES)
def test_lossless_changes_no_pixel(tmp_path, kind):
    source = showing(tmp_path / "a.pdf", kind, widths=[216])
    result = run_tool("compress_pdf", source, level="lossless").path
    assert as_shown(result, 300) == as_shown(source, 300)


def test_an_image_is_resampled_by_its_largest_size(tmp_path):
    source = showing(tmp_path / "a.pdf", "photo", widths=[72, 216, 36])
    assert image_facts(run_tool("compress_pdf", source).path) == (450, "/DCTDecode")
    assert image_facts(run_tool("compress_pdf", source, level="strong").path)[0] == 288


def test_an_image_that_a_pattern_also_draws_keeps_its_size(tmp_path):
    with documents.editing(source := showing(tmp_path / "a.pdf", "photo")) as pdf:
        page = pdf.pages[0]
        tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 900, "YStep": 600}
        pattern = pdf.make_stream(
            b"900 0 0 600 0 0 cm /Picture Do", BBox=[0, 0, 900, 600], **tiling
        )
        pattern.Resources = pikepdf.Dictionary(XObject=page.Resources.XObject)
        page.Resources.Pattern = pikepdf.Dictionary(Tiles=pattern)
        page.contents_add(b"/Pattern cs /Tiles scn 0 0 1 1 re f")
    assert image_facts(run_tool("compress_pdf", source).path)[0] == 900


@pytest.mark.parametrize("kind", ["bilevel", "bilevel as rgb"])
def test_black_and_white_never_becomes_jpeg(tmp_path, kind):
    result = run_tool("compress_pdf", showing(tmp_path / "a.pdf", kind, widths=[216])).path
    assert image_facts(result)[1] != "/DCTDecode"


def test_a_file_that_would_not_shrink_comes_back_as_it_was(tmp_path):
    once = run_tool("compress_pdf", documents.numbered(tmp_path / "a.pdf")).path
    again = run_tool("compress_pdf", once)
    assert again.codes == {"already_small"}
    assert again.path.read_bytes() == once.read_bytes()


def test_text_and_structure_are_untouched(tmp_path):
    book, form = documents.book(tmp_path / "a.pdf"), documents.form(tmp_path / "b.pdf", 2)
    new_book, new_form = run_tool("compress_pdf", book, form, level="strong").paths
    assert size(new_book) < size(book)
    for read in (readers.page_texts, readers.bookmarks, readers.links):
        assert read(new_book) == read(book)
    assert readers.field_values(new_form) == readers.field_values(form)


def test_duplicates_merge_and_what_is_unused_goes(tmp_path):
    source = documents.album(tmp_path / "a.pdf", pages=3)
    with (
        documents.editing(source) as pdf,
        pikepdf.open(documents.album(tmp_path / "b.pdf")) as twin,
    ):
        del pdf.pages[1:]
        pdf.pages.append(twin.pages[0])
        pdf.pages[1].Resources = pdf.copy_foreign(twin.make_indirect(twin.pages[0].Resources))
        pdf.save(source := tmp_path / "both.pdf")
    result = run_tool("compress_pdf", source, level="lossless").path
    assert size(result) < 33_000, "one picture is 30 kB"
    assert picture(result, 2).tobytes() == picture(source, 2).tobytes()


def test_layers_of_one_name_stay_apart(tmp_path):
    with documents.editing(source := documents.numbered(tmp_path / "a.pdf", 2)) as pdf:
        layer = {"/Type": pikepdf.Name.OCG, "/Name": "Notes"}
        layers = [pdf.make_indirect(pikepdf.Dictionary(layer)) for _page in pdf.pages]
        pdf.Root.OCProperties = {"/OCGs": layers, "/D": {"/OFF": layers[1:]}}
        for page, own in zip(pdf.pages, layers, strict=True):
            page.Resources = {"/Properties": {"/Own": own}}
            page.Contents = pdf.make_stream(b"/OC /Own BDC 0 0 50 50 re f EMC")
    result = run_tool("compress_pdf", source).path
    assert [picture(result, page).getextrema()[0][0] for page in (1, 2)] == [0, 255]


def test_a_design_programs_private_copy_goes_with_a_notice(tmp_path):
    with documents.editing(source := documents.numbered(tmp_path / "a.pdf")) as pdf:
        pdf.pages[0].PieceInfo = {"/Illustrator": {"/Private": pdf.make_stream(b"layers " * 99)}}
    result = run_tool("compress_pdf", source)
    assert result.codes == {"editing_data_removed"}
    assert not readers.holds(result.path, "layers")
    assert readers.holds(run_tool("compress_pdf", source, level="lossless").path, "layers")


@pytest.mark.parametrize("target", [40_000, 150_000])
def test_a_target_is_met_with_little_to_spare(photos, target):
    result = run_tool("compress_pdf", photos, target_mb=target / 1e6)
    assert 0.8 * target < size(result.path) <= target
    assert not result.codes


def test_a_missed_target_gives_the_smallest_file_and_says_so(photos):
    result = run_tool("compress_pdf", photos, target_mb=0.001)
    assert result.codes == {"target_not_reached"}
    assert size(result.path) < size(run_tool("compress_pdf", photos, level="strong").path)


@pytest.mark.parametrize("options", [{"target_mb": 50}, {"target_mb": 0.01, "level": "lossless"}])
def test_a_target_loses_nothing_needlessly_or_against_the_level(photos, options):
    result = run_tool("compress_pdf", photos, **options).path
    assert picture(result, dpi=90) == picture(photos, dpi=90)


@given(st.floats(0.5, 8), st.integers(1, 1_000_000))
def test_the_search_fits_whatever_can_fit_in_few_passes(steepness, budget):
    tried = []

    async def attempt(pressure):
        tried.append(int(900_000 * math.exp(-steepness * pressure)))
        return tried[-1], tried[-1]

    found = finish(gentlest_fit(attempt, budget, 1_000_001))
    assert len(tried) <= MOST_PASSES
    assert found <= max(budget, 900_000 * math.exp(-steepness))


def test_greyscale_reaches_images_and_drawings(tmp_path):
    source = showing(tmp_path / "a.pdf", "photo")
    after = picture(run_tool("compress_pdf", source, greyscale=True).path)
    assert ImageStat.Stat(after.convert("HSV")).extrema[1][1] < 8
    assert colour_difference(after, picture(source).convert("L")) < 4


def test_a_mask_with_a_matte_keeps_the_size_of_its_picture(tmp_path):
    result = run_tool("compress_pdf", showing(tmp_path / "a.pdf", "matte"))
    with pikepdf.open(result.path) as pdf:
        image = pdf.pages[0].Resources.XObject.Picture
        assert (image.Width, image.SMask.Width, list(image.SMask.Matte)) == (300, 300, [0, 0, 0])


def test_greyscale_reaches_annotations_even_where_nothing_is_saved(tmp_path):
    source = annotated(tmp_path / "a.pdf", "/Subtype /Square /F 4 /Rect [20 20 90 90] /IC [1 0 0]")
    red, green, blue = readers.picture(
        run_tool("compress_pdf", source, greyscale=True).path
    ).split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()
    assert red.getpixel((50, 150)) < 200


def test_a_scan_is_not_smeared_to_meet_a_target(tmp_path):
    source = album(tmp_path / "a.pdf", photo((1700, 2200)), dpi=200)
    result = run_tool("compress_pdf", source, target_mb=0.002)
    assert result.codes == {"target_not_reached"}
    with pikepdf.open(result.path) as pdf:
        assert [image.Width for image in pdf.pages[0].Resources.XObject.values()] == [850]
