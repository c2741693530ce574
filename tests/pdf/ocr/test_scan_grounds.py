"""Words are read whatever the light, and whatever they are printed on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from lembar.pdf.graphics.pixels.components import Components
from lembar.pdf.operations.ocr.baselines import misplaced_words, refitted
from lembar.pdf.operations.ocr.ink import PreparedScan, ink_of
from lembar.pdf.operations.ocr.lighting import Lighting
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.scans import drawn, recall, scanned, sentences, write

LINES = sentences(10, 8)


def lit(places, levels):
    def change(sheet):
        light = np.interp(np.linspace(0, 1, sheet.width), places, levels)
        return Image.fromarray((np.asarray(sheet) * light[:, None]).astype(np.uint8))

    return change


def share_read(scan, lines=LINES):
    return recall(page_texts(run_tool("ocr_pdf", scan).path)[0], " ".join(lines).split())


@pytest.mark.parametrize(
    "light",
    [lit((0, 1), (0.27, 0.97)), lit((0.4, 0.47), (0.4, 0.95)), lit((0.4, 0.405), (0.45, 0.95))],
    ids=["fading", "soft edge", "hard edge"],
)
def test_a_page_in_shadow_is_read(tmp_path, light):
    page = drawn(tmp_path / "a.pdf", lambda canvas: write(canvas, LINES))
    assert share_read(scanned(page, light, tilt=1)) >= 0.97


@pytest.mark.parametrize(
    ("paper", "ink"),
    [("navy", "white"), ("black", "yellow"), ("tomato", "black"), ("teal", "white")],
)
def test_a_coloured_page_is_read(tmp_path, paper, ink):
    def draw(canvas):
        canvas.setFillColor(paper)
        canvas.rect(0, 0, 420, 300, stroke=0, fill=1)
        write(canvas, LINES, colour=ink)

    assert share_read(scanned(drawn(tmp_path / "a.pdf", draw))) >= 0.98


def test_dark_and_tinted_bands_are_read_with_the_rest(tmp_path):
    def draw(canvas):
        write(canvas, LINES[:4], at=(40, 270))
        for at, (ground, ink) in enumerate(
            [("navy", "white"), ("grey", "black"), ("orange", "white")]
        ):
            canvas.setFillColor(ground)
            canvas.rect(30, 170 - 50 * at, 380, 40, stroke=0, fill=1)
            write(canvas, LINES[4 + 2 * at :][:2], at=(40, 194 - 50 * at), colour=ink)

    assert share_read(scanned(drawn(tmp_path / "a.pdf", draw), tilt=-0.7)) >= 0.98


def test_pale_print_and_lone_numbers_are_read_and_a_tick_is_not(tmp_path):
    def draw(canvas):
        write(canvas, LINES[:6], at=(70, 270))
        write(canvas, ["annual budget review"], at=(70, 120), colour="#b4b4b4")
        write(canvas, ["7"], at=(380, 20))
        write(canvas, ["4"], at=(30, 60), font="ZapfDingbats")

    text = page_texts(run_tool("ocr_pdf", scanned(drawn(tmp_path / "a.pdf", draw))).path)[0]
    assert text.split()[48:] == ["annual", "budget", "review", "7"]


@given(arrays(np.bool_, array_shapes(min_dims=2, max_dims=2, max_side=12)))
def test_components_are_those_of_a_plain_flood(mask):
    spare, expected = set(map(tuple, np.argwhere(mask).tolist())), set()
    while spare:
        reached = [spare.pop()]
        for y, x in reached:
            near = {(y + down, x + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            reached += near & spare
            spare -= near
        expected.add(frozenset(reached))
    parts = Components(mask)
    corners = np.stack([parts.top, parts.left], 1)
    found = [np.argwhere(parts.cut_out(at)) + corners[at] for at in range(len(parts))]
    assert {frozenset(map(tuple, it.tolist())) for it in found} == expected
    assert parts.area.tolist() == parts.area_in(mask).tolist() == list(map(len, found))


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=90)))
def test_any_small_picture_can_be_taken_apart(grey):
    colours = np.ascontiguousarray(np.stack([grey] * 3 + [np.full_like(grey, 255)], 2))
    lighting = Lighting(colours)
    prepared = PreparedScan(lighting.evened(grey))
    assert prepared.print.shape == grey.shape
    for left, top, right, bottom in ink_of(prepared, lighting.whitened(colours), []).pictures:
        assert 0 <= left < right <= grey.shape[1]
        assert 0 <= top < bottom <= len(grey)


def test_cells_that_were_joined_in_one_line_get_their_own_baselines():
    page = np.full((120, 900), 255, np.uint8)
    places = {"left": (20, 30, 200, 60), "near": (400, 37, 560, 67), "far": (700, 70, 860, 100)}
    for left, top, right, bottom in places.values():
        page[top:bottom, left:right:3] = 0
    words = {text: ScannedWord(text, place, 95) for text, place in places.items()}
    joined = ScannedLine((20, 62, 860, 62), 40, list(words.values()))
    assert [it.baseline[1] for it in refitted(joined, page)][:2] == [60, 67]
    assert misplaced_words([joined]) == [words["far"]]

    level = ScannedLine(
        (20, 60, 860, 60), 40, [words["left"], ScannedWord("gypsy", (700, 30, 860, 69), 95)]
    )
    assert (refitted(level, page), misplaced_words([level])) == ([level], [])
