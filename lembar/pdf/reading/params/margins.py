"""What is a running header, a footer or a page number."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class MarginParams:
    margin_depth: float = 0.14
    """Of the page's height. Running text lies no further in."""
    wide_margin_depth: float = 0.2
    """The same for an outermost row that stands well apart, as on LaTeX's pages."""
    wide_margin_gap: float = 1.5
    """In ems: how far apart that is."""
    deepest_page_number: float = 0.3
    """Of the page's height: a small book's page, printed on A4."""
    most_running_rows: int = 4
    """A letterhead's footer has so many."""
    largest_running_text: float = 1.25
    """Over the page's usual size. Larger type is a title, even if it is repeated."""
    largest_running_points: float = 13.0
    """In points. The same on a page of small print."""
    running_text_gap: float = 0.95
    """In ems. It parts running text from the body."""
    page_number_gap: float = 0.4
    """In ems. The same for a bare number."""
    same_running_height: float = 4.5
    """In points. Scanned pages shift by this much."""
    shortest_close_running_text: int = 13
    """In letters. A shorter line that touches the text may be the same on two pages by chance."""
    shortest_column_line: int = 25
    """In letters. Lines that are all longer belong to columns of text, and not to a table."""
    longest_sum: int = 50
    """In letters. A longer line with an amount is small print, such as a firm's share capital."""
    deepest_body_indent: float = 3.0
    """In ems. A first line that is indented so far is still in step with the body."""
    widest_row_pitch: float = 4.0
    """In ems. A form's rows are no further apart."""
    same_row_pitch: float = 0.12
    """As a share. A row that keeps the pitch of the next ones is one of them."""
    same_row_size: float = 0.05
    """As a share. The same of its type."""
    label_pitch: float = 2.0
    """In ems. A word so near above a number, as on an invoice, is its label."""
    number_label_reach: float = 8.0
    """In ems. The same of one to its left."""
    highest_bare_page_number: int = 999
    """Above it, a bare number is as likely a ticket's or a year as a page's."""
    unnumbered_front_pages: int = 2
    """A file's first page may be printed with a number so much higher: it lost its cover."""
