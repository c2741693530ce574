"""An outline as text: a line for each bookmark, with its title, a leader and its page."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from lembar.base.errors import InvalidInput, TooLarge
from lembar.base.messages import _
from lembar.pdf.document.outline.bookmark import MOST_BOOKMARKS, Bookmark

_INDENT = "    "
_NO_PAGE = "-"
_LONGEST_LINE = 2000
_INVISIBLE = re.compile("[\ufeff\u200b\x00\x1a]")
_PAGE = re.compile(r"(?:\b(?:p|page|hal|hlm|halaman)\.? ?)?(?<!\d)(\d{1,9}|[-–—])$", re.IGNORECASE)
_QUOTED_CELLS = re.compile(r'([\s,;]*+)"((?>[^"]|"")*+)"([,;\t]+)"?([^"]*)"?')
# Patterns for what stands before the page. They read it backwards, so each is tried only once.
_LEADER = re.compile(r"\s*(?:\.{2,}|…+|(?:\. ){2,}|·+)\s*|[^\S\t]*\t\s*")
_SEPARATOR = re.compile(r"\s*[,;|]+\s*|\s+(?:[-–—]\s+|:\s*)?")


def write_outline(bookmarks: Sequence[Bookmark]) -> str:
    return "".join(map(_write_line, bookmarks))


def read_outline(text: str, page_count: int) -> list[Bookmark]:
    lines = [
        (number, _unquoted(line.rstrip().rstrip(",;").rstrip()))
        for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1)
        if line.strip().strip(",;")
    ]
    if len(lines) > MOST_BOOKMARKS:
        raise TooLarge(_("A document can have at most {limit} bookmarks.", limit=MOST_BOOKMARKS))
    # Among lines that have leaders, "Chapter 2" is a title that lacks its page.
    has_leaders = any(_split(line.strip(), _LEADER) for _number, line in lines)
    separator = _LEADER if has_leaders else _SEPARATOR
    if not has_leaders:
        lines = [(number, _with_empty_cells_as_tabs(line)) for number, line in lines]
    levels = _levels([line for _number, line in lines])
    return [
        _read_line(number, line.strip(), level, separator, page_count)
        for (number, line), level in zip(lines, levels, strict=True)
    ]


def match_origins(read: Sequence[Bookmark], present: Sequence[Bookmark]) -> list[Bookmark]:
    """Text holds no styles or positions, so a line that is unchanged takes them from its twin."""
    twins: dict[tuple[str, int | None], deque[Bookmark]] = defaultdict(deque)
    for bookmark in present:
        twins[_on_one_line(bookmark.title), bookmark.page].append(bookmark)
    matched = []
    for bookmark in read:
        waiting = twins[bookmark.title, bookmark.page]
        twin = waiting.popleft() if waiting else bookmark
        matched.append(Bookmark(twin.title, bookmark.level, twin.page, twin.origin, twin.top))
    return matched


def _write_line(bookmark: Bookmark) -> str:
    page = _NO_PAGE if bookmark.page is None else bookmark.page + 1
    words = f"{_on_one_line(bookmark.title)} ... {page}".lstrip()  # A title may be empty.
    return f"{_INDENT * bookmark.level}{words}\n"


def _on_one_line(title: str) -> str:
    return " ".join(_INVISIBLE.sub("", title).split())


def _unquoted(line: str) -> str:
    """A spreadsheet puts quotation marks round some cells, and doubles those inside."""
    cells = _QUOTED_CELLS.fullmatch(line)
    if not cells or not _PAGE.fullmatch(cells[4]):
        return line
    return cells[1] + cells[2].replace('""', '"') + cells[3] + cells[4]


def _with_empty_cells_as_tabs(line: str) -> str:
    """In a spreadsheet, a title is indented by starting in a later column."""
    rest = line.lstrip(",;")
    return "\t" * (len(line) - len(rest)) + rest


def _levels(lines: Sequence[str]) -> list[int]:
    """Any deeper indentation is one level down, whether it is made of tabs or of spaces."""
    levels = []
    open_indents: list[int] = []
    for line in lines:
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(len(_INDENT)))
        while open_indents and open_indents[-1] >= indent:
            open_indents.pop()
        levels.append(len(open_indents))
        open_indents.append(indent)
    return levels


def _split(line: str, separator: re.Pattern[str]) -> tuple[str, str] | None:
    """The title and the page, if the line ends with the separator and a page."""
    page = _PAGE.search(line) if len(line) <= _LONGEST_LINE else None
    between = page and separator.match(line[: page.start()][::-1])
    if not page or not between:
        return None
    return line[: page.start() - between.end()], page[1]


def _read_line(
    number: int, line: str, level: int, separator: re.Pattern[str], page_count: int
) -> Bookmark:
    parts = _split(line, separator)
    if parts is None:
        raise InvalidInput(
            _(
                "Line {line} does not end with a page. Write it like “Introduction ... 3”, "
                "or end it with “... -” for a heading that leads nowhere.",
                line=number,
            )
        )
    title, typed_page = parts
    if not typed_page.isdecimal():
        return Bookmark(_on_one_line(title), level)
    if not 1 <= int(typed_page) <= page_count:
        raise InvalidInput(
            _(
                "Line {line} leads to page {page}. Choose a page from 1 to {last}.",
                line=number,
                page=int(typed_page),
                last=page_count,
            )
        )
    return Bookmark(_on_one_line(title), level, int(typed_page) - 1)
