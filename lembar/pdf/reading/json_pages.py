"""A page as JSON: its blocks in reading order, with their roles and places. See docs/reading.md."""

from collections.abc import Iterator

import msgspec

from lembar.pdf.reading.accounting import missing_lines, paragraphs_in
from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.spans import running_text, text_of_cell
from lembar.pdf.reading.verbatim import verbatim_text

JSON_VERSION = 1
_OTHER_NAMES = {"body": "paragraph", "item": "list_item"}
_DECIMALS = 2


class JsonBlock(msgspec.Struct, kw_only=True, omit_defaults=True):
    role: str
    level: int | None = None
    text: str
    box: list[float]
    rows: list[list[str]] | None = None


class JsonPage(msgspec.Struct):
    number: int
    width: float
    height: float
    blocks: list[JsonBlock]


def json_of(page: PageLayout, warnings: ExtractionWarnings) -> str:
    placed = list(_in_order(page))
    made = [_block(block, frame, role, page.vocabulary) for block, frame, role in placed]
    missing = set(missing_lines(paragraphs_in(page.in_order()), [it.text for it in made]))
    blocks = []
    for (block, frame, _role), own in zip(placed, made, strict=True):
        lost = [it for it in block.lines if it in missing] if missing else []
        blocks.append(own)
        blocks += [JsonBlock(role="paragraph", text=it.text, box=_box(it, frame)) for it in lost]
    if missing:
        warnings.with_restored_text.append(page.index)
    warnings.note_text_only(page, [it for it in page.blocks if isinstance(it, Figure)])
    width, height = round(page.view.width, _DECIMALS), round(page.view.height, _DECIMALS)
    return msgspec.json.encode(JsonPage(page.index + 1, width, height, blocks)).decode()


def _in_order(page: PageLayout) -> Iterator[tuple[Block, ReadingFrame, str | None]]:
    """Each with the role that its place gives it, if any."""
    yield from ((it, page.frame, "header") for it in page.header)
    yield from ((it, page.frame, None) for it in page.blocks)
    yield from ((it, page.frame, "footnote") for it in page.footnotes)
    yield from ((it, page.frame, "footer") for it in page.footer)
    yield from ((it, aside.frame, None) for aside in page.asides for it in aside.paragraphs)


def _block(
    block: Block, frame: ReadingFrame, role: str | None, vocabulary: Vocabulary
) -> JsonBlock:
    box = _box(block, frame)
    if isinstance(block, Table):
        rows = [[""] * (len(block.xs) - 1) for _top in block.ys[1:]]
        for cell in block.cells:
            rows[cell.rows.start][cell.columns.start] = text_of_cell(cell, vocabulary)
        text = "\n".join("\t".join(it.replace("\n", " ") for it in row) for row in rows)
        return JsonBlock(role="table", text=text, box=box, rows=rows)
    if isinstance(block, Figure):
        return JsonBlock(role="figure", text="\n".join(it.text for it in block.lines), box=box)
    role = role or _OTHER_NAMES.get(block.role, block.role)
    text = verbatim_text([block.lines]) if role == "code" else running_text(block.lines, vocabulary)
    level = block.level if role in ("heading", "list_item") else None
    return JsonBlock(role=role, level=level, text=text, box=box)


def _box(extent: Extent, frame: ReadingFrame) -> list[float]:
    return [round(it, _DECIMALS) for it in frame.to_viewport.rectangle(extent.edges)]
