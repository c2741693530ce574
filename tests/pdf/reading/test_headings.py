import pytest

from lembar.pdf.reading.spans import spans_of
from tests.support.page_layouts import (
    BOLD,
    ITALIC,
    LEFT,
    MORE_PROSE,
    PROSE,
    Text,
    layouts,
    read,
    roles,
    wrapped,
)

BLUE = (0.1, 0.3, 0.7)


def between_paragraphs(*lines, below=230):
    return [*wrapped(130, PROSE), *lines, *wrapped(below, MORE_PROSE)]


def centred(y, words, size=18):
    line = Text(0, y, words, BOLD, size)
    return line._replace(x=297 - line.right / 2)


@pytest.mark.parametrize(
    "line",
    [
        Text(LEFT, 205, "Winter crossings", size=15),
        Text(LEFT, 205, "Winter crossings", size=12),
        Text(LEFT, 205, "Winter crossings", BOLD),
        Text(LEFT, 205, "Winter crossings", BOLD, 10),
        Text(LEFT, 205, "Winter crossings", ITALIC),
        Text(LEFT, 205, "Winter crossings", "Times-Roman"),
        Text(LEFT, 205, "Winter crossings", colour=BLUE),
        Text(LEFT, 205, "WINTER CROSSINGS"),
        Text(LEFT, 205, "3.1.2 Winter crossings"),
        Text(LEFT, 205, "2. Winter crossings.", BOLD),
        Text(LEFT, 205, "Winter crossings:", BOLD),
    ],
    ids=str,
)
def test_a_line_that_stands_out_over_prose_is_a_heading(line):
    assert roles(between_paragraphs(line)) == ["body", "heading", "body"]


@pytest.mark.parametrize(
    "line",
    [
        Text(LEFT, 205, "Winter crossings"),
        Text(LEFT, 205, "Do not lean on the rail.", BOLD),
        Text(LEFT, 205, "Dear passengers,", BOLD),
        Text(LEFT, 205, "The boat may be late.", ITALIC),
        Text(LEFT, 205, "Photograph by the author", ITALIC, 9),
        Text(LEFT, 205, "Telephone: 0161 496 0000", BOLD),
        Text(LEFT, 205, "12 March 2021", BOLD),
        Text(LEFT, 205, "Figure 2: The quay", BOLD),
        Text(LEFT, 205, "Winter crossings ........................ 12", BOLD),
        Text(LEFT, 205, "3.1.2 The master may refuse to sail."),
        Text(
            LEFT, 205, "A short voyage, and yet one that nobody who makes it will forget.", size=14
        ),
    ],
    ids=str,
)
def test_its_look_alikes_are_not(line):
    assert "heading" not in roles(between_paragraphs(line))


def test_a_bold_row_is_no_heading_but_a_number_may_have_a_tab():
    row = [Text(LEFT, 205, "Port of call", BOLD), Text(300, 205, "Time", BOLD)]
    numbered = [Text(LEFT, 205, "2.1", BOLD), Text(LEFT + 45, 205, "Ports of call", BOLD)]
    assert "heading" not in roles(between_paragraphs(*row))
    assert "heading" in roles(between_paragraphs(*numbered))


def test_a_colon_makes_a_label_where_the_headings_have_none():
    titles = [Text(LEFT, 108, "Summer", BOLD, 15), Text(LEFT, 320, "Fares", BOLD, 15)]
    page = [*between_paragraphs(Text(LEFT, 205, "Please note:", BOLD)), *titles]
    found = read([*page, *wrapped(345, PROSE)])
    assert [text for role, text in found if role == "heading"] == ["Summer", "Fares"]


def test_a_title_that_is_broken_by_hand_is_one_heading():
    page = [centred(130, "A guide"), centred(152, "to the island's ferries"), *wrapped(200, PROSE)]
    assert read(page)[0] == ("heading", "A guide to the island's ferries")


def test_such_a_title_keeps_its_break_where_the_look_matters():
    titles = [Text(LEFT, 130, "Appendix", BOLD, 18), Text(LEFT, 152, "Island ferries", BOLD, 18)]
    (page,) = layouts([*titles, *wrapped(200, PROSE)])
    spans = spans_of(page.blocks[0], page.vocabulary, breaks=True)
    assert "".join(it.text for it in spans) == "Appendix\nIsland ferries"


def test_a_section_and_its_first_subsection_stay_two():
    titles = [Text(LEFT, 130, "2 Ferries", BOLD, 14), Text(LEFT, 150, "2.1 Summer", BOLD, 14)]
    (page,) = layouts([*titles, *wrapped(175, PROSE)])
    assert [(it.role, it.level) for it in page.blocks[:2]] == [("heading", 1), ("heading", 2)]


def test_only_the_title_of_a_cover_is_a_heading():
    names = ["Prepared by", "The harbour board", "Second edition"]
    cover = [
        centred(200, "Ferries", 28),
        *(centred(300 + 60 * n, it, 14) for n, it in enumerate(names)),
    ]
    assert roles(cover, wrapped(130, PROSE))[:4] == ["heading", "body", "body", "body"]


def test_a_diagrams_labels_do_not_set_the_size_of_the_body():
    labels = [Text(LEFT, 300 + 9 * n, f"valve number {n}", size=6) for n in range(45)]
    assert (
        roles([Text(LEFT, 110, "See the plan below"), *wrapped(140, PROSE), *labels])[0] == "body"
    )


def test_a_page_in_larger_type_has_no_headings_for_that():
    foreword = [
        Text(LEFT, 130, "To the reader", size=13),
        *wrapped(170, PROSE, leading=16, size=13),
    ]
    body = [*wrapped(130, PROSE), *wrapped(200, MORE_PROSE)]
    assert "heading" not in roles(foreword, body)


@pytest.mark.parametrize(("below", "role"), [(225, "heading"), (250, "item")])
def test_beside_styled_headings_plain_capitals_must_be_nearer_to_their_text(below, role):
    page = between_paragraphs(Text(LEFT, 204, "2. WINTER CROSSINGS"), below=below)
    assert roles([Text(LEFT, 105, "Ferries", BOLD, 16), *page])[2] == role


def test_a_numbered_line_over_bullets_is_an_item():
    bullet = [Text(LEFT + 18, 222, "•"), *wrapped(222, MORE_PROSE, LEFT + 36, 400)]
    page = [*wrapped(130, PROSE), Text(LEFT, 205, "1. Nursing", ITALIC), *bullet]
    assert roles(page) == ["body", "item", "item"]
