"""How artwork is sorted, what makes a figure, and what artwork adds to the text beside it."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class ArtworkParams:
    rule_max_thickness: float = 3.2
    """In points. A heavy border is a rule, and a chart's slimmest bar is a fill."""
    rule_max_slant: float = 0.7
    """In points, from end to end. A printer driver rounds the two ends of a rule apart."""
    irregular_rule_min_length: float = 12.8
    """In points. A border with mitred or round ends is a rule, and a tick mark is a shape."""
    image_rule_max_thickness: float = 1.6
    """In points. Some printer drivers draw a rule as a stretched pixel."""
    frame_max_curves: int = 8
    """A rounded frame's sides are rules. A path with more curves, such as a logo, is one shape."""
    white_min_level: float = 0.985
    """From 0 to 1, in each channel. Paler paint, as behind each line from Word, is the paper."""
    black_max_level: float = 0.15
    """From 0 to 1, in each channel. Printers' black is about 0.13."""
    band_min_thickness: float = 8.0
    """In points. A straight stroke so thick is a fill: a header's band, or a chart's bar."""
    box_min_area_share: float = 0.75
    """Of its bounds, which a rounded label fills, and a triangle or an arrow does not."""


@dataclass(kw_only=True)
class ChartParams:
    axis_min_ticks: int = 3
    """Numbers along an axis, as in 0, 50, 100."""
    axis_step_slack: float = 0.15
    """The share by which the steps between them may differ. Wrapped rows differ more."""
    axis_value_slack: float = 0.1
    """The same for their values, which are rounded. A sorted column's differ more."""
    axis_max_gap: float = 2.5
    """In ems, from those numbers to the plot."""
    axis_min_cover: float = 0.8
    """The share of the numbers' span along which the plot runs."""
    axis_max_entry_share: float = 0.5
    """Of the numbers, those with other text in line with them. With more, they are a table's."""
    chart_min_side: float = 56.0
    """In points. A smaller drawing is an icon, and the words beside it are not its labels."""
    chart_label_rings: int = 4
    """Steps outwards: ticks, their second line, the axis title and the legend."""
    label_reach: float = 1.1
    """In ems. Any short line so near to a drawing is a label."""
    label_clearance: float = 0.6
    """In ems. A line nearer than this to prose or a caption belongs to that."""
    axis_label_reach: float = 2.5
    """In ems. A tick's number or an axis title may stand so far from a chart."""
    axis_title_max_offset: float = 0.06
    """Of the plot's width, between its centre and that of an axis title."""
    axis_title_max_share: float = 0.8
    """Of the plot's width. A longer line under it is a caption or prose."""
    legend_reach: float = 7.0
    """In ems, from a chart to an entry of its legend, across the key."""
    legend_max_words: int = 8
    """A longer line after a coloured mark is an item of a list."""
    legend_key_max_gap: float = 1.2
    """In ems, from a legend's key to its entry."""
    legend_key_offset: float = 0.3
    """In ems, from the middle of that entry's height. An underline lies lower."""
    legend_key_max_width: float = 4.5
    """In ems. A longer line before a word is a rule."""
    legend_key_max_height: float = 1.6
    """In ems. A taller mark before a word is a side bar."""


@dataclass(kw_only=True)
class BackdropParams:
    prose_line_min_width: float = 9.0
    """In ems. A shorter line is a label or an entry."""
    prose_line_min_words: int = 5
    """A line with fewer is a label or an entry."""
    prose_line_min_characters: int = 12
    """The same, for scripts that write no spaces."""
    prose_line_min_letter_share: float = 0.5
    """Of its characters. A row of numbers has less."""
    backdrop_page_share: float = 0.8
    """Of the page. A larger picture with any text on it is a cover, or a scan."""
    backdrop_prose_share: float = 0.1
    """Of its area, that under prose, as in a tinted call-out."""
    backdrop_text_share: float = 0.22
    """Of its area, that under any text if some is prose, as in a side bar."""
    backdrop_label_share: float = 0.33
    """Of its area, that under short lines, as in a button. A diagram's labels cover less."""
    backdrop_paragraph_share: float = 0.6
    """Of the text on a picture, that in paragraphs. A map with a title has less."""
    backdrop_max_pitch: float = 2.0
    """In ems, between the lines of such a paragraph."""


