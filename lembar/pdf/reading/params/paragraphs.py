"""Where a paragraph ends, how it is aligned, and whether it runs on over a break."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class ParagraphParams:
    same_type_size: float = 0.07
    """As a share. Sizes that differ by less are the same, rounded differently."""
    same_uncertain_size: float = 0.21
    """The same in a scan, or where the words run on through small capitals."""
    same_margin: float = 0.3
    """In ems. Lines begin or end together in spite of hanging punctuation."""
    flush_margin: float = 0.6
    """In points. Justified lines end together more exactly than ragged ones do by chance."""
    word_space: float = 0.28
    """In ems. What the next word would have needed before it."""
    unspaced_word: float = 2.0
    """In ems. In Chinese, a letter and the punctuation that may not leave it."""
    drop_capital_size: float = 1.9
    """Over the size of the lines beside it, of which there are at least two."""
    satellite_overlap: float = 0.1
    """The share of a row's height that lies in the next. Limits and accents of inline mathematics
    do so.
    """
    satellite_width: float = 0.35
    """Their share of that row's width."""

    usual_leading: float = 1.4
    """In ems. It is assumed for two lines with no others near."""
    least_leading: float = 0.5
    """In ems. Closer lines are printed over each other."""
    tightest_leading: float = 0.85
    """In ems. A shorter step is to a raised word, and shows nothing of the leading."""
    widest_leading: float = 2.7
    """In ems: double spacing."""
    leading_slack: float = 1.1
    """Over the usual leading. A longer step is the space between paragraphs."""
    run_on_leading_slack: float = 1.45
    """The same in mid-sentence, where a tall symbol has pushed the lines apart."""
    first_leading_slack: float = 1.3
    """By so much a sentence's first step may exceed the least nearby, and still set the leading."""
    leading_rounding: float = 0.4
    """In points. Word and browsers put baselines on whole pixels."""
    leading_reach: int = 3
    """So many steps above and below show the usual leading."""
    widest_stagger: float = 2.0
    """In ems. Lines further apart sideways are not under each other."""

    measure_reach: int = 4
    """So many lines above and below show how wide the text is set."""
    full_line: float = 0.8
    """Of the measure. Ragged text that is balanced, or broken by hand, stops so early."""
    full_run_on_line: float = 0.55
    """The same in mid-sentence, as before a long address that could not be broken."""
    fewest_words_in_full_line: int = 4
    """A line of fewer is a label or a name, however wide it is."""
    narrow_column: float = 16.0
    """In ems. In a cell or a sidebar, two words may fill a line."""
    short_of_justified: float = 0.7
    """In ems. Among justified lines, one that lacks so much is a paragraph's last."""
    flush_right_indent: float = 6.0
    """In ems. Lines that end together and begin so far apart are set flush right."""
    flush_right_start: float = 8.0
    """In ems. The same of their distance from the column's start."""
    marker_gap: float = 0.45
    """In ems. A tab after a list's marker is wider than a space."""
    marker_gap_over_space: float = 1.3
    """And it is so much wider than the line's spaces, which justifying stretches."""
    tab_gap: float = 3.2
    """In ems. One such gap makes a line a row, as in a table of contents."""

    blank_line_slack: float = 0.05
    """In lines. Paragraphs that are so nearly two lines apart have an empty one between them."""
    longest_address_line: int = 70
    """In letters. Longer lines under each other are a list's entries, or paragraphs."""
    most_address_lines: int = 8
    """More short lines under each other are a list without markers."""

    centring_slack: float = 0.02
    """Of the column's width, by which a centred line may be off."""
    least_centring_margin: float = 1.5
    """In ems. With less to each side, a line is merely full."""
    least_centring_share: float = 0.12
    """The same as a share of the width, for a narrow cell."""
    flush_right_share: float = 0.25
    """Of a narrow cell's width. So much room before a line shows that it is set flush right."""

    most_interposed: int = 12
    """So many notes and labels may stand between the parts of a paragraph."""
    interposed_size: float = 0.93
    """Over the paragraph's size: the small print of notes and legends."""
    shortest_run_on_line: int = 13
    """In letters. A shorter line at a column's foot is a label, even before a small letter."""
    shortest_broken_line: int = 20
    """In letters. The same where the words do not say that the sentence goes on."""
    least_first_indent: float = 0.4
    """In ems. It marks a new paragraph at the top of a column."""
    same_table_column: float = 0.04
    """Of a table's width, by which its columns may shift on the next page."""
    hyphenated_share: float = 0.02
    """Of a document's lines. If more end in a broken word, it was hyphenated."""
    fewest_lines_to_tell_hyphenation: int = 80
    """With so many lines and hardly a hyphen at their ends, a document was not hyphenated."""
    unhyphenated_share: float = 0.012
    """Of its lines: those that end, by chance, in a compound's own hyphen."""
