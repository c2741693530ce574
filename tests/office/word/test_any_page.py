"""Whatever stands on a page, and wherever, all of it reaches a valid file."""

import random
import re

import pytest

from tests.support.office_files import sentence
from tests.support.office_validity import assert_valid
from tests.support.page_layouts import BOLD, MONO, wrapped
from tests.support.readers import page_texts
from tests.support.table_pages import STOCK, fill, line, pdf_of, picture, ruled, set_out, text
from tests.support.word_files import Converted, W


def scattered(chance):
    """Each thing has a height to itself, or half of its width."""
    page, y = [], chance.choice([8, 40, 90])
    while y < 740:
        lefts = chance.choice([[chance.uniform(2, 200)], [30, 310], [30, 310]])
        for x in lefts:
            page += thing(chance, x, y + chance.uniform(0, 8))
        y += chance.choice([95, 110, 200])
    return page


def thing(chance, x, y):
    words, size = sentence(chance.randint(1, 22), chance.randrange(99)), chance.choice([5, 9, 11])
    columns = [x, x + 70, x + 150, x + 240]
    return chance.choice(
        [
            wrapped(y + size, words, x, 250, 1.2 * size, chance.choice(["Helvetica", MONO]), size),
            wrapped(y + 11, words.lower().rstrip("."), x, 250),
            [text(x, y + 40, words[:6], BOLD, chance.choice([14, 48]))],
            [
                text(x, y + 12, chance.choice(["•", "1.", "2.1", "(a)"])),
                text(x + 25, y + 12, words[:30]),
            ],
            [text(x, y + 12, words[:12] + " ." * 20), text(x + 230, y + 12, "17")],
            ruled(STOCK, y, columns),
            set_out(STOCK, y, columns),
            [picture(x, y, x + 80, y + 70), text(x + 90, y + 30, words[:20])],
            [fill(x, y, x + 250, y + 30, (0.9, 0.9, 1)), text(x + 4, y + 20, words[:20], BOLD, 14)],
            [line(x, y, x, y + 60), line(x, y, x + 90, y + 60)],
        ]
    )


@pytest.mark.parametrize("seed", range(30))
def test_all_words_reach_a_valid_file(tmp_path, seed):
    chance = random.Random(seed)
    made = Converted(tmp_path, pdf_of(*(scattered(chance) for _page in range(3))))
    parts = [
        it.partname[6:-4] for it in made.document.part.package.parts if "er" in it.partname[6:12]
    ]
    paragraphs = [it for part in ("document", *parts) for it in made.found("p", part)]
    written = "".join(it.text for own in paragraphs for it in own.findall(f"*/{W}t"))
    words = re.findall("[A-Za-z]{3,}", " ".join(page_texts(made.source)))
    assert [it for it in words if it not in written] == []
    if seed < 4:
        assert_valid(made.path)
