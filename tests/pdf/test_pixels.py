"""The image processing, against Pillow and against plain loops."""

import io
import math
import re
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter, ImageOps

from lembar.pdf.graphics.images.png import DeflatedRows, write_png
from lembar.pdf.graphics.pixels import colour, morphology, resampling, warping
from lembar.pdf.graphics.pixels.homography import Homography
from lembar.pdf.graphics.pixels.paper import ink_mask
from lembar.pdf.graphics.pixels.png_filters import filtered_rows
from lembar.pdf.graphics.pixels.quadrilaterals import best_quadrilateral
from lembar.pdf.graphics.pixels.similarity import differing_cells, structural_similarity
from lembar.pdf.graphics.pixels.skew import skew_of, thin_ink
from site_src.generator.settings import PROJECT

quickly = settings(max_examples=40, derandomize=True, deadline=None)
sides = st.integers(1, 70)
sizes = st.tuples(sides, sides)


def noise(size, channels=1, seed=0):
    shape = (size[1], size[0], 4) if channels == 4 else size[::-1]
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def plane_by_plane(pixels, change):
    planes = [pixels] if pixels.ndim == 2 else pixels.transpose(2, 0, 1)
    return np.dstack([change(Image.fromarray(it)) for it in planes]).reshape(-1)


def area_means(plane, size):
    """Each pixel is split until the new pixels cover whole parts."""
    (height, width), (columns, rows) = plane.shape, size
    plane = plane.repeat(rows, 0).reshape(rows, height, width).mean(1)
    return plane.repeat(columns, 1).reshape(rows, columns, width).mean(2)


@quickly
@given(sizes, sizes)
def test_a_smaller_picture_has_the_mean_of_each_area(one, other):
    size, grey = tuple(map(min, one, other)), noise(one)
    assert np.abs(resampling.resized(grey, size) - area_means(grey, size)).max() <= 2.5


def test_a_few_dark_rows_still_count_in_a_far_smaller_picture():
    grey = np.full((3000, 9), 255, np.uint8)
    grey[5::12] = 0
    assert resampling.resized(grey, (1, 1))[0, 0] == pytest.approx(255 * 11 / 12, abs=1.5)


@quickly
@given(sizes, sizes, st.sampled_from([1, 4]))
def test_a_larger_picture_is_interpolated(one, other, channels):
    size, pixels = tuple(map(max, one, other)), noise(one, channels)
    expected = plane_by_plane(pixels, lambda it: it.resize(size, Image.BILINEAR))
    assert np.abs(resampling.resized(pixels, size).ravel() - expected.astype(int)).max() <= 2


@quickly
@given(sizes, sizes)
def test_what_is_transparent_gives_no_colour_to_a_smaller_picture(one, other):
    size, rgba = tuple(map(min, one, other)), noise(one, 4)
    rgba[..., 3] |= 1
    small, alpha = resampling.resized_by_alpha(rgba, size), rgba[..., 3].astype(float)
    expected = area_means(rgba[..., 1] * alpha, size) / area_means(alpha, size)
    assert np.abs(small[..., 1] - expected).max() <= 0.6
    assert np.abs(small[..., 3] - area_means(alpha, size)).max() <= 1


@pytest.mark.parametrize("channels", [1, 4])
@pytest.mark.parametrize(
    "corners",
    [
        [(40, 30), (380, 10), (390, 280), (15, 260)],
        [(-300, -200), (700, -40), (640, 500), (-60, 400)],
    ],
)
def test_a_warp_matches_pillows_inside_the_picture_and_beyond_it(corners, channels):
    pixels = resampling.resized(noise((100, 75), channels), (400, 300))
    lens = Homography.onto(corners, (600, 420))
    expected = plane_by_plane(
        pixels,
        lambda it: it.transform(
            (600, 420), Image.PERSPECTIVE, lens[:8], Image.BILINEAR, fillcolor=255
        ),
    )
    errors = np.abs(warping.warped(pixels, (600, 420), lens).ravel() - expected.astype(int))
    assert np.mean(errors > 4) < 0.0005, "only pixels on the very edge may fall the other way"
    assert errors.mean() < 1


