"""One file's scores, each from 0 to 1, and the faults behind them."""

import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from lembar.pdf.document.opener import open_bytes
from lembar.pdf.reading.blocks import Figure, Paragraph
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.spans import running_text
from tests.score.truth import Passage, save_without_tags, tagged_passages, text_by_page, words_in

MEASURES = ("order", "whole", "headings", "words")
LEAST_TAGGED_SHARE = 0.5
"""Of the file's letters. Tags that hold less are no truth."""
SHORTEST_PARAGRAPH = 80
"""In letters. A shorter one has a single line, and is whole by itself."""
FEWEST_PARAGRAPHS, FEWEST_HEADINGS = 4, 3
LONGEST_MARKER = 4
"""In letters. Tags may hold an item's number or leave it out."""


class Fault(NamedTuple):
    page: int
    kind: str
    text: str


@dataclass
class Score:
    path: Path
    pages: list
    seconds_a_page: float
    measures: dict = field(default_factory=dict)
    faults: list = field(default_factory=list)

    @property
    def worst(self):
        return min(self.measures.values(), default=1)


def score_of(path, scratch):
    reader = Reader(open_bytes(save_without_tags(path, scratch / "untagged.pdf").read_bytes()))
    start = time.process_time()
    pages = list(reader.pages(range(len(reader.document.pages))))
    found = [it for page in pages for it in _passages(page) if it.key]
    score = Score(path, pages, (time.process_time() - start) / len(pages))
    texts, wanted = text_by_page(path), tagged_passages(path)
    _measure_words(score, texts)
    if len(_joined(wanted)) > LEAST_TAGGED_SHARE * len(_joined(map(Passage, texts))):
        score.measures["order"] = Indel.normalized_similarity(_joined(wanted), _joined(found))
        _measure_blocks(score, wanted, found)
    return score


def _passages(page):
    """Running text is left out, as tags leave it out."""
    passages = []
    for block in [*page.blocks, *page.footnotes]:
        if isinstance(block, Figure):
            passages += [Passage(line.text, page=page.index) for line in block.lines]
        elif not isinstance(block, Paragraph):
            texts = (" ".join(it.text for it in cell.paragraphs) for cell in block.cells)
            passages += [Passage(text, page=page.index) for text in texts]
        elif not block.is_continuation:
            text = running_text(
                [line for it in block.parts() for line in it.lines], page.vocabulary
            )
            if block.follows_line_break and block.role == "body" and _ends_in_body(passages):
                text = f"{passages.pop().text} {text}"
            passages.append(Passage(text, block.role == "heading", page.index))
    return passages


def _ends_in_body(passages):
    return bool(passages) and not passages[-1].is_heading


def _measure_words(score, texts):
    """A word is kept if its letters follow each other anywhere on its page."""
    total = lost = 0
    for page, text in zip(score.pages, texts, strict=True):
        read = _joined(Passage(line.text) for line in [*page.lines(), *page.line_numbers])
        words = words_in(text)
        missing = [word for word in words if word not in read]
        total, lost = total + len(words), lost + len(missing)
        if missing:
            score.faults.append(Fault(page.index, "words lost", " ".join(missing)))
    if total:
        score.measures["words"] = 1 - lost / total


def _measure_blocks(score, wanted, found):
    long = [it for it in wanted if len(it.key) > SHORTEST_PARAGRAPH]
    true, said = ([it for it in some if it.is_heading] for some in (wanted, found))
    wrong = {}
    if len(long) >= FEWEST_PARAGRAPHS:
        wrong["not whole"] = _unmatched(long, found)
        score.measures["whole"] = 1 - len(wrong["not whole"]) / len(long)
    if len(true) >= FEWEST_HEADINGS:
        missed, false = _unmatched(true, said), _unmatched(said, true)
        wrong |= {"heading missed": missed, "no heading": false}
        score.measures["headings"] = 1 - len(missed + false) / len(true + said)
    keys = [it.key for it in found]
    for kind, passages in wrong.items():
        for it in passages:
            nearest = extractOne(it.key, keys, scorer=Indel.normalized_similarity)
            page = it.page if it.page is not None else found[nearest[2]].page if nearest else 0
            score.faults.append(Fault(page, kind, it.text))


def worst_pages(score, count):
    faults = Counter(it.page for it in score.faults)
    return [score.pages[index] for index, _faults in faults.most_common(count)]


def _unmatched(passages, others):
    keys = [it.key for it in others]
    return [
        it
        for it in passages
        if not extractOne(it.key, keys, scorer=Indel.distance, score_cutoff=LONGEST_MARKER)
    ]


def _joined(passages):
    return "".join(it.key for it in passages)
