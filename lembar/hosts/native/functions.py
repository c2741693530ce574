"""A typed function for each tool. Written by `make generated`, from the declarations."""

# ruff: noqa: E501, RUF022
# mypy: disable-error-code="empty-body"
# fmt: off

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from lembar.hosts.native.tool_calls import runs_its_tool

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from concurrent.futures import Executor

    from lembar.hosts.native.files import Source
    from lembar.hosts.native.results import Result

__all__ = [
    "merge_pdf",
    "split_pdf",
    "extract_pages",
    "delete_pages",
    "rotate_pages",
    "organize_pages",
    "interleave_pdf",
    "remove_blank_pages",
    "rename_pdf",
    "crop_pages",
    "resize_pages",
    "n_up_pdf",
    "make_booklet",
    "halve_pages",
    "straighten_pages",
    "view_pdf",
    "edit_text",
    "replace_text",
    "sign_pdf",
    "fill_form",
    "annotate_pdf",
    "highlight_text",
    "add_text",
    "add_page_numbers",
    "make_form",
    "add_watermark",
    "add_header_footer",
    "overlay_pdf",
    "flatten_pdf",
    "edit_metadata",
    "edit_bookmarks",
    "add_contents_page",
    "add_attachments",
    "extract_attachments",
    "pdf_to_word",
    "pdf_to_excel",
    "pdf_to_powerpoint",
    "scan_to_pdf",
    "images_to_pdf",
    "office_to_pdf",
    "text_to_pdf",
    "pdf_to_images",
    "extract_images",
    "pdf_to_text",
    "ocr_pdf",
    "compare_pdf",
    "extract_data",
    "extract_form_data",
    "pdf_to_pdfa",
    "compress_pdf",
    "compress_images",
    "repair_pdf",
    "encrypt_pdf",
    "unlock_pdf",
    "redact_pdf",
    "sanitize_pdf",
    "certify_pdf",
    "check_signatures",
]


class Landmark(TypedDict):
    wording: int
    left: float
    right: float
    top: float


class Spot(TypedDict):
    page: int
    edges: Sequence[float]
    anchor: Landmark | None


class Mend(TypedDict):
    label: str
    layout: Sequence[Landmark]
    spot: Spot


class Box(TypedDict):
    left: float
    top: float
    width: float
    height: float


class TextEdit(TypedDict):
    kind: Literal["text"]
    text: str
    page: int
    index: int
    box: NotRequired[Box | None]


class PictureEdit(TypedDict):
    kind: Literal["picture"]
    is_deleted: NotRequired[bool]
    picture: NotRequired[str | None]
    page: int
    index: int
    box: NotRequired[Box | None]


class TextReplacement(TypedDict):
    find: str
    replace: str


class TextMark(TypedDict):
    kind: Literal["text"]
    text: str
    size: NotRequired[float]
    page: int
    box: Box
    colour: NotRequired[str]


class LabelMark(TypedDict):
    kind: Literal["label"]
    text: str
    style: NotRequired[Literal["handwriting", "sans"]]
    page: int
    box: Box
    colour: NotRequired[str]


class ImageMark(TypedDict):
    kind: Literal["image"]
    picture: str
    page: int
    box: Box
    colour: NotRequired[str]


class HighlightMark(TypedDict):
    kind: Literal["highlight"]
    markup: NotRequired[Literal["highlight", "strike_out", "underline"]]
    areas: NotRequired[Sequence[Sequence[Sequence[float]]]]
    page: int
    box: Box
    colour: NotRequired[str]


class NoteMark(TypedDict):
    kind: Literal["note"]
    text: str
    page: int
    box: Box
    colour: NotRequired[str]


class BoxMark(TypedDict):
    kind: Literal["box"]
    thickness: NotRequired[float]
    is_round: NotRequired[bool]
    page: int
    box: Box
    colour: NotRequired[str]


class StrokeMark(TypedDict):
    kind: Literal["strokes"]
    strokes: Sequence[Sequence[Sequence[float]]]
    tool: NotRequired[Literal["arrow", "line", "pen"]]
    thickness: NotRequired[float]
    page: int
    box: Box
    colour: NotRequired[str]


class StoredMark(TypedDict):
    kind: Literal["stored"]
    index: int
    text: NotRequired[str | None]
    is_recoloured: NotRequired[bool]
    is_deleted: NotRequired[bool]
    page: int
    box: Box
    colour: NotRequired[str]


class FieldPlan(TypedDict):
    kind: Literal["choice", "date", "radio", "signature", "text", "tick"]
    page: int
    box: Box
    name: NotRequired[str]
    tooltip: NotRequired[str]
    value: NotRequired[str]
    choices: NotRequired[Sequence[str]]
    date_format: NotRequired[Literal["dd.mm.yyyy", "dd/mm/yyyy", "mm/dd/yyyy", "yyyy-mm-dd"]]
    cells: NotRequired[int]
    is_multiline: NotRequired[bool]
    is_required: NotRequired[bool]
    has_border: NotRequired[bool]


