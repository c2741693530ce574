import pikepdf
import pytest
from pikepdf import Name

from lembar.base.errors import InvalidInput
from tests.support.documents import book, editing, form, numbered
from tests.support.marked_pages import BLUE, RED, SPOT, awkward, colour_box, spotted
from tests.support.readers import assert_sound, bookmarks, field_values, links, page_texts, picture
from tests.support.running import ask, run_tool

MOVERS = [
    ("resize_pages", {"paper": "a5", "margin": "1cm"}),
    ("n_up_pdf", {"per_sheet": 4}),
    ("make_booklet", {}),
    ("halve_pages", {}),
]


def sizes(path):
    """As seen, in whole points."""
    with pikepdf.open(path) as pdf:
        boxes = [(pikepdf.Rectangle(page.cropbox), page.get("/Rotate", 0)) for page in pdf.pages]
    return [(round(b.width), round(b.height))[:: -1 if turn % 180 else 1] for b, turn in boxes]


def numbers(path):
    """The page numbers on each sheet, in the order that they are read."""
    return ["".join(filter(str.isdigit, text)) for text in page_texts(path)]


def annotate(path, make):
    with editing(path) as pdf:
        for page in pdf.pages:
            page.Annots = [pdf.make_indirect({"/Type": Name.Annot, "/F": 4, **make(pdf, page)})]
    return path


def blue_corner(pdf, _page):
    """A stamp on the spot that paints one of its corners, so that a wrong turn shows."""
    look = pdf.make_stream(b"0 0 1 rg 0 0 30 10 re f", Subtype=Name.Form, BBox=[0, 0, 80, 40])
    return {"/Subtype": Name.Stamp, "/Rect": SPOT, "/AP": {"/N": look}}


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(("tool", "options"), MOVERS)
def test_an_annotation_moves_and_turns_with_its_content(tmp_path, tool, options, rotation):
    annotated = annotate(spotted(tmp_path / "a.pdf", [rotation]), blue_corner)
    painted = awkward(tmp_path / "b.pdf", b"0 0 1 rg 200 1000 30 10 re f", [rotation])
    page = 2 if tool == "halve_pages" and rotation in (90, 180) else 1
    found, expected = (
        colour_box(picture(run_tool(tool, source, **options).path, page), BLUE)
        for source in (annotated, painted)
    )
    assert expected
    assert found == pytest.approx(expected, abs=1.5)


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(("tool", "options"), MOVERS[:3])
def test_quad_points_ink_and_destinations_move_too(tmp_path, tool, options, rotation):
    x0, y0, x1, y1 = SPOT

    def link(_pdf, page):
        return {
            "/Subtype": Name.Link,
            "/Rect": SPOT,
            "/Border": [0, 0, 0],
            "/QuadPoints": [x0, y1, x1, y1, x0, y0, x1, y0],
            "/InkList": [[x0, y0, x1, y1]],
            "/Dest": [page.obj, Name.XYZ, (x0 + x1) / 2, (y0 + y1) / 2, None],
        }

    result = run_tool(tool, annotate(spotted(tmp_path / "a.pdf", [rotation]), link), **options).path
    with editing(result) as pdf:
        pdf.pages[0].Rotate = 0
        moved = pdf.pages[0].Annots[0]
        shapes = [list(map(float, it)) for it in (moved.Rect, moved.QuadPoints, moved.InkList[0])]
        target = [float(moved.Dest[2]), float(moved.Dest[3])]
    image = picture(result)
    left, top, right, bottom = colour_box(image, RED)
    spot = left, image.height - bottom, right, image.height - top
    for shape in shapes:
        xs, ys = shape[::2], shape[1::2]
        assert (min(xs), min(ys), max(xs), max(ys)) == pytest.approx(spot, abs=2)
    assert target == pytest.approx([(left + right) / 2, (spot[1] + spot[3]) / 2], abs=2)


@pytest.mark.parametrize(
    ("tool", "options", "homes"),
    [
        ("resize_pages", {"pages": "2-3"}, [0, 1, 2, 3]),
        ("n_up_pdf", {}, [0, 0, 1, 1]),
        ("make_booklet", {}, [0, 1, 1, 0]),
        ("halve_pages", {"pages": "2-"}, [0, 1, 3, 5]),
    ],
)
def test_bookmarks_and_links_lead_to_where_their_pages_went(tmp_path, tool, options, homes):
    result = run_tool(tool, book(tmp_path / "a.pdf"), **options).path
    assert_sound(result)
    assert [page for _depth, _title, page in bookmarks(result)] == homes
    assert sorted(links(result)) == sorted(zip(homes, homes[1:] + homes[:1], strict=True))


def test_a_named_destination_goes_to_the_half_that_it_is_in(tmp_path):
    with editing(source := numbered(tmp_path / "a.pdf", 1)) as pdf:
        place = {"/D": [pdf.pages[0].obj, Name.XYZ, 400, 500, 0]}
        pdf.Root.Names = {"/Dests": {"/Names": ["right", place]}}
        pdf.pages[0].Annots = [{"/Subtype": Name.Link, "/Rect": [250, 0, 320, 9], "/Dest": "right"}]
    assert links(run_tool("halve_pages", source).path) == [(0, 1), (1, 1)]


