"""How glyphs become words and lines."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class LineParams:
    pass