class Bookmark(TypedDict):
    title: str
    level: NotRequired[int]
    page: NotRequired[int | None]
    origin: NotRequired[int | None]
    top: NotRequired[float]


class TableLayout(TypedDict):
    heading: Sequence[Sequence[str | float]]
    dividers: Sequence[float]


class TableArea(TypedDict):
    box: Box
    dividers: NotRequired[Sequence[float] | None]
    quarter_turns: NotRequired[int]
    layout: NotRequired[TableLayout | None]


class MendedPage(TypedDict):
    page: int
    tables: Sequence[TableArea]


class RedactionArea(TypedDict):
    page: int
    box: Box


class SignaturePlace(TypedDict):
    page: NotRequired[int]
    box: NotRequired[Box | None]
    field: NotRequired[str | None]
    drawing: NotRequired[TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | StoredMark | None]


@runs_its_tool
def merge_pdf(
    files: Iterable[Source] | Source,
    *,
    bookmarks: Literal["keep", "none", "per_file"] = "keep",
    ranges: Sequence[str] | None = None,
    pad_to_even: bool = False,
    password: str | None = None,
) -> Result:
    """Join PDFs, images and Office files into one, with bookmarks and links intact.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        bookmarks: keep: each file's own. per_file: one for each file, with its own below it.
            none.
        ranges: The pages to take from each file, in file order, such as ["1-3", "all", "2,
            5-"].
        pad_to_even: Add a blank page after each file with an odd page count, for two-sided
            printing.
        password: Opens locked files.
    """