@dataclass(kw_only=True)
class DrawingParams:
    figure_max_gap: float = 4.0
    """In points. Parts so near are one drawing, as an arrow and its box are."""
    figure_min_side: float = 14.0
    """In points. A smaller drawing is a bullet or a tick box."""
    figure_row_min_overlap: float = 0.8
    """Of the lower one's height. Pictures so level, side by side, are the panels of one figure."""
    ornament_min_length: int = 20
    """In characters. A shorter row of dingbats is a section break."""
    barcode_min_bars: int = 15
    """Fewer bars in a row are a form's comb."""
    barcode_min_ink: float = 0.3
    """The share of its area. An empty grid has less."""
    barcode_max_ink: float = 0.75
    """The share of its area. A row of shaded cells has more."""
    bar_chart_min_lengths: int = 3
    """Different lengths among empty boxes. A form's boxes are alike."""
    diagram_min_height: float = 70.0
    """In points. A lower group of boxes is a heading's band."""
    diagram_max_labels: int = 12
    """Of a diagram with no curve or arrow. Boxes with more are a form."""
    diagram_max_text_share: float = 0.16
    """Of such a diagram's area. Shaded headings cover more."""
    diagram_max_prose_share: float = 0.07
    """The same, if any line is prose, as on a form."""
    diagram_min_labels: int = 6
    """With so many, a drawing around a small grid is a diagram that the grid is part of."""
    diagram_max_table_share: float = 0.5
    """Of a drawing's area. A larger grid is a table with a drawn frame."""


@dataclass(kw_only=True)
class DecorationParams:
    link_min_overlap: float = 0.4
    """Of a word's width, or the link's. A link's box grazes the next word by less."""
    underline_max_thickness: float = 1.6
    """In points. A thicker line under a heading is a rule."""
    underline_min_length: float = 3.0
    """In points. A shorter one is a piece of a dotted rule."""
    underline_max_drop: float = 0.25
    """In ems, under the baseline. A lower line is a border."""
    underline_overhang: float = 0.33
    """In ems, past the text's ends. A longer line is a form's blank, or a border."""
    underline_max_overhang: float = 8.0
    """In points, however large the type, as the rule under a masthead is no underline."""
    underline_min_cover: float = 0.6
    """Of a word's width. The comma after an underlined word is not."""
    border_min_length: float = 100.0
    """In points. A shorter rule under a paragraph is a blank to write on."""
    border_overlap: float = 1.0
    """In points. A paragraph's border may touch its descenders."""
    border_max_drop: float = 1.2
    """In ems. A rule farther under a paragraph parts two sections."""
    border_max_gap: float = 14.0
    """In points. The same, under a large title."""
    border_min_cover: float = 0.9
    """Of its column's width. A footnote's rule is shorter."""
    border_min_own_share: float = 0.8
    """Of the rule's width, that in the column. A rule across two columns belongs to neither."""
    border_clearance: float = 3.0
    """In points. A rule nearer to a table or a figure is its frame."""
    shading_slack: float = 2.5
    """In points. Tightly set text reaches so far out of its shading."""
    shading_side_inset: float = 0.25
    """Of a cell's width, at each side, which its shading need not reach."""
    shading_top_inset: float = 0.33
    """Of a cell's height, above and below, which its shading need not reach."""
    shading_max_padding: float = 8.0
    """In points, at each side. A narrower fill in a cell is a label."""
    light_text_min_luma: float = 0.7
    """From 0 to 1. Lighter words cannot be read on white paper."""
    ground_min_contrast: float = 0.1
    """From 0 to 1, in some channel. Paint nearer to the words' colour is a frame around them."""
    ground_min_height: float = 0.7
    """In ems. A lower fill strikes a word through."""
    highlight_max_height: float = 2.5
    """In ems. A taller fill under dark words is a panel, not a label."""


@dataclass(kw_only=True)
class FigureParams(ArtworkParams, ChartParams, BackdropParams, DrawingParams, DecorationParams):
    pass
