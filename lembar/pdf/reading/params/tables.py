"""How tables are found and cut into cells."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class TableParams:
    pass
