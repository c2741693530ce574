"""Where paragraphs and items begin and end, and what they run on over."""

from io import BytesIO

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.support.page_layouts import (
    BOLD,
    HEIGHT,
    ITALIC,
    LEFT,
    MORE_PROSE,
    PROSE,
    WIDTH,
    Text,
    blocks_in,
    layouts,
    pdf_of,
    read,
    roles,
    tagged_pdf_of,
    wrapped,
)
from tests.support.running import run_tool

FULL = "The ferry leaves the northern quay at a quarter past six and reaches the island before the"


def lines(*texts, top=130, x=LEFT):
    return [Text(x, top + 14 * at, it) for at, it in enumerate(texts)]


def item(y, marker, words):
    return [Text(LEFT, y, marker), *wrapped(y, words, LEFT + 18, 432)]


def test_a_ragged_line_goes_on_where_space_parts_the_paragraphs():
    ragged = lines(
        FULL,
        "shops have opened, so that those who work there may walk up the hill to see",
        "Mr Hale, who bakes.",
    )
    assert roles([*ragged, *wrapped(190, MORE_PROSE)]) == ["body", "body"]


def test_a_short_line_ends_its_paragraph_even_there():
    tight = lines(FULL, "shops have opened.", "Mr Hale is then at his oven.")
    assert roles([*tight, *wrapped(190, MORE_PROSE)]) == ["body", "body", "body"]


def test_the_lines_of_an_address_stay_apart():
    address = lines("The Harbour Office", "12 North Quay", "Saltby")
    assert len(read([*address, *wrapped(200, PROSE), *wrapped(260, MORE_PROSE)])) == 5


def test_another_face_after_a_sentence_begins_a_paragraph():
    assert len(read([*lines(f"{FULL} day."), *wrapped(144, MORE_PROSE, font=ITALIC)])) == 2
    assert len(read([*lines(FULL), *wrapped(144, MORE_PROSE.lower(), font=ITALIC)])) == 1


def test_text_that_returns_to_the_margin_is_no_part_of_a_bullet():
    bullet = [Text(LEFT, 130, "•"), Text(LEFT + 18, 130, f"{FULL}.")]
    assert roles([*bullet, *wrapped(144, MORE_PROSE)]) == ["item", "body"]
    assert roles([*bullet, *wrapped(144, MORE_PROSE, LEFT + 18, 432)]) == ["item"]


def test_a_typed_sign_is_a_bullet_only_before_a_tab():
    assert roles([*item(130, ">", "Ropes"), *item(144, ">", "Oars")]) == ["item", "item"]
    assert roles(lines("> 12 knots is too fast here")) == ["body"]


def test_a_limit_under_a_line_does_not_cut_its_paragraph():
    page = [
        *lines(FULL, "sum of all the crossings"),
        Text(215, 144, FULL[:56].lower()),
        Text(198, 150, "i=1", size=7),
        *lines("shops.", top=158),
    ]
    ((_role, text),) = read(page)
    assert "crossings i=1 the" in text


@pytest.mark.parametrize("name", ["I. Newton", "V. Smith", "A. Hale"])
def test_an_initial_is_no_number(name):
    assert read(lines(name)) == [("body", name)]
    assert len(read(lines(f"{FULL} day.", f"{name} was on board."))) == 1


@pytest.mark.parametrize("markers", [("I.", "II."), ("IV.", "V."), ("H.", "I."), ("A.", "B.")])
def test_a_capital_in_a_sequence_is(markers):
    assert roles(lines(*(f"{it} Coil the ropes" for it in markers))) == ["item", "item"]


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("well", "known", "well-known"),
        ("evidence", "based", "evidence-based"),
        ("e", "mail", "e-mail"),
        ("exam", "ple", "example"),
        ("well", "ness", "wellness"),
        ("un", "known", "unknown"),
        ("high", "lighted", "highlighted"),
    ],
)
def test_only_a_compound_keeps_its_hyphen(head, tail, word):
    assert read(lines(f"{FULL} {head}-", f"{tail} day."))[0][1] == f"{FULL} {word} day."


def test_a_document_that_breaks_no_words_keeps_every_hyphen():
    plain = [wrapped(130, f"{PROSE} " * 14)] * 3
    assert "salt-laden" in read(lines(f"{FULL} salt-", "laden air."), *plain)[0][1]


def test_the_documents_own_spelling_decides():
    assert "wellbeing" in read(lines(f"{FULL} well-", "being.", "Our wellbeing"))[0][1]


@pytest.mark.parametrize("call", ["7", "6,7"])
def test_a_footnote_does_not_land_in_a_word_that_runs_over_the_page(call):
    first, second = lines(FULL[:-4], f"{FULL.lower()} exam-", top=660)
    note = [Text(LEFT, 716, "7", size=6), Text(LEFT + 5, 720, "As the timetable says.", size=9)]
    page = [first, Text(first.right, 656, call, size=7), second, *note]
    body, footnote = read(page, lines("ple of the day."))
    assert body[1].endswith("example of the day.")
    assert footnote == ("footnote", "As the timetable says.")


def test_small_print_without_a_mark_is_no_footnote():
    assert (
        roles([*wrapped(130, PROSE), Text(LEFT, 720, "7 boats were sold.", size=9)]) == ["body"] * 2
    )