def test_fields_stay_fields_and_their_text_turns_and_scales(tmp_path):
    with editing(source := form(tmp_path / "a.pdf", 2)) as pdf:
        pdf.pages[0].Rotate = 90
        pdf.pages[0].Annots[0].DA = "/Helv 10 Tf 0 g"
        width = pikepdf.Rectangle(pdf.pages[0].Annots[0].Rect).width
    result = run_tool("n_up_pdf", source).path
    assert field_values(result) == field_values(source)
    with pikepdf.open(result) as pdf:
        widget = pdf.pages[0].Annots[0]
        scale = pikepdf.Rectangle(widget.Rect).height / width
        assert (pdf.pages[0].obj, 270) == (widget.P, widget.MK.R)
        assert float(str(widget.DA).split()[1]) == pytest.approx(10 * scale, abs=0.05)


def test_an_annotation_that_pages_share_goes_with_each(tmp_path):
    with editing(source := spotted(tmp_path / "a.pdf", [0, 0])) as pdf:
        shared = pdf.make_indirect([pdf.make_indirect(blue_corner(pdf, None))])
        pdf.pages[0].Annots = pdf.pages[1].Annots = shared
    with pikepdf.open(run_tool("n_up_pdf", source).path) as pdf:
        first, second = (annotation.Rect for annotation in pdf.pages[0].Annots)
        assert first[1] == second[1]
        assert first[2] < 421 < second[0]


@pytest.mark.parametrize(("tool", "options"), MOVERS[:2])
def test_what_was_cropped_away_stays_out_of_sight(tmp_path, tool, options):
    with editing(source := annotate(spotted(tmp_path / "a.pdf", [0]), blue_corner)) as pdf:
        pdf.pages[0].CropBox = [150, 800, 650, 990]
    image = picture(run_tool(tool, source, orientation="portrait", **options).path)
    assert colour_box(image, RED) is colour_box(image, BLUE) is None


def tagged(path):
    with editing(awkward(path, b"/P <</MCID 0>> BDC 200 1000 80 40 re f EMC", [0, 0])) as pdf:
        root = pdf.Root.StructTreeRoot = pdf.make_indirect({"/Type": Name.StructTreeRoot})
        figure = {"/S": Name.Figure, "/P": root, "/K": 0, "/A": {"/O": Name.Layout, "/BBox": SPOT}}
        root.K = [pdf.make_indirect({**figure, "/Pg": page.obj}) for page in pdf.pages]
        root.ParentTree = {"/Nums": [0, [root.K[0]], 1, [root.K[1]]]}
        pdf.pages[0].StructParents, pdf.pages[1].StructParents = 0, 1
        pdf.Root.PageLabels = {"/Nums": [0, {"/S": Name.r}]}
    return path


def test_tags_point_into_the_pages_on_a_sheet(tmp_path):
    result = run_tool("n_up_pdf", tagged(tmp_path / "a.pdf"))
    assert result.codes == {"page_labels_removed"}
    with pikepdf.open(result.path) as pdf:
        figures = pdf.Root.StructTreeRoot.K
        for key, figure in enumerate(figures):
            (content,) = figure.K
            assert (content.MCID, content.Stm.StructParents) == (0, key)
            assert content.Pg == pdf.pages[0].obj
            assert content.Stm in list(pdf.pages[0].Resources.XObject.values())
        assert figures[0].A[0].BBox[2] < 421 < figures[1].A[0].BBox[0]


def test_halving_says_what_did_not_follow(tmp_path):
    codes = run_tool("halve_pages", tagged(tmp_path / "a.pdf")).codes
    assert codes == {"page_labels_removed"}


@pytest.mark.parametrize(
    ("options", "upright", "sideways"),
    [
        ({}, (595, 842), (842, 595)),
        ({"paper": "letter", "orientation": "portrait"}, (612, 792), (612, 792)),
        ({"width": "4in", "height": "2,54 cm"}, (288, 72), (288, 72)),
    ],
)
def test_resizing_gives_the_paper_asked_for(tmp_path, options, upright, sideways):
    result = run_tool("resize_pages", awkward(tmp_path / "a.pdf"), **options).path
    assert sizes(result) == [upright, sideways] * 2


def test_a_pattern_is_resized_with_the_page(tmp_path):
    def patterned(pdf):
        settings = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 2000, "YStep": 2000}
        tile = b"1 0 0 rg 200 1000 80 40 re f"
        return pdf.make_stream(tile, BBox=[0, 0, 2000, 2000], Resources={}, **settings)

    source = awkward(tmp_path / "a.pdf", b"/Pattern cs /P scn 0 0 900 1200 re f", [0])
    with editing(source) as pdf:
        pdf.pages[0].Resources = {"/Pattern": {"/P": patterned(pdf)}}
    found, expected = (
        colour_box(picture(run_tool("resize_pages", it, paper="a5").path), RED)
        for it in (source, spotted(tmp_path / "b.pdf", [0]))
    )
    assert found == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(
    ("per_sheet", "size", "sheets"),
    [(2, (842, 595), 4), (4, (595, 842), 2), (6, (842, 595), 2), (16, (595, 842), 1)],
)
def test_sheets_turn_to_show_pages_largest(tmp_path, per_sheet, size, sheets):
    result = run_tool("n_up_pdf", numbered(tmp_path / "a.pdf", 7), per_sheet=per_sheet, border=True)
    assert sizes(result.path) == [size] * sheets
    assert sorted("".join(numbers(result.path))) == list("1234567")


