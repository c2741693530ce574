"""Recognised words reach the page model as typed ones do: level, and in a type like their ink."""

import pytest

from tests.support.readers import picture
from tests.support.running import run_tool
from tests.support.scans import drawn, recognised_page, scanned, sentences, word_boxes, write


def words_of(page):
    return {word.text: word for line in page.lines() for word in line.words}


@pytest.fixture(scope="module")
def letter(tmp_path_factory):
    def draw(canvas):
        write(
            canvas,
            ["Spring Newsletter"],
            at=(40, 260),
            font="Helvetica-Bold",
            size=20,
            colour="#b01020",
        )
        write(canvas, sentences(6), at=(40, 230))
        write(canvas, ["Important warning"], at=(40, 120), font="Times-Bold")
        write(canvas, ["kindly remember this"], at=(40, 100), font="Times-Italic")
        write(canvas, ["if item is in list: print it twice"], at=(40, 70), font="Courier")

    return scanned(drawn(tmp_path_factory.mktemp("type") / "a.pdf", draw), tilt=0.6)


def test_family_weight_slant_size_and_colour_come_from_the_ink(letter):
    words = words_of(recognised_page(letter))
    for text, face, size in [
        ("Newsletter", ("Arial", "sans", True, False), 20),
        (sentences(1)[0].split()[1], ("Times New Roman", "serif", False, False), 11),
        ("warning", ("Times New Roman", "serif", True, False), 11),
        ("remember", ("Times New Roman", "serif", False, True), 11),
        ("twice", ("Courier New", "mono", False, False), 11),
    ]:
        assert words[text].text_run.typeface == face
        assert words[text].size == pytest.approx(size, rel=0.03)
    assert len({round(it.size, 1) for it in words.values()}) == 2
    assert words["Newsletter"].text_run.colour == pytest.approx((0.69, 0.06, 0.13), abs=0.12)
    assert words["warning"].text_run.colour == (0, 0, 0)
    assert 80 < words["warning"].text_run.confidence < 100


def test_a_scan_that_was_recognised_before_gets_its_type_too(letter, monkeypatch):
    searchable = run_tool("ocr_pdf", letter).path
    monkeypatch.delattr("lembar.hosts.native.services.ocr.start")
    page = recognised_page(searchable)
    assert words_of(page)["warning"].text_run.typeface == ("Times New Roman", "serif", True, False)
    assert " ".join(it.text for it in page.lines()).count("warning") == 1


@pytest.mark.parametrize(
    ("font", "lines", "face"),
    [
        ("Helvetica", ["1,204.50 2,310.00 7,905.25"] * 6 + ["Total amount due"], ("sans", False)),
        ("Helvetica", [it.upper() for it in sentences(6, 5)], ("sans", False)),
        ("Courier", sentences(6, 5), ("mono", False)),
        ("Times-Bold", sentences(2, 4), ("serif", True)),
    ],
    ids=["figures are no typewriter", "capitals are not bold", "typewriter", "all bold"],
)
def test_a_page_in_one_type_has_one(tmp_path, font, lines, face):
    page = recognised_page(
        scanned(drawn(tmp_path / "a.pdf", lambda it: write(it, lines, font=font)))
    )
    assert {it.text_run.typeface[1:3] for it in words_of(page).values()} == {face}


def test_bullets_begin_the_items_of_a_list(tmp_path):
    def draw(canvas):
        write(canvas, sentences(3), at=(40, 270))
        write(canvas, sentences(3, 4), at=(70, 200))
        for item in range(3):
            canvas.circle(55, 203 - 15.4 * item, 1.6, stroke=0, fill=1)

    page = recognised_page(scanned(drawn(tmp_path / "a.pdf", draw)))
    assert [it.text for it in page.blocks if it.role == "item"] == [
        f"• {it}" for it in sentences(3, 4)
    ]


@pytest.mark.parametrize("tilt", [0.6, -2.4, 90.6, 180])
def test_a_ruled_table_is_level_and_upright(tmp_path, tilt):
    rows = [
        ["Coffee beans", "12", "840.00"],
        ["Paper cups", "7", "99.50"],
        ["Delivery", "1", "25.00"],
    ]

    def draw(canvas):
        write(canvas, sentences(3), at=(40, 270))
        canvas.setLineWidth(0.6)
        canvas.grid([40, 220, 290, 380], [200, 176, 152, 128])
        for x, column in zip((46, 226, 296), zip(*rows, strict=True), strict=True):
            for y, text in zip((184, 160, 136), column, strict=True):
                write(canvas, [text], at=(x, y), font="Helvetica")

    page = recognised_page(scanned(drawn(tmp_path / "a.pdf", draw), tilt=tilt), illustrated=False)
    (table,) = page.tables()
    assert [
        [" ".join(it.text for it in cell.lines) for cell in row] for row in table.rows()
    ] == rows
    assert all(all(cell.borders) for cell in table.cells)
    assert len(page.artwork.rules) == 8
    assert (page.frame.page.width, page.frame.page.height) == pytest.approx((420, 300), abs=5)
    assert table.xs == pytest.approx([40, 220, 290, 380], abs=3)
    for row in table.rows():
        baselines = [cell.lines[0].baseline for cell in row]
        assert max(baselines) - min(baselines) < 0.75


def test_large_letters_and_dashes_are_no_rules(tmp_path):
    def draw(canvas):
        write(canvas, ["THE HILL"], at=(40, 220), font="Helvetica", size=60)
        write(canvas, ["budget — review — notice", *sentences(4)], at=(40, 170))

    page = recognised_page(scanned(drawn(tmp_path / "a.pdf", draw)))
    assert (page.artwork.rules, page.artwork.fills) == ([], [])
    assert "HILL" in words_of(page)


def test_a_word_is_redacted_where_it_lies_on_a_tilted_scan(tmp_path):
    def draw(canvas):
        write(canvas, sentences(5))
        write(canvas, ["Jiggly"], at=(330, 60), size=14)

    page = drawn(tmp_path / "a.pdf", draw)
    ((left, top, right, bottom),) = (box for text, box in word_boxes(page) if text == "Jiggly")
    result = run_tool("redact_pdf", scanned(page, tilt=3), terms=["Jiggly"])
    level = picture(result.path, dpi=72).convert("L").rotate(-3, fillcolor=255)
    assert level.crop((left + 1, top + 1, right - 1, bottom)).getextrema()[1] < 40
    assert level.crop((left - 40, top - 20, left - 12, bottom + 20)).getextrema()[0] > 230