def test_one_pixel_can_be_warped():
    lens = Homography.onto([(0, 0), (1, 0), (1, 1), (0, 1)], (3, 2))
    assert warping.warped(np.full((1, 1), 7, np.uint8), (3, 2), lens).tolist() == [[7] * 3] * 2


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_exif_orientation_is_undone(orientation):
    image = Image.fromarray(rgba := noise((5, 3), 4))
    image.getexif()[0x0112] = orientation
    assert np.array_equal(warping.uprighted(rgba, orientation), ImageOps.exif_transpose(image))


@quickly
@given(sizes, st.integers(1, 6), st.sampled_from([1, 4]))
def test_dilating_and_eroding_match_pillows_rank_filters(size, radius, channels):
    pixels = noise(size, channels)
    for ours, theirs in (
        (morphology.dilated, ImageFilter.MaxFilter(2 * radius + 1)),
        (morphology.eroded, ImageFilter.MinFilter(2 * radius + 1)),
    ):
        expected = plane_by_plane(pixels, lambda it, rank=theirs: it.filter(rank))
        assert np.array_equal(ours(pixels, radius).ravel(), expected)


@quickly
@given(sizes, st.integers(0, 99))
def test_a_flood_reaches_what_a_search_does(size, seed):
    grey, within, seeds = (noise(size, seed=seed + it) for it in range(3))
    grey, within, seeds = grey // 8 + 100, within > 40, seeds < 3
    reached = {tuple(it) for it in np.argwhere(seeds & within).tolist()}
    waiting = list(reached)
    for y, x in waiting:
        for near in {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} - reached:
            is_open = 0 <= near[0] < size[1] and 0 <= near[1] < size[0] and within[near]
            if is_open and abs(int(grey[near]) - int(grey[y, x])) <= grey[y, x] / 8:
                reached.add(near)
                waiting.append(near)
    flood = morphology.flooded(grey, seeds, within, 1 / 8)
    assert {tuple(it) for it in np.argwhere(flood).tolist()} == reached


def test_colours_are_laid_on_white_and_turned_grey_as_pillow_does():
    image = Image.fromarray(rgba := noise((40, 30), 4))
    laid = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    assert np.abs(colour.on_white(rgba) - np.array(laid, int)).max() <= 1
    assert np.abs(colour.in_grey(rgba) - np.array(image.convert("L"), int)).max() <= 1


def test_a_hole_is_filled_from_its_own_surroundings():
    rgba = np.full((64, 64, 4), (200, 40, 40, 255), np.uint8)
    rgba[:, 32:, :3] = 40, 40, 200
    rgba[20:30, 5:15] = 0
    assert np.abs(colour.inpainted(rgba)[25, 10] - np.array([200, 40, 40, 255])).max() <= 3


@quickly
@given(sizes, st.sampled_from([2, 3, 16, 17, 256, 5000]), st.booleans(), st.booleans())
def test_a_png_holds_exactly_its_pixels_in_the_fewest_bits(size, colours, is_grey, keep_alpha):
    palette = noise((colours, 1), 4)[0]
    if is_grey:
        palette[:, :3] = palette[:, :1] if colours > 2 else [[0], [255]]
    rgba = palette[np.random.default_rng(1).integers(colours, size=size[::-1])]
    rows = filtered_rows(rgba, keep_alpha=keep_alpha)
    png = write_png(
        DeflatedRows(*size, rows.channels, rows.bits, zlib.compress(rows.data), rows.palette)
    )
    seen = np.array(Image.open(io.BytesIO(png)).convert("RGBA" if keep_alpha else "RGB"))
    assert np.array_equal(seen, rgba[..., : seen.shape[2]])
    if not keep_alpha and colours <= 256:
        needed = 8 if is_grey and colours > 2 else 2 ** math.ceil(math.log2(math.log2(colours)))
        assert (rows.channels, rows.bits <= needed) == (1, True)


