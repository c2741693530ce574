"""How the parts of a table on several pages are told to belong together."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class TablePartParams:
    split_row_size_slack: float = 0.5
    """In points. A line in another size at the top of a page heads a section of the table."""
    column_stop_slack: float = 2.5
    """In points. The edges of one column differ by as much on a scan."""
    column_stop_min_share: float = 0.2
    """Of the rows, those that begin or end at a column's edge. Credits are empty in most."""
    shared_stops_min_share: float = 0.75
    """Of the table with fewer: two columns that were read as one lack the stops between them."""
    heading_place_slack: float = 6.0
    """In points. Columns that are fitted to their contents differ by more from table to table."""
    heading_min_likeness: float = 0.9
    """From 0 to 1. OCR may misread a letter or two of a heading. Another word differs more."""
    twin_divider_slack: float = 0.04
    """Of the table's width. A gap's middle moves so far with the lengths of entries."""
    added_column_min_width: float = 12.0
    """In points. A frame that the person widened by less has taken in no column."""
