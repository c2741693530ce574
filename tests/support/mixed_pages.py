"""Documents of prose, lists, tables and footnotes that break over their pages anywhere."""

import random

from tests.support.office_files import sentence
from tests.support.page_layouts import BOLD, LEFT, Text, wrapped

_TOP, _LINES, _LEADING = 130, 14, 14


def mixed_pages(seed, count):
    """Lists of `Text`, for `pdf_of`."""
    chance, rows = random.Random(seed), []
    while len(rows) < count * _LINES:
        rows += [*chance.choice([_prose, _prose, _list, _table, _heading])(chance), []]
    pages = []
    for index in range(count):
        own = rows[index * _LINES : (index + 1) * _LINES]
        texts = [it._replace(y=_TOP + _LEADING * at) for at, row in enumerate(own) for it in row]
        header = Text(LEFT, 40, f"Harbour Trust, part {'ABCD'[index // 4 % 4]}")
        pages.append([header, *texts, Text(290, 810, str(index + 1))])
    return pages


def with_footnote(word):
    call = Text(LEFT, 130, f"The {word} was rebuilt after the storm of that winter")
    return [
        call,
        Text(call.right, 126, "1", size=7),
        *wrapped(160, sentence(60, 1)),
        Text(LEFT, 697, "1", size=6),
        Text(LEFT + 5, 700, f"See the minutes on the {word}.", size=8),
    ]


def _prose(chance):
    return [[it] for it in wrapped(0, sentence(chance.randint(20, 300), chance.randrange(99)))]


def _heading(chance):
    return [[Text(LEFT, 0, sentence(3, chance.randrange(99)).rstrip("."), BOLD, 13)]]


def _list(chance):
    return [
        [Text(LEFT + 18 * chance.randrange(3), 0, f"• {sentence(4, chance.randrange(99))}")]
        for _item in range(chance.randint(2, 20))
    ]


def _table(chance):
    rows = [("Item", "Count", "Price")]
    rows += [(f"Rope {n}", str(n), f"{n}.50") for n in range(chance.randint(4, 50))]
    return [[Text(LEFT + 150 * x, 0, it) for x, it in enumerate(row)] for row in rows]
