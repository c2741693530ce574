"""How code, formulas and line numbers are told from prose and tables."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class DisplayParams:
    fewest_line_numbers: int = 4
    """A manuscript's last page, or one that numbers every tenth line, has few."""
    fewest_ruler_numbers: int = 20
    """So many, evenly spaced, are a pleading's ruler, which the text need not be level with."""
    narrowest_numbered_text: float = 15.0
    """In ems. Narrower lines beside a column of numbers are the cells of a table."""

    least_code: float = 0.3
    """The share of a listing's lines that have a program's signs. The others are comments or
    keywords.
    """
    least_code_in_typescript: float = 0.5
    """The same where the body too has a fixed pitch, as a typed letter's has."""
    widest_gap_in_code: float = 4.5
    """In ems, between baselines: two blank lines between functions."""

    least_formula_indent: float = 1.5
    """In ems. A paragraph's first line may be indented by less, and begin with mathematics."""
    most_words_in_formula: float = 0.4
    """The share of its glyphs, for an "if" or an "otherwise"."""
    most_words_in_numbered_formula: float = 0.85
    """The same where a number marks it, as in "profit = revenue - cost (1)"."""
    widest_gap_in_formula: float = 0.7
    """In ems, between the lines of a derivation."""
    narrowest_cell_gap: float = 1.5
    """In ems. An operator has less space around it than a table's cell."""