@pytest.mark.parametrize("colours", [200, 60_000])
def test_a_png_is_whole_across_strips(colours):
    rgba = noise((colours, 1), 4)[0][np.random.default_rng(1).integers(colours, size=(300, 400))]
    rows = filtered_rows(rgba, keep_alpha=False)
    png = write_png(
        DeflatedRows(400, 300, rows.channels, 8, zlib.compress(rows.data), rows.palette)
    )
    assert np.array_equal(Image.open(io.BytesIO(png)).convert("RGB"), rgba[..., :3])


def test_ssim_follows_its_definition():
    one = noise((14, 7))
    other = one // 2 + noise((14, 7), seed=1) // 4

    def window(a, b):
        luminance = (2 * a.mean() * b.mean() + 2.55**2) / (a.mean() ** 2 + b.mean() ** 2 + 2.55**2)
        covariance = np.cov(a.ravel(), b.ravel(), bias=True)[0, 1]
        return luminance * (2 * covariance + 7.65**2) / (a.var() + b.var() + 7.65**2)

    expected = np.mean([window(one[:, at : at + 7], other[:, at : at + 7]) for at in (0, 7)])
    assert structural_similarity(one, other, 1) == pytest.approx(expected, abs=1e-4)
    larger = [colour.in_colour(it.repeat(3, 0).repeat(3, 1)) for it in (one, other)]
    assert structural_similarity(*larger, 3) == pytest.approx(expected, abs=1e-4)


def test_a_cell_differs_only_beyond_the_tolerance():
    one = np.full((6, 9, 4), 100, np.uint8)
    other = one.copy()
    other[0, 0, 0], other[5, 8, 2] = 140, 59
    assert np.argwhere(differing_cells(one, other, 4, 40)).tolist() == [[1, 2]]


def test_faint_pencil_is_ink_and_a_shadow_is_not():
    grey = np.tile(np.linspace(240, 160, 400).astype(np.uint8), (101, 1))
    grey[50:53, 20:60] -= 60
    is_ink = ink_mask(grey, 240, 300)
    assert is_ink[50:53, 20:60].all()
    assert is_ink.sum() == 3 * 40


@pytest.mark.parametrize(("degrees", "turns"), [(0, 0), (3.3, 0), (-11.6, 0), (2.1, 1)])
def test_the_skew_of_lines_is_found(degrees, turns):
    page = np.full((900, 700), 255, np.uint8)
    for top in range(150, 750, 24):
        page[top : top + 7, 120:580] = 255 * (noise((460, 1), seed=top) > 150)
    tilted = Image.fromarray(page).rotate(-degrees, Image.BILINEAR, fillcolor=255)
    skew = skew_of(thin_ink(warping.turned(np.array(tilted), turns)))
    assert (skew.degrees, skew.runs_down) == (pytest.approx(degrees, abs=0.1), bool(turns))


@pytest.mark.parametrize("grey", [noise((500, 600)), np.full((1, 1), 255, np.uint8)])
def test_a_page_without_lines_has_no_skew(grey):
    assert skew_of(thin_ink(grey)).degrees == 0


def test_a_sheets_corners_are_found_to_within_a_pixel():
    corners = [(60, 40), (250, 55), (270, 330), (35, 310)]
    lens = Homography.onto(corners, (99, 99)).inverse()
    sheet = warping.warped(np.full((99, 99), 230, np.uint8), (300, 380), lens, outside=60)
    found = best_quadrilateral(colour.in_colour(sheet)).corners
    assert all(min(math.dist(corner, it) for it in found) < 1 for corner in corners)


@pytest.mark.parametrize("size", [(1, 1), (300, 2), (3, 3), (200, 150)])
def test_a_plain_or_tiny_picture_has_no_quadrilateral(size):
    assert best_quadrilateral(np.full((size[1], size[0], 4), 200, np.uint8)) is None


def test_no_part_of_numpy_is_used_that_the_browser_lacks():
    lacking = re.compile(r"\b(np|numpy)\.(random|fft|polynomial|polyfit|linalg\.(?!norm\b))")
    shipped = (path for name in ("lembar", "tools") for path in (PROJECT / name).rglob("*.py"))
    assert [path for path in shipped if lacking.search(path.read_text())] == []
