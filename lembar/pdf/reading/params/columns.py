"""How a page is cut into columns."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class ColumnParams:
    half_gutter: float = 0.3
    """In ems: half of the narrowest gutter, a newspaper's."""
    narrowest_column: float = 4.0
    """In ems. Anything narrower is a list's markers or a table's column."""
    clear_break: float = 2.6
    """In ems. Across such a gap, columns begin anew, as under another article."""
    space_over_spanning_title: float = 0.9
    """In ems. After it, a short line under the left column heads what follows both."""
    fewest_headings: int = 3
    """In the row that heads a table. Two phrases may be the last lines of two columns."""
    deepest_cut: int = 10
    """So often a region is cut again, which bounds the time that a map's labels take."""
    strip_overlap: float = 2.0
    """In points. Tightly set lines reach so far into each other."""
    fewest_rows_in_long_column: int = 8
    """A longer column may be drawn in several goes, around its pictures."""
    most_column_switches: int = 4
    """So often the drawing may then go from one column to the other."""
    cell_switches: float = 1.2
    """For each level row. A table whose cells hold prose is drawn with fewer."""
    level_rows: float = 0.6
    """The share of rows that are level on both sides, in a table."""
    figures_in_table_side: float = 0.3
    """The share of a side's phrases. With more numbers, it is part of a table."""
    prose_in_column: float = 0.3
    """The share of its rows, beside headings and short last lines."""
    run_on_in_column: float = 0.25
    """The share of its prose that begins in mid-sentence. A list's lines each begin anew."""
    tallest_inline_box: float = 30.0
    """In points. A lower picture, such as an icon, goes before the line that it stands in."""
    inline_box_lead: float = 10.0
    """In points. So far it may begin under that line's top."""
    chart_label_reach: float = 12.0
    """In points. The title up a chart's axis stands so far outside it."""
    turned_text_slack: float = 2.0
    """In points. Turned text may stand out of its cell by so much."""