@runs_its_tool
def split_pdf(
    files: Iterable[Source] | Source,
    *,
    mode: Literal["bookmarks", "every", "ranges", "size", "text"] = "every",
    every: int = 1,
    ranges: str | int | Sequence[int | str] | None = None,
    level: int = 1,
    max_mb: float | str | None = None,
    text: str | None = None,
    name_after: str | None = None,
    keep_attachments: bool = False,
    joined: Sequence[int] | None = None,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Cut a PDF into parts: by pages, ranges, chapters, size or words.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        mode: Where to cut: every n pages, by ranges, at bookmarks, by file size, or at words.
        every: Pages in each file.
        ranges: One file for each range: "1-3, 10-12" gives two files of those pages only.
        level: The deepest level of bookmarks to cut at. 1 is the top.
        max_mb: The most that each file may weigh. 1 MB is 1,000,000 bytes.
        text: A part starts at each page that holds this word or phrase.
        name_after: Name each part by the words after this label, such as "Employee:". In mode
            text with no text, a part starts at each new name or document.
        keep_attachments: Copy the files attached to the whole document into each new file.
        joined: Matches that start no part.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def extract_pages(
    files: Iterable[Source] | Source,
    *,
    pages: str | int | Sequence[int | str] | None = None,
    containing: str = "",
    separate: bool = False,
    keep_attachments: bool = False,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Copy the pages that you need into a new PDF.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        containing: Only the pages that hold this word or phrase. With pages too, both must
            hold.
        separate: Make one file for each page.
        keep_attachments: Copy the files attached to the whole document into each new file.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def delete_pages(
    files: Iterable[Source] | Source,
    *,
    pages: str | int | Sequence[int | str] | None = None,
    containing: str = "",
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Remove pages for good, and keep the rest as it was.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        containing: Only the pages that hold this word or phrase. With pages too, both must
            hold.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def rotate_pages(
    files: Iterable[Source] | Source,
    *,
    degrees: Literal[90, 180, 270] = 90,
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Turn sideways or upside-down pages the right way up.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        degrees: Clockwise turn. 270 is a quarter turn to the left.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def organize_pages(
    files: Iterable[Source] | Source,
    *,
    order: str | int | Sequence[int | str] = "all",
    turns: Sequence[int] | None = None,
    turned_pages: str | int | Sequence[int | str] | None = None,
    password: str | None = None,
) -> Result:
    """Reorder, turn, copy and delete pages, across several files.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        order: Every page of the result, such as "3, 1, 1, blank, 4-". With several files,
            numbers run on from one file to the next.
        turns: Clockwise degrees (0, 90, 180 or 270) for each page of the result, in order.
        turned_pages: The pages that turns is for, if not those of order. Each turns wherever it
            goes.
        password: Opens locked files.
    """


@runs_its_tool
def interleave_pdf(
    files: Iterable[Source] | Source,
    *,
    reverse_second: bool = False,
    password: str | None = None,
) -> Result:
    """Weave scanned fronts and backs into one document.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        reverse_second: Take the second file from its last page to its first.
        password: Opens locked files.
    """


@runs_its_tool
def remove_blank_pages(
    files: Iterable[Source] | Source,
    *,
    sensitivity: Literal["high", "low", "medium"] = "medium",
    keep: Sequence[int] | None = None,
    password: str | None = None,
) -> Result:
    """Find the empty pages of a scan or a document, and take them out.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        sensitivity: low keeps a page with the faintest mark. high also drops pages with only a
            page number or a few words.
        keep: Pages to keep.
        password: Opens locked files.
    """


@runs_its_tool
def rename_pdf(
    files: Iterable[Source] | Source,
    *,
    pattern: str = "{date} {number}",
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    mends: Sequence[Mend] | None = None,
    password: str | None = None,
) -> Result:
    """Name each file by what it says, such as an invoice’s date and number.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        pattern: The new name. {number}, {date} and {total} are an invoice's, {name} is the old
            name, and any other {label} is the value after that label.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        mends: Values that you pointed at.
        password: Opens locked files.
    """


@runs_its_tool
def crop_pages(
    files: Iterable[Source] | Source,
    *,
    mode: Literal["content", "margins"] = "margins",
    top: str | float = "0",
    right: str | float = "0",
    bottom: str | float = "0",
    left: str | float = "0",
    unit: Literal["cm", "in", "mm", "pt"] = "mm",
    padding: str | float = "2mm",
    pages: str | int | Sequence[int | str] = "all",
    hide_only: bool = False,
    password: str | None = None,
) -> Result:
    """Trim margins by measure, with a drawn box, or to the content.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        mode: margins cuts the given amounts. content trims each page's empty edges.
        top: Cut from the top as seen: a number in unit, or such as "1.5cm".
        right: Cut from the right.
        bottom: Cut from the bottom.
        left: Cut from the left.
        unit: Of margins that name none.
        padding: Space kept round the content.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        hide_only: Leave what is cut off in the file, where anyone can bring it back.
        password: Opens locked files.
    """


@runs_its_tool
def resize_pages(
    files: Iterable[Source] | Source,
    *,
    paper: Literal["a3", "a4", "a5", "custom", "legal", "letter"] = "a4",
    width: str | float | None = None,
    height: str | float | None = None,
    orientation: Literal["auto", "landscape", "portrait"] = "auto",
    margin: str | float = "0mm",
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Fit pages to A4, Letter or any other paper size.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        paper: The new size. custom needs width and height.
        width: Custom width, such as "6in". A bare number is in mm.
        height: Custom height.
        orientation: auto follows each page, and takes a custom size as it is given.
        margin: Space left round the content, such as "1cm". A bare number is in mm.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def n_up_pdf(
    files: Iterable[Source] | Source,
    *,
    per_sheet: Literal[2, 4, 6, 9, 16] = 2,
    paper: Literal["a3", "a4", "a5", "legal", "letter"] = "a4",
    margin: str | float = "5mm",
    border: bool = False,
    orientation: Literal["auto", "landscape", "portrait"] = "auto",
    order: Literal["across", "down", "right_to_left"] = "across",
    password: str | None = None,
) -> Result:
    """Put 2, 4, 6, 9 or 16 pages on each sheet, to save paper.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        per_sheet: Pages on each sheet.
        paper: Size of the sheets.
        margin: Space round and between the pages, such as "0.25in". A bare number is in mm.
        border: Outline each page.
        orientation: Of the sheets. auto takes the one that shows the pages largest.
        order: How the pages run on a sheet.
        password: Opens locked files.
    """


@runs_its_tool
def make_booklet(
    files: Iterable[Source] | Source,
    *,
    paper: Literal["a3", "a4", "a5", "legal", "letter"] = "a4",
    binding: Literal["left", "right"] = "left",
    sheets_per_signature: int | None = None,
    margin: str | float = "0mm",
    password: str | None = None,
) -> Result:
    """Arrange pages so that the printed sheets fold into a booklet.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        paper: Size of the sheets.
        binding: Where the spine is. right suits Arabic, Hebrew and manga.
        sheets_per_signature: For thick books: fold this many sheets into each signature. By
            default, all of them.
        margin: Space round each page, such as "1cm". A bare number is in mm.
        password: Opens locked files.
    """


@runs_its_tool
def halve_pages(
    files: Iterable[Source] | Source,
    *,
    direction: Literal["left_right", "top_bottom"] = "left_right",
    right_to_left: bool = False,
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Turn each scanned two-page spread into two pages.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        direction: The halves that each page is cut into, as it is seen.
        right_to_left: Put the right half first, for Arabic, Hebrew and manga.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def straighten_pages(
    files: Iterable[Source] | Source,
    *,
    upright: bool = True,
    deskew: bool = True,
    pages: str | int | Sequence[int | str] = "all",
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    password: str | None = None,
) -> Result:
    """Turn scanned pages the right way up, and level tilted ones.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        upright: Turn pages that lie sideways or upside down.
        deskew: Level scans that are tilted by up to 15 degrees.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        password: Opens locked files.
    """


@runs_its_tool
def view_pdf(
    files: Iterable[Source] | Source,
    *,
    password: str | None = None,
) -> Result:
    """Open a file to read, search, copy from or print.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        password: Opens locked files.
    """


@runs_its_tool
def edit_text(
    files: Iterable[Source] | Source,
    *,
    pictures: Mapping[str, bytes] | None = None,
    edits: Sequence[TextEdit | PictureEdit] | None = None,
    password: str | None = None,
) -> Result:
    """Fix a typo or rewrite a paragraph, and move or replace pictures.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        pictures: Pictures.
        edits: Changes.
        password: Opens locked files.
    """


@runs_its_tool
def replace_text(
    files: Iterable[Source] | Source,
    *,
    replacements: Sequence[TextReplacement] | None = None,
    whole_words: bool = True,
    pages: str | int | Sequence[int | str] = "all",
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    password: str | None = None,
) -> Result:
    """Change a name, a date or a phrase wherever it is printed.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        replacements: Each has the words to find and those to replace them with. Digits, signs,
            hyphens, spaces and capitals match as typed.
        whole_words: False also matches inside longer words and numbers.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        password: Opens locked files.
    """


@runs_its_tool
def sign_pdf(
    files: Iterable[Source] | Source,
    *,
    pictures: Mapping[str, bytes] | None = None,
    marks: Sequence[TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | StoredMark] | None = None,
    near: str = "",
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    password: str | None = None,
) -> Result:
    """Draw, type or add a picture of your signature, and place it.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        pictures: Pictures.
        marks: Placed items.
        near: Open at these words, such as "Signature:". The person's signature lands beside
            them.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        password: Opens locked files.
    """


@runs_its_tool
def fill_form(
    files: Iterable[Source] | Source,
    *,
    answers: Mapping[str, str | float | bool | Sequence[str] | None] | None = None,
    data: Source | None = None,
    name_after: str = "",
    fields: Mapping[str, str] | None = None,
    values: Mapping[str, str | Sequence[str]] | None = None,
    password: str | None = None,
) -> Result:
    """Type into a form's fields, tick its boxes, and save it.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        answers: By the label that a person reads: {"City": "Bogor"}. A tick takes yes or no,
            and a choice its shown text.
        data: One form for each row of a spreadsheet.
        name_after: With data: the column whose value names each file.
        fields: Fields for the labels.
        values: Values.
        password: Opens locked files.
    """


@runs_its_tool
def annotate_pdf(
    files: Iterable[Source] | Source,
    *,
    pictures: Mapping[str, bytes] | None = None,
    marks: Sequence[TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | StoredMark] | None = None,
    burn_in: bool = False,
    password: str | None = None,
) -> Result:
    """Add text, notes, highlights, shapes and pictures, or change those there.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        pictures: Pictures.
        marks: Placed items.
        burn_in: Draw the marks into the page, instead of adding annotations that viewers can
            edit.
        password: Opens locked files.
    """


@runs_its_tool
def highlight_text(
    files: Iterable[Source] | Source,
    *,
    terms: Sequence[str] | None = None,
    style: Literal["highlight", "strike_out", "underline"] = "highlight",
    colour: str | None = None,
    whole_words: bool = True,
    patterns: Sequence[Literal["account", "card", "email", "iban", "identity", "phone"]] | None = None,
    own_pattern: str | None = None,
    pages: str | int | Sequence[int | str] = "all",
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Highlight, underline or strike out every mention of some words.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        terms: Words or phrases to find, in any letter case.
        style: How each match is marked.
        colour: A name or hex. Default: yellow for a highlight, red for a line.
        whole_words: False also matches inside longer words and numbers.
        patterns: Kinds of personal data to find. An account number needs its label beside it.
        own_pattern: A regular expression to find as well, in any letter case.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def add_text(
    files: Iterable[Source] | Source,
    *,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    text: str,
    near: str = "",
    side: Literal["above", "below", "left", "right"] = "right",
    position: Literal["bottom_center", "bottom_left", "bottom_right", "center", "top_center", "top_left", "top_right"] = "top_right",
    pages: str | int | Sequence[int | str] = "all",
    size: str | float | None = None,
    colour: str = "#000000",
    password: str | None = None,
) -> Result:
    """Write some words beside others on the page, or in a corner.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        text: The words to write.
        near: Write it beside each place where these whole words stand, such as "Date:".
        side: Which side of near.
        position: Without near: where on each page.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        size: From 4 to 144 points. Default: like the words beside it, or 11.
        colour: A name or hex: "#cc0000".
        password: Opens locked files.
    """


@runs_its_tool
def add_page_numbers(
    files: Iterable[Source] | Source,
    *,
    format: str = "{n}",
    position: Literal["bottom_center", "bottom_left", "bottom_right", "top_center", "top_left", "top_right"] = "bottom_center",
    start: int = 1,
    pages: str | int | Sequence[int | str] = "all",
    prefix: str = "",
    digits: int = 1,
    run_on: bool = False,
    size: str | float = "10pt",
    colour: str = "#000000",
    margin: str | float = "10mm",
    password: str | None = None,
) -> Result:
    """Number the pages, or give a set of files Bates numbers.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        format: {n} is the number and {total} the last one: "Page {n} of {total}".
        position: On the page as it is seen.
        start: Of the first chosen page.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        prefix: Goes before {n}, for Bates numbers: "ACME-".
        digits: Pad with zeros.
        run_on: Count on through all files.
        size: From 4 to 144. A bare number is in points.
        colour: A name or hex: "#cc0000".
        margin: From the edge. A bare number is in mm.
        password: Opens locked files.
    """


@runs_its_tool
def make_form(
    files: Iterable[Source] | Source,
    *,
    fields: Sequence[FieldPlan] | None = None,
    detect: bool = False,
    password: str | None = None,
) -> Result:
    """Add fields that people can fill in: text, ticks, lists, dates and signatures.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        fields: Fields.
        detect: Propose fields on the blanks, boxes and empty cells, for the person to check.
        password: Opens locked files.
    """


@runs_its_tool
def add_watermark(
    files: Iterable[Source] | Source,
    *,
    kind: Literal["image", "text"] = "text",
    text: str | None = None,
    image: Source | None = None,
    colour: str = "#808080",
    opacity: float = 30,
    angle: float = 45,
    size: float = 70,
    tiled: bool = False,
    position: Literal["bottom_center", "bottom_left", "bottom_right", "center", "top_center", "top_left", "top_right"] = "center",
    layer: Literal["over", "under"] = "over",
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Stamp text or a logo across the pages.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        kind: Follows from text or image.
        text: The words, in any script.
        image: Image.
        colour: A name or hex.
        opacity: Percent.
        angle: Degrees anticlockwise.
        size: Percent of what fits.
        tiled: Repeat across the page.
        position: Unless tiled.
        layer: Over or under the page's content.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def add_header_footer(
    files: Iterable[Source] | Source,
    *,
    top_left: str = "",
    top_center: str = "",
    top_right: str = "",
    bottom_left: str = "",
    bottom_center: str = "",
    bottom_right: str = "",
    pages: str | int | Sequence[int | str] = "all",
    date_format: Literal["day_first", "iso", "month_first"] = "iso",
    size: str | float = "10pt",
    colour: str = "#000000",
    margin: str | float = "10mm",
    password: str | None = None,
) -> Result:
    """Put text, the date, the file's name or page numbers at the edges.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        top_left: Header text.
        top_center: Header text.
        top_right: Header text.
        bottom_left: Footer text.
        bottom_center: Footer text.
        bottom_right: Footer text.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        date_format: Of {date}.
        size: From 4 to 144. A bare number is in points.
        colour: A name or hex: "#cc0000".
        margin: From the edge. A bare number is in mm.
        password: Opens locked files.
    """


@runs_its_tool
def overlay_pdf(
    files: Iterable[Source] | Source,
    *,
    overlay: Source,
    layer: Literal["over", "under"] = "over",
    repeat: Literal["all", "last", "none"] = "last",
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Lay a letterhead or another PDF over or under the pages.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        overlay: Overlay file.
        layer: Over or under the page's content.
        repeat: When the overlay has too few pages: repeat its last page, all of it, or none.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def flatten_pdf(
    files: Iterable[Source] | Source,
    *,
    forms: bool = True,
    annotations: bool = True,
    password: str | None = None,
) -> Result:
    """Make form values and annotations a fixed part of the pages.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        forms: Turn form fields into page content, with their values.
        annotations: Turn highlights, drawings, stamps and notes into page content.
        password: Opens locked files.
    """


@runs_its_tool
def edit_metadata(
    files: Iterable[Source] | Source,
    *,
    title: str | None = None,
    author: str | None = None,
    subject: str | None = None,
    keywords: str | None = None,
    language: str | None = None,
    clear: bool = False,
    password: str | None = None,
) -> Result:
    """See and change the title, author and keywords, or remove them.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        title: The new title.
        author: The new author.
        subject: The new subject.
        keywords: Separated by commas.
        language: A language tag such as en-GB or id.
        clear: First remove all metadata but the language, dates and program names included.
        password: Opens locked files.
    """


@runs_its_tool
def edit_bookmarks(
    files: Iterable[Source] | Source,
    *,
    outline: str = "",
    from_headings: bool = False,
    keep_present: bool = False,
    bookmarks: Sequence[Bookmark] | None = None,
    texts: str | None = None,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    password: str | None = None,
) -> Result:
    """Add, rename and arrange the bookmarks that viewers list beside the pages.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        outline: A line for each, ending in its page. Indent to nest: "Results 6\\n  Table 7".
        from_headings: Make a bookmark of each heading, three levels deep.
        keep_present: Add the new bookmarks to those that are there, instead of replacing them.
        bookmarks: Bookmarks.
        texts: Text.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        password: Opens locked files.
    """


@runs_its_tool
def add_contents_page(
    files: Iterable[Source] | Source,
    *,
    title: str = "",
    depth: int = 3,
    after_page: int = 0,
    password: str | None = None,
) -> Result:
    """Make a linked table of contents from the bookmarks.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        title: The heading. Default: "Contents", in the page's language.
        depth: The deepest level of bookmarks to list. 1 is the top.
        after_page: 0 puts it first, and 1 after a cover.
        password: Opens locked files.
    """


@runs_its_tool
def add_attachments(
    files: Iterable[Source] | Source,
    *,
    attachments: Sequence[Source] | Source,
    password: str | None = None,
) -> Result:
    """Put files of any kind inside a PDF.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        attachments: Files to attach.
        password: Opens locked files.
    """


@runs_its_tool
def extract_attachments(
    files: Iterable[Source] | Source,
    *,
    password: str | None = None,
) -> Result:
    """Save the files that are inside a PDF.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        password: Opens locked files.
    """


@runs_its_tool
def pdf_to_word(
    files: Iterable[Source] | Source,
    *,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Get a document that you can edit, with its paragraphs, lists, tables and pictures.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def pdf_to_excel(
    files: Iterable[Source] | Source,
    *,
    format: Literal["csv", "xlsx"] = "xlsx",
    sheets: Literal["combined", "one", "per_table"] = "per_table",
    number_format: Literal["auto", "decimal_comma", "decimal_point"] = "auto",
    areas: Sequence[MendedPage] | None = None,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Get the tables out, with numbers and dates that you can calculate with.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        format: xlsx has typed numbers and dates. csv has the values as they are printed.
        sheets: A sheet or CSV file for each table; all under one another; or combined: one file
            of all the PDFs, in which tables with the same columns are one.
        number_format: How to read a number such as 1.250, where its column does not settle
            that.
        areas: Tables that you marked.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def pdf_to_powerpoint(
    files: Iterable[Source] | Source,
    *,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Get a slide for each page, with text that you can edit.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def scan_to_pdf(
    files: Iterable[Source] | Source,
    *,
    look: Literal["black_white", "colour", "grey"] = "colour",
    paper: Literal["a4", "fit", "letter"] = "fit",
    cards: bool = False,
    ocr: bool = False,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    corners: Sequence[Sequence[float]] | None = None,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Photograph paper, and get square, white pages as from a scanner.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        look: black_white is the smallest and sharpest for text, and spoils photos.
        paper: fit gives each page the shape of its sheet.
        cards: The photos are the fronts and backs of ID or bank cards: two to a page, at true
            size.
        ocr: Recognise the words, and turn sideways pages upright. Takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        corners: Corners.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def images_to_pdf(
    files: Iterable[Source] | Source,
    *,
    paper: Literal["a4", "fit", "letter"] = "fit",
    orientation: Literal["auto", "landscape", "portrait"] = "auto",
    margin: str | float = "0mm",
    password: str | None = None,
) -> Result:
    """Turn photos and scans into one PDF, with no loss of quality.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        paper: fit gives each page the shape of its image.
        orientation: Of a4 or letter paper. auto turns each page to suit its image.
        margin: White space around each image, such as "10mm" or "0.5in".
        password: Opens locked files.
    """


@runs_its_tool
def office_to_pdf(
    files: Iterable[Source] | Source,
    *,
    paper: Literal["a3", "a4", "a5", "legal", "letter", "own"] = "own",
    fit: Literal["actual", "auto", "page", "width"] = "auto",
    password: str | None = None,
) -> Result:
    """Turn Word, Excel and PowerPoint files into PDFs with real text.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        paper: For spreadsheets. own: the paper that each sheet names, or else a4.
        fit: For spreadsheets. auto: as the file says, or shrunk a little. width: all columns on
            one page. page: each sheet on one. actual: at 100%.
        password: Opens locked files.
    """


@runs_its_tool
def text_to_pdf(
    files: Iterable[Source] | Source,
    *,
    paper: Literal["a3", "a4", "a5", "legal", "letter"] = "a4",
    margin: str | float = "20mm",
    size: str | float = "11pt",
    password: str | None = None,
) -> Result:
    """Turn Markdown, plain text and CSV files into tidy PDFs.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        paper: Size of the sheets.
        margin: White space around the text, such as "20mm" or "1in".
        size: Of the body text, from "5pt" to "36pt".
        password: Opens locked files.
    """


@runs_its_tool
def pdf_to_images(
    files: Iterable[Source] | Source,
    *,
    format: Literal["jpg", "png", "webp"] = "png",
    dpi: int = 150,
    quality: int = 85,
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Save each page as a PNG, JPEG or WebP image.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        format: png is lossless; jpg and webp are smaller for photos.
        dpi: Pixels per inch: 150 for screens, 300 for print.
        quality: Of jpg and webp, in percent.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def extract_images(
    files: Iterable[Source] | Source,
    *,
    min_pixels: int = 16,
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
) -> Result:
    """Save the pictures inside a PDF, at their full quality.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        min_pixels: Images narrower or lower than this many pixels are left out.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
    """


@runs_its_tool
def pdf_to_text(
    files: Iterable[Source] | Source,
    *,
    format: Literal["json", "markdown", "txt"] = "txt",
    images: bool = False,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    pages: str | int | Sequence[int | str] = "all",
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Get the words out, in reading order, as plain text, Markdown or JSON.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        format: markdown marks headings, lists, tables, code, emphasis, links and footnotes.
            json gives each page's blocks with their roles and boxes.
        images: For markdown: also save each figure and formula as a picture file that it links
            to.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def ocr_pdf(
    files: Iterable[Source] | Source,
    *,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    pages: str | int | Sequence[int | str] = "all",
    turn_upright: bool = False,
    deskew: bool = True,
    redo: bool = False,
    password: str | None = None,
) -> Result:
    """Make a scan searchable, with text that you can select and copy.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        pages: Pages counted from 1, such as "1-3, 7", "5-", "last", "odd", "even" or "all".
        turn_upright: Rotate pages that were scanned sideways or upside down. They are read
            either way.
        deskew: Show tilted scans level, as many viewers cannot search sloping lines. They are
            read level either way.
        redo: Read every chosen page. Earlier recognised text is replaced, and real text stays.
        password: Opens locked files.
    """


@runs_its_tool
def compare_pdf(
    files: Iterable[Source] | Source,
    *,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    password: str | None = None,
) -> Result:
    """See which words and areas changed between two versions.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        password: Opens locked files.
    """


@runs_its_tool
def extract_data(
    files: Iterable[Source] | Source,
    *,
    labels: Sequence[str] = ("number", "date", "total",),
    per: Literal["file", "page"] = "file",
    format: Literal["csv", "xlsx"] = "xlsx",
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    mends: Sequence[Mend] | None = None,
    password: str | None = None,
) -> Result:
    """Collect each invoice’s number, date and total, or any labelled value, in a table.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        labels: A column for each. "number", "date" and "total" are an invoice's, in any
            language. Others are as printed, such as "Customer ID".
        per: A row for each file, or for each page.
        format: xlsx has typed numbers and dates. csv has them as 1250.50 and 2026-03-14.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        mends: Values that you pointed at.
        password: Opens locked files.
    """


@runs_its_tool
def extract_form_data(
    files: Iterable[Source] | Source,
    *,
    format: Literal["csv", "xlsx"] = "xlsx",
    password: str | None = None,
) -> Result:
    """Gather the answers of filled forms in a spreadsheet, a row for each.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        format: The kind of spreadsheet.
        password: Opens locked files.
    """


@runs_its_tool
def pdf_to_pdfa(
    files: Iterable[Source] | Source,
    *,
    level: Literal["2b", "3b", "auto"] = "auto",
    password: str | None = None,
) -> Result:
    """Make a file that archives and courts accept, and that will look the same for years.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        level: auto is 3b for a file with attachments, such as an e-invoice, and otherwise 2b.
            Asking for 2b drops them.
        password: Opens locked files.
    """


@runs_its_tool
def compress_pdf(
    files: Iterable[Source] | Source,
    *,
    level: Literal["balanced", "lossless", "strong"] = "balanced",
    target_mb: float | str | None = None,
    greyscale: bool = False,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Make a PDF smaller, or make it fit a size limit.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        level: balanced: images at 150 dpi. lossless: no pixel changes. strong: images at 96
            dpi.
        target_mb: Find the best quality that fits this size, whatever the level, unless it is
            lossless. 1 MB is 1,000,000 bytes.
        greyscale: Take the colour out of the pages.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def compress_images(
    files: Iterable[Source] | Source,
    *,
    target_kb: float | str | None = None,
    longest_side: int | None = None,
    format: Literal["jpg", "png", "webp"] = "jpg",
    password: str | None = None,
) -> Result:
    """Make photos fit an upload limit, as JPG, PNG or WebP.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        target_kb: Find the best picture that fits this size. 1 KB is 1,000 bytes.
        longest_side: Scale it down until neither side is longer. It is never enlarged.
        format: Upload portals nearly always take jpg. png and webp keep transparency.
        password: Opens locked files.
    """


@runs_its_tool
def repair_pdf(
    files: Iterable[Source] | Source,
    *,
    password: str | None = None,
) -> Result:
    """Recover what can be read from a damaged PDF.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        password: Opens locked files.
    """


@runs_its_tool
def encrypt_pdf(
    files: Iterable[Source] | Source,
    *,
    allow_printing: bool = True,
    allow_copying: bool = True,
    allow_editing: bool = True,
    allow_commenting: bool = True,
    owner_password: str = "",
    password: str,
) -> Result:
    """Lock a file with a password, using AES-256.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        allow_printing: Let readers print.
        allow_copying: Let readers copy text and images.
        allow_editing: Let readers change and rearrange pages.
        allow_commenting: Let readers comment and fill in forms.
        owner_password: Owner’s password.
        password: The new password.
    """


@runs_its_tool
def unlock_pdf(
    files: Iterable[Source] | Source,
    *,
    password: str | None = None,
) -> Result:
    """Remove a password that you know, and any restrictions.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        password: Opens locked files.
    """


@runs_its_tool
def redact_pdf(
    files: Iterable[Source] | Source,
    *,
    terms: Sequence[str] | None = None,
    patterns: Sequence[Literal["account", "card", "email", "iban", "identity", "phone"]] | None = None,
    own_pattern: str | None = None,
    keep_attachments: bool = False,
    areas: Sequence[RedactionArea] | None = None,
    added: Sequence[str] | None = None,
    ocr: bool = True,
    languages: Sequence[Literal["ara", "chi_sim", "deu", "eng", "fra", "hin", "ind", "ita", "jpn", "kor", "nld", "pol", "por", "rus", "spa", "tur", "vie"]] = ("eng",),
    dropped: Sequence[str] | None = None,
    password: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Remove words and areas for good, not just cover them.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        terms: Words or phrases, in any letter case. A long one takes any word that holds it.
        patterns: Kinds of personal data to find. An account number needs its label beside it.
        own_pattern: A regular expression to find as well, in any letter case.
        keep_attachments: Keep attached Office files, PDFs, pictures and the like, which may
            hold the terms.
        areas: Drawn areas.
        added: Possible matches to remove.
        ocr: Recognise the words of scanned pages. It takes several seconds a page.
        languages: The languages of the text, as Tesseract's codes. Each one more makes it
            slower.
        dropped: Matches to leave out.
        password: Opens locked files.
        executor: Its workers share the pages of a long job.
    """


@runs_its_tool
def sanitize_pdf(
    files: Iterable[Source] | Source,
    *,
    scripts: bool = True,
    attachments: bool = True,
    metadata: bool = True,
    comments: bool = False,
    external_links: bool = False,
    hidden_layers: bool = True,
    covered_text: bool = True,
    password: str | None = None,
) -> Result:
    """Strip scripts, attachments, metadata and other things out of sight.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        scripts: JavaScript, XFA, and actions that start programs.
        attachments: Embedded files, sounds, films and 3D models.
        metadata: Title, author, dates, XMP, comment authors, and camera data in photos.
        comments: Notes, highlights, drawings and stamps.
        external_links: Links to the web or other files, and form submission.
        hidden_layers: Layers that are switched off, with their content.
        covered_text: Words that do not show: under a box, in the colour of their ground, or
            cropped off.
        password: Opens locked files.
    """


@runs_its_tool
def certify_pdf(
    files: Iterable[Source] | Source,
    *,
    certificate: Source,
    certificate_password: str = "",
    reason: str = "",
    allow: Literal["comments", "forms", "nothing", "unrestricted"] = "unrestricted",
    place: SignaturePlace | None = None,
    pictures: Mapping[str, bytes] | None = None,
    password: str | None = None,
) -> Result:
    """Add a digital signature that shows who signed, and any later change.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        certificate: Your certificate.
        certificate_password: The certificate’s password.
        reason: Why it is signed, such as "Approved".
        allow: What may be added later. Any but unrestricted certifies the file, which only its
            first signature can.
        place: Visible signature.
        pictures: Pictures.
        password: Opens locked files.
    """


@runs_its_tool
def check_signatures(
    files: Iterable[Source] | Source,
    *,
    trusted: Sequence[Source] | Source | None = None,
    password: str | None = None,
) -> Result:
    """See whether a digital signature holds, and what changed after it.

    Args:
        files: Paths, bytes, open files or earlier results’ files.
        trusted: Trusted certificates.
        password: Opens locked files.
    """
