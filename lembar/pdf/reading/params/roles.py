"""What makes a paragraph a heading, an item or a footnote, and when tags are believed."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class RoleParams:
    least_prose_share: float = 0.15
    """Of the sampled letters. With so much prose, it sets the body's size, and tables and diagrams
    do not.
    """
    heading_size: float = 1.15
    """Over the body's. Type so large needs nothing else to be a heading."""
    marked_heading_size: float = 1.06
    """The same for a line that is also set apart: 12 points over a body of 11."""
    small_print: float = 0.96
    """Over the body's size. Footnotes are smaller."""
    smallest_heading: float = 0.8
    """Over the body's size. A bold sans serif heading is often smaller than a serif body."""
    same_heading_size: float = 0.3
    """In points. Headings whose sizes differ by less are of one level."""
    longest_heading: int = 200
    """In letters: a paper's title."""
    longest_small_heading: int = 140
    """In letters, for one in the size of the body: a question."""
    longest_plain_heading: int = 90
    """In letters, for one that is neither large nor bold."""
    longest_heading_sentence: int = 60
    """In letters. Large type that is longer and ends in a full stop is a standfirst."""
    most_heading_lines: int = 4
    """Of a title that is broken by hand."""
    heading_leading: float = 1.8
    """In ems. The lines of one heading are no further apart."""
    space_over_heading: float = 0.45
    """In ems, beyond the lines' own height. It sets apart a heading that is not bold."""
    most_stacked_headings: int = 2
    """So many of one style may follow each other. More are a cover's or a contents page's lines."""
    colour_contrast: float = 0.2
    """In any of red, green and blue, from 0 to 1. Less is only another black."""

    initial_gap: float = 0.4
    """In ems. No more than a space follows the initial of a name."""
    least_list_indent: float = 0.7
    """In ems, from one level of a list to the next. Numbers set flush right differ by less."""
    widest_list_indent: float = 6.0
    """In ems. A greater step is to the next column."""
    highest_footnotes: float = 0.3
    """Of its height. A column that ends so far above the others has no notes."""

    least_tagged: float = 0.8
    """Of a page's letters. Careless programs tag only some of them."""
    most_broken_tags: float = 0.25
    """The share of tagged blocks that begin in mid-sentence, as when each line is tagged apart."""
    shortest_broken_tag: int = 30
    """In letters. A shorter line before such a block may be a label."""
