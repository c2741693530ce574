"""How lines become paragraphs, headings and running text."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class ProseParams:
    pass
