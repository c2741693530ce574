"""Code, formulas and line numbers, each with its look-alike."""

import random

import pytest

from tests.support.page_layouts import (
    ITALIC,
    LEFT,
    MONO,
    MORE_PROSE,
    PROSE,
    Text,
    layouts,
    read,
    roles,
    wrapped,
)

PROGRAM = """\
def fare(age):
    if age < 12:
        return 0

    return BASE_FARE    # in pence"""


def listing(code, top=200):
    return [Text(LEFT, top + 12 * at, line, MONO, 10) for at, line in enumerate(code.split("\n"))]


def in_prose(*texts):
    return [*wrapped(130, PROSE), *texts, *wrapped(400, MORE_PROSE)]


def rows(cells, font="Helvetica", left=LEFT):
    return [
        Text(left + 120 * x, 220 + 16 * y, cell, font)
        for y, row in enumerate(cells)
        for x, cell in enumerate(row)
    ]


def test_code_keeps_its_lines_indents_and_blank_lines():
    (page,) = layouts(in_prose(*listing(PROGRAM)))
    assert [it.role for it in page.blocks] == ["body", "code", "body"]
    assert page.blocks[1].verbatim == PROGRAM


@pytest.mark.parametrize("seed", range(8))
def test_any_indents_and_spaces_come_back(seed):
    chance = random.Random(seed)
    lines = [
        f"{' ' * chance.randrange(9)}x{at}{' ' * chance.randint(1, 3)}= f({at})"
        + "\n" * (chance.random() < 0.2)
        for at in range(8)
    ]
    code = "\n".join(["begin()", *lines, "end()"])
    (page,) = layouts(in_prose(*listing(code)))
    assert page.blocks[1].verbatim == code


def test_a_page_of_nothing_but_code_is_code():
    assert roles(listing(PROGRAM)) == ["code"]


def test_a_typed_letter_is_prose():
    letter = [*wrapped(130, PROSE, font=MONO), *wrapped(230, MORE_PROSE, font=MONO)]
    assert read(letter) == [("body", PROSE), ("body", MORE_PROSE)]


def test_a_table_in_a_fixed_pitch_is_a_table():
    cells = [(f"FEE_{name}", "12.50", "3.00") for name in ("DAY", "WEEK", "YEAR")]
    assert roles(in_prose(*rows(cells, MONO))) == ["body", "table", "body"]


def test_an_address_that_fills_a_line_of_a_paragraph_is_no_code():
    page = [*wrapped(130, PROSE[:-1]), Text(LEFT, 172, "example.org/time_table", MONO)]
    assert "code" not in roles(page)


FRACTION = [
    Text(240, 250, "v", ITALIC),
    Text(250, 250, "="),
    Text(266, 242, "s + d", ITALIC),
    Text(274, 258, "t", ITALIC),
    Text(505, 250, "(3)"),
]


def test_a_formula_is_one_block_in_the_order_of_its_terms():
    assert read(in_prose(*FRACTION))[1:-1] == [("formula", "v = s + d t (3)")]


def test_aligned_equations_are_no_table():
    equations = [
        text
        for at, name in enumerate("xyz")
        for y in [230 + 15 * at]
        for text in (
            Text(220, y, name, ITALIC),
            Text(245, y, "= 2 a", ITALIC),
            Text(505, y, f"({at + 1})"),
        )
    ]
    assert roles(in_prose(*equations)) == ["body", "formula", "body"]


@pytest.mark.parametrize(
    "cells",
    [
        [("Group", "Size", "Result"), *[("A", f"n = 1{n}", "p < 0.05") for n in range(3)]],
        [("Q1", "2019", "(12)"), ("Q2", "2019", "14"), ("Q3", "2020", "(7)")],
    ],
)
def test_a_table_of_relations_or_losses_is_no_formula(cells):
    assert roles(in_prose(*rows(cells, ITALIC, left=130))) == ["body", "table", "body"]


@pytest.mark.parametrize(("x", "step"), [(50, 1), (50, 5), (540, 1)])
def test_line_numbers_are_kept_out_of_the_prose(x, step):
    lines = wrapped(130, f"{PROSE} {MORE_PROSE} " * 3, 90, 300, 18)
    numbers = [Text(x, it.y, str(n), size=8) for n, it in enumerate(lines, 1) if n % step == 0]
    (page,) = layouts([*numbers, *lines])
    assert [len(it.lines) for it in page.blocks] == [len(lines)]
    assert [it.text for it in page.line_numbers] == [it.words for it in numbers]


def test_a_pleadings_ruler_need_not_be_level_with_the_text():
    ruler = [Text(45, 80 + 24 * n, str(n + 1)) for n in range(28)]
    assert read([*ruler, *wrapped(140, PROSE, 90, 300, 24)]) == [("body", PROSE)]


def test_the_numbers_of_a_list_or_of_rows_stay():
    items = [
        text
        for n in range(5)
        for text in (
            Text(LEFT, 130 + 50 * n, str(n + 1)),
            *wrapped(130 + 50 * n, MORE_PROSE, 100, 420),
        )
    ]
    table = rows([(str(n), "rope and other stores for the boats", "12.50") for n in range(1, 7)])
    table = [it._replace(x=it.x + 150 * (it.words == "12.50")) for it in table]
    assert [page.line_numbers for page in layouts(items, table)] == [[], []]


def test_markup_with_namespaces_is_code():
    markup = "<sea:route\n  via Saltby\n  and the north quay\n</sea:route>"
    assert roles(in_prose(*listing(markup))) == ["body", "code", "body"]
