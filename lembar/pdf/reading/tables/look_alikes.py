"""What is set in columns and is no table: contents, lists, code, equations, prose and posters."""

import re

from lembar.pdf.reading.blocks import Cell, Table
from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import BULLET
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.prose_lines import is_prose
from lembar.pdf.reading.tables.entries import is_numeric

_PAGE = re.compile(r"\d{1,4}")
_FRONT_PAGE = re.compile(r"[ivxl]{1,6}|[IVXL]{1,6}")
_CLAUSE = re.compile(r"[1-9]\d{0,2}([.-](0|[1-9]\d{0,2}))*\.?")
_CODE = re.compile(r"[{};]|\w\(|:=|==|->|//|/\*|\s=\s|^#\s")
_MATHEMATICS = re.compile("[=≠≈≡≤≥∝→⇒⇔∈∑∏∫∂√\u239b-\u23b3]")
_WORD = re.compile(r"[^\W\d_]{4,}|[\u2e80-\u9fff\uac00-\ud7af]+")


def filled_rows(table: Table) -> list[list[Cell]]:
    return [[cell for cell in row if cell.lines] for row in table.rows()]


def is_filled(table: Table) -> bool:
    rows = filled_rows(table)
    covered = sum(len(cell.rows) * len(cell.columns) for row in rows for cell in row)
    places = (len(table.xs) - 1) * len(rows)
    return (
        len(rows) > 1
        and any(len(row) > 1 for row in rows)
        and covered >= LAYOUT.table_min_filled_share * places
        and sum(map(len, rows)) >= LAYOUT.table_min_cell_share * places
    )


def is_contents(rows: list[list[Cell]]) -> bool:
    """Titles, each with a page number that is no lower than the last. Rows have several cells."""
    ends = [row[-1].lines[0].text for row in rows]
    pages = [int(it) for it in ends if _PAGE.fullmatch(it)]
    paged = len(pages) + sum(bool(_FRONT_PAGE.fullmatch(it)) for it in ends)
    least = max(LAYOUT.contents_min_entries, LAYOUT.contents_min_paged_share * len(rows))
    return (
        paged >= least
        and len(set(pages)) > 1
        and pages == sorted(pages)
        and all(
            len(row) <= LAYOUT.contents_max_cells and not is_numeric(row[-2].lines[0])
            for row in rows
        )
    )


def is_list(rows: list[list[Cell]]) -> bool:
    """Bullets or rising clause numbers, from the first row on, each with nothing but its text."""
    if any(len(row) > 2 or is_numeric(row[1].lines[0]) for row in rows):
        return False
    marks = [row[0].lines[0].text for row in rows]
    clauses = [list(map(int, re.findall(r"\d+", it))) for it in marks if _CLAUSE.fullmatch(it)]
    marked = sum(bool(BULLET.fullmatch(it)) for it in marks)
    if all(map(_follows, clauses, clauses[1:])):
        marked += len(clauses)
    opens = BULLET.fullmatch(marks[0]) or _CLAUSE.fullmatch(marks[0])
    return bool(opens) and marked >= LAYOUT.list_min_marked_share * len(rows)


def is_listing(rows: list[Row]) -> bool:
    """A program, with its comments or its assignments under one another."""
    if any(row[-1].words[0].text_run.typeface.generic_family != "mono" for row in rows if row):
        return False
    code = sum(bool(_CODE.search(_text_of(row))) for row in rows)
    return code >= LAYOUT.listing_min_code_share * len(rows)


def are_equations(rows: list[Row]) -> bool:
    texts = list(map(_text_of, rows))
    if sum(bool(_MATHEMATICS.search(it)) for it in texts) < LAYOUT.equations_min_share * len(rows):
        return False
    whole = " ".join(texts)
    in_words = sum(map(len, _WORD.findall(whole)))
    has_heading = _WORD.search(texts[0]) and not _MATHEMATICS.search(texts[0])
    return not has_heading and in_words < LAYOUT.equations_max_word_share * len(whole)


def are_prose_columns(rows: list[Row]) -> bool:
    """The rows are those of a frame that no rule crosses, such as a newsletter's."""
    if len(rows) < LAYOUT.prose_columns_min_lines:
        return False
    beside = [row for row in rows if len(row) > 1 and all(map(is_prose, row))]
    return len(beside) >= LAYOUT.prose_columns_min_share * sum(len(row) > 1 for row in rows) > 0


def _follows(earlier: list[int], later: list[int]) -> bool:
    """3.2 may be followed by 3.3, 3.2.1, 4 or 4.1."""
    for at, (one, other) in enumerate(zip([*earlier, 0], later, strict=False)):
        if one != other:
            return other == one + 1 and all(it <= 1 for it in later[at + 1 :])
    return False


def _text_of(row: Row) -> str:
    return " ".join([line.text for line in row])
