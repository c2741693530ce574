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


@dataclass(kw_only=True)
class FigureParams(ArtworkParams):
    pass