def test_an_item_runs_on_after_a_full_stop_if_the_next_page_keeps_its_indent():
    start = [Text(LEFT, 700, "•"), Text(LEFT + 18, 700, f"{FULL}.")]
    assert (
        roles(start, [*wrapped(130, MORE_PROSE, LEFT + 18, 432), *item(190, "•", "Oars")])
        == ["item"] * 2
    )
    assert roles(start, wrapped(130, MORE_PROSE)) == ["item", "body"]


def test_a_title_at_the_top_of_a_page_continues_nothing():
    start = lines(FULL, FULL.lower(), top=700)
    assert len(read(start, lines("Winter crossings", top=200))) == 2
    assert len(read(start, lines("Winter crossings begin.", top=200))) == 1


def test_a_running_head_over_wide_margins_is_no_part_of_the_text():
    pages = [
        [Text(LEFT, 145, "Ferries of the north"), *wrapped(185, it)] for it in (PROSE, MORE_PROSE)
    ]
    assert [[it.text for it in page.header] for page in layouts(*pages)] == [
        ["Ferries of the north"]
    ] * 2


def with_picture(texts, x):
    canvas = Canvas(file := BytesIO(), (WIDTH, HEIGHT))
    for text in texts:
        canvas.setFont(text.font, text.size)
        canvas.drawString(text.x, HEIGHT - text.y, text.words)
    canvas.drawImage(ImageReader(Image.new("RGB", (8, 8), "teal")), x, HEIGHT - 190, 32, 55)
    canvas.save()
    return [
        text.replace("\t", " ") for role, text in blocks_in(file.getvalue()) if role != "figure"
    ]


def test_a_picture_at_the_side_does_not_cut_a_paragraph():
    assert with_picture(wrapped(130, f"{PROSE} {MORE_PROSE}"), 30) == [f"{PROSE} {MORE_PROSE}"]


def test_lines_go_on_beyond_a_picture_but_columns_do_not():
    pieces = wrapped(0, PROSE, measure=160)
    through = [
        it._replace(x=LEFT + 220 * (at % 2), y=138 + at // 2 * 14) for at, it in enumerate(pieces)
    ]
    columns = [*wrapped(138, PROSE, measure=160), *wrapped(138, MORE_PROSE, LEFT + 220, 160)]
    assert with_picture(through, 245) == [PROSE]
    assert with_picture(columns, 245) == [PROSE, MORE_PROSE]


def markdown_of(tmp_path, page):
    (path := tmp_path / "a.pdf").write_bytes(pdf_of(page))
    text = run_tool("pdf_to_text", path, format="markdown").path.read_text()
    return MarkdownIt().render(text)


def test_an_address_is_one_paragraph_with_line_breaks(tmp_path):
    page = [*lines("The Harbour Office", "12 North Quay", "Saltby"), *wrapped(200, PROSE)]
    assert "<p>The Harbour Office<br />\n12 North Quay<br />\nSaltby</p>" in markdown_of(
        tmp_path, page
    )


def test_a_new_line_inside_an_item_stays_in_the_list(tmp_path):
    page = [*item(130, "•", "Ropes"), *wrapped(144, PROSE, LEFT + 18, 432), *item(200, "•", "Oars")]
    assert f"<li>Ropes<br />\n{PROSE}</li>\n<li>Oars</li>" in markdown_of(tmp_path, page)


@pytest.mark.parametrize(("space", "is_line_break"), [(8, True), (14, False)])
def test_a_break_without_space_is_forced_only_where_a_style_makes_the_space(space, is_line_break):
    tight = [*lines("Timetable."), *wrapped(144, PROSE)]
    (page,) = layouts([*tight, *wrapped(tight[-1].y + 14 + space, MORE_PROSE)])
    assert [it.follows_line_break for it in page.blocks] == [False, is_line_break, False]


def tagged(*elements):
    return blocks_in(tagged_pdf_of(*elements))


def test_tags_decide_roles_and_order():
    found = tagged(
        ("/H2", lines("Winter", top=400)),
        ("/P", [Text(LEFT, 200, "Mind the gap", BOLD)]),
        ("/Formula", lines("2 + 2", top=300)),
        ("/P", wrapped(230, PROSE)),
    )
    assert [role for role, _text in found] == ["heading", "body", "formula", "body"]


def test_a_bold_line_is_still_a_heading_where_the_author_tagged_none():
    found = tagged(("/P", [Text(LEFT, 200, "Winter", BOLD)]), ("/P", wrapped(230, PROSE)))
    assert found[0] == ("heading", "Winter")


def test_tags_hold_a_paragraph_together_over_a_change_of_size():
    assert len(tagged(("/P", [*lines(FULL), Text(LEFT, 150, "Saltby bell rings.", size=15)]))) == 1


def test_tags_for_each_line_are_not_believed():
    assert tagged(*(("/P", [it]) for it in wrapped(130, PROSE))) == [("body", PROSE)]


@pytest.mark.parametrize(("ending", "count"), [("as the board has ruled.", 1), ("7", 2)])
def test_small_print_that_begins_inside_a_line_goes_on_in_the_next(ending, count):
    (first,) = lines(FULL)
    small = [Text(first.right + 3, 130, ending, size=8), Text(LEFT, 143, "Dogs go free.", size=8)]
    assert len(read([first, *small])) == count
