"""How a table is cut into columns, rows and cells."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class EntryParams:
    currency_max_gap: float = 8.0
    """In ems. Accounts set the currency sign at the left of the column, far from its amount."""
    amount_suffix_max_gap: float = 1.2
    """In ems. A percent sign or a closing bracket hangs in a narrow column of its own."""
    cell_marker_max_gap: float = 3.5
    """In ems, from a bullet or a list number in a cell to its text."""
    cell_dash_max_gap: float = 2.0
    """In ems. A dash farther from the next entry stands for an empty cell."""
    note_mark_max_size: float = 0.8
    """Times the size of the entry that a raised mark stands before."""
    note_mark_max_length: int = 2
    """In characters, of such a mark."""
    note_mark_max_gap: float = 2.0
    """In ems, from such a mark to its entry."""
    note_mark_min_rise: float = 1.0
    """In points. Small print on the same baseline is an entry of its own."""
    number_max_space: float = 0.4
    """In ems. Two numbers farther apart than this are not the thousands of one."""
    entry_max_space: float = 0.45
    """In ems. Words farther apart on two sides of a divider are in two narrow columns."""
    tight_column_min_rows: int = 3
    tight_column_min_share: float = 0.8
    """So many of the entries that run under two headings must part just at the edge of one."""
    typed_edge_slack: float = 0.3
    scanned_edge_slack: float = 1.2
    """In points, from that edge. On a scan a word begins with its ink, not with its letter."""
    entry_graze: float = 1.0
    """In points. An entry may reach so far over a rule, and still lie on one side of it."""


@dataclass(kw_only=True)
class DividerParams:
    divider_overhang: float = 0.5
    """In ems. A long entry that reaches so far over a divider stays in its column."""
    twin_wall_max_gap: float = 15.0
    """In points. Upright rules so close, as a cell's shading and its border are, count as one."""
    stray_wall_max_length: float = 2.5
    """In ems. An upright rule by one row parts no columns, if it would cut a number in another."""
    twin_wall_max_entry: float = 20.0
    """In points. An entry narrower than this between them makes a column, as of tick marks."""
    unruled_divider_min_share: float = 0.4
    """Of a lattice's rows, those with entries on both sides of a divider that is not drawn."""
    unruled_divider_min_rows: int = 3
    """The same as a count, as justified text has gaps by chance. Numbers need one fewer."""
    alternating_column_min_rows: int = 3
    """Money in and money out never share a row, but each column has more than a heading."""
    divider_sure_rows: int = 3
    """With so many rows on both sides, a divider holds although more rows cross it."""
    divider_crossings_per_row: float = 3.0
    """How many crossing rows, such as section headings, each further row then makes up for."""


@dataclass(kw_only=True)
class RowParams:
    header_max_lines: int = 8
    """More lines above the first rule or the first number are rows of the body."""
    header_max_ruled_lines: int = 3
    """So many lines above the first rule are a header, even if they hold numbers."""
    boxed_row_max_lines: int = 4
    """So many lines between a lattice's rules are one row, even if other rows lack rules."""
    spanner_rule_reach: float = 1.2
    """In ems. A short rule so near under a heading shows which columns it heads."""
    spanner_max_offset: float = 2.0
    """In ems, between the centres of that heading and its rule."""
    spanner_rule_overhang: float = 1.2
    """In ems. That rule may reach so far into the next column."""
    wall_min_cover: float = 0.4
    """The share of a row's height along which an upright rule parts two cells."""
    row_min_pitch: float = 0.9
    """In ems. A nearer line is centred beside a wrapped cell, in the same row."""
    row_padding: float = 1.18
    """Times the pitch of lines in a cell. So much more is the padding between two rows."""
    row_min_padded_share: float = 0.125
    """Of the steps between lines. With so many wide ones, the narrow ones lie inside rows."""
    cell_usual_pitch: float = 1.25
    """In ems. Up to this, a step is never taken for padding."""
    cell_max_pitch: float = 2.0
    """In ems. A line farther down is a new row, however widely all are set."""
    cell_min_fullness: float = 0.92
    """Of its column's width. A line that is shorter with the next word did not wrap."""
    cell_space: float = 0.25
    """In ems, before that word."""
    cell_min_indent: float = 1.0
    """In points. A label's second line hangs by more."""
    parallel_entry_words: int = 2
    """Lines that open with so many of the same words are entries of two rows."""
    open_column_min_rows: int = 5
    """A lattice's column with no rule across so many rows, and a line in each, holds labels."""
    stacked_numbers_min_count: int = 3
    """Numbers under one another, between two rules, that show rows without a label."""
    stacked_numbers_min_share: float = 0.6
    """The same, as a share of the lines between those rules."""


@dataclass(kw_only=True)
class CellParams(EntryParams, DividerParams, RowParams):
    pass
