"""Where tables are found, and what only looks like one."""

from dataclasses import dataclass

from lembar.pdf.reading.params.cells import CellParams
from lembar.pdf.reading.params.table_parts import TablePartParams


@dataclass(kw_only=True)
class RulingParams:
    ruling_same_place: float = 2.5
    """In points. A double line counts as one."""
    ruling_max_break: float = 3.0
    """In points. Word draws a border in pieces, one for each cell."""
    ruling_min_length: float = 4.0
    """In points. A shorter piece is the corner where two borders meet."""
    ruling_min_cover: float = 0.6
    """The share of a cell's side along which a rule must run to be its border."""
    white_ruling_reach: float = 1.0
    """In points. A white rule shows only against a shaded cell."""
    tile_max_page_share: float = 0.7
    """A larger fill is the page's background, and its edges bound no cell."""
    tile_overhang: float = 0.5
    """In points. Word shades a cell, and then each line in it again, not quite inside it."""
    tile_lookback: int = 12
    """How many fills may come between a cell's shading and that of a line in it."""
    badge_max_height: float = 24.0
    """In points. A fill up to this height that touches no other is a badge, not a cell."""
    badge_max_width: float = 150.0
    """In points. A wider fill by itself is the band behind a row."""


@dataclass(kw_only=True)
class LatticeParams:
    lattice_min_rulings: int = 4
    """Fewer cannot bound a row of two cells."""
    lattice_min_lines: int = 4
    """Phrases. Fewer, in a divided box, are a title block."""
    lattice_wall_inset: float = 6.0
    """In points. An upright rule nearer to the frame is its shadow, or a second frame."""
    lattice_min_wall_share: float = 0.3
    """Of the frame's height, for all inner walls together. A chart's ticks come to less."""
    lattice_long_ruling: float = 0.45
    """The share of the width that a rule between rows crosses, and a diagram's box does not."""
    lattice_min_long_share: float = 0.35
    """Of the length of all level rules, that in long ones. A flow chart has less."""
    lattice_note_min_length: int = 60
    """In characters. A line so long in the foot of the frame is a note, not a row."""
    chart_max_text_share: float = 0.08
    """Of a grid's area. With less text, and curves in it, it is a chart's grid."""
    chart_min_spread: float = 0.15
    """The share of a grid over which a chart's curves spread. Ticks in one column cover less."""
    chart_min_curve_share: float = 0.05
    """Of a grid's area, for one curve's box. A table's icons are smaller."""
    chart_min_plot_share: float = 0.25
    """Of a frame's area. With this much of it plots, its rules are those of charts."""


@dataclass(kw_only=True)
class AlignmentParams:
    table_min_gap: float = 0.8
    """In ems, between two entries of a row. A justified line's spaces are narrower."""
    table_gap_graze: float = 1.0
    """In points. An entry that comes this near to both sides of a gap closes it."""
    table_max_pitch: float = 3.6
    """In ems, between baselines. A row farther down belongs to another table."""
    table_max_lone_lines: int = 8
    """In a row, as a wrapped cell has. More are a paragraph."""
    table_new_header_pitch: float = 1.3
    """Times the pitch above. A wider header so far under a summary begins a new table."""
    table_new_header_columns: int = 2
    """How many more entries that header has than any row of the summary."""
    table_subheading_max_share: float = 0.7
    """Of the row's width. A longer line across the columns is prose, and ends the table."""
    table_padding: float = 0.3
    """In ems, around the text of a table without a frame."""
    table_rule_min_cover: float = 0.8
    """The share of a table's width that a rule above or below it spans."""
    table_edge_min_cover: float = 0.9
    """The same, for a rule that parts a table from the lines around it."""
    table_max_top_lines: int = 4
    """Lone lines above the first full row, as a heading over several columns has."""
    table_top_rule_reach: float = 3.2
    """In ems. A lone line so near under the top rule belongs to the header."""
    table_top_overhang: float = 2.0
    """In ems. A heading over the columns of numbers may begin so far left of them."""
    table_top_max_pitch: float = 2.0
    """In ems. A line farther above the header is a title."""
    table_top_max_size: float = 1.1
    """Times the header's size. A larger line is a title."""
    table_top_max_share: float = 0.6
    """Of the table's width. A longer line under the top rule is a title."""
    table_max_tail_lines: int = 6
    """Lone lines under the last full row, as its wrapped cell has."""
    table_tail_max_pitch: float = 1.45
    """In ems. A line farther under the last row is a note."""
    table_tail_size_slack: float = 0.5
    """In points. A line in another size under the last row is a note."""
    table_min_rows: int = 3
    """Full rows, where neither rules nor numbers show a table. Two are a letter's references."""
    table_min_plain_share: float = 0.6
    """Of the filled cells, those in one column. Prose with chance gaps has fewer."""
    table_max_crossing_share: float = 0.4
    """Of the entries, those that cross a divider. Prose with chance gaps has more."""


@dataclass(kw_only=True)
class LookAlikeParams:
    table_min_filled_share: float = 0.3
    """Of a grid's places, those under a filled cell. Graph paper has fewer."""
    table_min_cell_share: float = 0.16
    """Filled cells to a place. A poster's boxes make a fine grid with a few huge cells."""
    tagged_table_max_lines: float = 1.3
    """Times its tagged lines. With more in its box, a tagged table only lays out the page."""
    contents_min_entries: int = 4
    """Fewer rising numbers may rise by chance."""
    contents_min_paged_share: float = 0.8
    """Of the rows of a table of contents, those that end in a page's number."""
    contents_max_cells: int = 3
    """In a row of a table of contents: a section's number, its title and its page."""
    list_min_marked_share: float = 0.9
    """Of the rows of a list with hanging bullets or clause numbers, those that begin with one."""
    listing_min_code_share: float = 0.4
    """Of fixed-pitch rows, those with a program's punctuation. A typed statement has none."""
    equations_min_share: float = 0.5
    """Of the rows of aligned equations, those with a relation or a large operator."""
    equations_max_word_share: float = 0.25
    """Of their characters, those in words. A table that explains symbols has more."""
    prose_columns_min_lines: int = 8
    """So many lines of prose on both sides of a rule, with none across them, are two columns."""
    prose_columns_min_share: float = 0.8
    """Of the rows with text on both sides of that rule, those with prose on both."""


@dataclass(kw_only=True)
class TableParams(
    RulingParams, LatticeParams, AlignmentParams, LookAlikeParams, CellParams, TablePartParams
):
    pass