@pytest.mark.parametrize(
    ("order", "quarter"), [("across", (1, 0)), ("down", (0, 1)), ("right_to_left", (0, 0))]
)
def test_the_order_of_pages_on_a_sheet(tmp_path, order, quarter):
    with editing(source := spotted(tmp_path / "a.pdf", [0, 0])) as pdf:
        del pdf.pages[0].Contents
    image = picture(run_tool("n_up_pdf", source, per_sheet=4, order=order).path)
    left, top, _right, _bottom = colour_box(image, RED)
    assert (2 * left // image.width, 2 * top // image.height) == quarter


@pytest.mark.parametrize(
    ("count", "options", "sides"),
    [
        (7, {}, ["1", "27", "63", "45"]),
        (8, {"binding": "right"}, ["18", "72", "36", "54"]),
        (9, {"sheets_per_signature": 1}, ["41", "23", "85", "67", "9", ""]),
    ],
)
def test_booklets_fold_into_reading_order(tmp_path, count, options, sides):
    result = run_tool("make_booklet", numbered(tmp_path / "a.pdf", count), **options).path
    assert numbers(result) == sides


@pytest.mark.parametrize(
    ("options", "spotted_halves"),
    [
        ({}, [1, 4, 6, 7]),
        ({"right_to_left": True}, [2, 3, 5, 8]),
        ({"direction": "top_bottom"}, [1, 3, 6, 8]),
    ],
)
def test_pages_are_halved_as_they_are_seen(tmp_path, options, spotted_halves):
    result = run_tool("halve_pages", spotted(tmp_path / "a.pdf"), **options).path
    assert [n for n in range(1, 9) if colour_box(picture(result, n, 18), RED)] == spotted_halves


def test_margins_are_cut_from_the_sides_that_are_seen(tmp_path):
    source = spotted(tmp_path / "a.pdf")
    result = run_tool("crop_pages", source, top=0.5, left="10pt", right="2,54 cm", unit="in")
    assert not result.codes
    assert sizes(result.path) == [(418, 614), (568, 464)] * 2
    for page in range(1, 5):
        left, top, *_far_corner = colour_box(picture(source, page), RED)
        moved = colour_box(picture(result.path, page), RED)
        assert moved[:2] == pytest.approx((left - 10, top - 36), abs=1)


def test_trimming_keeps_the_ink_and_leaves_blank_pages(tmp_path):
    with editing(source := spotted(tmp_path / "a.pdf", [0, 90, 0])) as pdf:
        del pdf.pages[2].Contents
    result = run_tool("crop_pages", source, mode="content", padding="10pt")
    assert result.codes == {"blank_pages_not_cropped"}
    assert sum(sizes(result.path), ()) == pytest.approx((100, 60, 60, 100, 500, 650), abs=3)
    shown = ask("crop_pages", "kept_box", source, mode="content", padding="10pt", page=0)
    assert shown == pytest.approx({"left": 40, "top": 100, "width": 100, "height": 60}, abs=3)


@pytest.mark.parametrize(
    ("tool", "options"),
    [*MOVERS[:3], ("halve_pages", {"right_to_left": True}), ("add_page_numbers", {})],
)
def test_a_preview_is_that_page_of_the_result(tmp_path, tool, options):
    source = form(tmp_path / "a.pdf", 5)
    whole, preview = (run_tool(tool, source, preview_page=n, **options).path for n in (None, 1))
    assert picture(preview, 2).tobytes() == picture(whole, 2).tobytes()
    assert len(sizes(preview)) == len(sizes(whole))
    assert page_texts(preview)[0] == ""


@pytest.mark.parametrize(
    ("tool", "options", "at_fault"),
    [
        ("crop_pages", {}, "top"),
        ("crop_pages", {"left": "15cm", "right": "15cm"}, "left"),
        ("crop_pages", {"top": "a bit"}, "top"),
        ("resize_pages", {"width": "10cm"}, "height"),
        ("resize_pages", {"width": "900cm", "height": "10cm"}, "width"),
        ("resize_pages", {"margin": "11cm"}, "margin"),
        ("n_up_pdf", {"per_sheet": 16, "margin": "6cm"}, "margin"),
        ("make_booklet", {"margin": "8cm"}, "margin"),
    ],
)
def test_a_mistake_names_its_option(tmp_path, tool, options, at_fault):
    with pytest.raises(InvalidInput) as mistake:
        run_tool(tool, numbered(tmp_path / "a.pdf", 1), **options)
    assert mistake.value.option == at_fault
